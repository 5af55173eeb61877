"""Silence, absence and return; pauses."""

import pytest
from django.utils import timezone

from games import timing
from games.engine.orders import GoodieItem, Offer
from games.language.readings import Keyword
from notifications.compose import compose
from tests.clock.fake_time import DAY, HOUR, MINUTE, MONDAY, deliver, reasons, unsent, words_of
from tests.table import Party

pytestmark = pytest.mark.django_db


def lose_bob(party, time):
    for _ in range(2):
        party.order("Ann", Keyword.AUTO)
        deliver(party)
        time.run_to(party.phase.deadline)


def test_after_two_misses_a_player_is_told_once_and_then_left_in_peace(party, time):
    lose_bob(party, time)
    [told] = [notice for notice in unsent(party, "Bob") if notice.kind != "reminder"]
    assert "no longer waits for you" in words_of([told])
    assert "Bob is no longer waited for" in words_of(party.notices("Ann", "turn"))
    deliver(party)

    party.order("Ann", Keyword.AUTO)
    time.run(HOUR)
    party.order("Ann", orders=[Offer(to=1, ask=(GoodieItem(),))])
    party.say("Ann", "say: anyone there?")
    time.run(20 * HOUR)

    assert party.phase.kind == "market"
    assert unsent(party, "Bob") == []


@pytest.mark.parametrize("answer", ["pass", "draft gnoboule kitchen take any"])
def test_a_pass_or_a_draft_is_no_miss(party, time, answer):
    party.say("Ann", answer)
    time.run(DAY)

    assert (party.phase.beat, party.seat("Ann").misses, party.seat("Bob").misses) == (2, 0, 1)


def test_misses_count_only_in_a_row(party, time):
    time.run(DAY)
    party.play_phase()
    time.run(DAY)

    assert (party.match.status, party.seat("Bob").absent) == ("playing", False)


@pytest.mark.parametrize("answer", ["back", "hello again", "gnoboule nowhere"])
def test_any_answer_brings_a_player_back_with_a_turn_mail_and_time_to_use_it(party, time, answer):
    lose_bob(party, time)
    time.run_to(party.phase.deadline - MINUTE)
    deliver(party)

    party.mail("Bob", answer)

    assert not party.seat("Bob").absent
    assert party.phase.deadline == timezone.now() + 6 * HOUR
    assert [notice.kind for notice in unsent(party, "Bob")].count("turn") == 1


def test_a_player_who_comes_back_with_an_order_moves_no_deadline(party, time):
    lose_bob(party, time)
    time.run_to(party.phase.deadline - MINUTE)

    party.say("Bob", "pass")

    assert (party.seat("Bob").absent, reasons(party)) == (False, [])


def test_asking_for_no_more_mail_is_no_return(party, time):
    lose_bob(party, time)
    party.mail("Bob", "stop")

    assert party.seat("Bob").absent


def test_with_everyone_away_the_match_pauses_until_someone_is_back(time):
    party = Party("Ann", "Bob", bots=1)
    time.run(100 * DAY)
    assert (party.match.status, party.phase.round, party.phase.beat) == ("paused", 1, 3)
    [told] = party.notices("Ann", "news")
    assert "Nobody is present" in compose(told, "reply@example.org").text

    party.mail("Bob", "back")

    assert (party.match.status, party.phase.deadline) == ("playing", timezone.now() + DAY)


def test_a_pause_takes_every_vote_and_gives_back_exactly_the_time_that_was_left(trio, time):
    time.run(3 * HOUR)
    assert "Bob and Eve" in trio.say("Ann", "pause").lines[0]
    trio.say("Bob", "pause")
    assert [seat.name for seat in timing.pause_votes(trio.sight("Eve").seats)] == ["Ann", "Bob"]
    assert trio.match.status == "playing"
    trio.say("Eve", "pause")
    deliver(trio)
    time.run(9 * DAY + 7 * MINUTE)
    assert (trio.match.status, trio.phase.beat, unsent(trio, "Ann")) == ("paused", 1, [])

    trio.say("Bob", "resume")

    assert (trio.match.status, trio.phase.deadline) == ("playing", timezone.now() + 21 * HOUR)
    assert reasons(trio) == ["pause"]
    assert [notice.kind for notice in unsent(trio, "Ann")] == ["turn"]


def test_a_pause_that_ends_at_night_leaves_the_waking_time_that_was_left(party, time):
    time.run(22 * HOUR)
    party.say("Ann", "pause")
    party.say("Bob", "pause")
    time.run_to(MONDAY + DAY + 12 * HOUR)

    party.say("Ann", "resume")

    assert party.phase.deadline == MONDAY + DAY + 22 * HOUR
    assert reasons(party) == ["pause", "waking_hours"]


def test_orders_given_in_a_pause_are_played_when_it_ends(party, time):
    party.say("Ann", "pause")
    party.say("Bob", "pause\npass")
    party.say("Ann", "pass")
    time.run(2 * DAY)
    assert party.phase.beat == 1

    party.say("Ann", "resume")
    time.run(MINUTE)

    assert party.phase.beat == 2


def test_the_absent_have_no_vote(party, time):
    lose_bob(party, time)
    party.say("Ann", "pause")

    assert party.match.status == "paused"


def test_a_vote_can_be_withdrawn_and_lapses_after_three_days(time):
    party = Party(phase_seconds=2 * 86400)
    party.say("Ann", "pause")
    assert "withdrawn" in party.say("Ann", "resume").lines[0]
    party.say("Bob", "pause")
    time.run(3 * DAY)
    party.say("Ann", "pause")

    assert party.match.status == "playing"

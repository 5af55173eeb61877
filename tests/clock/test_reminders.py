import pytest

from games.actions import phases
from games.engine.orders import Done, GoodieItem, Offer
from games.language.readings import Keyword
from tests.clock.fake_time import DAY, HOUR, MONDAY, SECOND, live_in
from tests.table import Party

pytestmark = pytest.mark.django_db


def reminders(party, name):
    return [notice.due_at for notice in party.notices(name, "reminder")]


def test_each_player_is_reminded_once_at_an_hour_of_their_own_day(time):
    party = Party(join=False)
    live_in(party, Ann="Europe/Paris", Bob="Asia/Tokyo")
    party.order("Bob", Keyword.JOIN)

    time.run(DAY - SECOND)

    assert reminders(party, "Ann") == [MONDAY + 9 * HOUR]  # 22:00 in Paris, for 13:00 the next day
    assert reminders(party, "Bob") == [MONDAY + 18 * HOUR]  # 15:00 in Tokyo, for 21:00


def test_two_schedulers_a_pause_and_a_new_deadline_bring_no_second_reminder(party, time):
    time.run(22 * HOUR)
    phases.resolve(party.id)
    party.order("Ann", Keyword.PAUSE)
    party.order("Bob", Keyword.PAUSE)
    time.run(DAY)
    party.order("Bob", Keyword.RESUME)
    time.run_to(party.phase.deadline - SECOND)

    assert len(reminders(party, "Ann")) == 1


@pytest.mark.parametrize("answer", ["pass", "draft gnoboule kitchen take any"])
def test_nobody_is_reminded_of_a_phase_that_they_have_answered(party, time, answer):
    party.say("Ann", answer)
    party.say("Bob", "say: thinking")
    time.run(DAY - SECOND)

    assert (len(reminders(party, "Ann")), len(reminders(party, "Bob"))) == (0, 1)


def test_an_offer_that_calls_a_player_back_brings_no_reminder(party, time):
    party.play_until("market")
    party.order("Bob", orders=[Done()])
    party.order("Ann", orders=[Offer(to=1, ask=(GoodieItem(),))])
    time.run(DAY - SECOND)

    assert (len(reminders(party, "Ann")), len(reminders(party, "Bob"))) == (1, 0)


def test_a_very_short_phase_has_no_reminder(time):
    party = Party(phase_seconds=3600)
    time.run(HOUR - SECOND)

    assert reminders(party, "Ann") == []


def test_a_reminder_that_is_overdue_at_night_waits_for_the_morning(party, time):
    time.jump_to(MONDAY + 13 * HOUR)
    time.run(10 * HOUR)

    assert reminders(party, "Ann") == [MONDAY + 20 * HOUR]

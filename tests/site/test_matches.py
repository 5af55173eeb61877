import pytest
from django.test import Client

from games.actions import matches
from games.language.readings import Keyword
from games.models import Match
from tests.site.visits import signed_in, value_of, words
from tests.table import Party, player

pytestmark = pytest.mark.django_db

FORM = {"invite": "", "open_seats": 0, "bots": 0, "phase_seconds": 86400}


@pytest.fixture
def ann():
    return signed_in(player("Ann"))


def test_the_form_makes_the_match_that_it_describes(ann):
    choices = {"bots": 2, "open_seats": 1, "variants": ["traps"], "skip_weekends": "on", "phase_seconds": 3600}
    answer = ann.post("/new/", FORM | choices | {"invite": "bob@example.org", "name": "Heist"})

    match = Match.objects.get()
    assert answer.url == f"/matches/{match.pk}/"
    assert (match.name, match.variants, match.phase_seconds, match.skip_weekends) == ("Heist", ["traps"], 3600, True)
    assert (match.open_seats, [seat.is_bot for seat in match.seats.all()]) == (1, [False, False, True, True])


@pytest.mark.parametrize(
    "typed",
    [
        "bob@example.org, eve@example.org,",
        " Bob@Example.org\r\n\r\neve@example.org ",
        "bob@example.org\N{NO-BREAK SPACE}eve@example.org",
        '"Lee, Bob" <bob@example.org>; Ève <eve@example.org>',
        "Bob <bob@example.org>, eve@example.org, ann@example.org",
        "Lee, Bob <bob@example.org>; eve@example.org",
    ],
)
def test_addresses_are_read_as_people_paste_them(ann, typed):
    ann.post("/new/", FORM | {"invite": typed})
    assert [seat.player.email for seat in Match.objects.get().seats.all()[1:]] == ["bob@example.org", "eve@example.org"]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"invite": "bob.example.org"}, "“bob.example.org” is not a mail address"),
        ({"invite": "Bob <bob@example.org> eve.example.org"}, "“eve.example.org” is not a mail address"),
        ({}, "would seat 1"),
        ({"bots": 5, "open_seats": 1}, "would seat 7"),
        ({"bots": "many"}, "Select a valid choice"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_entered(ann, wrong, cause):
    answer = ann.post("/new/", FORM | {"name": "Heist", "phase_seconds": 3600, "variants": ["no_time"]} | wrong)

    assert answer.status_code == 400
    assert cause in words(answer)
    kept = [
        value_of(answer, field)
        for field in ("[name=name]", "[name=phase_seconds][checked]", "[name=variants][checked]")
    ]
    assert kept == ["Heist", "3600", "no_time"]
    assert not Match.objects.exists()


def test_a_form_sent_twice_makes_one_match_and_a_fresh_one_another(ann):
    first, second = (FORM | {"bots": 1, "nonce": value_of(ann.get("/new/"), "[name=nonce]")} for _ in range(2))
    assert ann.post("/new/", first).url == ann.post("/new/", first).url != ann.post("/new/", second).url
    assert Match.objects.count() == 2


def test_a_join_link_seats_a_player_on_a_post_and_only_once():
    match = matches.create_match(player("Ann"), open_seats=1).match
    link, bob, eve = f"/join/{match.join_key}/", signed_in(player("Bob")), signed_in(player("Eve"))

    assert "Take a seat" in words(bob.get(link))
    assert "Mail me a link" in words(Client().get(link))
    assert match.seats.count() == 1
    assert bob.post(link).url == bob.post(link).url == f"/matches/{match.pk}/"
    assert (eve.post(link).status_code, "no free seat" in words(eve.get(link))) == (409, True)
    assert eve.get("/join/0000/").status_code == 404


def test_home_puts_first_the_matches_that_wait_for_me():
    Party(name="Waits for Ann")
    Party(name="Ann has played").order("Ann", Keyword.AUTO)
    Party("Bob", "Ann", name="Bob invites", join=False)
    Party("Bob", "Eve", name="Not hers")

    waiting, _, others = words(signed_in(player("Ann")).get("/")).partition("Waiting for others")

    assert "Waits for Ann" in waiting
    assert "Bob invites" in waiting
    assert "Ann has played" in others
    assert "Waiting for Bob" in others
    assert "Not hers" not in waiting + others


def test_home_tells_who_won():
    party = Party("Ann", bots=1)
    party.play_until("over")
    winners = party.view("Ann").table.winners
    assert ("You won!" if 0 in winners else "Won by Biscotte") in words(signed_in(player("Ann")).get("/"))


def test_names_stay_text():
    markup = "<script>alert(1)</script>"
    match = matches.create_match(ann := player("Ann"), name=markup, open_seats=1).match
    for page in (signed_in(ann).get("/"), Client().get(f"/join/{match.join_key}/")):
        assert markup in words(page)
        assert markup not in page.text


def test_a_match_that_waits_for_nobody_does_not_say_for_whom():
    ann = player("Ann")
    matches.create_match(ann, open_seats=1)

    home = words(signed_in(ann).get("/"))

    assert "1 seat is free" in home and "Waiting for nothing" not in home

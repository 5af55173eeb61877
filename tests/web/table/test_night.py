import random

import pytest

from games.engine.orders import Buy, Cursed, Free, Named, OfColour, OnSpot, Pass, Send, Stance
from games.engine.pieces import Colour, GnomeKind, Room
from tests.engine.positions import TRAPS, position
from tests.web.table.pages import party_at, seated

pytestmark = pytest.mark.django_db

KITCHEN = "kitchen holds fork sock apple cursed-green duck"
RED, BLUE = OfColour(Colour.RED), OfColour(Colour.BLUE)


def at(*lines, **options):
    party = party_at(position(KITCHEN, *lines, **options))
    return party, seated(party, "Ann")


def test_five_taps_give_an_order_that_was_shown_in_words_first():
    party, page = at()

    page.press("gnome gnoboule", "spot kitchen 2", "spot kitchen 1", "hide kitchen")

    assert "Gnoboule goes to the kitchen, takes a blue and a red, then hides." in page.text("#dock")
    assert party.view("Ann").orders == ()
    page.press("send")
    wishes = ((BLUE,), (RED,))
    assert party.view("Ann").orders == (
        Send(beat=1, gnome=GnomeKind.GNOBOULE, room=Room.KITCHEN, wishes=wishes, hide=True),
    )
    assert "Your orders are in" in page.text("#dock")


@pytest.mark.parametrize(
    ("known", "spots", "wishes"),
    [
        ("", [3], ((OnSpot(3), RED),)),
        ("", [1, 3], ((RED,), (RED,))),
        ("", [1, 3, 1], ((OnSpot(3), RED),)),
        ("3", [3], ((Named("apple"), RED),)),
        ("4", [4], ((Cursed(Colour.GREEN),),)),
    ],
)
def test_a_tapped_object_is_the_one_wished_for(known, spots, wishes):
    party, page = at(f"ann knows kitchen {known}")

    page.press(*(f"spot kitchen {spot}" for spot in spots))

    assert page.pressed("spot") == [f"spot kitchen {spot}" for spot in sorted(spots) if spots.count(spot) == 1]
    page.press("send")
    assert party.view("Ann").orders[0].wishes == wishes


def test_illegal_choices_are_not_offered():
    _party, page = at("hall: ann gnomalin hidden", "study: ann gnomagik", "lounge: bob gnoboule hidden", beat=2)

    page.press("gnome gnoboule")

    for illegal in ("gnome gnomalin", "room study", "spot study 1", "hide lounge", "attic", "free", "buy 1", "beat 1"):
        assert not page.offers(illegal), illegal
    assert page.offers("room hall") and page.offers("room lounge")


def test_a_whole_night_is_planned_with_a_purchase_goodies_and_a_firm_beat():
    party, page = at("dungeon: ann gnomalin", "ann scores 5", in_round=2, variants=TRAPS)

    assert not page.offers("buy 3") and not page.offers("fight 1")
    page.press("buy 2", "free", "beat 2", "gnome gnomalin", "room kitchen", "peek 4", "cursed", "hide kitchen")
    page.press("fight 2", "for-hiding", "firm", "beat 3")
    assert not page.offers("gnome gnomalin")
    page.press("attic", "send")

    buy, free, send, attic = party.view("Ann").orders
    assert (buy, free, attic.beat) == (Buy(2), Free(beat=1), 3)
    assert (send.peek, send.wishes, send.fight, send.fight_for) == ((4,), ((Cursed(),),), 2, "hiding")
    assert send.stance is Stance.FIRM


def test_a_later_beat_that_a_change_makes_illegal_leaves_the_plan():
    party, page = at()
    page.press("room kitchen", "beat 2", "gnome gnoboule", "room hall", "send")

    page.press("hide kitchen")

    assert "Beat 2" not in page.text("#dock .words")
    page.press("send")
    assert [order.beat for order in party.view("Ann").orders] == [1]
    assert "take back" not in page.text(".note")


def test_a_draft_keeps_the_table_waiting_until_it_is_sent():
    party, page = at()

    page.press("pass", "draft")
    assert party.sight("Ann").awaited and "only a draft" in page.text("#dock")

    page.press("send")
    assert party.view("Ann").orders == (Pass(beat=1),)
    page.press("undo")
    assert party.view("Ann").orders == ()


def test_the_suggestion_is_shown_on_the_house_before_it_is_sent(party):
    page = seated(party, "Ann")
    silence = page.text("#silence")

    page.press("suggest")

    assert page.pressed("spot") and party.view("Ann").orders == ()
    assert page.text("#dock .words p:first-child").removeprefix("Beat 1: ") in silence


def test_a_form_sent_twice_acts_once_even_when_the_first_closed_the_phase(party):
    party.say("Bob", "pass")
    page = seated(party, "Ann").press("pass")
    form = page.fields("send")

    page.post(form).post(form)

    assert page.status == 200 and party.phase.beat == 2
    assert party.seat("Ann").orders.count() == 1


def test_another_choice_from_the_same_page_is_another_message(party):
    page = seated(party, "Ann")
    first, second = page.fields("typed", text="pass"), page.fields("typed", text="gnoboule hall fill hide")

    page.post(first).post(second)

    assert isinstance(party.view("Ann").orders[0], Send)


def test_a_form_for_a_closed_phase_plays_nothing_and_keeps_the_later_beats(party):
    page = seated(party, "Ann").press("pass", "beat 2", "gnome gnomagik", "room study")
    party.say("Ann", "pass")
    party.play_phase()

    page.press("send")

    assert page.status == 409 and "has closed" in page.text("#refusal") and "beat 2" in page.text("h1")
    assert party.view("Ann").orders == () and page.pressed("room") == ["room study"]


def test_typed_orders_can_be_checked_and_a_refusal_keeps_the_text(party):
    page = seated(party, "Ann")

    page.press("check", text="gnoboule kitchen fill hide")
    assert "Gnoboule goes to the kitchen" in page.text("#checked") and party.view("Ann").orders == ()

    page.press("typed", text="gnoboule attic")
    assert page.status == 400 and page.text("#typed #refusal") and page.text("#text") == "gnoboule attic"

    assert "At night" in page.press("typed", text="help").text("#typed")


def test_talking_does_not_lose_a_plan(party):
    page = seated(party, "Ann").press("room kitchen")

    page.press("talk", talk="mine!")

    assert "mine!" in page.text(".chat") and page.text("#talk-text") == "" and page.pressed("room") == ["room kitchen"]


@pytest.mark.parametrize(
    "damage",
    [
        {"plan": "{"},
        {"plan": '{"round":1,"beat":9,"orders":[{"kind":"send","gnome":"gnoboule","room":"hall","fight":99}]}'},
        {"do": "accept x"},
        {"do": "dance"},
        {"do": "talk", "talk": "hi", "to": "9"},
        {"phase": "soon"},
    ],
)
def test_a_damaged_form_is_refused_and_changes_nothing(party, damage):
    page = seated(party, "Ann").press("pass")

    page.post(page.fields("send") | damage)

    assert page.status in (400, 409) and page.text("#refusal")
    assert not party.seat("Ann").orders.exists()


@pytest.mark.parametrize("tap", ["spot kitchen 9", "spot cellar 1", "gnome merlin", "beat 3", "fight 9", "free", "x"])
def test_a_senseless_tap_changes_nothing(party, tap):
    page = seated(party, "Ann").press("room hall")
    words = page.text("#dock")

    page.post(page.fields("pass") | {"tap": tap})

    assert (page.status, page.text("#dock")) == (200, words)


def test_hints_are_for_the_first_round_of_a_first_match(party):
    page = seated(party, "Ann")
    assert "Steal what your card asks for" in page.text("#hint") and not page.text("#unseen")

    party.play_until("night", round=2)

    assert not seated(party, "Ann").text("#hint")
    assert not seated(party_at(position(players=2)), "Ann").text("#hint")


def test_whatever_is_tapped_makes_a_legal_plan():
    party, page = at("dungeon: ann gnomalin", "hall: bob gnoboule hidden", "ann scores 4", in_round=2, variants=TRAPS)
    chance = random.Random(5)

    for _ in range(40):
        taps = [node.attrs["value"] for node in page.tree.css("[name=tap]")]
        verb = chance.choice(sorted({tap.split()[0] for tap in taps}))
        page.press(chance.choice([tap for tap in taps if tap.split()[0] == verb]))
        if page.offers("send") and chance.random() < 0.3:
            words = page.text("#dock .words p:not(.prompt)")
            assert page.press("send").status == 200
            assert page.text("#dock .words p:not(.prompt)").endswith(words)

    assert party.seat("Ann").orders.count() > 3

import pytest

from games import engine
from games.engine.events import OfferEnded, Swapped, Traded, seen_by
from games.engine.goods import item_for
from games.engine.orders import Accept, Decline, Done, GoodieItem, ObjectItem, Offer, Pass, TrapCardItem, Undo, Withdraw
from games.engine.pieces import Colour
from tests.engine.positions import ANN, BOB, BOX, EVE, TRAPS, after, busy_market, drawing, market, refusal, thing, told


def item(word):
    """A colour, a goodie, a trap card, an object, or a bluff: cursed-red=fork."""
    real, _, claim = word.partition("=")
    if real in list(Colour):
        return ObjectItem(Colour(real))
    if real in (*BOX.goodies, "goodie"):
        return GoodieItem(None if real == "goodie" else real)
    return TrapCardItem(real) if real in BOX.trap_cards else item_for(thing(real), thing(claim) if claim else None)


def items(words):
    return tuple(map(item, words.split()))


def offer(to, give="", ask=""):
    return Offer(to, items(give), items(ask))


def trade(state, give="", ask="", instead="", maker=ANN, to=BOB):
    state = after(state, maker, offer(to, give, ask))
    return engine.submit(state, to, [Accept(state.seats[to].last_number, items(instead))])


def all_done(state):
    for seat in state.seats:
        state = after(state, seat.number, Done())
    return state


def endings(step):
    return {event.ending for event in told(step, OfferEnded)}


def test_a_swap_happens_at_once_and_objects_take_the_places_of_those_given():
    step = trade(busy_market(), "fork", "teapot")

    assert drawing(step.state)[0] == (
        "kitchen: ann gnoboule with cursed-red frog teapot, bob gnomalin hidden with cursed-blue fork"
    )
    assert [event.cheated for event in told(step, Swapped)] == [False, False]


def test_the_recipient_cannot_tell_a_bluff_from_the_truth():
    honest, bluff = (after(busy_market(), ANN, offer(BOB, give, "pin")) for give in ("fork", "cursed-red=fork"))

    assert engine.seat_view(honest, BOB) == engine.seat_view(bluff, BOB)
    assert engine.seat_view(bluff, BOB).offers[0].give == (ObjectItem(Colour.RED, claim=thing("fork")),)


def test_an_object_offered_by_its_colour_is_not_named_to_the_recipient():
    state = after(busy_market(), ANN, offer(BOB, "green"))

    assert engine.seat_view(state, BOB).offers[0].give == (ObjectItem(Colour.GREEN),)


@pytest.mark.parametrize(
    ("give", "ask", "instead", "cheated"),
    [
        ("cursed-red=fork", "yellow", "", [BOB]),
        ("frog=wig", "yellow", "", [BOB]),
        ("cursed-red", "yellow", "", []),
        ("fork", "blue", "cursed-blue", [ANN]),
        ("fork", "teapot", "sock", [ANN]),
        ("fork", "blue", "sock", []),
    ],
)
def test_either_side_may_lie_and_the_other_finds_out_and_remembers(give, ask, instead, cheated):
    step = trade(busy_market(), give, ask, instead)

    assert [event.seat for event in told(step, Swapped) if event.cheated] == cheated
    assert [seat for seat in (ANN, BOB) if engine.seat_view(step.state, seat).cheated_by] == cheated


def test_the_table_sees_only_colours_and_counts_of_a_trade():
    (traded,) = seen_by(trade(busy_market(variants=TRAPS), "fork pin", "yellow rope").events, EVE)

    assert isinstance(traded, Traded)
    assert [(each.colours, each.goodies, each.trap_cards) for each in traded.parcels] == [
        (("red",), 1, 0),
        (("yellow",), 0, 1),
    ]


def test_an_offer_is_known_only_to_those_concerned():
    before = all_done(busy_market())

    step = engine.submit(before, ANN, [offer(BOB, "fork")])

    assert engine.seat_view(step.state, EVE) == engine.seat_view(before, EVE)
    assert seen_by(step.events, EVE) == ()


def test_cards_are_traded_as_what_they_are():
    ann, bob, _ = trade(busy_market(variants=TRAPS), "pin bucket", "cape rope").state.seats

    assert (ann.goodies, ann.trap_cards, bob.goodies, bob.trap_cards) == (
        ("cape",),
        ("rope",),
        ("braces", "pin"),
        ("bucket",),
    )


def test_a_colour_or_a_goodie_alone_means_the_one_that_is_missed_least():
    state = market(
        "hall: ann gnomalin, bob gnoboule with cursed-blue teapot sock",
        "bob wants teapot, hat, 2 red",
        "bob has cape pin",
    )

    assert told(trade(state, ask="blue goodie"), Swapped)[0].got == items("sock pin")


def test_the_cards_asked_for_are_checked_only_on_acceptance():
    state = after(busy_market(), ANN, offer(BOB, "fork", "pin"))

    assert refusal(state, BOB, Accept(1)).cause == "not_held"


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (offer(ANN, "fork"), "not_with_yourself"),
        (offer(-1, "fork"), "no_such_player"),
        (offer(BOB), "empty_offer"),
        (offer(BOB, "apple"), "not_held"),
        (offer(BOB, "fork fork"), "not_held"),
        (offer(BOB, "red"), "which_one"),
        (offer(BOB, "fork=sock"), "claim_of_other_colour"),
        (offer(BOB, "fork", "white"), "other_lacks"),
        (offer(EVE, "fork", "goodie"), "other_lacks"),
        (offer(EVE, "fork frog"), "no_space"),
        (offer(BOB, "", "blue blue blue yellow"), "no_space"),
        (offer(BOB, "fork", "rope"), "variant_off"),
        (Offer(BOB, ask=(ObjectItem(Colour.BLUE, "fork"),)), "not_in_box"),
        (Accept(1), "no_such_offer"),
        (Undo(), "nothing_to_undo"),
        (Pass(), "wrong_phase"),
    ],
)
def test_an_illegal_market_order_is_refused_with_its_cause(order, cause):
    assert refusal(busy_market(), ANN, order).cause == cause


@pytest.mark.parametrize(
    ("seat", "orders", "cause"),
    [
        (ANN, [Accept(1)], "own_offer"),
        (ANN, [Decline(1)], "own_offer"),
        (BOB, [Withdraw(1)], "not_own_offer"),
        (BOB, [Accept(1, items("duck"))], "not_what_was_asked"),
        (BOB, [Accept(1, items("sock teapot"))], "not_what_was_asked"),
        (BOB, [Decline(1), Accept(1)], "offer_closed"),
        (EVE, [Accept(1)], "no_such_offer"),
    ],
)
def test_an_illegal_answer_is_refused_with_its_cause(seat, orders, cause):
    assert refusal(after(busy_market(), ANN, offer(BOB, "fork", "blue")), seat, *orders).cause == cause


def test_nobody_trades_up_to_more_than_three_goodies():
    state = market("ann has pin", "bob has cape cape pin")

    assert refusal(state, ANN, offer(BOB, "pin")).cause == "too_many_goodies"


def test_a_player_has_ten_open_offers_at_most():
    assert refusal(busy_market(), ANN, *[offer(BOB, "fork")] * 11).cause == "too_many_offers"


def test_further_objects_go_to_hidden_gnomes_then_to_gnomagik_then_to_gnoboule():
    state = market(
        "hall: ann gnoboule with fork frog duck",
        "study: bob gnoboule",
        "lounge: bob gnomagik",
        "bedroom: bob gnomalin hidden with hat",
    )

    assert drawing(trade(state, "fork frog duck").state)[1:] == [
        "lounge: bob gnomagik with frog",
        "study: bob gnoboule with duck",
        "bedroom: bob gnomalin hidden with hat fork",
    ]


def test_a_gnome_outside_the_house_receives_nothing():
    assert refusal(market("hall: ann gnoboule with fork"), ANN, offer(BOB, "fork")).cause == "no_space"


def test_an_object_that_comes_back_returns_to_the_gnome_that_it_left():
    state = market("hall: ann gnoboule with fork, bob gnoboule", "study: ann gnomalin hidden")

    there_and_back = trade(trade(state, "fork").state, "fork", maker=BOB, to=ANN)

    assert drawing(there_and_back.state) == drawing(state)


@pytest.mark.parametrize("other", [offer(EVE, "fork"), offer(BOB, "frog", "yellow")])
def test_an_offer_lapses_when_its_maker_has_lost_its_goods_or_colours_rule_it_out(other):
    step = trade(after(busy_market(), ANN, other), "fork", "yellow")

    assert (step.state.offers, endings(step)) == ((), {"lapsed"})


def test_an_offer_does_not_lapse_for_what_its_recipient_holds_in_secret():
    step = trade(after(busy_market(), EVE, offer(BOB, "hat", "teapot")), "fork", "teapot")

    assert len(step.state.offers) == 1


@pytest.mark.parametrize(
    ("seat", "order", "ending"),
    [
        (BOB, Decline(1), "declined"),
        (BOB, Done(), "declined"),
        (BOB, offer(ANN, "sock"), "declined"),
        (ANN, Withdraw(1), "withdrawn"),
        (ANN, Undo(), "withdrawn"),
    ],
)
def test_how_an_offer_ends(seat, order, ending):
    assert endings(engine.submit(after(busy_market(), ANN, offer(BOB, "fork")), seat, [order])) == {ending}


@pytest.mark.parametrize("order", [Done(), offer(ANN, "sock")])
def test_an_offer_that_was_not_yet_shown_is_not_declined(order):
    state = after(busy_market(), ANN, offer(BOB, "fork"), offer(BOB, "frog"))

    state = after(state, BOB, order, shown=1)

    assert engine.seat_view(state, BOB).offers[0].number == 2
    assert BOB in engine.awaited(state)


def test_done_does_not_decline_what_its_own_message_accepts():
    assert told(engine.submit(after(busy_market(), ANN, offer(BOB, "fork")), BOB, [Done(), Accept(1)]), Traded)


def test_each_seat_numbers_its_own_offers_through_the_match():
    state = after(busy_market(), ANN, offer(EVE, "pin"), offer(BOB, "fork"))
    assert [[each.number for each in engine.seat_view(state, seat).offers] for seat in (ANN, BOB)] == [[1, 2], [1]]

    assert engine.seat_view(engine.resolve(state).state, ANN).last_number == 2


def test_a_player_who_is_done_is_called_back_in_secret_by_an_offer():
    state = all_done(busy_market())
    assert engine.awaited(state) == ()

    state = after(state, ANN, offer(BOB, "fork"))
    assert (engine.awaited(state), engine.table_view(state).waiting_for) == ((BOB,), ())

    assert engine.awaited(after(state, BOB, Accept(1))) == ()


def test_open_offers_lapse_at_the_deadline():
    assert endings(engine.resolve(after(busy_market(), ANN, offer(BOB, "fork")), timed_out=True)) == {"lapsed"}


def test_a_player_with_nothing_to_trade_or_agree_is_not_waited_for():
    lines = ("hall: ann gnomagik with fork", "bob has pin")

    assert engine.awaited(market(*lines)) == engine.awaited(market(*lines, variants=TRAPS, in_round=6)) == (ANN, BOB)
    assert engine.awaited(market(*lines, variants=TRAPS)) == (ANN, BOB, EVE)


@pytest.mark.parametrize("passed_on", ["fork", "cursed-red", "red"])
def test_a_refusal_does_not_show_what_its_message_would_have_received(passed_on):
    offers = [after(busy_market(), ANN, offer(BOB, give)) for give in ("fork", "cursed-red=fork")]

    faults = {refusal(state, BOB, Accept(1), offer(EVE, passed_on), Pass()) for state in offers}

    assert [fault.cause for fault in faults] == ["just_received"]


def test_an_object_can_be_passed_on_in_the_next_message():
    assert after(trade(busy_market(), "fork").state, BOB, offer(EVE, "fork")).offers


@pytest.mark.parametrize(
    "message",
    [
        [Accept(2), Decline(3)],
        [Accept(2), Withdraw(1)],
        [offer(ANN, "teapot"), Decline(2)],
        [offer(ANN, "sock"), Accept(2)],
    ],
)
def test_an_answer_is_not_refused_for_an_offer_that_its_own_message_closes(message):
    state = after(busy_market(), BOB, offer(EVE, "duck"))
    state = after(after(state, ANN, offer(BOB, "fork", "duck")), EVE, offer(BOB, "hat", "duck"), shown=0)

    assert message[-1].number not in [each.numbers[BOB] for each in after(state, BOB, *message).offers]

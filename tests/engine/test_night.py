import pytest

from games import engine
from games.engine.events import (
    BeatPlayed,
    Doubt,
    Passed,
    PlanDoubted,
    PlanDropped,
    TimeRanOut,
    TrapCardDrawn,
    WentToAttic,
)
from games.engine.orders import Attic, Buy, Done, Free, Pass, Stance, Undo
from games.engine.pieces import GnomeKind, PhaseKind, Room, Variant
from tests.engine.positions import (
    ANN,
    BOB,
    EVE,
    TRAPS,
    after,
    beat,
    drawing,
    market,
    position,
    refusal,
    send,
    told,
    with_pact,
)

LOSES_THE_HIDING_PLACE = send("gnoboule kitchen hide yields")
NO_TIME = (Variant.NO_TIME,)


def orders(state):
    return engine.seat_view(state, ANN).orders


def test_a_night_has_three_beats_and_then_the_market():
    state, seen = position("ann has pin"), []
    for _ in range(3):
        state = beat(state).state
        seen.append((state.kind, state.beat))

    assert seen == [("night", 2), ("night", 3), ("market", None)]


@pytest.mark.parametrize(
    ("line", "order", "cause"),
    [
        ("hall: ann gnoboule hidden", send("gnoboule kitchen"), "gnome_hidden"),
        ("dungeon: ann gnoboule", send("gnoboule kitchen"), "gnome_in_dungeon"),
        ("kitchen: ann gnomagik", send("gnoboule kitchen hide"), "room_holds_own_gnome"),
        ("dungeon: bob gnoboule", Free(), "nobody_to_free"),
        ("dungeon: ann gnoboule", Free(gnomes=(GnomeKind.GNOMALIN,)), "nobody_to_free"),
        ("ann scores 0", send("gnoboule kitchen", peek=(1,)), "only_gnomalin_looks"),
        ("ann scores 0", send("gnomalin kitchen", peek=(1, 2, 3)), "too_many_looks"),
        ("ann scores 0", send("gnomalin kitchen #6"), "no_such_spot"),
        ("ann scores 0", send("gnomalin kitchen", peek=(0,)), "no_such_spot"),
        ("ann scores 0", send("gnomalin kitchen spoon"), "not_in_box"),
        ("ann scores 0", send("gnomalin kitchen", fight=4), "bad_count"),
        ("ann scores 0", Attic(), "variant_off"),
        ("ann scores 0", Pass(beat=1), "beat_over"),
        ("ann scores 0", Pass(beat=4), "no_such_beat"),
        ("ann scores 0", Undo(), "nothing_to_undo"),
        ("ann scores 0", Done(), "wrong_phase"),
    ],
)
def test_an_illegal_order_is_refused_with_its_cause(line, order, cause):
    assert refusal(position(line, beat=2), ANN, order).cause == cause


def test_a_message_is_refused_whole_and_the_order_at_fault_is_named():
    state = after(position(), ANN, Pass())
    stored = engine.dump_state(state)

    with pytest.raises(engine.Illegal) as refused:
        engine.submit(state, ANN, [send("gnoboule hall"), Pass(), Pass(beat=2)])

    assert (refused.value.fault.cause, refused.value.index) == ("beat_twice", 2)
    assert engine.dump_state(state) == stored


def test_a_gnome_may_join_its_hidden_brother_move_on_or_act_again_where_it_is():
    state = position("kitchen holds fork sock", "kitchen: ann gnomalin hidden", "hall: ann gnoboule")

    state = beat(state, ann=send("gnoboule kitchen red")).state
    state = beat(state, ann=send("gnoboule kitchen blue")).state

    assert drawing(state) == ["kitchen: ann gnomalin hidden, ann gnoboule with fork sock"]


@pytest.mark.parametrize(("named", "left"), [((), []), ((GnomeKind.GNOBOULE,), ["dungeon: ann gnomalin"])])
def test_one_beat_frees_all_gnomes_or_those_named(named, left):
    state = position("dungeon: ann gnomalin, ann gnoboule", in_round=2)

    state = beat(state, ann=[Free(gnomes=named), send("gnoboule hall")]).state

    assert drawing(state) == left
    assert drawing(beat(state).state)[0] == "hall: ann gnoboule"


def test_a_draft_is_played_and_no_order_is_a_pass():
    state = after(position(), ANN, send("gnoboule hall", stance=Stance.DRAFT))
    state = after(state, BOB, Pass())
    assert engine.awaited(state) == (ANN, EVE)

    step = engine.resolve(state, timed_out=True)

    assert drawing(step.state) == ["hall: ann gnoboule"]
    assert [event.seat for event in told(step, Passed)] == [BOB, EVE]


def test_a_plan_counts_as_the_answer_when_its_beat_opens():
    assert engine.awaited(beat(position(), ann=[Pass(), send("gnoboule hall fill")]).state) == (BOB, EVE)


def test_a_plan_that_is_illegal_if_every_hiding_succeeds_is_refused_at_once():
    fault = refusal(position(), ANN, send("gnoboule hall hide"), Pass(), send("gnoboule study"))

    assert (fault.cause, fault.beat) == ("gnome_hidden", 3)


def test_a_later_beat_may_be_planned_before_the_one_that_makes_it_legal():
    state = after(position("dungeon: ann gnoboule"), ANN, send("gnoboule hall", beat=3))

    assert ANN in engine.awaited(state)
    assert len(orders(after(state, ANN, Free()))) == 2


def test_a_plan_that_has_become_illegal_is_dropped_firm_or_not():
    plan = [LOSES_THE_HIDING_PLACE, send("gnomalin kitchen", stance=Stance.FIRM)]

    step = beat(position(), ann=plan, bob=send("gnoboule kitchen hide"))

    assert [(event.fault.cause, event.audience) for event in told(step, PlanDropped)] == [
        ("room_holds_own_gnome", (ANN,))
    ]
    assert (orders(step.state), ANN in engine.awaited(step.state)) == ((), True)


@pytest.mark.parametrize(
    ("first", "second", "doubt"),
    [
        (Pass(), "gnomalin kitchen red", Doubt.NO_WISH_CAN_BE_MET),
        (Pass(), "gnomalin kitchen blue hide", Doubt.HIDING_PLACE_TAKEN),
        (LOSES_THE_HIDING_PLACE, "gnomalin hall", Doubt.FAILED_TO_HIDE),
        (Pass(), "gnomalin kitchen red blue", None),
        (Pass(), "gnomalin kitchen red fill", None),
    ],
)
@pytest.mark.parametrize("stance", [Stance.READY, Stance.FIRM])
def test_a_plan_in_doubt_becomes_a_draft_unless_it_is_firm(first, second, doubt, stance):
    state = position("kitchen holds fork sock")

    step = beat(state, ann=[first, send(second, stance=stance)], bob=send("gnoboule kitchen red hide"))

    asked = bool(doubt) and stance == Stance.READY
    assert [event.doubt for event in told(step, PlanDoubted)] == [doubt] * asked
    assert (ANN in engine.awaited(step.state)) == asked
    assert orders(step.state) == (send(second, beat=2, stance=Stance.DRAFT if asked else stance),)


def test_a_message_replaces_only_the_beats_that_it_covers():
    state = after(position(), ANN, Pass(), Pass(), send("gnomagik hall"))

    state = after(state, ANN, send("gnoboule study", beat=2))

    assert orders(state) == (Pass(beat=1), send("gnoboule study", beat=2), send("gnomagik hall", beat=3))


def test_an_older_order_gives_way_to_a_message_that_makes_it_illegal():
    state = after(position(), ANN, Pass(), send("gnoboule hall"))

    step = engine.submit(state, ANN, [send("gnoboule study hide")])

    assert orders(step.state) == (send("gnoboule study hide", beat=1),)
    assert told(step, PlanDropped)[0].fault.cause == "gnome_hidden"


def test_a_lone_purchase_waits_for_the_first_beats_order_and_goes_when_that_is_replaced():
    state = after(position(in_round=2), ANN, Buy(1))
    assert ANN in engine.awaited(state)

    state = after(state, ANN, Pass())
    assert orders(state) == orders(after(state, ANN, Pass(beat=2)))[:2] == (Buy(1), Pass(beat=1))

    assert orders(after(state, ANN, Pass())) == (Pass(beat=1),)
    assert orders(after(state, ANN, Pass(), Buy(2))) == (Buy(2), Pass(beat=1))


def test_undo_takes_back_all_that_is_not_yet_played():
    state = after(after(position(in_round=2), ANN, Buy(1), Pass(), Pass()), ANN, Undo())

    assert (orders(state), ANN in engine.awaited(state)) == ((), True)


def test_orders_that_mean_the_same_have_one_normal_form():
    state = position(in_round=2)
    message = [Pass(beat=3), send("gnomalin hall", beat=1, peek=(2, 2), fight_for="hiding"), Buy(1), Pass()]

    normal = engine.numbered(engine.seat_view(state, ANN), message)

    assert normal == (Buy(1), send("gnomalin hall", beat=1, peek=(2,)), Pass(beat=2), Pass(beat=3))
    assert normal == orders(after(state, ANN, *message))


def test_gnomagik_draws_a_trap_card_in_the_attic_and_may_stay_for_another_or_go_on():
    first = beat(
        position("hall: ann gnomagik with fork", variants=TRAPS), ann=[Attic(), Attic(), send("gnomagik study")]
    )
    second = beat(first.state)

    assert drawing(second.state) == ["attic: ann gnomagik with fork"]
    assert told(second, TrapCardDrawn)[0].audience == (ANN,)
    assert engine.table_view(second.state).players[ANN].trap_cards == 2
    assert drawing(beat(second.state).state) == ["study: ann gnomagik with fork"]


def test_an_empty_attic_gives_nothing():
    state = position(variants=TRAPS)
    state.trap_cards.pile = ()

    assert not told(beat(state, ann=Attic()), WentToAttic)[0].drew


def test_when_no_time_is_left_the_orders_already_sent_are_played_and_nobody_is_asked():
    state = after(position("hall holds fork", variants=NO_TIME), ANN, LOSES_THE_HIDING_PLACE, send("gnomalin hall red"))
    state = after(state, BOB, send("gnoboule kitchen hide"), send("gnomagik study", beat=3, stance=Stance.DRAFT))

    step = engine.resolve(state, timed_out=True)

    assert step.state.kind == PhaseKind.MARKET
    assert drawing(step.state) == [
        "hall: ann gnomalin with fork",
        "kitchen: ann gnoboule, bob gnoboule hidden",
        "study: bob gnomagik",
    ]
    assert (len(told(step, TimeRanOut)), len(told(step, BeatPlayed)), told(step, PlanDoubted)) == (1, 3, [])


def test_under_no_time_beats_go_one_by_one_while_the_clock_runs():
    assert beat(position(variants=NO_TIME), ann=Pass()).state.beat == 2


def test_under_no_time_the_market_keeps_its_own_clock():
    assert engine.resolve(market(variants=NO_TIME), timed_out=True).state.beat == 1


@pytest.mark.parametrize(
    ("plan", "risks"),
    [
        ([send("gnoboule kitchen red hide")], []),
        ([send("gnoboule kitchen red"), send("gnoboule study hide")], []),
        ([send("gnomagik kitchen red")], []),
        ([send("gnoboule kitchen green hide")], ["wish_matches_nothing"]),
        ([send("gnomalin kitchen red blue hide")], ["more_wishes_than_actions"]),
        ([send("gnoboule kitchen red")], ["left_in_the_open"]),
        ([send("gnoboule hall fill hide")], ["hiding_place_taken", "left_in_the_open"]),
        ([send("gnomagik kitchen red", fight=1)], ["fewer_goodies"]),
        ([Buy(1), send("gnomagik kitchen red", fight=1)], []),
        ([Buy(2)], ["purchase_too_large"]),
    ],
)
def test_a_legal_order_that_may_disappoint_is_warned_of(plan, risks):
    state = position("kitchen holds fork sock", "hall: bob gnoboule hidden", "ann scores 3", in_round=2)

    assert [caution.risk for caution in engine.cautions(engine.seat_view(after(state, ANN, *plan), ANN))] == risks


@pytest.mark.parametrize(
    ("plan", "breaks"),
    [
        ([Pass(), Pass(), send("gnomagik kitchen")], False),
        ([send("gnomagik hall")], False),
        ([send("gnoboule kitchen hide")], True),
        ([Pass(), Pass(), send("gnomagik hall")], True),
    ],
)
def test_a_plan_that_misses_the_meeting_is_warned_of(plan, breaks):
    state = with_pact(position(variants=TRAPS, in_round=2), "shower", ANN, BOB, room=Room.KITCHEN)

    found = engine.cautions(engine.seat_view(after(state, ANN, *plan), ANN))

    assert [caution.risk for caution in found] == ["breaks_pact"] * breaks


@pytest.mark.parametrize(("room", "risk"), [("kitchen", "keeps_pact_in_the_open"), ("hall", "left_in_the_open")])
def test_a_gnome_at_the_meeting_is_warned_only_of_a_trap_that_fails(room, risk):
    state = with_pact(position(variants=TRAPS, in_round=2), "shower", ANN, BOB, room=Room.KITCHEN)

    found = engine.cautions(engine.seat_view(after(state, ANN, send(f"gnoboule {room} any")), ANN))

    assert [caution.risk for caution in found] == [risk]

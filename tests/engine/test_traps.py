import pytest
from msgspec.structs import replace

from games import engine
from games.engine.events import Caught, LootShared, PactEnded, PactExpired, Tallied, TrapSprung, seen_by
from games.engine.loot import propose_split
from games.engine.orders import Accept, Agree, Betray, Claim, Decline, Done, ProposePact, Undo, Withdraw
from games.engine.pieces import Joker, PhaseKind, Room, SuperObject
from tests.engine.positions import (
    ANN,
    BOB,
    DAN,
    EVE,
    TRAPS,
    after,
    agreed_pact,
    busy_market,
    day,
    loot_phase,
    market,
    position,
    refusal,
    told,
    with_pact,
)

MEETING = "kitchen: ann gnomagik, bob gnoboule with sock, eve gnomalin with hat"
JOKER, FIVE, TWO = Joker(), SuperObject(5), SuperObject(2)


def shower(*lines, **options):
    return with_pact(market(*lines, variants=TRAPS, in_round=2, **options), "shower", ANN, BOB)


def loot(*specials):
    return replace(loot_phase().state, loots=(propose_split("shower", (ANN, BOB), specials),))


@pytest.mark.parametrize(
    ("options", "order", "cause"),
    [
        ({}, ProposePact("shower", (BOB,)), "variant_off"),
        ({"variants": TRAPS, "in_round": 6}, ProposePact("shower", (BOB,)), "no_pact_in_last_round"),
        ({"variants": TRAPS}, ProposePact("crusher", (BOB, BOB)), "wrong_pact_size"),
        ({"variants": TRAPS}, ProposePact("shower", (ANN,)), "not_with_yourself"),
        ({"variants": TRAPS}, ProposePact("pit", (BOB,)), "not_in_box"),
        ({"variants": TRAPS}, Betray(), "no_pact"),
        ({"variants": TRAPS}, Agree(), "wrong_phase"),
    ],
)
def test_an_illegal_pact_is_refused_with_its_cause(options, order, cause):
    assert refusal(busy_market(**options), ANN, order).cause == cause


def test_a_pact_stands_once_every_member_has_accepted_whatever_cards_they_hold():
    state = after(market(variants=TRAPS, players=4), ANN, ProposePact("crusher", (BOB, EVE)))
    state = after(state, BOB, Accept(1), Done())
    assert {event.ending for event in told(engine.resolve(state), PactEnded)} == {"lapsed"}

    state = engine.resolve(after(state, EVE, Accept(1))).state

    assert [len(engine.seat_view(state, seat).pacts) for seat in (ANN, BOB, EVE, DAN)] == [1, 1, 1, 0]


@pytest.mark.parametrize(("seat", "order"), [(BOB, Decline(1)), (BOB, Done()), (ANN, Withdraw(1))])
def test_a_proposal_can_be_declined_or_withdrawn(seat, order):
    assert after(after(market(variants=TRAPS), ANN, ProposePact("shower", (BOB,))), seat, order).pacts == ()


def test_a_pact_does_not_work_in_the_round_in_which_it_is_made():
    state = after(market(MEETING, "ann has bucket rope", variants=TRAPS), ANN, ProposePact("shower", (BOB,)))

    step = day(after(state, BOB, Accept(1)), Room.KITCHEN)

    assert (told(step, TrapSprung), [pact.round for pact in step.state.pacts]) == ([], [2])


def test_a_trap_springs_once_saves_its_members_for_the_day_and_lets_others_be_caught():
    step = day(shower(MEETING, "ann has bucket soap", "bob has rope"), Room.KITCHEN, Room.KITCHEN)

    assert [(sprung.members, len(sprung.specials)) for sprung in told(step, TrapSprung)] == [((ANN, BOB), 2)]
    assert [caught.seat for caught in told(step, Caught)] == [EVE]
    assert [seat.trap_cards for seat in step.state.seats] == [("soap",), (), ()]
    assert step.state.trap_cards.discards == ("bucket", "rope")


def test_a_members_gnome_in_another_room_is_not_saved():
    step = day(shower(MEETING, "hall: bob gnomalin", "ann has bucket rope"), Room.KITCHEN, Room.HALL)

    assert [(caught.seat, caught.room) for caught in told(step, Caught)] == [(EVE, Room.KITCHEN), (BOB, Room.HALL)]


def test_the_meeting_room_is_only_a_reminder():
    state = with_pact(market(MEETING, "ann has bucket rope", variants=TRAPS), "shower", ANN, BOB, room=Room.HALL)

    assert told(day(state, Room.KITCHEN), TrapSprung)


@pytest.mark.parametrize(
    ("gnomes", "cards", "visits"),
    [
        pytest.param(MEETING, "bucket rope", [Room.HALL] * 3, id="merlin stays away"),
        pytest.param(MEETING, "bucket bucket", [Room.KITCHEN], id="a card is missing"),
        pytest.param("kitchen: ann gnomagik", "bucket rope", [Room.KITCHEN], id="a member is missing"),
        pytest.param("kitchen: ann gnomagik, bob gnoboule hidden", "bucket rope", [Room.KITCHEN], id="a member hides"),
    ],
)
def test_a_pact_that_does_not_spring_expires_and_the_cards_are_kept(gnomes, cards, visits):
    step = day(shower(gnomes, f"ann has {cards}", "eve has rope"), *visits)

    assert (told(step, TrapSprung), len(told(step, PactExpired)), step.state.pacts) == ([], 2, ())
    assert step.state.seats[ANN].trap_cards == tuple(cards.split())


def test_backing_out_is_secret_and_leaves_the_others_to_merlin():
    loyal = shower(MEETING, "ann has bucket rope")

    step = engine.submit(loyal, ANN, [Betray()])

    assert (engine.seat_view(step.state, BOB), seen_by(step.events, BOB)) == (engine.seat_view(loyal, BOB), ())
    assert [caught.seat for caught in told(day(step.state, Room.KITCHEN), Caught)] == [BOB, EVE]


@pytest.mark.parametrize(
    "state",
    [
        agreed_pact(),
        with_pact(position(variants=TRAPS), "shower", ANN, BOB),
        with_pact(loot_phase().state, "snare", ANN, EVE),
    ],
    ids=["market", "night", "loot"],
)
def test_a_member_can_back_out_in_any_phase(state):
    assert engine.seat_view(after(state, ANN, Betray()), ANN).pacts[0].backed_out


def test_a_member_of_two_pacts_says_which_to_back_out_of():
    state = with_pact(shower(), "snare", ANN, EVE)

    assert refusal(state, ANN, Betray()).cause == "which_pact"
    assert [pact.backed_out for pact in after(state, ANN, Betray(2)).pacts] == [(), (ANN,)]


def test_traps_in_one_room_go_by_their_earliest_member_who_also_discards_first():
    state = with_pact(shower(MEETING, "ann has rope", "bob has bucket", "eve has bucket"), "slide", BOB, EVE)
    state = with_pact(state, "shower", ANN, EVE)
    state.first = EVE

    step = day(state, Room.KITCHEN)

    assert [sprung.members for sprung in told(step, TrapSprung)] == [(EVE, ANN)]

    both = shower(MEETING, "ann has rope bucket", "bob has rope")
    both.first = BOB
    assert [seat.trap_cards for seat in day(both, Room.KITCHEN).state.seats] == [("rope",), (), ()]


def test_trap_points_join_the_rounds_before_the_score_stops_at_zero():
    state = shower(
        "kitchen: ann gnomagik with cursed-red, bob gnomagik", "ann has bucket rope", "ann wants hat, fork, 2 red"
    )
    state = after(day(state, Room.KITCHEN).state, ANN, Claim(()))

    tallied = next(event for event in told(engine.resolve(state), Tallied) if event.seat == ANN)

    assert (tallied.tally.points, tallied.trap_points, tallied.score) == (-3, 4, 1)


def test_loot_is_for_the_members_alone_with_one_answer_each():
    state = loot_phase().state
    assert (state.kind, engine.awaited(state)) == (PhaseKind.LOOT, (ANN, BOB))
    assert refusal(state, EVE, Agree()).cause == "not_a_member"

    state = after(state, ANN, Agree())
    assert engine.awaited(state) == (BOB,)
    assert engine.awaited(after(state, ANN, Undo())) == (ANN, BOB)


def test_the_proposed_split_goes_best_first_in_turn_order():
    step = day(shower(MEETING, "ann has bucket rope"), Room.KITCHEN)
    (sprung,) = told(step, TrapSprung)

    assert [share.specials for share in engine.seat_view(step.state, BOB).loot.split] == [
        sprung.specials[:1],
        sprung.specials[1:],
    ]
    assert sprung.specials == tuple(sorted(sprung.specials, key=lambda special: -getattr(special, "points", 9)))


@pytest.mark.parametrize(
    ("specials", "claims", "shares", "left"),
    [
        pytest.param((FIVE, TWO), {}, [(FIVE,), (TWO,)], (), id="silence agrees"),
        pytest.param((FIVE, TWO), {ANN: (TWO,), BOB: (FIVE,)}, [(TWO,), (FIVE,)], (), id="a swap"),
        pytest.param((FIVE, TWO), {BOB: (FIVE,)}, [(), ()], (FIVE, TWO), id="claimed by two or by none"),
        pytest.param((FIVE, TWO), {BOB: (FIVE, TWO)}, [(), (TWO,)], (FIVE,), id="greed"),
        pytest.param((JOKER, JOKER), {ANN: (JOKER,), BOB: (JOKER,)}, [(JOKER,), (JOKER,)], (), id="two alike"),
        pytest.param((JOKER, JOKER), {BOB: (JOKER, JOKER)}, [(), (JOKER,)], (JOKER,), id="both of two alike"),
    ],
)
def test_an_object_that_exactly_one_member_claims_is_theirs_and_the_rest_stays_on_merlin(
    specials, claims, shares, left
):
    state = loot(*specials)
    for seat, claimed in claims.items():
        state = after(state, seat, Claim(claimed))

    step = engine.resolve(state)

    (shared,) = told(step, LootShared)
    assert ([share.specials for share in shared.shares], shared.left) == (shares, left)
    assert {each.seat: each.tally.specials for each in told(step, Tallied)} == dict(enumerate([*shares, ()]))
    assert engine.seat_view(step.state, ANN).tally.specials == ()


def test_only_what_is_in_the_loot_can_be_claimed():
    assert refusal(loot(JOKER, TWO), ANN, Claim((JOKER, JOKER))).cause == "not_in_loot"


def test_a_member_of_two_sprung_traps_shares_one_loot_after_the_other():
    state = with_pact(shower(MEETING, "ann has bucket rope", "eve has net rope"), "snare", ANN, EVE)

    first = day(state, Room.KITCHEN).state
    second = engine.resolve(first).state

    assert (engine.awaited(first), engine.awaited(second)) == ((ANN, BOB), (ANN, EVE))
    assert told(engine.resolve(second), Tallied)[0].trap_points == 8

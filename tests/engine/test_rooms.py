import pytest

from games import engine
from games.engine.events import Battle, FailedToHide, Looked, SteppedBack, Took
from games.engine.orders import Buy, Pass, Stance
from tests.engine.positions import ANN, BOB, EVE, after, beat, drawing, position, rigged, send, things, told, word_for

KITCHEN = "kitchen holds fork sock cursed-red duck teapot"
HIDING = 0


def haul(step, seat=ANN):
    return " ".join(map(word_for, step.state.seats[seat].objects()))


def throws(state, step, *dice_by_attempt):
    """Sets the dice of a battle in the kitchen, each throw by seat."""
    label = ("battle", state.round, state.beat, "kitchen", step)
    rolls = {(*label, seat, n): die for n, dice in enumerate(dice_by_attempt) for seat, die in enumerate(dice) if die}
    return rigged(state, rolls)


@pytest.mark.parametrize(
    ("order", "taken"),
    [
        pytest.param("gnoboule kitchen #4", "duck", id="a spot means the object there"),
        pytest.param("gnoboule kitchen blue", "sock", id="a colour means its lowest spot, once"),
        pytest.param("gnoboule kitchen yellow blue any", "duck sock fork", id="wishes go in order"),
        pytest.param("gnoboule kitchen green blue", "sock", id="a wish that cannot be met costs nothing"),
        pytest.param("gnoboule kitchen green|yellow|blue", "duck", id="the first fallback with a candidate counts"),
        pytest.param("gnoboule kitchen yellow fill", "duck fork sock cursed-red", id="fill comes last and lasts"),
        pytest.param("gnoboule kitchen apple", "fork", id="a name means an unknown object of its colour"),
        pytest.param("gnoboule kitchen cursed", "", id="cursed takes nothing unknown"),
        pytest.param("gnoboule kitchen fill hide", "fork sock cursed-red", id="hiding sets an action aside"),
        pytest.param("gnomalin kitchen fill", "fork sock", id="gnomalin has two actions"),
        pytest.param("gnomagik kitchen fill", "fork", id="gnomagik has one"),
        pytest.param("gnomagik kitchen fill hide", "", id="gnomagik cannot both take and hide"),
    ],
)
def test_what_a_lone_gnome_takes(order, taken):
    assert haul(beat(position(KITCHEN), ann=send(order))) == taken


@pytest.mark.parametrize(
    ("known", "wishes", "taken"),
    [
        pytest.param("5", "teapot", "teapot", id="a name means the object known to be here"),
        pytest.param("2", "towel", "teapot", id="a name passes over an object known to be another"),
        pytest.param("5", "blue", "teapot", id="an object known to be sound is preferred"),
        pytest.param("3", "red red fill", "fork sock duck teapot", id="a known cursed object is left"),
        pytest.param("3", "cursed cursed", "cursed-red", id="cursed takes it and nothing else"),
        pytest.param("3", "#3", "cursed-red", id="so does its spot, if it was known beforehand"),
    ],
)
def test_what_a_gnome_makes_of_what_its_player_knows(known, wishes, taken):
    assert haul(beat(position(KITCHEN, f"ann knows kitchen {known}"), ann=send(f"gnoboule kitchen {wishes}"))) == taken


def test_a_name_means_nothing_when_the_object_is_known_to_be_elsewhere():
    state = position(KITCHEN, "hall holds apple", "ann knows hall 1")

    assert haul(beat(state, ann=send("gnoboule kitchen apple|yellow"))) == "duck"


def test_a_spot_is_left_when_it_is_found_cursed_after_the_order_was_given():
    plan = [send("gnomalin kitchen #3 hide"), send("gnoboule kitchen #3", stance=Stance.FIRM)]

    step = beat(beat(position(KITCHEN), ann=plan).state)

    assert drawing(step.state) == ["kitchen: ann gnomalin hidden, ann gnoboule"]


@pytest.mark.parametrize(("gnome", "load"), [("gnoboule", "hat wand frog wig"), ("gnomalin", "hat"), ("gnomagik", "")])
def test_gnoboule_carries_five_gnomalin_two_and_gnomagik_one(gnome, load):
    state = position(KITCHEN, f"hall: ann {gnome} with {load}")

    assert haul(beat(state, ann=send(f"{gnome} kitchen fill"))) == f"{load} fork".strip()


@pytest.mark.parametrize(
    ("wishes", "peek", "spots"),
    [
        ("", (), (1, 2)),
        ("yellow blue", (), (2, 4)),
        ("blue", (3,), (2, 3)),
        ("red", (5, 4), (4, 5)),
        ("duck", (), (1, 4)),
    ],
)
def test_gnomalin_looks_at_the_spots_named_then_at_his_wishes_then_at_the_lowest(wishes, peek, spots):
    step = beat(position(KITCHEN), ann=send(f"gnomalin kitchen {wishes}", peek=peek))

    assert told(step, Looked)[0].spots == spots


def test_gnomalin_looks_again_at_each_placement_and_only_at_what_he_does_not_know():
    first = beat(position(KITCHEN), ann=send("gnomalin kitchen"))
    second = beat(first.state, ann=send("gnomalin kitchen", peek=(1,)))

    assert engine.seat_view(second.state, ANN).known_objects == things("fork sock cursed-red duck")
    assert engine.seat_view(second.state, BOB).known_spots == ()


def test_gnomalin_looks_before_he_takes_and_at_no_cost():
    assert (
        haul(beat(position("kitchen holds cursed-red fork sock"), ann=send("gnomalin kitchen red red blue")))
        == "fork sock"
    )


def test_only_gnomes_sent_this_beat_act():
    step = beat(position(KITCHEN, "kitchen: ann gnomalin"), ann=Pass(), bob=send("gnomagik kitchen any"))

    assert [event.seat for event in told(step, Took | Looked)] == [BOB]


def test_gnomes_arrange_themselves_when_a_wish_has_another_candidate():
    step = beat(position(KITCHEN), ann=send("gnomagik kitchen blue"), bob=send("gnomagik kitchen blue"))

    assert (haul(step), haul(step, BOB), told(step, Battle)) == ("sock", "teapot", [])


def test_the_gnome_with_the_fewest_candidates_points_first():
    state = position(KITCHEN, "ann knows kitchen 2")

    step = beat(state, ann=send("gnomagik kitchen blue"), bob=send("gnomagik kitchen #2"))

    assert (haul(step), haul(step, BOB), told(step, Battle)) == ("teapot", "sock", [])


def test_a_gnome_that_yields_steps_back_and_keeps_its_action():
    step = beat(position(KITCHEN), ann=send("gnomagik kitchen yellow|red yields"), bob=send("gnomagik kitchen yellow"))

    assert (haul(step), haul(step, BOB), told(step, Battle)) == ("fork", "duck", [])


def test_when_all_yield_the_first_in_turn_order_takes():
    state = position(KITCHEN)
    state.first = BOB
    order = send("gnomagik kitchen yellow yields")

    assert haul(beat(state, ann=order, eve=order), EVE) == "duck"


def test_the_higher_die_is_served_first_and_the_loser_tries_again():
    order = send("gnomagik kitchen yellow blue")

    step = beat(throws(position(KITCHEN), 1, (2, 6)), ann=order, bob=order)

    assert (haul(step), haul(step, BOB)) == ("sock", "duck")


def test_a_gnome_that_has_lost_a_battle_gives_way_to_its_winner_for_the_rest_of_the_beat():
    order = send("gnoboule kitchen #1 #2 #4")

    step = beat(throws(position(KITCHEN), 1, (6, 1)), ann=order, bob=order)

    assert (haul(step), len(told(step, Battle))) == ("fork sock duck", 1)
    assert [(event.seat, event.spot) for event in told(step, SteppedBack)] == [(BOB, 2), (BOB, 4)]


def test_those_tied_for_highest_roll_again_with_the_same_goodies():
    state = throws(position(KITCHEN, "ann has braces"), 1, (3, 5, 4), (3, 4))
    order = send("gnomagik kitchen yellow", fight=1)

    (battle,) = told(beat(state, ann=order, bob=order, eve=order), Battle)

    assert [(fighter.dice, fighter.bonus) for fighter in battle.fighters] == [((3, 3), 2), ((5, 4), 0), ((4,), 0)]
    assert battle.winner == ANN


def test_the_books_battle_a_five_and_a_pin_beat_a_five_for_the_hiding_place():
    state = throws(position(KITCHEN, "bob has pin"), HIDING, (5, 5))

    step = beat(state, ann=send("gnoboule kitchen blue hide"), bob=send("gnoboule kitchen yellow hide", fight=1))

    assert drawing(step.state) == ["kitchen: ann gnoboule with sock, bob gnoboule hidden with duck"]
    assert (step.state.seats[BOB].goodies, step.state.goodies.discards) == ((), ("pin",))
    assert [(event.seat, event.audience) for event in told(step, FailedToHide)] == [(ANN, None)]


@pytest.mark.parametrize(
    ("options", "spent"),
    [
        pytest.param({}, [(), ()], id="none unless told"),
        pytest.param({"fight": 2}, [("cape", "braces"), ()], id="best first, in the first battle"),
        pytest.param({"fight": 1, "fight_for": "hiding"}, [(), ("cape",)], id="or kept for the hiding place"),
    ],
)
def test_which_goodies_are_spent(options, spent):
    order = "gnoboule kitchen yellow hide"

    step = beat(position(KITCHEN, "ann has pin cape braces"), ann=send(order, **options), bob=send(order))

    assert [battle.fighters[0].goodies for battle in told(step, Battle)] == spent


def test_no_goodie_is_spent_without_a_battle():
    step = beat(position(KITCHEN, "ann has cape"), ann=send("gnoboule kitchen fill hide", fight=1))

    assert step.state.seats[ANN].goodies == ("cape",)


def test_a_goodie_serves_in_the_beat_with_which_it_is_bought():
    order = send("gnomagik kitchen yellow", fight=1)

    step = beat(position(KITCHEN, "ann scores 2", in_round=2), ann=[Buy(1), order], bob=order)

    assert told(step, Battle)[0].fighters[0].bonus > 0


def test_a_rival_for_the_hiding_place_may_yield():
    step = beat(position(KITCHEN), ann=send("gnoboule kitchen hide yields"), bob=send("gnoboule kitchen hide"))

    assert (drawing(step.state), told(step, Battle)) == (["kitchen: ann gnoboule, bob gnoboule hidden"], [])


def test_a_hiding_place_is_kept_and_no_action_is_set_aside_for_one_that_is_taken():
    step = beat(position(KITCHEN, "kitchen: bob gnoboule hidden"), ann=send("gnomagik kitchen any hide"))

    assert drawing(step.state) == ["kitchen: ann gnomagik with fork, bob gnoboule hidden"]
    assert told(step, FailedToHide)[0].audience == (ANN,)


def test_orders_wait_for_the_end_of_the_beat():
    state = position(KITCHEN)

    assert after(state, ANN, send("gnoboule kitchen fill")).spots == state.spots

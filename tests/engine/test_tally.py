from itertools import product
from random import Random

import pytest

from games.engine.pieces import ColourObjective, CursedObjective, Joker, NamedObjective, SuperObject
from games.engine.tally import best_tally
from tests.engine.positions import BOX, card, things


@pytest.mark.parametrize(
    ("wanted", "held", "jokers", "points"),
    [
        pytest.param("2 blue, hat", "sock teapot hat", 0, 10, id="a met objective scores its points"),
        pytest.param("2 blue, hat", "sock frog", 0, 2, id="any other sound object scores one"),
        pytest.param("2 blue", "sock teapot towel", 0, 6, id="a colour asks for at least so many"),
        pytest.param("3 red, fork", "fork apple slipper", 0, 9, id="the books fork does not serve twice"),
        pytest.param("3 red, fork", "fork apple slipper cushion", 0, 14, id="the books fork and three more reds do"),
        pytest.param("2 red", "fork cursed-red", 0, -2, id="a cursed object costs three and is no colour"),
        pytest.param("2 cursed", "cursed-red cursed-blue", 0, 6, id="exactly so many cursed cost nothing"),
        pytest.param("2 cursed", "cursed-red", 0, -3, id="too few cursed cost"),
        pytest.param("1 cursed", "cursed-red cursed-blue", 0, -6, id="too many cursed all cost"),
        pytest.param("3 red, hat", "fork apple", 1, 9, id="a joker stands in where it scores most"),
        pytest.param("3 red", "", 1, 1, id="an unused joker scores one"),
        pytest.param("1 cursed", "", 1, 2, id="a joker stands in for a cursed object"),
        pytest.param("2 cursed", "cursed-red", 1, 3, id="the real cursed object beside it still costs"),
    ],
)
def test_what_a_round_scores(wanted, held, jokers, points):
    assert best_tally(card(wanted), things(held), [Joker()] * jokers).points == points


def test_a_super_object_scores_its_value():
    assert best_tally(card("hat"), (), [SuperObject(5), SuperObject(2)]).points == 7


def test_a_line_that_is_not_met_says_what_is_missing():
    tally = best_tally(card("3 red, fork, 1 cursed"), things("fork apple cursed-red cursed-blue"))

    assert [(line.met, line.missing) for line in tally.lines] == [(False, 2), (True, 0), (False, -1)]


def brute_force(objectives, objects, jokers):
    """Tries every way to lay each object and joker on one objective or on none."""
    cursed = sum(thing.cursed for thing in objects)
    forgiven = any(isinstance(goal, CursedObjective) and goal.count == cursed for goal in objectives)
    pieces = [*objects, *[None] * jokers]
    places = [[None, *(at for at, goal in enumerate(objectives) if serves(piece, goal))] for piece in pieces]
    best = 0
    for laid in product(*places):
        met = {
            at
            for at, goal in enumerate(objectives)
            if laid.count(at) == getattr(goal, "count", 1)
            and all(
                place == at
                for piece, place in zip(pieces, laid, strict=True)
                if piece and piece.cursed and serves(piece, goal)
            )
        }
        spares = sum(
            place not in met and not (piece and piece.cursed) for piece, place in zip(pieces, laid, strict=True)
        )
        best = max(best, spares + sum(objectives[at].points for at in met))
    return best - (0 if forgiven else 3 * cursed)


def serves(piece, goal):
    if piece is None:
        return True
    if isinstance(goal, NamedObjective):
        return piece.name == goal.name
    return piece.colour == goal.colour and not piece.cursed if isinstance(goal, ColourObjective) else piece.cursed


def test_the_tally_equals_a_brute_force_best_even_on_cards_whose_objectives_overlap():
    luck = Random(1)
    bag = [thing for thing in BOX.bag() if thing.colour in ("red", "blue") or thing.cursed]
    goals = card("1 red, 2 red, 3 red, 2 blue, 3 blue, fork, fork, apple, sock")
    for _ in range(600):
        objectives = (*luck.sample(goals, 3), *luck.choice([(), card("1 cursed"), card("2 cursed")]))
        objects, jokers = luck.sample(bag, luck.randint(0, 8)), luck.choice([0, 0, 1, 2])

        tally = best_tally(objectives, objects, [Joker()] * jokers)

        assert tally.points == brute_force(objectives, objects, jokers), (objectives, objects, jokers)

"""The positions against which phrases are read. The writer is always Ann."""

from dataclasses import replace
from datetime import date
from functools import cache

from games import engine
from games.engine.orders import ObjectItem, Offer, ProposePact
from games.engine.pieces import Colour
from games.language import Context
from tests.engine.positions import ANN, BOB, EVE, TRAPS, busy_market, loot_phase, position

NAMES = ("Ann", "Bob", "Zoé")
TUESDAY = date(2027, 1, 5)


def _market(*offers):
    state = busy_market(variants=TRAPS)
    for seat, order in offers:
        state = engine.submit(state, seat, [order]).state
    return state


_FROM_BOB = BOB, Offer(ANN, (ObjectItem(Colour.BLUE, "sock"),), (ObjectItem(Colour.RED),))
_FROM_ZOE = EVE, Offer(ANN, (ObjectItem(Colour.PURPLE, "hat"),), (ObjectItem(Colour.GREEN),))
_STATES = {
    "night": lambda: position("ann has pin", variants=TRAPS),
    "later": lambda: position(
        "kitchen: ann gnoboule with apple", "dungeon: ann gnomalin", "ann has pin cape", in_round=3, beat=2
    ),
    "market": lambda: _market(_FROM_BOB),  # offer 1
    "bazaar": lambda: _market(_FROM_BOB, _FROM_ZOE, (BOB, ProposePact("shower", (ANN,)))),  # offers 1, 2 and pact 3
    "loot": lambda: loot_phase().state,
    "invitation": lambda: None,
}


@cache
def _scene(name):
    state = _STATES[name]()
    return Context(NAMES, ANN, TUESDAY, "en", state and engine.seat_view(state, ANN))


def scene(name, **changes):
    return replace(_scene(name), **changes)

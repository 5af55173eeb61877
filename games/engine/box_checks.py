"""Whether a box can be played with, and has what the rulebook lists."""

from collections import Counter

from games.engine.box import Box
from games.engine.pieces import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Card,
    Colour,
    CursedObjective,
    GnomeKind,
    NamedObjective,
    Room,
    SuperObject,
    without,
)

OBJECTS, CURSED, SPECIALS = 30, 6, 10
CARDS, GOODIES, TRAP_CARDS = 32, 20, 20
EXTRA_LOAD = 2  # Gnoboule's power
MAX_POINTS = 99
# Of spots in a room, and of objects in a colour. Within these a fair deal is found quickly, and the board can be drawn.
FEWEST, MOST = 3, 7


class BoxError(ValueError):
    """Its message names the place and the cause."""


def check_box(box: Box) -> None:
    _exactly("brotherhoods", len(set(box.brotherhoods)), MAX_PLAYERS, "different colours")
    _exactly("brotherhoods", len(box.brotherhoods), MAX_PLAYERS, "colours")
    _check_house(box)
    _check_gnomes(box)
    _check_objects(box)
    for name, goodie in box.goodies.items():
        _within(f"goodies.{name}.count", goodie.count, 1, GOODIES)
        _within(f"goodies.{name}.bonus", goodie.bonus, 1, 9)
    _exactly("goodies", sum(goodie.count for goodie in box.goodies.values()), GOODIES, "goodies")
    _exactly("cards", len(box.cards), CARDS, "cards")
    for number, card in enumerate(box.cards, 1):
        _check_card(box, f"cards, card {number}", card)
    _check_traps(box)


def _within(place: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise BoxError(f"{place}: must be {low if low == high else f'from {low} to {high}'}, not {value}.")


def _exactly(place: str, count: int, expected: int, things: str) -> None:
    if count != expected:
        raise BoxError(f"{place}: the game has {expected} {things}, and this makes {count}.")


def _check_house(box: Box) -> None:
    numbered: dict[int, Room] = {}
    for room in Room:
        if room not in box.rooms:
            raise BoxError(f"rooms: {room} is missing.")
        values = box.rooms[room]
        _within(f"rooms.{room}.number", values.number, 1, len(Room))
        _within(f"rooms.{room}.spots", values.spots, FEWEST, MOST)
        if numbered.setdefault(values.number, room) != room:
            raise BoxError(
                f"rooms.{room}.number: {values.number} is already the number of the {numbered[values.number]}."
            )
    _exactly("rooms", sum(values.spots for values in box.rooms.values()), OBJECTS, "spots, one for each object")


def _check_gnomes(box: Box) -> None:
    for kind in GnomeKind:
        if kind not in box.gnomes:
            raise BoxError(f"gnomes: {kind} is missing.")
        _within(f"gnomes.{kind}.actions", box.gnomes[kind].actions, 1, MOST)
        carries = box.gnomes[kind].load - EXTRA_LOAD * (kind == GnomeKind.GNOBOULE)
        _within(f"gnomes.{kind}.carries", carries, 1, 1 if kind == GnomeKind.GNOMAGIK else MOST)


def _check_objects(box: Box) -> None:
    _exactly("cursed", len(box.cursed), CURSED, "cursed objects")
    _exactly("objects", len(box.objects), OBJECTS - CURSED, "objects that are not cursed")
    counts = Counter(thing.colour for thing in box.bag())
    for colour in Colour:
        _within(f"objects: the number of {colour} ones, cursed ones included", counts[colour], FEWEST, MOST)
    _exactly("specials", len(box.specials), SPECIALS, "special objects")
    for special in box.specials:
        if isinstance(special, SuperObject):
            _within("specials: a super object's points", special.points, 1, MAX_POINTS)


def _check_card(box: Box, place: str, card: Card) -> None:
    _within(f"{place}: the number of objectives", len(card), 3, 4)
    if sum(isinstance(objective, CursedObjective) for objective in card) > 1:
        raise BoxError(f"{place}: a card can ask for only one exact number of cursed objects.")
    for number, objective in enumerate(card, 1):
        where = f"{place}, objective {number}"
        _within(f"{where}: its points", objective.points, 1, MAX_POINTS)
        if isinstance(objective, NamedObjective):
            if objective.name not in box.objects:
                raise BoxError(f"{where}: there is no object called {objective.name!r}.")
        elif isinstance(objective, CursedObjective):
            _within(f"{where}: its count", objective.count, 1, CURSED)
        else:
            in_box = sum(values.colour == objective.colour for values in box.objects.values())
            _within(f"{where}: its count", objective.count, 1, in_box)


def _check_traps(box: Box) -> None:
    for name, card in box.trap_cards.items():
        _within(f"trap_cards.{name}.count", card.count, 1, TRAP_CARDS)
    deck = [name for name, card in box.trap_cards.items() for _ in range(card.count)]
    _exactly("trap_cards", len(deck), TRAP_CARDS, "trap cards")
    _within("traps: their number", len(box.traps), 1, TRAP_CARDS)
    for name, trap in box.traps.items():
        _within(f"traps.{name}.players", trap.players, MIN_PLAYERS, MAX_PLAYERS)
        _within(f"traps.{name}.points", trap.points, 0, MAX_POINTS)
        _within(f"traps.{name}.specials", trap.specials, 0, SPECIALS)
        _within(f"traps.{name}.cards: their number", len(trap.cards), 1, TRAP_CARDS)
        if lacking := without(trap.cards, deck):
            raise BoxError(f"traps.{name}.cards: trap_cards does not have enough of {lacking[0]!r}.")

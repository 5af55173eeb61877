"""The values printed on the cards and the board. A match keeps the box it began with."""

from collections.abc import Iterable

from games.engine.pieces import Card, Colour, GnomeKind, Object, Room, Special, Value

# By language: how a sentence names the thing, with its definite article ("the fork", "l'oreiller").
Labels = dict[str, str]


class RoomValues(Value, frozen=True):
    number: int
    spots: int


class GnomeValues(Value, frozen=True):
    actions: int
    load: int  # Gnoboule's two extra objects included


class ObjectValues(Value, frozen=True):
    colour: Colour
    labels: Labels


class GoodieValues(Value, frozen=True):
    count: int
    bonus: int
    labels: Labels


class TrapCardValues(Value, frozen=True):
    count: int
    labels: Labels


class TrapValues(Value, frozen=True):
    players: int
    cards: tuple[str, ...]
    points: int
    specials: int
    labels: Labels


class Box(Value, frozen=True):
    """Objects, goodies, trap cards and traps are keyed by their English name, which is how all else refers to them."""

    brotherhoods: tuple[str, ...]  # each seat's colour
    rooms: dict[Room, RoomValues]
    gnomes: dict[GnomeKind, GnomeValues]
    objects: dict[str, ObjectValues]
    cursed: tuple[Colour, ...]
    goodies: dict[str, GoodieValues]
    cards: tuple[Card, ...]
    trap_cards: dict[str, TrapCardValues]
    traps: dict[str, TrapValues]
    specials: tuple[Special, ...]

    # A record's box may have its keys in any order, so whatever must repeat goes through the methods below.

    def rooms_by_number(self) -> list[Room]:
        return sorted(self.rooms, key=lambda room: self.rooms[room].number)

    def object(self, name: str) -> Object:
        return Object(self.objects[name].colour, name)

    def bag(self) -> list[Object]:
        """All 30 objects."""
        named = [self.object(name) for name in sorted(self.objects)]
        return named + [Object(colour, None, cursed=True) for colour in self.cursed]

    def best_goodies_first(self, goodies: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(goodies, key=lambda name: (-self.goodies[name].bonus, name)))

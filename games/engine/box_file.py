"""Reads a box from the TOML file that a host edits."""

import codecs
import re
import tomllib
from functools import cache
from pathlib import Path

from games.engine.box import (
    Box,
    GnomeValues,
    GoodieValues,
    Labels,
    ObjectValues,
    RoomValues,
    TrapCardValues,
    TrapValues,
)
from games.engine.box_checks import EXTRA_LOAD, BoxError, check_box
from games.engine.box_fields import Field, fold
from games.engine.pieces import (
    Colour,
    ColourObjective,
    CursedObjective,
    GnomeKind,
    Joker,
    NamedObjective,
    Objective,
    Room,
    Special,
    SuperObject,
)

__all__ = ["BUILT_IN", "BoxError", "load_box"]

BUILT_IN = Path(__file__).with_name("box.toml")
MAX_BYTES = 200_000
SECTIONS = (
    "brotherhoods",
    "cursed",
    "specials",
    "cards",
    "points",
    "rooms",
    "gnomes",
    "objects",
    "goodies",
    "trap_cards",
    "traps",
)

# The real box is French, so its owner may well type what is printed on it.
COLOURS = {colour.value: colour for colour in Colour} | dict(
    zip(("rouge", "bleu", "vert", "jaune", "violet", "blanc"), Colour, strict=True)
)
ROOMS = {room.value: room for room in Room} | dict(
    zip(("entree", "salon", "cuisine", "salle de travail", "salle de bain", "chambre"), Room, strict=True)
)
GNOMES = {kind.value: kind for kind in GnomeKind}
CURSED_WORDS = ("cursed", "ensorcele")
ARTICLE = re.compile(r"^(?:(?:the|les?|la) |l')")
BARE_KEY = re.compile(r"^\s{0,20}(\w[\w\u0300-\u036f '’-]{0,40}?)\s{0,20}=")
OBJECTIVE = re.compile(r"(?:(?P<count>\d{1,3}) ?)?(?P<what>\D+?)(?: ?= ?(?P<points>\d{1,3}))?")


def load_box(path: Path | str | None = None) -> Box:
    """With no path, the built-in box."""
    return _read(Path(path)) if path else _built_in()


@cache
def _built_in() -> Box:
    return _read(BUILT_IN)


def _read(path: Path) -> Box:
    try:
        box = _box(Field("", _parsed(_text(path))))
        check_box(box)
    except BoxError as error:
        raise BoxError(f"{path}: {error}") from error
    except OSError as error:
        raise BoxError(f"{path}: cannot be read: {error.strerror}.") from error
    return box


def _text(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise BoxError(f"a box file has {MAX_BYTES:,} bytes at the most.")
    try:
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")  # what Windows calls ANSI
    # Editors made for prose curl the quotes, and put no-break spaces beside them.
    lines = text.translate(str.maketrans("“”\xa0\u202f", '""  ')).splitlines()
    # TOML wants quotes around a key that has an accent or a space, such as Entrée, and nobody expects that.
    return "\n".join(BARE_KEY.sub(_quoted_if_need_be, line) for line in lines)


def _quoted_if_need_be(key: re.Match[str]) -> str:
    return key[0] if re.fullmatch(r"[\w-]+", key[1], re.ASCII) else f'"{key[1]}" ='


def _parsed(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        quoted = text.split("\n")[int(line[1]) - 1].strip()[:80] if line else ""
        raise BoxError(f"this is not TOML: {error}" + (f": {quoted!r}." if quoted else ".")) from error
    except RecursionError as error:
        raise BoxError("its brackets are nested too deeply.") from error


def _box(root: Field) -> Box:
    file = root.fields(*SECTIONS)
    names = _Names()
    objects = {
        name: ObjectValues(fields["colour"].choice(COLOURS, "colour"), labels)
        for name, labels, fields in names.read(file["objects"], "colour")
    }
    goodies = {
        name: GoodieValues(fields["count"].number(), fields["bonus"].number(), labels)
        for name, labels, fields in names.read(file["goodies"], "count", "bonus")
    }
    trap_cards = {
        name: TrapCardValues(fields["count"].number(), labels)
        for name, labels, fields in names.read(file["trap_cards"], "count")
    }
    traps = {
        name: TrapValues(
            fields["players"].number(),
            tuple(card.choice(names.among(trap_cards), "trap card") for card in fields["cards"].items()),
            fields["points"].number(),
            fields["specials"].number(),
            labels,
        )
        for name, labels, fields in names.read(file["traps"], "players", "cards", "points", "specials")
    }
    points = file["points"].fields("colour", "named", "cursed")
    return Box(
        brotherhoods=tuple(colour.word() for colour in file["brotherhoods"].items()),
        rooms={room: _room(field) for room, field in file["rooms"].keyed(ROOMS, "room").items()},
        gnomes={kind: _gnome(kind, field) for kind, field in file["gnomes"].keyed(GNOMES, "gnome").items()},
        objects=objects,
        cursed=tuple(colour.choice(COLOURS, "colour") for colour in file["cursed"].items()),
        goodies=goodies,
        cards=tuple(
            tuple(_objective(field, points, names.among(objects)) for field in card.items("objective"))
            for card in file["cards"].items("card")
        ),
        trap_cards=trap_cards,
        traps=traps,
        specials=tuple(map(_special, file["specials"].items())),
    )


class _Names:
    """Every word by which an order can call a thing of the box. No two things may share one."""

    def __init__(self) -> None:
        self.meanings = {word: f"the word {word!r}" for word in (*COLOURS, *ROOMS, *GNOMES, *CURSED_WORDS, "joker")}

    def read(self, section: Field, *keys: str) -> list[tuple[str, Labels, dict[str, Field]]]:
        things = []
        for key, field in section.table().items():
            name = Field(field.place, key).word()
            fields = field.fields(*keys, optional=("en", "fr"))
            labels: Labels = {language: fields[language].label() for language in ("en", "fr") if language in fields}
            labels.setdefault("en", f"the {name}")
            labels.setdefault("fr", labels["en"])
            for word in {name, *(ARTICLE.sub("", fold(label)) for label in labels.values())}:
                if word in self.meanings:
                    field.refuse(f"{word!r} could be mistaken for {self.meanings[word]}")
                self.meanings[word] = name
            things.append((name, labels, fields))
        return things

    def among(self, things: dict) -> dict[str, str]:
        return {word: name for word, name in self.meanings.items() if name in things}


def _room(field: Field) -> RoomValues:
    fields = field.fields("number", "spots")
    return RoomValues(fields["number"].number(), fields["spots"].number())


def _gnome(kind: GnomeKind, field: Field) -> GnomeValues:
    fields = field.fields("actions", "carries")
    return GnomeValues(
        fields["actions"].number(), fields["carries"].number() + EXTRA_LOAD * (kind == GnomeKind.GNOBOULE)
    )


def _special(field: Field) -> Special:
    text = fold(str(field.value))
    if text == "joker":
        return Joker()
    if not re.fullmatch(r"\+? ?\d{1,3}", text):
        field.refuse(f'expected "joker" or points such as "+3", not {field.value!r}')
    return SuperObject(int(text.lstrip("+")))


def _objective(field: Field, points: dict[str, Field], objects: dict[str, str]) -> Objective:
    parts = OBJECTIVE.fullmatch(fold(field.text()))
    if not parts:
        field.refuse(f'expected something like "2 red", "fork", "1 cursed" or "2 red = 6", not {field.value!r}')
    what, own_points = ARTICLE.sub("", parts["what"]), int(parts["points"]) if parts["points"] else None
    count = int(parts["count"] or 1)
    if what in objects and count == 1:
        return NamedObjective(objects[what], points["named"].number() if own_points is None else own_points)
    if not parts["count"]:
        Field(field.place, what).choice(objects | COLOURS | dict.fromkeys(CURSED_WORDS), "object")
    cursed = what.removesuffix("s") in CURSED_WORDS
    colour = None if cursed else Field(field.place, what.removesuffix("s")).choice(COLOURS, "colour")
    if own_points is None:
        scale = points["cursed" if cursed else "colour"]
        if not 1 <= count <= len(scale.items()):
            field.refuse(f'{scale.place} has no figure for {count}; give one here, as in "{count} {what} = 9"')
        own_points = scale.items()[count - 1].number()
    return ColourObjective(colour, count, own_points) if colour else CursedObjective(count, own_points)

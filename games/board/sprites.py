"""The pieces, each drawn once and kept."""

from functools import cache, lru_cache

from games.board.paints import BEAM, FAINT, FLOOR, INK, MOON, OBJECT_PAINTS, SKIN, WALL, WHITE, WOOD, ink_on
from games.board.pen import Pen, Sprite, font
from games.engine.pieces import Colour, GnomeKind

GNOME_WIDTH, GNOME_HEIGHT = 48, 60
NOT_A_LETTER = "\U0010ffff"


@cache
def token(colour: Colour | None, spot: int, size: int) -> Sprite:
    """A face-down object with its spot's number, or the mark that it left."""
    pen = Pen(size, size)
    middle = size / 2
    if colour is None:
        pen.dot(middle, middle, middle * 0.6, FLOOR)
    else:
        paint = OBJECT_PAINTS[colour]
        pen.oval((0, 0, size - 1, size - 1), paint)
        pen.write((middle, middle), str(spot), size * 3 // 5, ink_on(paint))
    return pen.sprite(WALL)


@cache
def gnome(kind: GnomeKind, paint: str, ground: str) -> Sprite:
    """Told apart by outline: Gnomalin is thin with a bent hat, Gnoboule round, Gnomagik robed under a starry brim."""
    pen = Pen(GNOME_WIDTH, GNOME_HEIGHT)
    if kind is GnomeKind.GNOBOULE:
        pen.oval((1, 26, 47, 59), paint)
    elif kind is GnomeKind.GNOMALIN:
        pen.block((14, 34, 34, 59), paint, 6, INK)
    else:
        pen.shape([(17, 34), (31, 34), (40, 58), (8, 58)], paint)
    _head(pen, kind, paint)
    return pen.sprite(ground)


def _head(pen: Pen, kind: GnomeKind, paint: str) -> None:
    pen.oval((12, 17, 36, 40), SKIN)
    pen.shape([(13, 33), (24, 35), (35, 33), (31, 43), (24, 49), (17, 43)], WHITE)
    pen.dot(19.5, 28.5, 1.6, INK)
    pen.dot(28.5, 28.5, 1.6, INK)
    if kind is GnomeKind.GNOBOULE:
        pen.shape([(9, 24), (15, 13), (24, 8), (33, 13), (39, 24)], paint)
    elif kind is GnomeKind.GNOMALIN:
        pen.shape([(11, 24), (19, 7), (29, 2), (42, 7), (31, 10), (37, 24)], paint)
    else:
        pen.shape([(4, 24), (14, 19), (24, 2), (34, 19), (44, 24)], paint)
        pen.star(24, 16, 6, MOON)


@cache
def barrel(kind: GnomeKind | None = None, paint: str = "") -> Sprite:
    """The hiding place, with whoever peers out of it."""
    pen = Pen(GNOME_WIDTH, GNOME_HEIGHT)
    if kind:
        _head(pen, kind, paint)
    pen.shape([(7, 32), (41, 32), (45, 45), (41, 58), (7, 58), (3, 45)], WOOD)
    pen.line([(5, 40), (43, 40)], INK)
    pen.line([(5, 51), (43, 51)], INK)
    if not kind:
        pen.oval((6, 25, 42, 37), BEAM)
    return pen.sprite(FLOOR)


@cache
def sack(count: int, ground: str) -> Sprite:
    pen = Pen(24, 24)
    pen.oval((0, 0, 23, 23), MOON)
    pen.write((12, 12), str(count), 17)
    return pen.sprite(ground)


@lru_cache(maxsize=2048)
def caption(text: str, room_for: int, ground: str, faint: bool = False, size: int = 19) -> Sprite:
    """As much of the text as fits."""
    while len(text) > 1 and font(size).getlength(text) > room_for:
        text = text[:-1]
    pen = Pen(int(font(size).getlength(text)) + 2, size + 6, scale=1)
    pen.write((1, size / 2 + 2), text, size, FAINT if faint else INK, "lm")
    return pen.sprite(ground)


@lru_cache(maxsize=2048)
def can_write(text: str) -> bool:
    """Whether the font has every letter. One that it lacks would come out as an empty box."""
    missing = bytes(font(12).getmask(NOT_A_LETTER))
    return all(bytes(font(12).getmask(letter)) != missing for letter in text)

"""A position, laid out in the house."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from PIL import Image

from games import prose
from games.board import scenery, sprites
from games.board.paints import FLOOR, STONE, WALL, brotherhood_paint
from games.board.scenery import FLOOR_TOP, LABEL_WIDTH, ROOM_WIDTH
from games.board.sprites import GNOME_HEIGHT, GNOME_WIDTH
from games.engine.box import Box
from games.engine.pieces import Place, Variant
from games.engine.views import GnomeView, RoomView, TableView

HIDING_WIDTH = 84
FULL_LABEL_WIDTH = 160  # a gnome with this much floor gets its own name beside its player's


@dataclass(frozen=True, slots=True)
class _Figure:
    gnome: GnomeView
    name: str
    paint: str


def draw_board(table: TableView, names: Sequence[str], box: Box) -> bytes:
    """A PNG, lettered in the active language, to be shown at half its size."""
    figures = tuple(
        _Figure(
            gnome,
            names[gnome.seat] if sprites.can_write(names[gnome.seat]) else f"({gnome.seat + 1})",
            brotherhood_paint(box, gnome.seat),
        )
        for player in table.players
        for gnome in player.gnomes
    )
    return _draw(table.rooms, figures, Variant.TRAPS in table.variants, get_language())


def alternative_text(house: Sequence[str]) -> str:
    """`house` is from `prose.describe_house`."""
    return " ".join([_("Merlin’s house."), *house])


@lru_cache(maxsize=64)
def _draw(rooms: tuple[RoomView, ...], figures: tuple[_Figure, ...], attic: bool, language: str | None) -> bytes:
    """`language` is here for the cache's key."""
    labels = tuple((room.number, prose.room_name(room.room)) for room in rooms)
    board = scenery.empty_house(labels, prose.attic_name() if attic else None, prose.dungeon_name()).copy()
    for index, room in enumerate(rooms):
        left, top = scenery.corner(index)
        _objects(board, room, left, top)
        _floor(board, [figure for figure in figures if figure.gnome.room == room.room], left, top + FLOOR_TOP + 2)
    for place, (left, top, right, _bottom), ground in (
        (Place.ATTIC, scenery.ATTIC, FLOOR),
        (Place.DUNGEON, scenery.DUNGEON, STONE),
    ):
        there = [figure for figure in figures if figure.gnome.place is place]
        _row(board, there, left + LABEL_WIDTH, top + 3, right - left - LABEL_WIDTH - 8, ground)
    png = BytesIO()
    board.save(png, "PNG")
    return png.getvalue()


def _objects(board: Image.Image, room: RoomView, left: int, top: int) -> None:
    width = (ROOM_WIDTH - 8) // len(room.spots)
    for index, colour in enumerate(room.spots):
        middle = left + 4 + width * (index + 0.5)
        sprites.token(colour, index + 1, min(52, width - 2)).centre(board, middle, top + 42)
        if colour:
            sprites.caption(prose.colour_name(colour), width, WALL, size=18).centre(board, middle, top + 95)


def _floor(board: Image.Image, figures: list[_Figure], left: int, top: int) -> None:
    middle = left + ROOM_WIDTH - HIDING_WIDTH / 2
    hider = next((figure for figure in figures if figure.gnome.hidden), None)
    if hider:
        sprites.barrel(hider.gnome.kind, hider.paint).centre(board, middle, top)
        _load(board, hider, middle, top, FLOOR)
    else:
        sprites.barrel().centre(board, middle, top)
    label = hider.name if hider else pgettext("under an empty hiding place", "hide here")
    sprites.caption(label, HIDING_WIDTH - 2, FLOOR, faint=not hider, size=19 if hider else 17).centre(
        board, middle, top + GNOME_HEIGHT - 1
    )
    _row(
        board,
        [figure for figure in figures if figure is not hider],
        left + 4,
        top,
        ROOM_WIDTH - HIDING_WIDTH - 4,
        FLOOR,
    )


def _row(board: Image.Image, figures: list[_Figure], left: int, top: int, length: int, ground: str) -> None:
    if not figures:
        return
    width = min(length // len(figures), 180)
    for index, figure in enumerate(figures):
        start = left + index * width
        if width >= FULL_LABEL_WIDTH:
            middle, hat = start + GNOME_WIDTH / 2 + 6, top + 12
            beside, room_for = start + GNOME_WIDTH + 20, width - GNOME_WIDTH - 20
            sprites.caption(figure.name, room_for, ground, size=22).put(board, beside, top + 18)
            sprites.caption(prose.gnome_name(figure.gnome.kind), room_for, ground, size=18).put(board, beside, top + 44)
        else:
            middle, hat = start + width / 2, top
            sprites.caption(figure.name, width - 4, ground).centre(board, middle, top + GNOME_HEIGHT - 1)
        sprites.gnome(figure.gnome.kind, figure.paint, ground).centre(board, middle, hat)
        _load(board, figure, middle, hat, ground)


def _load(board: Image.Image, figure: _Figure, middle: float, top: int, ground: str) -> None:
    if figure.gnome.colours:
        sprites.sack(len(figure.gnome.colours), ground).put(board, middle + 9, top + 34)

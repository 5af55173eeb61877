"""Merland with nobody in it."""

from functools import lru_cache

from PIL import Image

from games.board.paints import BEAM, FAINT, FLOOR, GRASS, INK, MOON, ROOF, SKY, STONE, TILE, WALL, WHITE
from games.board.pen import Pen

WIDTH = 720
WALLS = 8
ROOF_HEIGHT = 112
ROOM_WIDTH, ROOM_HEIGHT = 340, 208
FLOOR_TOP = 122  # within a room
LEFT = (WIDTH - 2 * ROOM_WIDTH - WALLS) // 2
DUNGEON_TOP = ROOF_HEIGHT + 3 * (ROOM_HEIGHT + WALLS) + WALLS
HEIGHT = DUNGEON_TOP + 96
LABEL_WIDTH = 130  # of the attic's and the dungeon's names
ATTIC = (110, 20, 610, ROOF_HEIGHT - 4)
DUNGEON = (LEFT, DUNGEON_TOP, WIDTH - LEFT, HEIGHT - WALLS)

PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}


def corner(index: int) -> tuple[int, int]:
    """The top left of a room. They read like a page, in the order of Merlin's die."""
    floor, side = divmod(index, 2)
    return LEFT + side * (ROOM_WIDTH + WALLS), ROOF_HEIGHT + WALLS + floor * (ROOM_HEIGHT + WALLS)


@lru_cache(maxsize=16)
def empty_house(rooms: tuple[tuple[int, str], ...], attic: str | None, dungeon: str) -> Image.Image:
    """Shared between calls: draw on a copy."""
    pen = Pen(WIDTH, HEIGHT, scale=2)
    _outside(pen)
    if attic:
        pen.block(ATTIC, FLOOR, 10)
        pen.write((ATTIC[0] + 12, ATTIC[1] + 22), attic, 25, anchor="lm")
    else:
        pen.block((250, 36, 470, 90), ROOF)
        pen.write((WIDTH / 2, 62), "Merland", 46, MOON)
    for index, (number, name) in enumerate(rooms):
        _room(pen, *corner(index), number, name)
    pen.block(DUNGEON, STONE, 6)
    pen.write((LEFT + 12, DUNGEON_TOP + 22), dungeon, 25, anchor="lm")
    pen.block((LEFT + 14, DUNGEON_TOP + 44, LEFT + 86, DUNGEON_TOP + 78), SKY, 6)
    for bar in range(LEFT + 26, LEFT + 80, 12):
        pen.line([(bar, DUNGEON_TOP + 44), (bar, DUNGEON_TOP + 79)], FAINT, 4)
    return pen.sprite(SKY).image


def _outside(pen: Pen) -> None:
    pen.dot(36, 34, 22, MOON)
    pen.dot(47, 27, 19, SKY)
    for x, y, radius in ((14, 78, 4), (70, 12, 4), (704, 62, 5)):
        pen.star(x, y, radius, MOON)
    for x, y, size in ((660, 38, 18), (676, 28, 22), (696, 18, 28)):
        pen.write((x, y), "z", size, MOON)
    pen.shape([(0, ROOF_HEIGHT), (104, 10), (WIDTH - 104, 10), (WIDTH, ROOF_HEIGHT)], ROOF, None)
    for y in range(36, ROOF_HEIGHT, 26):
        inset = (ROOF_HEIGHT - y) * 104 / (ROOF_HEIGHT - 10) + 4
        pen.line([(inset, y), (WIDTH - inset, y)], TILE)
    pen.block((0, DUNGEON_TOP - WALLS, WIDTH, HEIGHT), GRASS)
    pen.block((LEFT - WALLS, ROOF_HEIGHT, WIDTH - LEFT + WALLS, HEIGHT), BEAM)


def _room(pen: Pen, left: int, top: int, number: int, name: str) -> None:
    pen.block((left, top, left + ROOM_WIDTH, top + ROOM_HEIGHT), WALL)
    pen.block((left, top + FLOOR_TOP, left + ROOM_WIDTH, top + ROOM_HEIGHT), FLOOR)
    pen.block((left + 10, top + 7, left + 38, top + 35), WHITE, 6, INK)
    for dx, dy in PIPS[number]:
        pen.dot(left + 24 + dx * 6.5, top + 21 + dy * 6.5, 2.6, INK)
    pen.write((left + 48, top + 21), name, 26, anchor="lm")

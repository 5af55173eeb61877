"""One fixed palette. Pieces are reduced to it once, so a board is put together and encoded at a byte a pixel."""

from functools import cache

from PIL import Image, ImageColor

from games.engine.box import Box
from games.engine.pieces import Colour

INK = "#2b2140"
FAINT = "#6f6280"
WHITE = "#ffffff"
SKY = "#1f2350"
MOON = "#ffe9a8"
ROOF = "#5d3f96"
TILE = "#7655b5"
BEAM = "#6b4226"
WOOD = "#c08a52"
WALL = "#fff4dc"
FLOOR = "#f1dcb2"
STONE = "#c9c6d6"
SKIN = "#ffcfa8"
GRASS = "#2f6b4f"

OBJECT_PAINTS = {
    Colour.RED: "#d62f35",
    Colour.BLUE: "#2467d6",
    Colour.GREEN: "#1b8040",
    Colour.YELLOW: "#ffd02e",
    Colour.PURPLE: "#9440c9",
    Colour.WHITE: WHITE,
}
BROTHERHOOD_PAINTS = {
    "orange": "#f5841f",
    "pink": "#f583b7",
    "teal": "#12a5a0",
    "brown": "#8d5a34",
    "grey": "#9399a3",
    "black": "#3a3a42",
}


def brotherhood_paint(box: Box, seat: int) -> str:
    """A box may name colours that we have no paint for: those get the seat's usual one."""
    return BROTHERHOOD_PAINTS.get(box.brotherhoods[seat]) or list(BROTHERHOOD_PAINTS.values())[seat]


def ink_on(paint: str) -> str:
    return INK if paint in (WHITE, OBJECT_PAINTS[Colour.YELLOW]) else WHITE


def reduced(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """Every paint, and two shades between those that meet at an edge: enough for smooth curves at half size."""
    pieces = [*OBJECT_PAINTS.values(), *BROTHERHOOD_PAINTS.values()]
    edges = [(INK, paint) for paint in (WALL, FLOOR, STONE, SKIN, WOOD, *pieces)]
    edges += [(WHITE, paint) for paint in OBJECT_PAINTS.values()]
    edges += [(SKY, MOON), (SKY, ROOF), (ROOF, TILE), (ROOF, MOON), (WALL, FAINT), (WALL, BEAM), (SKY, GRASS)]
    shades = {
        tuple((a * share + b * (3 - share)) // 3 for a, b in zip(*map(ImageColor.getrgb, edge), strict=True))
        for edge in edges
        for share in range(4)
    }
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for shade in sorted(shades) for channel in shade])
    return palette

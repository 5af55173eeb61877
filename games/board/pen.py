"""Smooth drawing: Pillow's shapes have jagged edges, so they are drawn large and scaled down."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from games.board.paints import INK, reduced

FONT = Path(__file__).parent / "font" / "Nunito-ExtraBold.ttf"
SCALE = 3
OUTLINE = 2

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Sprite:
    image: Image.Image
    mask: Image.Image

    def put(self, board: Image.Image, left: float, top: float) -> None:
        board.paste(self.image, (round(left), round(top)), self.mask)

    def centre(self, board: Image.Image, middle: float, top: float) -> None:
        self.put(board, middle - self.image.width / 2, top)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


class Pen:
    def __init__(self, width: int, height: int, scale: int = SCALE) -> None:
        self.scale = scale
        self.sheet = Image.new("RGBA", (width * scale, height * scale))
        self.draw = ImageDraw.Draw(self.sheet)

    def oval(self, bounds: Bounds, paint: str, outline: str | None = INK) -> None:
        self.draw.ellipse(self._large(*bounds), paint, outline, OUTLINE * self.scale)

    def dot(self, x: float, y: float, radius: float, paint: str) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), paint, None)

    def block(self, bounds: Bounds, paint: str, radius: float = 0, outline: str | None = None) -> None:
        self.draw.rounded_rectangle(self._large(*bounds), radius * self.scale, paint, outline, OUTLINE * self.scale)

    def shape(self, points: list[Point], paint: str, outline: str | None = INK) -> None:
        self.draw.polygon([self._large(*point) for point in points], paint)
        if outline:
            self.line([*points, *points[:2]], outline)

    def line(self, points: list[Point], paint: str, width: int = OUTLINE) -> None:
        self.draw.line([self._large(*point) for point in points], paint, width * self.scale, "curve")

    def star(self, x: float, y: float, radius: float, paint: str) -> None:
        rays = [(0, -1), (0.3, -0.3), (1, 0), (0.3, 0.3), (0, 1), (-0.3, 0.3), (-1, 0), (-0.3, -0.3)]
        self.shape([(x + dx * radius, y + dy * radius) for dx, dy in rays], paint, None)

    def write(self, at: Point, text: str, size: int, paint: str = INK, anchor: str = "mm") -> None:
        self.draw.text((at[0] * self.scale, at[1] * self.scale), text, paint, font(size * self.scale), anchor)

    def sprite(self, ground: str) -> Sprite:
        """The drawing, with its edges blended into the paint that it will stand on."""
        small = self.sheet.reduce(self.scale)
        blended = Image.alpha_composite(Image.new("RGBA", small.size, ground), small)
        return Sprite(reduced(blended), small.getchannel("A").point([0] + [255] * 255, "1"))

    def _large(self, *measures: float) -> tuple[float, ...]:
        return tuple(measure * self.scale for measure in measures)

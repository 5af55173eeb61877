"""The house as a picture. It shows only what everyone sees, so that one drawing serves the whole table."""

from games.board.house import alternative_text, draw_board
from games.board.paints import OBJECT_PAINTS, brotherhood_paint, ink_on
from games.board.scenery import HEIGHT, WIDTH

__all__ = ["HEIGHT", "OBJECT_PAINTS", "WIDTH", "alternative_text", "brotherhood_paint", "draw_board", "ink_on"]

"""A bot's own luck. The same view always gives the same whim, and nobody without its card can foresee it."""

import msgspec

from games.engine import dice
from games.engine.views import SeatView


def whim(view: SeatView, about: str) -> float:
    """From 0 up to 1."""
    secret = msgspec.json.encode((view.card, view.known_objects)).decode()
    return dice.number(secret, about, view.seat, view.table.round, view.last_number) % 1000 / 1000

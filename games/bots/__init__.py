"""Players that see a `SeatView` and nothing else."""

from games.bots.autopilot import Move, good_moves, suggest
from games.bots.bot import decide

__all__ = ["Move", "decide", "good_moves", "suggest"]

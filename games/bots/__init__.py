"""Players that see a `SeatView` and nothing else."""

from games.bots.autopilot import Move, good_moves, suggest

decide = suggest

__all__ = ["Move", "decide", "good_moves", "suggest"]

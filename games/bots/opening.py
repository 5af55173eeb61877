"""The yardstick for bots: the best fixed opening, with rooms and wishes chosen for the card as a bot chooses them."""

from msgspec.structs import replace

from games.bots.autopilot import Move, suggest
from games.bots.planner import Planner, Raid
from games.engine import choices
from games.engine.orders import Free, Send
from games.engine.pieces import GnomeKind, PhaseKind
from games.engine.views import SeatView


def fixed_opening(view: SeatView) -> Move:
    """Gnoboule takes; Gnoboule takes and hides; Gnomagik takes. It frees Gnoboule if it must, and never trades."""
    if view.table.kind != PhaseKind.NIGHT:
        return suggest(view)
    if GnomeKind.GNOBOULE in choices.in_dungeon(view):
        return (Free(),)
    step = (GnomeKind.GNOMAGIK, False) if view.table.beat == 3 else (GnomeKind.GNOBOULE, view.table.beat == 2)
    planner = Planner(view)
    lines = [
        line
        for line in planner.next_lines(planner.start())
        if isinstance(move := line.moves[0], Raid) and (move.gnome, move.hide) == step
    ]
    if not lines:
        return suggest(view)
    order = planner.order(max(lines, key=lambda line: line.value).moves[0])
    assert isinstance(order, Send)
    return (replace(order, fill=view.table.beat != 1, fight=len(view.goodies) * order.hide, fight_for="hiding"),)

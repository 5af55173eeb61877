"""The suggested move. It looks one beat ahead, hides whoever Merlin could see, and never buys, spends or trades."""

from games.bots.planner import Line, Planner, Raid
from games.engine.orders import Agree, Done, Order
from games.engine.pieces import GnomeKind, PhaseKind
from games.engine.views import SeatView

Move = tuple[Order, ...]

MOVES_SHOWN = 3


def suggest(view: SeatView) -> Move:
    """The same all through a phase, whatever anyone has ordered. Empty for a seat that has no part in the phase."""
    return next(iter(good_moves(view, 1)), ())


def good_moves(view: SeatView, most: int = MOVES_SHOWN) -> tuple[Move, ...]:
    """The suggested move, then the next best."""
    if view.table.kind == PhaseKind.MARKET:
        return ((Done(),),)
    if view.table.kind != PhaseKind.NIGHT:
        return ((Agree(),),) if view.loot else ()
    planner = Planner(view, horizon=1)
    lines = sorted(filter(_is_careful, planner.next_lines(planner.start())), key=lambda line: -line.value)
    return tuple((planner.order(line.moves[0]),) for line in lines[:most])


def _is_careful(line: Line) -> bool:
    move = line.moves[0]
    return not isinstance(move, Raid) or move.hide or move.gnome == GnomeKind.GNOMAGIK

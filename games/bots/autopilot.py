"""The suggested move."""

from games.engine import choices
from games.engine.orders import Agree, Done, Free, OfColour, Order, Pass, Send
from games.engine.pieces import ColourObjective, GnomeKind, PhaseKind
from games.engine.views import SeatView

Move = tuple[Order, ...]


def good_moves(view: SeatView) -> tuple[Move, ...]:
    if view.table.kind != PhaseKind.NIGHT:
        return ((Done(),),) if view.table.kind == PhaseKind.MARKET else ((Agree(),),) if view.loot else ()
    if choices.in_dungeon(view):
        return ((Free(),), (Pass(),))
    wanted = [goal.colour for goal in view.card if isinstance(goal, ColourObjective) for _ in range(goal.count)]
    rated = []
    for gnome, rooms in choices.destinations(view).items():
        for shown in view.table.rooms:
            hide = gnome != GnomeKind.GNOMAGIK
            if shown.room in rooms and not (hide and shown.hider is not None):
                most = choices.most_taken(view, gnome, shown.room, hide)
                wishes = tuple((OfColour(colour),) for colour in shown.spots if colour and colour in wanted)[:most]
                rated.append(
                    (most + len(wishes), Send(gnome=gnome, room=shown.room, wishes=wishes, fill=True, hide=hide))
                )
    return tuple((order,) for _, order in sorted(rated, key=lambda each: -each[0])[:3]) or ((Pass(),),)


def suggest(view: SeatView) -> Move:
    return next(iter(good_moves(view)), ())

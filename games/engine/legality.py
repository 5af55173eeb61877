"""Whether a night order can be given, from what its author knows."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from games.engine.box import Box
from games.engine.orders import Attic, Free, Named, NightOrder, OnSpot, Send
from games.engine.pieces import LOOKS, MAX_GOODIES, GnomeKind, Place, Variant
from games.engine.refusals import Cause, Fault
from games.engine.views import GnomeView

MAX_WISHES = 30  # in an order, and alternatives in a wish

Gnomes = tuple[GnomeView, ...]  # one player's


def fault_in_wording(box: Box, variants: tuple[Variant, ...], order: NightOrder) -> Fault | None:
    """What is wrong with an order wherever the gnomes are."""
    if isinstance(order, Attic) and Variant.TRAPS not in variants:
        return Fault(Cause.VARIANT_OFF)
    return next(_faults_in_send(box, order), None) if isinstance(order, Send) else None


def _faults_in_send(box: Box, order: Send) -> Iterator[Fault]:
    if not 0 <= order.fight <= MAX_GOODIES:
        yield Fault(Cause.BAD_COUNT, number=MAX_GOODIES)
    if len(order.wishes) > MAX_WISHES or not all(0 < len(wish) <= MAX_WISHES for wish in order.wishes):
        yield Fault(Cause.BAD_COUNT, number=MAX_WISHES)
    if order.peek and order.gnome != GnomeKind.GNOMALIN:
        yield Fault(Cause.ONLY_GNOMALIN_LOOKS, gnome=order.gnome)
    if len(order.peek) > LOOKS:
        yield Fault(Cause.TOO_MANY_LOOKS)
    for target in (*map(OnSpot, order.peek), *(target for wish in order.wishes for target in wish)):
        if isinstance(target, OnSpot) and not 1 <= target.spot <= box.rooms[order.room].spots:
            yield Fault(Cause.NO_SUCH_SPOT, room=order.room, number=target.spot)
        if isinstance(target, Named) and target.name not in box.objects:
            yield Fault(Cause.NOT_IN_BOX, name=target.name)


def fault_in_position(gnomes: Gnomes, order: NightOrder, certain: bool = True) -> Fault | None:
    """Not `certain` after a beat that has no order yet: that one may still free or move any gnome but a hidden one."""
    if isinstance(order, Free):
        jailed = [gnome.kind for gnome in gnomes if gnome.place == Place.DUNGEON]
        stranger = next((kind for kind in order.gnomes if kind not in jailed), None)
        return Fault(Cause.NOBODY_TO_FREE, beat=order.beat, gnome=stranger) if stranger or not jailed else None
    sent = next((gnome for gnome in gnomes if gnome.kind == gnome_sent(order)), None)
    if sent and sent.hidden:
        return Fault(Cause.GNOME_HIDDEN, beat=order.beat, gnome=sent.kind)
    if not certain or not isinstance(order, Send):
        return None
    if sent and sent.place == Place.DUNGEON:
        return Fault(Cause.GNOME_IN_DUNGEON, beat=order.beat, gnome=sent.kind)
    for gnome in gnomes:
        if gnome is not sent and gnome.room == order.room and not gnome.hidden:
            return Fault(Cause.ROOM_HOLDS_OWN_GNOME, beat=order.beat, gnome=gnome.kind, room=order.room)
    return None


def gnome_sent(order: NightOrder) -> GnomeKind | None:
    if isinstance(order, Send):
        return order.gnome
    return GnomeKind.GNOMAGIK if isinstance(order, Attic) else None


def after(gnomes: Gnomes, order: NightOrder) -> Gnomes:
    """Where a player's gnomes are once the order is played, if its hiding succeeds."""
    return tuple(_moved(gnome, order) for gnome in gnomes)


def _moved(gnome: GnomeView, order: NightOrder) -> GnomeView:
    if isinstance(order, Free) and gnome.place == Place.DUNGEON and gnome.kind in (order.gnomes or GnomeKind):
        return replace(gnome, place=Place.OUTSIDE)
    if gnome.kind != gnome_sent(order):
        return gnome
    if isinstance(order, Send):
        return replace(gnome, place=Place.ROOM, room=order.room, hidden=order.hide)
    return replace(gnome, place=Place.ATTIC, room=None)


def faults_in_plan(gnomes: Gnomes, beat: int, plan: Iterable[NightOrder]) -> Iterator[tuple[NightOrder, Fault]]:
    """The orders that are illegal if every hiding succeeds. `plan` is numbered and sorted, and `beat` is open."""
    for order in plan:
        if fault := fault_in_position(gnomes, order, certain=order.beat == beat):
            yield order, fault
        else:
            gnomes = after(gnomes, order)
            beat += order.beat == beat

"""Sharing out the special objects that a trap shook from Merlin."""

from collections.abc import Iterable, Sequence

from games.engine import pacts
from games.engine.events import EVERYONE, LootShared
from games.engine.orders import Agree, Betray, Claim, Order, Undo
from games.engine.pieces import Special, SuperObject, without
from games.engine.refusals import Cause, Fault, Illegal, blaming
from games.engine.state import Play, Seat, State
from games.engine.views import LootView, Share


def best_first(specials: Iterable[Special]) -> tuple[Special, ...]:
    """Jokers, then the super objects from the highest down."""
    return tuple(sorted(specials, key=lambda each: (1, -each.points) if isinstance(each, SuperObject) else (0, 0)))


def propose_split(trap: str, members: Sequence[int], specials: tuple[Special, ...]) -> LootView:
    return LootView(trap, tuple(Share(seat, specials[turn :: len(members)]) for turn, seat in enumerate(members)))


def specials_of(loot: LootView) -> tuple[Special, ...]:
    return best_first(special for share in loot.split for special in share.specials)


def open_loots(state: State) -> list[LootView]:
    """Those of this phase. A member of two sprung traps shares the second loot in a phase that follows."""
    busy: set[int] = set()
    loots = []
    for loot in state.loots:
        members = {share.seat for share in loot.split}
        if not members & busy:
            loots.append(loot)
            busy |= members
    return loots


def loot_of(state: State, seat: Seat) -> LootView | None:
    return next((loot for loot in open_loots(state) for share in loot.split if share.seat == seat.number), None)


def take_orders(play: Play, seat: Seat, orders: Sequence[Order]) -> None:
    for index, order in enumerate(orders):
        with blaming(index):
            _take(play, seat, order)


def _take(play: Play, seat: Seat, order: Order) -> None:
    if isinstance(order, Betray):
        pacts.back_out(play, seat, order.number)
    elif isinstance(order, Undo):
        if not seat.loot_order:
            raise Illegal(Fault(Cause.NOTHING_TO_UNDO))
        seat.loot_order = None
    elif not isinstance(order, Agree | Claim):
        raise Illegal(Fault(Cause.WRONG_PHASE))
    elif not (loot := loot_of(play, seat)):
        raise Illegal(Fault(Cause.NOT_A_MEMBER))
    elif isinstance(order, Claim) and without(order.specials, specials_of(loot)):
        raise Illegal(Fault(Cause.NOT_IN_LOOT))
    else:
        seat.loot_order = order


def close(play: Play) -> None:
    for loot in open_loots(play):
        _share_out(play, loot)
        play.loots = without(play.loots, [loot])
    for seat in play.seats:
        seat.loot_order = None


def _share_out(play: Play, loot: LootView) -> None:
    """Of two like objects, a claim is for the one in the member's own share, or else for the least claimed."""
    objects = [(special, share.seat) for share in loot.split for special in share.specials]
    claimants: list[list[int]] = [[] for _ in objects]
    claims = []
    for share in loot.split:
        order = play.seats[share.seat].loot_order
        wanted = order.specials if isinstance(order, Claim) else share.specials
        beyond = without(wanted, share.specials)
        claims += [(False, share.seat, special) for special in without(wanted, beyond)]
        claims += [(True, share.seat, special) for special in beyond]
    for _, seat, wanted_special in sorted(claims, key=lambda claim: claim[0]):
        alike = [
            at for at, (special, _) in enumerate(objects) if special == wanted_special and seat not in claimants[at]
        ]
        claimants[min(alike, key=lambda at: (objects[at][1] != seat, len(claimants[at])))].append(seat)
    shares = []
    for share in loot.split:
        won = best_first(special for (special, _), who in zip(objects, claimants, strict=True) if who == [share.seat])
        play.seats[share.seat].specials += won
        shares.append(Share(share.seat, won))
    left = without(specials_of(loot), [special for share in shares for special in share.specials])
    play.tell(LootShared(trap=loot.trap, shares=tuple(shares), left=left, audience=EVERYONE))

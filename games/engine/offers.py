"""Offers, from their making to the swap."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from games.engine import goods
from games.engine.events import EVERYONE, Ending, OfferEnded, OfferMade, Parcel, Swapped, Traded
from games.engine.orders import GoodieItem, Item, ObjectItem, Offer
from games.engine.pieces import Object, Variant, without
from games.engine.proposals import check_partners, check_quota, next_numbers
from games.engine.refusals import Cause, Fault, Illegal
from games.engine.state import OpenOffer, Play, Seat
from games.engine.views import OfferView


def offer_view(offer: OpenOffer, seat: int) -> OfferView:
    give = offer.give if seat == offer.maker else tuple(map(_face_down, offer.give))
    return OfferView(offer.numbers[seat], offer.maker, offer.recipient, give, offer.ask)


def _face_down(item: Item) -> Item:
    return ObjectItem(item.colour, claim=item.claim) if isinstance(item, ObjectItem) else item


def make(play: Play, seat: Seat, order: Offer) -> None:
    check_partners(play, seat, (order.to,))
    if not order.give and not order.ask:
        raise Illegal(Fault(Cause.EMPTY_OFFER))
    for side in (order.give, order.ask):
        goods.check_items(play.box, Variant.TRAPS in play.setup.variants, side)
    give = _pick(play, seat, [_with_claim(item) for item in order.give], asked=False)
    ask = tuple(replace(item, claim=None) if isinstance(item, ObjectItem) else item for item in order.ask)
    if fault := goods.ruled_out(play.box, seat, play.seats[order.to], give, ask):
        raise Illegal(fault)
    check_quota(play, seat)
    offer = OpenOffer(seat.number, order.to, next_numbers(play, seat, (order.to,)), give, ask)
    play.offers += (offer,)
    for side_seat in (offer.maker, offer.recipient):
        play.tell(OfferMade(offer=offer_view(offer, side_seat), audience=(side_seat,)))


def _pick(play: Play, seat: Seat, items: Sequence[Item], asked: bool) -> tuple[Item, ...]:
    """Objects that this message has brought are left out: a refusal undoes the swap, so it must not turn them over."""
    swaps = [event for event in play.events if isinstance(event, Swapped) and event.seat == seat.number]
    face_down = goods.objects_in(item for swap in swaps for item in swap.got)
    known = copy(seat)
    for thing in face_down:
        gnome = next(gnome for gnome in known.gnomes if thing in gnome.carried)
        known.put(replace(gnome, carried=without(gnome.carried, [thing])))
    try:
        return goods.pick(play, known, items, asked)
    except Illegal as refusal:
        item = refusal.fault.item
        lacking = item.colour if refusal.fault.cause is Cause.NOT_HELD and isinstance(item, ObjectItem) else None
        if any(thing.colour == lacking for thing in face_down):
            raise Illegal(Fault(Cause.JUST_RECEIVED, item=item)) from None
        raise


def _with_claim(item: Item) -> Item:
    """An object is called what its giver called it. One given by its colour alone comes with no claim."""
    if not isinstance(item, ObjectItem):
        return item
    claim = item.claim or goods.object_meant(item)
    return replace(item, claim=claim if claim and (claim.name or claim.cursed) else None)


def end(play: Play, offer: OpenOffer, ending: Ending) -> None:
    play.offers = without(play.offers, [offer])
    for seat in (offer.maker, offer.recipient):
        play.tell(OfferEnded(offer=offer_view(offer, seat), ending=ending, audience=(seat,)))


def accept(play: Play, seat: Seat, offer: OpenOffer, instead: Sequence[Item]) -> None:
    goods.check_items(play.box, Variant.TRAPS in play.setup.variants, instead)
    paid = _pick(play, seat, _payment(offer, instead), asked=True)
    maker = play.seats[offer.maker]
    play.offers = without(play.offers, [offer])
    play.tell(Traded(parcels=(_parcel(maker, offer.give), _parcel(seat, paid)), audience=EVERYONE))
    claimed = [item.claim if isinstance(item, ObjectItem) else None for item in offer.give]
    asked = [goods.object_meant(item) if isinstance(item, ObjectItem) else None for item in offer.ask]
    _swap(play, maker, offer, offer.give, paid, promised=asked)
    _swap(play, seat, offer, paid, offer.give, promised=claimed)
    for other in play.offers:
        giver, taker = play.seats[other.maker], play.seats[other.recipient]
        if goods.lacks(giver, other.give) or goods.ruled_out(play.box, giver, taker, other.give, other.ask):
            end(play, other, Ending.LAPSED)


def _payment(offer: OpenOffer, instead: Sequence[Item]) -> list[Item]:
    """What was asked, with each of `instead` in the place of the item that it fits best."""
    payment, free = list(offer.ask), list(range(len(offer.ask)))
    for item in sorted(instead, key=lambda item: item not in offer.ask):
        fitting = [index for index in free if _stands_for(item, offer.ask[index])]
        if not fitting:
            raise Illegal(Fault(Cause.NOT_WHAT_WAS_ASKED, item=item, number=offer.numbers[offer.recipient]))
        index = min(fitting, key=lambda index: (offer.ask[index] != item, offer.ask[index].name is not None))
        free.remove(index)
        if item != GoodieItem():
            payment[index] = item
    return payment


def _stands_for(item: Item, asked: Item) -> bool:
    if isinstance(item, ObjectItem):
        return isinstance(asked, ObjectItem) and asked.colour == item.colour
    return type(item) is type(asked) and (item.name == asked.name or None in (item.name, asked.name))


def _parcel(giver: Seat, items: Sequence[Item]) -> Parcel:
    colours = tuple(sorted(goods.colours_in(items)))
    return Parcel(giver.number, colours, len(goods.goodies_in(items)), len(goods.trap_cards_in(items)))


def _swap(
    play: Play, seat: Seat, offer: OpenOffer, gave: Sequence[Item], got: Sequence[Item], promised: list[Object | None]
) -> None:
    goods.exchange(play.box, seat, gave, got)
    objects, named = goods.objects_in(got), [thing for thing in promised if thing]
    # An object that was promised by its colour alone was promised sound.
    cheated = bool(without(named, objects)) or any(thing.cursed for thing in without(objects, named))
    if cheated:
        other = offer.recipient if seat.number == offer.maker else offer.maker
        seat.cheated_by = tuple(sorted({*seat.cheated_by, other}))
    view = offer_view(offer, seat.number)
    play.tell(
        Swapped(
            seat=seat.number, offer=view, gave=tuple(gave), got=tuple(got), cheated=cheated, audience=(seat.number,)
        )
    )

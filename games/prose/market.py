"""The story of a market."""

from django.utils.translation import gettext as _

from games.engine import events as e
from games.prose.deals import describe_items, describe_offer, describe_pact
from games.prose.things import count_colours, count_goodies, count_trap_cards
from games.prose.voice import Voice, labelled, listed
from games.prose.wit import pick


def tell_deal(voice: Voice, event: e.Event) -> str:
    match event:
        case e.MarketOpened():
            return pick(
                event,
                _("The gnomes meet on the stairs to trade. Everyone looks very honest."),
                _("Merlin stirs. There is just time for some shady business."),
                _("The market opens. No refunds."),
            )
        case e.OfferMade(offer=offer):
            return labelled(offer_name(offer.number), describe_offer(voice, offer))
        case e.OfferEnded():
            return _ended(voice, event)
        case e.Traded(parcels=parcels):
            return _trade(voice, *parcels)
        case e.Swapped():
            return _swap(voice, event)
    return _pact(voice, event)


def offer_name(number: int) -> str:
    return _("Offer {number}").format(number=number)


def pact_name(number: int) -> str:
    return _("Pact {number}").format(number=number)


def _ended(voice: Voice, event: e.OfferEnded) -> str:
    offer = event.offer
    made = offer.maker == voice.seat
    if event.ending is e.Ending.DECLINED:
        words = _("{name} declines your offer {number}.") if made else _("You decline offer {number}, from {name}.")
    elif event.ending is e.Ending.WITHDRAWN:
        words = _("You withdraw your offer {number} to {name}.") if made else _("{name} withdraws offer {number}.")
    else:
        words = _("Offer {number}, between you and {name}, lapses.")
    return words.format(number=offer.number, name=voice.names[offer.recipient if made else offer.maker])


def _trade(voice: Voice, one: e.Parcel, other: e.Parcel) -> str:
    if voice.seat in (one.seat, other.seat):
        return ""  # `Swapped` follows, and says more
    return _("{one} and {other} shake hands: {given} for {got}.").format(
        one=voice.names[one.seat], other=voice.names[other.seat], given=_parcel(one), got=_parcel(other)
    )


def _parcel(parcel: e.Parcel) -> str:
    parts = [
        count_colours(parcel.colours) if parcel.colours else "",
        count_goodies(parcel.goodies) if parcel.goodies else "",
        count_trap_cards(parcel.trap_cards) if parcel.trap_cards else "",
    ]
    return listed(filter(None, parts))


def _swap(voice: Voice, swap: e.Swapped) -> str:
    other = swap.offer.recipient if swap.offer.maker == swap.seat else swap.offer.maker
    if swap.gave and swap.got:
        words = _("Deal with {name}: you hand over {gave}, and unwrap {got}.")
    elif swap.gave:
        words = _("You hand {gave} to {name}.")
    else:
        words = _("{name} hands you {got}.")
    words = words.format(
        name=voice.names[other], gave=describe_items(voice, swap.gave), got=describe_items(voice, swap.got)
    )
    if swap.cheated:
        return words + " " + _("That is not what was promised. You have been had!")
    return words


def _pact(voice: Voice, event: e.Event) -> str:
    match event:
        case e.PactProposed(pact=pact):
            return labelled(pact_name(pact.number), describe_pact(voice, pact))
        case e.PactAccepted(pact=pact, seat=seat):
            words = voice.either(
                seat, _("You accept pact {number}."), _("{name} accepts pact {number}."), number=pact.number
            )
            sealed = len(pact.accepted) == len(pact.members)
            return words + " " + _("It is sealed, on gnomes’ honour.") if sealed else words
        case e.PactEnded(pact=pact, seat=seat, ending=e.Ending.DECLINED) if seat is not None:
            return voice.either(
                seat, _("You decline pact {number}."), _("{name} declines pact {number}."), number=pact.number
            )
        case e.PactEnded(pact=pact, seat=seat) if seat is not None:
            return voice.either(
                seat, _("You call off pact {number}."), _("{name} calls off pact {number}."), number=pact.number
            )
        case e.PactEnded(pact=pact):
            return _("Pact {number} lapses, as not all accepted it.").format(number=pact.number)
        case e.BackedOut(pact=pact):
            return _("You back out of pact {number}. Nobody is told.").format(number=pact.number)
        case e.PactExpired(pact=pact):
            return _("The day ends, and the trap of pact {number} never sprang.").format(number=pact.number)
    raise ValueError(event)

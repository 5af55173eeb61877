"""A bot at the market: judging offers, making its own, and lying now and then."""

from collections.abc import Iterator, Sequence
from itertools import product

from games.bots.odds import CATCH
from games.bots.whims import whim
from games.engine import choices
from games.engine.goods import SAFEST_FIRST, item_for, object_meant, objects_in
from games.engine.orders import Accept, GoodieItem, Item, ObjectItem, Offer
from games.engine.pieces import (
    MAX_GOODIES,
    ROUNDS,
    Colour,
    ColourObjective,
    CursedObjective,
    GnomeKind,
    NamedObjective,
    Object,
    Place,
    without,
)
from games.engine.tally import best_tally
from games.engine.views import OfferView, PlayerView, SeatView

MOST_OFFERS = 2  # a market, each to a different player
BLUFFS = 0.1  # the share of its chances to lie that a bot takes
LIES = 0.06  # the share of objects that it expects to be cursed, whatever they are called
POISONED_GIFTS = 0.6  # the same, when no object or card is asked in return

# In points.
WORTH_ACCEPTING = 0.2
WORTH_OFFERING = 1.0
GOODIE_WORTH = 0.3  # for each point of its bonus
TRAP_CARD_WORTH = 2.0


def answer(view: SeatView) -> Accept | None:
    """The best of the offers that the bot has been made, if any is good enough."""
    best, best_gain = None, WORTH_ACCEPTING
    for offer in choices.offers_to_answer(view):
        payment = _payment(view, offer)
        if payment is not None and offer.maker not in view.cheated_by:
            gain = _gain(view, payment, offer.give, _suspicion(view, offer))
            if gain > best_gain:
                best, best_gain = Accept(offer.number, payment), gain
    return best


def _suspicion(view: SeatView, offer: OfferView) -> float:
    elsewhere = [*view.tally.objects, *(known.object for known in view.known_spots)]
    if any(isinstance(item, ObjectItem) and item.claim in elsewhere for item in offer.give):
        return 1.0
    return LIES if offer.ask else POISONED_GIFTS


def offers(view: SeatView, spoken_to: Sequence[int]) -> list[Offer]:
    """The bot's least useful objects for one that its card needs. All give the same, so only one can be taken."""
    partners = without(choices.others(view), (*view.cheated_by, *view.approached, *spoken_to))
    spares = _spares(view)
    if view.done or not spares:
        return []
    needs = {ask: gain for ask in _needs(view) if (gain := _gain(view, spares[:1], [ask], LIES)) > WORTH_OFFERING}
    rated = []
    for seat, (ask, gain) in product(partners, needs.items()):
        colours = _colours(view.table.players[seat])
        if ask.colour in colours:
            # Players gather the colours that they need: a lone object is the likeliest to be spare.
            appeal = (1 + colours.count(spares[0].colour)) / colours.count(ask.colour) / (3 if object_meant(ask) else 1)
            rated.append((gain * appeal, seat, ask))
    made: dict[int, Offer] = {}
    for _, seat, ask in sorted(rated, key=lambda each: -each[0]):
        if len(made) < MOST_OFFERS and seat not in made:
            made[seat] = Offer(seat, _sweetened(view, view.table.players[seat], spares, ask), (ask,))
    return list(made.values())


def _sweetened(view: SeatView, to: PlayerView, spares: Sequence[ObjectItem], ask: Item) -> tuple[Item, ...]:
    """One spare object for another gains its taker nothing, so the bot adds a little if it can afford to."""
    has_space = any(gnome.room and len(gnome.colours) < view.box.gnomes[gnome.kind].load for gnome in to.gnomes)
    extras: list[Item] = [*spares[1:]] if has_space else []
    if view.goodies and to.goodies < MAX_GOODIES:
        extras.append(GoodieItem(view.goodies[-1]))
    bundles = ((spares[0], extra) for extra in extras)
    return next((bundle for bundle in bundles if _gain(view, bundle, [ask], LIES) > WORTH_OFFERING), (spares[0],))


def _colours(player: PlayerView) -> list[Colour]:
    return [colour for gnome in player.gnomes for colour in gnome.colours]


def _needs(view: SeatView) -> Iterator[ObjectItem]:
    """Each object that would complete an objective."""
    for line in view.tally.lines:
        match line.objective:
            case ColourObjective(colour) if line.missing == 1:
                yield ObjectItem(colour)
            case NamedObjective(name) if line.missing == 1:
                yield item_for(view.box.object(name))
            case CursedObjective() if line.missing == 1:
                yield from (item_for(thing) for thing in without(view.box.bag(), view.known_objects) if thing.cursed)


def _spares(view: SeatView) -> list[ObjectItem]:
    """The two objects that it would miss least. A cursed one is among them only as a bluff."""
    bluffing = whim(view, "bluff") < BLUFFS
    things = [thing for thing in view.tally.objects if bluffing or not thing.cursed]
    begun = [thing for line in view.tally.lines for thing in line.objects]
    things.sort(key=lambda thing: (-best_tally(view.card, without(view.tally.objects, [thing])).points, thing in begun))
    return [item_for(thing, _cover(view, thing) if thing.cursed else thing) for thing in things[:2]]


def _cover(view: SeatView, cursed: Object) -> Object:
    sound = [thing for thing in choices.claims(view, cursed.colour) if not thing.cursed]
    return sound[int(whim(view, "cover") * len(sound))]


def _payment(view: SeatView, offer: OfferView) -> tuple[Item, ...] | None:
    """What the bot would hand over, or None if it cannot or will not."""
    hand, paid = choices.items_to_give(view), list[Item]()
    bluffing = whim(view, "bluff") < BLUFFS
    for asked in sorted(offer.ask, key=lambda item: item.name is None):
        fitting = [item for item in without(hand, paid) if _will_do(item, asked, bluffing)]
        if not fitting:
            return None
        paid.append(max(fitting, key=lambda item: _gain(view, [*paid, item], (), 0)))
    return tuple(paid)


def _will_do(item: Item, asked: Item, bluffing: bool) -> bool:
    if isinstance(item, ObjectItem) and isinstance(asked, ObjectItem):
        honest = item == asked if object_meant(asked) else not item.cursed
        return item.colour == asked.colour and (honest or bluffing)
    return type(item) is type(asked) and asked.name in (None, item.name)


def _gain(view: SeatView, given: Sequence[Item], got: Sequence[Item], lies: float) -> float:
    """What a swap is worth, Merlin's visits and the other side's lies allowed for."""
    promised = [item for item in got if isinstance(item, ObjectItem)]
    gone = objects_in(given)
    honest = [item.claim or object_meant(item) or Object(item.colour, "unnamed") for item in promised]
    expected = _prospects(view, gone, honest)
    if promised:
        cursed = [Object(item.colour, None, cursed=True) for item in promised]
        expected += lies * min(0, _prospects(view, gone, cursed) - expected)
    cards = sum(_card_worth(view, item) for item in got) - sum(_card_worth(view, item) for item in given)
    return expected - _prospects(view, (), ()) + cards


def _card_worth(view: SeatView, item: Item) -> float:
    if isinstance(item, ObjectItem):
        return 0.0
    later = view.table.round < ROUNDS
    if isinstance(item, GoodieItem):
        return later * GOODIE_WORTH * (view.box.goodies[item.name].bonus if item.name else 1)
    pledged = any(item.name in view.box.traps[pact.trap].cards for pact in choices.standing_pacts(view))
    return TRAP_CARD_WORTH * (later + pledged)


def _prospects(view: SeatView, gone: Sequence[Object], got: Sequence[Object]) -> float:
    """The mean tally after a swap, over the gnomes that Merlin may catch."""
    gnomes = {gnome.kind: gnome for gnome in view.table.players[view.seat].gnomes}
    loads = {kind: list(without(view.carried[kind], gone)) for kind in gnomes}
    places = [kind for kind in gnomes for _ in range(len(view.carried[kind]) - len(loads[kind]))]
    for kind in sorted(SAFEST_FIRST, key=lambda kind: not gnomes[kind].hidden):
        if gnomes[kind].place in (Place.ROOM, Place.ATTIC):
            places += [kind] * (view.box.gnomes[kind].load - len(view.carried[kind]))
    for kind, thing in zip(places, got, strict=False):
        loads[kind].append(thing)
    outcomes: list[tuple[float, list[Object]]] = [(1.0, [])]
    for kind, load in loads.items():
        home = [(chance, kept + load) for chance, kept in outcomes]
        if load and not gnomes[kind].hidden and kind != GnomeKind.GNOMAGIK:
            home = [(chance * (1 - CATCH), kept) for chance, kept in home] + [
                (chance * CATCH, kept) for chance, kept in outcomes
            ]
        outcomes = home
    return sum(chance * best_tally(view.card, kept).points for chance, kept in outcomes)

"""Open offers and pacts with their answers, and a deal or two that the reader could propose."""

from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from games import engine, prose
from games.engine import choices
from games.engine.orders import Accept, Decline, Done, ObjectItem, Offer, Order, ProposePact, Withdraw
from games.engine.pieces import ColourObjective, NamedObjective, Object, without
from games.engine.views import OfferView, SeatView
from games.queries import Sight
from notifications.compose.blocks import Block, Heading, HowToSend, Move, Paragraph
from notifications.compose.moves import move, written

MOST_TRIES = 4  # for a legal idea of each kind


def deal_blocks(sight: Sight, view: SeatView) -> list[Block]:
    blocks: list[Block] = []
    for offer in view.offers:
        blocks.append(Paragraph(prose.describe_offer(sight.voice, offer), title=prose.offer_name(offer.number)))
        blocks += [Move(written(sight, Withdraw(offer.number)))] if offer.maker == view.seat else _answers(sight, offer)
    for pact in view.pacts:
        blocks.append(Paragraph(prose.describe_pact(sight.voice, pact), title=prose.pact_name(pact.number)))
        if view.seat not in pact.accepted:
            blocks += [Move(written(sight, answer(pact.number))) for answer in (Accept, Decline)]
    if any(pact.round == view.table.round for pact in choices.standing_pacts(view)) and view.table.beat:
        blocks.append(Paragraph(_("To back out in secret, say “betray”."), "faint"))
    heading = _("On the table") if view.offers else _("Your pacts")
    return [Heading(heading), *blocks] if blocks else []


def _answers(sight: Sight, offer: OfferView) -> Iterator[Block]:
    by_colour = tuple(ObjectItem(item.colour) if isinstance(item, ObjectItem) else item for item in offer.ask)
    if _is_legal(sight, Accept(offer.number)):
        yield Move(written(sight, Accept(offer.number)))
    elif _is_legal(sight, bluff := Accept(offer.number, by_colour)):
        yield Move(written(sight, bluff), _("You do not hold just that, but only the colour has to match."))
    else:
        yield Paragraph(_("As things stand, you cannot accept it as it is."), "faint")
    yield Move(written(sight, Decline(offer.number)))


def market_blocks(sight: Sight, view: SeatView) -> list[Block]:
    ideas: list[Order] = []
    kinds: list[Iterator[Order]] = [_swaps(view, cursed=False), _swaps(view, cursed=True), _pacts(view)]
    for kind in kinds:
        ideas += islice((idea for idea in islice(kind, MOST_TRIES) if _is_legal(sight, idea)), 1)
    return [
        Heading(_("Your move")),
        HowToSend(),
        Paragraph(_("If you stay silent, you keep what you hold, and Merlin wakes all the same.")),
        leaving(sight, foremost=True),
        *([Paragraph(_("Or propose a deal, such as:"))] if ideas else []),
        *(move(sight, [idea]) for idea in ideas),
    ]


def leaving(sight: Sight, foremost: bool) -> Move:
    return Move(written(sight, Done()), _("Leave the market, and decline what was offered to you."), foremost)


def _swaps(view: SeatView, cursed: bool) -> Iterator[Offer]:
    """An object that serves no objective, for a colour that the card still needs. A cursed one goes in disguise."""
    tally = view.tally
    serving = {thing for line in tally.lines if line.met for thing in line.objects}
    spares = [
        thing for things in view.carried.values() for thing in things if thing.cursed == cursed and thing not in serving
    ]
    for wanted in _wanted(view):
        for seat in choices.others(view):
            if any(wanted.colour in gnome.colours for gnome in view.table.players[seat].gnomes):
                for spare in spares:
                    if cursed or spare.colour != wanted.colour:
                        yield Offer(seat, (_given(view, spare),), (wanted,))


def _wanted(view: SeatView) -> Iterator[ObjectItem]:
    for line in sorted(view.tally.lines, key=lambda line: (line.missing, -line.objective.points)):
        if not line.met and isinstance(line.objective, ColourObjective):
            yield ObjectItem(line.objective.colour)
        elif not line.met and isinstance(line.objective, NamedObjective):
            yield ObjectItem(view.box.objects[line.objective.name].colour, line.objective.name)


def _given(view: SeatView, thing: Object) -> ObjectItem:
    if not thing.cursed:
        return ObjectItem(thing.colour, thing.name)
    disguise = next((claim for claim in choices.claims(view, thing.colour) if not claim.cursed), None)
    return ObjectItem(thing.colour, cursed=True, claim=disguise)


def _pacts(view: SeatView) -> Iterator[ProposePact]:
    """For the trap that the reader is nearest to, with those who hold the most cards."""
    partners = sorted(choices.others(view), key=lambda seat: -view.table.players[seat].trap_cards)
    lacking = {name: len(without(trap.cards, view.trap_cards)) for name, trap in view.box.traps.items()}
    for name in sorted(choices.traps_to_propose(view), key=lacking.__getitem__):
        trap = view.box.traps[name]
        if set(trap.cards) & set(view.trap_cards):
            yield ProposePact(name, tuple(sorted(partners[: trap.players - 1])), view.table.rooms[0].room)


def _is_legal(sight: Sight, order: Order) -> bool:
    """A refusal rests only on what the seat may know, so leaving an order out gives nothing away."""
    assert sight.phase
    try:
        engine.submit(sight.phase.load_state(sight.match), sight.seat.number, (order,))
    except engine.Illegal:
        return False
    return True

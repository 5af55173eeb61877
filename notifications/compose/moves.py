"""What is asked of a seat, the moves that it can send with one tap, and what its silence will do."""

from collections.abc import Iterator, Sequence

import msgspec
from django.utils.translation import gettext as _

from games import bots, prose, timing
from games.engine import choices, orders
from games.engine.orders import BeatOrder, Order
from games.engine.pieces import GnomeKind, Joker, PhaseKind, Variant
from games.engine.views import SeatView
from games.language import write
from games.language.readings import ServiceOrder
from games.models import Match, Phase, Player
from games.queries import Sight
from notifications.compose.blocks import Block, Bullets, Heading, HowToSend, Move, Paragraph


def written(sight: Sight, *given: Order | ServiceOrder) -> str:
    return write(given, sight.context())


def move(sight: Sight, given: Sequence[Order], foremost: bool = False) -> Move:
    meaning = " ".join(prose.describe_order(sight.voice, order, sight.view) for order in given)
    return Move(written(sight, *given), meaning, foremost)


def request(match: Match, phase: Phase, player: Player, drafted: bool = False) -> str:
    """What is asked, and by when."""
    if match.status == Match.Status.PAUSED:
        return timing.describe_pause(match)
    if drafted:
        words = _("Send your final order by {deadline}, or your draft is played.")
    elif phase.kind == PhaseKind.MARKET:
        words = _("Trade, or say that you are done, by {deadline}.")
    elif phase.kind == PhaseKind.LOOT:
        words = _("Agree to the split, or claim your share, by {deadline}.")
    elif Variant.NO_TIME in match.variants:
        words = _("Send your gnomes in. The whole night ends on {deadline}.")
    else:
        words = _("Send a gnome into the house by {deadline}.")
    return words.format(deadline=prose.when(phase.deadline, player.zone))


def has_draft(view: SeatView) -> bool:
    """Of an awaited seat: an order for the open beat that is not a draft would have ended the wait."""
    return any(isinstance(order, BeatOrder) and order.beat == view.table.beat for order in view.orders)


def standing_orders(sight: Sight, view: SeatView) -> list[Block]:
    lines = [prose.describe_order(sight.voice, order, view) for order in view.orders]
    return [Bullets(lines, _("Your orders so far"))] if lines else []


def move_blocks(sight: Sight, view: SeatView) -> list[Block]:
    """For a seat that is awaited at night or for the loot."""
    blocks = list(_at_night(sight, view) if view.table.kind is PhaseKind.NIGHT else _at_loot(sight, view))
    return [Heading(_("Your move")), HowToSend(), *blocks]


def _at_night(sight: Sight, view: SeatView) -> Iterator[Block]:
    options = _options(view)
    if has_draft(view):
        yield Paragraph(_("If you stay silent, your draft is played."))
        yield from standing_orders(sight, view)
        yield Move(written(sight, *map(_made_final, view.orders)), _("To play it without waiting:"), foremost=True)
    else:
        if Variant.NO_TIME in view.table.variants:
            yield Paragraph(_("If you stay silent, you pass: in this variant nobody plays for you."))
            if len(night := bots.decide(view)) > 1 and not view.orders:
                options.insert(0, [_made_final(order) for order in night])
        else:
            yield Paragraph(_("If you stay silent, the first move below is played for you."))
        yield from standing_orders(sight, view)
        yield move(sight, options.pop(0), foremost=True)
    yield from (move(sight, option) for option in options)
    yield from _for_pacts(sight, view)
    if choices.goodies_for_sale(view):
        words = _("Goodies are on sale: add “{order}” to this beat’s order, for 2 points.")
        yield Paragraph(words.format(order=written(sight, orders.Buy(1))), "faint")


def _options(view: SeatView) -> list[Sequence[Order]]:
    """The autopilot's move comes first."""
    options: list[Sequence[Order]] = list(bots.good_moves(view))
    if choices.in_dungeon(view) and not any(isinstance(order, orders.Free) for given in options for order in given):
        options.append((orders.Free(),))
    return options


def _made_final(order: Order) -> Order:
    if isinstance(order, BeatOrder) and order.stance is orders.Stance.DRAFT:
        return msgspec.structs.replace(order, stance=orders.Stance.READY)
    return order


def _for_pacts(sight: Sight, view: SeatView) -> Iterator[Block]:
    """A way to the meeting room, for a reader who has no gnome waiting there yet. Gnomagik risks nothing in it."""
    gnomes, destinations = view.table.players[view.seat].gnomes, choices.destinations(view)
    for pact in choices.standing_pacts(view):
        if not pact.room or any(gnome.room == pact.room and not gnome.hidden for gnome in gnomes):
            continue
        able = [gnome for gnome, rooms in destinations.items() if pact.room in rooms]
        if able:
            gnome = GnomeKind.GNOMAGIK if GnomeKind.GNOMAGIK in able else able[0]
            words = _("To keep pact {number}, have a gnome in the open in {room} at dawn:")
            yield Move(
                written(sight, orders.Send(gnome=gnome, room=pact.room)),
                words.format(number=pact.number, room=prose.the_room(pact.room)),
            )


def _at_loot(sight: Sight, view: SeatView) -> Iterator[Block]:
    assert view.loot
    yield Bullets([prose.describe_share(sight.voice, share) for share in view.loot.split], _("The proposed split"))
    if any(isinstance(special, Joker) for special in choices.specials_to_claim(view)):
        yield Paragraph(_("A joker can serve any objective of your card."))
    yield Paragraph(
        _(
            "If you stay silent, you agree. A claim replaces your share. What two of you want, by agreeing or "
            "by claiming, stays on Merlin."
        )
    )
    yield move(sight, [orders.Agree()], foremost=True)
    coveted = [special for share in view.loot.split if share.seat != view.seat for special in share.specials]
    if coveted:
        yield move(sight, [orders.Claim((coveted[0],))])

"""Making a match and filling its seats."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games import outbox
from games.actions import invitations, phases, substitutes
from games.actions.names import bot_name, one_line, seat_name
from games.actions.players import clean_address, confirm, player_at
from games.actions.table import Table, locked
from games.engine.pieces import MAX_PLAYERS, MIN_PLAYERS, Variant
from games.errors import Conflict, NotFound, Refusal
from games.models import Match, Notice, Player, Seat, StoredBox, host_box
from games.models.matches import DEFAULT_PHASE_SECONDS

LONGEST_NAME = 80
LONGEST_PHASE_SECONDS = 14 * 24 * 3600


@transaction.atomic
def create_match(
    host: Player,
    *,
    name: str = "",
    invite: Sequence[str] = (),
    bots: int = 0,
    open_seats: int = 0,
    variants: Sequence[str] = (),
    phase_seconds: int = DEFAULT_PHASE_SECONDS,
    skip_weekends: bool = False,
) -> Seat:
    """Gives the host's seat. With nobody to wait for, the match starts at once."""
    name = one_line(name) or _("%(host)s’s night at Merlin’s") % {"host": host.name}
    invitees = [player_at(clean_address(address, "invite"), language=host.language) for address in invite]
    invitees = [invitee for invitee in dict.fromkeys(invitees) if invitee != host]
    _check_options(name, 1 + len(invitees) + bots + open_seats, phase_seconds)
    invitations.spend(host, invitees)
    match = Match.objects.create(
        name=name,
        host=host,
        variants=sorted({Variant(variant).value for variant in variants}),
        phase_seconds=phase_seconds,
        skip_weekends=skip_weekends,
        open_seats=open_seats,
        stored_box=StoredBox.of(host_box()),
    )
    with locked(match.pk) as table:
        seat = _add_seat(table, host)
        for invitee in invitees:
            invited = _add_seat(table, invitee, Seat.Status.INVITED)
            table.notices.append(outbox.notice_for(invited, Notice.Kind.INVITATION))
        for _bot in range(bots):
            _add_seat(table, None)
        _start_if_ready(table)
    return seat


def _check_options(name: str, size: int, phase_seconds: int) -> None:
    if len(name) > LONGEST_NAME:
        raise Refusal(_("A match’s name has at most %(most)d characters.") % {"most": LONGEST_NAME}, field="name")
    if not MIN_PLAYERS <= size <= MAX_PLAYERS:
        reason = _("A match seats %(least)d to %(most)d, you and the bots included, and this one would seat %(size)d.")
        raise Refusal(reason % {"least": MIN_PLAYERS, "most": MAX_PLAYERS, "size": size}, field="invite")
    if not settings.MERLOUF_MIN_PHASE_SECONDS <= phase_seconds <= LONGEST_PHASE_SECONDS:
        reason = _("A phase lasts from %(least)d seconds to 14 days.")
        raise Refusal(reason % {"least": settings.MERLOUF_MIN_PHASE_SECONDS}, field="phase_seconds")


def join_by_link(player: Player, join_key: str) -> Seat:
    match = Match.objects.filter(join_key=join_key).exclude(status=Match.Status.CANCELLED).first()
    if not match:
        raise NotFound(_("This link does not work, or no longer does."))
    with locked(match.pk) as table:
        seat = next((seat for seat in table.seats if seat.player_id == player.pk), None)
        if seat is None:
            if table.match.status != Match.Status.INVITING or not table.match.open_seats:
                raise Conflict(_("This match has no free seat left."))
            table.match.open_seats -= 1
            seat = _add_seat(table, player, Seat.Status.INVITED)
        join(table, seat)
    return seat


def rematch(seat: Seat) -> Seat:
    """The same table again. Whoever asks second joins the match that the first made."""
    with locked(seat.match_id) as table:
        return _seat_at_rematch(table, table.own(seat))


def ask_for_rematch(table: Table, seat: Seat) -> str:
    if _seat_at_rematch(table, seat).match.status == Match.Status.INVITING:
        return _("You have your seat at the rematch, which starts once the others have joined.")
    return _("The rematch has begun.")


def _seat_at_rematch(table: Table, seat: Seat) -> Seat:
    old, player = table.match, seat.player
    if old.status != Match.Status.FINISHED or not player:
        raise Conflict(_("A rematch can be asked for once the match is over."))
    if old.rematch and old.rematch.status != Match.Status.CANCELLED:
        return join_by_link(player, old.rematch.join_key)
    new = create_match(
        player,
        name=old.name,
        invite=[other.player.email for other in table.seats if other.player],
        bots=sum(other.is_bot for other in table.seats),
        variants=old.variants,
        phase_seconds=max(old.phase_seconds, settings.MERLOUF_MIN_PHASE_SECONDS),
        skip_weekends=old.skip_weekends,
    )
    old.rematch = new.match
    return new


def join(table: Table, seat: Seat) -> str:
    if seat.status == Seat.Status.JOINED:
        return _("You already have your seat.")
    if table.match.under_way:
        return substitutes.accept(table, seat)
    _require_inviting(table)
    assert seat.player
    confirm(seat.player)
    seat.status = Seat.Status.JOINED
    seat.name = seat_name(seat.player.name, [other.name for other in table.seats if other != seat], table.match.box)
    _start_if_ready(table)
    if table.match.phase:
        return _("You have joined as %(name)s, and the match begins.") % {"name": seat.name}
    return _("You have joined as %(name)s. The match begins once everyone has answered.") % {"name": seat.name}


def decline(table: Table, seat: Seat) -> str:
    if table.match.under_way and seat.status == Seat.Status.INVITED:
        return substitutes.decline(table, seat)
    _require_inviting(table)
    if seat.player_id == table.match.host_id:
        raise Refusal(_("You are the host. To call the match off, say “cancel”."), suggestions=(_("cancel"),))
    if seat.status != Seat.Status.DECLINED:
        seat.status = Seat.Status.DECLINED
        hosts = [other for other in table.people if other.player_id == table.match.host_id]
        table.announce(lambda _reader: _has_declined(seat), to=hosts)
    return _("You have declined this match, and will hear no more of it.")


def _has_declined(seat: Seat) -> str:
    return _(
        "%(name)s has declined. Once the others have joined, say “start” to play with one seat fewer, "
        "“start with bots” to give a bot the seat, or “cancel”."
    ) % {"name": seat.name}


def start_now(table: Table, seat: Seat, with_bots: bool) -> str:
    """The host goes ahead without those who have not joined."""
    _require_host(table, seat)
    empty = [other for other in table.seats if other.status != Seat.Status.JOINED]
    bots = len(empty) + table.match.open_seats if with_bots else 0
    if len(table.seats) - len(empty) + bots < MIN_PLAYERS:
        raise Refusal(_("Nobody else has joined yet."), suggestions=(_("start with bots"),))
    _start(table, bots)
    return _("The match begins.")


def cancel(table: Table, seat: Seat) -> str:
    _require_host(table, seat)
    table.match.status = Match.Status.CANCELLED
    others = [other for other in table.people if other != seat]
    table.announce(lambda _reader: _("%(name)s has called this match off.") % {"name": seat.name}, to=others)
    return _("The match is called off.")


def _require_inviting(table: Table) -> None:
    if table.match.status == Match.Status.CANCELLED:
        raise Conflict(_("This match was called off."))
    if table.match.status != Match.Status.INVITING:
        raise Conflict(_("This match has already begun."))


def _require_host(table: Table, seat: Seat) -> None:
    _require_inviting(table)
    if seat.player_id != table.match.host_id:
        raise Refusal(_("Only the host can start the match or call it off."))


def _add_seat(table: Table, player: Player | None, status: Seat.Status = Seat.Status.JOINED) -> Seat:
    taken, box = [seat.name for seat in table.seats], table.match.box
    name = seat_name(player.name, taken, box) if player else bot_name(taken, box)
    seat = Seat(match=table.match, number=len(table.seats), player=player, name=name, status=status)
    if player:
        invitations.watch(table, seat)
    table.add(seat)
    return seat


def _start_if_ready(table: Table) -> None:
    if not table.match.open_seats and all(seat.status == Seat.Status.JOINED for seat in table.seats):
        _start(table, bots=0)


def _start(table: Table, bots: int) -> None:
    empty = [seat for seat in table.seats if seat.status != Seat.Status.JOINED]
    table.seats = [seat for seat in table.seats if seat.status == Seat.Status.JOINED]
    Seat.objects.filter(pk__in=[seat.pk for seat in empty]).delete()
    for number, seat in enumerate(table.seats):
        seat.number, seat.chase_at = number, None
    table.save_rows()  # frees the numbers that the bots take
    for _bot in range(bots):
        _add_seat(table, None)
    table.match.open_seats = 0
    phases.begin(table)

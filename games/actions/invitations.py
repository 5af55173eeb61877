"""What every invitation has in common, to a new match or to a seat that was resigned."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext as _

from games import limits, outbox
from games.actions.table import Table
from games.errors import Refusal
from games.models import Notice, Player, Seat

REMINDER_AFTER = timedelta(days=2)
HOST_TOLD_AFTER = timedelta(days=4)


def spend(host: Player, invitees: Sequence[Player]) -> None:
    if invitees and host.is_guest:
        raise Refusal(_("Sign in with your address to invite other people."), field="invite")
    if invitees:
        limits.spend(limits.INVITATIONS, host.pk, len(invitees))
    for invitee in sorted(invitees, key=lambda invitee: invitee.pk):  # one order of locks for all
        if not invitee.confirmed_at or invitee.seats.filter(status=Seat.Status.INVITED).exists():
            limits.spend(limits.UNANSWERED_INVITATIONS, invitee.pk)


def watch(table: Table, seat: Seat) -> None:
    """Has `chasing` look at an invitee's seat, or at that of the host who waits for the invitees."""
    seat.chase_at = table.now + (REMINDER_AFTER if seat.status == Seat.Status.INVITED else HOST_TOLD_AFTER)


def notice_for(seat: Seat, kind: Notice.Kind, *lines: str) -> Notice:
    """It names no phase, since someone who has not joined sees none."""
    notice = outbox.notice_for(seat, kind, {"lines": lines} if lines else {})
    notice.phase = None
    return notice

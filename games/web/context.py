"""What the frame of every page shows."""

from functools import cache

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Notice, Player, Seat

# Account mails stay out: their links prove that one reads a mailbox, so they may show nowhere else.
INBOX_KINDS = (Notice.Kind.INVITATION, Notice.Kind.TURN, Notice.Kind.NEWS, Notice.Kind.RESULT)


def frame(request: HttpRequest) -> dict[str, object]:
    @cache
    def unread() -> int:
        return unread_of(request.user).count() if isinstance(request.user, Player) else 0

    return {"unread": unread, "local_mailbox": settings.MERLOUF_LOCAL_MAILBOX}


def inbox_of(player: Player) -> QuerySet[Notice]:
    """A turn that is over asks for nothing, and a match has two dozen of them."""
    sent = player.notices.filter(kind__in=INBOX_KINDS, sent_at__isnull=False)
    return sent.exclude(kind=Notice.Kind.TURN, phase__closed_at__isnull=False).order_by("-pk")


def unread_of(player: Player) -> QuerySet[Notice]:
    """Whoever plays by mail has read the news of a phase that is over, and needs no badge for it."""
    unread = inbox_of(player).filter(read_at=None, phase__closed_at=None)
    return unread.exclude(kind=Notice.Kind.INVITATION, seat__status=Seat.Status.JOINED)

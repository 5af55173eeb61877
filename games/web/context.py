"""What the frame of every page shows."""

from functools import cache

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Notice, Player

# Account mails stay out: their links prove that one reads a mailbox, so they may show nowhere else.
INBOX_KINDS = (Notice.Kind.INVITATION, Notice.Kind.TURN, Notice.Kind.NEWS, Notice.Kind.RESULT)


def frame(request: HttpRequest) -> dict[str, object]:
    @cache
    def unread() -> int:
        return inbox_of(request.user).filter(read_at=None).count() if isinstance(request.user, Player) else 0

    return {"unread": unread, "local_mailbox": settings.MERLOUF_LOCAL_MAILBOX}


def inbox_of(player: Player) -> QuerySet[Notice]:
    return player.notices.filter(kind__in=INBOX_KINDS, sent_at__isnull=False).order_by("-pk")

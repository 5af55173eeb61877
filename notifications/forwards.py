"""Push and chat, which have a queue of their own: their servers are anybody's, and mail must not wait for them."""

import logging

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation

from games import wakeups
from games.actions import clock
from games.models import Notice
from notifications import claims
from notifications.compose import compose, summarise
from notifications.models import Forward
from notifications.transports import Channel, TryLater, chat, push

logger = logging.getLogger(__name__)

CHANNELS: tuple[Channel, ...] = (chat, push)
TASK = "notifications.forward"
MOST_ATTEMPTS = 8  # about ten minutes, after which it is old news


def queue(notice: Notice) -> None:
    if channels_for(notice) and Forward.objects.get_or_create(notice=notice)[1]:
        wakeups.wake(TASK)


def overtake_the_mail() -> bool:
    """While the relay is down, a notice does not wait for its mail. Says whether there was one."""
    waiting = Q(due_at__lte=timezone.now()) | Q(attempts__gt=0)
    held_up = Notice.objects.filter(waiting, due_at__isnull=False, forward=None).order_by("pk")
    if not (clock.relay_is_down() and (notice := held_up.first())):
        return False
    goes = False
    try:
        is_bulletin = notice.kind == Notice.Kind.BULLETIN
        goes = bool(channels_for(notice) and (is_bulletin or compose(notice, settings.MERLOUF_ADDRESS)))
    finally:  # a notice that crashes must not stay first in line
        Forward.objects.get_or_create(notice=notice, defaults={"due_at": timezone.now() if goes else None})
    return True


def send_one() -> bool:
    """Says whether there may be more to send."""
    if not (forward := claim()):
        return overtake_the_mail()
    notice = forward.notice
    try:
        with translation.override(language_of(notice)):
            send(notice)
    except TryLater as error:
        logger.warning("A push or chat message was not taken", extra={"notice": notice.pk, "reason": str(error)})
        if forward.attempts < MOST_ATTEMPTS:
            Forward.objects.filter(pk=forward.pk).update(due_at=claims.next_attempt(forward.attempts))
            return True
    except Exception:
        logger.exception("A push or chat message was given up", extra={"notice": notice.pk})
    Forward.objects.filter(pk=forward.pk).update(due_at=None)
    return True


def claim() -> Forward | None:
    due = Forward.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    if not due.exists():
        return None
    with transaction.atomic():
        if forward := due.select_for_update(skip_locked=True).first():
            forward.due_at, forward.attempts = timezone.now() + claims.LEASE, forward.attempts + 1
            forward.save()
    return forward


def channels_for(notice: Notice) -> list[Channel]:
    return [channel for channel in CHANNELS if channel.reaches(notice)]


def send(notice: Notice) -> None:
    """Raises `TryLater` only if no channel took it, lest the others tell it twice."""
    channels, summary = channels_for(notice), summarise(notice)
    failures = []
    for channel in channels:
        try:
            channel.send(notice, summary)
        except TryLater as failure:
            failures.append(failure)
    if failures and len(failures) == len(channels):
        raise failures[0]


def language_of(notice: Notice) -> str:
    reader = notice.player or (notice.match.host if notice.match else None)
    return reader.language if reader else settings.LANGUAGE_CODE

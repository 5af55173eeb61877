"""Who sends which notice. A claim only moves `due_at` ahead, so that of a dead worker lapses by itself."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from games.models import Notice

LEASE = timedelta(seconds=45)
FIRST_PAUSE = timedelta(seconds=5)
LONGEST_PAUSE = timedelta(hours=1)


def claim(most: int, match_id: str | None = None) -> list[Notice]:
    """The longest due, and never two of one seat: each of its mails tells the story from where the last one stopped."""
    due = free_to_go(timezone.now(), match_id)
    if not due.exists():  # SQLite would take its write lock even for nothing
        return []
    with transaction.atomic():
        ids = list(due.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)[:most])
        claimed = Notice.objects.filter(pk__in=ids)
        claimed.update(due_at=timezone.now() + LEASE, attempts=F("attempts") + 1, held=False)
    claimed = claimed.select_related("player", "phase", "seat__player", "mail").order_by("pk")
    return list(claimed.prefetch_related("seat__match__seats", "player__push_subscriptions"))


def free_to_go(now: datetime, match_id: str | None = None) -> QuerySet[Notice]:
    earlier = Q(due_at__lte=now, pk__lt=OuterRef("pk"))
    under_way = Q(due_at__gt=now, attempts__gt=0)
    ahead = Notice.objects.filter(unindexed(earlier | under_way), seat=OuterRef("seat"))
    free = Notice.objects.filter(~Exists(ahead)).order_by("due_at")
    due = Q(due_at__lte=now)
    return free.filter(unindexed(due), match=UUID(match_id)) if match_id else free.filter(due)


def unindexed(condition: Q) -> Case:
    """Keeps the planner off the index of due notices, where a seat or a match is the way in.

    That index is nearly always empty, and PostgreSQL would go on thinking so as it read a whole backlog for each row.
    """
    return Case(When(condition, then=True), default=False)


def still_claimed(notice: Notice) -> QuerySet[Notice]:
    """Empty if another worker has taken it over, or if a fresh mail has replaced it."""
    return Notice.objects.filter(pk=notice.pk, due_at=notice.due_at)


def hold(notices: list[Notice]) -> list[Notice]:
    """Locks those that are as they were claimed. It waits for no lock, as actions take theirs in another order."""
    rows = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
    now = set(rows.select_for_update(skip_locked=True, no_key=True).values_list("pk", "due_at", "player", "seat"))
    return [notice for notice in notices if (notice.pk, notice.due_at, notice.player_id, notice.seat_id) in now]


def release(notices: Iterable[Notice]) -> None:
    """These were not tried."""
    for notice in notices:
        still_claimed(notice).update(due_at=timezone.now(), attempts=F("attempts") - 1)


def next_attempt(attempts: int) -> datetime:
    return timezone.now() + min(FIRST_PAUSE * (1 << min(attempts - 1, 20)), LONGEST_PAUSE)

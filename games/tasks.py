"""The Celery tasks that move matches on. Each can run twice without harm."""

import math
import time
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from games import limits
from games.actions import chasing, clock, phases
from games.models import Phase

BATCH = 20
MOST_DRAINS = 8
DRAIN_SECONDS = 0.5  # short, so that a live match's task never waits long behind a backlog


@shared_task(name="games.resolve")
def resolve(match_id: str) -> None:
    phases.resolve(UUID(match_id))


@shared_task(name="games.sweep")
def sweep() -> None:
    """Every second. It shares a backlog out among the workers."""
    clock.tick()
    due = Phase.objects.filter(due_at__lte=timezone.now()).order_by()[: BATCH * MOST_DRAINS].count()
    for _ in range(math.ceil(due / BATCH)):
        drain.apply_async(expires=2)


@shared_task(name="games.drain")
def drain() -> None:
    end = time.monotonic() + DRAIN_SECONDS
    while phases.resolve_due(BATCH) == BATCH and time.monotonic() < end:
        pass


@shared_task(name="games.tidy")
def tidy() -> None:
    """Every hour."""
    limits.forget_old_counters()
    chasing.chase_due()

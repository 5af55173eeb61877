"""What is late or has failed, for the doctor, the metrics and the admin."""

from typing import Any

from django.db.models import Min, QuerySet
from django.utils import timezone

from games.models import Notice, Phase
from notifications.models import ReceivedMail


def lateness(work: QuerySet[Any]) -> float:
    """For how many seconds the oldest of these rows has been due."""
    now = timezone.now()
    oldest = work.filter(due_at__lte=now).aggregate(oldest=Min("due_at"))["oldest"]
    return (now - oldest).total_seconds() if oldest else 0.0


def stuck_phases() -> QuerySet[Phase]:
    return Phase.objects.filter(due_at__isnull=False, failures__gt=0)


def troubled_notices() -> QuerySet[Notice]:
    """Those whose last attempt failed: given up if they are no longer due."""
    return Notice.objects.exclude(error="")


def unreadable_mail() -> QuerySet[ReceivedMail]:
    return ReceivedMail.objects.filter(outcome=ReceivedMail.Outcome.FAILED)

"""How far a seat has been told the story. A cursor only moves forward, so it needs no lock."""

from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Seat


def mark_mailed(seat_id: int, events: int, talk: int) -> None:
    """A mail has left that told the match's first `events` events, and the talk up to that id."""
    Seat.objects.filter(pk=seat_id).update(
        events_mailed=Greatest(F("events_mailed"), Value(events)),
        talk_mailed=Greatest(F("talk_mailed"), Value(talk)),
        mailed_at=timezone.now(),
    )


def mark_seen(seat_id: int, events: int) -> None:
    Seat.objects.filter(pk=seat_id, events_seen__lt=events).update(events_seen=events)

"""When a player can be expected to answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

DAY = timedelta(days=1)
SATURDAY = 5


class Span(NamedTuple):
    start: datetime
    end: datetime  # not in it


@dataclass(frozen=True, slots=True)
class Routine:
    """A player's time counts unless they are asleep, on holiday or, in a match that skips them, in a weekend."""

    zone: tzinfo = UTC
    quiet_hours: tuple[time, time] | None = None
    skips_weekends: bool = False
    holiday: Span | None = None

    @property
    def sleepless(self) -> "Routine":
        return replace(self, quiet_hours=None)

    def counts(self, moment: datetime) -> bool:
        return self.first_from(moment) == moment

    def first_from(self, moment: datetime) -> datetime:
        """The first moment that counts, from this one on."""
        return next(self._spans(moment)).start

    def time_between(self, start: datetime, end: datetime) -> timedelta:
        total = timedelta()
        for span in self._spans(start):
            if span.start >= end:
                break
            total += min(span.end, end) - span.start
        return total

    def after(self, start: datetime, length: timedelta) -> datetime:
        """The first moment by which so much time has counted."""
        spans, end = self._spans(start), start.astimezone(UTC)
        while length > timedelta():
            span = next(spans)
            end = span.start + min(length, span.end - span.start)
            length -= end - span.start
        return end

    def _spans(self, start: datetime) -> Iterator[Span]:
        """The time that counts, without end. It is all in UTC, as Python subtracts local times by the wall clock."""
        cursor = start.astimezone(UTC)
        day = start.astimezone(self.zone).date() - DAY
        while True:
            for gap in _gaps(day, self.zone, self.quiet_hours, self.skips_weekends):
                if cursor < gap.start:
                    yield from self._outside_holiday(cursor, gap.start)
                cursor = max(cursor, gap.end)
            day += DAY

    def _outside_holiday(self, start: datetime, end: datetime) -> Iterator[Span]:
        leaves, returns = self.holiday or (end, end)
        for span in (Span(start, min(end, leaves)), Span(max(start, returns), end)):
            if span.start < span.end:
                yield span


def midnight(day: date, zone: tzinfo) -> datetime:
    """When a day begins."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


@lru_cache(maxsize=4096)
def _gaps(day: date, zone: tzinfo, quiet_hours: tuple[time, time] | None, skips_weekends: bool) -> tuple[Span, ...]:
    """The time off that begins on a day. The first is at its midnight, and is empty on a working day."""
    is_off = skips_weekends and day.weekday() >= SATURDAY
    day_off = Span(midnight(day, zone), midnight(day + DAY if is_off else day, zone))
    if not quiet_hours:
        return (day_off,)
    bedtime, waking = quiet_hours
    morning = day + DAY if waking < bedtime else day
    return day_off, Span(min(_readings(day, bedtime, zone)), max(_readings(morning, waking, zone)))


def _readings(day: date, hour: time, zone: tzinfo) -> list[datetime]:
    """An hour that daylight saving skips or repeats has two readings. Quiet hours take the wider."""
    return [datetime.combine(day, hour.replace(fold=fold), zone).astimezone(UTC) for fold in (0, 1)]

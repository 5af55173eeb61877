"""Where a deadline falls. Each function gives the moves that take it there, and no move goes backwards.

Routines are keyed by seat number, and `phase` is the match's length of a phase.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from games.schedule.routines import Routine, Span

SHORTEST_WITH_WAKING_HOURS = timedelta(hours=8)

Routines = Mapping[int, Routine]


class Reason(StrEnum):
    WEEKEND = auto()
    HOLIDAY = auto()
    WAKING_HOURS = auto()
    MARKET = auto()
    RETURN = auto()
    SUBSTITUTE = auto()
    PAUSE = auto()
    OUTAGE = auto()


class Move(NamedTuple):
    to: datetime
    reason: Reason
    seat: int | None = None  # for whose sake


def fair_deadline(
    deadline: datetime, start: datetime, length: timedelta, phase: timedelta, routines: Routines
) -> list[Move]:
    """From `start`, everyone has `length` outside their days off, and a quarter of a phase awake."""
    return _serve(deadline, start, phase, [(seat, routine, length, phase / 4) for seat, routine in routines.items()])


def after_stop(deadline: datetime, stop: Span, reason: Reason, phase: timedelta, routines: Routines) -> list[Move]:
    """Gives back exactly the length of a pause or an outage, and then sees that what was left is still of use."""
    if stop.end <= stop.start:
        return []
    shifted = deadline + (stop.end - stop.start)
    claims = [
        (
            seat,
            routine,
            # Days off that the deadline has already stepped over are no claim to more time.
            min(phase, routine.sleepless.time_between(stop.start, deadline)),
            min(phase / 4, routine.time_between(stop.start, deadline)),
        )
        for seat, routine in routines.items()
    ]
    return [Move(shifted, reason), *_serve(shifted, stop.end, phase, claims)]


def with_time_to_answer(now: datetime, phase: timedelta, routine: Routine) -> datetime:
    """A quarter of a phase from now, in waking time if phases are long enough for that."""
    return (routine if phase >= SHORTEST_WITH_WAKING_HOURS else routine.sleepless).after(now, phase / 4)


def after_late_offer(
    deadline: datetime, now: datetime, grown: timedelta, phase: timedelta, routines: Routines
) -> list[Move]:
    """`routines` are those of the whole table: a deadline cut to the recipient's hours would tell who that is."""
    needed = [with_time_to_answer(now, phase, replace(routine, holiday=None)) for routine in routines.values()]
    moved = min(max(needed, default=deadline), deadline + phase - grown)
    return [Move(moved, Reason.MARKET)] if moved > deadline else []


def _serve(
    deadline: datetime, start: datetime, phase: timedelta, claims: Iterable[tuple[int, Routine, timedelta, timedelta]]
) -> list[Move]:
    """A claim is a seat, its routine, the time that it is owed outside its days off, and the time owed awake."""
    weekends, holidays, nights = [], [], []
    for seat, routine, length, awake in claims:
        if routine.skips_weekends:
            weekends.append(Move(Routine(routine.zone, skips_weekends=True).after(start, length), Reason.WEEKEND))
        if routine.holiday:
            holidays.append(Move(routine.sleepless.after(start, length), Reason.HOLIDAY, seat))
        if phase >= SHORTEST_WITH_WAKING_HOURS:
            nights.append(Move(routine.after(start, awake), Reason.WAKING_HOURS, seat))
    moves = []
    for candidates in (weekends, holidays, nights):
        latest = max(candidates, key=lambda move: move.to, default=None)
        if latest and latest.to > deadline:
            moves.append(latest)
            deadline = latest.to
    return moves

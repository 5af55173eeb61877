"""When a reminder is of most use."""

from datetime import datetime, timedelta

from games.schedule.routines import Routine

SHORTEST_WITH_REMINDER = timedelta(hours=2)
LEAST_WAKING_TIME = timedelta(hours=1)  # with less, it would come on the heels of the turn mail
LEAST_NOTICE = timedelta(minutes=10)
LONGEST_NOTICE = timedelta(hours=15)  # a waking day


def reminder_at(
    asked_at: datetime, deadline: datetime, now: datetime, phase: timedelta, routine: Routine
) -> datetime | None:
    """When a quarter of a phase of waking time is left, but not before half of the player's waking time has gone."""
    if phase < SHORTEST_WITH_REMINDER or (awake := routine.time_between(asked_at, deadline)) < LEAST_WAKING_TIME:
        return None
    notice = min(phase / 4, awake / 2, LONGEST_NOTICE)
    moment = routine.first_from(max(now, routine.after(asked_at, awake - notice)))
    return moment if routine.time_between(moment, deadline) >= LEAST_NOTICE else None

"""The arithmetic, over every zone. Waking time is checked against a count of quarters of an hour."""

from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import schedule
from games.schedule import Reason, Routine, Span
from tests.clock.fake_time import DAY, HOUR, MINUTE, MONDAY

ZONES = sorted(available_timezones() - {"localtime", "Factory"})
ODD_ZONES = ["Australia/Lord_Howe", "Asia/Kathmandu", "America/St_Johns", "America/Santiago", "Antarctica/Troll"]
NIGHT = (time(23), time(8))
STEP = 15 * MINUTE  # all offsets, and all that is drawn here, are multiples of it


@cache
def clock_changes(zone):
    days = [MONDAY + DAY * number for number in range(365)]
    return [day for day in days if day.astimezone(zone).utcoffset() != (day + DAY).astimezone(zone).utcoffset()]


def counts(routine, moment):
    local = moment.astimezone(routine.zone)
    if routine.skips_weekends and local.weekday() >= 5:
        return False
    if routine.holiday and routine.holiday.start <= moment < routine.holiday.end:
        return False
    if not routine.quiet_hours:
        return True
    bedtime, waking = routine.quiet_hours
    return not (bedtime <= local.time() < waking if bedtime < waking else not waking <= local.time() < bedtime)


def counted(routine, start, end):
    return STEP * sum(counts(routine, start + STEP * step) for step in range((end - start) // STEP))


def steps(least, most):
    return st.integers(least // STEP, most // STEP).map(lambda count: STEP * count)


@st.composite
def tables(draw):
    """A start, most often on the eve of a change of the clocks, a phase length and some routines."""
    names = st.lists(st.sampled_from(ODD_ZONES) | st.sampled_from(ZONES), min_size=1, max_size=3)
    zones = [ZoneInfo(name) for name in draw(names)]
    start = draw(st.sampled_from([day for zone in zones for day in clock_changes(zone)] or [MONDAY]))
    start += draw(steps(-DAY, DAY))
    weekends, routines = draw(st.booleans()), {}
    for seat, zone in enumerate(zones):
        bedtime = MONDAY + draw(steps(timedelta(), DAY))
        quiet = (bedtime.time(), (bedtime + draw(steps(STEP, 20 * HOUR))).time())
        leaves = start + draw(steps(-DAY, DAY))
        holiday = draw(st.none() | st.just(Span(leaves, leaves + 3 * DAY)))
        routines[seat] = Routine(zone, draw(st.sampled_from([quiet, NIGHT, None])), weekends, holiday)
    return start, HOUR * draw(st.sampled_from([2, 8, 12, 24, 48])), routines


def moved(deadline, moves):
    for move in moves:
        assert move.to > deadline
        deadline = move.to
    return deadline


def deadline_of(start, phase, routines):
    return moved(start + phase, schedule.fair_deadline(start + phase, start, phase, phase, routines))


def test_in_every_zone_and_at_every_change_of_the_clocks_a_short_phase_gives_its_waking_time():
    for zone in map(ZoneInfo, ZONES):
        for day in clock_changes(zone) or [MONDAY]:
            routine = Routine(zone, NIGHT)
            for near in (day - DAY, day, day + DAY):
                start = datetime.combine(near.astimezone(zone).date(), time(22), zone).astimezone(UTC)
                deadline = deadline_of(start, 8 * HOUR, {0: routine}).astimezone(zone)
                bedtime_is_skipped = (start + HOUR).astimezone(zone).hour == 0  # as in Greenland
                assert deadline.time() == time(10 if bedtime_is_skipped else 9), zone


@given(tables())
def test_everyone_has_a_phase_outside_days_off_and_a_quarter_of_it_awake(table):
    start, phase, routines = table
    deadline = deadline_of(start, phase, routines)

    for routine in routines.values():
        assert counted(routine.sleepless, start, deadline) >= phase
        assert phase < 8 * HOUR or counted(routine, start, deadline) >= phase / 4


@given(tables())
def test_a_deadline_moves_no_further_than_someone_needs(table):
    start, phase, routines = table
    sooner = deadline_of(start, phase, routines) - STEP

    assert sooner < start + phase or any(
        counted(routine.sleepless, start, sooner) < phase or routine.time_between(start, sooner) < phase / 4
        for routine in routines.values()
    )


@given(tables(), steps(timedelta(), 2 * DAY))
def test_a_reminder_comes_in_waking_hours_and_leaves_time_to_answer(table, late):
    start, phase, routines = table
    deadline = deadline_of(start, phase, routines)

    for routine in routines.values():
        assert phase < 8 * HOUR or schedule.reminder_at(start, deadline, start, phase, routine)
        for now in (start, start + late):
            if moment := schedule.reminder_at(start, deadline, now, phase, routine):
                assert counts(routine, moment)
                assert now <= moment <= deadline - 10 * MINUTE
                assert schedule.reminder_at(start, deadline, moment, phase, routine) == moment


@given(tables(), steps(timedelta(), 2 * HOUR), steps(STEP, 3 * DAY), st.sampled_from([Reason.PAUSE, Reason.OUTAGE]))
def test_a_stop_gives_back_exactly_its_length_and_costs_nobody_their_waking_time(table, after, length, reason):
    start, phase, routines = table
    deadline, stop = deadline_of(start, phase, routines), Span(start + after, start + after + length)

    moves = schedule.after_stop(deadline, stop, reason, phase, routines)

    assert moves[0] == (deadline + length, reason, None)
    assert schedule.after_stop(deadline, stop, reason, phase, {0: Routine()}) == moves[:1]
    for routine in routines.values():
        awake = counted(routine, start, stop.start) + counted(routine, stop.end, moved(deadline, moves))
        assert phase < 8 * HOUR or awake >= phase / 4


@settings(max_examples=50)
@given(tables(), st.lists(steps(timedelta(), 6 * HOUR), min_size=1, max_size=8))
def test_late_offers_give_waking_time_until_the_market_has_grown_by_a_phase(table, margins):
    start, phase, routines = table
    first = deadline = deadline_of(start, phase, routines)

    for margin in margins:
        now = deadline - margin
        deadline = moved(deadline, schedule.after_late_offer(deadline, now, deadline - first, phase, routines))
        assert deadline <= first + phase
        for routine in routines.values():
            awake = Routine(routine.zone, routine.quiet_hours if phase >= 8 * HOUR else None)
            assert deadline == first + phase or counted(awake, now, deadline) >= phase / 4


def test_the_night_on_which_the_clocks_go_forward_is_an_hour_shorter():
    paris, evening = Routine(ZoneInfo("Europe/Paris"), NIGHT), datetime(2027, 3, 27, 21, tzinfo=UTC)

    assert paris.after(evening, 2 * HOUR) == evening + 10 * HOUR
    assert paris.after(evening - DAY, 2 * HOUR) == evening - DAY + 11 * HOUR


def test_a_day_begins_even_where_the_clocks_skip_midnight():
    begins = schedule.midnight(date(2027, 9, 5), santiago := ZoneInfo("America/Santiago"))

    assert [moment.astimezone(santiago).day for moment in (begins - MINUTE, begins)] == [4, 5]


def test_every_offset_in_use_but_zero_gives_a_zone_that_has_it():
    for moment in (MONDAY, MONDAY + 180 * DAY):
        offsets = {moment.astimezone(ZoneInfo(name)).utcoffset() for name in ZONES if not name.startswith("Etc/")}
        for offset in offsets - {timedelta()}:
            guess = schedule.zone_for(moment.astimezone(timezone(offset)), "en")
            assert guess and moment.astimezone(ZoneInfo(guess)).utcoffset() == offset, offset


@pytest.mark.parametrize(
    ("hours", "language", "zone"),
    [(-5, "fr", "America/Montreal"), (-5, "en", "America/New_York"), (9, "fr", "Asia/Tokyo"), (0, "en", None)],
)
def test_the_language_settles_an_offset_that_zones_share(hours, language, zone):
    assert schedule.zone_for(MONDAY.astimezone(timezone(HOUR * hours)), language) == zone

"""A match's clock in words, in the active language. All of it is for every player to see."""

from collections.abc import Sequence
from datetime import timedelta, tzinfo

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.pieces import Variant
from games.models import Match, Phase, Seat
from games.models.matches import HOLIDAY_DAYS
from games.models.phases import DeadlineChange
from games.prose import describe_length, when
from games.schedule import Reason, likely_length


def deadline_changes(phase: Phase, seats: Sequence[Seat], zone: tzinfo) -> list[str]:
    """The oldest first."""
    return [
        _("%(reason)s The deadline moved from %(before)s to %(after)s.")
        % {"reason": _reason(change, seats), "before": when(change.before, zone), "after": when(change.after, zone)}
        for change in phase.deadline_changes
    ]


def deadline_reasons(phase: Phase, seats: Sequence[Seat]) -> list[str]:
    """Why the deadline is later than a phase's length would put it, each reason once and with no times."""
    return list(dict.fromkeys(_reason(change, seats) for change in phase.deadline_changes))


def _reason(change: DeadlineChange, seats: Sequence[Seat]) -> str:
    sentence = {
        Reason.WEEKEND: _("Weekends do not count."),
        Reason.HOLIDAY: _("The table waits for %(name)s’s holiday."),
        Reason.WAKING_HOURS: _("%(name)s gets time to answer while awake."),
        Reason.MARKET: _("The market stays open longer."),
        Reason.RETURN: _("%(name)s is back, and gets time to answer."),
        Reason.SUBSTITUTE: _("A substitute gets a full phase."),
        Reason.PAUSE: _("The pause was given back."),
        Reason.OUTAGE: _("The service or its mail was down, and that time was given back."),
    }[change.reason]
    return sentence % {"name": "" if change.seat is None else seats[change.seat].name}


def holidays_left(seat: Seat) -> int:
    return HOLIDAY_DAYS - len(seat.holiday_days)


def describe_presence(seat: Seat, zone: tzinfo) -> str:
    """Empty for a player who is there and has no holiday ahead."""
    if seat.status == Seat.Status.INVITED and seat.match.under_way:
        return _("%(name)s’s seat is offered to a substitute.") % {"name": seat.name}
    if seat.holiday and timezone.now() < seat.holiday.end:
        values = {"name": seat.name, "start": when(seat.holiday.start, zone), "end": when(seat.holiday.end, zone)}
        if seat.is_away(timezone.now()):
            holiday = _("%(name)s is on holiday until %(end)s.") % values
        else:
            holiday = _("%(name)s will be on holiday from %(start)s to %(end)s.") % values
        return holiday + " " + (_("The autopilot stands in.") if seat.away_autopilot else _("The table waits."))
    return _("%(name)s is not waited for, and the autopilot plays.") % {"name": seat.name} if seat.absent else ""


def pause_votes(seats: Sequence[Seat]) -> list[Seat]:
    """Those whose vote for a pause stands."""
    now = timezone.now()
    return [seat for seat in seats if seat.pause_vote_until and now < seat.pause_vote_until]


def describe_pause(match: Match) -> str:
    """Empty unless the match is paused."""
    if match.status != Match.Status.PAUSED:
        return ""
    if match.deserted:
        return _("Nobody is present, so the match is paused. It goes on as soon as a player is back.")
    return _("The match is paused. Any player can say “resume”, and it goes on with the time that was left.")


def describe_pace(phase_seconds: int, people: int, skip_weekends: bool = False, variants: Sequence[str] = ()) -> str:
    """`people` leaves out the bots."""
    pace = likely_length(timedelta(seconds=phase_seconds), people, skip_weekends, Variant.NO_TIME in variants)
    values = {"likely": _roughly(pace.likely), "unhurried": _roughly(pace.unhurried)}
    if people <= 1:
        return _("Bots answer at once, so you set the pace: about %(unhurried)s if you use every deadline.") % values
    if values["likely"] == values["unhurried"]:
        return _("This match should last about %(likely)s, or less if everyone answers early.") % values
    return _("This match should last about %(likely)s, or %(unhurried)s if every deadline is used.") % values


def _roughly(length: timedelta) -> str:
    units = (timedelta(days=1), timedelta(hours=1), timedelta(minutes=1))
    unit = next((unit for unit in units if length >= 2 * unit), timedelta(seconds=1))
    return describe_length(round(length / unit) * unit)

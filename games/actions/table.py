"""A match under its lock. Whatever changes a match does so through this."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games import bots, engine, outbox, wakeups
from games.engine import orders as engine_orders
from games.engine.events import Event
from games.engine.views import SeatView
from games.errors import NotFound
from games.models import Match, Notice, Order, Phase, Pulse, Seat
from games.queries import Sight

logger = logging.getLogger(__name__)

MOST_BOT_TURNS = 200  # a bound for bots that would answer each other for ever


class Table:
    """Changes to the match, its phase and its seats are made in memory, and saved when the lock is left."""

    def __init__(self, match: Match, urgent: bool = True) -> None:
        self.match = match
        self.urgent = urgent  # its notices go ahead of the backlog
        self.now = timezone.now()
        self.seats = list(match.seats.select_related("player"))
        self.notices: list[Notice] = []
        self.asides: dict[Seat, list[str]] = {}  # for the mails of the phase that is about to open
        self.retry_at: datetime | None = None  # for a phase that is due but cannot close yet
        self._orders: list[Order] = []
        self._stored = {row: _fields_of(row) for row in (match, match.phase, *self.seats) if row}

    @property
    def phase(self) -> Phase:
        assert self.match.phase, "the match has not started"
        return self.match.phase

    @cached_property
    def state(self) -> engine.State:
        return self.phase.load_state(self.match)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot and seat.status != Seat.Status.DECLINED]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.people if not seat.absent]

    def listeners(self, but: Seat | None = None) -> list[Seat]:
        """Those who get the table's news: neither the absent nor a substitute who has yet to join."""
        return [seat for seat in self.present if seat != but and seat.status == Seat.Status.JOINED]

    @cached_property
    def pulse(self) -> Pulse:
        return Pulse.read()

    @property
    def waited_for(self) -> list[Seat]:
        """The people present who have something to decide."""
        awaited = engine.awaited(self.state)
        return [seat for seat in self.people if seat.number in awaited and not seat.absent]

    def own(self, seat: Seat) -> Seat:
        """The locked copy of a seat, unless its player has lost it meanwhile."""
        for own in self.seats:
            if own.pk == seat.pk and own.player_id == seat.player_id:
                return own
        raise NotFound(_("You no longer have a seat at this match."))

    def add(self, seat: Seat) -> None:
        self.seats.append(seat)
        self._save_changes(seat)

    def view(self, seat: Seat) -> SeatView:
        return engine.seat_view(self.state, seat.number)

    def sight(self, seat: Seat) -> Sight:
        phase = self.match.phase if seat.status == Seat.Status.JOINED else None
        return Sight(seat, self.seats, phase, self.view(seat) if phase else None)

    def play(self, order: Order, orders: Sequence[engine_orders.Order]) -> tuple[Event, ...]:
        """Hands orders to the engine, which may raise `Illegal`, and logs them in `order`."""
        events: tuple[Event, ...] = ()
        if orders:
            step = engine.submit(self.state, order.seat.number, tuple(orders), order.shown)
            self.state, events = step.state, step.events
            self.phase.add_events(events)
        order.phase, order.content = self.match.phase, msgspec.to_builtins(list(orders))
        self._orders.append(order)
        return events

    def let_bots_play(self) -> list[Event]:
        events: list[Event] = []
        for _turn in range(MOST_BOT_TURNS):
            seat = next((self.seats[n] for n in engine.awaited(self.state) if self.seats[n].is_bot), None)
            if seat is None:
                break
            order, view = Order(seat=seat, channel=Order.Channel.BOT), self.view(seat)
            try:
                events += self.play(order, bots.decide(view))
            except Exception:  # a bot's fault must cost nobody their order
                logger.exception("A bot of match %s could not decide", self.match.pk)
                events += self.play(order, bots.suggest(view))
        return events

    def announce(self, sentence: Callable[[Seat], str], to: Sequence[Seat] | None = None) -> None:
        """Tells everyone, or those named. `sentence` is called in each reader's language."""
        for seat in self.people if to is None else to:
            with translation.override(seat.player.language if seat.player else None):
                self.notices.append(outbox.notice_for(seat, Notice.Kind.NEWS, {"lines": [sentence(seat)]}))

    def mention(self, sentence: Callable[[Seat], str], to: Sequence[Seat]) -> None:
        """Like `announce`, for what is worth a line in a turn mail and no mail of its own."""
        for seat in to:
            with translation.override(seat.player.language if seat.player else None):
                self.asides.setdefault(seat, []).append(sentence(seat))

    def closes_at(self) -> datetime | None:
        if self.match.status != Match.Status.PLAYING:
            return None
        if self.waited_for:
            return self.phase.deadline
        thinking = [seat.thinking_until for seat in self.seats if seat.thinking_until]
        return min(self.phase.deadline, max([self.now, *thinking]))

    def enter(self, phase: Phase, state: engine.State) -> None:
        """Moves on to a new phase. It is saved with the rest."""
        if self.match.phase:
            self._save_phase()
        self.match.phase, self.state = phase, state

    def save(self) -> None:
        if self.match.phase:
            self.phase.due_at = min(
                filter(None, [self.retry_at or self.closes_at(), self.phase.alarm_at]), default=None
            )
            self._save_phase()
            if self.phase.due_at and self.phase.due_at <= self.now:
                wakeups.resolve(self.match.pk)
        for row in (self.match, *self.seats):
            self._save_changes(row)
        Order.objects.bulk_create(self._orders)
        if self.urgent:
            outbox.post(*self.notices)
        else:
            Notice.objects.bulk_create(self.notices)
        self._orders, self.notices = [], []

    def _save_phase(self) -> None:
        if "state" in self.__dict__:
            self.phase.store_state(self.state)
        self._save_changes(self.phase)

    def _save_changes(self, row: Match | Phase | Seat) -> None:
        """Only what changed is written: the mail workers move a seat's cursors without the lock."""
        if row._state.adding:
            row.save(force_insert=True)
        elif changed := [name for name, value in _fields_of(row).items() if value != self._stored[row][name]]:
            row.save(update_fields=changed)
        self._stored[row] = _fields_of(row)


def _fields_of(row: Match | Phase | Seat) -> dict[str, object]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def lock(match_id: UUID) -> Match:
    """The phase is read afterwards, since a join made while waiting for the lock would be out of date."""
    try:
        return Match.objects.select_for_update(no_key=True).get(pk=match_id)
    except Match.DoesNotExist:
        raise NotFound(_("This match no longer exists.")) from None


@contextmanager
def locked(match_id: UUID, urgent: bool = True) -> Iterator[Table]:
    with transaction.atomic():
        table = Table(lock(match_id), urgent)
        yield table
        table.save()

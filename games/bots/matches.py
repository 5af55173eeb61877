"""Whole matches between strategies, with no service around them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from games import engine
from games.bots.autopilot import Move
from games.engine.events import Event
from games.engine.pieces import PhaseKind
from games.engine.record import Entry, PlayedPhase
from games.engine.views import SeatView

Strategy = Callable[[SeatView], Move]


class Turn(NamedTuple):
    """One phase, from the state in which it opened to the one that followed."""

    before: engine.State
    played: PlayedPhase
    events: tuple[Event, ...]
    after: engine.State


def play_match(setup: engine.Setup, strategies: Sequence[Strategy]) -> Iterator[Turn]:
    """`strategies` are by seat. Players answer in turn order, so that no seat is always first at the market."""
    state = engine.start(setup).state
    while state.kind != PhaseKind.OVER:
        before, entries, events = state, [], list[Event]()
        while awaited := engine.awaited(state):
            seat = min(awaited, key=state.turn_order().index)
            orders = strategies[seat](engine.seat_view(state, seat))
            state, told = engine.submit(state, seat, orders)
            entries.append(Entry(seat, orders, by="bot"))
            events += told
        state, told = engine.resolve(state)
        yield Turn(before, PlayedPhase(tuple(entries)), (*events, *told), state)

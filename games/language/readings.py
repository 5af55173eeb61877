"""What the reader makes of a message: orders for the engine, and orders for the service around it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

from games.engine.orders import Order
from games.engine.views import SeatView


class Keyword(StrEnum):
    """The orders to the service that are one word."""

    JOIN = auto()
    DECLINE = auto()
    AUTO = auto()
    STATUS = auto()
    HELP = auto()
    BACK = auto()
    PAUSE = auto()
    RESUME = auto()
    RESIGN = auto()
    STOP = auto()
    CONFIRM = auto()
    GO = auto()
    ENGLISH = auto()
    FRENCH = auto()
    REMATCH = auto()
    # A host who is tired of waiting for invitations to be answered:
    START = auto()
    START_WITH_BOTS = auto()
    CANCEL = auto()


LANGUAGES = {Keyword.ENGLISH: "en", Keyword.FRENCH: "fr"}


@dataclass(frozen=True, slots=True)
class Say:
    text: str
    to: int | None = None  # a seat; None is the whole table


@dataclass(frozen=True, slots=True)
class Away:
    until: date  # the last day of the holiday
    since: date | None = None  # None is now
    autopilot: bool = False  # or else the table waits


@dataclass(frozen=True, slots=True)
class Substitute:
    """Resign, and invite this address to take the seat."""

    address: str


ServiceOrder = Keyword | Say | Away | Substitute


@dataclass(frozen=True, slots=True)
class Context:
    """What a message is read against."""

    names: tuple[str, ...]  # by seat
    seat: int
    today: date  # in the writer's zone
    language: str
    view: SeatView | None = None  # in the phase that the message answers; None before the match starts
    shown: tuple[int, ...] | None = None  # the offers and pacts in the mail answered; None is all in the view


@dataclass(frozen=True, slots=True)
class Correction:
    written: str
    read: str


@dataclass(frozen=True, slots=True)
class Reading:
    orders: tuple[Order, ...] = ()
    lines: tuple[str, ...] = ()  # what the player wrote for each of `orders`
    service_orders: tuple[ServiceOrder, ...] = ()
    corrections: tuple[Correction, ...] = ()


class Unclear(Exception):
    """The message holds an order that cannot be read for certain. `reason` is a sentence in the active language."""

    def __init__(self, reason: str, line: str = "", suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line
        self.suggestions = suggestions  # lines that are ready to send

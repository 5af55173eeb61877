"""The service's two answers to a message. Their sentences are in the writer's language."""

from games.engine.orders import Order
from games.engine.pieces import Value


class Receipt(Value, frozen=True, omit_defaults=True):
    orders: tuple[Order, ...] = ()
    lines: tuple[str, ...] = ()  # what will happen, or was done
    corrections: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    question: str = ""  # to be answered with `confirm`
    wants_status: bool = False
    wants_help: bool = False

    @property
    def sentences(self) -> tuple[str, ...]:
        return (*self.corrections, *self.lines, *self.warnings, *filter(None, [self.question]))


class Problem(Value, frozen=True, omit_defaults=True):
    """Nothing has changed."""

    code: str  # that of a `Refusal`
    reason: str
    line: str = ""
    suggestions: tuple[str, ...] = ()

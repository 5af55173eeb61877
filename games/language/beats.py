"""Which beat each night order is for, and how firmly it is meant."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine.orders import Stance
from games.engine.pieces import BEATS
from games.engine.views import TableView
from games.language.doubts import Doubt, swapped
from games.language.labels import label_of
from games.language.roles import Role
from games.language.words import Word


def beat_of(labels: Sequence[Word], order: Sequence[Word], rounds_named: int, table: TableView) -> int | None:
    """The beat that the labels before an order name. People call a beat a round or a turn, too."""
    if not labels:
        return None
    *headings, label = labels
    number, kind = label_of(label)
    written = [*labels, *order]
    if any(label_of(heading) != (table.round, Role.ROUND) for heading in headings):
        raise Doubt(_("An order is for one beat of this night."), written, [swapped([label, *order], None, "")])
    if kind is not Role.ROUND or rounds_named > 1 or number == table.beat:
        return number
    if number == table.round and not (table.beat or 1) < number <= BEATS:
        return None
    reason = _("Does “%(label)s” mean a round or a beat? Orders are for the beats of this night only.")
    raise Doubt(reason % {"label": label.text}, written, [swapped(written, label, text) for text in ("", f"{number}:")])


def stances_of(marks: Sequence[Word], orders: Sequence[Sequence[Word]]) -> list[Stance]:
    """One "draft" or "firm" covers the whole message. Several cover the order that each stands beside."""
    owners = {word.line: index for index, order in enumerate(orders) for word in order if word.role is not Role.STANCE}
    if not marks:
        return [Stance.READY] * len(orders)
    if len(marks) == 1 and not 0 < owners.get(marks[0].line, 0) < len(orders) - 1:
        return [Stance(str(marks[0].value))] * len(orders)
    placed = {owners.get(mark.line): Stance(str(mark.value)) for mark in marks}
    if len(placed) == len(marks) and None not in placed:
        return [placed.get(index, Stance.READY) for index in range(len(orders))]
    if len({mark.value for mark in marks}) == 1:
        return [Stance(str(marks[0].value))] * len(orders)
    raise Doubt(_("An order is either a draft or firm, not both."), marks)

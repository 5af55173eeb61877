"""Writing rows that were changed in memory, in as few queries as they allow."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Model


class Change(NamedTuple):
    row: Model
    values: dict[str, object]  # of the fields that changed; none for a new row

    @property
    def shape(self) -> tuple[str, tuple[str, ...]]:
        return self.row._meta.label, tuple(self.values)


class Ledger:
    """Only what changed is written: the mail workers move a seat's cursors without the match's lock."""

    def __init__(self, rows: Iterable[Model]) -> None:
        self._stored = {row: _values_of(row) for row in rows}

    def take_changes(self, rows: Iterable[Model]) -> list[Change]:
        changes = []
        for row in rows:
            values = _values_of(row)
            if row._state.adding:
                changes.append(Change(row, {}))
            elif values != (stored := self._stored[row]):
                changes.append(Change(row, {name: value for name, value in values.items() if value != stored[name]}))
            self._stored[row] = values
        return changes

    def note(self, row: Model) -> None:
        """It has just been saved."""
        self._stored[row] = _values_of(row)


def write(changes: Iterable[Change]) -> None:
    """In their order. Neighbours of one shape share a query."""
    for _shape, group in groupby(changes, lambda change: change.shape):
        alike = list(group)
        first, rows = alike[0], [change.row for change in alike]
        manager: Any = type(first.row)._default_manager
        if not first.values:
            manager.bulk_create(rows)
        elif all(change.values == first.values for change in alike):
            manager.filter(pk__in=[row.pk for row in rows]).update(**first.values)
        else:  # every row exists, and `bulk_update` takes several times as long to build its query
            manager.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=list(first.values))


def _values_of(row: Model) -> dict[str, object]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}

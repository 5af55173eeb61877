"""Nudges to the workers, sent on commit. A lost one only delays the work, which the sweeps find in the database."""

from functools import partial
from uuid import UUID

from celery import current_app
from django.db import transaction


def resolve(match_id: UUID) -> None:
    wake("games.resolve", str(match_id))


def dispatch(match_id: UUID | None = None) -> None:
    """The notices of the match, if one is named, go ahead of any backlog."""
    wake("notifications.dispatch", match_id and str(match_id))


def wake(task: str, *arguments: object) -> None:
    send = partial(current_app.send_task, task, arguments, retry=False, ignore_result=True)
    transaction.on_commit(lambda: send(), robust=True)  # Django logs a failure by a name, which a partial lacks

"""Nudges to the workers, sent on commit. A lost one only delays the work, which the sweeps find in the database."""

import logging
import time
from uuid import UUID

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

REST_FOR_EACH_SECOND_LOST = 10


class Broker:
    """After a failure it is left alone for a while, so that one that hangs holds up few requests."""

    def __init__(self) -> None:
        self.rests_until = 0.0

    def send(self, task: str, arguments: tuple[object, ...]) -> None:
        began = time.monotonic()
        if began < self.rests_until:
            return
        try:
            current_app.send_task(task, arguments, retry=False, ignore_result=True)
        except Exception as error:
            now = time.monotonic()
            self.rests_until = now + (now - began) * REST_FOR_EACH_SECOND_LOST
            logger.warning("A wake-up was lost", extra={"task": task, "reason": str(error)})


broker = Broker()


def resolve(match_id: UUID) -> None:
    wake("games.resolve", str(match_id))


def dispatch(match_id: UUID | None = None) -> None:
    """The notices of the match, if one is named, go ahead of any backlog."""
    wake("notifications.dispatch", match_id and str(match_id))


def wake(task: str, *arguments: object) -> None:
    transaction.on_commit(lambda: broker.send(task, arguments))

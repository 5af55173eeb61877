"""What processes that share a MERLOUF_HOME must not do at once. A lock ends with its process, however that ends."""

import contextlib
import fcntl
from collections.abc import Iterator

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection


@contextlib.contextmanager
def alone(advice: str) -> Iterator[None]:
    """Held by `serve` while it runs, and by `restore`."""
    with (settings.MERLOUF_HOME / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Merlouf is already running on {settings.MERLOUF_HOME}. {advice}") from None
        yield


def migrate(only_if_new: bool = False) -> bool:
    """Says whether the database was new."""
    with (settings.MERLOUF_HOME / "migrate.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        is_new = not connection.introspection.table_names()
        if is_new or not only_if_new:
            call_command("migrate", verbosity=0, skip_checks=True)
    return is_new

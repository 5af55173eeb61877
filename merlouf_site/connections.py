"""What each new connection to PostgreSQL is told."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

LONGEST_SILENCE_SECONDS = 30


def limit_silence(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """A machine that loses power closes no connection. Its locks would stay for hours, and stop worker after worker.

    It is no option of the connection itself, as PgBouncer refuses those that it does not know.
    """
    if connection.vendor == "postgresql":
        connection.connection.execute(f"SET idle_in_transaction_session_timeout = '{LONGEST_SILENCE_SECONDS}s'")

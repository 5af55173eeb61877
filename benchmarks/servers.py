"""The servers that all the benchmarks of one run share."""

import contextlib
import os
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import django

from tests import services

MATCH = re.compile(rb"^X-Merlouf-Match: (\S+)", re.MULTILINE)


class Sink(services.Relay):
    """A relay that only counts, and notes when each turn mail came: to parse them would cost more than to send them."""

    def __init__(self) -> None:
        super().__init__()
        self.count = self.bytes = 0
        self.turns: dict[str, list[float]] = defaultdict(list)

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        head = envelope.content.partition(b"\r\n\r\n")[0]
        if b"\nX-Merlouf-Kind: turn" in head and (found := MATCH.search(head)):
            self.turns[found[1].decode()].append(time.monotonic())
        self.count += 1
        self.bytes += len(envelope.content)
        return "250 OK"


@dataclass(frozen=True)
class Servers:
    postgres: services.Postgres
    redis: services.Redis
    sink: Sink

    def settings(self, database: str) -> dict[str, str]:
        return {
            "DJANGO_SETTINGS_MODULE": "benchmarks.floors.settings",
            "PYTHONPATH": str(services.ROOT),
            "DATABASE_URL": self.postgres.url(database),
            "REDIS_URL": self.redis.url,
            "EMAIL_URL": self.sink.url,
            "SECRET_KEY": "for the benchmarks alone, which listen on loopback and keep nothing",
            "MERLOUF_RATE_LIMITS": "on",
        }


@contextlib.contextmanager
def started() -> Iterator[Servers]:
    """Also sets Django up in this process, on these servers and deaf to the developer's own settings."""
    with services.Postgres() as postgres, services.Redis() as redis, Sink() as sink:
        servers = Servers(postgres, redis, sink)
        postgres.database("samples")
        for name in [name for name in os.environ if name.startswith(services.SETTINGS)]:
            del os.environ[name]
        os.environ.update(servers.settings("samples"), MERLOUF_HOME=str(redis.folder / "home"))
        django.setup()
        yield servers

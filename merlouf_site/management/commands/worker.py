import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from merlouf_site.celery import QUEUES, app
from merlouf_site.management import arguments


class Command(BaseCommand):
    help = "Runs a Celery worker. Any number may run, on any number of machines."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queues", nargs="*", metavar="QUEUE", help=f"of {', '.join(QUEUES)} (default: all)")
        arguments.add_processes(parser)

    def handle(self, *args: Any, queues: list[str], processes: int, **options: Any) -> None:
        if unknown := [queue for queue in queues if queue not in QUEUES]:
            raise CommandError(f"There is no queue {unknown[0]!r}. The queues are {', '.join(QUEUES)}.")
        alone: dict[str, Any] = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        worker = app.Worker(queues=queues or QUEUES, concurrency=processes, quiet=True, **alone)
        worker.start()
        sys.exit(worker.exitcode)  # `app.start` would drop it, and a worker that failed would look stopped

from typing import Any

from django.core.management.base import BaseCommand

from merlouf_site.celery import app


class Command(BaseCommand):
    help = "Wakes the workers for deadlines and retries. One is enough, and two do no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        app.start(["--quiet", "beat"])

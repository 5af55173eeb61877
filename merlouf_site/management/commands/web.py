import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from merlouf_site.management import arguments


class Command(BaseCommand):
    help = "Runs the site and the API under gunicorn."

    def add_arguments(self, parser: CommandParser) -> None:
        arguments.add_address(parser)
        arguments.add_processes(parser)

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        gunicorn = ["gunicorn", "--config=python:merlouf_site.gunicorn", f"--bind={address}", f"--workers={processes}"]
        os.execv(sys.executable, [sys.executable, "-m", *gunicorn])

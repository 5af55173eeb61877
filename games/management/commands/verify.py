import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.record import Mismatch, verify


class Command(BaseCommand):
    help = "Replays the record of a finished match, and names the first thing in it that the replay does not give."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("record", type=Path, metavar="RECORD.json")
        parser.add_argument("--hash", help="the hash of the seed that was published when the match began")

    def handle(self, *args: Any, record: Path, **options: Any) -> None:
        data = _read(record)
        try:
            verify(data)
        except Mismatch as mismatch:
            raise CommandError(_printable(str(mismatch))) from mismatch
        published = options["hash"]
        if published is not None and published.strip().lower() != data["seed_hash"]:
            raise CommandError(f"The seed: its hash is {data['seed_hash']}, and not the published {published}.")
        scores = ", ".join(f"{name} {score}" for name, score in zip(data["names"], data["scores"], strict=True))
        self.stdout.write(f"All {len(data['phases'])} phases replay as recorded. Scores: {_printable(scores)}.")
        self.stdout.write(f"The hash of the seed is {data['seed_hash']}.")
        self.stdout.write(
            "It is the published one." if published else "Compare it with the one in your first turn mail."
        )


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path} is not JSON: {error}.") from error


def _printable(text: str) -> str:
    """A record comes from someone else, and its names must not be able to redraw the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)

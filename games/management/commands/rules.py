from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from games.engine.box_file import BoxError, load_box
from games.engine.pieces import Variant
from games.rulebook.chapters import chapters, summary
from games.rulebook.layout import as_markdown


class Command(BaseCommand):
    help = "Checks a box file, and prints the rules with its values as Markdown."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--box", default=settings.MERLOUF_BOX, metavar="FILE", help="default: the host's box")
        parser.add_argument("--language", default="en", choices=[code for code, _ in settings.LANGUAGES])

    def handle(self, *args: Any, box: str, language: str, **options: Any) -> None:
        try:
            values = load_box(box)
        except BoxError as error:
            raise CommandError(str(error)) from error
        with translation.override(language):
            self.stdout.write(as_markdown(summary(), chapters(values, tuple(Variant))))

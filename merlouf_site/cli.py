"""The `merlouf` console script."""

import argparse
import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line
from django.db import OperationalError

from merlouf_site.environment import WrongSetting, load, text


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "merlouf_site.settings")
    try:
        if (file := Path(".env")).is_file():
            load(file)
        follow_the_port(sys.argv[1:])
        execute_from_command_line(sys.argv)
    except WrongSetting as wrong:
        sys.exit(f"merlouf: {wrong}")
    except OperationalError as error:
        sys.exit(f"merlouf: the database failed: {error}\n`merlouf doctor` says how to mend it.")


def follow_the_port(arguments: list[str]) -> None:
    """Links lead to the port that is served, which has to be known before the settings are read."""
    if arguments[:1] in (["serve"], ["web"]) and not text("MERLOUF_URL"):
        parser = argparse.ArgumentParser(add_help=False)
        parser.add_argument("--port", default="")
        port = parser.parse_known_args(arguments)[0].port
        if port.isdecimal() and 0 < int(port) < 2**16:
            os.environ["MERLOUF_URL"] = f"http://localhost:{port}"

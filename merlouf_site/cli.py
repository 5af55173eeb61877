"""The `merlouf` console script."""

import argparse
import os
import sys
from pathlib import Path

import environ
from django.core.management import execute_from_command_line

from merlouf_site.environment import WrongSetting, text


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "merlouf_site.settings")
    if Path(".env").is_file():
        environ.Env.read_env(".env", encoding="utf-8-sig", parse_comments=False)
    follow_the_port(sys.argv[1:])
    try:
        execute_from_command_line(sys.argv)
    except WrongSetting as wrong:
        sys.exit(f"merlouf: {wrong}")


def follow_the_port(arguments: list[str]) -> None:
    """Links lead to the port that is served, which has to be known before the settings are read."""
    if arguments[:1] in (["serve"], ["web"]) and not text("MERLOUF_URL"):
        parser = argparse.ArgumentParser(add_help=False)
        parser.add_argument("--port", default="")
        port = parser.parse_known_args(arguments)[0].port
        if port.isdecimal() and 0 < int(port) < 2**16:
            os.environ["MERLOUF_URL"] = f"http://localhost:{port}"

"""What the commands that run servers have in common."""

import os
from argparse import ArgumentTypeError

from django.core.management.base import CommandParser


def port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"a whole number from 1 up is needed, not {text!r}")
    return int(text)


def add_address(parser: CommandParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=port, default=8000, help="the web port (default: %(default)s)")


def add_processes(parser: CommandParser) -> None:
    parser.add_argument("--processes", type=count, default=os.cpu_count() or 1, help="default: one a core")

"""The order language: text to orders and back, in every language that has a file in `vocabularies/`."""

from games.language.help import HelpEntry, HelpSection, help_sections
from games.language.reader import read
from games.language.readings import (
    Away,
    Context,
    Correction,
    Keyword,
    Reading,
    Say,
    ServiceOrder,
    Substitute,
    Unclear,
)
from games.language.vocabulary import is_reserved
from games.language.writer import write

__all__ = [
    "Away",
    "Context",
    "Correction",
    "HelpEntry",
    "HelpSection",
    "Keyword",
    "Reading",
    "Say",
    "ServiceOrder",
    "Substitute",
    "Unclear",
    "help_sections",
    "is_reserved",
    "read",
    "write",
]

"""What a mail is made of. Every string here is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    tone: Literal["plain", "lead", "faint", "warning"] = "plain"
    title: str = ""  # run in before the text


@dataclass(frozen=True, slots=True)
class Bullets:
    lines: Sequence[str]
    title: str = ""


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    lines: Sequence[str]


@dataclass(frozen=True, slots=True)
class Speech:
    """Words that are a player's and not ours."""

    speaker: str
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str
    button: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    """An order that is ready to send."""

    order: str
    meaning: str = ""
    foremost: bool = False


@dataclass(frozen=True, slots=True)
class HowToSend:
    """Says how to use the moves around it, which differs between the two parts."""


@dataclass(frozen=True, slots=True)
class Example:
    """An order to learn from, which need not be legal now."""

    order: str
    meaning: str


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    figure: str
    note: str = ""
    paint: str = ""  # of a dot, which only repeats what the words say
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Rows:
    rows: Sequence[Row]


@dataclass(frozen=True, slots=True)
class Board:
    png: bytes
    alternative: str
    lines: Sequence[str]  # the text part's house, with what the reader knows
    known: Sequence[str]  # what the reader knows and the picture leaves out


@dataclass(frozen=True, slots=True)
class Digest:
    label: str
    value: str


Block = Heading | Paragraph | Bullets | Lesson | Speech | Link | Move | HowToSend | Example | Rows | Board | Digest


@dataclass(frozen=True, slots=True)
class Page:
    subject: str
    title: str
    blocks: Sequence[Block]
    footer: Sequence[Block] = ()

"""Splits a reply into lines and their quote depth, mending the breaks that a mail program added or lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from notifications.inbound.echoes import ANCHOR, Original, letters, offset_of
from notifications.inbound.headings import set_apart
from notifications.inbound.markup import plain_entities

MAX_LINES = 6000

_INVISIBLE = re.compile("[\u00ad\u034f\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc]")
_SPACES = re.compile(r"[^\S\n]+")
_ENTITY = re.compile(r"&(?:nbsp|[lg]t|amp|quot|#\d{2,6});")
_MARKS = re.compile(r"(?:(?:Merlouf|M)?[>＞] ?){1,50}")
_LINK_START = re.compile(r"https?://|mailto:")
_WRAPPED_LINK = re.compile(r"<\n?mailto:[^<>]{0,2000}(?:<[^<>\n]{0,200}>\n?)?>")
_RUN_IN_ADVERTISEMENT = re.compile(r"(?<=[\w.!]) ?(?=Sent from my |Envoyé de(?:puis)? mon )")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    depth: int


def lines_of(text: str, originals: Sequence[Original]) -> list[Line]:
    lines: list[Line] = []
    link = ""
    for row in _rows(text):
        words = row.text.split(" ")
        if link and words[0] and any(link + words[0].rstrip(">)]") in original.links for original in originals):
            # One of our links, broken where the line was full.
            link += words.pop(0)
            if not words:
                continue
        last = _LINK_START.search(words[-1])
        link = words[-1][last.start() :] if last else ""
        pieces = [" ".join(words)] if row.depth else set_apart(" ".join(words)).split("\n")
        lines += [Line(part.strip(), row.depth) for piece in pieces for part in _around_ours(piece, originals)]
    return lines


def _rows(text: str) -> Iterator[Line]:
    text = _SPACES.sub(" ", _INVISIBLE.sub("", _ENTITY.sub(lambda entity: plain_entities(entity[0]), text)))
    text = _WRAPPED_LINK.sub(lambda link: link[0].replace("\n", ""), text).replace("\n<mailto:", " <mailto:")
    text = _RUN_IN_ADVERTISEMENT.sub("\n", re.sub(r"\n[ \n]{3,}", "\n\n", text))
    rows = [row.strip() for row in text.split("\n")]
    if len(rows) > MAX_LINES:
        rows = rows[: MAX_LINES // 2] + rows[-MAX_LINES // 2 :]
    for number, row in enumerate(rows):
        if row.startswith("|") and sum(other.startswith("|") for other in rows[max(number - 1, 0) : number + 2]) > 1:
            yield Line(row[1:].strip(), 1)
        elif marks := _MARKS.match(row):
            yield Line(row[marks.end() :], marks[0].count(">") + marks[0].count("＞"))
        else:
            yield Line(row, 0)


def _around_ours(row: str, originals: Sequence[Original]) -> list[str]:
    """Breaks a line where our mail begins and ends in it, for text parts that lost their line breaks."""
    if len(row) <= ANCHOR:
        return [row]
    key = letters(row)
    for original in originals:
        start, last = key.find(original.letters[: 2 * ANCHOR]), key.rfind(original.letters[-ANCHOR:])
        end = last + ANCHOR if last >= 0 else len(key)
        if key not in original.letters and (start >= 0 or last >= 0):
            first = offset_of(row, start + 1) - 1 if start > 0 else 0
            stop = max(offset_of(row, end), first) if end < len(key) else len(row)
            opening = offset_of(row, start + 2 * ANCHOR) if start >= 0 else first
            closing = max(offset_of(row, last), opening) if last >= 0 else stop
            rest = re.sub(r"^[^\w\s]*(?: ?https?://\S+)?", "", row[stop:])
            pieces = [row[:first], row[first:opening], row[opening:closing], row[closing:stop], rest]
            return [piece for piece in pieces if piece.strip()]
    return [row]

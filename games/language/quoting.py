"""Leaves out what a mail program added: quotes, their headers, and footers."""

import re

from games.language.vocabulary import mail_pattern
from games.language.words import tidy

_QUOTED = re.compile(r" *(?:>|&gt;|\| )")
# What takes a footer's place. The lines under it are read as a signature is.
SIGNED = "\nregards\n"


def own_text(text: str) -> str:
    """What the player wrote. Where something is left out, a paragraph ends."""
    text = tidy(text)
    if original := mail_pattern("original").search(text):
        text = text[: original.start()]
    text = _without_headers(text)
    lines = []
    for line in text.split("\n"):
        if line == "-- ":
            break
        if _QUOTED.match(line):
            line = ""
        elif re.fullmatch(r" *[-_—=]{2,} *", line):
            line = SIGNED
        elif footer := mail_pattern("footer").search(line):
            line = line[: footer.start()] + "\n" + SIGNED
        lines.append(line.rstrip(" "))
    return "\n".join(lines)


def _without_headers(text: str) -> str:
    kept, position = [], 0
    for header in mail_pattern("attribution").finditer(text):
        kept.append(text[position : _header_start(header)])
        position = header.end()
        following = text[position : position + 200].lstrip(" ")
        if not (following.startswith("\n") and _QUOTED.match(following.lstrip("\n "))):
            return "\n\n".join(kept)  # a quote with no marks runs to the end
    return "\n\n".join([*kept, text[position:]])


def _header_start(header: re.Match[str]) -> int:
    """ "On" and "le" also occur in orders: the header begins at the last one that opens a line or a sentence."""
    opening = re.escape(header[0][:2].capitalize())
    starts = [found.start() for found in re.finditer(rf"(?:^|(?<=\n)|(?<![A-Z])){opening}\s", header[0])]
    return header.start() + (starts[-1] if starts else 0)

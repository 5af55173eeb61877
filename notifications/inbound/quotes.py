"""Cuts what a player wrote from what their mail program quoted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from notifications.inbound.echoes import ANCHOR, MIN_LETTERS, Echo, Original, letters, offset_of, overlaps, trace
from notifications.inbound.headings import Heading, find_headings, set_apart
from notifications.inbound.markup import plain_entities, text_of
from notifications.inbound.mime import Mail, shortened

MAX_LINES = 6000

_INVISIBLE = re.compile("[\u00ad\u034f\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc]")
_SPACES = re.compile(r"[^\S\n]+")
_ENTITY = re.compile(r"&(?:nbsp|[lg]t|amp|quot|#\d{2,6});")
_MARKS = re.compile(r"(?:(?:Merlouf|M)?[>＞] ?)*")
_WRITTEN_OUT = re.compile(r"<(?:mailto:|https?://)[^<>\n]{0,2000}>|mailto:\S*|\[(?:image|cid):[^\[\]]{0,2000}\]")
_WRAPPED_LINK = re.compile(r"<\n?mailto:[^<>]{0,2000}(?:<[^<>\n]{0,200}>\n?)?>")
_SIGNATURE = re.compile(r"--|__|Links:")
_RUN_IN_ADVERTISEMENT = re.compile(r"(?<=[\w.!]) ?(?=Sent from my |Envoyé de(?:puis)? mon )")
_ADVERTISEMENT = re.compile(
    r"(?:Sent (?:from|with|via|using)|Get Outlook|Envoyé (?:de mon|depuis|avec|à partir d)|Obtenir Outlook"
    r"|Télécharge[rz] Outlook|Von meinem)[^,:]{0,70}|.{0,20}から送信"
)


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    depth: int


def own_words(mail: Mail, originals: Sequence[Original] = ()) -> str:
    """What the sender wrote. `originals` are the mails of ours that they may be quoting.

    The HTML part is what they saw as they typed. The text part is made from it, wrapped or with its lines run together.
    """
    plain, page = shortened(mail.body("plain")), text_of(mail.body("html"))
    if not (words := cut(page, originals)):
        return cut(plain, originals)
    opening = letters(plain[:2000])[:5]
    unrelated = (
        opening not in letters(words) and letters(words)[:5] not in letters(plain) and "html" not in plain.lower()
    )
    return (cut(plain, originals) or words) if unrelated else words


def cut(text: str, originals: Sequence[Original] = (), again: int = 3) -> str:
    """What is left is cut `again`, since a text may quote us more than once, or quote two of our mails."""
    lines = _lines(text, originals)
    texts = [line.text for line in lines]
    keys = [letters(text) for text in texts]
    echo = max((trace(texts, keys, original) for original in originals), key=lambda echo: echo.strength, default=None)
    echoed = _echoed(lines, keys, echo) if echo else set()
    headings = find_headings(texts, [bool(line.depth) or number in echoed for number, line in enumerate(lines)])
    in_heading = {number for heading in headings for number in range(heading.start, heading.end)}
    end = _start_of_unmarked_quote(lines, headings, echoed)
    kept = {number: texts[number] for number in range(end) if not lines[number].depth and number not in echoed}
    if echo and echoed:
        kept |= _typed_in_quote(lines, keys, echo, echoed, headings, originals)
        top = min(echoed)
        kept = {number: text for number, text in kept.items() if number < top or not _is_link(text)}
    words = "\n".join(_without_signatures({number: kept[number] for number in sorted(kept.keys() - in_heading)}))
    words = re.sub(r"\n{3,}", "\n\n", _WRITTEN_OUT.sub("", words)).strip()
    return words if not echoed or not again else cut(words, originals, again - 1)


def _is_link(text: str) -> bool:
    return "://" in text and not letters(text)


def _lines(text: str, originals: Sequence[Original]) -> list[_Line]:
    text = _SPACES.sub(" ", _INVISIBLE.sub("", _ENTITY.sub(lambda entity: plain_entities(entity[0]), text)))
    text = _WRAPPED_LINK.sub(lambda link: link[0].replace("\n", ""), text)
    text = _RUN_IN_ADVERTISEMENT.sub("\n", re.sub(r"\n(?=<mailto:)", " ", text))
    rows = [row.strip() for row in re.sub(r"\n[ \n]{3,}", "\n\n", text).split("\n")]
    if len(rows) > MAX_LINES:
        rows = rows[: MAX_LINES // 2] + rows[-MAX_LINES // 2 :]
    lines = []
    for number, row in enumerate(rows):
        marks = _MARKS.match(row)
        assert marks
        depth, row = marks[0].count(">") + marks[0].count("＞"), row[marks.end() :]
        if row.startswith("|") and sum(other.startswith("|") for other in rows[max(number - 1, 0) : number + 2]) > 1:
            depth, row = 1, row[1:]
        pieces = [row] if depth else set_apart(row).split("\n")
        lines += [_Line(part.strip(), depth) for piece in pieces for part in _around_ours(piece, originals)]
    return lines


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


def _echoed(lines: list[_Line], keys: list[str], echo: Echo) -> set[int]:
    """The lines that quote us. An example on its own is not among them: the player copied it, to have it played."""
    echoed = set()
    for run in echo.runs():
        unmarked = [number for number in run if not lines[number].depth]
        prose = sum(len(keys[number]) for number in unmarked if not echo.original.offers(keys[number]))
        opens = echo.spans[run[0]][0] == 0 and not lines[run[0]].depth
        if prose >= ANCHOR and (len(unmarked) > 1 or opens or prose > 4 * ANCHOR):
            while len(run) > 1 and _stands_apart(lines, run[0], run[1]) and echo.original.offers(keys[run[0]]):
                run = run[1:]
            echoed.update(run)
        for number in run:
            # A long quoted line that is wrapped again spills onto a line with no mark.
            spills = number - 1 in echoed and not echo.original.ends_a_line(echo.spans[number][0])
            if lines[number].depth or spills:
                echoed.add(number)
    return echoed


def _stands_apart(lines: list[_Line], number: int, following: int) -> bool:
    return any(line.text for line in lines[number + 1 : following])


def _start_of_unmarked_quote(lines: list[_Line], headings: list[Heading], echoed: set[int]) -> int:
    """From this line on, the lack of a quote mark says nothing."""
    unmarked = [number for number in echoed if not lines[number].depth]
    is_marked = len(unmarked) < len(echoed) - len(unmarked) or not echoed
    start = len(lines) if is_marked else min(unmarked)
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if lines[heading.end - 1].depth:
            continue
        below = range(heading.end, following.start if following else len(lines))
        filled = [number for number in below if lines[number].text]
        # Some players type between the heading and the quote.
        first = next((number for number in filled if number in echoed), filled[0] if filled else None)
        if first is not None and not lines[first].depth:
            return min(start, heading.start)
    return start


def _typed_in_quote(
    lines: list[_Line],
    keys: list[str],
    echo: Echo,
    echoed: set[int],
    headings: list[Heading],
    originals: Sequence[Original],
) -> dict[int, str]:
    """What was typed among our lines and after the last of them, with nothing to set it apart."""
    first, last = min(echoed), max(echoed)
    if sum(heading.start <= last for heading in headings) > 1 or lines[first].depth > 1:
        return {}  # we are quoted within an earlier reply, whose orders are old
    typed = {number: text for number, text in echo.typed.items() if first < number <= last}
    if any(_is_our_prose(letters(text), originals) for text in typed.values()):
        typed = {}
    end = min((heading.start for heading in headings if heading.start > last), default=len(lines))
    below = [number for number in range(last + 1, end) if lines[number].depth <= lines[last].depth]
    if echo.spans[last][1] < len(echo.original.letters):
        # The quote was cut short, or its end was altered: what follows might still be ours.
        rest = "".join(keys[number] for number in below)
        if lines[last].depth or any(rest in each.letters or overlaps(rest[:2000], each.letters) for each in originals):
            return typed
    if any("mailto:" in lines[number].text and "body=" in lines[number].text for number in below):
        return typed
    return typed | {number: lines[number].text for number in below}


def _is_our_prose(key: str, originals: Sequence[Original]) -> bool:
    return len(key) >= MIN_LETTERS and any(key in each.letters and not each.offers(key) for each in originals)


def _without_signatures(kept: dict[int, str]) -> Iterator[str]:
    """A signature runs to the next quote. Each stretch of text becomes a paragraph."""
    signing = False
    for number, text in kept.items():
        if number - 1 not in kept:
            signing = False
            yield ""
        signing = signing or bool(_SIGNATURE.fullmatch(text))
        if not signing and not _ADVERTISEMENT.fullmatch(_WRITTEN_OUT.sub("", text)):
            yield text

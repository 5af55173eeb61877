"""Tells a line that a mail program wrapped from one that its writer ended."""

from collections.abc import Sequence
from itertools import takewhile

from games.language.roles import HEADS, POLITE, Role
from games.language.vocabulary import dangles, is_listed
from games.language.words import Gap, Word

# Mail programs wrap at 72 columns or more; a shorter line than this was most likely ended by its writer.
WRAPPED_LENGTH = 60
HEDGE_REACH = 4  # in words, as in "never ever let | Gnomagik ..."
_GOVERNING = frozenset({Role.NOT, Role.IF, Role.UNLESS, Role.MAYBE, Role.QUESTION, Role.REQUEST})
_LEADING = frozenset({Role.GO, Role.SELF, Role.POSSESSIVE, Role.FREE})
_NAMING = frozenset({Role.COLOUR, Role.OBJECT, Role.CURSED, Role.THING, Role.ANY, Role.NUMBER})


def unwrap(words: Sequence[Word], lines: Sequence[str]) -> None:
    for index, word in enumerate(words[1:], 1):
        previous = words[index - 1]
        if previous.role is Role.LABEL and word.gap is not Gap.PARAGRAPH and "?" not in word.before:
            word.gap = Gap.NONE
        elif word.gap is Gap.LINE and word.role is not Role.LABEL:
            full = len(lines[previous.line]) >= WRAPPED_LENGTH
            word.gap = _true_gap(words[max(index - HEDGE_REACH, 0) : index], word, full)


def breaks_off(line: Sequence[Word], full: bool) -> bool:
    """Whether the last words of a line lead on to the next, whatever that begins with."""
    last = line[-1]
    if last.closing or last.role in POLITE:
        return False
    clause = [*takewhile(lambda word: not word.gap, reversed(line))]
    near = line[-min(len(clause) + 1, HEDGE_REACH if full else 1) :]
    leads_on = full and (last.role in _LEADING or is_listed(last, "inverts"))
    return dangles(last) or leads_on or any(word.role in _GOVERNING for word in near)


def _true_gap(line: Sequence[Word], word: Word, full: bool) -> Gap:
    goes_on = not word.text[0].isupper() and word.role not in HEADS
    if word.before.strip():
        return Gap.COMMA if full and goes_on and word.before.rstrip(" \n") == "," else Gap.LINE
    joined = breaks_off(line, full) or (goes_on and (full or _cuts_a_wish(line, word)))
    return Gap.NONE if joined else Gap.LINE


def _cuts_a_wish(line: Sequence[Word], word: Word) -> bool:
    """ "Take any | two things" and "the red | fork", but not a list with one wish a line."""
    if len(line) < 2 or line[-1].gap >= Gap.LINE:
        return False
    roles = line[-1].role, word.role
    if set(roles) == {Role.COLOUR, Role.OBJECT}:
        return line[-2].role in (Role.ARTICLE, Role.NUMBER)
    placed = roles in ((Role.TO, Role.SPOT), (Role.TO, Role.ARTICLE), (Role.THING, Role.FROM))
    return placed or set(roles) <= _NAMING

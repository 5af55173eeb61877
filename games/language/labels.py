"""Finds the labels before orders: "2:", "beat 2", "au deuxième temps"."""

from collections.abc import Sequence
from dataclasses import replace

from games.language.phrases import joined
from games.language.roles import HEADS, LINKS, PLACES, Role
from games.language.vocabulary import is_listed
from games.language.words import Gap, Word

_LETTERS = ("a", "b", "c", "i", "ii", "iii")  # of a list
_TAGS = ("/", "°")  # after the number of a French list
_PLANNED = (Role.GNOME, Role.PASS, Role.FREE)
_COUNTING = frozenset({Role.SPOT, Role.FIGHT, Role.BUY, Role.OR, Role.TAKE, Role.PEEK, Role.ACCEPT, Role.DECLINE})


def label_of(word: Word) -> tuple[int, Role]:
    """A label's number, and what it was called: a beat, a round, or just a number."""
    assert isinstance(word.value, tuple)
    return word.value


def with_labels(words: list[Word]) -> list[Word]:
    labelled: list[Word] = []
    last = index = 0
    mark = ""  # what followed the last number of the list
    while index < len(words):
        word, pair = words[index], words[index : index + 2]
        roles = tuple(each.role for each in pair if each is word or not each.gap)
        if roles in ((Role.BEAT, Role.NUMBER), (Role.ROUND, Role.NUMBER)) and _is_count(pair[1]):
            word = joined(pair, Role.LABEL, (pair[1].number, word.role))
        elif roles[1:] == (Role.NUMBER,) and (_names_beat(words, index, last) or _names_offer(words, index)):
            last, mark = pair[1].number, pair[1].closing
            word = joined(pair, Role.LABEL, (last, Role.NUMBER))
        elif word.opens_line and (place := _place_in_plan(word)) and _next_role(words, index) in _PLANNED:
            word = replace(word, role=Role.LABEL, value=(place, Role.NUMBER))
        elif word.key in _LETTERS and _is_bullet(word):
            word = replace(word, role=Role.THEN)
        elif roles in ((Role.ORDINAL, Role.BEAT), (Role.ORDINAL, Role.ROUND)):
            word = joined(pair, Role.LABEL, (word.number, pair[1].role))
        elif word.role is Role.ORDINAL and len(roles) == 2 and word.number > 1 and is_listed(pair[1], "beat_word"):
            word = joined(pair, Role.LABEL, (word.number, Role.NUMBER))
        elif word.role is Role.ORDINAL and _next_role(words, index) in _PLANNED:
            first = word.number == 1
            word = replace(word, role=Role.THEN if first else Role.LABEL, value=(word.number, Role.NUMBER))
        elif word.role is Role.NUMBER and word.key.isdigit() and _is_label(words, index, last, mark):
            last, mark = word.number, word.closing
            word = replace(word, role=Role.LABEL, value=(last, Role.NUMBER))
        elif word.role is Role.NUMBER and _is_spot_or_label(words, index, last):
            word = replace(word, role=Role.UNKNOWN)
        index += 2 if word.end > words[index].end else 1
        labelled.append(word)
    return labelled


def _is_bullet(letter: Word) -> bool:
    return letter.closing == ")" or (letter.closing == "." and (letter.opens_line or len(letter.key) > 1))


def _place_in_plan(word: Word) -> int:
    """The number of "Two:" or "2/3", and 0 for any other word."""
    if word.role is Role.NUMBER and word.key.isalpha() and word.closing == ":":
        return word.number
    return int(word.key[0]) if word.key in ("1/3", "2/3", "3/3") else 0


def _names_beat(words: Sequence[Word], index: int, last: int) -> bool:
    """ "Move 2: ...", or the "#2" of a numbered list."""
    word, number = words[index : index + 2]
    if _next_role(words, index + 1) not in (*_PLANNED, Role.BUY) or "\n" in number.after:
        return False
    if word.role is Role.SPOT:
        heads_list = last > 0 or not any(each.role is Role.GNOME for each in words[max(index - 30, 0) : index])
        return word.opens_line and number.number == last + 1 and heads_list
    return is_listed(word, "beat_word") and number.key.isdigit()


def _names_offer(words: Sequence[Word], index: int) -> bool:
    """ "Offer 2: yes"."""
    word, number = words[index : index + 2]
    answered = _next_role(words, index + 1) in (Role.ACCEPT, Role.DECLINE, Role.YES, Role.NO)
    opens = word.role in (Role.OFFER, Role.PACT) and word.gap >= Gap.LINE
    return opens and answered and number.key.isdigit() and words[index + 2].gap <= Gap.COMMA


def _is_count(word: Word) -> bool:
    """Not the article of "ce tour un rouge"."""
    return word.key.isdigit() or word.number > 1 or bool(word.closing) or not word.adjective_follows


def _next_role(words: Sequence[Word], index: int) -> Role | None:
    return next((word.role for word in words[index + 1 : index + 8] if word.role not in LINKS), None)


def _counts_on(number: Word, last: int) -> bool:
    return 0 < last == number.number - 1


def _is_label(words: Sequence[Word], index: int, last: int, mark: str) -> bool:
    word, role = words[index], _next_role(words, index)
    if role is None or word.number > 9:
        return False
    counts_on = _counts_on(word, last)
    alike = counts_on and word.closing == mark
    marked = word.closing[:1] in (":", ")") or (alike and mark not in ("", ".", ","))
    previous = words[index - 1].role if index and not word.before.strip() else None
    if (marked or (counts_on and word.closing == ".")) and word.opens_line and previous is not Role.SPOT:
        return True
    if previous in _COUNTING or (previous is Role.AND and not marked):
        return False
    begins_order = role in HEADS | PLACES | {Role.STANCE}
    same_line = words[index + 1].line == word.line
    if word.opens_line:
        return (same_line and word.closing == ".") or (begins_order and (same_line or word.closing in _TAGS))
    if marked:
        return begins_order and ("(" not in word.before or counts_on)
    in_list = words[index - 1].role is Role.NUMBER and word.gap < Gap.SENTENCE
    apart = not in_list or (alike and not word.gap)
    return begins_order and same_line and apart and counts_on


def _is_spot_or_label(words: Sequence[Word], index: int, last: int) -> bool:
    """The 2 of "1. Gnoboule hall take spots 1, 2. Gnomagik ..." has two readings."""
    word = words[index]
    openings = HEADS | PLACES if word.closing else HEADS
    if not index or words[index - 1].role is not Role.NUMBER or _next_role(words, index) not in openings:
        return False
    lacks_its_sign = index > 1 and words[index - 2].key == "#" and not word.gap
    return _counts_on(word, last) or word.after[:1] in _TAGS or lacks_its_sign

"""Finds the labels before orders: "2:", "beat 2", "au deuxième temps"."""

from collections.abc import Sequence
from dataclasses import replace

from games.language.phrases import joined
from games.language.roles import HEADS, LINKS, PLACES, Role
from games.language.vocabulary import is_listed
from games.language.words import Gap, Word

_LETTERS = ("a", "b", "c", "i", "ii", "iii")  # of a list
_COUNTING = frozenset({Role.SPOT, Role.FIGHT, Role.BUY, Role.OR, Role.TAKE, Role.PEEK, Role.ACCEPT, Role.DECLINE})


def label_of(word: Word) -> tuple[int, Role]:
    """A label's number, and what it was called: a beat, a round, or just a number."""
    assert isinstance(word.value, tuple)
    return word.value


def with_labels(words: list[Word]) -> list[Word]:
    labelled: list[Word] = []
    last = index = 0
    while index < len(words):
        word, pair = words[index], words[index : index + 2]
        roles = tuple(each.role for each in pair if each is word or not each.gap)
        if roles in ((Role.BEAT, Role.NUMBER), (Role.ROUND, Role.NUMBER)) and _is_count(pair[1]):
            word = joined(pair, Role.LABEL, (pair[1].number, word.role))
        elif roles[1:] == (Role.NUMBER,) and (_names_beat(words, index, last) or _names_offer(words, index)):
            last = pair[1].number
            word = joined(pair, Role.LABEL, (last, Role.NUMBER))
        elif word.key in _LETTERS and _is_bullet(word):
            word = replace(word, role=Role.THEN)
        elif roles in ((Role.ORDINAL, Role.BEAT), (Role.ORDINAL, Role.ROUND)):
            word = joined(pair, Role.LABEL, (word.number, pair[1].role))
        elif word.role is Role.ORDINAL and len(roles) == 2 and word.number > 1 and is_listed(pair[1], "beat_word"):
            word = joined(pair, Role.LABEL, (word.number, Role.NUMBER))
        elif word.role is Role.ORDINAL and _next_role(words, index) in (Role.GNOME, Role.PASS, Role.FREE):
            first = word.number == 1
            word = replace(word, role=Role.THEN if first else Role.LABEL, value=(word.number, Role.NUMBER))
        elif word.role is Role.NUMBER and word.key.isdigit() and _is_label(words, index, last):
            last = word.number
            word = replace(word, role=Role.LABEL, value=(last, Role.NUMBER))
        index += 2 if word.end > words[index].end else 1
        labelled.append(word)
    return labelled


def _is_bullet(letter: Word) -> bool:
    return letter.closing == ")" or (letter.closing == "." and (letter.opens_line or len(letter.key) > 1))


def _names_beat(words: Sequence[Word], index: int, last: int) -> bool:
    """ "Move 2: ...", or the "#2" of a numbered list."""
    word, number = words[index : index + 2]
    if _next_role(words, index + 1) not in (Role.GNOME, Role.PASS, Role.FREE, Role.BUY) or "\n" in number.after:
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


def _is_label(words: Sequence[Word], index: int, last: int) -> bool:
    word, role = words[index], _next_role(words, index)
    if role is None or word.number > 9:
        return False
    marked = word.closing[:1] in (":", ")")
    previous = words[index - 1].role if index and not word.before.strip() else None
    counts_on = word.closing == "." and 0 < last == word.number - 1
    if (marked or counts_on) and word.opens_line and previous is not Role.SPOT:
        return True
    if previous in _COUNTING or (previous is Role.AND and not marked):
        return False
    begins_order = role in HEADS | PLACES | {Role.STANCE}
    same_line = words[index + 1].line == word.line
    if word.opens_line:
        return marked or (same_line and (begins_order or word.closing == "."))
    if marked:
        return begins_order and ("(" not in word.before or 0 < last == word.number - 1)
    in_list = words[index - 1].role is Role.NUMBER and word.gap < Gap.SENTENCE
    return begins_order and same_line and not in_list and 0 < last == word.number - 1

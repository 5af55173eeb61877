"""Later beats that are ordered without a gnome's name or a label in front."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from games.language.roles import DEEDS, HEADS, JOINTS, LINKS, PLACES, TARGETS, Role
from games.language.vocabulary import is_listed
from games.language.words import Gap, Word

LOOK_AHEAD = 7  # in words


def settle_pronouns(words: Sequence[Word]) -> None:
    """In "Gnoboule takes a red in the hall. Then he goes to the study", "he" begins the next beat's order."""
    gnome: Word | None = None
    said: set[Role] = set()
    for index, word in enumerate(words):
        whole = said & PLACES and said & (DEEDS | TARGETS) and Role.HIDE not in said
        if gnome and whole and is_listed(word, "third_person") and _moves_on(words, index):
            word.role, word.value = Role.GNOME, gnome.value
        if word.role in HEADS - {Role.LABEL} or word.role in (Role.PLAYER, Role.UNKNOWN):  # "he" may be Merlin
            gnome, said = word if word.role is Role.GNOME else None, set()
        said.add(word.role)


def _moves_on(words: Sequence[Word], index: int) -> bool:
    way = list(takewhile(lambda word: word.role in LINKS - JOINTS, words[index + 1 : index + LOOK_AHEAD]))
    arrives = any(word.role in PLACES for word in words[index + 1 + len(way) : index + 2 + len(way)])
    return words[index - 1].role in (Role.THEN, Role.SEQUEL, Role.LABEL) and bool(way) and arrives


def with_labelled_passes(words: Sequence[Word]) -> list[Word]:
    """ "Pass on beats 2 and 3" is "2: pass, 3: pass"."""
    result: list[Word] = []
    index = 0
    while index < len(words):
        word = words[index]
        numbers, length = _beats_named(words, index + 1) if word.role is Role.PASS else ([], 0)
        for number, gap in zip(numbers, (word.gap, Gap.COMMA), strict=False):
            label = replace(number, role=Role.LABEL, value=(number.value, Role.BEAT), gap=gap)
            result += [label, replace(word, gap=Gap.NONE, after=words[index + length].after)]
        result += [] if numbers else [word]
        index += 1 + length
    return result


def _beats_named(words: Sequence[Word], start: int) -> tuple[list[Word], int]:
    """The numbers of "on beats 2 and 3" or "the second beat" if a sentence ends with that, and its length in words."""
    rest = list(takewhile(lambda word: not word.gap, words[start : start + LOOK_AHEAD]))
    named = [word for word in rest if word.role not in (Role.TO, Role.FOR, Role.ARTICLE)]
    roles = [word.role for word in named]
    ends = all(word.gap >= Gap.SENTENCE for word in words[start + len(rest) : start + len(rest) + 1])
    if ends and roles in ([Role.BEAT, Role.NUMBER], [Role.BEAT, Role.NUMBER, Role.AND, Role.NUMBER]):
        return named[1::2], len(rest)
    if ends and roles == [Role.ORDINAL, Role.BEAT]:
        return named[:1], len(rest)
    return [], 0

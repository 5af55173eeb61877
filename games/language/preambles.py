"""What leads up to the first order in its own sentence, and is no part of it."""

from collections.abc import Sequence
from itertools import takewhile

from games.language.roles import DEEDS, GAME_WORDS, HEADS, HEDGES, PLACES, POLITE, Role
from games.language.vocabulary import is_listed
from games.language.words import Gap, Word, recast, rest_of

_AFTER_PIVOT = POLITE | {Role.GNOME, Role.SELF, Role.GO, Role.FILLER, Role.THEN, Role.MY}
_BEARS_ON_ORDER = HEADS - {Role.NO, Role.DONE, Role.ASK} | {Role.STANCE, Role.IF, Role.UNLESS, Role.CAVEAT, Role.REPORT}
# "But" also carries a sentence on, so what comes before it must be further from the game.
_CARRIED_ON = GAME_WORDS | HEDGES - {Role.PAST} | {Role.PLAYER, Role.AFTERTHOUGHT}
_PUTS_OFF = frozenset({Role.FOR, Role.GO})


def settle_preamble(words: Sequence[Word]) -> None:
    """In "I need a red so Gnoboule goes to the hall and takes one", all before "so" is only a reason."""
    gnome = next((index for index, word in enumerate(words) if word.role is Role.GNOME), 0)
    rest = {word.role for word in rest_of(words, gnome)}
    start = pivot = gnome
    while start and words[start].gap < Gap.SENTENCE:
        start -= 1
    if rest & PLACES and {word.role for word in words[:start]} & GAME_WORDS == {Role.ROOM}:
        for word in words[:start]:  # "Back in the office. Gnoboule kitchen ..."
            word.role = Role.PROSE if word.role is Role.ROOM else word.role
    _settle_excuse(words[:gnome])
    while pivot > start and not is_listed(words[pivot], "pivot") and words[pivot].role in _AFTER_PIVOT:
        pivot -= 1
    if pivot > start and rest & PLACES and rest & DEEDS and _is_only_a_reason(words[start:pivot], words[pivot]):
        words[pivot].role, words[pivot].gap = Role.COURTESY, Gap.SENTENCE
        recast(words[start:pivot], Role.BECAUSE)


def _settle_excuse(words: Sequence[Word]) -> None:
    """ "I'm on shift tomorrow:" says why a plan comes now. "I'm keeping this for tomorrow:" puts it off."""
    for index, word in enumerate(words):
        if is_listed(word, "tomorrow") or is_listed(word, "busy"):
            rest = takewhile(lambda each: not each.gap and not is_listed(each, "pivot"), rest_of(words, index))
            excuse = [word, *rest]
            busy = any(is_listed(each, "busy") for each in excuse)
            if busy and not any(each.role in _PUTS_OFF or is_listed(each, "pointer") for each in excuse):
                for each in excuse:
                    each.role = Role.UNKNOWN if is_listed(each, "tomorrow") else each.role


def _is_only_a_reason(preamble: Sequence[Word], pivot: Word) -> bool:
    roles = {word.role for word in preamble}
    if pivot.role is Role.BUT:
        return roles.isdisjoint(_CARRIED_ON)
    asks = preamble[0].role is Role.QUESTION
    doubts = preamble[-1].role is Role.MAYBE or is_listed(preamble[-1], "wavers")  # "I don't think so"
    return is_listed(pivot, "pivot") and not (asks or doubts or roles & _BEARS_ON_ORDER)

"""Lifts talk out of a message before anything in it can be taken for an order."""

from collections.abc import Callable, Sequence
from functools import cache

from django.utils.translation import gettext as _

from games.language.doubts import Doubt
from games.language.lookup import look_up
from games.language.phrases import phrase_at, player_at
from games.language.readings import Context, Say
from games.language.reasons import not_alone
from games.language.roles import POLITE, Role
from games.language.vocabulary import Lexicon, Meaning, dangles, in_all_languages, lexicon_for
from games.language.words import Gap, Word, split
from games.language.wraps import WRAPPED_LENGTH, breaks_off

TABLE, PLAYER = "table", "player"
MOST_OPENINGS = 3  # looked at on one line

HoldsOrder = Callable[[str], bool]


@cache
def _openings() -> Lexicon:
    return Lexicon((text, Meaning(Role.PROSE, to)) for to in (TABLE, PLAYER) for text in in_all_languages("talk", to))


def lift_talk(text: str, context: Context, holds_order: HoldsOrder) -> tuple[str, list[Say]]:
    """The message without its talk, and that talk. Talk runs to the end of its paragraph, or to an order's line."""
    lines = text.split("\n")
    rest: list[str] = []
    says: list[Say] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        opening = _opening(line, context, holds_order)
        if opening is None:
            rest.append(line)
            continue
        start, end, listeners = opening
        if rest and not line[:start].strip() and _leads_into(rest[-1], line, context, holds_order):
            raise Doubt(not_alone(), split(line), [line])
        said = [line[end:].lstrip(" ,").removeprefix(":").strip()]
        while index < len(lines) and _continues(lines[index - 1], lines[index], context, holds_order):
            said.append(lines[index].strip())
            index += 1
        if not any(said):
            raise Doubt(_("There is nothing to pass on: write your words on the same line."), split(line))
        says += [Say(" ".join(" ".join(said).split()), seat) for seat in listeners]
        rest.append(line[:start] + "\n")
    return "\n".join(rest), says


def _opening(line: str, context: Context, holds_order: HoldsOrder) -> tuple[int, int, Sequence[int | None]] | None:
    """Where "say:" or "tell Bob" starts and ends, and who is to hear."""
    words = split(line)
    tries = 0
    for index, word in enumerate(words):
        found = phrase_at(words, index, _openings())
        if not found:
            continue
        after = index + found[1]
        seats, end = _listeners(words, after, context) if found[0].value == PLAYER else ([], after)
        to_table = found[0].value == TABLE and (words[after - 1].closing.startswith(":") or found[1] > 1)
        stranger = found[0].value == PLAYER and not seats and after < len(words) and words[after].closing[:1] == ":"
        if not (seats or to_table or stranger):
            continue
        tries += 1
        start = _start(line, words, index, context, holds_order) if tries <= MOST_OPENINGS else None
        if start is None:
            continue
        if stranger and _role_of(words[after]) is not Role.ME:
            text = line[words[after].end :].lstrip(" :")
            others = [name for seat, name in enumerate(context.names) if seat != context.seat]
            reason = _("Nobody in this match is called “%(name)s”.") % {"name": words[after].text}
            raise Doubt(reason, words[index:], [f"tell {name}: {text}" for name in others])
        if not stranger:
            return min(start, word.start), words[end - 1].end, seats or [None]
    return None


def _leads_into(previous: str, line: str, context: Context, holds_order: HoldsOrder) -> bool:
    """What only looks like talk, at the start of a wrapped line: "I would never | tell Bob that it is cursed"."""
    words = look_up(previous, context)
    if not words or words[-1].closing or previous.endswith("\n") or line.lstrip()[0].isupper():
        return False
    full = len(previous) >= WRAPPED_LENGTH
    return (full or breaks_off(words, full)) and not holds_order(previous)


def _role_of(word: Word) -> Role | None:
    meaning = lexicon_for(None).meanings.get((word.key,))
    return meaning.role if meaning else None


def _start(line: str, words: Sequence[Word], index: int, context: Context, holds_order: HoldsOrder) -> int | None:
    """Talk begins a sentence or follows an order: "I must say: well played" is not for the table."""
    word = words[index]
    if word.gap >= Gap.SENTENCE:
        return word.start
    before = look_up(line[: word.start], context)
    while before and before[-1].role in POLITE | {Role.AND, Role.THEN, Role.LABEL}:
        word = before.pop()
    plain = not before or word.gap >= Gap.SENTENCE
    return word.start if plain or holds_order(line[: word.start]) else None


def _listeners(words: Sequence[Word], index: int, context: Context) -> tuple[list[int], int]:
    seats: list[int] = []
    end = index
    while index < len(words) and (player := player_at(words, index, context)):
        end = index + player[1]
        if end < len(words) and words[end].before in ("'", "’"):  # "tell Bob's sister"
            return [], end
        seats.append(player[0])
        if end == len(words) or words[end].gap or _role_of(words[end]) is not Role.AND:
            break
        index = end + 1
    return seats, end


def _continues(previous: str, line: str, context: Context, holds_order: HoldsOrder) -> bool:
    if not line.strip() or _opening(line, context, lambda text: False):
        return False
    last = split(previous)[-1:]
    open_ended = previous.endswith((",", ":")) or any(dangles(w) and not w.closing for w in last)
    wrapped = len(previous) >= WRAPPED_LENGTH and previous[-1] not in ".!?…"
    if holds_order(line):
        if open_ended or wrapped:
            reason = _("Is this line a part of what you say, or an order? Put a blank line between talk and orders.")
            raise Doubt(reason, split(line), [line])
        return False
    words = look_up(line, context)
    signs = bool(words) and words[0].role is Role.FAREWELL and all(w.role in POLITE or w.text.istitle() for w in words)
    return open_ended or not signs

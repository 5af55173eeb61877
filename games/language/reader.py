"""From a player's message to orders, or to one clear question."""

from itertools import islice

from games.language.chatter import sift
from games.language.doubts import Doubt
from games.language.grammar import quoted, read_passages
from games.language.lookup import look_up
from games.language.quoting import own_text
from games.language.readings import Context, Reading, Unclear
from games.language.roles import DEALINGS, DEEDS, PLACES, Role
from games.language.talk import lift_talk
from games.language.writer import write

MOST_SUGGESTIONS = 3
MOST_REWRITES = 16
LONGEST_QUOTE = 300


def read(text: str, context: Context) -> Reading:
    """The orders in a message: an empty Reading if it holds none. Raises `Unclear` rather than guess."""
    try:
        return _read(text, context)
    except _Quoted as raised:
        line = raised.line if len(raised.line) <= LONGEST_QUOTE else raised.line[: LONGEST_QUOTE - 1] + "…"
        raise Unclear(raised.doubt.reason, line, _suggestions(raised, context)) from None


class _Quoted(Exception):
    """`above` and `below` are the rest of the message."""

    def __init__(self, doubt: Doubt, line: str, above: str = "", below: str = "") -> None:
        self.doubt, self.line, self.above, self.below = doubt, line, above, below


def _read(text: str, context: Context) -> Reading:
    try:
        rest, says = lift_talk(own_text(text), context, lambda line: _holds_order(line, context))
    except Doubt as doubt:
        line = "".join(word.before + word.text for word in doubt.words).strip()
        raise _Quoted(doubt, line) from None
    try:
        sifted = sift(look_up(rest, context), context)
        reading = read_passages(sifted.passages, rest, context)
        if sifted.near_miss and not (reading.orders or reading.service_orders or says):
            raise sifted.near_miss
    except Doubt as doubt:
        start = min((word.start for word in doubt.words), default=0)
        end = max((word.end + len(word.closing) for word in doubt.words), default=len(rest))
        below = f"{rest[end:].lstrip(' ?')}\n\n{write(says, context)}"
        raise _Quoted(doubt, quoted(rest, doubt.words), rest[:start], below) from None
    return Reading(reading.orders, reading.lines, (*says, *reading.service_orders), reading.corrections)


def _holds_order(line: str, context: Context) -> bool:
    """Whether a line next to talk is an order, or an attempt at one, and so not for other players to see."""
    words = look_up(line, context)
    try:
        reading = read_passages(sift(words, context).passages, line, context)
    except Doubt:
        roles = {word.role for word in words}
        begins = bool(words) and words[0].role in DEALINGS | {Role.GNOME, Role.LABEL, Role.HIDE, Role.TAKE}
        return begins or (Role.GNOME in roles and bool(roles & PLACES) and bool(roles & DEEDS))
    return bool(reading.orders or reading.service_orders)


def _suggestions(raised: _Quoted, context: Context) -> tuple[str, ...]:
    """The rewrites that read, in the service's own words. Each comes with the message's other orders, if it can."""
    found: dict[str, None] = {}
    for rewrite in islice(raised.doubt.rewrites, MOST_REWRITES):
        fits = len(rewrite) <= LONGEST_QUOTE and len(found) < MOST_SUGGESTIONS
        if fits and (alone := _rewritten(rewrite, context)):
            whole = _rewritten(f"{raised.above}{rewrite}.\n{raised.below}", context)
            found[whole if alone in whole else alone] = None
    return tuple(found)


def _rewritten(text: str, context: Context) -> str:
    try:
        reading = _read(text, context)
    except _Quoted:
        return ""
    return write((*reading.orders, *reading.service_orders), context)

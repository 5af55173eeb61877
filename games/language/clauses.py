"""Groups words into clauses, which are what is kept as an order or passed over as chatter."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from games.language.roles import DEEDS, FOREIGN, GAME_WORDS, HEADS, HEDGES, LINKS, POLITE, Role
from games.language.vocabulary import dangles
from games.language.words import Gap, Word

LONGEST_NAME = 4  # in words
_ABOUT_OTHERS = HEDGES - {Role.PAST} | {Role.PLAYER, Role.YOU, Role.YOUR}


@dataclass(slots=True)
class Clause:
    words: list[Word]
    in_signature: bool = False
    roles: frozenset[Role] = field(init=False)

    def __post_init__(self) -> None:
        self.roles = frozenset(word.role for word in self.words)

    @property
    def gap(self) -> Gap:
        return self.words[0].gap

    @property
    def polite(self) -> bool:
        """It says nothing at all: "hi", "ok then"."""
        return self.roles <= LINKS and (bool(self.roles & POLITE) or self.roles <= {Role.THEN, Role.AND, Role.FILLER})

    @property
    def plain(self) -> bool:
        """Every word of it could be a part of an order."""
        return not self.roles & FOREIGN

    @property
    def asks(self) -> bool:
        return any(mark in self.words[-1].after for mark in "?？") or "¿" in self.words[0].before

    @property
    def opening(self) -> Role | None:
        """The role of its first word that is more than a link."""
        return next((word.role for word in self.words if word.role not in LINKS), None)

    def has(self, roles: Set[Role]) -> bool:
        return not self.roles.isdisjoint(roles)

    def count(self, roles: Set[Role]) -> int:
        return sum(word.role in roles for word in self.words)


def sentences(words: Sequence[Word]) -> list[list[Clause]]:
    """A line break ends a clause but not a sentence, since the line may have been wrapped."""
    found: list[list[Clause]] = []
    signed = False
    for part in _cut(words):
        clause = Clause(part)
        if clause.has({Role.POSTSCRIPT, Role.GNOME, Role.RETRACTION}) or (clause.plain and clause.has(HEADS)):
            signed = False
        signed = signed or (bool(found) and _signs(clause))
        clause.in_signature = signed
        if clause.gap >= Gap.SENTENCE or not found:
            found.append([])
        found[-1].append(clause)
    return found


def _signs(clause: Clause) -> bool:
    """A line that says "Kind regards,", "Margaret Hall" or "Ann Green | Office Manager"."""
    first, last = clause.words[0], clause.words[-1]
    if not first.opens_line or first.before.rpartition("\n")[2].strip():
        return False
    alone = "\n" in last.after or not last.after
    if clause.roles <= POLITE:
        return alone and Role.FAREWELL in clause.roles
    if not alone and (len(clause.words) < 2 or last.closing not in ("|", "-", "–", "—", "·", "•", ",")):
        return False
    named = len(clause.words) <= LONGEST_NAME and all(word.text[0].isupper() for word in clause.words)
    return named and first.role in (Role.UNKNOWN, Role.FAREWELL) and not clause.has(HEADS | DEEDS | HEDGES)


def _cut(words: Sequence[Word]) -> Iterator[list[Word]]:
    start = 0
    for index in range(1, len(words) + 1):
        if index == len(words) or words[index].gap:
            yield from _without_asides(list(words[start:index]))
            start = index


def _without_asides(words: list[Word]) -> Iterator[list[Word]]:
    """People leave out the comma after "sorry just saw this", and before "because ..." and "thanks Priya"."""
    if start := _after_greeting(words):
        yield words[:start]
        words = words[start:]
    last_game_word = max((index for index, word in enumerate(words) if word.role in GAME_WORDS), default=0)
    for index, word in enumerate(words):
        if word.role is not Role.BECAUSE and word.role in FOREIGN:
            break
        if index and (word.role is Role.BECAUSE or (word.role is Role.FAREWELL and index > last_game_word)):
            yield words[:index]
            yield words[index:]
            return
    yield words


def _after_greeting(words: Sequence[Word]) -> int:
    """Where an order begins, after a greeting that says nothing of the game or of another player."""
    start = next((index for index, word in enumerate(words) if word.role in GAME_WORDS), 0)
    greeting = Clause(list(words[:start]))
    sent = [word.role for word in words[start : start + 6] if word.role not in LINKS][:2] == [Role.GNOME, Role.ROOM]
    if not (start and sent and words[0].role in POLITE) or greeting.plain or dangles(words[start - 1]):
        return 0
    said = Clause(greeting.words[2:]) if len(greeting.words) > 2 and words[1].role is Role.PLAYER else greeting
    ends_politely = words[start - 1].role in POLITE  # "Hi Bob hope you're well", but not "Hi Bob sends"
    return 0 if (said if ends_politely else greeting).has(_ABOUT_OTHERS) else start

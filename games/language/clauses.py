"""Groups words into clauses, which are what is kept as an order or passed over as chatter."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from games.language.roles import FOREIGN, GAME_WORDS, HEADS, LINKS, POLITE, Role
from games.language.words import Gap, Word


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
        clause.in_signature = signed
        ends_line = "\n" in part[-1].after
        if found and clause.roles <= POLITE and Role.FAREWELL in clause.roles and part[0].opens_line and ends_line:
            signed = True
        if clause.gap >= Gap.SENTENCE or not found:
            found.append([])
        found[-1].append(clause)
    return found


def _cut(words: Sequence[Word]) -> Iterator[list[Word]]:
    start = 0
    for index in range(1, len(words) + 1):
        if index == len(words) or words[index].gap:
            yield from _without_asides(list(words[start:index]))
            start = index


def _without_asides(words: list[Word]) -> Iterator[list[Word]]:
    """People leave out the comma before "because ..." and "thanks Priya"."""
    last_game_word = max((index for index, word in enumerate(words) if word.role in GAME_WORDS), default=0)
    for index, word in enumerate(words):
        if word.role is not Role.BECAUSE and word.role in FOREIGN:
            break
        if index and (word.role is Role.BECAUSE or (word.role is Role.FAREWELL and index > last_game_word)):
            yield words[:index]
            yield words[index:]
            return
    yield words

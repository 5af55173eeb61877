"""Steps through the words of one statement."""

from collections.abc import Iterable, Set

from games.language.doubts import Doubt, swapped
from games.language.reasons import unknown_word
from games.language.roles import Role
from games.language.statements import Statement
from games.language.words import Word

_APART = frozenset({Role.AND, Role.THEN, Role.ARTICLE, Role.HIS, Role.TO})


class Cursor:
    def __init__(self, statement: Statement, ignoring: Set[Role] = frozenset()) -> None:
        self.statement = statement
        self.words = [word for word in statement.words if word.role not in ignoring]
        self.index = 0

    def peek(self, ahead: int = 0) -> Word | None:
        return self.words[self.index + ahead] if 0 <= self.index + ahead < len(self.words) else None

    def at(self, *roles: Role, ahead: int = 0) -> bool:
        word = self.peek(ahead)
        return word is not None and word.role in roles

    def attached(self, *roles: Role, ahead: int = 0) -> bool:
        """Whether the word has one of these roles, with no comma, "and" or article to set it apart."""
        word = self.peek(ahead)
        return word is not None and word.role in roles and not word.gap and not word.lead & _APART

    def step(self) -> Word:
        self.index += 1
        return self.words[self.index - 1]

    def take(self, *roles: Role) -> Word | None:
        return self.step() if self.at(*roles) else None

    def take_attached(self, *roles: Role) -> Word | None:
        return self.step() if self.attached(*roles) else None

    def doubt(self, reason: str, word: Word | None = None, instead: Iterable[str] = ()) -> Doubt:
        """`instead` holds what could stand in the place of `word`."""
        written = self.statement.written
        return Doubt(reason, written, [swapped(written, word, text) for text in instead])

    def stray(self, word: Word) -> Doubt:
        return self.doubt(unknown_word(word), word, [""])

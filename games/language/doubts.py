"""How the grammar says that it will not guess."""

from collections.abc import Iterable, Sequence

from games.language.words import Word


class Doubt(Exception):
    """`words` are those to quote. `rewrites` are what may have been meant: the reader offers those that read."""

    def __init__(self, reason: str, words: Sequence[Word], rewrites: Iterable[str] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.words = words
        self.rewrites = rewrites


def text_of(words: Sequence[Word]) -> str:
    return swapped(words, None, "")


def swapped(words: Sequence[Word], old: Word | None, new: str) -> str:
    """The words as a text again, with one of them replaced."""
    pieces: list[str] = []
    for word in words:
        text = new if old and word.start == old.start else word.corrected or word.text
        pieces.append(f"{', ' if word.gap and pieces else ' '}{text}")
    return "".join(pieces).strip()

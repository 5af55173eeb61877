"""Piles to draw from. A pile has no order: each draw picks from it by the dice, which is as good as a shuffle."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct

from games.engine import dice

T = TypeVar("T", int, str)


class Deck(Struct, Generic[T]):
    name: str
    pile: tuple[T, ...]
    discards: tuple[T, ...] = ()
    draws: int = 0

    def draw(self, seed: str, count: int = 1) -> tuple[T, ...]:
        """Fewer than `count` if the pile and the discards both run out."""
        drawn: list[T] = []
        while len(drawn) < count and (self.pile or self.discards):
            if not self.pile:
                self.pile, self.discards = tuple(sorted(self.discards)), ()
            index = dice.number(seed, self.name, self.draws) % len(self.pile)
            drawn.append(self.pile[index])
            self.pile = self.pile[:index] + self.pile[index + 1 :]
            self.draws += 1
        return tuple(drawn)

    def discard(self, cards: Iterable[T]) -> None:
        self.discards += tuple(cards)

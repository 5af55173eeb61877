"""Chance, as a keyed hash of the match's seed and a label: no roll depends on Python's version or on another roll."""

import hashlib
import hmac
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def number(seed: str, *label: str | int) -> int:
    # HMAC replaces a long key by its SHA-256. Without the prefix, that would be the published hash.
    key = f"dice/{seed}".encode()
    return int.from_bytes(hmac.digest(key, "/".join(map(str, label)).encode(), "sha256"))


def roll(seed: str, *label: str | int) -> int:
    return number(seed, *label) % 6 + 1


def shuffled(things: Iterable[T], seed: str, *label: str | int) -> list[T]:
    """One number is enough: 30 things have about 2**108 orders, and it has 256 bits."""
    left, chance, result = list(things), number(seed, *label), []
    while left:
        chance, index = divmod(chance, len(left))
        result.append(left.pop(index))
    return result


def roll_off(seed: str, bonuses: dict[int, int], *label: str | int) -> tuple[int, tuple[dict[int, int], ...]]:
    """The winning seat, and each throw's dice by seat. Those tied for highest roll again."""
    throws: list[dict[int, int]] = []
    rivals = list(bonuses)
    while len(rivals) > 1:
        dice = {seat: roll(seed, *label, seat, len(throws)) for seat in rivals}
        throws.append(dice)
        highest = max(die + bonuses[seat] for seat, die in dice.items())
        rivals = [seat for seat, die in dice.items() if die + bonuses[seat] == highest]
    return rivals[0], tuple(throws)

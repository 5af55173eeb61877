"""Variety without chance: the same event is told in the same words to every reader, every time."""

from zlib import crc32

import msgspec


def pick(occasion: object, *phrasings: str, time: int = 0) -> str:
    """`time` counts the uses on one occasion, so that two in a row differ."""
    return phrasings[(crc32(msgspec.json.encode(occasion)) + time) % len(phrasings)]

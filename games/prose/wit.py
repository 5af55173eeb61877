"""Variety without chance: the same event is told in the same words to every reader, every time."""

from zlib import crc32

import msgspec


def pick(occasion: object, *phrasings: str) -> str:
    return phrasings[crc32(msgspec.json.encode(occasion)) % len(phrasings)]

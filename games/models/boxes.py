"""The boxes that matches began with."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import models

from games.engine.box import Box
from games.engine.box_file import load_box


class StoredBox(models.Model):
    digest = models.CharField(max_length=64, primary_key=True)
    content = models.TextField()  # JSON, as text because jsonb would reorder its keys

    def __str__(self) -> str:
        return self.digest[:12]

    @classmethod
    def of(cls, box: Box) -> "StoredBox":
        content = msgspec.json.encode(box)
        return cls.objects.get_or_create(digest=hashlib.sha256(content).hexdigest(), content=content.decode())[0]


@lru_cache(maxsize=32)
def box_by_digest(digest: str) -> Box:
    return msgspec.json.decode(StoredBox.objects.get(digest=digest).content, type=Box)


def host_box() -> Box:
    """The box that a new match gets."""
    return _box_at(settings.MERLOUF_BOX)


@cache
def _box_at(path: str) -> Box:
    return load_box(Path(path) if path else None)

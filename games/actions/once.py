"""A form that is sent twice acts once."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.limits import DAY
from games.models import Counter


@contextmanager
def once(key: str) -> Iterator[bool]:
    """Says whether the key is new, as an empty one always is. A refusal inside leaves the key unused."""
    with transaction.atomic():
        digest = hashlib.sha256(f"form {key}".encode()).hexdigest()
        yield not key or Counter.objects.get_or_create(key=digest, defaults={"expires_at": timezone.now() + DAY})[1]

"""How much of a limit is used."""

from django.db import models


class Counter(models.Model):
    key = models.CharField(max_length=64, primary_key=True)  # a hash, so that it names no address
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key

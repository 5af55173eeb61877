"""The browsers that have asked for push messages."""

from django.db import models
from django.utils import timezone

from games.models import Player
from games.outside import LONGEST_URL


class PushSubscription(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.URLField(max_length=LONGEST_URL, unique=True)
    p256dh = models.CharField(max_length=100)  # the browser's public key
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"subscription {self.pk}"

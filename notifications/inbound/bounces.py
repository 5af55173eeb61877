"""Stops mail to an address that refuses it for good."""

from django.utils import timezone

from games.models import Player
from notifications.inbound.incoming import Incoming
from notifications.inbound.robots import hard_bounce
from notifications.models import SentMail


def note_bounce(incoming: Incoming) -> None:
    """Anyone can forge a bounce, so it must name a mail that we did send, and to that very address."""
    if not (bounce := hard_bounce(incoming.mail)):
        return
    sent = incoming.received.answers or SentMail.objects.filter(message_id__in=bounce.message_ids).first()
    if sent and sent.recipient.lower() in bounce.addresses:
        Player.objects.filter(email=sent.recipient.lower(), bounced_at=None).update(bounced_at=timezone.now())


def note_reply(player: Player, sender: str) -> None:
    """Someone writes from the address again, and awaits an answer. If it still fails, it will bounce again."""
    if player.bounced_at and sender == player.email:
        player.bounced_at = None
        player.save(update_fields=["bounced_at"])

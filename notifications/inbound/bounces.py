"""Stops mail to an address that refuses it for good."""

from games.actions import accounts
from notifications.inbound.incoming import Incoming
from notifications.inbound.robots import hard_bounce
from notifications.models import SentMail


def heed_bounce(incoming: Incoming) -> None:
    """Anyone can forge a bounce, so it must name a mail that we did send, and to that very address."""
    if not (bounce := hard_bounce(incoming.mail)):
        return
    sent = incoming.received.answers or SentMail.objects.filter(message_id__in=bounce.message_ids).first()
    if sent and sent.recipient.lower() in bounce.addresses:
        accounts.note_bounce(sent.recipient.lower())

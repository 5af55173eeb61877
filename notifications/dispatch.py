"""Drains the outbox, and tells the clock while the relay is down, so that the time is given back."""

import logging
import time

from django.conf import settings

from games.actions import clock
from notifications import claims, delivery
from notifications.transports import Unreachable, mail

logger = logging.getLogger(__name__)

BATCH = 8
LONGEST_PAUSE_SECONDS = 15


class Dispatcher:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.relay = mail.Relay()
        self.pause = self.probe_at = 0.0

    def send_some(self, match_id: str | None = None) -> bool:
        """Says whether there may be more to send."""
        try:
            if not self.relay_is_up():
                return False
            if notices := claims.claim(BATCH, match_id):
                delivery.deliver(notices, self.relay)
                self.pause = 0
            self.relay.close_if_idle()
        except Unreachable as error:
            logger.warning("The mail relay takes nothing", extra={"reason": str(error)})
            clock.relay_failed()
            self.pause = min(2 * self.pause or 1, LONGEST_PAUSE_SECONDS)
            self.probe_at = time.monotonic() + self.pause
            return False
        return bool(notices)

    def relay_is_up(self) -> bool:
        has_nowhere_to_go = not (settings.MERLOUF_RELAY or settings.MERLOUF_LOCAL_MAILBOX)
        if has_nowhere_to_go or clock.relay_is_down():
            if time.monotonic() < self.probe_at:
                return False
            if not settings.MERLOUF_LOCAL_MAILBOX:
                mail.probe()
            clock.relay_works()
        return True

"""Drains the outbox, and tells the clock while the relay is down, so that the time is given back."""

import logging
import time

from django.conf import settings

from games.actions import clock
from notifications import claims, delivery
from notifications.models import SentMail
from notifications.transports import Unreachable, mail

logger = logging.getLogger(__name__)

BATCH, TRIAL = 16, 1
EVIDENCE = 50  # mails
LONGEST_PAUSE_SECONDS = 15


class Dispatcher:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.relay = mail.Relay()
        self.pause = self.probe_at = 0.0

    def send_some(self, match_id: str | None = None) -> bool:
        """Says whether there may be more to send."""
        try:
            if not (most := self.room()):
                return False
            if notices := claims.claim(most, match_id):
                taken = delivery.deliver(notices, self.relay)
                self.pause = 0
                if taken and most == TRIAL:
                    clock.relay_works()
                elif taken < len(notices) and why_all_is_put_off():
                    clock.relay_failed()
            self.relay.close_if_idle()
        except Unreachable as error:
            logger.warning("The mail relay takes nothing", extra={"reason": str(error)})
            clock.relay_failed()
            self.pause = min(2 * self.pause or 1, LONGEST_PAUSE_SECONDS)
            self.probe_at = time.monotonic() + self.pause
            return False
        return bool(notices)

    def room(self) -> int:
        """How many notices to take. If the relay lets us in and takes nothing, only a real mail can show it is back."""
        has_nowhere_to_go = not (settings.MERLOUF_RELAY or settings.MERLOUF_LOCAL_MAILBOX)
        if has_nowhere_to_go or clock.relay_is_down():
            if time.monotonic() < self.probe_at:
                return 0
            if settings.MERLOUF_RELAY and why_all_is_put_off():
                return TRIAL
            if not settings.MERLOUF_LOCAL_MAILBOX:
                mail.probe()
            clock.relay_works()
        return BATCH


def why_all_is_put_off() -> str:
    """The relay's answer, if since it last took a mail it has put off two addresses through no fault of theirs."""
    newest_first = SentMail.objects.order_by("-pk")
    last_taken = newest_first.filter(sent_at__isnull=False).values_list("pk", flat=True).first() or 0
    put_off = newest_first.filter(pk__gt=last_taken, notice__due_at__isnull=False).exclude(notice__error="")
    answers = put_off.values_list("recipient", "notice__error")[:EVIDENCE]
    reasons = list({to: reason for to, reason in answers if mail.may_be_for_everyone(reason)}.values())
    return reasons[0] if len(reasons) > 1 else ""

"""SMTP out: one connection to the relay, kept open between mails, and what each of its refusals means."""

import contextlib
import re
import selectors
import smtplib
import ssl
import time

from django.conf import settings

from notifications.transports import NoSuchAddress, Refused, TryLater, Unreachable

TIMEOUT_SECONDS = 30
IDLE_SECONDS = 20
MAILS_A_CONNECTION = 100  # a common limit of relays
STATUS = re.compile(r"\b5\.(\d{1,3}\.\d{1,3})\b")  # RFC 3463
DEAD_ADDRESS = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1"}
# RFC 3463's subjects 1 and 2, the address and the mailbox, save the two details that are about the sender.
ABOUT_THE_RECIPIENT = re.compile(r"\b[45]\.(1\.(?![78]\b)|2\.)\d")
OUR_QUOTA = "4.5"
# Many servers give no status, and answer 550 both for an unknown user and for a sender whom they will not serve.
OUR_FAULT = re.compile(r"relay|authenti|sender|spam|block|policy|denied|limit|quota", re.IGNORECASE)


class Relay:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.smtp: smtplib.SMTP | None = None
        self.used_at, self.carried = 0.0, 0

    def send(self, recipient: str, raw: bytes) -> None:
        """Returns once the relay has taken the mail."""
        self.close_if_idle()
        try:
            if not (self.smtp and self.is_fit(self.smtp)):
                self.close()
                self.smtp, self.carried = connect(), 0
            self.carried += 1
            self.smtp.sendmail(settings.MERLOUF_ADDRESS, [recipient], raw)
        except OSError as error:
            self.close()
            raise meaning_of(error) from error
        finally:
            self.used_at = time.monotonic()

    def is_fit(self, smtp: smtplib.SMTP) -> bool:
        """A relay may drop an open connection at any time, which says nothing of its health."""
        assert smtp.sock
        with selectors.DefaultSelector() as selector:
            selector.register(smtp.sock, selectors.EVENT_READ)
            has_hung_up = selector.select(timeout=0)
        return self.carried < MAILS_A_CONNECTION and not has_hung_up

    def close_if_idle(self) -> None:
        if self.smtp and time.monotonic() - self.used_at > IDLE_SECONDS:
            with contextlib.suppress(OSError):
                self.smtp.putcmd("QUIT")
            self.close()

    def close(self) -> None:
        if self.smtp:
            self.smtp.close()
        self.smtp = None


def probe(recipient: str = "") -> None:
    """Raises unless the relay lets us in, and accepts our address and any recipient. Nothing is sent."""
    try:
        with contextlib.closing(connect()) as smtp:
            code, answer = smtp.mail(settings.MERLOUF_ADDRESS)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, answer, settings.MERLOUF_ADDRESS)
            if recipient and (verdict := smtp.rcpt(recipient))[0] >= 400:
                raise smtplib.SMTPRecipientsRefused({recipient: verdict})
            smtp.putcmd("QUIT")
    except OSError as error:
        raise meaning_of(error) from error


def connect() -> smtplib.SMTP:
    if not (relay := settings.MERLOUF_RELAY):
        raise Unreachable("EMAIL_URL is not set")
    host, port, our_name = relay["host"], relay["port"], settings.MERLOUF_ADDRESS.partition("@")[2]
    smtp = (
        smtplib.SMTP_SSL(host, port, our_name, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context())
        if relay["use_ssl"]
        else smtplib.SMTP(host, port, our_name, timeout=TIMEOUT_SECONDS)
    )
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(smtp.close)
        if relay["use_tls"]:
            smtp.starttls(context=ssl.create_default_context())
        smtp.ehlo_or_helo_if_needed()
        if relay["username"]:
            smtp.login(relay["username"], relay["password"])
        on_failure.pop_all()
    return smtp


def meaning_of(error: OSError) -> Exception:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, answer)] = error.recipients.values()
        return meaning_for_recipient(code, said(code, answer))
    if not isinstance(error, smtplib.SMTPResponseException):
        return Unreachable(f"{type(error).__name__}: {error}")
    reason = said(error.smtp_code, error.smtp_error)
    if isinstance(error, smtplib.SMTPDataError) and error.smtp_code != 421 and status_in(reason) != OUR_QUOTA:
        return Refused(reason) if error.smtp_code >= 500 else TryLater(reason)
    return Unreachable(reason)


def meaning_for_recipient(code: int, reason: str) -> Exception:
    """In doubt it is tried again: to take our own fault for a dead address would silence every player."""
    status = status_in(reason)
    if code in (421, 530) or status == OUR_QUOTA:
        return Unreachable(reason)
    if status in DEAD_ADDRESS or (not status and code in (550, 551, 553) and not OUR_FAULT.search(reason)):
        return NoSuchAddress(reason)
    return TryLater(reason)


def may_be_for_everyone(reason: str) -> bool:
    """Whether this is an answer of the relay's that puts no blame on the recipient."""
    return reason[:3].isdecimal() and not ABOUT_THE_RECIPIENT.search(reason)


def said(code: int, answer: bytes | str) -> str:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return f"{code} {' '.join(text.replace(chr(0), '').split())}"


def status_in(reason: str) -> str:
    found = STATUS.search(reason)
    return found[1] if found else ""

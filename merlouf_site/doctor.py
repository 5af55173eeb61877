"""One check a part. Each says what it found, or raises `Ailing` with the way to mend it."""

import smtplib
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

import redis
from django.conf import settings
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.actions import clock
from games.models import Notice, Phase, Pulse
from merlouf_site import vitals
from notifications.dispatch import why_all_is_put_off
from notifications.inbound.imap import MailboxError, check_mailbox
from notifications.models import Forward, ReceivedMail
from notifications.transports import NoSuchAddress, Refused, TryLater, mail

LATE_SECONDS = 60
TIMEOUT_SECONDS = 5


class Ailing(Exception):
    def __init__(self, finding: str, remedy: str) -> None:
        self.finding, self.remedy = " ".join(finding.split()), remedy
        if "CERTIFICATE_VERIFY_FAILED" in finding:
            self.remedy = "Use the host name on the server's certificate. SSL_CERT_FILE names a private authority."


def database() -> str:
    try:
        executor = MigrationExecutor(connection)
    except Error as error:
        if connection.vendor == "sqlite":
            raise Ailing(str(error), "Check MERLOUF_HOME and its disk, or restore a backup.") from error
        raise Ailing(str(error), "Start PostgreSQL, and check DATABASE_URL.") from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        state = "out of date" if executor.loader.applied_migrations else "empty"
        raise Ailing(f"{connection.settings_dict['NAME']} is {state}", "Run `merlouf serve` or `merlouf migrate`.")
    return f"{connection.display_name}, {connection.settings_dict['NAME']}"


def broker() -> str:
    if not settings.REDIS_URL:
        return f"a folder in {settings.MERLOUF_HOME}, which every process must share"
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=TIMEOUT_SECONDS) as client:
            client.ping()
    except redis.RedisError as error:
        raise Ailing(str(error), "Start Redis, and check REDIS_URL.") from error
    return "Redis"


def worker() -> str:
    if not clock.worker_is_alive():
        remedy = "Run `merlouf serve`, or both `merlouf scheduler` and `merlouf worker`, with these same settings."
        raise Ailing("no heartbeat, so no phase is being resolved", remedy)
    waits = {
        "game": max(vitals.lateness(Phase.objects.all()), vitals.lateness(ReceivedMail.objects.all())),
        "mail": 0 if clock.relay_is_down() else vitals.lateness(Notice.objects.all()),
        "push": vitals.lateness(Forward.objects.all()),
    }
    for queue, seconds in waits.items():
        if seconds > LATE_SECONDS:
            raise Ailing(f"the {queue} queue is {seconds:.0f} s behind", f"Start one more `merlouf worker {queue}`.")
    if stuck := vitals.stuck_phases().count():
        raise Ailing(f"matches that cannot be resolved: {stuck}", "The log says why, and /admin/ lists them.")
    return "alive, and on time"


def mail_out(test_address: str | None = None) -> str:
    if settings.MERLOUF_LOCAL_MAILBOX:
        if test_address:
            raise Ailing("mail is kept on the mailbox page", "Set EMAIL_URL to send it.")
        return "kept on the mailbox page, as EMAIL_URL is not set"
    if not settings.MERLOUF_RELAY:
        raise Ailing("no mail leaves, and no deadline passes", "Set EMAIL_URL.")
    try:
        mail.probe()
        if test_address:
            with mail.connect() as smtp:
                smtp.send_message(trial_mail(test_address))
    except smtplib.SMTPRecipientsRefused as error:
        remedy = "Check that address, and that the relay lets this account write to other domains."
        raise Ailing(f"the relay refuses {test_address}: {mail.meaning_of(error)}", remedy) from error
    except (TryLater, Refused, OSError) as error:
        remedy = (
            "Check EMAIL_URL (smtp+tls:// for port 587, smtps:// for 465), and that its account may send as "
            f"{settings.MERLOUF_ADDRESS}. Many providers want an app password."
        )
        raise Ailing(str(error), remedy) from error
    if reason := why_all_is_put_off():
        remedy = "Deadlines wait meanwhile. Check the relay's log and quota, and that it lets this account relay."
        raise Ailing(f"the relay lets us in, but puts off every mail: {reason}", remedy)
    found = f"{settings.MERLOUF_RELAY['host']} takes mail from {settings.MERLOUF_ADDRESS}"
    return f"{found}, and took one for {test_address}" if test_address else found


def trial_mail(address: str) -> EmailMessage:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = f"Merlouf <{settings.MERLOUF_ADDRESS}>", address, "A trial"
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=settings.MERLOUF_ADDRESS.split("@")[1])
    message["Reply-To"] = trial_address()
    message.set_content(
        "Mail from Merlouf arrives. This one's headers show whether SPF, DKIM and DMARC passed.\n\n"
        "Now reply with a few words. If Merlouf answers within a minute, mail in works too.\n"
        "If your reply bounces because of the + in its address, set MERLOUF_PLUS_ADDRESSES=off.\n"
    )
    return message


def trial_address() -> str:
    return settings.MERLOUF_ADDRESS.replace("@", "+trial@" if settings.MERLOUF_PLUS_ADDRESSES else "@")


def replies_are_taken() -> None:
    """Only a relay that also keeps the mailbox knows. Any other failure of the relay's is a matter for mail out."""
    try:
        mail.probe(trial_address())
    except NoSuchAddress as error:
        remedy = "Check MERLOUF_ADDRESS. If its mailbox takes no + part, set MERLOUF_PLUS_ADDRESSES=off."
        raise Ailing(f"replies would bounce: {error}", remedy) from error
    except TryLater:
        pass


def mail_in(smtp_port: int) -> str:
    ways = []
    if settings.IMAP_URL:
        try:
            check_mailbox(settings.IMAP_URL)
        except MailboxError as error:
            raise Ailing(str(error), "Check IMAP_URL, and that the mailbox allows IMAP with this password.") from error
        replies_are_taken()
        read_at = Pulse.read().mailbox_read_at
        if not read_at or (timezone.now() - read_at).total_seconds() > LATE_SECONDS:
            raise Ailing("the mailbox opens, but nothing reads it", "Run `merlouf serve` or `merlouf read_imap`.")
        ways.append("IMAP")
    if settings.ANYMAIL.get("WEBHOOK_SECRET"):
        ways.append("the webhook (open, but not tried)")
    if listens(smtp_port):
        ways.append(f"SMTP on port {smtp_port}")
    if not ways:
        remedy = "Run `merlouf serve` or `merlouf listen_smtp`, or set IMAP_URL. Name another port with --smtp-port."
        raise Ailing(f"no reply can come in: nothing listens on port {smtp_port}", remedy)
    return ", ".join(ways)


def listens(port: int) -> bool:
    try:
        with smtplib.SMTP("127.0.0.1", port, "localhost", timeout=TIMEOUT_SECONDS):
            return True
    except OSError:
        return False

"""A stored mail once it has been read: who or what wrote it, and their own words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import limits
from games.errors import Refusal
from notifications.inbound import mime
from notifications.inbound.addresses import token_in
from notifications.inbound.echoes import originals_of
from notifications.inbound.quotes import own_words
from notifications.inbound.robots import Robot, robot_by_content, robot_by_headers
from notifications.models import ReceivedMail, SentMail


@dataclass(frozen=True)
class Incoming:
    received: ReceivedMail
    mail: mime.Mail
    words: str = ""
    robot: Robot | None = None

    def check_limits(self) -> None:
        """Raises a `Refusal` that names the limit."""
        match self.mail.excess:
            case mime.Excess.SIZE:
                raise Refusal(_("The limit is 10 MB a mail. Please send yours again without its attachments."))
            case mime.Excess.PARTS:
                raise Refusal(_("The limit is 100 parts a mail. Please send yours again without its attachments."))
            case mime.Excess.LEVELS:
                raise Refusal(_("The limit is 20 levels of nested parts. Please send your words in a plain reply."))
        limits.check_length(self.words)


def understand(received: ReceivedMail) -> Incoming:
    mail, sent = mime.parse(bytes(received.raw)), received.answers
    if token_in(mail.sender) is not None:
        return Incoming(received, mail, robot=Robot.LOOP)
    if robot := robot_by_headers(mail, received.null_sender, sent.subject if sent else ""):
        return Incoming(received, mail, robot=robot)
    quotable = _quotable(mail, sent) if sent else []
    words = own_words(mail, [original for each in quotable for original in originals_of(each.text, each.html)])
    return Incoming(received, mail, words, robot_by_content(mail, words))


def _quotable(mail: mime.Mail, sent: SentMail) -> list[SentMail]:
    """An address book may supply the address of one mail, in a reply that quotes another."""
    ancestors = [ancestor for ancestor in mail.ancestors[:3] if ancestor != sent.message_id]
    return [sent, *SentMail.objects.filter(message_id__in=ancestors, player=sent.player)]

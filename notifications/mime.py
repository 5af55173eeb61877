"""A letter as the bytes that travel, with every header.

It uses the `email` package's older classes, which are several times faster and never fold a long URL or id into
encoded words.
"""

import base64
import binascii
from email.header import Header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.policy import compat32
from email.utils import format_datetime

from django.conf import settings
from django.utils import timezone

from games.models import Notice
from notifications.compose import Letter
from notifications.models import SentMail
from notifications.transports import NoSuchAddress
from notifications.web.keys import unsubscribe_link

ON_THE_WIRE = compat32.clone(linesep="\r\n", max_line_length=0)
ANSWERS = (Notice.Kind.RECEIPT, Notice.Kind.PROBLEM)


def encode(mail: SentMail, letter: Letter) -> bytes:
    # "=_" occurs in neither quoted-printable nor base64, so no text can hold these boundaries.
    page: Message = text_part("html", letter.html)
    if letter.images:
        pictures = [picture_part(name, png) for name, png in letter.images.items()]
        page = MIMEMultipart("related", "=_pictures", [page, *pictures], type="text/html")
    message = MIMEMultipart("alternative", "=_forms", [text_part("plain", letter.text), page])
    for name, value in headers(mail).items():
        message[name] = value
    return message.as_bytes(policy=ON_THE_WIRE)


def headers(mail: SentMail) -> dict[str, str]:
    fields = {
        "From": f"Merlouf <{settings.MERLOUF_ADDRESS}>",
        "To": ascii_address(mail.recipient),
        "Reply-To": f"Merlouf <{mail.reply_address}>",
        "Subject": as_text(mail.subject),
        "Date": format_datetime(timezone.now()),
        "Message-ID": mail.message_id,
        "Content-Language": mail.player.language,
        "Auto-Submitted": "auto-replied" if mail.kind in ANSWERS else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "X-Merlouf-Kind": str(mail.kind),
    }
    if mail.match_id:
        domain = settings.MERLOUF_ADDRESS.partition("@")[2]
        # Every mail of a match answers one that was never sent, so the thread holds whichever of them are lost.
        root = f"<{mail.match_id}.{mail.player_id}@{domain}>"
        fields |= {
            "In-Reply-To": root,
            "References": root,
            "List-Id": f"Merlouf <{mail.match_id}.{domain}>",
            "List-Unsubscribe": f"<{unsubscribe_link(mail.player, mail.seat)}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "X-Merlouf-Match": str(mail.match_id),
        }
    if mail.kind == Notice.Kind.TURN:
        fields["X-Merlouf-Phase"] = str(mail.phase_id)
    return fields


def as_text(words: str) -> str:
    """Players name their matches, and a name may hold a line break or look like an encoded word."""
    line = " ".join(words.split())
    if line.isascii() and line.isprintable() and "=?" not in line:
        return line
    return Header(line, "utf-8", header_name="Subject").encode()


def ascii_address(address: str) -> str:
    local, _, domain = address.rpartition("@")
    try:
        return f"{local.encode('ascii').decode()}@{domain.encode('idna').decode()}"
    except UnicodeError as error:
        raise NoSuchAddress("SMTP cannot carry this address") from error


def text_part(subtype: str, text: str) -> Message:
    part = MIMENonMultipart("text", subtype, charset="utf-8")
    part["Content-Transfer-Encoding"] = "quoted-printable"
    part.set_payload(binascii.b2a_qp(text.encode()).decode())
    del part["MIME-Version"]
    return part


def picture_part(name: str, png: bytes) -> Message:
    part = MIMENonMultipart("image", "png")
    part["Content-Transfer-Encoding"] = "base64"
    part["Content-ID"] = f"<{name}>"
    part.add_header("Content-Disposition", "inline", filename=f"{name.partition('@')[0]}.png")
    part.set_payload(base64.encodebytes(png).decode())
    del part["MIME-Version"]
    return part

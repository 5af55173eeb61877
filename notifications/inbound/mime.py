"""Turns any bytes into a Mail, in time and memory that grow with their length.

The standard library reads the headers. The parts are split here, because its parser tries every open boundary on
every line and builds the whole tree before a limit can be checked.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import HeaderParser
from email.utils import collapse_rfc2231_value, getaddresses, parsedate_to_datetime
from enum import StrEnum, auto
from itertools import islice

MAX_BYTES = 10 * 1024 * 1024
MAX_PARTS = 100
MAX_LEVELS = 20
MAX_HEAD_BYTES = 128 * 1024
MAX_HEADER_CHARACTERS = 4000
MAX_TEXT_CHARACTERS = 300_000

_END_OF_HEAD = re.compile(rb"(?:\A|\n)\r?\n")
_HEADER = re.compile(rb"[!-9;-~]{1,80}[ \t]?:|From ")
_FIELD = re.compile(r"^[!-9;-~]{1,80}:.*(?:\n[ \t].*)*", re.M)
_NOT_BASE64 = bytes(set(range(256)) - set(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="))
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Mail programs write these labels for the wider charset that they really use.
_WIDER = {
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    "euc_kr": "cp949",
}
_NOT_CHARSETS = {"ascii", "idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}


class Excess(StrEnum):
    """The limit that a mail went past."""

    SIZE = auto()
    PARTS = auto()
    LEVELS = auto()


@dataclass(frozen=True, slots=True)
class Part:
    head: Message
    body: bytes

    @property
    def type(self) -> str:
        return self.head.get_content_type()

    def parameter(self, name: str) -> str:
        try:
            return collapse_rfc2231_value(self.head.get_param(name, "")).strip()
        except (ValueError, TypeError, LookupError):
            return ""

    def text(self) -> str:
        encoding = self.head.get("Content-Transfer-Encoding", "").strip().lower()
        text = decode(_unpack(self.body, encoding), self.parameter("charset"))
        if self.type == "text/html":
            return text
        if self.parameter("format").lower() == "flowed":
            return _unflow(shortened(text), self.parameter("delsp").lower() == "yes")
        return shortened(text)


@dataclass(frozen=True, slots=True)
class Mail:
    head: Message
    parts: tuple[Part, ...] = ()  # the leaves; an enclosed message is one leaf
    excess: Excess | None = None  # if set, there are headers alone

    def header(self, name: str) -> str:
        """The first header of this name, decoded, on one line."""
        return _decode_words(self.head.get(name, ""))

    def mailboxes(self, *names: str) -> list[tuple[str, str]]:
        """The names and the lower-case addresses in these headers."""
        found = []
        for name in names:
            for value in self.head.get_all(name, [])[:20]:
                with suppress(RecursionError):  # comments nest
                    found += getaddresses([" ".join(value.split())])
        return [(_decode_words(name), address.lower()) for name, address in found if "@" in address]

    @property
    def sender(self) -> str:
        return next((address for _, address in self.mailboxes("From")), "")

    @property
    def sender_name(self) -> str:
        return next((name for name, _ in self.mailboxes("From")), "")

    @property
    def message_id(self) -> str:
        return next(iter(message_ids(self.header("Message-ID"))), "")

    @property
    def date(self) -> datetime | None:
        try:
            moment = parsedate_to_datetime(self.header("Date"))
            moment.astimezone(UTC)
        except (ValueError, OverflowError, IndexError):
            return None
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

    @property
    def ancestors(self) -> list[str]:
        """The ids of the messages that this one answers, nearest first."""
        return message_ids(self.header("In-Reply-To")) + message_ids(self.header("References"))[::-1]

    def body(self, subtype: str) -> str:
        """All inline text of one subtype: Apple Mail cuts it in several parts around each photo."""
        wanted = [part for part in self.parts if part.type == f"text/{subtype}"]
        return "\n".join(part.text() for part in wanted if part.head.get_content_disposition() != "attachment")


class _Exceeded(Exception):
    def __init__(self, excess: Excess) -> None:
        self.excess = excess


def parse(raw: bytes) -> Mail:
    """Never raises: what cannot be understood is read as plain text."""
    whole = _split_head(raw.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n"))
    if len(raw) > MAX_BYTES:
        return Mail(whole.head, excess=Excess.SIZE)
    leaves = []
    try:
        for number, part in enumerate(_walk(whole, level=1)):
            if number > MAX_PARTS:
                raise _Exceeded(Excess.PARTS)
            if not part.type.startswith("multipart/"):
                leaves.append(part)
    except _Exceeded as exceeded:
        return Mail(whole.head, excess=exceeded.excess)
    return Mail(whole.head, tuple(leaves))


def parse_head(raw: bytes) -> Mail:
    return Mail(_split_head(raw[: 2 * MAX_HEAD_BYTES].removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")).head)


def body_of(raw: bytes) -> bytes:
    gap = _END_OF_HEAD.search(raw)
    return raw[gap.end() :] if gap else raw


def message_ids(text: str) -> list[str]:
    return re.findall(r"<[^<>\s]{3,250}>", text)


def shortened(text: str) -> str:
    """A person writes above or below: the middle of a huge text is quotation, or far past the limit on new text."""
    if len(text) <= MAX_TEXT_CHARACTERS:
        return text
    top, bottom = text[: MAX_TEXT_CHARACTERS * 2 // 3], text[-MAX_TEXT_CHARACTERS // 4 :]
    return f"{top}\n{bottom[bottom.find(chr(10)) + 1 :]}"


def decode(data: bytes, charset: str = "") -> str:
    """Believes the label, unless it is unknown or the bytes belie it."""
    try:
        name = codecs.lookup(charset.lower().removeprefix("x-").removesuffix("-i")).name
    except (LookupError, ValueError):
        name = "ascii"
    name = "utf-8" if name in _NOT_CHARSETS else _WIDER.get(name, name)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        name = "utf-16"
    # Latin text that happens to be valid UTF-8 is UTF-8.
    for guess in ("utf-8", name) if name in ("cp1252", "iso8859-15") else (name, "utf-8"):
        with suppress(ValueError, LookupError):
            return _printable(data.decode(guess))
    try:
        text = data.decode(name, "replace")
    except (ValueError, LookupError):
        return _printable(data.decode("cp1252", "replace"))
    if name == "utf-8" and text.replace("\ufffd", "").isascii():
        text = data.decode("cp1252", "replace")
    return _printable(text)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decode_words(value: str) -> str:
    # Raw UTF-8 and encoded words can share a header, and decode_header would mangle the first.
    def decoded(run: re.Match[str]) -> str:
        try:
            chunks = decode_header(run[0])
        except (HeaderParseError, ValueError):
            return run[0]
        return "".join(text if isinstance(text, str) else decode(text, charset or "") for text, charset in chunks)

    word = r"=\?[\w*:.-]{1,40}\?[bqBQ]\?[ ->@-~]*\?="
    return " ".join(re.sub(rf"{word}(?:\s+{word})*", decoded, value, flags=re.A).split())


def _split_head(raw: bytes) -> Part:
    if not _HEADER.match(raw) and not raw.startswith((b"\n", b"\r\n")):
        return Part(Message(), raw)
    gap = _END_OF_HEAD.search(raw)
    end, start = gap.span() if gap else (len(raw), len(raw))
    # A stray line among the headers would end them for the standard parser, and hide the Content-Type.
    fields = _FIELD.findall(decode(raw[: min(end, MAX_HEAD_BYTES)]))
    head = HeaderParser().parsestr("\n".join(map(_clipped, fields[:1000])))
    return Part(head, raw[start:])


def _clipped(field: str) -> str:
    """Both ends are kept, since References has the nearest message last."""
    half = MAX_HEADER_CHARACTERS // 2
    field = field.replace("\n", "")
    return field if len(field) <= MAX_HEADER_CHARACTERS else f"{field[:half]} {field[-half:]}"


def _walk(part: Part, level: int) -> Iterator[Part]:
    if not part.type.startswith("multipart/"):
        yield part
        return
    if level > MAX_LEVELS:
        raise _Exceeded(Excess.LEVELS)
    body = b"\n" + part.body
    marks = _boundaries(body, part.parameter("boundary").encode())
    if not marks and (seen := re.search(rb"\n--([!-~]{1,70})\r?\nContent-", body, re.I)):
        marks = _boundaries(body, seen[1])
    if not marks:
        yield Part(Message(), part.body)
        return
    yield part
    for mark, end in zip(marks, [mark.start() for mark in marks[1:]] + [len(body)], strict=True):
        if mark[1]:
            return
        yield from _walk(_split_head(body[mark.end() + 1 : end].removesuffix(b"\r")), level + 1)


def _boundaries(body: bytes, boundary: bytes) -> list[re.Match[bytes]]:
    if not 0 < len(boundary) <= 200:
        return []
    marks = re.finditer(rb"\n--" + re.escape(boundary) + rb"(--)?[ \t]*\r?(?=\n|\Z)", body)
    return list(islice(marks, MAX_PARTS + 2))


def _unpack(body: bytes, encoding: str) -> bytes:
    if encoding == "quoted-printable":
        return binascii.a2b_qp(body)
    if encoding != "base64" or b" " in body.strip().partition(b"\n")[0].strip():
        return body
    # Padding may be missing, or be followed by a footer that a relay added in clear.
    letters = body.translate(None, _NOT_BASE64).partition(b"=")[0]
    return binascii.a2b_base64(letters[: len(letters) - (len(letters) % 4 == 1)] + b"==")


def _unflow(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next one of the same quote depth."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth != open_depth or content in ("", "-- "):
            pieces.append("\n" + ">" * depth + " " * bool(depth))
        flows = content.endswith(" ") and content != "-- " and not content.isspace()
        pieces.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)[1:]

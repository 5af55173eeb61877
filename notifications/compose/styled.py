"""The HTML part. Many mail programs drop style sheets, so all but the dark colours is inlined."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from css_inline import CSSInliner
from django.conf import settings
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.prose import capital
from notifications.compose import blocks as b

MOST_BYTES = 90_000  # Gmail clips a mail at about 100 KB
LONGEST_MAILTO = 1_499
STYLES = Path(__file__).parent / "styles"
INLINER = CSSInliner(
    extra_css=(STYLES / "light.css").read_text(),
    inline_style_tags=False,
    keep_style_tags=True,
    load_remote_stylesheets=False,
)
DARK = (STYLES / "dark.css").read_text()
FRAME = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>{subject}</title><style>{dark}</style></head>
<body><div class="desk" lang="{language}">
<table role="presentation" class="frame" align="center" width="100%"><tr><td class="frame-cell">
<h1>{title}</h1>
<div class="sheet" role="main">{body}</div>
<div class="footer" role="contentinfo">{footer}</div>
</td></tr></table></div></body></html>"""


def set_html(page: b.Page, reply_to: str) -> str:
    def parts(blocks: Iterable[b.Block]) -> list[str]:
        return [
            _move(block, page.subject, reply_to) if isinstance(block, b.Move) else _block(block) for block in blocks
        ]

    body = parts(page.blocks)
    frame = {
        "language": get_language(),
        "subject": escape(page.subject),
        "dark": DARK,
        "title": escape(page.title),
        "footer": "\n".join(parts(page.footer)),
    }
    while len((html := INLINER.inline(FRAME.format(body="\n".join(body), **frame))).encode()) > MOST_BYTES:
        body.remove(max(body, key=len))
        frame["footer"] = "\n".join(
            parts(
                [
                    b.Paragraph(_("Something was too long to show. The text version of this mail has it all.")),
                    *page.footer,
                ]
            )
        )
    return html


def picture_id(png: bytes) -> str:
    """Its own for each picture: within a thread, some programs take two with one id for the same."""
    return f"board-{crc32(png):08x}@merlouf"


def mailto(address: str, subject: str, order: str) -> str | None:
    """With the thread's subject if there is room for it; none for an order too long to fit."""
    mark = ""
    if not settings.MERLOUF_PLUS_ADDRESSES:  # a button's mail answers no other, so its subject must carry the token
        address, mark = settings.MERLOUF_ADDRESS, f" [{address.partition('+')[2].partition('@')[0]}]"
    topics = (f"Re: {subject}{mark}", f"Merlouf{mark}")
    to, body = quote(address, safe="@"), quote("\r\n".join(order.splitlines()), safe="")
    links = (f"mailto:{to}?subject={quote(topic, safe='')}&body={body}" for topic in topics)
    return next((link for link in links if len(link) <= LONGEST_MAILTO), None)


def _move(move: b.Move, subject: str, reply_to: str) -> str:
    order = format_html_join("", "<code>{}</code>\n", ((line,) for line in move.order.splitlines()))
    meaning = format_html('<p class="meaning">{}</p>\n', move.meaning) if move.meaning else ""
    if link := mailto(reply_to, subject, move.order):
        return format_html(
            '{}<a class="{}" href="{}">{}</a>', meaning, "move foremost" if move.foremost else "move", link, order
        )
    return format_html('{}<p class="example">{}</p>', meaning, order)


def _block(block: b.Block) -> str:
    match block:
        case b.Heading(text):
            return format_html("<h2>{}</h2>", text)
        case b.Paragraph(text, tone, title):
            opening = format_html("<b>{}.</b> ", title) if title else ""
            return format_html('<p class="{}">{}{}</p>', tone, opening, text)
        case b.Bullets(lines, title):
            return _list(title, lines)
        case b.Lesson(title, lines):
            return format_html('<div class="lesson"><p class="title">{}</p>{}</div>', title, _list("", lines))
        case b.Speech(speaker, text):
            return format_html('<p class="speech"><b>{}</b><br>\n<span dir="auto">{}</span></p>', speaker, text)
        case b.Link(label, url, button):
            return format_html('<p><a class="{}" href="{}">{}</a></p>', "button" if button else "link", url, label)
        case b.Example(order, meaning):
            return format_html('<p class="meaning">{}</p>\n<p class="example"><code>{}</code></p>', meaning, order)
        case b.HowToSend():
            return format_html(
                '<p class="faint">{}</p>',
                _("Tap a move to get it as a reply, which you can change before you send it."),
            )
        case b.Digest(label, value):
            return format_html('<p>{}<br>\n<span class="digest">{}</span></p>', label, value)
        case b.Rows(rows):
            return f'<table role="presentation" class="rows" width="100%">{"".join(map(_row, rows))}</table>'
        case b.Board(png, alternative, _lines, known):
            picture = format_html('<img src="cid:{}" alt="{}" width="432">', picture_id(png), alternative)
            return picture + (_list(_("What you alone know"), known) if known else "")
    raise TypeError(block)


def _list(title: str, lines: Iterable[str]) -> str:
    items = format_html_join("\n", "<li>{}</li>", ((line,) for line in lines))
    return format_html("{}<ul>{}</ul>", format_html('<p class="title">{}</p>', title) if title else "", items)


def _row(row: b.Row) -> str:
    dot = format_html('<span class="dot" style="background:{}"></span>', row.paint) if row.paint else ""
    note = (
        format_html('<br>\n<span class="{}">{}</span>', "good" if row.marked else "faint", capital(row.note))
        if row.note
        else ""
    )
    return format_html(
        '<tr><td class="cell">{}<b>{}</b>{}</td>\n<td class="cell figure">{}</td></tr>\n',
        dot,
        row.name,
        note,
        row.figure,
    )

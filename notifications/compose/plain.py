"""The text part: no columns, no rules and no hard wrapping, as phones reflow it and screen readers speak it.

Only an order is ever indented, and no line begins with ">": the reading of replies relies on both.
"""

from django.utils.translation import gettext as _

from games.prose import labelled
from notifications.compose import blocks as b


def set_text(page: b.Page) -> str:
    parts = [_line(page.title), *map(_block, page.blocks), "* * *", *map(_block, page.footer)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _line(text: str) -> str:
    """Whatever a player put into the text, it stays on one line and at the margin."""
    line = " ".join(filter(None, " ".join(text.splitlines()).replace("\t", " ").split(" "))).strip()
    return f"· {line}" if line.startswith(">") else line


def _list(title: str, lines: list[str]) -> str:
    return "\n".join([_line(title)] * bool(title) + [f"- {_line(line)}" for line in lines])


def _block(block: b.Block) -> str:
    match block:
        case b.Heading(text):
            return _line(text).upper()
        case b.Paragraph(text, tone, title):
            label = _("Take care") if tone == "warning" else title
            return _line(f"{label}. {text}" if label else text)
        case b.Bullets(lines, title) | b.Lesson(title, lines):
            return _list(title, list(lines))
        case b.Speech(speaker, text):
            return _line(labelled(speaker, _("“{words}”").format(words=text)))
        case b.Link(label, value) | b.Digest(label, value):
            return f"{_line(labelled(label, ''))}\n{value}"
        case b.Move(order, meaning) | b.Example(order, meaning):
            return "\n".join([_line(meaning)] * bool(meaning) + [f"    {_line(line)}" for line in order.splitlines()])
        case b.HowToSend():
            return _("Copy an indented line into your reply, or write an order of your own.")
        case b.Rows(rows):
            return _list("", [_row(row) for row in rows])
        case b.Board(lines=lines):
            return _list("", list(lines))


def _row(row: b.Row) -> str:
    head = ", ".join(filter(None, [row.name, row.figure]))
    return labelled(head, row.note) if row.note else head

"""The answers to a player's own message."""

from django.utils.translation import gettext as _

from games.language import help_sections
from games.language.readings import Keyword
from games.queries import Sight
from games.receipts import Problem, Receipt
from notifications.compose.blocks import Block, Example, Heading, Move, Paragraph, Speech
from notifications.compose.moves import written


def receipt_blocks(sight: Sight | None, receipt: Receipt) -> list[Block]:
    blocks: list[Block] = [
        *map(Paragraph, receipt.corrections),
        *map(Paragraph, receipt.lines),
        *(Paragraph(warning, "warning") for warning in receipt.warnings),
    ]
    if receipt.question:
        blocks.append(Paragraph(receipt.question, "lead"))
        blocks += [Move(written(sight, Keyword.CONFIRM))] if sight else []
    return blocks


def problem_blocks(problem: Problem) -> list[Block]:
    blocks: list[Block] = [Speech(_("You wrote"), problem.line)] if problem.line else []
    blocks.append(Paragraph(problem.reason, "lead"))
    if problem.suggestions:
        blocks.append(
            Paragraph(
                _("You could send this instead:")
                if len(problem.suggestions) == 1
                else _("You could send one of these instead:")
            )
        )
    return blocks + [Move(suggestion) for suggestion in problem.suggestions]


def help_blocks(sight: Sight) -> list[Block]:
    blocks: list[Block] = []
    for section in help_sections(sight.context()):
        blocks.append(Heading(section.title))
        blocks += [Example(entry.example, entry.meaning) for entry in section.entries]
    return blocks

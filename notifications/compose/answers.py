"""The answers to a player's own message."""

import msgspec
from django.utils.translation import gettext as _

from games.engine.orders import Accept, Betray, Decline, Offer, ProposePact, Withdraw
from games.language import help_sections
from games.language.readings import Keyword
from games.prose import describe_order
from games.queries import Sight
from games.receipts import Problem, Receipt
from notifications.compose.blocks import Block, Example, Heading, Move, Paragraph, Speech
from notifications.compose.moves import written

DEALS = (Offer, Accept, Decline, Withdraw, ProposePact, Betray)


def without_deals(sight: Sight, receipt: Receipt) -> Receipt:
    """For a mail whose story tells of them, with what came of each."""
    told = {describe_order(sight.voice, order) for order in receipt.orders if isinstance(order, DEALS)}
    return msgspec.structs.replace(receipt, lines=tuple(line for line in receipt.lines if line not in told))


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
    if problem.suggestions and problem.code != "unknown_sender":  # whose reason is a question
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

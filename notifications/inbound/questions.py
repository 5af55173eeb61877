"""The questions that mail in asks, and that a reply of `confirm` agrees to."""

from typing import Any

from django.utils import timezone

from games.language import read
from games.language.readings import Context, Keyword, Unclear
from games.models import Player
from notifications.models import SentMail

Question = dict[str, Any]  # "mail" is the received mail that led to it


def question_of(sent: SentMail) -> Question:
    question = sent.question or (sent.notice and sent.notice.data.get("question"))
    return question if isinstance(question, dict) else {}


def keyword_in(words: str, player: Player) -> Keyword | None:
    """The one-word order that is all that a message says."""
    try:
        reading = read(words, Context((player.name,), 0, timezone.localdate(timezone=player.zone), player.language))
    except Unclear:
        return None
    keywords = [order for order in reading.service_orders if isinstance(order, Keyword)]
    return keywords[0] if len(keywords) == len(reading.service_orders) == 1 and not reading.orders else None

"""Caps on our own answers. One unanswered mail is enough to end a loop with a robot that we took for a person."""

from games import limits
from games.errors import TooMany
from games.limits import DAY, HOUR, Limit

# Reaching one of these is never told, so none needs its sentence.
LIMIT_WARNINGS = Limit("limit warnings", 1, HOUR, "-")  # a player
EMPTY_ANSWERS = Limit("empty answers", 10, DAY, "-")  # a player: "no order" in answer to an answer to "no order"
ADDRESS_QUESTIONS = Limit("address questions", 10, DAY, "-")  # a player
# The sender of a mail with no token may be forged, and we must not become a way to pester people.
UNPROMPTED_ANSWERS = Limit("unprompted answers", 10, DAY, "-")  # an address
STRANGERS = Limit("strangers", 200, DAY, "-")  # all addresses that have never been confirmed, together


def allows(cap: Limit, who: object) -> bool:
    try:
        limits.spend(cap, who)
    except TooMany:
        return False
    return True

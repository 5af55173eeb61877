"""Turns of speech that belong to the market."""

from collections.abc import Sequence

from games.language.answers import awaiting_answer
from games.language.readings import Context
from games.language.roles import DEALINGS, POLITE, TRADES, WARES, Role
from games.language.vocabulary import is_listed
from games.language.words import Gap, Word, roles_beside

_TERMS = DEALINGS | WARES | {Role.NUMBER}  # "Add a pin. Deal." accepts nothing


def settle_haggling(words: Sequence[Word], context: Context) -> None:
    assert context.view
    may_answer = bool(awaiting_answer(context.view, context)) and not any(word.role in _TERMS for word in words)
    offering = False
    for index, word in enumerate(words):
        before, after = roles_beside(words, index)
        alone = {before, after} <= POLITE | {None, Role.PLAYER}
        if offering and alone and word.closing.startswith("?") and is_listed(word, "invites"):
            # An offer is a question already: "my fork for your sock, deal?"
            word.role, word.after = Role.COURTESY, word.after.replace("?", ".")
        elif may_answer and alone and is_listed(word, "verdict"):
            word.role = Role.ACCEPT if word.role is Role.YES else Role.DECLINE  # a mere "yes" may answer anything
        offering = word.role in TRADES or (offering and word.gap < Gap.PARAGRAPH)

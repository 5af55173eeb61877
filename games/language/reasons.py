"""Says why a clause is not a plain order, and what may have been meant."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from django.utils.translation import gettext as _

from games.language.clauses import Clause
from games.language.doubts import Doubt, swapped, text_of
from games.language.readings import Context
from games.language.roles import FOREIGN, HEADS, LONERS, PLACES, Role
from games.language.spelling import look_alikes
from games.language.vocabulary import lexicon_for
from games.language.words import Word


def not_plain(clause: Clause, line: Sequence[Word], context: Context) -> Doubt:
    stranger = next((word for word in clause.words if word.role in FOREIGN), None)
    # Without what was not understood, a swap may read as a gift, or lose its bluff.
    roles = [word.role for word in line]
    gives = Role.GIVE in roles or (Role.OFFER in roles and sum(role in FOREIGN for role in roles) > 1)
    if clause.has({Role.RETRACTION, Role.AFTERTHOUGHT}):
        reason = change_of_mind()
    elif clause.has({Role.IF, Role.UNLESS}):
        reason = _("An order cannot depend on a condition. Send what is to happen in any case.")
    elif clause.asks or clause.has({Role.QUESTION}):
        reason = _("This reads as a question, and a question is never played.")
    elif clause.has({Role.NOT, Role.NO}):
        reason = _("This says what not to do. Send only what is to be done.")
    elif clause.has({Role.MAYBE, Role.CAVEAT}):
        reason = _("This does not sound decided, so we have not played it.")
    elif clause.has({Role.PAST, Role.REPORT}):
        reason = not_yours()
    elif stranger is None or (clause.has(LONERS) and not clause.has({Role.GNOME})):
        reason = not_alone()
    else:
        return Doubt(unknown_word(stranger), line, () if gives else _mended(line, stranger, context))
    return Doubt(reason, line, () if gives else _plain_parts(clause, line))


def change_of_mind() -> str:
    return _("You seem to change your mind here. Send just the order that you settle on.")


def not_alone() -> str:
    return _("If this is an order, send it as a sentence of its own.")


def not_yours() -> str:
    return _("This seems to be about another time or another player, so we have not played it.")


def unknown_word(word: Word) -> str:
    return _("We do not understand “%(word)s” here.") % {"word": word.text[:40]}


def _mended(line: Sequence[Word], stranger: Word, context: Context) -> Iterator[str]:
    known = [word for word in line if word.role not in FOREIGN or word is stranger]
    lexicon = lexicon_for(context.view.box if context.view else None)
    yield from (swapped(known, stranger, word) for word in look_alikes(stranger.key, lexicon))
    yield swapped(known, stranger, "")
    roles = {word.role for word in line}
    if Role.GNOME in roles and not roles & PLACES:
        yield from (swapped(known, stranger, room) for room in ("hall", "lounge", "kitchen"))
    elif Role.GNOME not in roles:
        yield from (swapped(known, stranger, name) for name in (*context.names, "gnoboule", "gnomalin"))


def _plain_parts(clause: Clause, line: Sequence[Word]) -> Iterator[str]:
    """The line without its hedge. What was negated, or made a condition, is left out with it."""
    if not clause.has({Role.NOT, Role.NO, Role.IF, Role.UNLESS, Role.RETRACTION, Role.AFTERTHOUGHT}):
        start = next((index for index, word in enumerate(line) if word.role in HEADS), 0)
        yield text_of([word for word in line[start:] if word.role not in FOREIGN])
        return
    if not clause.has(HEADS):
        yield text_of([word for word in line if not clause.words[0].start <= word.start <= clause.words[-1].start])
    hedge = next((word for word in clause.words if word.role in FOREIGN - {Role.UNKNOWN, Role.PROSE}), clause.words[0])
    yield text_of([word for word in line if not hedge.start <= word.start <= clause.words[-1].start])
    yield text_of([word for word in line if word.start < hedge.start])
    yield text_of(list(takewhile(lambda word: word.role is not Role.OR, line[len(clause.words) :])))

"""Answers to offers and pacts: accepting, declining, withdrawing, betraying."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from games.engine.orders import Accept, Betray, Decline, Item, Order, Withdraw
from games.engine.views import SeatView
from games.language.cursor import Cursor
from games.language.doubts import Doubt
from games.language.labels import label_of
from games.language.market import ITEMS, check_subject, read_items
from games.language.readings import Context
from games.language.roles import Role
from games.language.statements import Statement
from games.language.words import Gap, Word

_HANDING = (Role.WITH, Role.GIVE, Role.SPEND)
_VERDICTS = {Role.ACCEPT: Role.ACCEPT, Role.YES: Role.ACCEPT, Role.DECLINE: Role.DECLINE, Role.NO: Role.DECLINE}


def with_numbered_answers(found: list[Statement]) -> list[Statement]:
    """ "2: accept" answers offer 2, unless the numbers only count the lines of a list."""
    labelled = [(first.head, second) for first, second in pairwise(found) if first.head and first.of(Role.LABEL)]
    bare = [(label, answer) for label, answer in labelled if _lacks_number(answer)]
    if len(bare) < len(labelled):
        return found
    numbered = {id(answer): _numbered(label, answer) for label, answer in bare}
    return [numbered.get(id(statement), statement) for statement in found]


def _lacks_number(answer: Statement) -> bool:
    verb, *rest = answer.words
    return verb.role in _VERDICTS and (not rest or rest[0].role in _HANDING)


def _numbered(label: Word, answer: Statement) -> Statement:
    number, _kind = label_of(label)
    verb = replace(answer.words[0], role=_VERDICTS[answer.words[0].role])
    words = [verb, replace(label, key=str(number), role=Role.NUMBER, value=number, lead=frozenset()), *answer.words[1:]]
    return Statement([label, *answer.written], words, verb)


def awaiting_answer(view: SeatView, context: Context) -> dict[int, int | None]:
    """The offers and pacts that the player was shown and can answer, with their makers where these are known."""
    makers = {offer.number: offer.maker for offer in view.offers} | {pact.number: pact.maker for pact in view.pacts}
    settled = {offer.number for offer in view.offers if offer.maker == view.seat}
    settled |= {pact.number for pact in view.pacts if view.seat in pact.accepted}
    shown = makers if context.shown is None else context.shown
    return {number: makers.get(number) for number in shown if number not in settled}


def worth_suggesting(view: SeatView, context: Context, makers: Collection[int] = ()) -> list[int]:
    """Those that are still open, from the makers if any are named: the ones that were shown, or else the newer ones."""
    now = awaiting_answer(view, replace(context, shown=None))
    fitting = [number for number, maker in now.items() if not makers or maker in makers]
    return [number for number in fitting if number in awaiting_answer(view, context)] or fitting


def read_answer(statement: Statement, view: SeatView, context: Context) -> list[Order]:
    cursor = Cursor(statement, ignoring={Role.OFFER, Role.PACT, Role.SPOT, Role.POSSESSIVE, Role.YOUR, Role.MY})
    head = cursor.step()
    if head is not statement.head:
        raise cursor.stray(head)
    check_subject(statement)
    numbers = _numbers(cursor, head.role, view, context)
    give: list[Item] = []
    if head.role is Role.ACCEPT and len(numbers) == 1 and (link := cursor.take(*_HANDING)):
        while cursor.at(*ITEMS):
            give += read_items(cursor, view)
        if not give:
            raise cursor.stray(link)
    if word := cursor.peek():
        raise cursor.stray(word)
    if head.role is Role.BETRAY:
        return [Betray(number) for number in numbers] or [Betray()]
    if head.role is Role.ACCEPT:
        return [Accept(number, tuple(give)) for number in numbers]
    return [Decline(number) if head.role is Role.DECLINE else Withdraw(number) for number in numbers]


def _numbers(cursor: Cursor, verb: Role, view: SeatView, context: Context) -> list[int]:
    numbers, players, everything = [], set(), False
    while word := cursor.take(Role.NUMBER, Role.PLAYER, Role.ALL):
        if word.role is Role.NUMBER and word.key.isdigit() and Role.TO not in word.lead:
            numbers.append(word.number)
        elif word.role is Role.PLAYER and word.gap < Gap.LINE:
            players.add(word.number)
        elif word.role is Role.ALL:
            everything = True
        else:
            raise cursor.doubt(_("Give the number of each offer in figures."), word, [f", {word.value}"])
    if verb is Role.BETRAY:
        return numbers
    candidates = awaiting_answer(view, context)
    if verb is Role.WITHDRAW:
        candidates = {offer.number: offer.recipient for offer in view.offers if offer.maker == view.seat}
        candidates |= {pact.number: None for pact in view.pacts if pact.maker == view.seat}
    if cursor.statement.of(Role.PACT) and not cursor.statement.of(Role.OFFER):
        candidates = {pact.number: candidates[pact.number] for pact in view.pacts if pact.number in candidates}
    fitting = [number for number, other in candidates.items() if not players or other in players]
    if numbers and not (players and set(numbers) & set(candidates) - set(fitting)):
        return numbers
    if not numbers and (len(fitting) == 1 or (everything and fitting)):
        return fitting
    if verb is not Role.WITHDRAW:
        fitting = worth_suggesting(view, context, players)
    reason = _("Which offer do you mean? Give its number.") if fitting else _("There is no offer to answer here.")
    raise Doubt(reason, cursor.statement.written, [f"{verb} {number}" for number in fitting])

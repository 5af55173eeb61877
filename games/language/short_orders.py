"""Orders of one word, and the yeses and noes that stand for them."""

from django.utils.translation import gettext as _

from games.engine.orders import Agree, Done, Order, Pass, Undo
from games.engine.pieces import PhaseKind
from games.language.answers import worth_suggesting
from games.language.cursor import Cursor
from games.language.doubts import Doubt
from games.language.holidays import read_holiday
from games.language.readings import Context, Keyword, ServiceOrder, Substitute
from games.language.reasons import not_alone
from games.language.roles import POLITE, Role
from games.language.statements import Statement
from games.language.vocabulary import is_listed

_PLAIN: dict[Role, Order] = {Role.PASS: Pass(), Role.DONE: Done(), Role.AGREE: Agree(), Role.UNDO: Undo()}
_BEFORE_THE_MATCH = {
    Role.YES: Keyword.JOIN,
    Role.ACCEPT: Keyword.JOIN,
    Role.AGREE: Keyword.JOIN,
    Role.NO: Keyword.DECLINE,
    Role.DECLINE: Keyword.DECLINE,
    Role.PASS: Keyword.DECLINE,
}
# "I'll stop" and "I'll help" are conversation.
_IMPERSONAL = frozenset({Keyword.STOP, Keyword.HELP, Keyword.GO, Keyword.BACK, Keyword.STATUS, Keyword.START})
_AROUND = POLITE | {Role.SELF, Role.AND, Role.THEN, Role.SEQUEL, Role.STANCE, Role.ORDINAL}


def read_short(statement: Statement, context: Context) -> Order | ServiceOrder:
    head = statement.head
    assert head is not None
    if head.value is Keyword.RESIGN and (addresses := statement.of(Role.ADDRESS)):
        others = [word for word in statement.words if word.role not in (Role.KEYWORD, Role.FOR, Role.ADDRESS)]
        if others or len(addresses) > 1:
            raise Cursor(statement).stray([*others, *addresses[1:]][0])
        return Substitute(str(addresses[0].value))
    _check_alone(statement)
    if head.role is Role.HOLIDAY:
        return read_holiday(head, context)
    if isinstance(head.value, Keyword):
        return head.value
    if context.view is None:
        if is_listed(head, "calls_off"):
            return Keyword.CANCEL
        if head.role in _BEFORE_THE_MATCH:
            return _BEFORE_THE_MATCH[head.role]
        raise Doubt(_("The match has not begun."), statement.written, ["cancel"] * (head.role is Role.UNDO))
    phase = context.view.table.kind
    if head.role is Role.YES and phase is PhaseKind.LOOT:
        return Agree()
    if head.role in (Role.YES, Role.NO) or (head.role is Role.AGREE and phase is PhaseKind.MARKET):
        verb = "decline" if head.role is Role.NO else "accept"
        meant = [f"{verb} {number}" for number in worth_suggesting(context.view, context)]
        meant = meant or ["done" if phase is PhaseKind.MARKET else "auto"] * (head.role is not Role.NO)
        raise Doubt(_("We cannot tell what “%(word)s” answers.") % {"word": head.text}, statement.written, meant)
    if head.role is Role.PASS and phase is PhaseKind.MARKET:
        raise Doubt(_("To do nothing more at the market, say “done”."), statement.written, ["done"])
    return _PLAIN[head.role]


def _check_alone(statement: Statement) -> None:
    head = statement.head
    assert head is not None
    allowed = _AROUND - {Role.SELF} if head.value in _IMPERSONAL else _AROUND
    for word in statement.written:
        beside = word.role in allowed or is_listed(word, "beside_short_order")
        labelled = word.start < head.start and head.role is Role.PASS and word.role in (Role.FOR, Role.TO, Role.ARTICLE)
        # "Nice pass!" and "lol, stop" are conversation.
        remark = is_listed(word, "remark") and word.start < head.start and not word.after.strip(" ")
        teases = head.value is Keyword.STOP and word.line == head.line and not is_listed(word, "please")
        if word.start != head.start and (remark or teases or not (beside or labelled)):
            raise Doubt(not_alone(), statement.written, [head.text])

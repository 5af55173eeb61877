"""Tells orders from the chatter around them, and asks when the chatter may bear on an order.

A clause is read only if every word of it is known. Any other clause is passed over, unless it looks like an order, like
the rest of one, or like something that takes one back or makes it depend on something.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from games.engine.pieces import PhaseKind
from games.language.bearing import (
    FEW,
    NIGHT_WORDS,
    adds_manner,
    amends,
    amends_plainly,
    goes_on,
    is_near_miss,
    is_slip,
    lingers,
    names_price,
    takes_back,
    trails,
    warns,
)
from games.language.clauses import Clause, sentences
from games.language.doubts import Doubt
from games.language.readings import Context, Keyword
from games.language.reasons import not_plain
from games.language.roles import (
    DEALINGS,
    DEEDS,
    FOREIGN,
    GAME_WORDS,
    HEADS,
    HEDGES,
    LINKS,
    LONERS,
    PLACES,
    POLITE,
    STRANGERS,
    TARGETS,
    WARES,
    Role,
)
from games.language.words import Gap, Word

_NARRATION = frozenset({Role.PAST, Role.REPORT, Role.QUESTION, Role.PLAYER, Role.PROSE})
_ORDER_PARTS = GAME_WORDS | {Role.ANY, Role.NUMBER, Role.NOTHING, Role.OR, Role.YES, Role.NO, Role.ADDRESS, Role.SPEND}
_WAVERING = HEDGES - {Role.PAST} | {Role.AFTERTHOUGHT, Role.OR}
_IDLE = frozenset({Role.PEEK, Role.TAKE, Role.SPEND, Role.ALL, Role.ME, Role.YOU, Role.WITH, Role.FOR})


@dataclass(slots=True)
class Sifted:
    passages: list[list[Word]] = field(default_factory=list)  # runs of orders, with chatter between them
    near_miss: Doubt | None = None  # worth raising only if the message holds no order


def sift(words: Sequence[Word], context: Context) -> Sifted:
    sieve = _Sieve(context)
    for sentence in sentences(words):
        sieve.take(sentence)
    return sieve.sifted


class _Sieve:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.phase = context.view.table.kind if context.view else None
        self.sifted = Sifted()
        self.order: list[Word] = []  # the latest passage
        self.adjoining = False  # no chatter has come since it
        self.aside = False  # or only a reason has: "..., because I need red"
        self.warning: Clause | None = None  # chatter that bears on an order, should one come next

    def take(self, sentence: list[Clause]) -> None:
        lines = _lines(sentence)
        for number, line in enumerate(lines):
            neighbours = lines[max(number - 1, 0) : number], lines[number + 1 : number + 2]
            self._take_line(line, _is_wrapped(line, *neighbours))
        last = sentence[-1]
        trails_off = last is self.warning and last.words[-1].closing.endswith((":", "…", "..."))
        if self.warning and not trails_off and not lingers(self.warning):
            self.warning = None

    def _take_line(self, line: list[Clause], wrapped: bool) -> None:
        """`line` is as much of a sentence as stands on one line."""
        words = [word for clause in line for word in clause.words]
        roles = {word.role for word in words}
        chatty = wrapped or any(not clause.plain and clause.opening is not Role.AFTERTHOUGHT for clause in line)
        questioned = line[-1].asks and not line[-1].has({Role.QUESTION}) and not line[-1].polite
        ordering = False
        for clause in line:
            if clause.polite and not (ordering and clause.asks and len(clause.words[0].key.split()) == 1):
                if ordering or self.adjoining:
                    self.order += clause.words
            elif not self._is_order(clause, roles, chatty, ordering):
                self._pass_over(clause, words, ordering)
            elif (questioned or clause.asks) and not _only_enquires(clause):
                self._question(clause, words, ordering)
            else:
                self._keep(clause, words)
                ordering = self.phase is not None or not clause.has({Role.YES, Role.NO})

    def _is_order(self, clause: Clause, line: set[Role], chatty: bool, ordering: bool) -> bool:
        if not self.order and clause.roles & FOREIGN == {Role.AFTERTHOUGHT} and clause.has(HEADS - {Role.NO}):
            clause.words[:] = [word for word in clause.words if word.role is not Role.AFTERTHOUGHT]  # "... instead"
            clause.roles -= {Role.AFTERTHOUGHT}
        if not clause.plain:
            return False
        if clause.has({Role.GNOME}):
            return not chatty or bool(line & NIGHT_WORDS)
        if clause.has(HEADS):
            alone = not clause.has(NIGHT_WORDS | WARES | {Role.NUMBER, Role.LABEL, Role.TRAP, Role.JOKER})
            alone = alone or clause.roles & GAME_WORDS == {Role.KEYWORD}  # "..., back at 5"
            # "No thanks, no time" declines, where "no, I don't mind" may not.
            declines = any(word.role is Role.NO and " " in word.key for word in clause.words)
            wavers = line & _WAVERING - ({Role.NOT} if declines else set())
            welcomes = self.phase is None and clause.has({Role.YES, Role.NO}) and not wavers
            return not (alone and chatty) or welcomes or (ordering and clause.has({Role.PASS}))
        if not ordering and (clause.has({Role.LEAVE}) or (clause.has({Role.SELF}) and clause.roles - LINKS <= _IDLE)):
            return False  # "I'll look tonight"
        if clause.in_signature:
            return clause.has(DEEDS | {Role.STANCE})
        if clause.has(_ORDER_PARTS) and (self.adjoining or line & GAME_WORDS or self.phase is PhaseKind.LOOT):
            return ordering or not chatty or Role.GNOME in line or (self.adjoining and clause.has(DEEDS))
        # "Bob, my fork for your blue" and "Gnome: Gnomalin", but not a name under a message.
        return not chatty and bool(line & GAME_WORDS)

    def _keep(self, clause: Clause, line: list[Word]) -> None:
        if self.warning:
            raise not_plain(
                self.warning,
                [*self.warning.words, *clause.words] if self.warning.words[0].line != line[0].line else line,
                self.context,
            )
        resumes = self.aside and clause.words[0].role in (Role.THEN, Role.AND) and clause.opening is Role.HIDE
        if not (self.adjoining or resumes):
            self.order = []
            self.sifted.passages.append(self.order)
        self.order += clause.words
        self.adjoining, self.aside = True, False

    def _question(self, clause: Clause, line: list[Word], ordering: bool) -> None:
        doubt = not_plain(clause, line, self.context)
        if ordering or clause.has(GAME_WORDS - LONERS) or (self.order and clause.has({Role.PASS, Role.NO})):
            raise doubt
        self.sifted.near_miss = self.sifted.near_miss or doubt

    def _pass_over(self, clause: Clause, line: list[Word], ordering: bool) -> None:
        curious = self.phase is None and clause.asks  # "Count me in. What is this, though?"
        if curious or (clause.in_signature and not clause.has({Role.UNLESS}) and not amends_plainly(clause)):
            self.adjoining = False
            return
        if self._is_attempt(clause) or (ordering and trails(clause)):
            raise not_plain(clause, line, self.context)
        continues = self.adjoining and (goes_on(clause) or adds_manner(clause, self.order) or is_slip(clause))
        if self.order and (continues or takes_back(clause) or amends(clause) or names_price(clause, self.order)):
            raise not_plain(clause, [*self.order, *line] if self.adjoining and not ordering else line, self.context)
        if self.sifted.near_miss is None and is_near_miss(clause):
            self.sifted.near_miss = not_plain(clause, line, self.context)
        if lingers(clause) or warns(clause, first=not self.order):
            self.warning = clause
        elif self.warning and not self.warning.has({Role.IF, Role.UNLESS, Role.CAVEAT}):
            self.warning = None
        self.adjoining, self.aside = False, self.adjoining and clause.opening is Role.BECAUSE

    def _is_attempt(self, clause: Clause) -> bool:
        """An order that went wrong. To play the rest without it would be to play half a message."""
        strangers = clause.count(STRANGERS)
        if clause.has({Role.LABEL}) and clause.opening is Role.LABEL:
            return clause.has(GAME_WORDS - {Role.LABEL}) or not clause.has(_NARRATION)
        if clause.has({Role.GNOME}):
            told = clause.has(_NARRATION - {Role.PROSE, Role.PLAYER}) or clause.opening is Role.PLAYER
            if told and not (clause.opening is Role.GNOME and clause.has(PLACES) and clause.has(DEEDS)):
                return False
            if clause.asks and not clause.has(PLACES):
                return False
            sent = clause.opening is Role.GNOME or clause.has({Role.GO, Role.TO})
            return clause.has(PLACES | DEEDS | {Role.FREE}) or (
                sent and 0 < strangers <= FEW and not clause.has(_NARRATION)
            )
        if clause.has({Role.PAST, Role.QUESTION, Role.BECAUSE}) or clause.asks:
            return False
        if self.phase in (PhaseKind.MARKET, PhaseKind.LOOT):
            named = clause.has(WARES | {Role.NUMBER, Role.TRAP, Role.JOKER, Role.SUPER})
            acts = clause.has(DEALINGS | {Role.TAKE, Role.YES, Role.FOR})
            return (
                (acts and named) or clause.opening in DEALINGS or (clause.has(DEALINGS) and clause.has({Role.PLAYER}))
            )
        if clause.has({Role.BUY}):
            return clause.has({Role.GOODIE}) or (clause.opening is Role.BUY and strangers <= 1)
        if clause.has(PLACES) and clause.has({Role.TAKE, Role.HIDE}) and strangers <= FEW:
            return clause.has(TARGETS) and not clause.has({Role.PROSE})
        idle = clause.has({Role.PASS}) or clause.opening is Role.FREE
        return idle and strangers <= (not clause.has({Role.REPORT})) and not clause.has({Role.PROSE})


def _lines(sentence: list[Clause]) -> list[list[Clause]]:
    number = 0
    numbered = [(number := number + (clause.gap is Gap.LINE), clause) for clause in sentence]
    return [[clause for _number, clause in group] for _key, group in groupby(numbered, key=lambda pair: pair[0])]


def _only_enquires(clause: Clause) -> bool:
    return {word.value for word in clause.words if word.role not in POLITE} in ({Keyword.HELP}, {Keyword.STATUS})


def _is_wrapped(line: list[Clause], above: list[list[Clause]], below: list[list[Clause]]) -> bool:
    """Whether a line may be the middle of a sentence of chatter: "I left my bus / pass / at home"."""
    first = line[0].words[0]
    if above and not above[0][-1].plain and not first.text[0].isupper() and not first.before.strip():
        greeting = above[0][-1].words[0].role in POLITE and len(above[0][-1].words) <= FEW
        if not greeting:
            return True
    if below and not below[0][0].plain and not line[-1].words[-1].closing:
        following = below[0][0].words
        return following[0].text[0].islower() and following[0].role not in POLITE and len(following) > 1
    return False

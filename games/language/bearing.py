"""Whether a clause of chatter bears on the order beside it: goes on with it, amends it, takes it back, hedges it."""

from collections.abc import Sequence

from games.language.clauses import Clause
from games.language.roles import (
    DEALINGS,
    DEEDS,
    GAME_WORDS,
    HEADS,
    HEDGES,
    LINKS,
    PLACES,
    POLITE,
    STRANGERS,
    TARGETS,
    WARES,
    Role,
)
from games.language.spelling import resembles_deed
from games.language.vocabulary import is_listed
from games.language.words import Gap, Word

NIGHT_WORDS = TARGETS | PLACES | DEEDS
_CONVERSATION = POLITE | {Role.PROSE, Role.SELF, Role.PAST, Role.BECAUSE, Role.YOU, Role.ME}
_MANNERS = frozenset({Role.HIDE, Role.HIDING_PLACE, Role.FIGHT, Role.YIELD, Role.FILL, Role.GOODIE, Role.STANCE})
FEW = 2  # unknown words: with more, a clause is conversation rather than an order gone wrong


def trails(clause: Clause) -> bool:
    """Chatter on an order's own line and in its sentence, which may be more of that order."""
    if clause.opening is Role.BECAUSE:
        return clause.has({Role.IF, Role.UNLESS, Role.HIDE, Role.GNOME})
    hedges = {Role.IF, Role.UNLESS, Role.MAYBE, Role.BUT, Role.AFTERTHOUGHT, Role.OR, Role.NUMBER, Role.ANY}
    if clause.has(GAME_WORDS | hedges) or (clause.asks and not clause.has({Role.QUESTION})):
        return True
    if clause.has({Role.REPORT, Role.NOT}) and clause.count(STRANGERS) <= 1:
        return clause.words[0].role not in POLITE
    return goes_on(clause) or (clause.count(STRANGERS) <= FEW and not clause.has(_CONVERSATION))


def goes_on(clause: Clause) -> bool:
    """Chatter just after an order, which reads like the rest of it."""
    first, second, *_ = [word.role for word in clause.words if word.role not in POLITE] + [None, None]
    strangers = clause.count(STRANGERS)
    if first is Role.OR:
        return True
    if clause.has({Role.PAST, Role.QUESTION}) or clause.opening is Role.BECAUSE:
        return False
    if clause.asks and not clause.has(GAME_WORDS):
        return False
    bulleted = clause.words[0].before.rpartition("\n")[2].strip() in ("-", "–", "•", "*") and len(clause.words) == 1
    if clause.opening is Role.DECOY or (bulleted and clause.gap is Gap.LINE and clause.words[0].text.islower()):
        return strangers <= FEW
    # Its accent tells the "à" of "À table !" from an article.
    listed = first in (Role.ARTICLE, Role.NUMBER) and clause.gap < Gap.PARAGRAPH and clause.words[0].text.isascii()
    if listed or first in (Role.THEN, Role.AND, Role.HE):
        adds = first is Role.AND and second in (Role.ARTICLE, Role.NUMBER)
        short = (adds or strangers <= FEW) and not clause.has({Role.PROSE})
        return short or (first in (Role.THEN, Role.AND) and clause.has(GAME_WORDS))
    if clause.opening in NIGHT_WORDS:
        return strangers <= FEW and not clause.has({Role.PROSE}) and not _is_errand(clause)
    return clause.has(TARGETS | PLACES) and clause.has({Role.NOT, Role.AFTERTHOUGHT, Role.MAYBE, Role.BUT, Role.FOR})


def _is_errand(clause: Clause) -> bool:
    """In a paragraph of its own: "Off to pick up the kids", "I'll check again from the pub"."""
    deeds = clause.roles & (GAME_WORDS | {Role.NUMBER, Role.ORDINAL})
    fetches = deeds == {Role.TAKE} and clause.has({Role.GO, Role.TO})
    looks = deeds == {Role.PEEK} and clause.words[0].role in (Role.SELF, Role.FILLER)
    return clause.gap is Gap.PARAGRAPH and (fetches or looks)


def is_slip(clause: Clause) -> bool:
    """A lone "ride" or "past" under an order may be a phone's idea of "hide" or "pass"."""
    word = clause.words[0]
    return len(clause.words) == 1 and word.text.islower() and not clause.plain and resembles_deed(word.key)


def adds_manner(clause: Clause, order: Sequence[Word]) -> bool:
    """Chatter about the gnome that speaks of hiding, say, when the order before it did not."""
    about_gnome = clause.has({Role.HE, Role.HIS, Role.GNOME})
    return about_gnome and clause.has(_MANNERS - {word.role for word in order})


def names_price(clause: Clause, order: Sequence[Word]) -> bool:
    """Chatter after a gift, which may be the other half of a swap: "... because I want his sock"."""
    roles = {word.role for word in order}
    gift = Role.GIVE in roles and roles.isdisjoint({Role.FOR, Role.ACCEPT})
    return gift and clause.has(WARES | {Role.GIVE, Role.DECOY})


def amends(clause: Clause) -> bool:
    """Chatter anywhere after an order, which speaks of changing or adding to it."""
    if clause.has({Role.PAST, Role.QUESTION}) or clause.opening is Role.BECAUSE:
        return False
    if clause.has(_MANNERS) and clause.count(STRANGERS) <= FEW + 1:
        conditional = clause.opening in _MANNERS and clause.has({Role.IF})  # "hide if Merlin is near"
        return conditional or not clause.has({Role.PROSE}) or clause.has({Role.STANCE})
    if clause.has({Role.IF}) and (clause.has(GAME_WORDS | {Role.PLAYER}) or clause.opening in (Role.IF, Role.BUT)):
        whole = clause.has({Role.YOU, Role.ME}) or any(is_listed(word, "explains") for word in clause.words)
        fragment = clause.words[-1].closing != "," and not whole
        return clause.has(TARGETS | PLACES | _MANNERS | {Role.PLAYER, Role.PASS}) or fragment
    if clause.has({Role.AFTERTHOUGHT}):
        return clause.has(GAME_WORDS) or clause.count(STRANGERS) <= 1
    return clause.has({Role.TAKE, Role.PEEK}) and clause.has(TARGETS | {Role.ANY})


def amends_plainly(clause: Clause) -> bool:
    """Even in a signature. "Do not take any action" is a disclaimer, though."""
    of_the_game = clause.has(GAME_WORDS - {Role.TAKE, Role.PEEK})
    return of_the_game and clause.count(STRANGERS) <= 1 and clause.has(HEDGES | {Role.AFTERTHOUGHT})


def takes_back(clause: Clause) -> bool:
    bare = clause.roles - LINKS <= {Role.NOT, Role.NO, Role.MAYBE, Role.BUT, Role.OR, Role.PROSE, Role.REPORT}
    return (
        lingers(clause)
        or clause.has({Role.RETRACTION, Role.UNLESS})
        or (bare and clause.has({Role.NOT, Role.NO, Role.MAYBE}))
    )


def lingers(clause: Clause) -> bool:
    """Chatter that bears on an order in another sentence: "Only do this if Bob passes.", "Is that allowed?"."""
    strangers = clause.count(STRANGERS)
    conditional = clause.has({Role.IF, Role.UNLESS}) and clause.has(GAME_WORDS | {Role.PLAYER}) and strangers <= 1
    return (_points(clause) if clause.asks else conditional) or clause.has({Role.CAVEAT})


def _points(question: Clause) -> bool:
    """ "Is that allowed?" and "Is it?" point at the order. "Is it Friday yet?" does not."""
    strangers = question.count(STRANGERS)
    vague = not strangers and len(question.words) <= FEW + 1
    pointers = ("pointer", "weak_pointer") if vague else ("pointer",)
    return strangers <= FEW and any(is_listed(word, key) for word in question.words for key in pointers)


def warns(clause: Clause, first: bool) -> bool:
    """Chatter that would keep an order after it, in the same sentence, from being plain."""
    introduces = clause.words[-1].closing.endswith(":") or is_listed(clause.words[-1], "quotes")
    short = clause.count(STRANGERS) <= 1
    if clause.opening in (Role.IF, Role.UNLESS) or clause.has({Role.UNLESS}):
        return True
    if clause.has({Role.IF}) and (introduces or clause.has(GAME_WORDS | {Role.PLAYER})):
        return True
    if clause.opening is Role.BECAUSE:
        return False
    if clause.has({Role.RETRACTION}):
        return not first or (introduces and clause.has({Role.NOT}))
    if clause.has({Role.MAYBE, Role.REPORT, Role.QUESTION, Role.NOT, Role.PAST, Role.PLAYER}):
        apologises = clause.words[0].role in POLITE or (
            clause.has({Role.PAST, Role.NOT}) and not clause.has({Role.REPORT})
        )
        return introduces or (short and not apologises and "\n" not in clause.words[-1].after)
    return False


def is_near_miss(clause: Clause) -> bool:
    """Chatter that is so like an order that "no order found" would be a poor answer."""
    if clause.has({Role.GNOME}):
        return clause.has(PLACES | DEEDS)
    if clause.has({Role.HOLIDAY, Role.JOKER}) or (clause.has(DEALINGS) and clause.has(WARES | {Role.NUMBER})):
        return True
    return clause.has(HEADS - {Role.YES, Role.NO}) and not clause.has(STRANGERS | NIGHT_WORDS | {Role.PROSE, Role.PAST})

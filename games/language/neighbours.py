"""Settles the words whose role depends on their neighbours."""

from collections.abc import Sequence

from games.engine.orders import Stance
from games.engine.pieces import PhaseKind
from games.language.readings import LANGUAGES, Context, Keyword
from games.language.roles import DEEDS, LINKS, PLACES, POLITE, STRANGERS, WARES, Role
from games.language.vocabulary import is_listed
from games.language.words import Word, roles_beside

_VERBS = (DEEDS | {Role.GO, Role.PASS, Role.FREE}) - {Role.FIGHT, Role.PEEK}
# A name that is one slip from one of these is asked about. Any other is taken for a name.
_WEIGHTY = frozenset({Role.GNOME, Role.ROOM, Role.COLOUR, Role.HIDE, Role.FILL, Role.PASS, Role.YIELD, Role.DONE})
_NUMBERED = (Role.TAKE, Role.PEEK, Role.OFFER, Role.SPOT, Role.THING, Role.ARTICLE)  # before "no 3"
# Between "if there's a fight" and what is spent on it: "for the hiding place I put my 2 goodies".
_STAKES = LINKS | {Role.FOR, Role.HIDING_PLACE, Role.NUMBER, Role.MY}
_HARMLESS_BESIDE = {Role.IN_BATTLE: {Role.FIGHT, Role.SPEND, Role.GOODIE, Role.YIELD}, Role.IF_GONE: {Role.OR}}


def settle(words: Sequence[Word], context: Context) -> None:
    nothing_else = all(word.role in POLITE or word.role is Role.PLAYER for word in words)
    at_market = context.view is not None and context.view.table.kind is PhaseKind.MARKET
    dealing = any(word.role in (Role.PACT, Role.OFFER) for word in words)
    for index, word in enumerate(words):
        before, after = roles_beside(words, index)
        if word.role is Role.OKAY and nothing_else:
            word.role = Role.YES
        elif word.role is Role.PLAYER and word.value == context.seat:
            word.role = Role.FAREWELL
        elif at_market and is_listed(word, "closing"):
            word.role = Role.DONE
        elif (word.role is Role.TRAP and not dealing) or _is_just_ready(word):
            word.role = Role.PROSE
        elif is_listed(word, "runner_up") and after in WARES | {Role.ARTICLE, Role.NUMBER, Role.SPOT}:
            word.role = Role.OR  # "first choice the duck, second choice the towel"
        elif word.role in _HARMLESS_BESIDE:
            word.role = Role.FILLER if _is_harmless(words, index) else Role.IF
        elif is_listed(word, "either"):
            word.role = _either(words[max(index - 5, 0) : index], before, words[index + 1 : index + 6])
        elif word.role is Role.HIDE:
            _skip_scenery(words[index + 1 : index + 5])
        elif _is_name(word, before, after):
            word.role, word.corrected = Role.COURTESY if before else Role.UNKNOWN, None
        else:
            word.role = _role_between(word, before, after)


def _is_just_ready(word: Word) -> bool:
    """ "Dinner is ready" is not the "(ready)" that marks an order."""
    return word.value is Stance.READY and "(" not in word.before and not is_listed(word, "keeps_plan")


def _is_harmless(words: Sequence[Word], index: int) -> bool:
    """ "Yield if there's a fight" says nothing new. "If there's a fight, take blue" does."""
    wanted = _HARMLESS_BESIDE[words[index].role]
    following = next((word for word in words[index + 1 : index + 7] if word.role not in _STAKES), None)
    if following and following.role in wanted - {Role.OR}:
        return True
    runs_on = following is words[min(index + 1, len(words) - 1)] and following.role in DEEDS and not following.gap
    return any(word.role in wanted for word in words[max(index - 5, 0) : index]) and not runs_on


def _either(earlier: Sequence[Word], before: Role | None, later: Sequence[Word]) -> Role:
    """ "Take either red or blue" and "prend soit un rouge, soit un bleu" are decided. "Either go or ..." is not."""
    if before is Role.TAKE and any(word.role is Role.OR or is_listed(word, "either") for word in later):
        return Role.FILLER
    return Role.OR if any(is_listed(word, "either") and word.role is Role.FILLER for word in earlier) else Role.MAYBE


def _is_name(word: Word, before: Role | None, after: Role | None) -> bool:
    if word.role is Role.PLAYER:
        return before in POLITE | {Role.YES, Role.NO} and after in POLITE | {None, Role.GNOME}
    if not word.text.istitle() or after is not None or word.role in _WEIGHTY:
        return False
    signs = before in POLITE or (word.opens_line and not word.closing)
    return signs and (word.corrected is not None or is_listed(word, "given_name"))


def _role_between(word: Word, before: Role | None, after: Role | None) -> Role:
    if is_listed(word, "number_sign") and after is Role.NUMBER and before in _NUMBERED:
        return Role.SPOT
    return _as_hedge(word, before, after) or _as_link(word, before, after) or word.role


def _as_hedge(word: Word, before: Role | None, after: Role | None) -> Role | None:
    """The role of a word that, between these two, keeps its clause from being an order."""
    if word.role is Role.NO and after not in POLITE | {None, Role.PLAYER}:
        return Role.NOT
    if before in (Role.GO, Role.HIDE, Role.TAKE) and is_listed(word, "no_longer"):
        return Role.NOT  # "il se cache plus"
    if before is Role.SELF and after is None and is_listed(word, "wavers"):
        return Role.MAYBE  # "..., I think"
    if before is Role.SELF and is_listed(word, "participle"):
        return Role.PAST  # "I accepted"
    if is_listed(word, "auxiliary") and word.text.isascii() and after in _VERBS - {Role.HIDING_PLACE}:
        return Role.PAST  # without its accent, "a piqué" looks like "pique"
    if word.value is Keyword.BACK and (before in WARES or after in (Role.FROM, Role.TO)):
        return Role.PROSE  # "I want my fork back", "back from the office"
    if word.value is Keyword.PAUSE and before in (Role.ARTICLE, Role.NUMBER, Role.TO):
        return Role.PROSE  # "enfin une pause"
    if word.value in (*LANGUAGES, Keyword.STOP) and before in (Role.MY, Role.PROSE):
        return Role.PROSE  # "sorry for my English", "my keyboard is in French", "before my stop"
    return None


def _as_link(word: Word, before: Role | None, after: Role | None) -> Role | None:
    """The role of a word that, between these two, says less than it does alone."""
    if word.value is Keyword.GO and not {before, after} <= POLITE | {None}:
        return Role.GO
    if word.value is Keyword.START and before is Role.GNOME:
        return Role.GO  # "Gnomalin commence au salon"
    if word.role is Role.PASS and before in (Role.GNOME, Role.HE) and after in (Role.TO, Role.ARTICLE):
        return Role.GO  # "Gnoboule passe au salon"
    if word.role is Role.SPEND and after is Role.GNOME:
        return Role.GO  # "use Gnoboule"
    if word.role is Role.FOR and after in PLACES | _VERBS:
        return Role.TO  # "pour prendre"
    if before is Role.FIGHT and is_listed(word, "over"):
        return Role.FOR  # "a fight over the hiding place"
    if word.role is Role.ME and after is Role.TAKE and before not in (Role.FOR, None):
        return Role.FILLER  # "va me chercher"
    if word.role is Role.ALL and before in POLITE and after is None and is_listed(word, "everyone"):
        return before  # "see you all"
    if word.role is Role.TIMES and before is not Role.NUMBER and not word.after.partition("\n")[0] and after is None:
        return Role.FAREWELL  # a kiss
    if "-" not in word.text and is_listed(word, "then_without_hyphen"):
        return Role.THEN  # "puis je" is not "puis-je"
    follows = (before and after is None) or (before in (None, Role.AND) and after in (Role.HE, Role.HIDE))
    if word.role is Role.UNKNOWN and follows and is_listed(word, "afterwards"):
        return Role.THEN  # "and hide him after", "and after he hides"
    return None


def _skip_scenery(words: Sequence[Word]) -> None:
    """ "Hides under the bed" is just "hides"."""
    if not words or words[0].role not in (Role.UNDER, Role.TO):
        return
    for length, word in enumerate(words, start=1):
        if word.gap:
            return
        if length > 1 and word.role not in (Role.ARTICLE, Role.HIS, Role.NUMBER, Role.FILLER):
            under = words[0].role is Role.UNDER and word.role in STRANGERS | {Role.OBJECT}
            for each in words[:length] if under or is_listed(word, "furniture") else ():
                each.role = Role.FILLER
            return

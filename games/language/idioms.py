"""Turns of speech that span several words. Each gives its words the roles of the plain order that it stands for."""

from collections.abc import Sequence, Set
from itertools import pairwise, takewhile

from games.engine.pieces import PhaseKind
from games.language.readings import Context
from games.language.roles import DEEDS, GAME_WORDS, HEDGES, JOINTS, LINKS, PLACES, POLITE, TARGETS, Role
from games.language.vocabulary import has_ending, is_listed
from games.language.words import LONGEST_SENTENCE, Gap, Word, recast, rest_of

_SWITCHES = frozenset({Role.HIDE, Role.HIDING_PLACE, Role.FILL, Role.YIELD, Role.FIGHT})
_TACTICS = frozenset({Role.YIELD, Role.FIGHT, Role.SPEND})
_BEFORE_SPOTS = (Role.TAKE, Role.PEEK, Role.ARTICLE, Role.TO)
_BEFORE_NOUNS = (Role.WITH, Role.ARTICLE, Role.HIS, Role.MY)
_BEFORE_VERBS = (Role.GNOME, Role.HE, Role.AND, Role.THEN)


def settle_fields(words: Sequence[Word]) -> None:
    """An order laid out as a form: "Where: hall", "Hide: yes"."""
    for name, answer in pairwise(words):
        if name.closing != ":" or not name.gap or answer.line != name.line:
            continue
        evident = answer.role is Role.ROOM or (answer.role is Role.GNOME and "\n" in answer.after)
        usual = is_listed(name, "field") and answer.role not in POLITE
        if usual or (evident and name.role is Role.UNKNOWN and name.opens_line):
            name.role = Role.FILLER
        elif name.role is Role.UNKNOWN and name.opens_line and answer.role in TARGETS:
            name.role = Role.DECOY  # "Backup: blue" is a part of the order, and is asked about
        elif name.role in _SWITCHES and answer.role in (Role.YES, Role.NO) and answer.after != " ":
            name.role = name.role if answer.role is Role.YES else Role.FILLER
            answer.role = Role.FILLER


def settle_idioms(words: Sequence[Word], context: Context) -> None:
    phase = context.view.table.kind if context.view else None
    for index, word in enumerate(words):
        previous = words[index - 1] if index and word.gap < Gap.LINE else None
        if previous:
            _settle_pair(previous, word, phase)
        _settle_opening(word, previous.role if previous else None, words, index)
        if word.role is Role.REQUEST:
            _settle_request(word, [previous] if previous else [], rest_of(words, index))
        elif previous and previous.role is Role.FAREWELL and word.role is Role.FOR and not word.gap:
            _settle_thanks(_clause(words, index))
        elif previous and previous.role in (Role.YIELD, Role.GOODIE) and word.role is Role.IF:
            _settle_rivalry(_clause(words, index))
        elif is_listed(word, "asks_to_hear"):
            _settle_worry([word, *rest_of(words, index)])
        elif phase is PhaseKind.MARKET and word.role in (Role.TAKE, Role.BUT):
            word.role = _in_a_deal(word, rest_of(words, index))


def _settle_pair(first: Word, second: Word, phase: PhaseKind | None) -> None:
    if first.role is Role.GNOME and is_listed(second, "should"):
        second.role = Role.FILLER
    elif second.role is Role.GNOME and first.gap >= Gap.LINE and is_listed(first, "presents"):
        first.role = Role.FILLER  # "c'est Gnoboule qui ..."
    elif second.role is Role.COLOUR and is_listed(second, "plural") and is_listed(first, "pair"):
        first.role, first.value = Role.NUMBER, 2  # but a pair of socks is one object
    elif second.role is Role.ARTICLE and is_listed(first, "starts_with"):
        first.role = Role.THEN  # "start with the slipper"
    elif second.role is Role.FAREWELL and is_listed(first, "signs_off"):
        first.role = Role.FAREWELL  # "love Ann"
    elif first.role is Role.LABEL and is_listed(second, "copula"):
        second.role = Role.FILLER  # "my second move is ..."
    elif (phase, first.role, second.role) == (PhaseKind.NIGHT, Role.LABEL, Role.NOTHING):
        second.role = Role.PASS
    elif (phase, first.role) == (PhaseKind.NIGHT, Role.DONE) and second.role in _BEFORE_NOUNS:
        first.role = Role.PROSE  # "done with the kitchen at last"
    elif (phase, first.role, second.role) == (PhaseKind.LOOT, Role.GIVE, Role.ME):
        first.role, second.role = Role.CLAIM, Role.FILLER


def _settle_opening(word: Word, before: Role | None, words: Sequence[Word], index: int) -> None:
    """A word whose role shows only in what it leads to."""
    if word.role is Role.ORDINAL and (before in (Role.ARTICLE, Role.TAKE) or _next_is(words, index, {Role.SPOT})):
        _settle_nth_spots(word, rest_of(words, index))
    elif before is Role.GNOME and "(" in word.before and word.role in (Role.ARTICLE, Role.MY):
        _settle_epithet(_clause(words, index))
    elif word.role is Role.YOU and before in (Role.GO, Role.AND, Role.THEN) and _next_is(words, index, DEEDS):
        word.role = Role.HE  # said to the gnome: "va te cacher", "and you take a red"
    elif word.role is Role.BUT and _next_is(words, index + _next_is(words, index, {Role.HE}), _TACTICS):
        word.role = Role.AND  # "take a red, but give way"
    elif word.gap is Gap.COMMA and is_listed(word, "relative") and _next_is(words, index, DEEDS):
        word.role = Role.HE if before in (Role.GNOME, Role.ROOM) else word.role  # "Gnomalin, who takes ..."
    elif word.role is Role.THING and (word.gap or before in _BEFORE_SPOTS) and _numbers_spots(rest_of(words, index)):
        word.role = Role.SPOT
    elif word.role is not Role.PLAYER and is_listed(word, "inverts") and (word.gap or before in POLITE):
        word.role = _inverted(word, rest_of(words, index))
    elif word.role is Role.UNKNOWN and before in _BEFORE_VERBS and _is_motion(word, before, rest_of(words, index)):
        word.role = Role.GO
    elif before in (Role.HE, Role.AND) and is_listed(word, "progressive") and _next_is(words, index, DEEDS):
        sent = any(earlier.role is Role.GO for earlier in words[max(index - LONGEST_SENTENCE, 0) : index])
        word.role = Role.FILLER if sent else word.role  # "Gnomalin goes to the hall, and he is taking a red"


def _next_is(words: Sequence[Word], index: int, roles: Set[Role]) -> bool:
    return any(word.role in roles and not word.gap for word in words[index + 1 : index + 2])


def _clause(words: Sequence[Word], index: int) -> list[Word]:
    """A word, and what follows it up to any punctuation, "and" or "then"."""
    return [
        words[index],
        *takewhile(lambda word: not word.gap and word.role not in JOINTS, rest_of(words, index)),
    ]


def _settle_rivalry(condition: Sequence[Word]) -> None:
    """ "Yield if somebody else is after it" only says what a battle is."""
    rival = all(any(is_listed(word, key) for word in condition) for key in ("someone", "covets"))
    more = GAME_WORDS - {Role.TAKE, Role.FIGHT} | HEDGES | {Role.PLAYER, Role.NUMBER}
    if rival and not any(word.role in more for word in condition[1:]):
        recast(condition, Role.FILLER)


def _settle_thanks(reason: Sequence[Word]) -> None:
    """ "Thanks for waiting" says no more than "thanks"."""
    if not any(word.role in GAME_WORDS - {Role.ASK} | HEDGES | {Role.AFTERTHOUGHT} for word in reason):
        recast(reason, Role.COURTESY)


def _settle_worry(worry: Sequence[Word]) -> None:
    """ "Let me know if I got it wrong" takes nothing back: the receipt will tell."""
    more = GAME_WORDS | JOINTS | {Role.IF, Role.UNLESS, Role.CAVEAT}
    if any(is_listed(word, "blunder") for word in worry) and not any(word.role in more for word in worry[1:]):
        recast(worry, Role.COURTESY)


def _settle_request(word: Word, before: Sequence[Word], rest: Sequence[Word]) -> None:
    """ "Could you please send ...?" is an order. Without "please", "can you hide there?" may ask about the rules."""
    if rest and any(is_listed(each, "entreaty") for each in (*before, *rest)):
        word.role = Role.SELF
        rest[-1].after = rest[-1].after.replace("?", ".")
    else:
        word.role = Role.QUESTION


def _settle_nth_spots(ordinal: Word, rest: Sequence[Word]) -> None:
    """ "The 1st and 3rd objects" are "spots 1 and 3". "The first object: a red" is no spot."""
    between = list(takewhile(lambda word: word.role in (Role.ORDINAL, Role.AND, Role.ARTICLE), rest))
    ordinals = [ordinal, *(word for word in between if word.role is Role.ORDINAL)]
    noun, *beyond = rest[len(between) :] or [ordinal]
    if noun.gap or noun.role not in (Role.SPOT, Role.THING) or (between and between[-1].role is not Role.ORDINAL):
        return
    described = any(word.role in TARGETS | {Role.NUMBER, Role.HE, Role.FILLER} for word in beyond[:1])
    if described or noun.closing.startswith(":") or (not between and is_listed(noun, "plural")):
        return
    for word, number in zip([*ordinals[1:], noun], [each.value for each in ordinals], strict=True):
        word.role, word.value = Role.NUMBER, number
    ordinal.role = Role.SPOT


def _settle_epithet(epithet: Sequence[Word]) -> None:
    """ "Gnomalin (the clever one)"."""
    if epithet[-1].closing.startswith(")") and not any(word.role in GAME_WORDS | HEDGES for word in epithet):
        recast(epithet, Role.FILLER)


def _inverted(verb: Word, rest: Sequence[Word]) -> Role:
    """ "Will Gnoboule hide" asks even without its question mark, and "were Bob to pass" is a condition."""
    subject = rest[0].role if rest and not rest[0].gap else None
    if subject is Role.PLAYER:
        return Role.IF
    return Role.QUESTION if subject in (Role.GNOME, Role.SELF, Role.HE) else verb.role


def _numbers_spots(rest: Sequence[Word]) -> bool:
    """ "Items 1, 2 and 3" are spots."""
    if not rest or rest[0].gap or rest[0].role is not Role.NUMBER or not rest[0].key.isdigit():
        return False
    return not any(word.role in TARGETS | {Role.TIMES, Role.THING} and not word.gap for word in rest[1:2])


def _is_motion(verb: Word, before: Role | None, rest: Sequence[Word]) -> bool:
    """Whatever the verb, "Gnoboule galumphs into the hall and takes a red" sends him there."""
    way = list(takewhile(lambda word: word.role in (Role.TO, Role.ARTICLE, Role.TOWARDS, Role.FILLER), rest))
    beyond = [word.role for word in rest[len(way) :] if word.role not in LINKS]
    if not way or verb.gap or way[0].gap or not verb.text.islower() or has_ending(verb, "not_present"):
        return False
    if beyond[:1] == [Role.HIDING_PLACE]:
        return way[0].role is Role.TO
    sent = before in (Role.GNOME, Role.HE) and is_listed(way[0], "heading")
    return sent and len(beyond) > 1 and beyond[0] in PLACES and beyond[1] in DEEDS


def _in_a_deal(word: Word, rest: Sequence[Word]) -> Role:
    """ "I'll take Bob's offer, but hand over the cursed red"."""
    roles = (each.role for each in rest if each.role not in LINKS | {Role.PLAYER, Role.POSSESSIVE, Role.YOUR})
    following = next(roles, None)
    if word.role is Role.BUT:
        return Role.AND if following is Role.GIVE and not any(each.role is Role.YOU for each in rest) else Role.BUT
    return Role.ACCEPT if following is Role.OFFER and is_listed(word, "takes_offer") else Role.TAKE

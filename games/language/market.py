"""Offers, pacts, and claims on the loot."""

from django.utils.translation import gettext as _

from games.engine.orders import (
    Claim,
    GoodieItem,
    Item,
    ObjectItem,
    Offer,
    ProposePact,
    TrapCardItem,
)
from games.engine.pieces import Joker, Object, Room, Special, SuperObject
from games.engine.views import SeatView
from games.language.cursor import Cursor
from games.language.descriptions import DESCRIBING, describe
from games.language.doubts import Doubt, text_of
from games.language.readings import Context
from games.language.reasons import not_yours
from games.language.roles import TRADES, Role
from games.language.statements import Statement
from games.language.vocabulary import is_listed
from games.language.words import Gap

MOST_COPIES = 9
ITEMS = (*DESCRIBING, Role.GOODIE, Role.TRAP_CARD, Role.NUMBER, Role.ANY)


class _Side:
    """What stands on one side of "for"."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.owners: set[Role] = set()
        self.stated = False  # if only as "nothing"


def read_offer(statement: Statement, view: SeatView, context: Context) -> Offer:
    cursor = Cursor(statement, ignoring={Role.YOU})
    verb = statement.head.role if statement.head else Role.OFFER
    to = _partner(cursor, context)
    sides = _sides(cursor, view)
    first, second = sides
    says_mine = {Role.MY in first.owners, Role.YOUR in second.owners} & {True}
    says_theirs = {Role.YOUR in first.owners, Role.MY in second.owners} & {True}
    one_sided = not second.stated
    if (says_mine and says_theirs) or (
        one_sided and (says_theirs if verb is Role.GIVE else says_mine and verb is Role.ASK)
    ):
        raise cursor.doubt(_("We cannot tell who gives what. Put what you give first, then “for”, then what you ask."))
    if not first.items and not second.items:
        raise cursor.doubt(_("What do you give, and what do you ask for?"))
    if one_sided and verb is Role.OFFER:
        things = text_of([word for word in statement.written if word.role not in TRADES])
        reason = _("This offer has only one side. Is it a gift or a request, or is “for …” missing?")
        raise Doubt(reason, statement.written, [f"give {things}", f"ask {things}"])
    if says_theirs or (verb is Role.ASK and not says_mine):
        first, second = second, first
    return Offer(to, tuple(first.items), tuple(second.items))


def _partner(cursor: Cursor, context: Context) -> int:
    named = {word.number for word in cursor.statement.of(Role.PLAYER)}
    check_subject(cursor.statement)
    if len(named) == 1:
        return named.pop()
    if not named and len(context.names) == 2 and cursor.statement.of(Role.FOR):
        return 1 - context.seat
    rest = text_of([word for word in cursor.statement.written if word.role is not Role.PLAYER])
    names = [name for seat, name in enumerate(context.names) if seat in named or (not named and seat != context.seat)]
    reason = _("An offer goes to one other player. To whom?")
    raise Doubt(reason, cursor.statement.written, [f"{name}, {rest}" for name in names])


def check_subject(statement: Statement) -> None:
    """ "Bob offers a blue" is news, where "Bob, I offer a blue" is an offer."""
    head, first = statement.head, statement.words[0]
    between = [word for word in statement.words[1:] if head and word.start <= head.start]
    speaks = any(Role.SELF in word.lead for word in (first, *between))
    addressed = speaks or (any(word.gap for word in between) and not any(word.role is Role.YOU for word in between))
    if head and (
        (first.role in (Role.PLAYER, Role.YOU) and not addressed) or head.lead & {Role.HE, Role.SELF} == {Role.HE}
    ):
        raise Doubt(not_yours(), statement.written)


def _sides(cursor: Cursor, view: SeatView) -> tuple[_Side, _Side]:
    first, second = _Side(), _Side()
    side = first
    while word := cursor.peek():
        if word.role in ITEMS:
            side.owners |= {Role.YOUR} if Role.HIS in word.lead else set()
            if word.role is Role.NUMBER and cursor.at(Role.MY, Role.YOUR, ahead=1):  # "one of your yellows"
                side.owners.add(cursor.words.pop(cursor.index + 1).role)
            side.items += read_items(cursor, view)
            side.stated = True
            continue
        cursor.step()
        if word.role is Role.FOR and side is first:
            side = second if first.stated else first  # "ask Bob for a blue"
        elif word.role is Role.NOTHING:
            side.stated = True
        elif word.role in (Role.MY, Role.YOUR):
            side.owners.add(word.role)
        elif word.role is Role.PLAYER:
            owns = cursor.take(Role.POSSESSIVE) or (Role.FROM in word.lead and side.stated)
            side.owners |= {Role.YOUR} if owns else set()
        elif word.role not in TRADES and not (word.role is Role.WITH and cursor.at(Role.PLAYER)):
            raise cursor.stray(word)
    if side is second and not second.stated:
        raise cursor.doubt(_("What do you give, and what do you ask for?"))
    return first, second


def read_items(cursor: Cursor, view: SeatView) -> list[Item]:
    first = cursor.words[cursor.index]
    # "Give Bob the fork, I want a blue" must not give the blue away too.
    turns = first.lead & {Role.SELF, Role.HE, Role.GO, Role.LEAVE} or first.gap >= Gap.SENTENCE
    if turns and cursor.index and not cursor.at(Role.PLAYER, Role.FOR, Role.WITH, ahead=-1):
        raise cursor.doubt(_("We cannot tell who gives what. Put what you give first, then “for”, then what you ask."))
    if "/" in first.before:
        raise cursor.doubt(_("A trade has no fallbacks: join its things with “and”."))
    number = cursor.take(Role.NUMBER)
    cursor.take(Role.ANY)
    word = cursor.peek()
    if word is None or word.role not in (*DESCRIBING, Role.GOODIE, Role.TRAP_CARD) or (number and word.gap):
        raise cursor.stray(first)
    if number and not 0 < number.number <= MOST_COPIES:
        raise cursor.stray(number)
    if not number and is_listed(word, "plural"):
        reason = _("How many? Put a number before “%(word)s”.") % {"word": word.text}
        raise cursor.doubt(reason, word, [f"1 {word.text}", f"2 {word.text}"])
    item: Item
    if cursor.take(Role.GOODIE):
        item = GoodieItem(str(word.value) if word.value else None)
    elif cursor.take(Role.TRAP_CARD):
        item = TrapCardItem(str(word.value))
    else:
        item = _object(cursor, view)
    return [item] * (number.number if number else 1)


def _object(cursor: Cursor, view: SeatView) -> ObjectItem:
    word = cursor.words[cursor.index]
    found = describe(cursor, view.box, strict=True)
    if found.colour is None:
        held = {thing.colour for things in view.carried.values() for thing in things if thing.cursed == found.cursed}
        colours = [f"{word.text} {colour}" for colour in sorted(held)]
        raise cursor.doubt(_("An object in a trade needs a colour or a name."), word, colours)
    claim = None
    if as_word := cursor.take(Role.AS):
        claimed = describe(cursor, view.box, strict=True) if cursor.at(*DESCRIBING) else None
        if claimed is None or not (claimed.name or claimed.cursed):
            raise cursor.doubt(_("After “%(word)s”, name the object that you claim it is.") % {"word": as_word.text})
        claim = Object(claimed.colour or found.colour, claimed.name, claimed.cursed)
    return ObjectItem(found.colour, found.name, found.cursed, claim)


def read_pact(statement: Statement, view: SeatView, context: Context) -> ProposePact:
    cursor = Cursor(statement, ignoring={Role.PACT, Role.OFFER, Role.WITH, Role.YOU, Role.FOR, Role.ME})
    check_subject(statement)
    for word in cursor.words:
        if word.role not in (Role.TRAP, Role.PLAYER, Role.ROOM):
            raise cursor.stray(word)
    traps, rooms = statement.of(Role.TRAP), statement.of(Role.ROOM)
    written = text_of(statement.written)
    if len(traps) != 1:
        raise Doubt(_("A pact is for one trap. Which?"), statement.written, [f"{written} {t}" for t in view.box.traps])
    if len(rooms) > 1:
        raise cursor.doubt(_("A pact names one meeting room at most."), rooms[-1], [""])
    partners = tuple(sorted({word.number for word in statement.of(Role.PLAYER)}))
    if not partners:
        raise Doubt(_("With whom do you make this pact?"), statement.written, [f"{written} {n}" for n in context.names])
    return ProposePact(str(traps[0].value), partners, Room(str(rooms[0].value)) if rooms else None)


def read_claim(statement: Statement) -> Claim:
    cursor = Cursor(statement, ignoring={Role.CLAIM, Role.TAKE, Role.THING})
    specials: list[Special] = []
    signed = {word.end for word in statement.written if word.text == "+"}
    if not cursor.peek():
        raise Doubt(_("What do you claim?"), statement.written, ["claim joker", "agree"])
    while word := cursor.take(Role.JOKER, Role.SUPER, Role.NUMBER, Role.NOTHING):
        if word.role is Role.JOKER and not is_listed(word, "plural"):
            specials.append(Joker())
        elif word.role is Role.SUPER and cursor.at(Role.NUMBER):
            specials.append(SuperObject(cursor.step().number))
        elif word.role is Role.NUMBER and word.start in signed:
            specials.append(SuperObject(word.number))
            if not cursor.at(Role.NUMBER, ahead=1):
                cursor.take_attached(Role.SUPER)
        elif word.role is Role.NUMBER and word.number <= MOST_COPIES and cursor.take_attached(Role.JOKER):
            specials += [Joker()] * word.number
        elif word.role is Role.NUMBER and word.key.isdigit() and Role.ARTICLE in word.lead:
            specials.append(SuperObject(word.number))
        elif word.role is not Role.NOTHING and not (word.value == 1 and cursor.at(Role.SUPER)):
            reason = _("Name each thing that you claim: “joker”, or a super object by its value, as in “+3”.")
            raise cursor.doubt(reason, word, [f"+{word.text}", f"2 {word.text}"])
    if stray := cursor.peek():
        raise cursor.stray(stray)
    return Claim(tuple(specials))

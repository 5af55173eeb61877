"""The wishes of a night order: counts, spots, colours, names and fallbacks."""

from django.utils.translation import gettext as _

from games.engine.box import Box
from games.engine.orders import Anything, Cursed, Named, OfColour, OnSpot, Target, Wish
from games.language.cursor import Cursor
from games.language.descriptions import DESCRIBING, describe
from games.language.roles import DEEDS, Role
from games.language.vocabulary import dangles, is_listed
from games.language.words import Word

MOST_COPIES = 9
WISHING = (*DESCRIBING, Role.SPOT, Role.NUMBER, Role.ANY)


def read_wishes(cursor: Cursor, box: Box) -> list[Wish]:
    """One wish with its fallbacks, as many times as it is wanted."""
    _check_joint(cursor)
    first = cursor.words[cursor.index]
    count, target = _counted(cursor, box)
    targets = [target]
    while cursor.at(Role.OR):
        word = cursor.step()
        while cursor.take(Role.OR, Role.TAKE):
            pass
        if not cursor.at(*WISHING):
            if len(targets) > 1 and not word.gap and not dangles(word) and not cursor.attached(*DEEDS):
                break  # "the cactus, or a green if not"
            raise cursor.doubt(_("“%(word)s” must stand between two wishes.") % {"word": word.text}, word, [""])
        other_count, target = _counted(cursor, box)
        if other_count not in (None, count or 1):
            raise cursor.doubt(_("A wish and its fallback must ask for the same number of objects."), word, [","])
        targets.append(target)
    if count is not None and not 0 < count <= MOST_COPIES:
        raise cursor.doubt(_("No gnome can take that number of objects."), first, ["2"])
    return [tuple(targets)] * (count or 1)


def read_spot(cursor: Cursor) -> int:
    while cursor.take(Role.SPOT):
        pass
    if not cursor.at(Role.NUMBER):
        word = cursor.words[cursor.index - 1]
        raise cursor.doubt(_("Which spot? Give its number."), word, ["#1", "#2"])
    word = cursor.step()
    following = cursor.peek()
    if following and following.role in (Role.NUMBER, Role.SPOT) and _spans(following):
        raise cursor.doubt(_("Name each spot by itself."), following, [f", {following.text}"])
    return word.number


def _spans(word: Word) -> bool:
    """ "1 to 3", "1 à 3", "1 - 3"."""
    linked = word.lead & {Role.TO, Role.ARTICLE} and not word.lead & {Role.AND, Role.THEN} and not word.gap
    return bool(linked) or word.before.strip(" ") in ("-", "–", "..", "...")


def _check_joint(cursor: Cursor) -> None:
    word = cursor.words[cursor.index]
    if not cursor.at(*WISHING, ahead=-1):
        return
    if word.before.strip() == "/" and sum("/" in each.before for each in cursor.words) < 3:
        reason = _("Does “/” mean both, or one with the other as a fallback?")
        raise cursor.doubt(reason, word, [f"and {word.text}", f"or {word.text}"])
    placed = (Role.TO in word.lead or Role.FROM in word.lead or "(" in word.before) and Role.AND not in word.lead
    if placed and word.role in (Role.SPOT, Role.NUMBER) and cursor.at(Role.COLOUR, Role.OBJECT, ahead=-1):
        previous = cursor.words[cursor.index - 1]
        raise cursor.doubt(_("Name an object by its spot or by what it is, not both."), previous, [""])


def _counted(cursor: Cursor, box: Box) -> tuple[int | None, Target]:
    spot = cursor.peek(1) if cursor.at(Role.SPOT, ahead=1) else None
    if spot and not spot.gap and (cursor.at(Role.THING) or (cursor.at(Role.ANY) and spot.lead & {Role.TO, Role.FROM})):
        cursor.step()  # "the object on spot 2"
    if cursor.at(Role.SPOT) or _is_further_spot(cursor):
        return None, OnSpot(read_spot(cursor))
    vague = cursor.take(Role.ANY)
    counts = cursor.attached(Role.NUMBER) if vague else cursor.at(Role.NUMBER)
    number = cursor.step() if counts else None
    if number:
        cursor.take_attached(Role.TIMES)
        vague = cursor.take_attached(Role.ANY) or vague
    described = cursor.attached(*DESCRIBING) if vague or number else cursor.at(*DESCRIBING)
    described = described or bool(number and _is_partitive(cursor))
    if number and not described and not vague:
        reason = _("“%(number)s” could be a number of objects or a spot.") % {"number": number.text}
        raise cursor.doubt(reason, number, [f"{number.number} any", f"#{number.number}"])
    last = cursor.peek()
    target = _target(cursor, box) if described else Anything()
    count = number.number if number else _times(cursor)
    if count is None and last and described and is_listed(last, "plural"):
        raise cursor.doubt(
            _("How many? Put a number before “%(word)s”.") % {"word": last.text}, last, [f"2 {last.text}"]
        )
    return count, target


def _is_partitive(cursor: Cursor) -> bool:
    """After a number: "of the reds", "des objets rouges"."""
    if not cursor.at(Role.COLOUR, Role.THING) or (word := cursor.words[cursor.index]).gap:
        return False
    return word.lead == {Role.FILLER, Role.ARTICLE} or (word.lead == {Role.ARTICLE} and is_listed(word, "plural"))


def _is_further_spot(cursor: Cursor) -> bool:
    """The 4 of "spots 1, 4 and 5", but not the 2 of "spot 1 and 2 reds"."""
    if not cursor.at(Role.NUMBER) or cursor.attached(*DESCRIBING, Role.ANY, Role.TIMES, ahead=1):
        return False
    behind = -1
    while cursor.at(Role.NUMBER, Role.OR, ahead=behind) and behind > -2 * MOST_COPIES:
        behind -= 1
    return cursor.at(Role.SPOT, ahead=behind)


def _times(cursor: Cursor) -> int | None:
    """ "red x2", "rouge deux fois"."""
    if (word := cursor.peek()) and is_listed(word, "twice"):
        return cursor.step().number
    if cursor.at(Role.TIMES) and cursor.attached(Role.NUMBER, ahead=1):
        cursor.step()
        return cursor.step().number
    if (
        cursor.attached(Role.NUMBER)
        and cursor.attached(Role.TIMES, ahead=1)
        and not cursor.attached(*DESCRIBING, ahead=2)
    ):
        count = cursor.step().number
        cursor.step()
        return count
    return None


def _target(cursor: Cursor, box: Box) -> Target:
    found = describe(cursor, box)
    if found.cursed:
        return Cursed(found.colour)
    if found.name:
        return Named(found.name)
    if found.colour:
        return OfColour(found.colour)
    following = cursor.peek()
    if following and following.role is Role.ANY and not following.lead & {Role.AND, Role.THEN}:
        cursor.step()  # "deux objets, n'importe lesquels"
    return Anything()

"""An object as a wish or a trade describes it: "red", "the red fork", "un objet bleu ensorcelé"."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.box import Box
from games.engine.pieces import Colour
from games.language.cursor import Cursor
from games.language.roles import Role
from games.language.vocabulary import is_listed
from games.language.words import Word

DESCRIBING = (Role.COLOUR, Role.OBJECT, Role.CURSED, Role.THING)


@dataclass(slots=True)
class Description:
    colour: Colour | None = None
    name: str | None = None
    cursed: bool = False


def describe(cursor: Cursor, box: Box, strict: bool = False) -> Description:
    """Reads the words that describe one object. With `strict`, "blue fork" is asked about rather than taken for two."""
    found = Description()
    first = cursor.peek()
    assert first is not None
    strict = strict or Role.ARTICLE in first.lead or _is_counted(cursor)
    _add(found, cursor.step(), box)
    while cursor.attached(*DESCRIBING) and _fits(found, cursor, box, strict):
        _add(found, cursor.step(), box)
    following = cursor.peek()
    if (
        following
        and is_listed(following, "stand_in")
        and cursor.attached(Role.NUMBER)
        and not cursor.attached(*DESCRIBING, ahead=1)
    ):
        cursor.step()  # "the red one"
    return found


def _is_counted(cursor: Cursor) -> bool:
    """ "1 blue fork" and "2 blue forks" describe one thing. "2 blue fork" and "#3 blue fork" are lists of wishes."""
    if not cursor.at(Role.NUMBER, ahead=-1) or cursor.at(Role.SPOT, ahead=-2):
        return False
    count, *described = cursor.words[cursor.index - 1 : cursor.index + 2]
    return count.number == 1 or not count.key.isdigit() or any(word.key.endswith("s") for word in described)


def _add(found: Description, word: Word, box: Box) -> None:
    if word.role is Role.OBJECT:
        found.name = str(word.value)
        found.colour = box.objects[found.name].colour
    elif isinstance(word.value, Colour):
        found.colour = word.value
    found.cursed |= word.role is Role.CURSED


def _fits(found: Description, cursor: Cursor, box: Box, strict: bool) -> bool:
    word, previous = cursor.words[cursor.index], cursor.words[cursor.index - 1]
    if word.role is Role.THING:
        return True
    if word.role is Role.CURSED:
        # In "red cursed blue" the adjective goes with the colour on its language's side.
        leads = not word.adjective_follows and found.colour and cursor.attached(Role.COLOUR, ahead=1)
        return not (found.cursed or found.name or leads)
    if found.colour is None and not (found.cursed and word.role is Role.OBJECT):
        return True
    if found.cursed and word.role is Role.OBJECT and found.colour is None:
        raise cursor.doubt(_("A cursed object has a colour, but no name."), word, [box.objects[str(word.value)].colour])
    colour, name = (word, previous) if word.role is Role.COLOUR else (previous, word)
    if (colour.role, name.role) != (Role.COLOUR, Role.OBJECT) or found.cursed or (found.name and word is name):
        return False
    if colour.adjective_follows != (word is colour):
        return False
    if box.objects[str(name.value)].colour == colour.value:
        return True
    if strict:
        reason = _("“%(object)s” is not of that colour. Did you mean one thing, or two?") % {"object": name.text}
        raise cursor.doubt(reason, colour, ["", f", {colour.text},"])
    return False

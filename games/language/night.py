"""The orders of the night: sending a gnome, freeing, buying."""

from collections.abc import Mapping
from typing import Literal

from django.utils.translation import gettext as _

from games.engine.orders import Attic, Buy, Free, Send
from games.engine.pieces import GnomeKind, Room
from games.engine.views import SeatView
from games.language.cursor import Cursor
from games.language.doubts import Doubt, text_of
from games.language.reasons import not_alone, not_yours
from games.language.roles import DEEDS, JOINTS, Role
from games.language.spelling import look_alikes
from games.language.statements import Statement
from games.language.vocabulary import is_listed, lexicon_for
from games.language.wish_lists import WishList
from games.language.wishes import WISHING, read_spot
from games.language.words import Word

_AFTER_ROOM = (Role.ROOM, Role.ATTIC, Role.GNOME)


def read_send(statement: Statement, view: SeatView, whereabouts: Mapping[GnomeKind, Room]) -> Send | Attic:
    """`whereabouts` are the rooms that the player's gnomes will be in when this beat opens."""
    return _Errand(statement, view).read(whereabouts)


class _Errand:
    def __init__(self, statement: Statement, view: SeatView) -> None:
        assert statement.head is not None
        self.head = statement.head
        self.gnome = GnomeKind(str(self.head.value))
        self.cursor = Cursor(statement, ignoring={Role.GNOME, Role.STANCE})
        self.view = view
        self.wish_list = WishList(self.cursor, view.box)
        self.wishes = self.wish_list.wishes
        self.peek: set[int] = set()
        self.fill = self.hide = self.yields = self.idle = False
        self.fight: int | None = None
        self.fight_for: Literal["first", "hiding"] = "first"

    def read(self, whereabouts: Mapping[GnomeKind, Room]) -> Send | Attic:
        cursor = self.cursor
        opening = [word for word in cursor.statement.written if word.start < self.head.start]
        if any(word.role is Role.HIS or is_listed(word, "third_person") for word in opening[-3:]):
            raise cursor.doubt(not_yours())  # "He sends Gnoboule ..."
        if cursor.statement.of(Role.ATTIC):
            return self._attic()
        while word := cursor.peek():
            self._read_part(word)
        self.wish_list.finish()
        room = self._room(whereabouts)
        self._check_worth()
        fight = self.fight or 0
        return Send(
            gnome=self.gnome,
            room=room,
            peek=tuple(sorted(self.peek)),
            wishes=tuple(self.wishes),
            fill=self.fill,
            hide=self.hide,
            fight=fight,
            fight_for=self.fight_for if fight else "first",
            yields=self.yields,
        )

    def _read_part(self, word: Word) -> None:
        cursor = self.cursor
        if Role.SEQUEL in word.lead and word.start > self.head.start:
            raise cursor.doubt(_("For the next beat, name the gnome again."))
        if word.role in (Role.FIGHT, Role.SPEND, Role.GOODIE) or self._counts_goodies():
            self._fight()
        elif word.role in WISHING:
            if self.fill:
                raise cursor.doubt(_("Filling comes last: put your wishes before it."), word, [""])
            self.wish_list.read()
        elif word.role is Role.TAKE:
            self._take()
        elif word.role is Role.PEEK:
            self._peek()
        elif word.role in (Role.FILL, Role.ALL):
            self._fill()
        elif word.role is Role.TOWARDS and not cursor.at(Role.ROOM, ahead=1):
            raise cursor.doubt(
                cursor.stray(word).reason, word, [*look_alikes(word.key, lexicon_for(self.view.box)), ""]
            )
        elif word.role is Role.OR and cursor.at(Role.ROOM, ahead=-1) and cursor.at(Role.ROOM, ahead=1):
            cursor.step()
        else:
            self._single(cursor.step())

    def _single(self, word: Word) -> None:
        if word.role in (Role.HIDE, Role.HIDING_PLACE):
            self.hide = True
        elif word.role is Role.YIELD:
            self.yields = True
            if len(self.view.table.players) == 2:  # or "yield to Bob" might mean to him alone
                self.cursor.take(Role.PLAYER)
        elif word.role is Role.NOTHING:
            self.idle = True
        elif (
            word.role is Role.ORDINAL and (word.number == 1 or self.cursor.index == 1) and not self._names_object(word)
        ):
            pass  # "take the apple first", "second, Gnomalin ..."
        elif word.role not in (Role.ROOM, Role.STAY, Role.TOWARDS, Role.WITH, Role.MY, Role.FOR):
            raise self.cursor.stray(word)

    def _names_object(self, word: Word) -> bool:
        return Role.ARTICLE in word.lead or self.cursor.attached(*WISHING)

    def _take(self) -> None:
        cursor = self.cursor
        word = cursor.step()
        if self.wishes and not word.gap and word.lead in ({Role.TO}, {Role.ARTICLE}) and not cursor.attached(*WISHING):
            return  # "with a red to take"
        ahead = 0
        while cursor.at(Role.ROOM, Role.ORDINAL, Role.WITH, Role.MY, Role.ME, ahead=ahead):
            ahead += 1
        cursor.take(Role.ME)
        if not cursor.at(
            *WISHING, Role.FILL, Role.ALL, Role.NOTHING, Role.HIDING_PLACE, Role.TAKE, Role.TOWARDS, ahead=ahead
        ):
            raise cursor.doubt(_("What is to be taken?"), word, ["take any", ""])

    def _fill(self) -> None:
        cursor = self.cursor
        word = cursor.step()
        if word.role is Role.ALL and (cursor.at(*WISHING) or not cursor.at(Role.TAKE, Role.WITH, ahead=-2)):
            raise cursor.doubt(cursor.stray(word).reason, word, ["2", "hall", ""])
        self.fill = True
        cursor.take_attached(Role.TAKE)  # "all he can grab"
        while cursor.take(Role.WITH, Role.ANY, Role.THING):
            pass

    def _peek(self) -> None:
        cursor = self.cursor
        word = cursor.step()
        cursor.take(Role.THING)
        if cursor.at(Role.ROOM) and cursor.at(Role.SPOT, Role.NUMBER, ahead=1):
            cursor.step()
        before = len(self.peek)
        while cursor.at(Role.SPOT, Role.NUMBER) and not cursor.attached(Role.COLOUR, Role.THING, ahead=1):
            self.peek.add(read_spot(cursor))
        # Gnomalin looks in any case, so "has a look around" adds nothing. "Looks at the reds" would.
        if len(self.peek) == before and (cursor.at(*WISHING) or self.gnome is not GnomeKind.GNOMALIN):
            raise cursor.doubt(_("To look, name the spots, as in “peek #1 #4”."), word, ["peek #1 #2", ""])

    def _counts_goodies(self) -> bool:
        cursor = self.cursor
        ahead = 1 + cursor.at(Role.MY, ahead=1)
        return cursor.at(Role.NUMBER, Role.ALL) and cursor.attached(Role.GOODIE, ahead=ahead)

    def _fight(self) -> None:
        """ "fight 2", "use my goodie to fight for the hiding place", "se bat avec deux goodies"."""
        cursor = self.cursor
        first = cursor.words[cursor.index]
        parts: list[Word] = []
        self._gather_fight(parts)
        following = cursor.peek()
        aimed = (
            following and not following.gap and (parts[-1].role is Role.FOR or following.lead & {Role.TO, Role.FROM})
        )
        if aimed and following and not following.lead & JOINTS and cursor.take(Role.HIDING_PLACE, Role.HIDE):
            self.hide = True
            if cursor.attached(Role.WITH, Role.FIGHT, Role.SPEND):
                self._gather_fight(parts)
        elif parts[-1].role is Role.FOR and cursor.at(*WISHING):
            raise cursor.doubt(_("Goodies go to the first battle or to the hiding place, not to one object."))
        stake = self._stake(parts)
        if stake is None or self.fight is not None:
            reason = _("How many goodies may be spent? Say it once, as in “fight 1”.")
            raise cursor.doubt(reason, first, ["fight 1", ""])
        self.fight = stake
        self.fight_for = (
            "hiding" if self.hide and not any(is_listed(part, "first_battle") for part in parts) else "first"
        )

    def _gather_fight(self, parts: list[Word]) -> None:
        cursor = self.cursor
        while cursor.at(Role.FIGHT, Role.SPEND, Role.GOODIE, Role.WITH, Role.MY, Role.FOR) or self._is_stake(parts):
            parts.append(cursor.step())

    def _is_stake(self, parts: list[Word]) -> bool:
        cursor = self.cursor
        if any(part.role in (Role.NUMBER, Role.ALL) for part in parts):
            return False
        return cursor.at(Role.NUMBER, Role.ALL) and not cursor.attached(Role.COLOUR, Role.THING, ahead=1)

    def _stake(self, parts: list[Word]) -> int | None:
        goodies = [part for part in parts if part.role is Role.GOODIE]
        bonus = {name: values.bonus for name, values in self.view.box.goodies.items()}
        best = max(self.view.goodies, key=lambda name: bonus[name], default=None)
        if len(goodies) > 1 or any(part.value not in (None, best) for part in goodies):
            return None  # the best are spent first, whichever are named
        if not goodies and not any(part.role is Role.FIGHT for part in parts):
            return None
        for part in parts:
            if part.role in (Role.NUMBER, Role.ALL):
                return part.number if part.role is Role.NUMBER else len(self.view.goodies)
        return 1 if goodies and not is_listed(goodies[0], "plural") else None

    def _attic(self) -> Attic:
        cursor = self.cursor
        allowed = (Role.ATTIC, Role.TOWARDS, Role.STAY, Role.WITH, Role.MY, Role.ORDINAL)
        if self.gnome is not GnomeKind.GNOMAGIK:
            raise cursor.doubt(_("Only Gnomagik can reach the attic."), self.head, ["gnomagik"])
        lead = cursor.statement.of(Role.ATTIC)[0].lead
        if Role.HIS in lead or lead == {Role.AND, Role.ARTICLE}:  # "Gnomagik and his toilets!"
            raise Doubt(not_alone(), cursor.statement.written, ["gnomagik attic"])
        if any(word.role not in allowed for word in cursor.words):
            reason = _("In the attic Gnomagik draws a trap card, and does nothing else.")
            raise Doubt(reason, cursor.statement.written, ["gnomagik attic"])
        return Attic()

    def _room(self, whereabouts: Mapping[GnomeKind, Room]) -> Room:
        cursor = self.cursor
        named = cursor.statement.of(Role.ROOM)
        moves = len(named) == 2 and Role.FROM in named[0].lead and named[1].lead & {Role.TO, Role.ARTICLE}
        if (moves and cursor.words[1] is named[1]) or (named and Role.LEAVE in named[0].lead):
            named = named[1:]
        rooms = list(dict.fromkeys(Room(str(word.value)) for word in named))
        rest = text_of([word for word in cursor.statement.written if word.role not in (Role.ROOM, Role.OR)])
        if len(rooms) > 1:
            reason = _("A gnome goes to one room in a beat. For the next beat, name the gnome again.")
            raise Doubt(reason, cursor.statement.written, [f"{room} {rest}" for room in rooms])
        if rooms:
            return rooms[0]
        here = whereabouts.get(self.gnome)
        stays = cursor.statement.of(Role.STAY) or (self.hide and not self.wishes and not self.fill)
        if here and stays and not any(word.role is Role.LEAVE for word in cursor.statement.written):
            return here
        choices = [here] if here else list(Room)
        reason = _("Which room is %(gnome)s to go to?") % {"gnome": self.gnome.title()}
        raise Doubt(reason, cursor.statement.written, [f"{room} {rest}" for room in choices])

    def _check_worth(self) -> None:
        """Asks about an order that would waste the beat."""
        written = self.cursor.statement.written
        takes = bool(self.wishes or self.fill)
        name = {"gnome": self.gnome.title()}
        if takes and self.idle:
            raise self.cursor.stray(self.cursor.statement.of(Role.NOTHING)[0])
        if self.hide and (exposed := [word for word in written if is_listed(word, "in_the_open")]):
            raise self.cursor.stray(exposed[0])
        if takes and self.hide and self.view.box.gnomes[self.gnome].actions < 2:
            reason = _("%(gnome)s has one action: he can take or hide, not both.") % name
            taking = text_of([word for word in written if word.role not in (Role.HIDE, Role.HIDING_PLACE)])
            hiding = text_of([word for word in written if word.role in (*_AFTER_ROOM, Role.HIDE)])
            raise Doubt(reason, written, [taking, hiding])
        if not (takes or self.hide or self.peek or self.idle or self.view.pacts):
            reason = _("%(gnome)s would do nothing there. Is he to take something, or to hide?") % name
            raise Doubt(reason, written, [f"{text_of(written)} {deed}" for deed in ("fill", "hide", "take nothing")])


def read_free(statement: Statement) -> Free:
    cursor = Cursor(statement, ignoring={Role.STANCE, Role.ALL, Role.DUNGEON, Role.MY, Role.ORDINAL, Role.TAKE})
    for word in cursor.words:
        if word.role not in (Role.FREE, Role.GNOME):
            named = text_of(statement.of(Role.FREE, Role.GNOME))
            busy = word.role in DEEDS or word.role is Role.ROOM
            reason = _("Freeing takes the whole beat. For the next beat, name the gnome again.")
            raise Doubt(reason, statement.written, [named]) if busy else cursor.stray(word)
    if not statement.of(Role.DUNGEON) and any(word.role is Role.TO for word in statement.written):
        raise Doubt(not_alone(), statement.written, ["free"])
    named_gnomes = {word.value for word in statement.of(Role.GNOME)}
    return Free(gnomes=tuple(gnome for gnome in GnomeKind if gnome in named_gnomes))


def read_buy(statement: Statement) -> Buy:
    cursor = Cursor(statement, ignoring={Role.STANCE, Role.ME, Role.ORDINAL})
    head = cursor.step()
    number, goodie = cursor.take(Role.NUMBER), cursor.take(Role.GOODIE)
    if goodie and goodie.value:
        raise cursor.doubt(_("Goodies are drawn at random: say only how many you buy."), goodie, ["goodie"])
    if head.role is not Role.BUY or cursor.peek():
        raise cursor.stray(cursor.peek() or head)
    if number or (goodie and not is_listed(goodie, "plural")):
        return Buy(number.number if number else 1)
    raise Doubt(_("How many goodies do you buy?"), statement.written, ["buy 1", "buy 2"])

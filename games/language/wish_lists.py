"""Gathers the wishes of one order, and asks about a word that names an object but may be no wish."""

import unicodedata
from bisect import bisect_left
from itertools import pairwise

from django.utils.translation import gettext as _

from games.engine.box import Box
from games.engine.orders import Anything, Named, Wish
from games.engine.pieces import Colour
from games.language.cursor import Cursor
from games.language.roles import DEEDS, JOINTS, TARGETS, Role
from games.language.vocabulary import is_listed
from games.language.wishes import WISHING, read_wishes
from games.language.words import Gap, Word

NEARBY = 9  # words


class WishList:
    def __init__(self, cursor: Cursor, box: Box) -> None:
        self.cursor, self.box = cursor, box
        self.wishes: list[Wish] = []
        self.starts: list[int] = []  # of each wish in the text
        self.announced: tuple[Word, int] | None = None  # "two objects: ..."

    def read(self) -> None:
        cursor = self.cursor
        word = cursor.words[cursor.index]
        if self._repeats_colour(word):
            cursor.step()
            return
        doubts = (self._is_misplaced, self._explains, self._restates, self._is_afterword, self._is_foreword)
        if any(applies(word) for applies in doubts):
            reason = _("Is “%(word)s” a wish of its own? If it is, put “take” before it.") % {"word": word.text}
            raise cursor.doubt(reason, word, ["", f"take {word.text}"])
        wishes = read_wishes(cursor, self.box)
        following = cursor.peek()
        listed = following and following.role in WISHING and not following.lead & JOINTS
        if listed and not self.wishes and cursor.at(Role.THING, ahead=-1) and wishes[0] == (Anything(),):
            self.announced = word, len(wishes)
        else:
            self.wishes += wishes
            self.starts.append(word.start)

    def finish(self) -> None:
        if self.announced and self.announced[1] != len(self.wishes):
            raise self.cursor.doubt(_("Name each wish, or say “any” for it."))
        if len(self.starts) > 1 and any(self._reorders(*pair) for pair in pairwise(self.cursor.statement.written)):
            raise self.cursor.doubt(_("Put your wishes in the order in which you want them."))
        named = {word.value for word in self.cursor.statement.of(Role.OBJECT, Role.COLOUR)}
        for word in self.cursor.statement.written:
            pictured = {part for sign in word.closing for part in unicodedata.name(sign, "").lower().split()}
            # "✅" is a white check mark, so a colour counts only where a wish is expected.
            meant = {*self.box.objects, *(() if word.role in TARGETS else Colour)}
            dropped = pictured & meant - named
            if dropped and word.role in TARGETS | JOINTS | {Role.TAKE}:
                instead = [f"{word.text}, {min(dropped)}", word.text]
                raise self.cursor.doubt(_("Write each wish in words."), word, instead)

    def _reorders(self, previous: Word, word: Word) -> bool:
        """ "Red after taking blue", "before taking red, take blue", "red, blue first", "red last, and blue"."""
        statement = self.cursor.statement
        earlier = bisect_left(self.starts, word.start)
        later = len(self.starts) - earlier
        clings = previous.role in TARGETS and not word.gap
        if is_listed(word, "after"):
            return bool(earlier and later) and (clings or word.role is Role.TAKE)
        if is_listed(word, "before"):
            return not earlier and previous.role is not Role.HIDE and len(statement.of(Role.TAKE)) > 1
        if is_listed(word, "foremost"):
            return not later and not any(deed.start > word.start for deed in statement.of(*DEEDS))
        return is_listed(word, "hindmost") and clings and bool(later and word.closing)

    def _repeats_colour(self, word: Word) -> bool:
        """ "The fork (red)"."""
        last = self.wishes[-1][-1] if self.wishes and self.cursor.at(Role.OBJECT, ahead=-1) else None
        bracketed = "(" in word.before and word.closing.startswith(")")
        return bracketed and isinstance(last, Named) and self.box.objects[last.name].colour == word.value

    def _is_misplaced(self, word: Word) -> bool:
        """ "Leave the red", "hide the fork", "take blue, I need a red"."""
        cursor = self.cursor
        if word.lead & {Role.GO, Role.LEAVE} or (cursor.at(Role.HIDE, ahead=-1) and not word.gap):
            return True
        if not self.wishes or cursor.at(Role.TAKE, ahead=-1):
            return False
        return Role.SELF in word.lead or cursor.at(Role.FOR, Role.WITH, Role.MY, ahead=-1)

    def _explains(self, word: Word) -> bool:
        """It may say more of the wish before it: "spot 2 (red)", "the red #3", "anything, preferably red"."""
        cursor = self.cursor
        previous = cursor.peek(-1)
        if not self.wishes or previous is None or previous.role not in WISHING or word.lead & JOINTS:
            return False
        if "(" in word.before or (previous.role is Role.ANY and Role.FILLER in word.lead):
            return True
        if previous.role is Role.NUMBER and cursor.at(Role.SPOT, ahead=-2):
            return Role.ARTICLE in word.lead and cursor.attached(Role.NUMBER, ahead=1)
        return word.role is Role.SPOT and not word.gap and Role.ARTICLE in previous.lead - word.lead

    def _restates(self, word: Word) -> bool:
        """It may be the wish before it, in other words: "two reds, the fork and the apple", "the fork, the red one"."""
        previous = self.cursor.peek(-1)
        if previous is None or word.lead & JOINTS or {previous.role, word.role} != {Role.COLOUR, Role.OBJECT}:
            return False
        colour, name = (word, previous) if word.role is Role.COLOUR else (previous, word)
        if self.box.objects[str(name.value)].colour != colour.value:
            return False
        if word is name:
            return Role.ARTICLE in word.lead or previous.closing == ":"
        following = self.cursor.peek(1)
        return following is not None and not following.gap and is_listed(following, "stand_in")

    def _is_afterword(self, word: Word) -> bool:
        """Set off from a whole order, "Violet" may be a signature, "*blue" a correction, "The dentures!" a remark."""
        cursor = self.cursor
        if not cursor.at(Role.HIDE, *WISHING, ahead=-1) or word.lead & JOINTS:
            return False
        starred = word.before.endswith("*") != word.after.startswith("*")
        if starred and not cursor.words[cursor.index - 1].before.endswith("*"):
            return True
        if word.gap < Gap.LINE or (word.gap is Gap.LINE and not word.text.istitle()):
            return False
        rest = cursor.words[cursor.index : cursor.index + NEARBY]
        earlier = cursor.words[max(cursor.index - NEARBY, 1) : cursor.index]
        listed = cursor.at(*WISHING, ahead=-1) and any(
            each.gap is word.gap and each.role in WISHING for each in earlier
        )
        return not listed and not any(each.role in DEEDS for each in rest)

    def _is_foreword(self, word: Word) -> bool:
        """ "The dentures! Gnoboule ...", "I want the fork: Gnomalin takes the fork"."""
        statement = self.cursor.statement
        assert statement.head is not None
        if word.start > statement.head.start:
            return False
        if statement.head.gap and any(each.start > statement.head.start for each in statement.of(*TARGETS)):
            return True
        if self.cursor.at(Role.TAKE, Role.ROOM, *WISHING, ahead=-1):
            return False
        return any(each.gap >= Gap.LINE for each in statement.words if word.start < each.start <= statement.head.start)

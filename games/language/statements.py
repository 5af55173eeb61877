"""Cuts a passage into statements, one for each order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from games.language.doubts import Doubt, text_of
from games.language.reasons import change_of_mind
from games.language.roles import ANSWERS, DEEDS, HEADS, LINKS, PLACES, POLITE, TARGETS, TRADES, Role
from games.language.vocabulary import dangles
from games.language.words import Gap, Word


@dataclass(slots=True)
class Statement:
    written: list[Word]
    words: list[Word]  # without the links, which each word keeps as its `lead`
    head: Word | None

    def of(self, *roles: Role) -> list[Word]:
        return [word for word in self.words if word.role in roles]


def statements(passage: Sequence[Word]) -> Iterator[Statement]:
    places = [index for index, word in enumerate(passage) if word.role not in LINKS]
    words = _without_links(passage)
    if not words:
        return
    _check_flow(passage, words)
    heads = _heads(words)
    cuts = [0, *(_cut(words, heads, number) for number in range(1, len(heads))), len(words)]
    edges = [0, *(_edge(passage, places[cut - 1] + 1, places[cut]) for cut in cuts[1:-1]), len(passage)]
    for number in range(len(cuts) - 1):
        written = list(passage[edges[number] : edges[number + 1]])
        yield Statement(written, words[cuts[number] : cuts[number + 1]], words[heads[number]] if heads else None)


def _check_flow(passage: Sequence[Word], words: Sequence[Word]) -> None:
    """Asks about "take red, sorry, blue", and about an order that breaks off."""
    for previous, word in pairwise(words):
        hesitates = Role.APOLOGY in word.lead or (word.lead & POLITE and {previous.role, word.role} <= TARGETS)
        goes_on = Role.THEN in word.lead or word.lead & {Role.AND, Role.APOLOGY} == {Role.AND}
        if hesitates and not goes_on and word.role in TARGETS | PLACES | DEEDS | {Role.GNOME, Role.PASS, Role.NUMBER}:
            without = [each for each in passage if each.start != previous.start and each.role not in POLITE]
            raise Doubt(change_of_mind(), passage, [text_of(without)] * (previous.role is word.role))
    if passage[-1].role in (Role.AND, Role.ARTICLE, Role.HIS, Role.FROM) and dangles(passage[-1]):
        reason = _("This order seems to break off after “%(word)s”.") % {"word": passage[-1].text}
        raise Doubt(reason, passage, [text_of([word for word in passage if word.start <= words[-1].start])])


def _edge(passage: Sequence[Word], first: int, last: int) -> int:
    """Where the links between two statements stop belonging to the first."""
    return max(range(first, last + 1), key=lambda index: (passage[index].gap, -index))


def _without_links(passage: Sequence[Word]) -> list[Word]:
    words = []
    lead: set[Role] = set()
    gap = Gap.NONE
    for word in passage:
        gap = max(gap, word.gap)
        if word.role in LINKS:
            lead.add(word.role)
        else:
            words.append(replace(word, lead=frozenset(lead), gap=gap))
            lead, gap = set(), Gap.NONE
    return words


def _heads(words: Sequence[Word]) -> list[int]:
    heads: list[int] = []
    for index, word in enumerate(words):
        if word.role in HEADS and not (heads and _belongs(words, index, heads[-1])):
            heads.append(index)
    return heads


def _belongs(words: Sequence[Word], index: int, head_index: int) -> bool:
    """Whether a word that could begin an order is a part of the one before."""
    word, head = words[index], words[head_index]
    if word.gap >= Gap.LINE:
        return False
    if head.role is Role.FREE and word.role is Role.GNOME:
        following = words[index + 1] if index + 1 < len(words) else None
        sent = following and following.role in PLACES | DEEDS and following.gap < Gap.LINE
        return not sent or (not word.gap and Role.THEN not in word.lead and bool(following and following.lead))
    if head.role in ANSWERS and word.role in (Role.OFFER, Role.PACT):  # "accept offer 3"
        after = words[index + 1 : index + 2]
        begins = any(each.role not in (Role.NUMBER, Role.SPOT) and not each.gap and not each.lead for each in after)
        return not word.gap and not (begins and words[index - 1].role is Role.NUMBER)
    if head.role is Role.ACCEPT and word.role is Role.GIVE:  # "accept 3 and give the cursed blue"
        return not any(each.role is Role.PLAYER for each in words[index + 1 : index + 6])
    return head.role in (Role.OFFER, Role.PACT) and word.role is Role.PACT and index - head_index <= 3 and not word.gap


def _cut(words: Sequence[Word], heads: Sequence[int], number: int) -> int:
    """Where an order begins: at its head, or at the room, wishes or player that come before it."""
    previous, head = heads[number - 1], heads[number]
    between = range(previous + 1, head)
    if words[head].role in TRADES | {Role.PACT}:
        start = head
        while start - 1 > previous and words[start].gap < Gap.LINE and words[start - 1].role in (Role.YOU, Role.PLAYER):
            start -= 1
        return start if words[start].gap else head
    if words[head].role is not Role.GNOME:
        return head
    if words[previous].role is not Role.GNOME:
        own = next((i for i in between if words[i].role in PLACES | DEEDS | TARGETS), head)
        whole = words[previous].role in (Role.LABEL, Role.PASS)
        return previous + 1 if whole else own if words[own].gap or words[own].role in PLACES else head
    return _between_gnomes(words, heads, number)


def _between_gnomes(words: Sequence[Word], heads: Sequence[int], number: int) -> int:
    previous, head = heads[number - 1], heads[number]
    end = heads[number + 1] if number + 1 < len(heads) else len(words)
    between = range(previous + 1, head)
    rooms = [index for index in between if words[index].role in PLACES]
    strongest = max(range(previous + 1, head + 1), key=lambda index: (words[index].gap, index))
    room_follows = any(word.role in PLACES for word in words[head + 1 : min(head + 3, end)] if word.gap < Gap.LINE)
    room_before = number == 1 and any(word.role in PLACES for word in words[:previous])
    room_before = room_before or any(
        word.role in PLACES and not words[previous].gap > Gap.COMMA
        for word in words[max(previous - 2, 0) : previous]
        if not rooms or rooms[0] > previous + 1
    )
    if rooms and not room_follows and (len(rooms) > 1 or room_before):
        return max(
            range(rooms[-2] + 1 if len(rooms) > 1 else previous + 1, rooms[-1] + 1), key=lambda i: (words[i].gap, i)
        )
    if strongest == head or (words[head].gap and words[strongest].gap < Gap.SENTENCE):
        return head
    last = max((index for index in between if words[index].gap or words[index].lead & {Role.AND, Role.THEN}), default=0)
    if not last or words[head].lead & {Role.AND, Role.THEN, Role.GO} or words[head].gap:
        return head
    # "... Hide Gnomalin in the study", or "..., take a red with Gnomalin"
    if words[last].gap >= Gap.SENTENCE or (words[last].gap is Gap.LINE and words[last].text[0].isupper()):
        return last
    if words[head - 1].role is Role.WITH and words[last].gap:
        return strongest if words[strongest].gap >= Gap.LINE else _ask_whose(words[previous:end], head - previous)
    follows = words[head + 1 : head + 2]
    if words[head - 1].role is Role.HIDE and any(Role.TO in w.lead and Role.GO not in w.lead for w in follows):
        return _ask_whose(words[previous:end], head - previous)
    return head


def _ask_whose(words: Sequence[Word], head: int) -> int:
    reason = _(
        "We cannot tell where one order ends and the next begins. Put each on a line that starts with its gnome."
    )
    raise Doubt(reason, words, [f"{text_of(words[:head])}\n{text_of(words[head:])}"])

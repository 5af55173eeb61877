"""Gives each word of a text its role: names, holidays, phrases of the vocabulary, typos, and the labels of beats."""

from collections.abc import Sequence
from dataclasses import replace

from games.language.holidays import holiday_at
from games.language.phrases import joined, phrase_at, player_at
from games.language.readings import Context, Keyword
from games.language.roles import DEEDS, HEADS, LINKS, PLACES, POLITE, Role
from games.language.spelling import correction
from games.language.vocabulary import Lexicon, dangling_words, lexicon_for
from games.language.words import Gap, Word, split

# Mail programs wrap at 72 columns or more; a shorter line than this was ended by its writer.
WRAPPED_LENGTH = 60
LONGEST_NUMBER = 6


def look_up(text: str, context: Context) -> list[Word]:
    lexicon = lexicon_for(context.view.box if context.view else None)
    plain = split(text)
    for index, word in enumerate(plain):
        if word.role is Role.UNKNOWN and word.key not in lexicon.longest and not player_at(plain, index, context):
            _correct(word, lexicon)
    words: list[Word] = []
    index = 0
    while index < len(plain):
        word, length = _identify(plain, index, lexicon, context)
        words.append(word)
        index += length
    _settle(words, context)
    words = _with_labels(words)
    _unwrap(words, text.split("\n"))
    return words


def _correct(word: Word, lexicon: Lexicon) -> None:
    if meant := correction(word.key, lexicon):
        word.key, word.corrected = meant, lexicon.spellings.get((meant,), meant)


def _identify(plain: Sequence[Word], index: int, lexicon: Lexicon, context: Context) -> tuple[Word, int]:
    word = plain[index]
    if word.role is Role.ADDRESS:
        return word, 1
    if holiday := holiday_at(plain, index, context):
        return joined(plain[index : index + holiday[1]], Role.HOLIDAY, holiday[0]), holiday[1]
    meaning, length = phrase_at(plain, index, lexicon) or (None, 0)
    if (player := player_at(plain, index, context)) and player[1] >= length:
        return joined(plain[index : index + player[1]], Role.PLAYER, player[0]), player[1]
    if meaning:
        found = joined(plain[index : index + length], meaning.role, meaning.value)
        found.adjective_follows = meaning.adjective_follows
        return found, length
    if word.key.isascii() and word.key.isdigit() and len(word.key) <= LONGEST_NUMBER:
        return replace(word, role=Role.NUMBER, value=int(word.key)), 1
    return replace(word, corrected=None), 1


def _settle(words: list[Word], context: Context) -> None:
    """Words whose role depends on their neighbours."""
    for index, word in enumerate(words):
        previous = words[index - 1] if index and not word.gap else None
        following = words[index + 1] if index + 1 < len(words) and not words[index + 1].gap else None
        before, after = previous and previous.role, following and following.role
        if (
            word.role is Role.PLAYER
            and (word.value == context.seat or before in POLITE)
            and after not in HEADS - {Role.GNOME}
        ):
            word.role = Role.FAREWELL if word.value == context.seat else Role.COURTESY
        elif word.value is Keyword.GO and (after not in POLITE | {None} or before not in POLITE | {None}):
            word.role = Role.GO
        elif word.role is Role.PASS and after in {Role.TO, Role.ARTICLE} and before in {Role.GNOME, Role.HE}:
            word.role = Role.GO  # "Gnoboule passe au salon"
        elif word.key == "no" and after is Role.NUMBER and before in {Role.TAKE, Role.PEEK, Role.ARTICLE, Role.OFFER}:
            word.role = Role.SPOT
        elif word.role is Role.NO and following and after not in POLITE:
            word.role = Role.NOT
        elif word.text.lower() == "a" and after in DEEDS | {Role.GO, Role.PASS, Role.FREE} - {Role.FIGHT}:
            word.role = Role.PAST  # "a piqué" looks like "pique" once its accent is gone


def _with_labels(words: list[Word]) -> list[Word]:
    """A label's value is its number, and the role of the word that named it: a beat, a round, or just a number."""
    labelled: list[Word] = []
    last = index = 0
    while index < len(words):
        word, pair = words[index], words[index : index + 2]
        roles = tuple(each.role for each in pair if each is word or not each.gap)
        if roles in ((Role.BEAT, Role.NUMBER), (Role.ROUND, Role.NUMBER)):
            word = joined(pair, Role.LABEL, (pair[1].number, word.role))
        elif roles in ((Role.ORDINAL, Role.BEAT), (Role.ORDINAL, Role.ROUND)):
            word = joined(pair, Role.LABEL, (word.number, pair[1].role))
        elif word.role is Role.NUMBER and word.key.isdigit() and _is_label(words, index, last):
            last = word.number
            word = replace(word, role=Role.LABEL, value=(last, Role.NUMBER))
        index += 2 if word.end > words[index].end else 1
        labelled.append(word)
    return labelled


def _is_label(words: Sequence[Word], index: int, last: int) -> bool:
    word = words[index]
    following = next((each for each in words[index + 1 : index + 8] if each.role not in LINKS), None)
    if following is None or word.number > 9:
        return False
    previous = words[index - 1] if index else None
    counts = {Role.SPOT, Role.FIGHT, Role.BUY, Role.AND, Role.OR, Role.TAKE, Role.PEEK, Role.ACCEPT, Role.DECLINE}
    if (
        previous
        and previous.role in counts
        and previous.key != "and" * (word.closing in (":", ")"))
        and not word.before.strip()
    ):
        return False
    begins_order = following.role in HEADS | PLACES | {Role.STANCE}
    if word.opens_line:
        return (begins_order and following.line == word.line) or word.closing[:1] in (":", ")", ".")
    if word.closing[:1] in (":", ")"):
        return begins_order and "(" not in word.before
    in_list = previous is not None and previous.role is Role.NUMBER and word.gap < Gap.SENTENCE
    return begins_order and not in_list and word.number == last + 1 and following.line == word.line and last > 0


def _unwrap(words: list[Word], lines: list[str]) -> None:
    for previous, word in zip(words, words[1:], strict=False):
        if previous.role is Role.LABEL and word.gap is not Gap.PARAGRAPH and "?" not in word.before:
            word.gap = Gap.NONE
        elif word.gap is Gap.LINE and not word.before.strip() and word.role is not Role.LABEL:
            full = len(lines[previous.line]) >= WRAPPED_LENGTH and not word.text[0].isupper() and word.role not in HEADS
            if full or (previous.key.rpartition(" ")[2] in dangling_words() and previous.role not in POLITE):
                word.gap = Gap.NONE

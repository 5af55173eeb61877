"""Gives each word of a text its role: names, holidays, phrases of the vocabulary, typos, and the labels of beats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.engine.pieces import PhaseKind
from games.language.haggling import settle_haggling
from games.language.holidays import holiday_at, is_calendar_word
from games.language.idioms import settle_fields, settle_idioms
from games.language.labels import with_labels
from games.language.neighbours import settle
from games.language.phrases import joined, phrase_at, player_at
from games.language.preambles import settle_preamble
from games.language.readings import Context
from games.language.roles import Role
from games.language.sequels import settle_pronouns, with_labelled_passes
from games.language.spelling import correction, lost_line_break, missing_space, unstretched
from games.language.vocabulary import Lexicon, Meaning, lexicon_for
from games.language.words import Gap, Word, fold, split
from games.language.wraps import unwrap

LONGEST_NUMBER = 6


def look_up(text: str, context: Context) -> list[Word]:
    lexicon = lexicon_for(context.view.box if context.view else None)
    plain = list(_respelled(split(text), lexicon, context))
    words: list[Word] = []
    index = 0
    while index < len(plain):
        word, length = _identify(plain, index, lexicon, context)
        words.append(word)
        index += length
    settle_fields(words)
    words = with_labels(with_labelled_passes(words))
    unwrap(words, text.split("\n"))
    if context.view and context.view.table.kind is PhaseKind.MARKET:
        settle_haggling(words, context)
    settle(words, context)
    settle_idioms(words, context)
    settle_preamble(words)
    settle_pronouns(words)
    return words


def _respelled(words: Sequence[Word], lexicon: Lexicon, context: Context) -> Iterator[Word]:
    for index, word in enumerate(words):
        known = word.role is not Role.UNKNOWN or word.key in lexicon.words or is_calendar_word(word)
        if known or player_at(words, index, context):
            yield word
        elif plain := unstretched(word.key, lexicon):
            yield replace(word, key=plain)
        elif meant := correction(word.key, lexicon):
            yield replace(word, key=meant, corrected=lexicon.spellings.get((meant,), meant))
        elif len(word.key) == len(word.text) and (cut := missing_space(word.key, lexicon)):
            yield from _in_two(word, cut, Gap.NONE)
        elif cut := lost_line_break(word.text, lexicon):
            yield from _in_two(word, cut, Gap.SENTENCE)
        else:
            yield word


def _in_two(word: Word, cut: int, gap: Gap) -> Iterator[Word]:
    first, second = word.text[:cut], word.text[cut:]
    yield replace(word, key=fold(first), text=first, end=word.start + cut, after="")
    yield replace(word, key=fold(second), text=second, start=word.start + cut, before="", gap=gap)


def _identify(plain: Sequence[Word], index: int, lexicon: Lexicon, context: Context) -> tuple[Word, int]:
    word = plain[index]
    if word.role is Role.ADDRESS:
        return word, 1
    if holiday := holiday_at(plain, index):
        return joined(plain[index : index + holiday[1]], Role.HOLIDAY, holiday[0]), holiday[1]
    meaning, length = phrase_at(plain, index, lexicon) or (None, 0)
    if (
        length > 1 and (holiday := holiday_at(plain, index + length - 1)) and holiday[0].parts
    ):  # "hide", then "away until Friday"
        meaning, length = phrase_at(plain[index : index + length - 1], 0, lexicon) or (None, 0)
    if (player := player_at(plain, index, context)) and player[1] >= length:
        return joined(plain[index : index + player[1]], Role.PLAYER, player[0]), player[1]
    if meaning:
        found = joined(plain[index : index + length], meaning.role, meaning.value)
        found.adjective_follows = meaning.adjective_follows
        return found, length
    if whole := _split_name(plain[index : index + 2], lexicon):
        return joined(plain[index : index + 2], whole.role, whole.value), 2
    if word.key.isascii() and word.key.isdigit() and len(word.key) <= LONGEST_NUMBER:
        return replace(word, role=Role.NUMBER, value=int(word.key)), 1
    return replace(word, corrected=None), 1


def _split_name(pair: Sequence[Word], lexicon: Lexicon) -> Meaning | None:
    """ "Gnom alin", "kit chen"."""
    if len(pair) < 2 or pair[1].gap:
        return None
    meaning = lexicon.meanings.get((fold(pair[0].text + pair[1].text),))
    return meaning if meaning and meaning.role in (Role.GNOME, Role.ROOM) else None

"""Finds a phrase or a player's name at a place in a row of words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from games.language.readings import Context
from games.language.roles import Role
from games.language.vocabulary import Lexicon, Meaning
from games.language.words import Gap, Phrase, Word, phrase_of, tidy


def phrase_at(words: Sequence[Word], index: int, lexicon: Lexicon) -> tuple[Meaning, int] | None:
    """The longest phrase that begins here, and its length. A phrase may be wrapped, but holds no punctuation."""
    keys = [words[index].key]
    for word in words[index + 1 : index + lexicon.longest.get(keys[0], 0)]:
        if word.gap and (word.gap is not Gap.LINE or word.before.strip() or word.text[0].isupper()):
            break
        keys.append(word.key)
    for length in range(len(keys), 0, -1):
        if meaning := lexicon.meanings.get(tuple(keys[:length])):
            return meaning, length
    return None


def player_at(words: Sequence[Word], index: int, context: Context) -> tuple[int, int] | None:
    """The seat whose name begins here, and the length of that name: "Jean-Luc" and "Ann2" are two words each."""
    found = []
    for phrase, seat in _names(context.names).get(words[index].key, ()):
        part = words[index : index + len(phrase)]
        written = "".join(word.before + word.text for word in part)[len(part[0].before) :]
        spaced = " " in written and " " not in context.names[seat]
        if tuple(word.key for word in part) == phrase and not spaced:
            found.append((len(phrase), written.casefold() == tidy(context.names[seat]).casefold(), seat))
    found.sort(reverse=True)
    if not found or (len(found) > 1 and found[0][:2] == found[1][:2]):
        return None
    return found[0][2], found[0][0]


def joined(words: Sequence[Word], role: Role, value: object) -> Word:
    first, last = words[0], words[-1]
    text = first.text + "".join(word.before + word.text for word in words[1:])
    corrected = " ".join(word.corrected or word.text for word in words) if any(w.corrected for w in words) else None
    key = " ".join(word.key for word in words)
    return replace(
        first, key=key, text=text, end=last.end, after=last.after, role=role, value=value, corrected=corrected
    )


@lru_cache(maxsize=256)
def _names(names: tuple[str, ...]) -> dict[str, list[tuple[Phrase, int]]]:
    by_first_word: dict[str, list[tuple[Phrase, int]]] = {}
    for seat, name in enumerate(names):
        if phrase := phrase_of(tidy(name)):
            by_first_word.setdefault(phrase[0], []).append((phrase, seat))
    return by_first_word

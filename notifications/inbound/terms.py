"""The terms of a proposed match, as its host writes them and as we say them back."""

import re
from datetime import timedelta

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import prose
from games.engine.pieces import Variant
from games.models.matches import DEFAULT_PHASE_SECONDS

_NUMBERS = {"no": 0, "sans": 0, "a": 1, "an": 1, "one": 1, "un": 1, "une": 1}
_NUMBERS |= {"two": 2, "deux": 2, "three": 3, "trois": 3, "four": 4, "quatre": 4, "five": 5, "cinq": 5}
_NUMBER = rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)}) ?"
_BOTS = re.compile(rf"{_NUMBER}(?:ro)?bots?\b", re.I)
_LENGTH = re.compile(
    rf"{_NUMBER}(min(?:ute)?s?|h|hours?|heures?|days?|jours?) (?:a|per|par) (?:phase|turn|move|tour|coup)\b", re.I
)
_UNITS = {"m": 60, "h": 3600, "d": 86400, "j": 86400}
_BOTH = r"both variants|deux variantes"
_WITH = r"(?:with|and|variant|avec|et|variante)\W+"
_VARIANTS = {
    # Alone, "no time" is more often an excuse than a variant.
    Variant.NO_TIME: re.compile(rf"\b(?:{_BOTH}|{_WITH}(?:no time|pas le temps)|no time\W+variant)\b", re.I),
    Variant.TRAPS: re.compile(rf"\b(?:{_BOTH}|{_WITH}(?:the |les |des )?(?:traps|pi[èe]ges))\b", re.I),
}


class Terms(msgspec.Struct, frozen=True):
    bots: int = 0
    variants: tuple[Variant, ...] = ()
    phase_seconds: int = DEFAULT_PHASE_SECONDS


def read_terms(text: str, former: Terms) -> Terms:
    """What the text does not mention stays as it was."""
    text = " ".join(text.split())
    bots, length = _BOTS.search(text), _LENGTH.search(text)
    return Terms(
        bots=_count(bots[1]) if bots else former.bots,
        variants=tuple(name for name, words in _VARIANTS.items() if name in former.variants or words.search(text)),
        phase_seconds=_count(length[1]) * _UNITS[length[2][0].lower()] if length else former.phase_seconds,
    )


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS.get(word.lower(), 0)


def describe_terms(terms: Terms) -> str:
    length = prose.describe_length(timedelta(seconds=terms.phase_seconds))
    sentences = [_("Everyone has %(length)s for each move.") % {"length": length}]
    if terms.bots:
        words = ngettext("%(count)d bot plays too.", "%(count)d bots play too.", terms.bots)
        sentences.append(words % {"count": terms.bots})
    if terms.variants:
        sentences.append(prose.labelled(_("Variants"), prose.listed(map(prose.variant_name, terms.variants))))
    return " ".join(sentences)


def how_to_change() -> str:
    return _("For other terms, reply with any of “2 bots”, “12 hours a move”, “with traps” and “with no time”.")

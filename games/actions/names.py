"""The names at a table: one word each, all different, and none that the order language uses."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from games.engine.box import Box
from games.language import is_reserved

LONGEST = 20
BOT_NAMES = ("Biscotte", "Filou", "Grelot", "Pompon", "Tartine", "Zigomar")


def seat_name(wanted: str, taken: Iterable[str], box: Box) -> str:
    folded = {_fold(name) for name in taken}
    word = re.search(r"[^\W\d_][^\W_]*", unicodedata.normalize("NFKC", wanted))
    base = word[0][:LONGEST] if word else "Gnome"
    names = (base if number == 1 else f"{base}{number}" for number in count(1))
    return next(name for name in names if _fold(name) not in folded and not is_reserved(name, box))


def bot_name(taken: list[str], box: Box) -> str:
    return seat_name(next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0]), taken, box)


def one_line(text: str) -> str:
    """Fit for a header or a title: no line break, and no control that reorders or hides text."""
    return " ".join("".join(" " if _is_control(letter) else letter for letter in text).split())


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Cf") and letter != "\N{ZERO WIDTH JOINER}"


def _fold(name: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", name.casefold()) if letter.isalnum())

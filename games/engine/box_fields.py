"""A value in a box file, with its place there: read as people type it, and refused in their terms."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NoReturn, TypeVar

from games.engine.box_checks import BoxError

T = TypeVar("T")

MAX_LABEL = 40


def fold(text: str) -> str:
    """Without letter case, accents, curled apostrophes or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace("œ", "oe"))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


@dataclass(frozen=True, slots=True)
class Field:
    place: str
    value: object

    def refuse(self, cause: str) -> NoReturn:
        raise BoxError(f"{self.place}: {cause}." if self.place else f"{cause}.")

    def number(self) -> int:
        if isinstance(self.value, bool) or not re.fullmatch(r"\s*[+-]?\d{1,9}\s*", str(self.value)):
            self.refuse(f"expected a whole number, not {self.value!r}")
        return int(str(self.value))

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.refuse(f"expected text in quotes, not {self.value!r}")
        return self.value

    def word(self) -> str:
        word = fold(self.text())
        if not re.fullmatch(r"[a-z][a-z-]{0,22}[a-z]", word):
            self.refuse(f"expected one word of 2 to 24 letters, not {self.value!r}")
        return word

    def label(self) -> str:
        label = " ".join(unicodedata.normalize("NFC", self.text()).split())
        if len(label) > MAX_LABEL or not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ '’-])*", label):
            self.refuse(f"expected a name of up to {MAX_LABEL} letters, with its article, not {self.value!r}")
        return label

    def choice(self, choices: Mapping[str, T], kind: str) -> T:
        word = fold(self.text())
        if word not in choices:
            close = get_close_matches(word, choices, n=1)
            hint = f"the nearest is {close[0]!r}" if close else f"choose among {', '.join(choices)}"
            self.refuse(f"there is no {kind} called {self.value!r}; {hint}")
        return choices[word]

    def items(self, kind: str = "item") -> list["Field"]:
        if not isinstance(self.value, list):
            self.refuse(f"expected a list in [square brackets], not {self.value!r}")
        return [Field(f"{self.place}, {kind} {number}", item) for number, item in enumerate(self.value, 1)]

    def table(self) -> dict[str, "Field"]:
        if not isinstance(self.value, dict):
            self.refuse(f"expected a section, or values in {{braces}}, not {self.value!r}")
        table = {}
        for key, value in self.value.items():
            if fold(key) in table:
                self.refuse(f"{key!r} is there twice")
            table[fold(key)] = Field(f"{self.place}.{key}".lstrip("."), value)
        return table

    def keyed(self, choices: Mapping[str, T], kind: str) -> dict[T, "Field"]:
        keyed = {}
        for word, field in self.table().items():
            key = Field(self.place, word).choice(choices, kind)
            if key in keyed:
                self.refuse(f"{key} is there twice")
            keyed[key] = field
        return keyed

    def fields(self, *required: str, optional: tuple[str, ...] = ()) -> dict[str, "Field"]:
        known = {key: key for key in (*required, *optional)}
        fields = self.keyed(known | ({"color": "colour"} if "colour" in known else {}), "entry")
        for key in required:
            if key not in fields:
                self.refuse(f"{key!r} is missing")
        return fields

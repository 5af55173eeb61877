"""What a player can tap."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Button:
    tap: str  # empty for one that cannot be tapped now
    label: str
    pressed: bool | None = None  # None for one that is no switch
    picture: str = ""
    note: str = ""


class Group(NamedTuple):
    title: str
    buttons: list[Button]
    hint: str = ""
    style: str = "pick"

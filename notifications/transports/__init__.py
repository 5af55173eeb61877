"""One file a channel, and the ways in which sending can fail."""

from typing import Protocol

from games.models import Notice
from notifications.compose import Summary


class Channel(Protocol):
    """A module that carries summaries beside the mail."""

    def reaches(self, notice: Notice) -> bool: ...

    def send(self, notice: Notice, summary: Summary) -> None:
        """Raises `TryLater` if that may do better."""


class TryLater(Exception):
    """This message was not taken, and may be later."""


class Unreachable(TryLater):
    """The server takes nothing at present, whatever the message."""


class Refused(Exception):
    """This message will never be taken."""


class NoSuchAddress(Refused):
    """Nor will any other to the same address."""

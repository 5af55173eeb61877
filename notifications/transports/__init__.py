"""One file a channel.

Beside mail, a channel is a module with two functions: `reaches(notice) -> bool`, which says whether the notice is for
it, and `send(notice, summary)`, which raises `TryLater` where another attempt may do better.
"""


class TryLater(Exception):
    """This message was not taken, and may be later."""


class Unreachable(TryLater):
    """The server takes nothing at present, whatever the message."""


class Refused(Exception):
    """This message will never be taken."""


class NoSuchAddress(Refused):
    """Nor will any other to the same address."""

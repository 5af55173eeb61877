"""One file a channel.

Beside mail, a channel is a module with `send(notice, summary)`, which raises `TryLater` if that may do better.
"""


class TryLater(Exception):
    """This message was not taken, and may be later."""


class Unreachable(TryLater):
    """The server takes nothing at present, whatever the message."""


class Refused(Exception):
    """This message will never be taken."""


class NoSuchAddress(Refused):
    """Nor will any other to the same address."""

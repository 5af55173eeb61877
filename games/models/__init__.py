from games.models.boxes import StoredBox, host_box
from games.models.counters import Counter
from games.models.matches import Match, Seat, Talk
from games.models.notices import Notice
from games.models.phases import Order, PendingReply, Phase
from games.models.players import Address, ApiToken, Player

__all__ = [
    "Address",
    "ApiToken",
    "Counter",
    "Match",
    "Notice",
    "Order",
    "PendingReply",
    "Phase",
    "Player",
    "Seat",
    "StoredBox",
    "Talk",
    "host_box",
]

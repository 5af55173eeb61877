from games.models.boxes import StoredBox, host_box
from games.models.clock import Outage, Pulse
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
    "Outage",
    "PendingReply",
    "Phase",
    "Player",
    "Pulse",
    "Seat",
    "StoredBox",
    "Talk",
    "host_box",
]

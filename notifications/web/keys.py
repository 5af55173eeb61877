"""The link by which a mail's reader stops such mail, without signing in."""

from django.core import signing
from django.utils.translation import gettext as _

from games.errors import NotFound
from games.links import link_to
from games.models import Player, Seat

SALT = "unsubscribe"


def unsubscribe_link(player: Player, seat: Seat | None) -> str:
    """Stops the mail about one match or, with no seat, about all."""
    return link_to("notifications:unsubscribe", signing.Signer(salt=SALT).sign(f"{player.pk}-{seat.pk if seat else 0}"))


def access_subscription(key: str) -> tuple[Player, Seat | None]:
    try:
        player_id, seat_id = map(int, signing.Signer(salt=SALT).unsign(key).split("-"))
        player = Player.objects.get(pk=player_id)
        return player, player.seats.select_related("match").get(pk=seat_id) if seat_id else None
    except (signing.BadSignature, Player.DoesNotExist, Seat.DoesNotExist):
        raise NotFound(_("This link does not work, or no longer does.")) from None

"""A player's addresses and channels, and the end of their account."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits, outbox
from games.actions import matches, substitutes
from games.actions.names import bot_name
from games.actions.players import clean_address
from games.actions.table import Table, locked
from games.errors import Conflict, NotFound, Refusal
from games.links import link_to
from games.models import Address, Match, Order, Player, Seat, Talk
from games.models.players import GUEST_DOMAIN, new_key

ADDRESS_LINK_LIFE = timedelta(days=1)
MOST_ADDRESSES = 10


@transaction.atomic
def ask_to_add_address(player: Player, address: str) -> None:
    """Whether another account has the address is told only to whoever opens the mail."""
    address = clean_address(address)
    if Player.objects.owning(address) == player:
        raise Refusal(_("%(address)s is already one of your addresses.") % {"address": address}, field="email")
    limits.spend(limits.SIGN_IN_MAILS, address)
    limits.spend(limits.INVITATIONS, player.pk)
    lines = [
        _("The Merlouf account of %(owner)s asks to add this address. The link works for a day.")
        % {"owner": player.email},
        _("If you did not ask for it, you need do nothing."),
    ]
    link = link_to("web:confirm_address", signing.dumps([player.pk, address], salt="address"))
    outbox.post_account_mail(player, _("Confirm your address"), lines, link=link, button=_("Confirm"), to=address)


def address_of_link(player: Player, key: str) -> str:
    """Only the account that asked may confirm: a stranger's tap must not give their address away."""
    try:
        owner, address = signing.loads(key, salt="address", max_age=ADDRESS_LINK_LIFE)
    except signing.BadSignature:
        raise NotFound(_("This link does not work, or no longer does.")) from None
    if owner != player.pk:
        raise NotFound(_("This link is for another account than the one that is signed in."))
    return str(address)


@transaction.atomic
def confirm_address(player: Player, key: str, *, as_main: bool) -> None:
    address = address_of_link(player, key)
    _claim_address(player, address)
    if as_main:
        write_to(player, address)


@transaction.atomic
def replace_address(old: str, new: str) -> Player:
    """On the host's word, for a player who can neither read their mail nor sign in."""
    old, new = clean_address(old), clean_address(new)
    if not (player := Player.objects.owning(old)):
        raise NotFound(_("No player has the address %(address)s.") % {"address": old})
    _claim_address(player, new)
    write_to(player, new)
    remove_address(player, old)
    return player


def _claim_address(player: Player, address: str) -> None:
    """Invitations that were waiting at the address come with it."""
    if invitee := Player.objects.filter(email=address, confirmed_at=None).exclude(pk=player.pk).first():
        absorb(player, invitee)
    add_address(player, address)


def add_address(player: Player, address: str) -> None:
    address = clean_address(address)
    owner = Player.objects.owning(address)
    if not owner and not address.endswith(f"@{GUEST_DOMAIN}"):
        if player.addresses.count() >= MOST_ADDRESSES:
            raise Refusal(_("The limit is %(most)d further addresses.") % {"most": MOST_ADDRESSES})
        owner = Address.objects.get_or_create(email=address, defaults={"player": player})[0].player
    if owner != player:
        raise Conflict(_("%(address)s belongs to another account.") % {"address": address})


@transaction.atomic
def write_to(player: Player, address: str) -> None:
    """Makes a confirmed address the main one, or tries the main one again after a bounce."""
    player.refresh_from_db(from_queryset=Player.objects.select_for_update())
    if address != player.email and not player.addresses.filter(email=address).update(email=player.email):
        raise NotFound(_("This is not one of your addresses."))
    player.email, player.bounced_at = address, None
    player.save(update_fields=["email", "bounced_at"])


def note_bounce(address: str) -> None:
    """The address refuses mail for good, so none is sent to it any more."""
    Player.objects.filter(email=address, bounced_at=None).update(bounced_at=timezone.now())


def note_reply(player: Player, sender: str) -> None:
    """Someone writes from the address again, and awaits an answer. If it still fails, it will bounce again."""
    if player.bounced_at and sender == player.email:
        player.bounced_at = None
        player.save(update_fields=["bounced_at"])


def remove_address(player: Player, address: str) -> None:
    player.addresses.filter(email=address).delete()


def choose_channels(player: Player, *, mail: bool, push: bool) -> None:
    player.wants_mail, player.wants_push = mail, push
    player.save(update_fields=["wants_mail", "wants_push"])


def mute(seat: Seat, muted: bool) -> None:
    with locked(seat.match_id) as table:
        table.own(seat).muted = muted


def revoke_token(player: Player, token_id: int) -> None:
    player.api_tokens.filter(pk=token_id).delete()


def renew_calendar(player: Player) -> None:
    player.calendar_key = new_key()
    player.save(update_fields=["calendar_key"])


def end_sessions(player: Player) -> None:
    """Sessions and sign-in links are bound to the password field, which has no other use here."""
    player.set_unusable_password()
    player.save(update_fields=["password"])


@transaction.atomic
def absorb(player: Player, other: Player) -> None:
    """Takes over the matches of a guest, or of an invitee who never answered, and deletes them."""
    for seat in other.seats.exclude(match__seats__player=player).order_by("match_id"):
        with locked(seat.match_id) as table:
            seat.notices.filter(player=other).update(player=player)  # before the seat, as a mail worker locks them
            table.own(seat).player = player
            if table.match.host_id == other.pk:
                table.match.host = player
        Order.objects.filter(seat=seat, player=other).update(player=player)
        Talk.objects.filter(match=seat.match_id, author=other).update(author=player)
    delete_account(other)


@transaction.atomic
def delete_account(player: Player) -> None:
    """Moves stay, under a bot's name, since the others' matches replay from them. All that the player wrote goes."""
    for seat in player.seats.order_by("match_id"):
        with locked(seat.match_id) as table:
            _leave(table, table.own(seat))
            deserted = not table.people and table.match.status != Match.Status.CANCELLED
        if deserted:
            table.match.delete()
    Order.objects.filter(player=player).update(text="", receipt=None)
    player.delete()


def _leave(table: Table, seat: Seat) -> None:
    seat.notices.filter(due_at__isnull=False).update(due_at=None)  # before the seat, as a mail worker locks them
    if table.match.under_way and table.people != [seat]:
        (substitutes.resign if seat.status == Seat.Status.JOINED else substitutes.decline)(table, seat)
    elif table.match.status == Match.Status.INVITING and seat.player_id == table.match.host_id:
        matches.cancel(table, seat)
    elif table.match.status == Match.Status.INVITING:
        matches.decline(table, seat)
    names = {"former": seat.name, "name": bot_name([other.name for other in table.seats], table.match.box)}
    seat.name, seat.player, seat.key = names["name"], None, new_key()
    if table.match.under_way:
        table.announce(lambda _reader: _("%(name)s takes over from %(former)s.") % names, to=table.listeners(but=seat))


def read_inbox(player: Player, until: int) -> None:
    """What came after the page was shown stays unread."""
    player.notices.filter(pk__lte=until, read_at=None, sent_at__isnull=False).update(read_at=timezone.now())

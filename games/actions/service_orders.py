"""The orders that speak to the service rather than to the rules."""

from typing import assert_never

from django.utils import translation
from django.utils.translation import gettext as _

from games import limits, outbox
from games.actions import clock, matches, substitutes
from games.actions.table import Table
from games.errors import Refusal
from games.language.readings import LANGUAGES, Away, Keyword, Say, ServiceOrder, Substitute
from games.models import Seat, Talk


def obey(table: Table, seat: Seat, order: ServiceOrder) -> str:  # noqa: C901 - one flat case an order
    """Gives the receipt's sentence, if there is one to give."""
    match order:
        case Say():
            return _say(table, seat, order)
        case Keyword.JOIN:
            return matches.join(table, seat)
        case Keyword.DECLINE:
            return matches.decline(table, seat)
        case Keyword.CANCEL:
            return matches.cancel(table, seat)
        case Keyword.RESIGN:
            return substitutes.resign(table, seat)
        case Keyword.START | Keyword.START_WITH_BOTS:
            return matches.start_now(table, seat, with_bots=order is Keyword.START_WITH_BOTS)
        case Keyword.REMATCH:
            return matches.ask_for_rematch(table, seat)
        case Substitute():
            return substitutes.invite(table, seat, order.address)
        case Keyword.STOP:
            seat.muted = True
            return _("You will get no more mail about this match. Say “back” to have it again.")
        case Keyword.BACK:
            seat.muted = False
            return clock.obey(table, seat, order)
        case Away() | Keyword.PAUSE | Keyword.RESUME:
            return clock.obey(table, seat, order)
        case Keyword.GO | Keyword.CONFIRM:
            return _end_second_thoughts(seat, quietly=order is Keyword.CONFIRM)
        case Keyword.ENGLISH | Keyword.FRENCH:
            return _switch_language(seat, LANGUAGES[order])
        case Keyword.AUTO | Keyword.STATUS | Keyword.HELP:
            return ""  # `messages.carry_out` sees to these
        case _:
            assert_never(order)


def gives_up_seat(order: ServiceOrder) -> bool:
    """Such an order is carried out last: the others need their author at the table."""
    return order in (Keyword.RESIGN, Keyword.DECLINE) or isinstance(order, Substitute)


def _end_second_thoughts(seat: Seat, quietly: bool) -> str:
    waited, seat.thinking_until = seat.thinking_until, None
    if waited:
        return _("Your orders stand, and the table need not wait for your second thoughts.")
    return "" if quietly else _("The table was not waiting for your second thoughts, so nothing changes.")


def _switch_language(seat: Seat, language: str) -> str:
    assert seat.player
    seat.player.language = language
    seat.player.save(update_fields=["language"])
    with translation.override(language):
        return _("From now on we write to you in English.")  # each catalogue names its own language


def _say(table: Table, seat: Seat, say: Say) -> str:
    limits.check_length(say.text)
    if not say.text.strip():
        raise Refusal(_("There is nothing to say in this message."), field="text")
    if seat.status != Seat.Status.JOINED:
        raise Refusal(_("Join the match first, and then you can talk to the table."))
    talk = Talk(match=table.match, author_id=seat.player_id, author_name=seat.name, text=say.text)
    listeners = [other for other in table.people if other != seat and say.to in (None, other.number)]
    if say.to is not None:
        if not listeners:
            raise Refusal(_("A private message goes to another person at the table. Bots do not read theirs."))
        talk.recipient_id, talk.recipient_name = listeners[0].player_id, listeners[0].name
    talk.save()
    told = [
        other for other in listeners if other.status == Seat.Status.JOINED and (say.to is not None or not other.absent)
    ]
    table.notices += [outbox.gathered_news(other) for other in told]
    if talk.recipient_name:
        return _("You told %(name)s alone: “%(text)s”") % {"name": talk.recipient_name, "text": say.text}
    return _("You told the table: “%(text)s”") % {"text": say.text}

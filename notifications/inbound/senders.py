"""A reply from an address that is not the player's: their other one, or a friend's to whom our mail was forwarded."""

import msgspec
from django.utils import translation
from django.utils.translation import gettext as _

from games import outbox
from games.actions import accounts
from games.actions.players import clean_address, confirm
from games.errors import Refusal
from games.language.readings import Keyword
from games.models import Notice, Player
from games.receipts import Problem, Receipt
from notifications.inbound import caps
from notifications.inbound.incoming import Incoming
from notifications.inbound.intake import read_again
from notifications.inbound.questions import Question, keyword_in, question_of
from notifications.models import ReceivedMail, SentMail

EXCERPT = 500


def hold(incoming: Incoming, sent: SentMail, author: Player | None) -> ReceivedMail.Outcome:
    """Plays nothing, and tells the player. `author` is the other player whose address this is, if any."""
    try:
        address = clean_address(incoming.received.sender)
    except Refusal:
        return ReceivedMail.Outcome.IGNORED
    if not caps.allows(caps.ADDRESS_QUESTIONS, sent.player.pk):
        return ReceivedMail.Outcome.CAPPED
    reason = _("A reply to your mail came from %(address)s, which is not one of your addresses. Nothing was played.")
    reason %= {"address": address}
    # A From line is easily forged, and must not be enough to take over someone's invitations.
    if author and (author.confirmed_at or author.seats.exists()):
        _post(sent, Notice.Kind.PROBLEM, Problem("unknown_sender", reason))
        with translation.override(author.language):
            refusal = Refusal(_("You answered a mail that was sent to another address, so nothing was played."))
        outbox.post_problem(author, refusal)
        return ReceivedMail.Outcome.ANSWERED
    question = _("If that address is yours, answer “confirm” from this one: we will add it, and then read that reply.")
    # All that would be played is shown, or else nothing will be.
    whole = len(incoming.words) <= EXCERPT
    if not whole:
        question = _("If that address is yours, answer “confirm” from this one, then send your message again.")
    problem = Problem(
        "unknown_sender", f"{reason} {question}", " ".join(incoming.words[:EXCERPT].split()), (_("confirm"),)
    )
    _post(sent, Notice.Kind.PROBLEM, problem, {"address": address, "mail": incoming.received.pk if whole else None})
    return ReceivedMail.Outcome.HELD


def settle(incoming: Incoming, sent: SentMail, question: Question) -> bool:
    """False if the reply is about something else."""
    if keyword_in(incoming.words, sent.player) is not Keyword.CONFIRM:
        return False
    confirm(sent.player)
    accounts.add_address(sent.player, question["address"])
    line = _("You can now write to us from %(address)s too.") % {"address": question["address"]}
    _post(sent, Notice.Kind.RECEIPT, Receipt(lines=(line,)))
    held = ReceivedMail.objects.defer("raw").filter(pk=question["mail"], outcome=ReceivedMail.Outcome.HELD).first()
    # Whoever holds a forwarded question must not get a second address confirmed along with their first.
    if held and not (held.answers and "address" in question_of(held.answers)):
        read_again(held)
    return True


def _post(sent: SentMail, kind: Notice.Kind, answer: Problem | Receipt, question: Question | None = None) -> None:
    data = msgspec.to_builtins(answer) | ({"question": question} if question else {})
    if sent.seat and sent.seat.player_id == sent.player.pk:
        outbox.post(outbox.notice_for(sent.seat, kind, data))
    elif isinstance(answer, Problem):
        outbox.post(Notice(kind=kind, player=sent.player, data=data))
    else:
        outbox.post_account_mail(sent.player, _("Your addresses"), list(answer.lines))

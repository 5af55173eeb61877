"""Starting a match by writing to the service with friends in Cc. They hear nothing until the sender confirms."""

import re
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import outbox
from games.actions.matches import LONGEST_NAME, create_match
from games.actions.players import confirm, player_at
from games.engine.pieces import MAX_PLAYERS, Variant
from games.errors import Refusal
from games.language.readings import Keyword
from games.models import Notice, Player, Seat
from games.models.matches import DEFAULT_PHASE_SECONDS
from games.receipts import Receipt
from notifications.inbound import caps
from notifications.inbound.addresses import token_in
from notifications.inbound.incoming import Incoming
from notifications.inbound.keywords import keyword_in
from notifications.models import ReceivedMail

_PREFIXES = re.compile(r"^(?:(?:re|fwd?|tr) ?: *)+", re.I)
_BOTS = re.compile(r"\b(\d|an?|one|two|three|un|deux|trois) (?:ro)?bots?\b", re.I)
_NUMBERS = {"a": 1, "an": 1, "one": 1, "un": 1, "two": 2, "deux": 2, "three": 3, "trois": 3}
_HOURS = re.compile(r"\b(\d{1,3}) ?(?:h|hours?|heures?) (?:a|per|par) (?:phase|turn|tour)\b", re.I)
_TRAPS = re.compile(r"\b(?:with traps|avec (?:les |des )?pi[èe]ges)\b", re.I)


class Proposal(msgspec.Struct, frozen=True):
    name: str
    guests: tuple[tuple[str, str], ...]  # name and address
    bots: int
    traps: bool
    phase_seconds: int


def read_proposal(incoming: Incoming, host: Player) -> Proposal | None:
    own = {host.email, *host.addresses.values_list("email", flat=True)}
    names = {address: name for name, address in incoming.mail.mailboxes("To", "Cc")}
    guests = tuple(
        (name, address) for address, name in names.items() if token_in(address) is None and address not in own
    )
    subject = "" if incoming.received.answers else _PREFIXES.sub("", incoming.mail.header("Subject"))
    text = " ".join(f"{subject} . {incoming.words}".split())
    bots, hours = _BOTS.search(text), _HOURS.search(text)
    if not guests and not bots:
        return None
    if len(guests) >= MAX_PLAYERS:
        reason = _("A match seats %(most)d at most, and you wrote to %(count)d friends.")
        raise Refusal(reason % {"most": MAX_PLAYERS, "count": len(guests)})
    return Proposal(
        name=subject[:LONGEST_NAME],
        guests=guests,
        bots=(int(bots[1]) if bots[1].isdecimal() else _NUMBERS.get(bots[1].lower(), 0)) if bots else 0,
        traps=bool(_TRAPS.search(text)),
        phase_seconds=int(hours[1]) * 3600 if hours else DEFAULT_PHASE_SECONDS,
    )


def ask(host: Player, proposal: Proposal, received: ReceivedMail) -> None:
    with transaction.atomic():  # a rehearsal, so that whatever would be refused is refused now
        name = _create(host, proposal).match.name
        transaction.set_rollback(True)
    hours = proposal.phase_seconds // 3600
    lines = [_("You have proposed a match of Merlouf: “%(name)s”.") % {"name": name}]
    if proposal.guests:
        lines.append(_("To invite: %(guests)s.") % {"guests": ", ".join(address for _name, address in proposal.guests)})
    if proposal.bots:
        lines.append(
            ngettext("%(count)d bot plays too.", "%(count)d bots play too.", proposal.bots) % {"count": proposal.bots}
        )
    if proposal.traps:
        lines.append(_("Traps are in play."))
    lines.append(
        ngettext("A phase lasts %(count)d hour at most.", "A phase lasts %(count)d hours at most.", hours)
        % {"count": hours}
    )
    lines.append(_("Until you agree, we write to nobody else. If this was not you, do nothing."))
    question = {"proposal": msgspec.to_builtins(proposal), "mail": received.pk}
    outbox.post_account_mail(host, _("Confirm your match"), lines, question=question)


def settle(incoming: Incoming, host: Player, question: dict[str, Any]) -> None:
    keyword = keyword_in(incoming.words, host)
    pending = ReceivedMail.objects.filter(pk=question["mail"], outcome=ReceivedMail.Outcome.PROPOSED)
    if keyword in (Keyword.CANCEL, Keyword.DECLINE, Keyword.STOP) and pending.update(
        outcome=ReceivedMail.Outcome.ANSWERED
    ):
        outbox.post_account_mail(host, _("Your match"), [_("The proposal is dropped, and nobody was written to.")])
    elif not pending.exists():
        raise Refusal(_("This proposal has already been settled, or has lapsed."))
    elif keyword in (Keyword.CONFIRM, Keyword.GO, Keyword.START, Keyword.JOIN):
        pending.update(outcome=ReceivedMail.Outcome.STARTED)
        confirm(host)
        seat = _create(host, msgspec.convert(question["proposal"], Proposal))
        if question["proposal"]["guests"]:  # or else the first turn mail is the answer
            line = _("The invitations are on their way. The match begins once everyone has answered.")
            outbox.post(outbox.notice_for(seat, Notice.Kind.RECEIPT, Receipt(lines=(line,))))
    elif caps.allows(caps.EMPTY_ANSWERS, host.pk):
        line = _("Nothing has been sent yet. Reply with the one word “confirm” to go ahead, or “cancel” to drop it.")
        outbox.post_account_mail(host, _("Confirm your match"), [line], question=question)


def _create(host: Player, proposal: Proposal) -> Seat:
    guests = [player_at(address, name, host.language) for name, address in proposal.guests]
    return create_match(
        host,
        name=proposal.name,
        invite=[guest.email for guest in guests],
        bots=proposal.bots,
        variants=[Variant.TRAPS] if proposal.traps else [],
        phase_seconds=proposal.phase_seconds,
    )

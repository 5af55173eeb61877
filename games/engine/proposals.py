"""What offers and pacts have in common: who may be approached, and the numbers by which each seat knows them."""

from collections.abc import Sequence

from games.engine.pieces import MAX_OFFERS
from games.engine.refusals import Cause, Fault, Illegal
from games.engine.state import OpenOffer, Pact, Seat, State

Proposal = OpenOffer | Pact


def open_proposals(state: State) -> list[Proposal]:
    return [*state.offers, *(pact for pact in state.pacts if not pact.stands)]


def waits_for(proposal: Proposal, seat: Seat) -> bool:
    if isinstance(proposal, OpenOffer):
        return proposal.recipient == seat.number
    return seat.number in proposal.members and seat.number not in proposal.accepted


def has_seen(seat: Seat, proposal: Proposal, shown: int | None) -> bool:
    return shown is None or proposal.numbers[seat.number] <= shown


def find(state: State, seat: Seat, number: int) -> Proposal:
    for proposal in open_proposals(state):
        if proposal.numbers.get(seat.number) == number:
            return proposal
    raise Illegal(Fault(Cause.OFFER_CLOSED if 1 <= number <= seat.last_number else Cause.NO_SUCH_OFFER, number=number))


def check_partners(state: State, seat: Seat, partners: Sequence[int]) -> None:
    if seat.number in partners:
        raise Illegal(Fault(Cause.NOT_WITH_YOURSELF))
    if not all(0 <= partner < len(state.seats) for partner in partners):
        raise Illegal(Fault(Cause.NO_SUCH_PLAYER))


def check_quota(state: State, seat: Seat) -> None:
    if sum(proposal.maker == seat.number for proposal in open_proposals(state)) >= MAX_OFFERS:
        raise Illegal(Fault(Cause.TOO_MANY_OFFERS, number=MAX_OFFERS))


def next_numbers(state: State, maker: Seat, partners: Sequence[int]) -> dict[int, int]:
    """Uses up one number at each seat concerned."""
    maker.approached = tuple(sorted({*maker.approached, *partners}))
    concerned = [maker, *(state.seats[partner] for partner in partners)]
    for seat in concerned:
        seat.last_number += 1
    return {seat.number: seat.last_number for seat in concerned}

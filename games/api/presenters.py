"""From rows and views to the API's shapes."""

from collections.abc import Iterator
from typing import Any, cast

from games import bots, engine, links
from games.api import shapes
from games.engine.events import Tallied, seen_by
from games.engine.views import SeatView
from games.language import help_sections, write
from games.models import Match, Order, Phase, Player, Seat, Talk
from games.prose import describe_position, tell_story
from games.queries import Sight, sight_of
from games.receipts import Receipt


def me(player: Player) -> shapes.Me:
    quiet = player.quiet_hours
    return shapes.Me(
        email=player.email,
        name=player.name,
        language=player.language,
        time_zone=player.time_zone or None,
        quiet_hours=quiet and (f"{quiet[0]:%H:%M}", f"{quiet[1]:%H:%M}"),
        calendar=links.link_to("web:calendar", player.calendar_key),
    )


def match(seat: Seat) -> shapes.Match:
    sight, row = sight_of(seat), seat.match
    table = sight.view.table if sight.view else None
    return shapes.Match(
        id=row.pk,
        name=row.name,
        status=cast(shapes.Status, row.status),
        round=table.round if table else 0,
        winners=[sight.names[number] for number in table.winners] if table else [],
        variants=row.variants,
        phase_seconds=row.phase_seconds,
        skip_weekends=row.skip_weekends,
        seed_hash=engine.seed_hash(row.seed),
        seed=row.seed if row.status == Match.Status.FINISHED else None,
        link=links.match_link(row),
        join_link=links.join_link(row) if row.open_seats else None,
        players=[_player(other, sight.view) for other in sight.seats],
        turn_order=table.turn_order if table else (),
        rooms=table.rooms if table else (),
        phase=_phase(sight),
        you=_you(sight),
    )


def _player(seat: Seat, view: SeatView | None) -> shapes.MatchPlayer:
    player = shapes.MatchPlayer(seat.number, seat.name, seat.is_bot, cast(Any, seat.status), seat.absent)
    if view:
        seen = view.table.players[seat.number]
        player.score, player.gnomes = seen.score, seen.gnomes
        player.goodies, player.trap_cards = seen.goodies, seen.trap_cards
    return player


def _phase(sight: Sight) -> shapes.OpenPhase | None:
    phase = sight.phase
    if not (phase and sight.match.under_way):
        return None
    waiting_for = [seat.name for seat in sight.waiting_for]
    return shapes.OpenPhase(phase.pk, cast(Any, phase.kind), phase.beat, phase.deadline, waiting_for)


def _you(sight: Sight) -> shapes.You:
    seat, view = sight.seat, sight.view
    if not view:
        return shapes.You(seat.number, seat.name)
    return shapes.You(
        seat=seat.number,
        name=seat.name,
        awaited=sight.awaited,
        orders=view.orders,
        suggestion=write(bots.suggest(view), sight.context()) if sight.awaited else None,
        carrying=tuple(thing for things in view.carried.values() for thing in things),
        carried_by=view.carried,
        card=view.card,
        tally=view.tally,
        known_spots=view.known_spots,
        goodies=view.goodies,
        trap_cards=view.trap_cards,
        offers=view.offers,
        pacts=view.pacts,
        loot=view.loot,
    )


def answer(receipt: Receipt, seat: Seat) -> shapes.Answer:
    text = "\n".join([*receipt.sentences, *_asked_for(receipt, seat)])
    return shapes.Answer(text, receipt.orders, receipt.warnings, bool(receipt.question))


def _asked_for(receipt: Receipt, seat: Seat) -> Iterator[str]:
    if not (receipt.wants_status or receipt.wants_help):
        return
    sight = sight_of(seat)
    if receipt.wants_status:
        yield from describe_position(sight.voice, sight.view) if sight.view else sight.names
    if receipt.wants_help:
        for section in help_sections(sight.context()):
            yield section.title
            yield from (f"{entry.example} — {entry.meaning}" for entry in section.entries)


def sent_order(order: Order) -> shapes.SentOrder:
    return shapes.SentOrder(order.phase_id, cast(Any, order.channel), order.received_at, order.text, order.orders)


def tally(tallied: Tallied, names: list[str]) -> shapes.RoundTally:
    return shapes.RoundTally(
        round=tallied.round,
        player=names[tallied.seat],
        points=tallied.tally.points,
        trap_points=tallied.trap_points,
        score=tallied.score,
        objectives=tuple(line.objective for line in tallied.tally.lines),
        met=[line.met for line in tallied.tally.lines],
        objects=(*tallied.tally.objects, *tallied.tally.specials),
    )


def chapter(phase: Phase, sight: Sight) -> shapes.Chapter:
    events = seen_by(phase.events, sight.seat.number)
    story = [line for passage in tell_story(sight.voice, events) for line in passage.lines]
    return shapes.Chapter(phase.pk, phase.round, cast(Any, phase.kind), phase.beat, events, story)


def remark(talk: Talk) -> shapes.Remark:
    return shapes.Remark(talk.created_at, talk.author_name, talk.recipient_name or None, talk.text)

"""The position: the house, the reader's card and gnomes, and the other players."""

from datetime import tzinfo

from django.utils.translation import gettext as _

from games import board, prose, timing
from games.engine.pieces import ColourObjective, NamedObjective, PhaseKind
from games.engine.views import SeatView, TallyLine
from games.models import Seat
from games.queries import Sight
from notifications.compose.blocks import Block, Board, Bullets, Heading, Paragraph, Row, Rows


def house_blocks(sight: Sight, view: SeatView) -> list[Block]:
    voice, table = sight.voice, view.table
    known = [
        prose.labelled(
            f"{prose.room_name(spot.room)}, {prose.spot_name(spot.spot)}", prose.describe_object(voice, spot.object)
        )
        for spot in view.known_spots
        if table.kind is PhaseKind.NIGHT
    ]
    png = board.draw_board(table, sight.names, view.box)
    lines = prose.describe_house(voice, table, view)
    picture = Board(png, board.alternative_text(lines), lines, known)
    return [Heading(_("The house")), picture]


def own_blocks(sight: Sight, view: SeatView) -> list[Block]:
    voice = sight.voice
    card: list[Block] = [Heading(_("Your secret card")), Rows([_objective(voice, line) for line in view.tally.lines])]
    if view.tally.objects and view.table.kind is not PhaseKind.LOOT:
        worth = _("If Merlin catches nobody, your haul is worth {points}: {parts}.").format(
            points=prose.points(view.tally.points), parts=prose.tally_in_brief(voice, view.tally)
        )
        card.append(Paragraph(" ".join([worth, *prose.explain_curses(view.tally)])))
    gnomes = [
        prose.describe_gnome(voice, gnome, view, abilities=bool(view.table.beat))
        for gnome in view.table.players[view.seat].gnomes
    ]
    return [*card, Heading(_("Your brotherhood")), Bullets([*gnomes, *prose.describe_hand(voice, view)])]


def _objective(voice: prose.Voice, line: TallyLine) -> Row:
    objective, paint = line.objective, ""
    if isinstance(objective, ColourObjective):
        paint = board.OBJECT_PAINTS[objective.colour]
    elif isinstance(objective, NamedObjective):
        paint = board.OBJECT_PAINTS[voice.box.objects[objective.name].colour]
    name = prose.capital(prose.describe_objective(voice, objective))
    return Row(name, prose.points(objective.points), prose.describe_progress(voice, line), paint, line.met)


def player_blocks(sight: Sight, view: SeatView, zone: tzinfo) -> list[Block]:
    table = view.table
    rows = [
        Row(
            seat_label(sight, seat),
            prose.points(table.players[seat].score),
            prose.describe_holdings(table.players[seat]),
            board.brotherhood_paint(view.box, seat),
        )
        for seat in table.turn_order
    ]
    away = filter(None, (timing.describe_presence(seat, zone) for seat in sight.seats))
    return [Heading(_("Scores, in turn order")), Rows(rows), *(Paragraph(line, "faint") for line in away)]


def standings(sight: Sight, view: SeatView) -> Rows:
    return Rows(
        [
            Row(
                seat_label(sight, player.seat),
                prose.points(player.score),
                _("the trendiest brotherhood") if player.seat in view.table.winners else "",
                board.brotherhood_paint(view.box, player.seat),
                marked=True,
            )
            for player in sorted(view.table.players, key=lambda player: -player.score)
        ]
    )


def seat_label(sight: Sight, number: int) -> str:
    seat = sight.seats[number]
    if seat.status == Seat.Status.INVITED and sight.match.under_way:
        return _("The seat that {name} left").format(name=seat.name)
    if seat == sight.seat:
        return _("{name} (you)").format(name=seat.name)
    return _("{name} (bot)").format(name=seat.name) if seat.is_bot else seat.name

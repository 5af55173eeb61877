"""What each kind of mail about a match says, and in what order: first what is asked, then why, then how."""

from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext as _

from games import engine, links, prose, timing
from games.engine.pieces import PhaseKind
from games.engine.views import SeatView
from games.language import Keyword
from games.models import Match, Notice, Phase, Player, Seat
from games.queries import Sight
from games.receipts import Problem, Receipt
from notifications.compose import answers, invitations, lessons, market, moves, position
from notifications.compose.blocks import Block, Digest, Heading, Link, Move, Paragraph
from notifications.compose.news import News, story_blocks, talk_blocks

CALLS = (Notice.Kind.TURN, Notice.Kind.REMINDER)  # the mails that lead with what is asked


@dataclass(frozen=True)
class Pages:
    """Each public method gives a title and blocks."""

    notice: Notice
    player: Player
    sight: Sight
    news: News

    @property
    def receipts(self) -> list[Receipt]:
        data = self.notice.data
        receipts = msgspec.convert(
            [data] if self.notice.kind == Notice.Kind.RECEIPT else data.get("receipts", []), list[Receipt]
        )
        return [answers.without_deals(self.sight, receipt) for receipt in receipts] if self.news.deals else receipts

    @property
    def live(self) -> tuple[Phase, SeatView] | None:
        """The phase and the view, while orders can still be given in them."""
        phase, view = self.sight.phase, self.sight.view
        return (phase, view) if phase and view and not phase.closed_at and self.sight.match.under_way else None

    def turn(self) -> tuple[str, list[Block]]:
        assert self.live
        phase, view = self.live
        newcomer = phase.number == 1 or not self.sight.seat.events_mailed
        blocks = [
            *self._call(teach=newcomer or phase.round == 1),
            *self._lines(),
            *self._folded(),
            *self._news(),
            *lessons.lesson_blocks(self.sight, view, newcomer),
            *self._position(),
            *self._help(),
        ]
        if newcomer:
            blocks += [Paragraph(invitations.two_is_quiet(), "faint")] if len(self.sight.seats) == 2 else []
            blocks += lessons.fair_dice(self.sight.match)
        return phase_title(phase), blocks

    def reminder(self) -> tuple[str, list[Block]]:
        if not self.sight.phase:
            lead = Paragraph(invitations.who_invites(self.sight.match), "lead")
            blocks = [lead, *invitations.answer_blocks(self.sight), *invitations.lobby_blocks(self.sight)]
            return _("The table is waiting for you"), blocks
        title = _("Reminder: {phase}").format(phase=phase_title(self.sight.phase))
        return title, [*self._call(), *self._lines(), *self._news(), *self._position()]

    def receipt(self) -> tuple[str, list[Block]]:
        blocks = [block for receipt in self.receipts for block in answers.receipt_blocks(self.sight, receipt)]
        status = any(receipt.wants_status for receipt in self.receipts)
        if any(receipt.question for receipt in self.receipts):
            title = _("Are you sure?")
        elif blocks:
            title = _("Duly noted")
        elif status:
            title = phase_title(self.sight.phase) if self.sight.phase else _("The table")
        else:
            title = _("What you can write") if self._help() else _("Duly noted")
        return title, [
            *blocks,
            *self._news(),
            *self._call(),
            *(self._position() if status else self._deals()),
            *self._help(),
        ]

    def problem(self) -> tuple[str, list[Block]]:
        problem = msgspec.convert(self.notice.data, Problem)
        blocks = answers.problem_blocks(problem)
        if problem.code == "phase_over" and self.live:
            blocks += [Heading(phase_title(self.live[0])), *self._call(), *self._news(), *self._position()]
        elif problem.code == "no_order" and self.live:  # most often a thank-you, or talk for the table
            hint = _("What you wrote is shown to nobody. To talk to the table, begin with “say:”.")
            blocks += [Paragraph(hint), *self._call(), *self._news(), *(self._deals() or self._first_move())]
        else:
            helped = self.sight.awaited and problem.suggestions
            blocks += [*self._call(), *self._news(), *(self._deals() or ([] if helped else self._moves()))]
        if self.sight.seat.status == Seat.Status.INVITED and not problem.suggestions:
            blocks += invitations.answer_blocks(self.sight)
        return nothing_changed(), blocks

    def announcement(self) -> tuple[str, list[Block]]:
        blocks = [*self._lines(), *self._folded(), *self._news(), *self._deals()]
        if self.live and self.live[1].offers:
            blocks += position.own_blocks(self.sight, self.live[1])
        return _("News from the table"), [*blocks, *self._call()]

    def result(self) -> tuple[str, list[Block]]:
        sight, view = self.sight, self.sight.view
        assert view
        return verdict(sight.voice, view.table.winners), [
            position.standings(sight, view),
            Link(_("See the final table"), links.turn_link(sight.seat, sight.phase), button=True),
            Move(moves.written(sight, Keyword.REMATCH), _("To play again with the same table:")),
            *self._folded(),
            *self._news(),
            Heading(_("Fair dice")),
            Paragraph(
                _(
                    "Every die and every deal came from this seed, whose hash you were sent at the start. "
                    "“merlouf verify” replays the match’s record from it."
                ),
                "faint",
            ),
            Digest(_("The seed"), sight.match.seed),
            Digest(_("Its hash"), engine.seed_hash(sight.match.seed)),
        ]

    def _call(self, teach: bool = False) -> list[Block]:
        """What the table is waiting for, and the way to the form."""
        if not self.live:
            return []
        sight, (phase, view) = self.sight, self.live
        form = links.turn_link(sight.seat, phase)
        if sight.awaited:
            asked = moves.request(sight.match, phase, self.player, moves.has_draft(view))
            leads = self.notice.kind in CALLS
            notes = timing.deadline_reasons(phase, sight.seats) if leads else []
            notes += [_("Reply to this mail in your own words, or use the form.")] if teach else []
            return [
                Paragraph(asked, "lead" if leads else "plain"),
                *(Paragraph(note, "faint") for note in notes),
                Link(_("Open the order form"), form, button=True),
            ]
        if sight.match.status == Match.Status.PAUSED:
            state = timing.describe_pause(sight.match)
        elif others := [_awaited_name(seat) for seat in sight.waiting_for]:
            words = _("We are waiting for {names}, until {deadline} at the latest.")
            state = words.format(names=prose.listed(others), deadline=prose.when(phase.deadline, self.player.zone))
        else:
            state = _("Nothing more is asked of you in this phase.")
        return [Paragraph(state, "faint"), Link(_("See the table, or change your order"), form)]

    def _lines(self) -> list[Block]:
        return [Paragraph(line) for line in self.notice.data.get("lines", [])]

    def _folded(self) -> list[Block]:
        blocks = [
            block
            for receipt in self.receipts
            for block in answers.receipt_blocks(self.sight, _without_warnings(receipt))
        ]
        return [Heading(_("Your last message")), *blocks] if blocks else []

    def _news(self) -> list[Block]:
        return [*story_blocks(self.sight, self.news.events), *talk_blocks(self.news.talk)]

    def _deals(self) -> list[Block]:
        """Every mail of a market shows what is open, as a reply of `done` declines it."""
        if not self.live or (view := self.live[1]).table.kind is not PhaseKind.MARKET:
            return []
        blocks = market.deal_blocks(self.sight, view)
        return [*blocks, market.leaving(self.sight, foremost=False)] if self.sight.awaited else blocks

    def _moves(self) -> list[Block]:
        if not self.live:
            return []
        view = self.live[1]
        if not self.sight.awaited:
            return moves.standing_orders(self.sight, view)
        if view.table.kind is PhaseKind.MARKET:
            return market.market_blocks(self.sight, view)
        return moves.move_blocks(self.sight, view)

    def _first_move(self) -> list[Block]:
        blocks = self._moves()
        first = [block for block in blocks if isinstance(block, Move) and block.foremost]
        return [Paragraph(_("You could send this instead:")), *first] if first else blocks

    def _position(self) -> list[Block]:
        sight, view = self.sight, self.sight.view
        if sight.seat.status == Seat.Status.INVITED:
            return invitations.invitation_blocks(sight, [])
        if not view:
            return invitations.lobby_blocks(sight)
        if view.table.kind is PhaseKind.OVER:
            return [position.standings(sight, view)]
        return [
            *(position.house_blocks(sight, view) if view.table.kind is not PhaseKind.LOOT else []),
            *position.own_blocks(sight, view),
            *(market.deal_blocks(sight, view) if self.live else []),
            *self._moves(),
            *position.player_blocks(sight, view, self.player.zone),
        ]

    def _help(self) -> list[Block]:
        return answers.help_blocks(self.sight) if any(receipt.wants_help for receipt in self.receipts) else []


def _awaited_name(seat: Seat) -> str:
    return _("a substitute for {name}").format(name=seat.name) if seat.status == Seat.Status.INVITED else seat.name


def _without_warnings(receipt: Receipt) -> Receipt:
    """Once the phase has been played, the story says how they turned out."""
    return msgspec.structs.replace(receipt, warnings=())


def phase_title(phase: Phase) -> str:
    return prose.phase_name(phase.round, phase.kind, phase.beat)


def nothing_changed() -> str:
    return _("Nothing has changed")


def verdict(voice: prose.Voice, winners: tuple[int, ...]) -> str:
    if len(winners) > 1:
        return _("A shared crown for {names}!").format(names=voice.who(winners))
    return voice.either(winners[0], _("You win!"), _("{name} wins!"))

"""The mails of a match that the reader has yet to join, or that has yet to begin."""

from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from games import links, prose, timing
from games.language import write
from games.language.readings import LANGUAGES, Keyword
from games.models import Match, Seat
from games.queries import Sight
from notifications.compose.blocks import Block, Bullets, Heading, Lesson, Link, Move, Paragraph, Row, Rows
from notifications.compose.lessons import basics, explain_variant, fair_dice
from notifications.compose.moves import written
from notifications.compose.position import seat_label


def who_invites(match: Match) -> str:
    if match.host and not match.under_way:
        return _("{host} invites you to a match of Merlouf.").format(host=match.host.name)
    return _("A seat awaits you at a match of Merlouf.")


def invitation_blocks(sight: Sight, lines: list[str]) -> list[Block]:
    return [
        Paragraph(who_invites(sight.match), "lead"),
        *_other_languages(sight),
        *map(Paragraph, lines),
        Paragraph(
            _(
                "Merlin is under house arrest, and sleeps like a log. You lead three gnomes who mean to empty "
                "his house. It takes a minute a move, all by mail, with nothing to install."
            )
        ),
        *answer_blocks(sight),
        Lesson(
            _("The game in four lines"),
            [
                _("By night, everyone at once sends gnomes to steal what a secret card asks for."),
                _("Then you trade, face down. Lying is allowed."),
                _("By day, Merlin searches three rooms and jails the gnomes that he finds."),
                _("The best score after six rounds wins. Each mail explains what you need, when you need it."),
            ],
        ),
        *lobby_blocks(sight),
        *([basics(()), *fair_dice(sight.match)] if sight.match.under_way else []),  # a substitute has missed these
    ]


def _other_languages(sight: Sight) -> list[Block]:
    """A guest who is new to the service has the host's language, and may not read it. Each line is in its own."""
    player, blocks = sight.seat.player, list[Block]()
    for keyword, language in LANGUAGES.items():
        if player and not player.confirmed_at and language != player.language:
            word = write([keyword], replace(sight.context(), language=language))
            with translation.override(language):
                blocks.append(Paragraph(_("To read this in English, reply “{word}”.").format(word=word), "faint"))
    return blocks


def answer_blocks(sight: Sight) -> list[Block]:
    if sight.seat.status == Seat.Status.JOINED:
        return [Paragraph(_("You have your seat."))]
    return [
        Move(written(sight, Keyword.JOIN), _("To play, reply with this word:"), foremost=True),
        Move(written(sight, Keyword.DECLINE), _("To sit this one out:")),
        Link(_("Or answer on the web"), links.turn_link(sight.seat, None)),
    ]


def lobby_blocks(sight: Sight) -> list[Block]:
    match = sight.match
    states = {
        Seat.Status.JOINED.value: _("has a seat"),
        Seat.Status.INVITED.value: _("yet to answer"),
        Seat.Status.DECLINED.value: _("has declined"),
    }
    rows = [Row(seat_label(sight, index), states[seat.status]) for index, seat in enumerate(sight.seats)]
    terms = [
        _("You have {length} for each move, and play goes on as soon as all have answered.").format(
            length=prose.describe_length(match.phase_length)
        )
    ]
    if not match.under_way:
        people = sum(not seat.is_bot for seat in sight.seats) + match.open_seats
        terms.append(timing.describe_pace(match.phase_seconds, people, match.skip_weekends, match.variants))
    if match.skip_weekends:
        terms.append(_("Weekends do not count."))
    terms += map(explain_variant, match.variants)
    if len(sight.seats) + match.open_seats == 2 and not match.under_way:
        terms.append(two_is_quiet())
    return [Heading(_("The table")), Rows(rows), Bullets(terms)]


def two_is_quiet() -> str:
    return _("With two players the house is roomy and battles are rare. A match with a bot or two added is livelier.")

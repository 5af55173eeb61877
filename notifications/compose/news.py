"""What a seat has not been mailed yet: the story, and the talk."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from games import queries
from games.engine import events as e
from games.models import Talk
from games.prose import Passage, Scene, tell_story
from games.queries import Sight
from notifications.compose.blocks import Block, Bullets, Heading, Paragraph, Speech

MOST_PASSAGES = 45  # a whole round at a table of six
TALK_A_MAIL = 8_000  # characters; each message has a notice of its own, which carries what does not fit here
MOST_TALK = 40
DEALINGS = (e.OfferMade, e.OfferEnded, e.Swapped, e.PactProposed, e.PactAccepted, e.PactEnded, e.BackedOut)


@dataclass(frozen=True, slots=True)
class News:
    events: tuple[e.Event, ...] = ()
    talk: tuple[Talk, ...] = ()
    events_told: int = 0  # the seat's cursors, once this has been mailed
    talk_told: int = 0

    @property
    def deals(self) -> bool:
        """Whether it tells of the seat's own offers or pacts."""
        return any(isinstance(event, DEALINGS) for event in self.events)

    @property
    def personal(self) -> bool:
        """Whether it is worth a mail by itself."""
        return bool(self.talk) or any(event.audience is not None for event in self.events)


def news_for(sight: Sight) -> News:
    """Up to the sight's phase and no further: what opened a later phase belongs to that phase's own mail."""
    seat = sight.seat
    until = sight.phase.event_count if sight.phase else 0
    talk: list[Talk] = []
    for said in queries.talk_for(seat).filter(pk__gt=seat.talk_mailed).exclude(author=seat.player_id)[:MOST_TALK]:
        if sum(len(earlier.text) for earlier in talk) > TALK_A_MAIL:
            break
        talk.append(said)
    return News(sight.events_since(seat.events_mailed), tuple(talk), until, talk[-1].pk if talk else 0)


def story_blocks(sight: Sight, events: tuple[e.Event, ...]) -> list[Block]:
    passages = tell_story(sight.voice, [event for event in events if not _still_open(sight, event)])
    blocks: list[Block] = []
    if len(passages) > MOST_PASSAGES:
        blocks.append(Paragraph(_("Much has happened. Here is the latest; the match’s page has the rest."), "faint"))
    for chapter, scenes in groupby(passages[-MOST_PASSAGES:], lambda passage: passage.chapter):
        own_first = sorted(scenes, key=lambda passage: not _is_own_tally(sight, passage))
        blocks += [Heading(chapter), *(block for passage in own_first for block in _passage(passage))]
    return blocks


def _is_own_tally(sight: Sight, passage: Passage) -> bool:
    return isinstance(event := passage.events[0], e.Tallied) and event.seat == sight.seat.number


def _still_open(sight: Sight, event: e.Event) -> bool:
    """An offer or a pact that awaits an answer has a section of its own, with its buttons."""
    if not sight.view or (sight.phase and sight.phase.closed_at):
        return False
    if isinstance(event, e.OfferMade):
        return any(offer.number == event.offer.number for offer in sight.view.offers)
    return isinstance(event, e.PactProposed) and any(pact.number == event.pact.number for pact in sight.view.pacts)


def _passage(passage: Passage) -> list[Block]:
    if passage.scene is Scene.VISIT or len(passage.lines) == 1:
        return [Paragraph(" ".join(passage.lines), title=passage.title)]
    if passage.title or passage.scene in (Scene.MARKET, Scene.LOOT):
        return [Bullets(passage.lines, passage.title)]
    return [Paragraph(" ".join(passage.lines))]


def talk_blocks(talk: tuple[Talk, ...]) -> list[Block]:
    if not talk:
        return []
    to_you, to_all = _("{name}, to you alone"), _("{name}, to the table")
    speeches = (
        Speech((to_you if said.recipient_id else to_all).format(name=said.author_name), said.text) for said in talk
    )
    return [Heading(_("Table talk")), *speeches]

"""The story in steps, each passage on a small stage."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from games import prose
from games.engine import events as e
from games.engine.pieces import Room
from games.prose import Passage, Scene, Voice
from games.web.table import pictures


@dataclass(frozen=True, slots=True)
class Actor:
    picture: str
    name: str
    things: list[str] = field(default_factory=list)  # taken, or rolled
    fate: str = ""  # caught or won
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Told:
    title: str
    lines: Sequence[str] = ()
    room: Room | None = None
    floor: str = ""
    merlin: str = ""
    actors: Sequence[Actor] = ()
    battles: Sequence[Sequence[Actor]] = ()
    tally: Sequence[tuple[prose.TallyRow, str]] = ()
    own: bool = False


@dataclass(frozen=True, slots=True)
class Dealing:
    lines: list[str]
    got: Sequence[str] = ()
    cheated: bool | None = None  # None unless it is a swap of the reader's


@dataclass(frozen=True, slots=True)
class Step:
    chapter: str
    passages: list[Told]


def steps(voice: Voice, events: Iterable[e.Event]) -> list[Step]:
    chapters = groupby(prose.tell_story(voice, events), lambda passage: passage.chapter)
    return [Step(chapter, [_staged(voice, passage) for passage in passages]) for chapter, passages in chapters]


def at_market(events: Sequence[e.Event]) -> int:
    """Where the dealings of a market that is still open begin."""
    return max((index for index, event in enumerate(events) if isinstance(event, e.MarketOpened)), default=0)


def outcome(opening: Sequence[e.Event], following: Sequence[e.Event]) -> list[e.Event]:
    """Of the events of two phases in a row, those between the start of the one and the start of the other."""
    own = opening[at_market(opening) :] if _opens_market(opening) else []
    return [*own, *(following[: at_market(following)] if _opens_market(following) else following)]


def _opens_market(events: Sequence[e.Event]) -> bool:
    return any(isinstance(event, e.MarketOpened) for event in events)


def dealings(voice: Voice, events: Sequence[e.Event]) -> list[Dealing]:
    """What has come of this market's offers, the latest first. Open ones have a place of their own."""
    found = []
    for event in reversed(events[at_market(events) :]):
        lines = [line for told in prose.tell_story(voice, [event]) if told.scene is Scene.MARKET for line in told.lines]
        if isinstance(event, e.Swapped):
            found.append(Dealing(lines, [pictures.item(item) for item in event.got], event.cheated))
        elif lines and not isinstance(event, e.OfferMade | e.PactProposed | e.MarketOpened):
            found.append(Dealing(lines))
    return found


def _staged(voice: Voice, passage: Passage) -> Told:
    first, room, events = passage.events[0], passage.room, passage.events
    if isinstance(first, e.Tallied):
        return _tally(voice, first, passage.title)
    if room is None or passage.scene not in (Scene.ROOM, Scene.VISIT):
        return Told(passage.title, passage.lines)
    return Told(
        passage.title,
        passage.lines,
        room,
        pictures.floor(room, asleep=passage.scene is Scene.ROOM),
        pictures.die(first.die) + pictures.picture("merlin", "merlin") if isinstance(first, e.MerlinVisited) else "",
        [_actor(voice, event, events) for event in events if isinstance(event, e.Entered | e.Caught)],
        [_fighters(voice, event) for event in events if isinstance(event, e.Battle)],
    )


def _actor(voice: Voice, entrance: e.Entered | e.Caught, events: Sequence[e.Event]) -> Actor:
    picture, name = pictures.gnome(voice.box, entrance.seat, entrance.gnome), voice.names[entrance.seat]
    if isinstance(entrance, e.Caught):
        return Actor(picture, name, fate="caught")
    deeds = [event for event in events if isinstance(event, e.GnomeEvent) and event.seat == entrance.seat]
    taken = {deed.spot: pictures.face_down(deed.colour) for deed in deeds if isinstance(deed, e.Took)}
    taken |= {deed.spot: pictures.face_up(deed.object) for deed in deeds if isinstance(deed, e.Got)}
    return Actor(picture, name, list(taken.values()))


def _fighters(voice: Voice, battle: e.Battle) -> list[Actor]:
    return [
        Actor(
            pictures.gnome(voice.box, fighter.seat, fighter.gnome),
            voice.names[fighter.seat],
            [pictures.die(fighter.dice[-1])],
            "won" if fighter.seat == battle.winner else "",
            fighter.bonus,
        )
        for fighter in battle.fighters
    ]


def _tally(voice: Voice, event: e.Tallied, title: str) -> Told:
    haul = Actor(
        pictures.mascot(voice.box, event.seat),
        voice.names[event.seat],
        [*map(pictures.face_up, event.tally.objects), *map(pictures.special, event.tally.specials)],
    )
    things = [prose.the_object(voice, thing) for thing in event.tally.objects]
    things += map(prose.describe_special, event.tally.specials)
    rows = [(row, prose.signed(row.points)) for row in prose.explain_tally(voice, event.tally, event.trap_points)]
    return Told(title, [prose.listed(things)], actors=[haul], tally=rows, own=event.seat == voice.seat)

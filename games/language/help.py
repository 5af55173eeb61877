"""The order language on one page, with examples in the reader's language."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils.translation import gettext as _

from games.engine import orders as o
from games.engine.box import Box
from games.engine.pieces import Colour, GnomeKind, Joker, Object, Room, SuperObject, Variant
from games.language.readings import Away, Context, Keyword, Say, ServiceOrder, Substitute
from games.language.writer import write

Rows = list[tuple[o.Order | ServiceOrder, str]]


@dataclass(frozen=True, slots=True)
class HelpEntry:
    example: str  # ready to send
    meaning: str


@dataclass(frozen=True, slots=True)
class HelpSection:
    title: str
    entries: tuple[HelpEntry, ...]


def help_sections(context: Context) -> tuple[HelpSection, ...]:
    """What can be ordered in this match. Examples are in the context's language, the rest in the active one."""
    other = next((seat for seat in range(len(context.names)) if seat != context.seat), None)
    view = context.view
    if view is None:
        sections = [(_("Before the match"), _invitation())]
    else:
        assert other is not None
        traps = Variant.TRAPS in view.table.variants
        sections = [(_("At night"), _night(view.box)), (_("At the market"), _market(view.box, other))]
        sections += [(_("Traps"), _traps(view.box, other))] * traps
        sections += [(_("At any time"), _any_time(context, other))]
    return tuple(
        HelpSection(title, tuple(HelpEntry(write([order], context).replace("\n", " "), text) for order, text in rows))
        for title, rows in sections
    )


def _invitation() -> Rows:
    return [
        (Keyword.JOIN, _("Take your seat.")),
        (Keyword.DECLINE, _("Turn the invitation down.")),
        (Keyword.START, _("As the host, begin with those who have joined.")),
        (Keyword.START_WITH_BOTS, _("As the host, give the empty seats to bots and begin.")),
        (Keyword.CANCEL, _("As the host, call the match off.")),
        (Keyword.STOP, _("Get no more mail about this match.")),
    ]


def _night(box: Box) -> Rows:
    red, blue = o.OfColour(Colour.RED), o.OfColour(Colour.BLUE)
    big, sly, named = GnomeKind.GNOBOULE, GnomeKind.GNOMALIN, o.Named(next(iter(box.objects)))
    return [
        (
            o.Send(gnome=big, room=Room.KITCHEN, wishes=((red,), (blue,)), hide=True),
            _("Send a gnome to a room, take objects in this order, then hide."),
        ),
        (
            o.Send(gnome=GnomeKind.GNOMAGIK, room=Room.STUDY, wishes=((named, blue),)),
            _("Wish for an object by name, with a fallback."),
        ),
        (
            o.Send(gnome=big, room=Room.HALL, wishes=((o.OnSpot(3),),), fill=True),
            _("Take what lies on spot 3, then anything, while actions last."),
        ),
        (o.Send(gnome=sly, room=Room.LOUNGE, peek=(1, 4), wishes=((red,),)), _("Choose where Gnomalin looks.")),
        (o.Send(gnome=sly, room=Room.BEDROOM, wishes=((blue,),), fight=1), _("Spend a goodie if there is a battle.")),
        (o.Send(gnome=sly, room=Room.BEDROOM, wishes=((blue,),), yields=True), _("Give way rather than fight.")),
        (o.Free(), _("Free your gnomes from the dungeon.")),
        (o.Pass(), _("Do nothing this beat.")),
        (o.Pass(beat=3), _("Plan a later beat. Further orders in one message are the next beats.")),
        (o.Pass(stance=o.Stance.DRAFT), _("Keep an order for the deadline, and think on.")),
        (o.Pass(beat=3, stance=o.Stance.FIRM), _("Have a plan played whatever happens.")),
        (o.Buy(1), _("Buy a goodie with beat 1, from round 2.")),
        (o.Undo(), _("Take back what has not been played.")),
    ]


def _market(box: Box, other: int) -> Rows:
    name, values = next(iter(box.objects.items()))
    thing, blue = o.ObjectItem(values.colour, name), o.ObjectItem(Colour.BLUE)
    bluff = o.ObjectItem(values.colour, cursed=True, claim=Object(values.colour, name))
    return [
        (o.Offer(other, (thing,), (blue,)), _("Offer a swap.")),
        (o.Offer(other, (bluff,), (o.GoodieItem(),)), _("Bluff: only the colour can be checked.")),
        (o.Offer(other, give=(thing,)), _("Make a gift.")),
        (o.Offer(other, ask=(blue,)), _("Ask for something.")),
        (o.Accept(3), _("Accept offer 3.")),
        (o.Accept(3, (o.ObjectItem(Colour.BLUE, cursed=True),)), _("Accept, and choose what you hand over.")),
        (o.Decline(3), _("Turn offer 3 down.")),
        (o.Withdraw(3), _("Take your own offer back.")),
        (o.Done(), _("Leave the market, and decline what you have been shown.")),
    ]


def _traps(box: Box, other: int) -> Rows:
    trap = min(box.traps, key=lambda name: box.traps[name].players)
    return [
        (o.Attic(), _("Draw a trap card, at night.")),
        (o.ProposePact(trap, (other,), Room.KITCHEN), _("Propose a pact, at the market.")),
        (o.Betray(), _("Back out of a pact, in secret.")),
        (o.Agree(), _("Agree to the proposed split of the loot.")),
        (o.Claim((Joker(), SuperObject(3))), _("Claim another share.")),
    ]


def _any_time(context: Context, other: int) -> Rows:
    until = context.today + timedelta(days=3)
    return [
        (Keyword.AUTO, _("Play the suggested move.")),
        (Say(_("good luck!")), _("Talk to the table.")),
        (Say(_("good luck!"), other), _("Talk to one player.")),
        (Keyword.STATUS, _("Get the position.")),
        (Keyword.HELP, _("Get this page.")),
        (Away(until), _("Take a holiday while the table waits.")),
        (Away(until, autopilot=True), _("Take a holiday while the autopilot plays for you.")),
        (Keyword.BACK, _("End your holiday.")),
        (Keyword.PAUSE, _("Vote to stop the clock.")),
        (Keyword.RESUME, _("Start the clock again.")),
        (Keyword.GO, _("End the wait for second thoughts after a corrected typo.")),
        (Keyword.RESIGN, _("Leave your seat to a bot.")),
        (Substitute("friend@example.org"), _("Leave your seat to a friend.")),
        (Keyword.REMATCH, _("Once the match is over, invite the same table again.")),
        (Keyword.ENGLISH, _("Get your mail in English.")),
        (Keyword.FRENCH, _("Get your mail in French.")),
        (Keyword.STOP, _("Get no more mail about this match.")),
    ]

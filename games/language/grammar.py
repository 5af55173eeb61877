"""Reads each statement of a message as the order that it begins with, and puts the orders together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as replace_field

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine.orders import Accept, Agree, Attic, BeatOrder, Buy, Decline, Done, Order, Send, Tagged
from games.engine.pieces import GnomeKind, PhaseKind, Room
from games.engine.views import SeatView
from games.language.answers import awaiting_answer, read_answer, with_numbered_answers
from games.language.beats import beat_of, stances_of
from games.language.doubts import Doubt, text_of
from games.language.labels import label_of
from games.language.market import read_claim, read_offer, read_pact
from games.language.night import read_buy, read_free, read_send
from games.language.readings import Context, Correction, Keyword, Reading, ServiceOrder
from games.language.roles import ANSWERS, DEEDS, JOINTS, LONERS, PLACES, POLITE, TARGETS, TRADES, WARES, Role
from games.language.short_orders import read_short
from games.language.statements import Statement, statements
from games.language.words import Word

_LOOT = (Role.JOKER, Role.SUPER)


def read_passages(passages: Sequence[Sequence[Word]], text: str, context: Context) -> Reading:
    found: list[Statement] = []
    planning = False
    for passage in passages:
        further = list(_merged(statements(passage)))
        if planning and further:
            _check_sequel(further[0])
        planning = planning or any(statement.of(Role.GNOME, Role.PASS, Role.FREE) for statement in further)
        found += further
    if context.view and context.view.table.kind is PhaseKind.MARKET:
        found = with_numbered_answers(found)
    message = _Message(found, context)
    for statement in _without_remarks(found, context):
        message.add(statement)
    return message.reading(text)


def _check_sequel(statement: Statement) -> None:
    """After an order and some chatter, a second order may be the next beat, or may be meant to replace the first."""
    if statement.of(Role.GNOME, Role.PASS) and not any(word.role in JOINTS for word in statement.written[:2]):
        reason = _("Is this for the next beat, or in place of the order above? Put a plan’s orders one under another.")
        raise Doubt(reason, statement.written, [text_of(statement.written)])


def _merged(found: Iterator[Statement]) -> Iterator[Statement]:
    """ "Gnoboule goes to the hall. Gnoboule takes a red" is one order."""
    held = None
    for statement in found:
        if held and held.head and statement.head and _repeats_gnome(held, statement):
            held = replace_field(held, written=held.written + statement.written, words=held.words + statement.words)
            continue
        if held:
            yield held
        held = statement
    if held:
        yield held


def _repeats_gnome(first: Statement, second: Statement) -> bool:
    assert first.head and second.head
    if not (first.head.role is second.head.role is Role.GNOME and first.head.value == second.head.value):
        return False
    if second.of(*PLACES, Role.STAY) or len(first.of(Role.GNOME)) > 2:
        return False
    return len(second.words) == 1 or not first.of(*DEEDS, *TARGETS)


def _without_remarks(found: list[Statement], context: Context) -> list[Statement]:
    """Beside a real order, "yes", "agreed" and the night's "done!" are ways of speaking."""
    view = context.view
    if view is None:
        return found
    remarks = {Role.YES, Role.AGREE} if view.table.kind is not PhaseKind.LOOT else set()
    if view.table.kind is PhaseKind.NIGHT:
        remarks |= {Role.DONE}
    elif awaiting_answer(view, context) and not any(s.head and s.head.role in ANSWERS for s in found):
        return found
    kept = [
        statement
        for number, statement in enumerate(found)
        if not (statement.head and len(statement.words) == 1)
        or not (
            statement.head.role in remarks
            or statement.head.value is Keyword.START
            or (statement.head.role is Role.NO and number == 0)
        )
    ]
    return kept if any(statement.head for statement in kept) else found


class _Message:
    def __init__(self, found: Sequence[Statement], context: Context) -> None:
        self.context = context
        self.orders: list[tuple[Order, list[Word]]] = []
        self.service_orders: list[ServiceOrder] = []
        self.corrections: list[Correction] = []
        self.labels: list[Word] = []
        self.marks = [word for statement in found for word in statement.of(Role.STANCE)]
        self.headless = not any(statement.head for statement in found)
        labels = [label_of(word) for statement in found for word in statement.of(Role.LABEL)]
        self.rounds_named = len({number for number, kind in labels if kind is Role.ROUND})

    def add(self, statement: Statement) -> None:
        head, view = statement.head, self.context.view
        self._check_spelling(statement)
        if head and (head.role in LONERS or (view is None and head.role in ANSWERS and len(statement.words) == 1)):
            self._place(read_short(statement, self.context), statement)
        elif view is None:
            if head or statement.of(*DEEDS):
                raise Doubt(_("The match has not begun."), statement.written)
        elif head and head.role is Role.LABEL:
            self._label(statement)
        else:
            for order in self._read(statement, view):
                self._place(order, statement)

    def _check_spelling(self, statement: Statement) -> None:
        """Only a night order is corrected: it can be replaced, and the service waits for second thoughts."""
        typos = [word for word in statement.written if word.corrected]
        role = statement.head.role if statement.head else None
        lone_name = (
            typos and typos[-1].opens_line and typos[-1].end == statement.words[-1].end and len(statement.words) > 1
        )
        lone_name = lone_name and typos[-1].text.istitle()
        if typos and (lone_name or role not in (Role.GNOME, Role.PASS, Role.FREE, Role.BUY)):
            reason = _("Did you mean “%(meant)s” by “%(word)s”?") % {"meant": typos[0].corrected, "word": typos[0].text}
            raise Doubt(reason, statement.written, [text_of(statement.written)])
        self.corrections += [Correction(word.text, word.corrected or "") for word in typos]

    def _label(self, statement: Statement) -> None:
        assert statement.head is not None
        if any(word.role not in (Role.LABEL, Role.STANCE, Role.FOR, Role.MY) for word in statement.words):
            raise _which_gnome(statement)
        self.labels.append(statement.head)

    def _read(self, statement: Statement, view: SeatView) -> Sequence[Order]:
        role = statement.head.role if statement.head else None
        if role is Role.GNOME and not (statement.of(Role.DUNGEON) and _leaves_dungeon(statement)):
            return [read_send(statement, view, self._whereabouts(view))]
        if role in (Role.FREE, Role.GNOME):
            return [read_free(statement)]
        if role is Role.BUY:
            return [read_buy(statement)]
        if role in ANSWERS:
            agrees = view.table.kind is PhaseKind.LOOT and role is Role.ACCEPT and len(statement.words) == 1
            return read_answer(statement, view, self.context) if not agrees else [_agreement(statement, self.context)]
        if role is Role.PACT or (role is Role.OFFER and statement.of(Role.TRAP)):
            return [read_pact(statement, view, self.context)]
        if role is Role.CLAIM or (role is None and _wants(statement) and view.table.kind is PhaseKind.LOOT):
            return [read_claim(statement)]
        if role in TRADES or (statement.of(Role.FOR) and statement.of(Role.MY, Role.YOUR) and statement.of(*WARES)):
            return [read_offer(statement, view, self.context)]
        self._check_leftovers(statement, view)
        return []

    def _check_leftovers(self, statement: Statement, view: SeatView) -> None:
        """Words of the game that belong to no order."""
        if not statement.of(*DEEDS, *PLACES, *TARGETS, *WARES, *_LOOT, Role.TRAP):
            return
        if (
            self.headless
            and not statement.of(Role.HIDE)
            and not (statement.of(*DEEDS, *PLACES) and statement.of(*WARES, *TARGETS))
        ):
            return
        if view.table.kind is PhaseKind.NIGHT:
            raise _which_gnome(statement)
        rewrites = [f"{verb} {text_of(statement.written)}" for verb in ("offer", "claim", "trap")]
        raise Doubt(_("We cannot tell what you want to do with this."), statement.written, rewrites)

    def _whereabouts(self, view: SeatView) -> dict[GnomeKind, Room]:
        rooms = {gnome.kind: gnome.room for gnome in view.table.players[view.seat].gnomes if gnome.room}
        planned = view.orders if self.labels and label_of(self.labels[-1])[0] != view.table.beat else ()
        if any(isinstance(order, Send | Attic) for order in planned):
            rooms = {}
        for order, _words in self.orders[-3:]:
            if isinstance(order, Send):
                rooms[order.gnome] = order.room
            elif isinstance(order, Attic):
                rooms.pop(GnomeKind.GNOMAGIK, None)
        return rooms

    def _place(self, order: Order | ServiceOrder, statement: Statement) -> None:
        written = statement.written
        if isinstance(order, BeatOrder) and self.context.view:
            beat = beat_of(self.labels, written, self.rounds_named, self.context.view.table)
            order, written = replace(order, beat=beat), [*self.labels, *written]
        if not isinstance(order, Buy):
            self.labels = []
        if isinstance(order, Done | Agree) and any(order == other for other, _words in self.orders[-3:]):
            return
        if isinstance(order, Tagged):
            self.orders.append((order, written))
        elif order not in self.service_orders:
            self.service_orders.append(order)

    def reading(self, text: str) -> Reading:
        if self.labels and self.orders and isinstance(self.orders[-1][0], BeatOrder):
            reason = _("Put “%(label)s” before the order that it is for.") % {"label": self.labels[0].text}
            raise Doubt(reason, [*self.orders[-1][1], *self.labels], [text_of([*self.labels, *self.orders[-1][1]])])
        self._apply_stances()
        self._check_conflicts()
        return Reading(
            tuple(order for order, _words in self.orders),
            tuple(quoted(text, words) for _order, words in self.orders),
            tuple(self.service_orders),
            tuple(dict.fromkeys(self.corrections)),
        )

    def _apply_stances(self) -> None:
        meant = self.marks
        if meant and not any(isinstance(order, BeatOrder) for order, _words in self.orders):
            # "firm" by itself speaks of the orders already sent.
            waiting = self.context.view.orders if self.context.view and not self.orders else ()
            if not any(isinstance(order, BeatOrder) for order in waiting):
                raise Doubt(_("“%(word)s” goes with an order for the night.") % {"word": meant[0].text}, meant)
            self.orders = [(order, meant) for order in waiting]
        places = [index for index, (order, _words) in enumerate(self.orders) if isinstance(order, BeatOrder)]
        for index, stance in zip(places, stances_of(self.marks, [self.orders[i][1] for i in places]), strict=True):
            order, words = self.orders[index]
            self.orders[index] = replace(order, stance=stance), words

    def _check_conflicts(self) -> None:
        accepted = {order.number for order, _words in self.orders if isinstance(order, Accept)}
        reason = _("This message says one thing and its opposite.")
        for order, words in self.orders:
            if isinstance(order, Decline) and order.number in accepted:
                raise Doubt(reason, words, [f"accept {order.number}", f"decline {order.number}"])
        for pair in ((Keyword.JOIN, Keyword.DECLINE), (Keyword.PAUSE, Keyword.RESUME)):
            if set(pair) <= set(self.service_orders):
                raise Doubt(reason, [], pair)


def _wants(statement: Statement) -> bool:
    """ "I'll take the joker", "I want the +5"."""
    first = statement.words[0]
    return first.role is Role.TAKE or (first.role in (*_LOOT, Role.NUMBER) and {Role.SELF, Role.ARTICLE} <= first.lead)


def _leaves_dungeon(statement: Statement) -> bool:
    """ "Get Gnomalin out of jail"."""
    return all(word.lead & {Role.FROM, Role.LEAVE} for word in statement.of(Role.DUNGEON)) and not statement.of(*PLACES)


def _agreement(statement: Statement, context: Context) -> Order:
    assert statement.head is not None
    order = read_short(replace_field(statement, head=replace_field(statement.head, role=Role.AGREE)), context)
    assert isinstance(order, Tagged)
    return order


def _which_gnome(statement: Statement) -> Doubt:
    rest = text_of([word for word in statement.written if word.role is not Role.LABEL])
    label = "".join(f"{label_of(word)[0]}: " for word in statement.of(Role.LABEL))
    reason = _("Which gnome is this for? An order begins with its gnome’s name.")
    return Doubt(reason, statement.written, [f"{label}{gnome} {rest}" for gnome in GnomeKind])


def quoted(text: str, words: Sequence[Word]) -> str:
    if not words:
        return ""
    last = max((index for index, word in enumerate(words) if word.role not in POLITE), default=len(words))
    words = words[: last + 1]
    closing = "?" if "?" in words[-1].closing else ""
    return " ".join(text[min(word.start for word in words) : max(word.end for word in words)].split()) + closing

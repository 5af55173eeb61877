"""Prints orders as text that reads back as the same orders."""

from collections.abc import Iterable, Sequence

from games.engine import orders as o
from games.engine.pieces import Colour, Joker, Object
from games.language.readings import Away, Context, Keyword, Say, ServiceOrder, Substitute
from games.language.roles import Role
from games.language.vocabulary import DEFAULT_LANGUAGE, bare, entries, vocabulary

_PLAIN = {o.Pass: Role.PASS, o.Undo: Role.UNDO, o.Done: Role.DONE, o.Agree: Role.AGREE}
_NUMBERED = {o.Decline: Role.DECLINE, o.Withdraw: Role.WITHDRAW, o.Betray: Role.BETRAY, o.Accept: Role.ACCEPT}


def write(orders: Iterable[o.Order | ServiceOrder], context: Context) -> str:
    """One order a line, in the context's language."""
    pen = _Pen(context)
    given = list(orders)
    stances = {order.stance for order in given if isinstance(order, o.BeatOrder)}
    lines = []
    for order in given:
        line = pen.order(order)
        if isinstance(order, o.BeatOrder) and len(stances) > 1:
            line += f" ({pen.word(Role.STANCE, order.stance)})"
        lines.append(line + "\n" * isinstance(order, Say))
    if len(stances) == 1 and stances != {o.Stance.READY}:
        last = max(index for index, order in enumerate(given) if isinstance(order, o.BeatOrder))
        lines.insert(last + 1, pen.word(Role.STANCE, stances.pop()))
    return "\n".join(lines).strip()


class _Pen:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.vocabulary = vocabulary(context.language)
        self.colon: str = self.vocabulary["colon"]

    def word(self, role: Role, value: str | None = None) -> str:
        listed = self.vocabulary["words"][role]
        return entries(listed[value] if value else listed)[0]

    def name(self, name: str) -> str:
        """What the box calls an object, a goodie, a trap card or a trap."""
        if self.context.view:
            box, language = self.context.view.box, self.context.language
            for things in (box.objects, box.goodies, box.trap_cards, box.traps):
                if name in things and language != DEFAULT_LANGUAGE and language in things[name].labels:
                    return bare(things[name].labels[language], language)
        return name

    def order(self, order: o.Order | ServiceOrder) -> str:
        if isinstance(order, o.BeatOrder):
            return f"{order.beat}{self.colon} " * (order.beat is not None) + self._night(order)
        if isinstance(order, o.Tagged):
            return self._dealing(order)
        return self._service(order)

    def _night(self, order: o.NightOrder) -> str:
        match order:
            case o.Send():
                return " ".join(self._send(order))
            case o.Attic():
                return f"{self.word(Role.GNOME, 'gnomagik')} {self.word(Role.ATTIC)}"
            case o.Free():
                return " ".join([self.word(Role.FREE), *(self.word(Role.GNOME, gnome) for gnome in order.gnomes)])
        return self.word(Role.PASS)

    def _send(self, order: o.Send) -> Iterable[str]:
        yield self.word(Role.GNOME, order.gnome)
        yield self.word(Role.ROOM, order.room)
        if order.peek:
            yield " ".join([self.word(Role.PEEK), *(f"#{spot}" for spot in order.peek)])
        if order.wishes:
            yield f"{self.word(Role.TAKE)} {self._wishes(order.wishes)}"
        elif not (order.fill or order.hide or order.peek):
            yield f"{self.word(Role.TAKE)} {self.word(Role.NOTHING)}"
        fight = [f"{self.word(Role.FIGHT)} {order.fight}"] * bool(order.fight)
        hide = [self.word(Role.HIDE)] * order.hide
        yield from [self.word(Role.FILL)] * order.fill
        yield from hide + fight if order.fight_for == "hiding" else fight + hide
        yield from [self.word(Role.YIELD)] * order.yields

    def _wishes(self, wishes: Sequence[o.Wish]) -> str:
        # Commas only where words would run together: "red fork" is one wish, and "any red" too.
        kinds = {type(target) for wish in wishes for target in wish}
        plain = len(kinds) == 1 and o.Cursed not in kinds and all(len(wish) == 1 for wish in wishes)
        written = (f" {self.word(Role.OR)} ".join(map(self._target, wish)) for wish in wishes)
        return (" " if plain and o.Anything not in kinds else ", ").join(written)

    def _target(self, target: o.Target) -> str:
        match target:
            case o.OnSpot():
                return f"#{target.spot}"
            case o.OfColour():
                return self.word(Role.COLOUR, target.colour)
            case o.Named():
                return self.name(target.name)
            case o.Cursed():
                return self._cursed(target.colour)
        return self.word(Role.ANY)

    def _cursed(self, colour: Colour | None) -> str:
        words = [self.word(Role.CURSED), *([self.word(Role.COLOUR, colour)] if colour else [])]
        return " ".join(reversed(words) if self.vocabulary["adjectives_follow"] else words)

    def _dealing(self, order: o.Order) -> str:
        match order:
            case o.Buy():
                return f"{self.word(Role.BUY)} {order.count}"
            case o.Offer():
                return self._offer(order)
            case o.Accept(give=give) if give:
                return f"{self.word(Role.ACCEPT)} {order.number} {self.word(Role.WITH)} {self._items(give)}"
            case o.Accept() | o.Decline() | o.Withdraw() | o.Betray():
                return f"{self.word(_NUMBERED[type(order)])} {'' if order.number is None else order.number}".strip()
            case o.ProposePact():
                partners = self._listed(self.context.names[seat] for seat in order.partners)
                room = f" {self.word(Role.TO)} {self.word(Role.ROOM, order.room)}" if order.room else ""
                return f"{self.word(Role.PACT)} {self.name(order.trap)} {self.word(Role.WITH)} {partners}{room}"
            case o.Claim():
                specials = (self.word(Role.JOKER) if isinstance(s, Joker) else f"+{s.points}" for s in order.specials)
                return f"{self.word(Role.CLAIM)} {self._listed(specials) or self.word(Role.NOTHING)}"
        return self.word(_PLAIN[type(order)])

    def _offer(self, offer: o.Offer) -> str:
        name, give, ask = self.context.names[offer.to], self._items(offer.give), self._items(offer.ask)
        if give and ask:
            return f"{self.word(Role.OFFER)} {name} {give} {self.word(Role.FOR)} {ask}"
        return f"{self.word(Role.GIVE if give else Role.ASK)} {name} {give or ask}"

    def _items(self, items: Sequence[o.Item]) -> str:
        return self._listed(map(self._item, items))

    def _item(self, item: o.Item) -> str:
        if not isinstance(item, o.ObjectItem):
            return self.name(item.name) if item.name else self.word(Role.GOODIE)
        claim = f" {self.word(Role.AS)} {self._object(item.claim)}" if item.claim else ""
        return self._object(item) + claim

    def _object(self, thing: o.ObjectItem | Object) -> str:
        if thing.cursed:
            return self._cursed(thing.colour)
        return self.name(thing.name) if thing.name else self.word(Role.COLOUR, thing.colour)

    def _listed(self, texts: Iterable[str]) -> str:
        return f" {self.word(Role.AND)} ".join(texts)

    def _service(self, order: ServiceOrder) -> str:
        match order:
            case Say(to=to):
                opening = entries(self.vocabulary["talk"]["table" if to is None else "player"])[0]
                name = "" if to is None else f" {self.context.names[to]}"
                return f"{opening}{name}{self.colon} {' '.join(order.text.split())}"
            case Away():
                word = {
                    key: entries(text)[0] for key, text in self.vocabulary["calendar"].items() if isinstance(text, str)
                }
                since = f" {word['since']} {order.since}" if order.since else ""
                return (
                    f"{word['away']}{since} {word['until']} {order.until}" + f", {word['autopilot']}" * order.autopilot
                )
            case Substitute():
                return f"{self.word(Role.KEYWORD, Keyword.RESIGN)} {self.vocabulary['substitute']} {order.address}"
        return self.word(Role.DECLINE) if order is Keyword.DECLINE else self.word(Role.KEYWORD, order)

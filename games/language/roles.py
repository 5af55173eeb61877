"""The parts that a word can play. The grammar knows these, and no word of any language."""

from enum import StrEnum, auto


class Role(StrEnum):
    # Things
    GNOME = auto()
    ROOM = auto()
    ATTIC = auto()
    COLOUR = auto()
    OBJECT = auto()
    CURSED = auto()
    ANY = auto()
    THING = auto()
    NOTHING = auto()
    ALL = auto()
    SPOT = auto()
    NUMBER = auto()
    ORDINAL = auto()
    TIMES = auto()
    GOODIE = auto()
    TRAP_CARD = auto()
    TRAP = auto()
    JOKER = auto()
    SUPER = auto()
    PLAYER = auto()
    ADDRESS = auto()
    # The night
    TAKE = auto()
    FILL = auto()
    PEEK = auto()
    HIDE = auto()
    HIDING_PLACE = auto()
    FIGHT = auto()
    SPEND = auto()
    YIELD = auto()
    STAY = auto()
    FREE = auto()
    DUNGEON = auto()
    PASS = auto()
    BUY = auto()
    BEAT = auto()
    ROUND = auto()
    LABEL = auto()
    STANCE = auto()
    # The market and the loot
    OFFER = auto()
    GIVE = auto()
    ASK = auto()
    ACCEPT = auto()
    DECLINE = auto()
    WITHDRAW = auto()
    PACT = auto()
    BETRAY = auto()
    CLAIM = auto()
    DONE = auto()
    AGREE = auto()
    # At any time
    UNDO = auto()
    KEYWORD = auto()
    HOLIDAY = auto()
    YES = auto()
    NO = auto()
    # Small words that the grammar looks at
    OR = auto()
    FOR = auto()
    AS = auto()
    WITH = auto()
    MY = auto()
    YOUR = auto()
    YOU = auto()
    ME = auto()
    POSSESSIVE = auto()
    TOWARDS = auto()
    # Small words that only colour the word after them
    AND = auto()
    THEN = auto()
    ARTICLE = auto()
    TO = auto()
    FROM = auto()
    GO = auto()
    SELF = auto()
    HE = auto()
    FILLER = auto()
    COURTESY = auto()
    FAREWELL = auto()
    # Words that keep an order from being plain
    NOT = auto()
    IF = auto()
    UNLESS = auto()
    BUT = auto()
    MAYBE = auto()
    QUESTION = auto()
    REPORT = auto()
    PAST = auto()
    RETRACTION = auto()
    AFTERTHOUGHT = auto()
    # Conversation
    BECAUSE = auto()
    POSTSCRIPT = auto()
    PROSE = auto()
    UNKNOWN = auto()


POLITE = frozenset({Role.COURTESY, Role.FAREWELL, Role.POSTSCRIPT})
LINKS = POLITE | {Role.AND, Role.THEN, Role.ARTICLE, Role.TO, Role.FROM, Role.GO, Role.SELF, Role.HE, Role.FILLER}
HEDGES = frozenset(
    {Role.NOT, Role.IF, Role.UNLESS, Role.BUT, Role.MAYBE, Role.QUESTION, Role.REPORT, Role.PAST, Role.RETRACTION}
)
# What no order can hold.
FOREIGN = HEDGES | {Role.AFTERTHOUGHT, Role.BECAUSE, Role.PROSE, Role.UNKNOWN}

TARGETS = frozenset({Role.COLOUR, Role.OBJECT, Role.CURSED, Role.SPOT})
PLACES = frozenset({Role.ROOM, Role.ATTIC})
DEEDS = frozenset({Role.TAKE, Role.FILL, Role.PEEK, Role.HIDE, Role.HIDING_PLACE, Role.FIGHT, Role.YIELD})
WARES = frozenset({Role.COLOUR, Role.OBJECT, Role.CURSED, Role.GOODIE, Role.TRAP_CARD})
TRADES = frozenset({Role.OFFER, Role.GIVE, Role.ASK})
ANSWERS = frozenset({Role.ACCEPT, Role.DECLINE, Role.WITHDRAW, Role.BETRAY})
DEALINGS = TRADES | ANSWERS | {Role.PACT, Role.CLAIM}
# Orders of one word, which count only as a sentence of their own.
LONERS = frozenset({Role.PASS, Role.DONE, Role.AGREE, Role.UNDO, Role.KEYWORD, Role.HOLIDAY, Role.YES, Role.NO})
# The words at which an order begins.
HEADS = LONERS | DEALINGS | {Role.GNOME, Role.FREE, Role.BUY, Role.LABEL}
GAME_WORDS = (
    TARGETS | PLACES | DEEDS | WARES | (HEADS - {Role.YES, Role.NO}) | {Role.STANCE, Role.TRAP, Role.JOKER, Role.SUPER}
)

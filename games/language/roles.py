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
    SEQUEL = auto()  # "next beat"
    ARTICLE = auto()
    HIS = auto()
    TO = auto()
    FROM = auto()
    GO = auto()
    LEAVE = auto()
    SELF = auto()
    HE = auto()
    FILLER = auto()
    COURTESY = auto()
    FAREWELL = auto()
    APOLOGY = auto()
    OKAY = auto()
    # Words that keep an order from being plain
    NOT = auto()
    IF = auto()
    IN_BATTLE = auto()  # a condition, unless it goes with fighting or yielding
    IF_GONE = auto()  # a condition, unless it goes with a fallback
    UNLESS = auto()
    BUT = auto()
    MAYBE = auto()
    QUESTION = auto()
    REQUEST = auto()  # "could you": a question, unless it comes with "please"
    REPORT = auto()
    PAST = auto()
    RETRACTION = auto()
    CAVEAT = auto()  # unlike a retraction, it may come before the order
    AFTERTHOUGHT = auto()
    # Conversation
    BECAUSE = auto()
    POSTSCRIPT = auto()
    PROSE = auto()
    UNDER = auto()
    DECOY = auto()  # a colour or a room that the game lacks
    UNKNOWN = auto()


POLITE = frozenset({Role.COURTESY, Role.FAREWELL, Role.APOLOGY, Role.OKAY, Role.POSTSCRIPT})
JOINTS = frozenset({Role.AND, Role.THEN, Role.SEQUEL})
LINKS = (
    POLITE | JOINTS | {Role.ARTICLE, Role.HIS, Role.TO, Role.FROM, Role.GO, Role.LEAVE, Role.SELF, Role.HE, Role.FILLER}
)
HEDGES = frozenset(
    {
        Role.NOT,
        Role.IF,
        Role.UNLESS,
        Role.BUT,
        Role.MAYBE,
        Role.QUESTION,
        Role.REPORT,
        Role.PAST,
        Role.RETRACTION,
        Role.CAVEAT,
    }
)
# What no order can hold.
STRANGERS = frozenset({Role.UNKNOWN, Role.UNDER, Role.DECOY})
FOREIGN = HEDGES | STRANGERS | {Role.AFTERTHOUGHT, Role.BECAUSE, Role.PROSE}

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

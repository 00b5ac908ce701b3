"""Every sign and phrase that the judge knows, in the spelling that `normalise.plain` gives."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.english import ORDINALS, plural_of
from companion.game.steps import Op
from companion.working.text.numbers import NUMBER_WORDS


class Kind(Enum):
    DIGITS = auto()
    NUMBER_WORD = auto()
    NOT_WHOLE = auto()  # 2.5
    TOO_LONG = auto()  # more digits than any value may have
    CARD = auto()
    PLURAL = auto()  # the "tens" of "six tens"
    ORDINAL = auto()
    THAT = auto()  # the last result
    THEM = auto()  # the last two
    INFIX = auto()
    POSTFIX = auto()
    PREFIX = auto()
    AFFIX = auto()  # before or after its number: "square root of nine", "nine square root"
    PAIR = auto()  # "the sum of"
    TO = auto()
    FROM = auto()
    INTO = auto()
    BY = auto()
    AND = auto()
    AWAY = auto()
    ALL = auto()
    AS = auto()
    OPEN = auto()
    CLOSE = auto()
    EQUALS = auto()
    COMMA = auto()
    BREAK = auto()
    BECAUSE = auto()  # before how a number was made
    SORRY = auto()  # before a correction
    HESITATION = auto()  # "wait", which may or may not be before one
    AFRESH = auto()
    NEED = auto()  # before a number that is only wanted
    NOT = auto()
    UNIT = auto()  # after a number that is a count or a distance
    HINT = auto()  # "more", which may stand for an operation
    FILLER = auto()
    UNKNOWN = auto()
    END = auto()


NUMBERS = (Kind.DIGITS, Kind.NUMBER_WORD, Kind.NOT_WHOLE, Kind.TOO_LONG, Kind.CARD)
OPERATORS = (Kind.INFIX, Kind.POSTFIX, Kind.PREFIX, Kind.AFFIX, Kind.PAIR, Kind.PLURAL)
LINKS = (Kind.TO, Kind.FROM, Kind.INTO, Kind.BY, Kind.AND)
TALK = (Kind.FILLER, Kind.UNKNOWN)
PAUSES = (Kind.COMMA, Kind.BREAK)
ARROWS = ("→", "=>", "==>", "->", "-->")


@dataclass(frozen=True, slots=True)
class Meaning:
    """`number` beside an operation is the one that the phrase implies: "cubed" is the power 3."""

    kind: Kind
    op: Op | None = None
    number: int | None = None
    card: str | None = None


_CARDS = {"A": "a|ace", "J": "j|jack|knave", "Q": "q|queen", "K": "k|king"}

_PLAIN = (
    "the|an|um|umm|uh|er|erm|ah|hmm|ok|okay|right|well|please|just|i|we|you|me|us|other|card|tile|raise|raised|let's"
    "|lets|see|let me|alright|all right|yes|yeah|simply|basically|my|our|your|'ve|'ll|'m|'d|can|think|exactly|firstly"
    "|first of all|thanks|thank you|of clubs|of diamonds|of hearts|of spades|going to|like to|do|did|got it|done"
    "|that's it|♠|♣|♥|♦|♤|♧|♡|♢|❤|'|$|\\left|\\right"
)
# These can change what a phrase means ("use the 8 and the 2"), or hold a word that would otherwise count.
_LOOSE = (
    "'re|have|had|got|use|used|start|starting|start with|starting with|started with|begin with|start off|start off with"
    "|another|last|final|previous|earlier|again|back|number|will|would|shall|could|if|of|in|that is it|that's all"
    "|that is all|from earlier|from before|made earlier|from above|had to|go back to"
    "|going back to|back to|keep that|hold that|remember that|to one side|on one side|hang on to|hold on to|spot on"
    "|bang on|dead on|finish off|to finish off|no problem|no way|which means|that means|there's|there is|in total"
    "|in all|one of|one of the|one of my|nice one|good one|easy one|hard one|tough one|tricky one|easiest one|or|nor"
    "|there|the spare|the remaining|this one|know that one|a nought|a zero|add a nought|add a zero"
)

_PHRASES = {
    Meaning(Kind.INFIX, "+"): "+|plus|add|ad|add on|adding|added to|added|added with|plussed|plussing|sum|combine"
    "|more than|count on",
    Meaning(Kind.INFIX, "-"): "-|minus|less|subtract|subtracting|take|taking|take away|taking away|takeaway|take off"
    "|knock off|deduct|remove|negative|subtracted by|subtracted|took away|took off|taking off|takes away|minused"
    "|minusing|knock|knocked|knocking|knocked off|knocking off|lose|drop|removed|deducted|get rid of|shave off"
    "|take out|took|count back",
    Meaning(Kind.INFIX, "*"): "*|x|times|times by|timesed by|multiply|multiplying|multiplied|multiply by|lots of"
    "|multiplying by|multiplied by|multiplied with|multiply with|\\times|\\cdot|timesed|timsed|times'd|timesing|timesd"
    "|timed by|sets of|groups of|mult|lots|of those|of them|of these|one times the other",
    Meaning(Kind.INFIX, "/"): "/|//|:|over|divide|dividing|divided|divide by|dividing by|divided by|div|shared by"
    "|shared between|\\div|share|shared|split|share by|split by|share between",
    Meaning(Kind.INFIX, "^"): "^|**|power|pow|power of|to the power|to the power of|to power|to power of",
    Meaning(Kind.POSTFIX, "square"): "squared|sqd|times itself|times by itself|multiplied by itself|by itself",
    Meaning(Kind.AFFIX, "square"): "square|square of|squaring|sq|sqr",
    Meaning(Kind.POSTFIX, "^", 3): "cubed",
    Meaning(Kind.AFFIX, "^", 3): "cube|cube of|cubing",
    Meaning(Kind.POSTFIX, "!"): "!|factorialed|factorialled|factorialised|factorialized|bang|shriek",
    Meaning(Kind.AFFIX, "!"): "factorial|factorial of|fact",
    Meaning(Kind.POSTFIX, "sqrt"): "square rooted|rooted|sqrted",
    Meaning(Kind.AFFIX, "sqrt"): "√|sqrt|\\sqrt|sqrt of|root|root of|square root|square root of|squareroot|sq root"
    "|sq root of|sqroot|sq rt|sqr root|rooting|square rooting|squareroot of|squared root|squared root of",
    Meaning(Kind.POSTFIX, "root", 3): "cube rooted",
    Meaning(Kind.AFFIX, "root", 3): "∛|cbrt|cube root|cube root of|cuberoot|cubed root|cubed root of|cubic root"
    "|cubic root of",
    Meaning(Kind.AFFIX, "root", 4): "∜",
    Meaning(Kind.POSTFIX, "*", 2): "doubled",
    Meaning(Kind.AFFIX, "*", 2): "double|doubling|twice",
    Meaning(Kind.POSTFIX, "*", 3): "trebled|tripled",
    Meaning(Kind.AFFIX, "*", 3): "treble|triple",
    Meaning(Kind.POSTFIX, "/", 2): "halved",
    Meaning(Kind.AFFIX, "/", 2): "half|halve|half of|halving",
    Meaning(Kind.PREFIX, "/", 3): "third of",
    Meaning(Kind.PREFIX, "/", 4): "quarter of",
    Meaning(Kind.PAIR, "+"): "sum of",
    Meaning(Kind.PAIR, "*"): "product of",
    Meaning(Kind.PAIR, "-"): "difference of|difference between",
    Meaning(Kind.TO): "to|onto|on to",
    Meaning(Kind.TO, "^"): "to the",
    Meaning(Kind.FROM, "-"): "from|away from|off of|subtracted from|taken from|taken away from|less than|fewer than",
    Meaning(Kind.INTO, "/"): "into|divided into|goes into|go into|goes in to|fits into",
    Meaning(Kind.BY, "*"): "by",
    Meaning(Kind.AND, "+"): "and|&|with",
    Meaning(Kind.AWAY): "away|off",
    Meaning(Kind.HINT, "+"): "more|on top|on|up|together|altogether|extra",
    Meaning(Kind.HINT, "-"): "down|fewer|difference",
    Meaning(Kind.ALL): "all|all of that|all of it|all that|whole thing|whole lot|lot",
    Meaning(Kind.AS): "as|worth|being|counting as|counts as|counted as|used as|counting it as|using it as",
    Meaning(Kind.THAT): "that|it|this|ans|answer|result|total|which|that number|running total|what i had|what we had"
    "|that power|what you had|what you get|what i got|everything",
    Meaning(Kind.THEM): "them|those|these|both|those two|these two|the two together|results|those results"
    "|the two results|one by the other|one to the other|one from the other",
    Meaning(Kind.OPEN): "(|[|{|<|open bracket|open brackets|left bracket|open parenthesis|open parentheses|open paren",
    Meaning(Kind.CLOSE): ")|]|}|>|close bracket|close brackets|closed bracket|right bracket|end bracket"
    "|close parenthesis|close parentheses|close paren",
    Meaning(Kind.EQUALS): f"{'|'.join(ARROWS)}|=|==|is|are|'s|equals|equal|equal to|equals to|is equal to|makes|make"
    "|making|gives|give|giving|gets|get|getting|leaves|leave|leaving|yields|becomes|totals|comes to|come to|for|was"
    "|to get|to make|to give|to leave|to reach|gets to|gets you to|gets me to|gets us to|brings it to|takes it to"
    "|will be|be|results in|resulting in|works out at|works out as|works out to|brings us to|brings me to|brings you to"
    "|would be|thats|which is|for a total of|leaves you with|leaves me with|leaves us with|end up with|to get to|made"
    "|got me|gets me|got me to|takes me to|takes you to|takes us to|puts me on|puts me at|puts you on|lands on"
    "|ended up with|end up on|end up at|ends up as|comes out at|comes out as|up to|down to|to hit|reaching|for a total"
    "|goes|gave|came to|add up to|adds up to|multiply to|multiplies to",
    Meaning(Kind.BECAUSE): "because|coz|cause|since|as in|ie|meaning|namely|where|via|out of|made of|made up of"
    "|doing|using|comes from|came from|coming from|come from",
    Meaning(Kind.SORRY): "sorry|no|nope|i mean|i meant|meant|oops|whoops|or rather|rather|correction|make that|my bad"
    "|scratch that|scrap that|forget that|ignore that|typo|should be|should have been|my mistake|nah|on second thoughts"
    "|actually|instead|that's wrong|wrong|no use|no good|doesn't work|won't work|doesn't help",
    Meaning(Kind.HESITATION): "wait|hang on|hold on",
    Meaning(Kind.AFRESH): "start again|start over|starting again|starting over|from the top|from the start"
    "|from the beginning|scrap all that|try again",
    Meaning(Kind.NEED): "need|needed|needs|needing|need to|needed to|want|wanted|want to|looking for|target|aiming"
    "|close to|closer to|closest to|near|nearly|almost|within|missed|missing|wish",
    Meaning(Kind.NOT): "not|never|without|no need|no need to|rather than|instead of|didn't|didnt|don't"
    "|dont|can't|cant|cannot|couldn't|couldnt|isn't|aren't|wasn't|weren't|haven't|hadn't|won't|doesn't|unused|ignore",
    Meaning(Kind.UNIT): "out|short|under|shy|above|below|adrift|too many|too much|too high|too big|too low|too small"
    "|too few|too little|to go|to find|left|left over|leftover|spare|to spare|remaining|cards|numbers|tiles|steps|moves"
    "|points|pts|seconds|secs|minutes|years|of the cards|of the numbers|of the tiles",
    Meaning(Kind.COMMA): ",|so|but|…|...",
    Meaning(Kind.BREAK): "\n|;|.|?|•|then|now|next|finally|lastly|after that|afterwards|separately|meanwhile|also",
    Meaning(Kind.FILLER): f"{_PLAIN}|{_LOOSE}",
    Meaning(Kind.CARD, number=1, card="A"): "ace low|low ace",
    Meaning(Kind.CARD, number=11, card="A"): "ace high|high ace",
    Meaning(Kind.NOT_WHOLE): "point|and a half|and a quarter",
    Meaning(Kind.DIGITS, number=10): "t",
    Meaning(Kind.DIGITS, number=12): "dozen",
}

MEANINGS: dict[str, Meaning] = {
    **{phrase: meaning for meaning, phrases in _PHRASES.items() for phrase in phrases.split("|")},
    **{name: Meaning(Kind.CARD, card=card) for card, names in _CARDS.items() for name in names.split("|")},
    **{plural_of(names.split("|")[1]): Meaning(Kind.PLURAL, card=card) for card, names in _CARDS.items()},
    **{word: Meaning(Kind.NUMBER_WORD, number=value) for word, value in NUMBER_WORDS.items()},
    **{plural_of(word): Meaning(Kind.PLURAL, number=value) for word, value in NUMBER_WORDS.items() if 0 < value <= 100},
    **{word: Meaning(Kind.ORDINAL, number=place) for place, word in (ORDINALS | {12: "twelfth"}).items()},
    "|": Meaning(Kind.BREAK),
}

PLAIN_FILLERS = set(_PLAIN.split("|"))

# What speech recognition writes for a number.
SOUND_ALIKES = {"won": 1, "to": 2, "too": 2, "free": 3, "tree": 3, "for": 4, "fore": 4, "sex": 6, "ate": 8, "tin": 10}

# These may take a number away, or only pick it up.
TAKING = ("take", "taking", "took")

# Words that are never skipped as chatter.
OTHER_MATHS = {"mod", "modulo", "remainder", "percent", "log", "ln", "exp", "sin", "cos", "tan", "abs", "choose", "pi"}
OTHER_MATHS |= {"rounded", "rounding", "reciprocal", "inverse", "negate", "digit", "digits", "reversed", "backwards"}

# The verbs that can come before both of their numbers, and the words that may then stand between the two.
VERBS: dict[str, tuple[Kind, ...]] = {
    phrase: links
    for phrases, links in {
        "add|add on|adding|added|sum|combine|plussed": (Kind.TO, Kind.AND),
        "subtract|subtracting|take|taking|take away|taking away|takeaway|take off|deduct|remove|minus": (Kind.FROM,),
        "subtracted|took away|took off|taking off|minused|knock|knocked|knocking|knock off": (Kind.FROM,),
        "multiply|multiplying|multiplied|timesed|timsed|times'd|timesing": (Kind.BY, Kind.AND),
        "times": (Kind.BY,),
        "sum of|product of": (Kind.AND,),
        "divide|dividing|divided|share|shared|split": (Kind.BY, Kind.INTO),
    }.items()
    for phrase in phrases.split("|")
}


# A shorter word is one letter from too many others: "fine", "mine" and "line" are no slips for "nine".
_SHORTEST = 5
_MEANT = [
    word
    for word, meaning in MEANINGS.items()
    if word.isalpha()
    and (len(word) >= _SHORTEST or word in ("plus", "take"))
    and (meaning.kind in (Kind.INFIX, Kind.POSTFIX, Kind.AFFIX, Kind.NUMBER_WORD, Kind.CARD) or word == "equals")
]


def respelling_of(word: str) -> str | None:
    """The operation or number that starts with the same letter, and is one letter away or has two letters swapped."""
    alike = (meant for meant in _MEANT if len(word) > 3 and word[0] == meant[0] and _is_one_slip_from(word, meant))
    return next(alike, None)


def _is_one_slip_from(word: str, meant: str) -> bool:
    at = next(
        (at for at, pair in enumerate(zip(word, meant, strict=False)) if pair[0] != pair[1]), min(len(word), len(meant))
    )
    word, meant = word[at:], meant[at:]
    if len(word) == len(meant):
        return word[1::-1] + word[2:] == meant or (at + len(meant) >= _SHORTEST and word[1:] == meant[1:])
    return word[1:] == meant or word == meant[1:]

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
    FILLER = auto()
    REMARK = auto()  # it takes the small words around it away with it: "which is easy"
    UNKNOWN = auto()
    END = auto()


NUMBERS = (Kind.DIGITS, Kind.NUMBER_WORD, Kind.NOT_WHOLE, Kind.TOO_LONG, Kind.CARD)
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

_PHRASES = {
    Meaning(Kind.INFIX, "+"): "+|plus|add|add on|adding|added to|added|added with|plussed|plussing|sum|combine",
    Meaning(Kind.INFIX, "-"): "-|minus|less|subtract|subtracting|take|taking|take away|taking away|takeaway|take off"
    "|knock off|deduct|remove|negative|subtracted by|subtracted|took away|took off|taking off|takes away|minused"
    "|minusing|knock|knocked|knocking|knocked off|knocking off|lose|drop|removed|deducted|get rid of|shave off"
    "|take out",
    Meaning(Kind.INFIX, "*"): "*|x|times|times by|timesed by|multiply|multiplying|multiplied|multiply by|lots of"
    "|multiplying by|multiplied by|multiplied with|multiply with|\\times|\\cdot|timesed|timsed|times'd|timesing|timesd"
    "|timed by|sets of|groups of|mult",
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
    Meaning(Kind.FROM, "-"): "from|away from|off of|subtracted from|taken from|taken away from",
    Meaning(Kind.INTO, "/"): "into|divided into|goes into|go into|goes in to|fits into",
    Meaning(Kind.BY, "*"): "by",
    Meaning(Kind.AND, "+"): "and|&|with",
    Meaning(Kind.AWAY): "away|off",
    Meaning(Kind.ALL): "all|all of that|all of it|all that|whole thing|whole lot|lot",
    Meaning(Kind.AS): "as|worth|being|counting as|counts as|counted as|used as|counting it as|using it as",
    Meaning(Kind.THAT): "that|it|this|ans|answer|result|total|which|that number|running total|what i had|what we had"
    "|what you had|what you get|what i got|everything",
    Meaning(Kind.THEM): "them|those|these|both|those two|these two|the two together|results|those results"
    "|the two results",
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
    Meaning(Kind.BECAUSE): "because|coz|cause|since|as in|ie|meaning|namely|where|via|out of|made of|made up of|doing"
    "|comes from|came from|coming from|come from",
    Meaning(Kind.SORRY): "sorry|no|nope|i mean|i meant|meant|oops|whoops|or rather|rather|correction|make that|my bad"
    "|scratch that|scrap that|forget that|ignore that|typo|should be|should have been|my mistake|nah|on second thoughts"
    "|that's wrong|wrong",
    Meaning(Kind.HESITATION): "wait|actually|hang on|hold on|instead",
    Meaning(Kind.AFRESH): "start again|start over|starting again|starting over|from the top|scrap all that|try again",
    Meaning(Kind.REMARK): "\0|easy|peasy|simple|simples|lol|haha|phew|woo|woohoo|boom|bam|ta da|tada|nice|great|lovely"
    "|cool|perfect|sorted|spot on|bang on|dead on|on the nose|close|closest|enough|best|hope|hopefully|reckon|guess"
    "|believe|obviously|of course|honestly|maybe|probably|really|pretty|quite|very|sure|but|though|anyway|here|there"
    "|what|how|way|keep|hold|remember|park|save|in mind|aside|for later|for now|to one side|on the side|in my head"
    "|go back to|going back to|back to|return to|finish|to finish|finish off|to finish off|at the end|in the end"
    "|that's all|that is all|on one side|hang on to|hold on to|or|nor|nailed it|like|time|timer|tiles|cards|numbers"
    "|minute|start off|start off with|should|in fact|as well|no problem|no way|oh well|oh dear|hi|hello|cheers|mate",
    Meaning(Kind.COMMA): ",|so|…|...",
    Meaning(Kind.BREAK): "\n|;|.|?|•|then|now|next|finally|lastly|after that|afterwards|separately|meanwhile|also",
    Meaning(Kind.FILLER): "the|an|um|umm|uh|er|erm|ah|hmm|ok|okay|right|well|yes|yeah|please|just|simply|exactly|i|we"
    "|you|me|us|my|our|your|'ve|'ll|'m|'re|'d|let's|lets|have|had|got|got it|did|do|can|done|that's it|that is it"
    "|let me|alright|all right|use|using|used|start|starting|start with|starting with|started with|begin with|took"
    "|raise|raised|raising|firstly|first of all|other|another|remaining|spare|last|final|previous|earlier|leftover"
    "|left over|left|again|back|more|card|tile|number|together|up|on|target|target is|from earlier|from before"
    "|made earlier|thanks|thank you|bingo|like to|going to|want to|need to|gonna|will|would|shall|think|see|basically"
    "|already|only|yay|hooray|if|exact|correct|keep that|hold that|remember that|put that aside|put that to one side"
    "|leave that aside|of|there's|there is|there's also|could|managed|which means|that means|means|from above"
    "|from the start|from the beginning|in|in total|in all|altogether|on top|need|needed|had to|go|went|voila"
    "|there you go|of clubs|of diamonds|of hearts|of spades|♠|♣|♥|♦|♤|♧|♡|♢|❤|'|$|\\left|\\right",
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

# The other fillers can change what a phrase means: "use the 8 and the 2", "add it back on".
_PLAIN = "the|an|um|umm|uh|er|erm|ah|hmm|ok|okay|right|well|please|just|i|we|you|me|us|other|card|tile|raise|raised"
_PLAIN += "|let's|lets|see|let me|alright|all right|yes|yeah|simply|basically|my|our|your|'ve|'ll|'m|'d|can|think"
_PLAIN += (
    "|exactly|firstly|first of all|thanks|thank you|of clubs|of diamonds|of hearts|of spades|going to|like to|do|did"
)
PLAIN_FILLERS = {*_PLAIN.split("|"), "got it", "done", "that's it"}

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
        "divide|dividing|divided|share|shared|split": (Kind.BY, Kind.INTO),
    }.items()
    for phrase in phrases.split("|")
}

"""How people say a working, as patterns. The judge reads more than this; these are what the recogniser leans toward."""

from companion.english import ORDINALS, TENS, UNITS
from companion.game.rules import RuleSet

_UNIT, _TEEN, _TENS = (f"({'|'.join(words)})" for words in (UNITS[1:10], UNITS[10:], TENS.values()))
_TWO_FIGURES = f"({_TEEN}|{_TENS} {_UNIT}?)"
SMALL = f"({_TWO_FIGURES}|{_UNIT})"
_NOUGHT = "(oh|zero)"
DIGIT = f"({_UNIT}|{_NOUGHT})"
THREE_FIGURES = f"((a|{_UNIT})? hundred (and? {SMALL})?|{_UNIT} ({_TWO_FIGURES}|{DIGIT} {DIGIT})|{SMALL})"
DECLARED = f"({THREE_FIGURES}|(a|one) thousand (and? {SMALL})?)"
NUMBER = (
    f"((a|{THREE_FIGURES}) thousand (and? {THREE_FIGURES})?|{_TEEN} hundred (and? {SMALL})?"
    f"|(ten|eleven|twelve) {_TWO_FIGURES}|{THREE_FIGURES})"
)
CARD = "(ace|jack|queen|king)"
_ORDINAL = f"({'|'.join(ORDINALS[degree] for degree in range(3, 11))})"

THING = f"((the other|the|a|an|another)? ({NUMBER}|{CARD} (as? (one|eleven|five|eight|ten))?))"
_THAT = "(that|it|the (result|answer|total))"
PREFIX = f"(take? the? ((square|cube|{_ORDINAL}) root of?|(square|factorial) of|root|square|double|half of))"
_OPERAND = f"({PREFIX}? ({THING}|that)|{PREFIX} {_THAT}|the (result|answer|total))"
POSTFIX = f"(all? (squared|cubed|factorial|doubled|halved)|square root|to the {_ORDINAL} power?)"
INFIX = (
    f"(plus|add (on|{_THAT} to)?|added to|minus|take (away|off)|subtract|less|times {_THAT}? by|times|multiplied by"
    f"|(multiply|divide) {_THAT}? by|divided by|over|(raise {_THAT})? to the power of?)"
)
EQUALS = "((that|which)? (is|equals|makes|gives (you|me|us)?|leaves|comes to|is equal to)|that's|to (get|make|give))"
WITH_A_VERB = (
    f"((multiply|times|divide|i? (multiplied|divided)) {THING} by {_OPERAND}"
    f"|(add|i? added) {THING} (and|to) ({_OPERAND}|it)"
    f"|(take away?|subtract) ({_OPERAND}|it) (away? from|off) ({_OPERAND}|it)|take {THING} (away|off)"
    f"|(add|multiply) (them|those) together?|(cube|halve) {_THAT})"
)
FILLER = (
    "(okay|so|um|uh|er|erm|hmm|ah|(let's|let me) see|all? right|alright|well|yeah|just|basically|i think"
    "|then|and|also|now|next|after that|first (of all)?|finally|lastly|if you|(i|you|we) can"
    "|(i|you|we)? (did|do|take|took|use)|start with)"
)
CORRECTION = (
    "(((no|oh|oops|wait) sorry|sorry|no wait|oops|scratch that|actually) no? (i mean|i meant)?|no? i (mean|meant)|no)"
)
DONE = "(i'm? (done|finished)|that's (it|all)|that is it|there you go)"
AFRESH = "((let me|let's|can i|i'll)? start (again|over)|from the (start|beginning|top))"
OPERATION = f"({INFIX}|{POSTFIX}|add|take|multiply|divide|square|root|double|half|halve|cube)"
OF_A_SUM = f"{SMALL}|hundred|{CARD}|{OPERATION}|equals|makes"

_ONWARD = f"({POSTFIX}|{INFIX} {PREFIX}? ({THING}|that))"
_SUM = f"(({_OPERAND}|{WITH_A_VERB}|{_ONWARD}) {_ONWARD}*)"
_LEAD = f"({FILLER} {FILLER}? {FILLER}? {FILLER}?)"
_TOTAL = f"({EQUALS} {NUMBER})"
_WHOLE_SUM = f"(({WITH_A_VERB}|{PREFIX} ({THING}|{_THAT})|{THING} {_ONWARD}) {_ONWARD}*)"
WORKING = (
    f"((i|i've)? got it|{AFRESH}|{CORRECTION})? {_LEAD}? ({_SUM}|{_TOTAL})"
    f" (({_TOTAL} {_LEAD}?|{_LEAD}|{_TOTAL}? {CORRECTION} {_LEAD}?) {_SUM}|{_WHOLE_SUM}|{_ONWARD})* {_TOTAL}? {DONE}?"
)

_NEEDS = {  # any one of the operations
    "plus added": {"+"},
    "minus subtract less": {"-"},
    "times multiply multiplied double doubled": {"*"},
    "divide divided half halve halved": {"/"},
    "power raise cubed": {"^"},
    "cube": {"^", "root"},
    "root": {"root", "sqrt"},
    "square": {"square", "sqrt"},
    "squared": {"square"},
    "factorial": {"!"},
}


def unused_words(rules: RuleSet) -> set[str]:
    """These are not listened for. One that is plainly said is still heard, so the judge can say why it is wrong."""
    words = {word for words, needs in _NEEDS.items() if rules.operations.isdisjoint(needs) for word in words.split()}
    words.add("eureka")  # scraps of talk would be drawn to it
    return words if rules.dealt_on_table else words | set(CARD.strip("()").split("|"))

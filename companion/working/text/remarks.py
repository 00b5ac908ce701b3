"""Marks the remarks in a working, and rewrites idioms in words that the grammar knows. Nothing else moves."""

import re
from functools import cache, partial

from companion.english import TENS, UNITS
from companion.working.text.numbers import number_from

REMARK = "\0"  # stands where a remark was; `plain` removes any that was typed
PADDING = "\x1f"  # fills up a shorter rewriting, and counts as no gap

_WORD = "|".join(sorted([*UNITS, *TENS.values(), "hundred", "thousand"], key=len, reverse=True))
_NUMBER = rf"\b(?:\d+|(?:{_WORD})(?:(?:[ -]|(?<=hundred) and )(?:{_WORD})){{0,4}})\b"
_FEW = rf"\b(?:\d{{1,3}}|(?:{_WORD})(?:[ -](?:{_WORD}))?)\b"
_THE = r"\b(?:(?:the|an?|my|our|both|either|other|another|that|last|second|spare|one of|any of) ){0,3}"
_IN_A_HAND = rf"(?:1[01]|\d|[27]5|50|100|(?:twenty|seventy)[ -]five|{'|'.join(UNITS[1:12])}|fifty|hundred)"
_CARD = rf"{_THE}(?:{_IN_A_HAND}|ace|jack|queen|king|[ajqk])(?:'?s|es)?\b"
_LEAD_IN = r"\b(?:that's|which is|that is|i'm|it's|was|only|just|so|but|still|me) "
_FOLLOW_ON = "so|but|and|then|though|either|at all|i think|in the end|which|because|lol|i|we"

# The names that the patterns below may use.
_PARTS = {
    "NUMBER": _NUMBER,
    "FEW": _FEW,
    "TARGET": f"(?P<target>{_NUMBER})",
    "THING": rf"{_THE}(?:{_NUMBER}|ace|jack|queen|king|[ajqk]|it|that|this|them|those)\b",
    "RANK": f"(?:{_IN_A_HAND}|ace|jack|queen|king|[jqk])",
    "CARDS": rf"{_CARD}(?:(?:, ?|,? (?:or|and|nor|&) |/){_CARD}){{0,6}}",
    "START": r"(?:^|(?<=[,.;:!?(\n…])|(?<=\bthen)|(?<=\band)|(?<=\bnow)) {0,3}",
    "END": rf"(?= {{0,3}}(?:[,.;:!?)\n…{REMARK}\U0001f000-\U0001faff]|$|- |(?:{_FOLLOW_ON})\b))",
    "MAKES": r"(?= ?(?:[=,(]|is\b|makes|gives|gets|leaves|takes|brings|for\b|to (?:get|make)))",
    "EXPLAINED": r"(?=,? (?:which|that(?:'s| is| was)|from|by|using|out of|with|made|\())",
}

_REMARKS = (
    r"[:;]'?-?[)dp]+(?!\w)|[:;]'?-?[(/]\s{0,3}$|(?<!\S)(?:=\)|xd|<3|\^_?\^|\\o/|xx+)(?!\S)",
    r"\b(?:makes|does|gets|gives) itEND",
    # How close it came.
    rf"(?:(?:(?<=[,.;(\n!\d])|(?<=[ \d]-)) {{0,3}}-? ?|{_LEAD_IN})FEW (?:away|off|out|short|over|under|shy|above|below"
    r"|adrift|high|low|too \w+|to (?:go|find|make|get)END|more needed)"
    r"(?: (?:from |of )?(?:(?:the )?target|TARGET))?END",
    r"\b(?:(?:off|out|short|over|under|missed(?: it)?) by|within) (?:just |only )?FEW(?: of TARGET)?END",
    r"\b(?:target(?:'s| is| was| of|:)?|aiming (?:for|at)|clos\w+ to|near(?:ly)?|almost|quite"
    r"|\w*n[o']t (?:get|make|reach)(?: to)?) TARGET",
    # What is wanted, and what is not.
    r"\b(?:\w+n'?t|not|never|no need (?:to|for)|without)(?: even)?(?: (?:us|need|touch|bother)\w*(?: with)?)? CARDSEND",
    r"\b(?:need|needed|want|wanted|looking for) (?:to (?:make|get|get to|reach|hit|find|lose|get rid of) )?THING"
    r"(?: more| less)?(?!EXPLAINED)END",
    r"\b(?:not|rather than|instead of) (?:(?:times|plus|minus|add|over|divided by|take away) |[-+*/x] ?)?THINGEND",
    r"(?:START|\b(?:with|leaving|leaves|have|had|got|but) )CARDS(?:'s| is| are| was| were| stays?| goes| go)? "
    r"(?:left ?over|spare|unused|to spare|remaining|\w*n[o']t \w+ed)END",
    r"\b(?:the|an?) CARDS(?: is| are| was)? leftEND|\b(?:spare|unused|left ?over|not used): ?CARDSEND",
    # Numbers and operations that are no part of the sum.
    r"\b(?:all |only |just )?FEW (?:of the )?(?:cards|numbers|tiles|steps|moves|points|pts|secs|seconds|minutes)\b",
    r"\b(?:squar\w+|(?:square )?roots?|factorials?)(?: is| are|'s) (?:free|allowed)\b",
    r"\b(?:nice|good|easy|hard|tough|tricky) one\b|\b(?:this|that) one(?= was|'s| took)",
)

# Each with what it is rewritten as, which must be no longer.
_IDIOMS = (
    (r"\b(into THING),? (?:goes |go |is )?(NUMBER) times(?! ?(?:NUMBER|the\b|by\b|a\b|it\b|that\b))", r"\1=\2"),
    (r"\b(into THING),? (?:goes |go |is )?twice\b", r"\1=2"),
    (r"\b(into THING),? (?:goes |go |is )?once\b", r"\1=1"),
    (r"\b(?:need|needed|want|wanted) (?:to (?:make|get|find) )?(THING)(?: more)?EXPLAINED", r";\1"),
    (
        r"\b(?:stick|chuck|throw|tack|bung|whack|slap|pop|put|toss)(?:ed)?( THING)?(?: back)? (?:on top|on|in)\b"
        r"(?! \w+ (?:head|pocket|side))",
        r"add\1",
    ),
    (r"\b(NUMBER) more than\b", r"\1 added to"),
    (r"\b(NUMBER) (?:less|fewer) than\b", r"\1 from"),
    (r"START(?:just )?(THING) (?:more|on top|on)(?:MAKES|END)", r",+\1"),
    (r"START(THING) (?:less|fewer|off|away)(?=[^,])MAKES", r",-\1"),
    (r"START(the THING|ace|jack|queen|king) (?:off|away)END", r",-\1"),
    (r"\b(THING) (?:gets|is) added(?: on| in)?END", r",+\1"),
    (r"\b(THING) (?:(?:gets|is) (?:taken off|taken away|subtracted)|comes off)END", r",-\1"),
    (r"START(?:go |going )?up (?:by )?(THING)", r",+\1"),
    (r"START(?:go |going )?down (?:by )?(THING)", r",-\1"),
    (r"\b(?!one )(NUMBER) of (?:those|them|these|that)\b", r"\1 x that"),
    (r"\b(?:the two|my two|both the|both) (RANK)(?:'?s|es)\b", r"\1&\1"),
    (r"\b(?:take|find) the difference(?! between| of)|\bthe difference(?= is|'s)", "minus them"),
    (r"\bthe (?:two|2) (?:together|up|numbers|results|totals|answers)\b|\bone (?:by|to|from) the other\b", "them"),
    (r"\bone (times|plus|minus|over) the other\b", r"\1 them"),
    (r"\bthe (RANK)(?:'?s|es)END", r"\1&\1"),
    (r"(?<=\d)'s(?= (?:just )?NUMBER ?(?:[-+*/x]|and|plus|minus|times|over|squared))", "="),
    (r"\bi\.e\.", "ie"),
    (f"(?:(?<=[a-z]!)|(?<={REMARK},)){PADDING}*!+", ""),  # no factorial
)


def without_remarks(text: str, target: int) -> str:
    """The text keeps its length, so that each token still has its place in the working."""
    if "<" not in text:
        text = re.sub("(?<![-=])>", "→", text)
    for pattern, usual in _rewritings():
        text = pattern.sub(partial(_fitted, usual, target), text)
    return text


def _fitted(usual: str, target: int, found: re.Match[str]) -> str:
    new, said = found.expand(usual), found.groupdict().get("target")
    fits = len(new) <= len(found[0]) and (said is None or number_from(said) == target)
    return new.ljust(len(found[0]), PADDING) if fits else found[0]


@cache
def _rewritings() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(re.sub("|".join(_PARTS), lambda name: _PARTS[name[0]], pattern)), usual)
        for pattern, usual in (*((remark, f"{REMARK},") for remark in _REMARKS), *_IDIOMS)
    ]

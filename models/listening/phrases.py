"""What the listener is taught on: the game's words, and enough others that it does not hear the game in everything.

Nothing comes from the held-out scripts.
"""

import gzip
import itertools
import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from companion.listening.commands import maths, topics
from companion.listening.commands import phrases as p
from companion.listening.commands.patterns import example
from companion.listening.messages import Topic
from companion.listening.requests.slots import NAME
from models.listening import scripts

_WORDNET, _NAMES = Path("/usr/share/wordnet"), Path("/usr/share/dict/propernames.gz")
_FAMILY = ("Mum", "Dad", "Gran", "Grandpa", "Nana", "Omar", "Aisha", "Mei", "Sophie", "Noah", "Olivia", "Zoe", "Leo")
_ASIDES = (
    "(okay|so|um|uh|er|hmm|ah|right|well|yeah|now|then|and|and then|next|finally|after that|first of all|let me see"
    "|let's see|basically|just|i think|hang on|we can|you can|i've got|you get|if you|lastly|also|all right)"
)
_OPERAND = (
    f"(the? (two|three|four|five|six|seven|eight|nine|ten)|the {maths.CARD}|{maths.SMALL}|{maths.SMALL}"
    f"|{maths.THREE_FIGURES}|{maths.THING})"
)
_TOTAL = f"({maths.SMALL}|{maths.THREE_FIGURES}|{maths.THREE_FIGURES}|{maths.NUMBER})"
_TABLES = (
    "(two|three|four|five|six|seven|eight|nine|ten) (twos|threes|fours|fives|sixes|sevens|eights|nines|tens) (are|make)"
)
# A vowel or a word away from a call, or from the wake word.
_NEAR_A_CALL = (
    "(oh|no|well|yes|but)? (i|i|i've|i|you|we|she|he|they|you've|who|i never|i haven't|i nearly|i'll)?"
    " (got|got|had|have|caught|bought|brought|thought|lost|dropped|forgot|shot|spot|want|get|cut|put|did|hate|love"
    "|doubt|found|guard|hit|saw|taught|jot|knot|not|got to|stop|swap|watch|top|blot|missed|need|knew)"
    " (it|it|it|it|this|that|in|up|out|one|them|him|six|eight|ten|a bit|hit|lit|tired) (wrong|yet|here|all|once|too)?"
)
_NEAR_THE_WAKE_WORD = (
    "(the|a|my|our|that|your)? (company|champion|campaign|opinion|onion|canyon|compare|compassion|combining|computer"
    "|comparing|come on in|campion|companies|complaining|come and|can anyone|dominion|companion) "
)
_MUTTERS = (
    "(oh|ah|no|yes|hmm|well|what|right|sorry|thanks|hello|dear me|nice|wow|ouch|never|maybe|fine|tea|ten|nine|five|mine"
    "|try|dime|tim|times|tight|eight|late|great|one|none|gone|dumb|go|know|now|yet|guess|less|why|when|who|good|god)+"
)
# Sounds that are learnt late are swapped for easier ones, and last consonants are dropped or given a vowel.
_DIGITS_AS_SAID = {
    "zero": "zeewo jeero zeelo seero",
    "one": "wan wung wong von",
    "two": "too tew",
    "three": "free fwee sree swee tree slee",
    "four": "faw foe fo-ah",
    "five": "fie fife fiver fibe",
    "six": "sick siss seeks thix sicker",
    "seven": "sebben sewen theven sayven",
    "eight": "ay aita et",
    "nine": "nigh nyne nang line",
}


class Phrase(NamedTuple):
    text: str
    names: tuple[str, ...] = ()  # of the players at the table, if it may hold one
    is_step: bool = False
    spoken: str = ""  # what the voice is given, if it is not the text


class Writer:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        glosses = "".join(file.read_text(encoding="utf-8") for file in sorted(_WORDNET.glob("data.*")))
        self._sentences = [one for one in re.findall(r'"([A-Za-z\',?! ]{8,56})"', glosses) if " " in one]
        self._everyday = [one for one in self._sentences if re.search(r"\b(I|you|we|my|your|it|me)\b|[?!]", one, re.I)]
        self._names = [*gzip.decompress(_NAMES.read_bytes()).decode().split(), *_FAMILY * 8]
        self._listed = [command.words for command in scripts.commands("tuning")]
        self._talk = [*itertools.islice(scripts.table_talk("tuning"), 0, 150, 2)]
        self._steps: list[str] = []

    def phrase(self) -> Phrase:
        shares: dict[Callable[[], Phrase], int] = {
            self._scripted_step: 22,
            self._any_step: 22,
            self._command: 14,
            self._bare: 12,
            self._scripted_command: 4,
            self._near_miss: 8,
            self._chat: 18,
            self._digits: 16,
        }
        return self._rng.choices([*shares], [*shares.values()])[0]()

    def _like(self, pattern: str, seldom: float = 0.35) -> str:
        return " ".join(example(pattern, self._rng, seldom))

    def _scripted_step(self) -> Phrase:
        self._steps = self._steps or scripts.one_working("tuning", self._rng, faulty=True).words.split("|")
        return Phrase(self._steps.pop(), is_step=True)

    def _any_step(self) -> Phrase:
        """Its total is random, so that the model learns to hear a total and not to expect one."""
        if self._rng.random() < 0.05:
            return Phrase(_sentence(self._like(f"{_TABLES} {_TOTAL}")), is_step=True)
        onward = f"({maths.INFIX} {_OPERAND}|{maths.INFIX} {_OPERAND}|{maths.INFIX} {_OPERAND}|{maths.POSTFIX})"
        work = self._like(
            f"{_OPERAND} {onward} {onward}?|{onward}|{maths.WITH_A_VERB}|{maths.PREFIX} ({_OPERAND}|that)",
            0.2,
        )
        lead = self._like(
            f"({_ASIDES}|{_ASIDES}|{maths.FILLER} {maths.FILLER}?|{maths.CORRECTION})?",
            0.45,
        )
        total = self._like(f"({maths.EQUALS} {_TOTAL})?", 0.8)
        work += "," * total.startswith(("that", "which"))
        lead += "," * (bool(lead) and not lead.endswith(("and", "i", "you", "we", "do", "did", "use", "with", "can")))
        return Phrase(_sentence(f"{lead} {work} {total}"), is_step=True)

    def _command(self) -> Phrase:
        rng, names = self._rng, self._table()
        if rng.random() < 0.1:
            listed = f"{', '.join(names[:-1])} and {names[-1]}"
            joins = f"{names[0]} {self._like('joins|is playing|is joining')}"
            return Phrase(f"Companion, {rng.choice([f'the players are {listed}'] * 3 + [joins])}.")
        known = [one for one in p.COMMANDS.values() if NAME not in one]
        command = rng.choices(known, [4 if "queen" in one else 1 for one in known])[0]
        words = self._like(f"{p.ASKING} ({command}) {p.THANKS}" if rng.random() < 0.6 else command, 0.3)
        wake = self._like(p.WAKE, 0.15)
        return Phrase(_sentence(rng.choices([f"{wake}, {words}", words, wake], [16, 2, 1])[0]))

    def _bare(self) -> Phrase:
        names = self._table()
        asked: tuple[Topic, ...] = ("calls", "names", "names", "numbers", "numbers", "large", "working")
        known = [topics.with_names(one, names) for one in p.BARE[self._rng.choice(asked)].values()]
        answers = f"{p.YES}|{p.NO}|{maths.DONE}|{maths.AFRESH}|{_TOTAL}"
        text = self._like(answers if self._rng.random() < 0.2 else self._rng.choice([known[0], *known]), 0.3)
        for name in names:
            text = re.sub(rf"\b{name.lower()}\b", name, text)
        return Phrase(_sentence(text), names)

    def _scripted_command(self) -> Phrase:
        names, text = self._table(3), self._rng.choice(self._listed)
        swaps = dict(zip(scripts.PLAYERS, names, strict=True))
        return Phrase(re.sub("|".join(swaps), lambda found: swaps[found[0]], text), names)

    def _near_miss(self) -> Phrase:
        tail = " ".join(self._rng.choice(self._everyday).split()[-3:])
        ways = [self._like(_NEAR_A_CALL, 0.3), f"{self._like(_NEAR_THE_WAKE_WORD)} {tail}", self._like(_MUTTERS, 0.25)]
        return Phrase(_sentence(self._rng.choices(ways, [5, 1, 2])[0]))

    def _digits(self) -> Phrase:
        """As a young child or a learner of English says a number."""
        rng = self._rng
        digits = rng.choices([*_DIGITS_AS_SAID], k=rng.choice([1, 2, 3, 3, 3, 3, 3]))
        spoken = (rng.choice(_DIGITS_AS_SAID[digit].split()) if rng.random() < 0.45 else digit for digit in digits)
        return Phrase(_sentence(" ".join(digits)), spoken=_sentence(rng.choice([" ", ", ", ", ", ". "]).join(spoken)))

    def _chat(self) -> Phrase:
        source = self._rng.choices([self._sentences, self._everyday, self._talk], [5, 4, 1])[0]
        return Phrase(_sentence(self._rng.choice(source)))

    def _table(self, size: int = 0) -> tuple[str, ...]:
        return tuple(self._rng.sample(self._names, size or self._rng.randint(2, 4)))


def _sentence(words: str) -> str:
    text = re.sub(r"\b(i|tv)\b", lambda found: found[0].upper(), " ".join(words.split()))
    return f"{text[0].upper()}{text[1:]}{'.' * (text[-1] not in '.?!')}"

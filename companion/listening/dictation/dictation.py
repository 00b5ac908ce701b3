"""Takes down a working as it is spoken, and uses the cards to choose among the hearings of each utterance.

The cards may only settle a close call. A slip that was plainly heard stays a slip, however easy it would be to fix.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from companion.game.round import Round
from companion.game.rules import CARDS
from companion.listening.commands import maths
from companion.listening.commands.maths import OF_A_SUM, OPERATION
from companion.listening.commands.patterns import Grammar, Words, match, spans
from companion.listening.commands.phrases import CALL
from companion.listening.messages import Heard, Transcript, WorkingSoFar
from companion.listening.whisper.words import PAUSES, likeness, words_and_pauses, words_of, written
from companion.working import Verdict, judge
from companion.working.text.corrections import corrections_of
from companion.working.text.numbers import NUMBER_WORDS

Standing = Literal["good", "failing", "ambiguous", "unfinished", "unreadable"]

# How much likelier, as a log, a hearing must sound to be preferred to a good step whose total adds up.
_HANDICAPS: dict[Standing, float] = {"good": 0, "failing": 5, "ambiguous": 3, "unfinished": 6, "unreadable": 11}
_NO_TOTAL = 1.0
_GARBLED = 9.0  # "ten is three seventy" and "eight add this" are no slips that a player makes
_SELDOM = 4.0  # for "and ten minus six" or "no, add six", which make sense but are mostly "then" and "now"
_IRREGULAR = 1.0  # for phrases that only the judge knows
_CHATTER, _UNCLEAR = -3.0, -5.0
_UNCLEAR_AGAIN = -8.0  # once the player has denied a hearing, which still takes its share of the confidence
_CLOSE = 1.0  # a failing step that sounds within this of one that holds puts it in doubt
_GRAMMAR = Grammar(maths.WORKING)
_ENDS_A_SUM = {*NUMBER_WORDS, "ace", "jack", "queen", "king", "squared", "cubed", "factorial", "it", "that"}
_ENDS_A_SUM |= {"away", "off", "result", "together"}


@dataclass(frozen=True, slots=True)
class Draft:
    """The working so far. Only its last piece can be anything but good."""

    pieces: tuple[Words, ...] = ()
    standing: Standing = "good"
    verdict: Verdict | None = None
    done: bool = False  # the player has said so
    oddities: int = 0  # in the words that it was last made from
    doubtful: bool = False  # it holds, but it was unclear, or a step that fails sounded as likely

    @property
    def text(self) -> str:
        return " ".join(f"{text[0].upper()}{text[1:]}." for text in map(written, self.pieces) if text)

    @property
    def steps(self) -> int:
        """How many operations hold."""
        return len(self.verdict.steps) if self.verdict else 0


class Dictation:
    """`typed` holds any steps that were typed or tapped first."""

    def __init__(self, round: Round, aim: int, typed: str = "") -> None:
        self.round, self.aim, self._typed = round, aim, typed
        self._denied: set[tuple[Words, ...]] = set()
        self.draft = self._judged(())

    @classmethod
    def resumed(cls, progress: WorkingSoFar) -> "Dictation":
        dictation = cls(progress.round, progress.aim, progress.typed)
        dictation.draft = dictation._judged(progress.pieces)
        return dictation

    @property
    def progress(self) -> WorkingSoFar:
        return WorkingSoFar(self.round, self.aim, self._typed, self.draft.pieces)

    @property
    def text(self) -> str:
        return f"{self._typed}\n{self.draft.text}".strip()

    @property
    def value(self) -> int | None:
        return self.draft.verdict.value if self.draft.verdict else None

    @property
    def values(self) -> tuple[int, ...]:
        """With any others that a later step may show it to be."""
        return self.draft.verdict.values if self.draft.verdict else ()

    def take(self, heard: Heard, *, restating: bool = True) -> bool:
        """False for table talk. With `restating`, a step takes the place of one that has just failed."""
        if not is_working(heard):
            return False
        if choices := self._drafts(heard, restating):
            confidence, draft = max(choices, key=lambda choice: choice[0] - self.handicap(choice[1]))
            rivals = [other for sure, other in choices if sure > confidence - _CLOSE and other.standing == "failing"]
            least = _UNCLEAR_AGAIN if self._denied else _UNCLEAR
            unsure = confidence < least or any(_sums(other) != _sums(draft) for other in rivals)
            is_new = draft.standing == "good" and draft.pieces != self.draft.pieces[: len(draft.pieces)]
            self.draft = replace(draft, doubtful=unsure and is_new)
        return True

    def choices(self, heard: Heard) -> list[tuple[float, Draft]]:
        """What each transcript would make of the working, after how welcome that is. The most welcome comes first."""
        scored = ((confidence - self.handicap(draft), draft) for confidence, draft in self._drafts(heard, True))
        return sorted(scored, key=lambda choice: -choice[0])

    def _drafts(self, heard: Heard, restating: bool) -> list[tuple[float, Draft]]:
        return [
            (one.confidence - _IRREGULAR * (not _GRAMMAR.after(words_of(one.text))), draft)
            for one in heard.transcripts
            if (draft := self.draft_with(one.text, restating)).pieces not in self._denied
        ]

    def deny(self) -> None:
        """The player did not say the last piece, so that hearing of it is less welcome from now on."""
        self._denied.add(self.draft.pieces)
        self.drop_last()

    def drop_last(self) -> None:
        self.draft = self._judged(self.draft.pieces[:-1])

    def start_again(self) -> None:
        self.draft = self._judged(())

    def handicap(self, draft: Draft) -> float:
        last = draft.pieces[-1] if draft.pieces else ()
        if draft.standing == "failing" and not (spans(OPERATION, last) and well_formed(last)):
            return _GARBLED
        unchecked = draft.standing == "good" and not _ends_in_a_total(last) and not draft.done
        return _HANDICAPS[draft.standing] + _NO_TOTAL * unchecked + _SELDOM * draft.oddities

    def draft_with(self, text: str, restating: bool = True) -> Draft:
        """Whisper's commas are sometimes pauses and sometimes whims, so the words are tried with and without them."""
        order, drafts, oddities = list(_HANDICAPS), [], _oddities(words_of(text))
        for words, done in _wordings(text):
            for pieces in self._continued(words, restating):
                drafts.append(replace(self._judged(pieces, done), oddities=oddities))
                if drafts[-1].standing == "good":
                    return drafts[-1]
        return min(drafts, key=lambda draft: (order.index(draft.standing), -draft.steps))

    def _continued(self, words: Words, restating: bool) -> Iterator[tuple[Words, ...]]:
        """The ways in which the words can go on from the pieces so far, the likeliest first."""
        pieces, standing = self.draft.pieces, self.draft.standing
        if not words:
            ways = [pieces]
        elif standing != "good":
            ways = [*_after_a_loose_end(pieces, standing, words, restating)]
        elif pieces and not _totals(pieces[-1]) and _only_ends(words):
            ways = [(*pieces[:-1], (*pieces[-1], *words)), (*pieces, words)]
        else:
            ways = [(*pieces, words)]
        if not corrections_of(written(words)):
            yield from ways
            return
        for way in dict.fromkeys([*ways, (*pieces, words)] if standing == "unfinished" else [(*pieces, words), *ways]):
            for text in corrections_of(" | ".join(map(written, way))):
                yield tuple(words_and_pauses(piece) for piece in text.split("|"))

    def _judged(self, pieces: tuple[Words, ...], done: bool = False) -> Draft:
        pieces = tuple(piece for piece in pieces if written(piece))
        text = f"{self._typed}\n{Draft(pieces).text}".strip()
        verdict = judge(self.round, text, self.aim, so_far=True) if text else None
        return Draft(pieces, self._standing(pieces, verdict) if pieces and verdict else "good", verdict, done)

    def _standing(self, pieces: tuple[Words, ...], verdict: Verdict) -> Standing:
        last = _unpaused(pieces[-1])
        if verdict.readings:
            return "ambiguous"
        if verdict.problem == "unreadable" and not verdict.failing_step:
            cut_short = any(end == len(last) for _, end in spans(f"({OPERATION}|{maths.EQUALS}|of|and) the?", last))
            return "unfinished" if cut_short else "unreadable"
        if match(f"{maths.FILLER}* {maths.THING}", last) is not None and verdict.value != self.aim:
            return "unfinished"
        return "good" if verdict.valid else "failing"


def _after_a_loose_end(
    pieces: tuple[Words, ...], standing: Standing, words: Words, restating: bool
) -> Iterator[tuple[Words, ...]]:
    """The last piece may only have been cut by a pause."""
    *good, last = pieces
    joined, replaced = (*good, (*last, *words)), (*good, words)
    if standing == "ambiguous":
        yield from ((*good, (*last, "is", *words)), (*pieces, words), replaced)
    elif standing == "unfinished":
        yield joined
        yield (replaced if restating or match(f"{maths.FILLER}* {maths.THING}", last) is None else (*pieces, words))
    else:
        yield replaced if restating else (*pieces, words)
        if not _ends_in_a_total(last) or words[0] in (*NUMBER_WORDS, "and"):
            yield joined


def _wordings(text: str) -> Iterator[tuple[Words, bool]]:
    """Without the call before it or the "done" after it, and whether that was said."""
    plain, marked = words_of(text), words_and_pauses(text)
    first = next((end for start, end in spans(CALL, plain) if not start), 0)
    last = next((start for start, end in spans(f"and? {maths.DONE}", plain) if end == len(plain)), len(plain))
    places = [*(at for at, word in enumerate(marked) if word not in PAUSES), len(marked)]
    marked = marked[places[first] : places[last]]
    pairs = list(zip(("", *marked), marked, strict=False))
    paused = tuple(word for before, word in pairs if word not in PAUSES or before in _ENDS_A_SUM)
    paused = paused[:-1] if paused and paused[-1] in PAUSES else paused
    for words in dict.fromkeys((paused, plain[first:last]) if "." in paused else (plain[first:last], paused)):
        yield words, last < len(plain)


def _oddities(words: Words) -> int:
    found = spans(f"and ten {maths.INFIX}|no {OPERATION}", words)
    return sum(not at or words[at - 1] not in ("hundred", "thousand", "sorry", "actually") for at, _ in found)


def _sums(draft: Draft) -> list[Words]:
    """Its numbers and operations, without the words between."""
    words = words_of(draft.text)
    return [words[start:end] for start, end in spans(f"{maths.SMALL}|{maths.CARD}|{OPERATION}", words)]


def warm_up() -> None:
    """Compiles the judge's patterns now, so that a player's first step is not the one to wait for them."""
    dictation = Dictation(Round(CARDS, 967, ("J", "J", "6", "8", "Q", "10", "10")), 967)
    for step in ("Six to the power of five.", "Divided by the queen is nine seventy two."):
        dictation.take(Heard((Transcript(step),)))


def is_working(heard: Heard) -> bool:
    best = words_of(heard.text)
    if sum(end - start for start, end in spans(OF_A_SUM, best)) > 0.3 * len(best):
        return True
    for one in heard.transcripts[:2]:
        found = spans(f"{OF_A_SUM}|{maths.DONE}|{maths.AFRESH}|{maths.CORRECTION}", words := words_of(one.text))
        covered = sum(end - start for start, end in found) > 0.3 * len(words) or well_formed(words)
        if covered and ((found and one.confidence > _CHATTER) or (len(found) > 2 and likeness(words, best) > 0.7)):
            return True
    return False


def is_whole_step(heard: Heard) -> bool:
    """Even a faint voice may begin with one of these, since scraps of talk seldom sound like it."""
    texts = map(words_of, heard.texts(_CHATTER))
    return any(well_formed(words) and spans(OPERATION, words) and len(spans(OF_A_SUM, words)) > 1 for words in texts)


def well_formed(words: Words) -> bool:
    return "" in _GRAMMAR.after(_unpaused(words))


def _unpaused(words: Words) -> Words:
    return tuple(word for word in words if word not in PAUSES)


def _only_ends(words: Words) -> bool:
    return (
        match(
            f"{maths.EQUALS} {maths.NUMBER}|(hundred|thousand) (and {maths.SMALL})?",
            words,
        )
        is not None
    )


def _ends_in_a_total(words: Words) -> bool:
    return any(end == len(words) for _, end in _totals(words))


def _totals(words: Words) -> list[tuple[int, int]]:
    return spans(f"{maths.EQUALS} {maths.NUMBER}", words)

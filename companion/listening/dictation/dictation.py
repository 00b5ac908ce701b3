"""Takes down a working as it is spoken, and uses the cards to choose among the hearings of each utterance.

The cards may only settle a close call. A slip that was plainly heard stays a slip, however easy it would be to fix.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from companion.game.round import Round
from companion.listening.commands import maths
from companion.listening.commands.maths import OF_A_SUM, OPERATION
from companion.listening.commands.patterns import Grammar, Words, match, spans
from companion.listening.commands.phrases import CALL
from companion.listening.dictation.corrections import corrected, split_at_correction
from companion.listening.messages import Heard, Progress, Transcript
from companion.listening.whisper.weighing import behind
from companion.listening.whisper.words import PAUSES, likeness, words_and_pauses, words_of, written
from companion.working import Verdict, judge
from companion.working.text.numbers import NUMBER_WORDS

Standing = Literal["good", "failing", "ambiguous", "unfinished", "unreadable"]

# How much likelier, as a log, a hearing must sound to be preferred to a good step whose total adds up.
_HANDICAPS: dict[Standing, float] = {"good": 0, "failing": 5, "ambiguous": 3, "unfinished": 6, "unreadable": 11}
_NO_TOTAL = 1.0
_GARBLED = 9.0  # "ten is three seventy" and "eight add this" are no slips that a player makes
_SELDOM = 4.0  # for "and ten minus six" or "no, add six", which make sense but are mostly "then" and "now"
_FREE = 1.0
_CHATTER = 4.0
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

    @property
    def text(self) -> str:
        return " ".join(f"{text[0].upper()}{text[1:]}." for text in map(written, self.pieces) if text)

    @property
    def steps(self) -> int:
        """How many operations hold."""
        return len(self.verdict.steps) if self.verdict else 0


class Dictation:
    def __init__(self, round: Round, aim: int) -> None:
        self.round, self.aim = round, aim
        self._denied: set[tuple[Words, ...]] = set()
        self.draft = Draft()

    @classmethod
    def resumed(cls, progress: Progress) -> "Dictation":
        dictation = cls(progress.round, progress.aim)
        dictation.draft = dictation._judged(progress.pieces)
        return dictation

    @property
    def progress(self) -> Progress:
        return Progress(self.round, self.aim, self.draft.pieces)

    @property
    def value(self) -> int | None:
        return self.draft.verdict.value if self.draft.verdict else None

    def take(self, heard: Heard, *, restating: bool = True) -> bool:
        """False for table talk. With `restating`, a step takes the place of one that has just failed."""
        if not is_working(heard):
            return False
        if choices := self.choices(heard, restating):
            self.draft = choices[0][1]
        return True

    def choices(self, heard: Heard, restating: bool = True) -> list[tuple[float, Draft]]:
        """What each hearing would make of the working, after how welcome that is. The most welcome comes first."""
        drafts = [
            (hearing.fit - self.handicap(draft), draft)
            for hearing in (*heard.hearings, _as_a_rival(heard))
            if (draft := self.draft_with(hearing.text, restating)).pieces not in self._denied
        ]
        return sorted(drafts, key=lambda scored: -scored[0])

    def deny(self) -> None:
        """The player did not say the last piece, so that hearing of it is less welcome from now on."""
        self._denied.add(self.draft.pieces)
        self.draft = self._judged(self.draft.pieces[:-1])

    def start_again(self) -> None:
        self.draft = Draft()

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
            for pieces in self._continued(self.draft.pieces, self.draft.standing, words, restating):
                drafts.append(replace(self._judged(pieces, done), oddities=oddities))
                if drafts[-1].standing == "good":
                    return drafts[-1]
        return min(drafts, key=lambda draft: (order.index(draft.standing), -draft.steps))

    def _continued(
        self, pieces: tuple[Words, ...], standing: Standing, words: Words, restating: bool
    ) -> Iterator[tuple[Words, ...]]:
        if afresh := spans(maths.AFRESH, words):
            pieces, standing, words = (), "good", words[afresh[-1][1] :]
        if split := split_at_correction(words):
            before, after = split
            *earlier, last = next(self._continued(pieces, standing, before, restating)) or ((),)
            after, *more = split_at_correction(after) or (after,)
            for piece in corrected(last, after):
                rest = ("sorry", *more[0]) if more else ()
                yield from self._continued((*earlier, piece), "good", rest, restating)
        elif not words:
            yield pieces
        elif standing == "good":
            if pieces and not _totals(pieces[-1]) and _only_ends(words):
                yield (*pieces[:-1], (*pieces[-1], *words))
            yield (*pieces, words)
        else:
            yield from _after_a_loose_end(pieces, standing, words, restating)

    def _judged(self, pieces: tuple[Words, ...], done: bool = False) -> Draft:
        if not (pieces := tuple(piece for piece in pieces if written(piece))):
            return Draft(done=done)
        verdict = judge(self.round, Draft(pieces).text, self.aim)
        return Draft(pieces, self._standing(pieces, verdict), verdict, done)

    def _standing(self, pieces: tuple[Words, ...], verdict: Verdict) -> Standing:
        last = _unpaused(pieces[-1])
        if verdict.readings:
            return "ambiguous"
        if verdict.problem == "unreadable":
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


def _as_a_rival(heard: Heard) -> Transcript:
    """The free hearing can have phrases that only the judge knows."""
    return Transcript(heard.free.text, heard.free.score, heard.free.fit - _FREE)


def is_working(heard: Heard) -> bool:
    free = words_of(heard.free.text)
    share = sum(end - start for start, end in spans(OF_A_SUM, free)) / max(len(free), 1)
    near = any(behind(hearing, heard) < _CHATTER for hearing in heard.hearings)
    best = words_of(heard.hearings[0].text) if heard.hearings else free
    to_the_point = spans(f"{OF_A_SUM}|{maths.DONE}|{maths.AFRESH}|{maths.CORRECTION}", best)
    return share > 0.3 or bool(near and to_the_point) or (len(to_the_point) > 2 and likeness(best, free) > 0.7)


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

"""Finds the likeliest hearings of an utterance: one in any words at all, and several in the game's own.

Whisper proposes each next token, and the speller says how well the letters so far fit the sound.
"""

import functools
import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from companion.listening.commands.patterns import Grammar, Words, spans
from companion.listening.whisper.network import Odds, Place, Whisper
from companion.listening.whisper.scoring import SPELLER, WHISPER, Scored, Sound
from companion.listening.whisper.speller import Spelling, letters_of
from companion.listening.whisper.words import words_of
from companion.working.text.numbers import NUMBER_WORDS

_PATHS, _WIDTH = 8, 9.0  # a path this far below the best, or below a whole hearing, as a log, is dropped
_HOPELESS, _A_LETTER = 18.0, 0.5  # and so is one this far below the free hearing, with more for each letter
_UNFINISHED = 3.0  # people do pause in the middle of a step
_ASIDE, _LONGEST_ASIDE = 1.5, 5  # the cost of each unknown word that leads in, and how many tokens they may take
_SELDOM = dict.fromkeys(["no", "less", "an", "oh", "third", "fourth", "fifth", "sixth", "eighth", "tenth"], 1.5)
_SELDOM |= {word: 1.5 for word in NUMBER_WORDS if word.endswith("teen")}  # an echo gives "sixty" an "n"
_MARKS = (",", ".", "!", "?")


@dataclass(slots=True, eq=False)
class _Node:
    """A word so far, in the tree of the words that may be said."""

    next: dict[int, "_Node"] = field(default_factory=dict)
    word: str | None = None
    longer: set[str] = field(default_factory=set)  # the words that start like this


@dataclass(frozen=True, slots=True)
class _Path:
    place: Place
    score: float = 0.0  # by Whisper
    spelled: float = 0.0  # by the speller
    cost: float = 0.0  # by the game
    tokens: tuple[int, ...] = ()
    letters: str = ""
    words: Words = ()
    node: _Node | None = None  # None between words

    @property
    def fit(self) -> float:
        return WHISPER * self.score + SPELLER * self.spelled - self.cost


_Tip = tuple[_Path, Odds]  # with the odds of what follows


class BeamSearch:
    """`no_aside` marks a working: a few words that do not match it may lead in, and it may be unfinished."""

    def __init__(self, whisper: Whisper, grammar: Grammar, no_aside: str | None) -> None:
        self.words = frozenset(grammar.words)
        self._whisper, self._grammar, self._no_aside = whisper, grammar, no_aside
        self._marks = {whisper.tokens.of(mark)[0]: mark for mark in _MARKS}
        self._choices = functools.lru_cache(2000)(self._tokens_toward)
        self._root, self._letters = _Node(), dict.fromkeys(self._marks, "")
        for word in grammar.words:
            for spelling in _spellings(word):
                node = self._root
                for token in whisper.tokens.of(spelling):
                    node.longer.add(word)
                    node = node.next.setdefault(token, _Node())
                    self._letters[token] = letters_of(whisper.tokens.text([token]))
                node.word = word

    def hearings(self, sound: Sound) -> tuple[Scored, list[Scored]]:
        """The free hearing, and those in the grammar with the best fit first."""
        clip, spelling, most = sound.clip(), sound.spelling, 10 + round(7 * sound.seconds)
        free, going = _Path(clip.root), True
        tips = [free_tip := (free, clip.odds)]
        ends: list[_Path] = []
        seen: dict[object, float] = {}
        for _ in range(most):
            if going:
                tips += self._after_an_aside(*free_tip, spelling)
                free, going = self._freely(*free_tip)
            ends += [end for tip in tips if (end := self._ended(*tip, spelling))]
            floor = max((end.fit - _WIDTH for end in ends), default=-math.inf)
            floor = max(floor, WHISPER * free.score - _HOPELESS - _A_LETTER * len(spelling.likeliest))
            onward = [*self._onward(tips, spelling, floor)]
            if not (paths := self._best(onward, seen) + [free] * going):
                break
            grown = zip(paths, clip.grow([(path.place, path.tokens[-1]) for path in paths]), strict=True)
            tips = [(replace(path, place=place), odds) for path, (place, odds) in grown]
            free_tip = tips.pop() if going else free_tip
        free = replace(free, spelled=spelling.is_all(letters_of("".join(self._words(free)))))
        return self._hearing([free], spelling), self._merged(ends, spelling)

    def _words(self, free: _Path) -> Words:
        return words_of(self._whisper.tokens.text(free.tokens))

    def _freely(self, path: _Path, odds: Odds) -> tuple[_Path, bool]:
        choices = odds[: self._whisper.end + bool(path.tokens)].copy()
        choices[self._whisper.never] = -math.inf
        token = int(choices.argmax())
        onward = _Path(path.place, path.score + float(odds[token]), tokens=(*path.tokens, token))
        return onward, token != self._whisper.end

    def _after_an_aside(self, free: _Path, odds: Odds, spelling: Spelling) -> list[_Tip]:
        if self._no_aside is None or len(free.tokens) > _LONGEST_ASIDE:
            return []
        if not (words := self._words(free)) or spans(self._no_aside, words):
            return []
        letters = letters_of("".join(words))
        return [(_Path(free.place, free.score, spelling.starts(letters), _ASIDE * len(words), (), letters), odds)]

    def _ended(self, path: _Path, odds: Odds, spelling: Spelling) -> _Path | None:
        unfinished = "" not in self._grammar.after(path.words)
        if path.node or not path.words or (unfinished and not self._no_aside):
            return None
        cost = path.cost + _UNFINISHED * unfinished
        score = path.score + float(odds[self._whisper.end])
        return replace(path, score=score, spelled=spelling.is_all(path.letters), cost=cost)

    def _onward(self, tips: list[_Tip], spelling: Spelling, floor: float) -> Iterator[_Path]:
        """Spelling costs time and can only lower a fit, so the most hopeful tokens go first and raise the floor."""
        floor = max(floor, max(path.fit for path, _ in tips) - 1.5 * _WIDTH) if tips else floor
        hopes = [hope for tip in tips for hope in self._hopes(*tip, floor)]
        for hope, path, token, gain in sorted(hopes, key=lambda hope: -hope[0]):
            if hope < floor:
                return
            letters, node = path.letters + self._letters[token], (path.node or self._root).next.get(token)
            spelled = spelling.starts(letters, path.spelled - (hope - floor) / SPELLER)
            new = _Path(path.place, path.score + gain, spelled, path.cost, (*path.tokens, token), letters, path.words)
            if new.fit < floor:
                continue
            floor, allowed = max(floor, new.fit - _WIDTH), self._grammar.after(path.words)
            if node is None:
                yield new
            if node and node.word and node.word in allowed:
                yield replace(new, words=(*path.words, node.word), cost=new.cost + _SELDOM.get(node.word, 0))
            if node and not node.longer.isdisjoint(allowed):
                yield replace(new, node=node)

    def _hopes(self, path: _Path, odds: Odds, floor: float) -> Iterator[tuple[float, _Path, int, float]]:
        """Each token that may come next, after the best fit that it could give."""
        may_pause = bool(path.words) and not path.node and path.tokens[-1] not in self._marks
        choices = self._choices(path.node or self._root, tuple(self._grammar.after(path.words)), may_pause)
        choices, fit = choices[odds[choices] > (floor - path.fit) / WHISPER], path.fit
        for token, gain in zip(choices.tolist(), odds[choices].tolist(), strict=True):
            yield fit + WHISPER * gain, path, token, gain

    def _tokens_toward(self, node: _Node, words: Words, may_pause: bool) -> NDArray[np.int64]:
        tokens = (token for token, on in node.next.items() if on.word in words or not on.longer.isdisjoint(words))
        return np.array([*tokens, *(self._marks if may_pause else ())], np.int64)

    def _best(self, paths: list[_Path], seen: dict[object, float]) -> list[_Path]:
        """Of paths that differ only in capitals and commas, one is enough."""
        best: list[_Path] = []
        for path in heapq.nlargest(4 * _PATHS, paths, key=lambda path: path.fit):
            if len(best) == _PATHS or (best and path.fit < best[0].fit - _WIDTH):
                break
            key = (path.words, path.node, self._marks.get(path.tokens[-1], "").replace("!", ".").replace("?", "."))
            if path.fit > seen.get(key, -math.inf):
                seen[key] = path.fit
                best.append(path)
        return best

    def _merged(self, ends: list[_Path], spelling: Spelling) -> list[Scored]:
        alike: dict[Words, list[_Path]] = {}
        for end in sorted(ends, key=lambda end: -end.fit):
            alike.setdefault(end.words, []).append(end)
        hearings = sorted((self._hearing(one, spelling) for one in alike.values()), key=lambda hearing: -hearing.fit)
        return [hearing for hearing in hearings if hearing.fit > hearings[0].fit - _WIDTH]

    def _hearing(self, alike: list[_Path], spelling: Spelling) -> Scored:
        score = float(np.logaddexp.reduce([path.score for path in alike]))
        path = replace(alike[0], score=score, spelled=alike[0].spelled - spelling.best)
        return Scored(self._whisper.tokens.text(path.tokens), path.fit, path.spelled)


def _spellings(word: str) -> list[str]:
    after_tens = [f"-{word}"] * (word in NUMBER_WORDS and NUMBER_WORDS[word] < 10)
    return [f" {word}", " TV" if word == "tv" else f" {word[0].upper()}{word[1:]}", *after_tens]

"""Whisper, held to the game's words, as a `SpeechToText`."""

import functools
from pathlib import Path

from msgspec.structs import replace

from companion.game.errors import BadInputError
from companion.listening.audio.files import Audio
from companion.listening.commands import maths, topics
from companion.listening.commands.patterns import Grammar
from companion.listening.dictation.dictation import Dictation
from companion.listening.messages import Expectation, Heard, Transcript
from companion.listening.whisper.beam_search import BeamSearch
from companion.listening.whisper.network import Whisper
from companion.listening.whisper.rescoring import reheard
from companion.listening.whisper.scoring import Sound
from companion.listening.whisper.weighing import ranked


class Recogniser:
    def __init__(self, model: Path) -> None:
        try:
            self._whisper = Whisper(model)
        except Exception as fault:  # onnxruntime's own have no common parent
            raise BadInputError(f"The speech model is damaged; delete {model}, and I will make it again.") from fault
        self._searches = functools.lru_cache(12)(self._new_search)

    def hear(self, audio: Audio, expected: Expectation) -> list[Transcript]:
        sound = Sound(self._whisper, audio, topics.prompt(expected, self._whisper.adapted))
        free, hearings = (search := self.search_for(expected)).hearings(sound)
        if not self._whisper.adapted:  # with no speller, Whisper's opinion must weigh as much as both
            free, *hearings = (one._replace(fit=2 * one.fit) for one in (free, *hearings))
        elif expected.progress:
            heard = Heard(tuple(ranked(free, hearings, search.words, sound.seconds)))
            hearings = sorted(
                [*hearings, *reheard(heard, sound, Dictation.resumed(expected.progress))], key=lambda one: -one.fit
            )
        return ranked(free, hearings, search.words, sound.seconds)

    def search_for(self, expected: Expectation) -> BeamSearch:
        return self._searches(replace(expected, progress=None))

    def _new_search(self, expected: Expectation) -> BeamSearch:
        no_aside = (
            f"{maths.OF_A_SUM}|{maths.CORRECTION}|companion" if expected.topic in ("working", "read_back") else None
        )
        return BeamSearch(
            self._whisper, Grammar(topics.pattern(expected), maths.unused_words(expected.rules)), no_aside
        )

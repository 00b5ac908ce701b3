"""Makes each recorded phrase sound like a new person in a new room, as the listener would cut it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.listening.audio.files import RATE, Audio, resampled
from companion.listening.whisper.network import log_mel, window_for
from companion.listening.whisper.speller import letters_of
from companion.listening.whisper.tokens import Tokens
from models.listening.recording import Take
from models.listening.rooms import in_a_room

BANDS = 80
# How often each voice of a kind is heard. Piper is the most like a person, and eSpeak the least.
_SHARES = {"flite": 8.0, "piper": 10.0, "espeak": 10.0, "people": 28.0, "meetings": 20.0}
_BABBLE = 0.12  # the share of lessons in which several talk at once, and nothing is to be heard
_CHILDREN = 0.3  # the share of voices that are made higher and slower


class Lesson(NamedTuple):
    mel: Audio
    start: list[int]  # the tokens that the decoder is given
    answer: list[int]
    letters: str


def lesson_of(audio: Audio, text: str, tokens: Tokens, names: tuple[str, ...] = ()) -> Lesson:
    start = tokens.start(" ".join(f"{name}." for name in names))
    answer = [*tokens.of(f" {text}" if text else ""), *tokens.marks("endoftext")]
    return Lesson(log_mel(audio, window_for(audio), BANDS), start, answer, letters_of(text))


def lessons(takes: dict[str, list[Take]], meetings: list[Audio], tokens: Tokens, seed: int) -> Iterator[Lesson]:
    """Endless."""
    rng, dice = random.Random(seed), np.random.default_rng(seed)
    decks = {voice: _dealt(own, rng) for voice, own in takes.items()}
    shares = [_SHARES[voice.split(":")[0]] for voice in takes]
    everyone = [take for own in takes.values() for take in own]
    tables = [take.phrase.names for take in everyone if take.phrase.names]

    def other_talk() -> Audio:
        if rng.random() < 0.5:
            return np.concatenate([take.sound for take in rng.sample(everyone, 4)]).astype(np.float32)
        meeting = rng.choice(meetings)
        return np.roll(meeting, rng.randrange(len(meeting))) * np.float32(0.05 / meeting.std())

    while True:
        deck = decks[rng.choices([*decks], shares)[0]]
        spoken = [next(deck) for _ in range(rng.choices([1, 2, 3, 5, 0], [82, 10, 4, 2, 2])[0])]
        parts = [_silence(rng.uniform(0.1, 0.45) if spoken else rng.uniform(0.5, 2))]
        for take in spoken:
            parts += [take.sound.astype(np.float32) * rng.uniform(0.8, 1.2), _silence(rng.uniform(0.1, 0.5))]
        if rng.random() < _BABBLE:
            talkers, length = rng.randint(3, 5), round(RATE * rng.uniform(0.6, 2.5))
            spoken, parts = [], [np.sum([np.resize(other_talk(), length) for _ in range(talkers)], 0) / talkers**0.5]
        child = rng.random() < _CHILDREN
        speed = rng.uniform(1.15, 1.5) if child else np.exp(rng.gauss(0.01, 0.08))
        audio = in_a_room(resampled(np.concatenate(parts), round(RATE * speed)), other_talk, dice)
        names = next((take.phrase.names for take in spoken if take.phrase.names), ())
        names = names if rng.random() < 0.8 else ()
        if not names and rng.random() < (0.05 if spoken and spoken[0].phrase.is_step else 0.3):
            names = rng.choice(tables)
        text = " ".join(take.phrase.text for take in spoken)
        lesson = lesson_of(audio, text, tokens, tuple(rng.sample(names, len(names))))
        yield lesson._replace(mel=_varied(lesson.mel, speed * rng.uniform(0.9, 1.4) if child else 1, dice))


def _dealt(takes: list[Take], rng: random.Random) -> Iterator[Take]:
    while True:
        yield from rng.sample(takes, len(takes))


def _silence(seconds: float) -> Audio:
    return np.zeros(round(seconds * RATE), np.float32)


def _varied(mel: Audio, slower: float, dice: np.random.Generator) -> Audio:
    """Another throat and another rhythm, so that a few voices cannot be learned by heart."""
    bands = np.arange(BANDS) + np.interp(np.arange(BANDS), np.linspace(0, BANDS, 7), dice.normal(0, 0.9, 7))
    mel = _read_at(mel, bands) if dice.random() < 0.3 else mel  # seldom, since it also blurs
    if slower == 1 and dice.random() < 0.5:
        return mel
    length = mel.shape[1]
    knots = np.arange(0, 4 * length + 20, 20)
    pace = np.interp(np.arange(4 * length), knots, dice.normal(0, 0.18, len(knots)))
    times = np.cumsum(np.exp(pace + dice.normal(0.03, 0.06)) / slower)
    times = times[times < length]
    return np.ascontiguousarray(mel[:, times[: len(times) // 4 * 4].astype(int)])


def _read_at(rows: Audio, places: NDArray[np.float64]) -> Audio:
    places = places.clip(0, len(rows) - 1.001)
    below, share = places.astype(int), (places % 1)[:, None]
    return np.asarray(rows[below] * (1 - share) + rows[below + 1] * share, np.float32)

"""Its own voice is eSpeak's, heard through a rendered room."""

import numpy as np
import pytest

pytest.importorskip("soxr", reason="the listen extra is not installed")

import soxr

from companion.listening.audio.echo import BLOCK, LATENCY, EchoCanceller
from companion.listening.audio.files import RATE
from companion.listening.audio.microphone import Played
from companion.speaking import pcm, sounds

LINE = "Target 967. Jack, jack, six, eight, queen, ten, ten. Three minutes, starting now."


def cleaned(heard, played):
    canceller, ends = EchoCanceller(), range(BLOCK, min(len(heard), len(played)), BLOCK)
    blocks = [canceller.clean(heard[end - BLOCK : end], played[end - BLOCK : end]) for end in ends]
    return np.concatenate(blocks)[round(LATENCY * RATE) :]


def decibels(loud, quiet):
    return 10 * np.log10(loud.var() / quiet.var())


@pytest.fixture(scope="module")
def played(voices):
    return np.tile(voices.spoken(LINE, "espeak:en-us"), 2)


@pytest.mark.parametrize("trouble", ["none", "drift", "stall", "distortion"])
def test_its_own_voice_is_taken_out(voices, played, trouble):
    sounded = np.roll(played, RATE // 5)
    if trouble == "drift":
        sounded = soxr.resample(sounded, RATE, RATE * 1.0001)
    elif trouble == "stall":
        sounded = np.insert(sounded, 6 * RATE, np.zeros(700))
    elif trouble == "distortion":
        sounded = np.tanh(4 * sounded) / 4
    heard = voices.echoed(sounded, np.random.default_rng(1))
    late = slice(13 * RATE, 19 * RATE)
    assert decibels(heard[late], cleaned(heard, played)[late]) > 20


def test_the_buzzer_the_ticks_and_the_tune_are_taken_out_and_so_is_the_line_after_them(voices, played):
    gap = np.zeros(pcm.RATE, np.int16)
    effects = np.concatenate([sounds.TICK, gap] * 3 + [sounds.BUZZER, sounds.WIN]).astype(np.float32) / 32768
    effects = soxr.resample(effects, pcm.RATE, RATE)
    start, end = len(played) // 2, len(played) // 2 + len(effects)
    played = np.insert(played, start, effects)
    heard = voices.echoed(np.roll(played, RATE // 5), np.random.default_rng(1))
    clean = cleaned(heard, played)
    for part in (slice(start + RATE // 5, end + RATE // 5), slice(end + RATE // 5, end + 4 * RATE)):
        assert decibels(heard[part], clean[part]) > 20


def test_a_player_who_speaks_over_it_is_left(voices, played):
    player = np.zeros_like(played)
    call = voices.spoken("I've got it!", "flite:kal16")
    player[(over := slice(12 * RATE, 12 * RATE + len(call)))] = call
    heard = voices.echoed(np.roll(2 * played, RATE // 5), np.random.default_rng(1)) + player
    assert decibels(call, heard[over] - call) < -6
    assert decibels(call, cleaned(heard, played)[over] - call) > 8


def test_with_nothing_played_the_sound_is_unchanged():
    heard = np.random.default_rng(1).standard_normal(RATE).astype(np.float32)
    clean = cleaned(heard, np.zeros_like(heard))
    assert np.allclose(clean, heard[: len(clean)], atol=1e-4)


def test_what_was_played_is_read_without_gaps_however_unevenly_it_came():
    tone = (8000 * np.sin(2 * np.pi * 440 * np.arange(2 * pcm.RATE) / pcm.RATE)).astype(np.int16)
    played, late = Played(), np.random.default_rng(1).uniform(0, 0.03, 100)
    for number, piece in enumerate(np.split(tone, 50)):
        played.add(piece.tobytes(), 100 + number * 0.04 + late[number])
    read = np.concatenate([played.block_until(100.5 + n * BLOCK / RATE + late[n]) for n in range(30)])
    assert read.std() > 0.15 and np.abs(np.diff(read)).max() < 0.05

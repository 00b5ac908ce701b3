"""The cutting of a stream, with a stand-in for the voice detector."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("soxr")

from companion.listening.audio.utterances import Cutter, Utterance, utterances_in
from companion.listening.audio.voice_detector import CHUNK, Chunk, VoiceDetector

SILENCE = None


def cut(*stretches):
    """Each stretch is its seconds and its level."""
    levels = [level for seconds, level in (*stretches, (2, SILENCE)) for _ in range(round(seconds / 0.032))]
    chunks = [Chunk(np.zeros(CHUNK, np.float32), float(level is not SILENCE), level or -90) for level in levels]
    cutter = Cutter()
    cutter._detector.chunks = lambda _: chunks
    return [one for one in cutter.feed(None) if isinstance(one, Utterance) and one.over]


def outline(utterances):
    return [(round(one.start, 1), round(one.end, 1), one.level) for one in utterances]


def test_a_short_answer_is_cut_out_of_unbroken_talk():
    talk, answer, more = cut((2, -35), (0.4, -20), (2, -35))
    assert outline([answer]) == [(2.0, 2.4, -20)] and len(answer.audio) < 1.1 * 16_000
    assert (talk.level, more.level) == (-35, -35)


def test_a_soft_ending_is_kept_where_nobody_else_talks():
    assert outline(cut((1, SILENCE), (1, -20), (0.3, SILENCE), (0.7, -33))) == [(1.0, 3.0, -20)]


def test_a_farther_player_who_speaks_first_is_heard_first():
    assert [one.level for one in cut((0.6, -36), (0.2, SILENCE), (0.6, -20))] == [-36, -20]


@given(st.lists(st.tuples(st.floats(0.04, 4), st.none() | st.integers(-60, -5)), max_size=12))
def test_utterances_come_in_order_and_are_never_too_long(stretches):
    found = cut(*stretches)
    assert all(one.start < one.end and len(one.audio) <= 18 * 16_000 for one in found)
    assert all(one.end <= later.start for one, later in itertools.pairwise(found))


def test_the_detector_finds_speech_however_the_sound_is_delivered(voices):
    audio, detector = voices.spoken("Got it!", "flite:kal16"), VoiceDetector()
    in_pieces = [chunk[1:] for piece in np.array_split(audio, 150) for chunk in detector.chunks(piece)]
    assert np.allclose(in_pieces, [chunk[1:] for chunk in VoiceDetector().chunks(audio)], atol=1e-3)
    (only,) = utterances_in(audio)
    assert 0.9 < only.start < 1.2

import itertools

import numpy as np
import pytest

pytest.importorskip("soxr")

from companion.listening.audio import microphone
from companion.listening.messages import Microphone

ON, MUTED = Microphone(working=True), Microphone(working=False, silent=True)


def reports(monkeypatch, *stretches):
    """Each stretch is its seconds, and the value of its samples. Then the microphone is unplugged."""
    blocks = [(np.full(512, value, np.float32), 0.0) for seconds, value in stretches for _ in range(seconds * 32)]
    monkeypatch.setattr(microphone, "_until_lost", lambda: iter(blocks))
    told = []

    def report(state):
        if state == Microphone(working=False):
            raise EOFError
        told.append(state)

    with pytest.raises(EOFError):
        list(itertools.islice(microphone.microphone(report), len(blocks) + 1))
    return told


@pytest.mark.parametrize(
    ("stretches", "expected"),
    [
        ([(5, 0)], [MUTED]),
        ([(1, 0), (5, 1e-5)], [ON]),
        ([(5, 0), (1, 0.1)], [MUTED, ON]),
        ([(1, 0.1), (180, 0), (1, 0.1)], [ON]),
        ([(1, 0.1), (300, 0)], [ON, MUTED]),
    ],
)
def test_exact_zeros_are_not_a_working_microphone(monkeypatch, stretches, expected):
    assert reports(monkeypatch, *stretches) == expected

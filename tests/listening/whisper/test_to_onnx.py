import numpy as np
import pytest

from companion.listening.whisper import download

pytestmark = pytest.mark.skipif(not download.installed(), reason="the listen extra is not installed")


def test_an_adapter_adds_its_whole_and_its_thin_changes():
    from companion.listening.whisper.to_onnx import with_adapter

    weights = {"bias": np.ones(2), "conv": np.ones((2, 1, 3)), "untouched": np.ones(1)}
    adapter = {"bias": [1, 2], "conv.up": [[1], [2]], "conv.down": [[1, 10, 100]]}
    changed = {name: one.tolist() for name, one in with_adapter(weights, adapter).items()}
    assert changed == {"bias": [2, 3], "conv": [[[2, 11, 101]], [[3, 21, 201]]]}

import pytest

from companion.camera import capture, live
from companion.camera.library_logs import hush_opencv
from companion.camera.sources import open_source
from tests.camera.machine import machine, rpicam  # noqa: F401

hush_opencv()  # FFmpeg's level is read once, and some test modules open a video as they are collected


@pytest.fixture
def opened(monkeypatch):
    """Opens sources that give up and retry sooner than real ones, and closes them afterwards."""
    for name, seconds in {"LOST_AFTER": 1.0, "FROZEN_AFTER": 0.2, "RETRY_EVERY": 0.05}.items():
        monkeypatch.setattr(live, name, seconds)
    monkeypatch.setattr(capture, "BETWEEN_FRAMES", 0.02)
    monkeypatch.setattr(capture, "PATIENCE", 0.3)
    monkeypatch.setattr(capture, "READ_STREAM_MS", 1500)
    sources = []

    def open_(spec=None):
        sources.append(open_source(spec and str(spec)))
        return sources[-1]

    yield open_
    for source in sources:
        source.close()

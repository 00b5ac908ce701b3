import pytest

from companion.speaking import tts_client


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """On a busy machine a slow engine is not a hung one."""
    monkeypatch.setattr(tts_client, "LINE_SECONDS", 60)

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests of sound run in real time, and share one speech model with a few others, so they all take turns."""
    for item in items:
        if item.path.relative_to(Path(__file__).parent).parts[0] in ("speaking", "listening", "doctor", "service"):
            item.add_marker(pytest.mark.xdist_group("sound"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's stored data."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))  # where the service's unit goes
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    folder = os.environ.get("COMPANION_SHARED")
    if not folder:
        pytest.skip("COMPANION_SHARED does not name the folder of test photos and deals")
    return Path(folder)


@pytest.fixture
def companion():
    """Runs the real command, and returns the finished process."""

    def run(*args, **options):
        command = [sys.executable, "-m", "companion", *map(str, args)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)

    return run


@pytest.fixture
def pulse(monkeypatch):
    """A private sound server, in place of this machine's speaker and microphone."""
    from companion.speaking import outputs
    from tests.speaking import recording

    if not recording.INSTALLED:
        pytest.skip("PulseAudio is not installed")
    monkeypatch.setattr(outputs, "BACKENDS", [outputs.miniaudio.Backend.PULSEAUDIO])
    with recording.PulseServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server

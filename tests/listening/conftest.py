import shutil
import tempfile
from pathlib import Path

import pytest

from companion.game.errors import BadInputError
from companion.listening.whisper import download

STORE = Path(tempfile.gettempdir(), "companion-test-model")


@pytest.fixture(scope="session")
def speech_model():
    """Fetched as it is for a user, and kept for the next run."""
    try:
        return download.prepared_model(None, STORE, print)
    except BadInputError as error:
        pytest.skip(str(error))


@pytest.fixture
def home_with_model(speech_model, home):
    shutil.copytree(speech_model, home / "listening" / speech_model.name)
    return home


@pytest.fixture(scope="session")
def voices():
    if not download.installed():
        pytest.skip("the listen extra is not installed")
    if not shutil.which("flite"):
        pytest.skip("Flite, the synthetic player's voice, is not installed")
    from tests.listening import voices

    return voices

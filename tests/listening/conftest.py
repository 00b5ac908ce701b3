import functools
import hashlib
import shutil
import tempfile
from pathlib import Path

import pytest

from companion.downloads import NoNetworkError
from companion.listening.requests.dialogue import Dialogue
from companion.listening.requests.matching import Matcher
from companion.listening.whisper import download

_CONVERTER = b"".join(Path(download.__file__).with_name(name).read_bytes() for name in ("to_onnx.py", "graph.py"))
STORE = Path(tempfile.gettempdir(), "companion-test-model", hashlib.sha256(_CONVERTER).hexdigest()[:8])


@pytest.fixture(scope="session")
def speech_model():
    """Fetched as it is for a user, and kept until the converter changes."""
    if not download.installed():
        pytest.skip("the listen extra is not installed")
    try:
        return download.prepared_model(None, STORE, print)
    except NoNetworkError as error:
        pytest.skip(str(error))


@functools.cache
def matcher():
    """Its model is fetched as it is for a user, too."""
    try:
        return Matcher(download.meaning_model(STORE))
    except NoNetworkError as error:
        pytest.skip(str(error))


def dialogue():
    made = Dialogue()
    made.matcher = matcher()
    return made


@pytest.fixture
def home_with_meanings(home):
    folder = matcher() and download.meaning_model(STORE)
    shutil.copytree(folder, home / "listening" / folder.name)
    return home


@pytest.fixture
def home_with_model(speech_model, home_with_meanings):
    home = home_with_meanings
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

"""The fetching and converting of the listener's models, with a stand-in for the hub."""

import json
import sys

import pytest

from companion.downloads import NoNetworkError
from companion.game.errors import BadInputError
from companion.listening.whisper import download
from tests.hub import serving

pytestmark = pytest.mark.skipif(not download.installed(), reason="the listen extra is not installed")


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with serving(monkeypatch) as hub:
        monkeypatch.setattr(download, "SPEECH", hub.publish(download.SPEECH, b"config", b"tokens", b"weights"))
        monkeypatch.setattr(download, "MEANING", hub.publish(download.MEANING, b"words", b"network"))
        yield hub


def converting(monkeypatch, adapted=True):
    def convert(_, folder):
        folder.mkdir()
        (folder / "about.json").write_text(json.dumps({"adapted": adapted}))

    monkeypatch.setattr(download, "_convert_apart", convert)


def test_only_the_pinned_files_are_taken_even_from_the_main_branch(hub, tmp_path):
    hub.files["config.json"] = b"CONFIG"
    with pytest.raises(BadInputError, match="damaged") as caught:
        download.prepared_model(None, tmp_path, print)
    assert not isinstance(caught.value, NoNetworkError)


@pytest.mark.parametrize("published", [True, False])
def test_the_language_model_comes_with_it_but_is_not_needed(hub, tmp_path, monkeypatch, published):
    converting(monkeypatch)
    hub.files["vocab.txt"] *= published
    assert download.prepared_model(None, tmp_path, print) == download.speech_folder(None, tmp_path)
    assert bool(download.meaning_folder(tmp_path)) is published and not (tmp_path / "download").exists()


def test_a_conversion_that_was_killed_is_named_as_such_and_the_download_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "CHILD", [sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"])
    with pytest.raises(BadInputError, match="stopped part way"):
        download.prepared_model(None, tmp_path, print)
    assert download.SPEECH.is_in(tmp_path / "download")


@pytest.mark.parametrize("adapted", [False, True])
def test_a_model_that_the_adapter_does_not_fit_is_said_to_be_so(tmp_path, monkeypatch, adapted):
    converting(monkeypatch, adapted)
    download.prepared_model(None, tmp_path, (told := []).append)
    assert any("adapter does not fit" in sentence for sentence in told) is not adapted

"""The fetching and converting of the speech model, with a stand-in for the hub."""

import hashlib
import http.server
import json
import random
import sys
import threading

import pytest

from companion.game.errors import BadInputError
from companion.listening.whisper import download

pytestmark = pytest.mark.skipif(not download.installed(), reason="the listen extra is not installed")

WEIGHTS = random.Random(0).randbytes(5000)
DIGEST = hashlib.sha256(WEIGHTS).hexdigest()


class Hub(http.server.BaseHTTPRequestHandler):
    """With `server.cut` it breaks off there, and then refuses every request."""

    def do_GET(self):
        start, cut = int(self.headers.get("Range", "bytes=0-")[6:-1]), self.server.cut
        self.server.asked.append((self.path, start))
        if download.REVISION in self.path:  # as on a mirror that has only the main branch
            self.send_error(404)
            return
        if (cut and start) or start >= len(WEIGHTS):
            self.send_error(403 if cut else 416)
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(WEIGHTS) - start))
        self.send_header("Content-Range", f"bytes {start}-{len(WEIGHTS) - 1}/{len(WEIGHTS)}")
        self.end_headers()
        self.wfile.write(WEIGHTS[start:cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 1000)
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.cut, server.asked, server.url = None, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_download_goes_on_from_where_it_broke_off(hub, tmp_path):
    hub.cut, file = 3000, tmp_path / "weights"
    with pytest.raises(download.NoNetworkError):
        download.fetch(hub.url, file, DIGEST)
    hub.cut, hub.asked = None, []
    for _ in range(2):
        download.fetch(hub.url, file, DIGEST)
    assert (file.read_bytes(), hub.asked) == (WEIGHTS, [("/", 3000)])


@pytest.mark.parametrize("size", [100, 5000])
def test_a_damaged_part_is_named_and_then_fetched_afresh(hub, tmp_path, size):
    (file := tmp_path / "weights").write_bytes(bytes(size))
    with pytest.raises(BadInputError, match="damaged"):
        download.fetch(hub.url, file, DIGEST)
    download.fetch(hub.url, file, DIGEST)
    assert file.read_bytes() == WEIGHTS


def test_only_the_pinned_files_are_taken_even_from_the_main_branch(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    with pytest.raises(BadInputError, match="damaged") as caught:
        download.prepared_model(None, tmp_path, print)
    assert not isinstance(caught.value, download.NoNetworkError)
    assert [path.split("/")[-2] for path, _ in hub.asked] == [download.REVISION, "main"]


def test_a_conversion_that_was_killed_is_named_as_such(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "CHILD", [sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"])
    with pytest.raises(BadInputError, match="stopped part way"):
        download.prepared_model(None, tmp_path, print)


@pytest.mark.parametrize("adapted", [False, True])
def test_a_model_that_the_adapter_does_not_fit_is_said_to_be_so(tmp_path, monkeypatch, adapted):
    def prepare(_, folder):
        folder.mkdir()
        (folder / "about.json").write_text(json.dumps({"adapted": adapted}))

    monkeypatch.setattr(download, "_prepare_apart", prepare)
    download.prepared_model(None, tmp_path, (told := []).append)
    assert any("adapter does not fit" in sentence for sentence in told) is not adapted

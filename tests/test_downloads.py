import random
import ssl
import urllib.error

import pytest

from companion.downloads import Download, File, NoNetworkError
from companion.game.errors import BadInputError
from tests.hub import PAUSE_AT, serving

WEIGHTS = random.Random(0).randbytes(700_000)


@pytest.fixture
def hub(monkeypatch):
    with serving(monkeypatch) as hub:
        files = (File("config", 0, None), File("weights", 0, None))
        hub.model = hub.publish(Download("The model", "a/b", "main", files), b"{}", WEIGHTS)
        yield hub


def test_progress_rises_to_the_whole_and_a_second_fetch_needs_no_network(hub, tmp_path):
    done = []
    hub.model.fetch(tmp_path, lambda _, part: done.append(part))
    assert done == sorted(done) and (done[0], done[-1]) == (0, 1) and len(done) > 4
    hub.status = 503
    hub.model.fetch(tmp_path, pytest.fail)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == hub.files


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_download_goes_on_from_where_it_broke_off(hub, tmp_path, takes_ranges):
    hub.breaks_off, hub.takes_ranges = True, takes_ranges
    with pytest.raises(NoNetworkError, match="check the network"):
        hub.model.fetch(tmp_path)
    assert not hub.model.is_in(tmp_path)
    hub.breaks_off, hub.asked = False, []
    hub.model.fetch(tmp_path)
    assert ((tmp_path / "weights").read_bytes(), hub.asked) == (WEIGHTS, [("weights", PAUSE_AT * takes_ranges)])


def test_a_cancelled_download_keeps_what_it_had(hub, tmp_path):
    def cancel(_, done):
        if done > 0.01:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        hub.model.fetch(tmp_path, cancel)
    kept = (tmp_path / "weights.part").read_bytes()
    assert 0 < len(kept) < len(WEIGHTS) and WEIGHTS.startswith(kept)


@pytest.mark.parametrize("size", [100, len(WEIGHTS), len(WEIGHTS) + 1])
def test_a_damaged_part_is_named_and_then_fetched_afresh(hub, tmp_path, size):
    (tmp_path / "weights.part").write_bytes(bytes(size))
    with pytest.raises(BadInputError, match="damaged"):
        hub.model.fetch(tmp_path)
    hub.model.fetch(tmp_path)
    assert (tmp_path / "weights").read_bytes() == WEIGHTS


def test_a_file_that_has_been_damaged_since_is_fetched_again(hub, tmp_path):
    (tmp_path / "weights").write_bytes(bytes(len(WEIGHTS)))
    hub.model.fetch(tmp_path)
    assert (tmp_path / "weights").read_bytes() == WEIGHTS


def test_a_sign_in_page_does_not_spoil_what_was_good(hub, tmp_path):
    (tmp_path / "weights.part").write_bytes(WEIGHTS[:1000])
    hub.files["weights"], hub.takes_ranges = b"<html>Sign in", False
    with pytest.raises(NoNetworkError, match="sign in"):
        hub.model.fetch(tmp_path)
    assert (tmp_path / "weights.part").read_bytes() == WEIGHTS[:1000]


@pytest.mark.parametrize(
    ("status", "cause"), [(503, "busy or down"), (429, "busy or down"), (403, "refused"), (404, "does not have it")]
)
def test_a_refusal_names_its_cause(hub, tmp_path, status, cause):
    hub.status = status
    with pytest.raises(BadInputError, match=cause):
        hub.model.fetch(tmp_path)


def test_an_untrusted_certificate_is_not_blamed_on_the_network(hub, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise urllib.error.URLError(ssl.SSLCertVerificationError())

    monkeypatch.setattr("urllib.request.urlopen", refuse)
    with pytest.raises(NoNetworkError, match="certificate"):
        hub.model.fetch(tmp_path)


def test_a_folder_that_cannot_be_written_is_not_blamed_on_the_network(hub, tmp_path):
    (tmp_path / "weights.part").mkdir()
    with pytest.raises(BadInputError, match="cannot be saved"):
        hub.model.fetch(tmp_path)

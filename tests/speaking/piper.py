"""A stand-in for pip, for Piper and for the hub that has its voices."""

import http.server
import os
import sys
import threading

import pytest

from companion.speaking import voices

PITCH = 1234  # every sample of the stand-in's sound
MODEL = b"a voice" * 100_000
_PIPER = f"""
import pathlib, time
SynthesisConfig = dict
class PiperVoice:
    @classmethod
    def load(cls, model):
        assert pathlib.Path(model).read_bytes().startswith(b"a voice") and pathlib.Path(model + ".json").exists()
        return cls()
    def synthesize_wav(self, text, sound, config):
        assert "crash" not in text
        time.sleep(99 * ("slow" in text))
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(({PITCH}).to_bytes(2, "little") * int(2000 * config["length_scale"]))
"""


class _Hub(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.asked.append(self.path)
        if not self.path.startswith("/en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"):
            self.send_error(404)
            return
        whole = b"{}" if self.path.endswith(".json") else hub.model
        self.send_response(200)
        self.send_header("Content-Length", str(len(whole)))
        self.end_headers()
        self.wfile.write(whole[:300_000])
        if len(whole) > 300_000 and hub.flowing.wait(60) and not hub.breaks_off:
            self.wfile.write(whole[300_000:])

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Piper is not installed until `voices.PIP` has been run."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(voices, "piper_installed", (site / "piper.py").exists)
    monkeypatch.setattr(
        voices, "PIP", [sys.executable, "-c", f"open({str(site / 'piper.py')!r}, 'w').write({_PIPER!r})"]
    )
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as server:
        server.asked, server.model, server.breaks_off, server.flowing = [], MODEL, False, threading.Event()
        server.flowing.set()
        monkeypatch.setattr(voices, "HUB", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.flowing.set()
        server.shutdown()

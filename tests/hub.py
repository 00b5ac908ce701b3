"""A stand-in for Hugging Face."""

import hashlib
import http.server
import json
import threading
from contextlib import contextmanager
from dataclasses import replace

from companion.downloads import File

PAUSE_AT = 300_000  # bytes into a file


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * hub.takes_ranges
        hub.asked.append((name, start))
        if self.path.startswith("/api/"):
            folder = self.path.partition("/tree/main/")[2]
            files = [file for file in map(hub.described, hub.files) if folder.split("/")[2] in file.name]
            listing = [{"path": f"{folder}/{f.name}", "size": f.size, "lfs": {"oid": f.sha256}} for f in files]
            whole = listing and json.dumps(listing).encode()
        else:
            whole = "/resolve/main/" in self.path and hub.files.get(name)  # as on a mirror that has only this branch
        if hub.status or not whole:
            self.send_error(hub.status or 404)
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(whole) - start))
        self.end_headers()
        self.wfile.write(whole[start:PAUSE_AT])
        if len(whole) > PAUSE_AT and hub.flowing.wait(60) and not hub.breaks_off:
            self.wfile.write(whole[max(start, PAUSE_AT) :])

    def log_message(self, *_):
        pass


class Hub(http.server.ThreadingHTTPServer):
    status, breaks_off, takes_ranges = None, False, True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.asked, self.flowing = {}, [], threading.Event()
        self.flowing.set()

    def described(self, name):
        return File(name, len(self.files[name]), hashlib.sha256(self.files[name]).hexdigest())

    def publish(self, download, *contents):
        """The same download, with these as its files."""
        names = [file.name for file in download.files]
        self.files |= dict(zip(names, contents, strict=True))
        return replace(download, files=tuple(map(self.described, names)))

    def handle_error(self, *_):
        pass  # a download that is cancelled hangs up


@contextmanager
def serving(monkeypatch):
    with Hub() as hub:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.flowing.set()
        hub.shutdown()

"""Runs the real command with its page, on loopback only, and a real Chromium to look at it."""

import contextlib
import http.client
import json
import os
import shutil
import ssl
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

SAMPLES = Path(__file__).parents[2] / "sample_images"
DEAL = {"target": 967, "hand": "J J 6 8 Q 10 10"}
LAN_ADDRESS = "192.0.2.7"  # from a range kept for documentation; it is only ever a name in a Host header
PHONE, LAPTOP, TELEVISION = (390, 844), (1366, 768), (1920, 1080)
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
NAME = "table.test"  # the computer's name. To a browser it is no secure context, as 127.0.0.1 would be
# It can resolve no other name, so neither the page nor the browser itself can reach past this machine.
_RESOLVER = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
FLAGS = [_RESOLVER, "--no-proxy-server", "--disable-gpu"]
PATIENCE = 60

_ON_LOOPBACK = f"""
from companion.web import address, server
server._PING = 600  # on a busy machine, a late answer does not mean that a phone has left
address.EVERYWHERE, address.lan_addresses = address.LOOPBACK, lambda: [{LAN_ADDRESS!r}]
address.own_names = lambda: ({NAME!r}, {NAME!r} + '.local')
from companion.cli.main import main
main()
"""


def command(*flags):
    return [sys.executable, "-c", _ON_LOOPBACK, *map(str, flags)]


def eventually(look, every=0.02):
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < end, "it never came"
        time.sleep(every)
    return found


class Game:
    """Speech is as quick as it can be, since the referee waits for each line."""

    def __init__(self, *flags, source="none", port=0, home=None):
        flags = ["play", "--json", "--quiet", "--no-listen", "--rate", 400, "--source", source, "--port", port, *flags]
        environment = os.environ | ({"COMPANION_HOME": str(home)} if home else {})
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command(*flags), env=environment, encoding="utf-8", **pipes)
        self.events, self.errors, self._home = [], None, Path(environment["COMPANION_HOME"])
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        eventually(lambda: self.told("page") or self.process.poll() is not None)
        assert self.told("page"), self.stop()
        link = urlsplit(self.told("page")[0]["url"])
        self.port, self.code = link.port, self.told("page")[0].get("code")
        self.token = parse_qs(link.query).get("token", [None])[0]
        self.address = f"http://127.0.0.1:{self.port}/"
        self.link = self.address + (f"?token={self.token}" if self.token else "")

    def _read(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line))

    def told(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def said(self, words):
        return any(words in event["text"] for event in self.told("said"))

    def heard(self, words):
        eventually(lambda: self.said(words))

    @property
    def secure_port(self):
        return urlsplit(self.told("page")[-1]["secure_address"]).port

    def trust(self):
        """Trusts only the certificate that this game stored."""
        path = self._home / "certificate.pem"
        eventually(path.exists)
        return ssl.create_default_context(cafile=path)

    def connection(self, secure=False):
        if secure:
            return http.client.HTTPSConnection("127.0.0.1", self.secure_port, timeout=PATIENCE, context=self.trust())
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def request(self, path, body=None, *, method=None, headers=(), token=True, secure=False):
        bearer = {"Authorization": f"Bearer {self.token}"} if token and self.token else {}
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        with contextlib.closing(self.connection(secure)) as connection:
            connection.request(method or ("GET" if body is None else "POST"), path, body, bearer | dict(headers))
            response = connection.getresponse()
            response.body = response.read()
        response.json = json.loads(response.body) if response.getheader("content-type") == "application/json" else None
        return response

    def act(self, action, **fields):
        assert self.request("/api/action", {"action": action, **fields}).status == 202

    def view(self, **wanted):
        """Waits for a view with these fields."""
        return eventually(lambda: (view := self.request("/api/view").json) and view | wanted == view and view)

    def _quit(self):
        """The token changes when a phone is forgotten, and the new one may not have been told yet."""
        link = urlsplit(self.told("page")[-1]["url"])
        return self.request(f"/api/quit?{link.query}", {}, token=False).status < 400

    def stop(self):
        """Returns what it wrote to standard error."""
        if self.errors is None:
            if sys.platform == "win32" and self.told("page") and self.process.poll() is None:
                eventually(self._quit)  # Windows has no signal that asks a program to stop
            else:
                self.process.terminate()
            self.process.wait(PATIENCE)
            self._reader.join(PATIENCE)
            with self.process:
                self.errors = self.process.stderr.read()
        return self.errors


def cookie_from(response):
    return {"Cookie": response.getheader("set-cookie").partition(";")[0]}


class Phone:
    """A paired device with no browser."""

    def __init__(self, game, agent="Mozilla/5.0 (iPhone) Mobile Safari"):
        self.game, self.cookie = game, cookie_from(game.request("/", headers={"User-Agent": agent}))

    def request(self, path, body=None, **options):
        return self.game.request(path, body, token=False, headers=self.cookie, **options)

    def play_as(self, name, **options):
        return self.request("/api/phones/me", {"name": name, **options})

    def seat(self, **wanted):
        """Loads the page afresh until its seat has these fields."""
        return eventually(lambda: (seat := self.request("/api/events").json["events"][-1]) | wanted == seat and seat)


@contextlib.contextmanager
def chromium(*flags):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 500)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=[*FLAGS, *flags]) as browser,
    ):
        yield browser


def visit(browser, link, size=LAPTOP, script="", welcome=False, **options):
    """A browser of its own, as far as cookies and storage go. `faults` gathers errors and requests to elsewhere."""
    options = {"has_touch": size[0] < size[1]} | options
    context = browser.new_context(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce", **options)
    context.add_init_script(path=Path(__file__).parent / "page" / "clock.js")
    page, ours = (
        context.new_page(),
        (f"http://{urlsplit(link).netloc}/", f"https://{urlsplit(link).hostname}:", "data:"),
    )
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error.stack))
    page.on("console", lambda line: "Content Security Policy" in line.text and page.faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(ours) or page.faults.append(request.url))
    if not welcome:
        context.add_init_script("try { localStorage['welcome 1'] = '{\"done\": true}' } catch {}")
    if script:
        page.add_init_script(script)
    page.goto(link)
    return page


def tap(page, *names):
    """Taps buttons in the open sheet, or else on the board."""
    for name in names:
        within = page.locator("dialog[open], body:not(:has(dialog[open])) main")
        within.get_by_role("button", name=name, exact=True, disabled=False).first.click()


def send_photo(page, path):
    page.locator("#photo").set_input_files(path)

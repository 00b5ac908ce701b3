"""Firefox and WebKit as Debian ships them, behind one small interface. Both stay on loopback.

Playwright drives only its own builds of these. Firefox speaks WebDriver BiDi itself, and WebKit has a WebDriver.
"""

import contextlib
import http.client
import itertools
import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from websockets.sync.client import connect

from tests.web.running import PATIENCE, eventually

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")
_QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_PREFERENCES = {
    "network.dns.disabled": True,  # so that the browser itself cannot reach past this machine
    "network.proxy.type": 0,
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
}
_CENTRE = """(selector, name) => {
    const within = document.querySelector("dialog[open]") ?? document;
    const label = (node) => (node.getAttribute("aria-label") ?? node.textContent).trim();
    const found = [...within.querySelectorAll(selector)].find(
        (node) => label(node) === name && node.getAttribute("aria-disabled") !== "true");
    found?.scrollIntoView({ block: "nearest" });
    const box = found?.getBoundingClientRect();
    return box?.width ? [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)] : null;
}"""
_SETTLE = 600  # milliseconds; a control that has just appeared or moved ignores a tap


class Browser:
    def call(self, function, *arguments):
        return json.loads(self.evaluate(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"))

    def texts(self, selector):
        return self.call("(css) => [...document.querySelectorAll(css)].map((node) => node.textContent)", selector)

    def shows(self, selector, words):
        eventually(lambda: any(words in text for text in self.texts(selector)), every=0.2)

    def tap(self, *names, selector="button"):
        """With the pointer, where the control is drawn."""
        for name in names:
            eventually(lambda name=name: self.call(_CENTRE, selector, name), every=0.2)
            self.perform({"type": "none", "id": "time", "actions": [{"type": "pause", "duration": _SETTLE}]})
            x, y = eventually(lambda name=name: self.call(_CENTRE, selector, name), every=0.2)
            presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            self.perform(
                {"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", "x": x, "y": y}, *presses]}
            )

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text.replace("\n", "\ue007") for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": keys})


class Firefox(Browser):
    def __init__(self, link):
        self._link, self._ids = link, itertools.count()
        self._command("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._tab = self._command("browsingContext.create", type="tab")["context"]

    def _command(self, method, **params):
        self._link.send(json.dumps({"id": (id := next(self._ids)), "method": method, "params": params}))
        while (reply := json.loads(self._link.recv(PATIENCE))).get("id") != id:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url, size):
        self._command("browsingContext.setViewport", context=self._tab, viewport={"width": size[0], "height": size[1]})
        self._command("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, script):
        reply = self._command("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False)
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def perform(self, source):
        self._command("input.performActions", context=self._tab, actions=[source])

    def screenshot(self):
        return self._command("browsingContext.captureScreenshot", context=self._tab)["data"]


class WebKit(Browser):
    def __init__(self, port):
        self._port, self._session = port, ""
        self._session = (
            "/" + self._command("", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})["sessionId"]
        )

    def _command(self, path, method="POST", **fields):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as connection:
            connection.request(method, f"/session{self._session}{path}", json.dumps(fields) if fields else None)
            reply = connection.getresponse()
            value = json.loads(reply.read())["value"]
        assert reply.status == 200, value
        return value

    def open(self, url, size):
        self._command("/window/rect", width=size[0], height=size[1])
        self._command("/url", url=url)

    def evaluate(self, script):
        return self._command("/execute/sync", script=f"return {script}", args=[])

    def perform(self, source):
        self._command("/actions", actions=[source])

    def screenshot(self):
        return self._command("/screenshot", "GET")

    def close(self):
        self._command("", "DELETE")


@contextlib.contextmanager
def _running(*command, **options):
    with subprocess.Popen(list(map(str, command)), **_QUIET | options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def firefox():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items()]
        Path(profile, "user.js").write_text("\n".join(lines))
        with _running(FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", 0):
            announced = Path(profile, "WebDriverBiDiServer.json")
            port = json.loads(eventually(lambda: announced.exists() and announced.read_text()))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as link:
                yield Firefox(link)


@contextlib.contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with _running(
        "Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1400x1000x24", stdout=subprocess.PIPE
    ) as screen:
        environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        environment |= {"DISPLAY": f":{int(screen.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _running(WEBKIT, f"--port={port}", "--host=127.0.0.1", env=environment):
            eventually(lambda: _listens(port))
            with contextlib.closing(WebKit(port)) as browser:
                yield browser


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

"""How soon browsers show an action: `python -m tests.benchmarks.game.screens [ROUNDS]`, from the checkout's root.

One page taps Pause or Resume, and each notes when its document has changed, and when that has been drawn. One browser
alone takes turns with twelve, of which one is stalled in the debugger. Bare sockets show the companion's own share.
Chromium is driven directly, since Playwright would copy every message to itself, and add its own work to the delay.
"""

import asyncio
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from websockets.asyncio.client import connect as bare
from websockets.sync.client import connect

from tests.web.running import CHROMIUM, DEAL, FLAGS, PATIENCE, PHONE, Game, eventually

BROWSERS = 12
TAPS = 20
LIMIT = 3

# A message posted from an animation frame's callback arrives once that frame has been laid out and painted.
_WATCH = """(() => {
    const [line, channel] = [document.querySelector(".waiting"), new MessageChannel()];
    const now = () => performance.timeOrigin + performance.now();
    Object.assign(window, { tapped: [], changed: [], drawn: [] });
    channel.port1.onmessage = () => drawn.push(now());
    const note = () => (changed.push(now()), requestAnimationFrame(() => channel.port2.postMessage(0)));
    new MutationObserver(note).observe(line, { subtree: true, characterData: true });
    document.addEventListener("click", () => tapped.push(now()), true);
})()"""
_READY = "document.querySelector('.waiting')?.textContent === 'Call when you have it.'"
_TAP = "[...document.querySelectorAll('button')].find((button) => button.textContent === '{}').click()"


class Browser:
    def __init__(self, wire):
        self._wire, self._id = wire, 0

    def call(self, method, page=None, **params):
        self._id += 1
        session = {"sessionId": page} if page else {}
        self._wire.send(json.dumps({"id": self._id, "method": method, "params": params, **session}))
        while (reply := json.loads(self._wire.recv(PATIENCE))).get("id") != self._id:
            pass
        return reply["result"]

    def run(self, page, script):
        return self.call("Runtime.evaluate", page, expression=script, returnByValue=True)["result"].get("value")

    def visit(self, held, link):
        """Each page has its own profile, window and process."""
        profile = self.call("Target.createBrowserContext")
        held.callback(self.call, "Target.disposeBrowserContext", **profile)
        target = self.call("Target.createTarget", url=link, width=PHONE[0], height=PHONE[1], newWindow=True, **profile)
        page = self.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        eventually(lambda: self.run(page, _READY))
        self.run(page, _WATCH)
        return page


@contextlib.contextmanager
def chromium(folder):
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={folder}", *FLAGS]
    flags += ["--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding", "--no-first-run"]
    flags += ["--disable-background-networking", "--disable-component-update", "--disable-extensions"]
    with subprocess.Popen([CHROMIUM, *flags, "about:blank"], stderr=subprocess.DEVNULL) as process:
        try:
            note = folder / "DevToolsActivePort"
            port, path = eventually(lambda: note.exists() and note.read_text()).split()
            with connect(f"ws://127.0.0.1:{port}{path}", proxy=None) as wire:
                yield Browser(wire)
        finally:
            process.terminate()


def delays(browser, game, count):
    """For each measure, and each tap, the milliseconds that each page took, but for the stalled one."""
    with contextlib.ExitStack() as held:
        pages = [browser.visit(held, game.link) for _ in range(count)]
        if count > 1:
            stalled = pages.pop()
            browser.call("Debugger.enable", stalled)
            browser.call("Debugger.pause", stalled)
        time.sleep(3)
        for number in range(TAPS):
            browser.run(pages[0], _TAP.format("Resume" if number % 2 else "Pause"))
            time.sleep(0.7)
        taps = browser.run(pages[0], "tapped")
        moments = {measure: [browser.run(page, measure) for page in pages] for measure in ("changed", "drawn")}
    return {
        measure: [[moment - tap for moment in seen] for tap, *seen in zip(taps, *by_page, strict=True)]
        for measure, by_page in moments.items()
    }


async def socket_delays(game, count):
    """The same, for bare sockets that draw nothing. The stalled one is never read."""

    async def arrival(wire, paused):
        while json.loads(await wire.recv()).get("paused") is not paused:
            pass
        return (time.perf_counter() - sent) * 1000

    async with contextlib.AsyncExitStack() as held:
        address, taps = f"ws://127.0.0.1:{game.port}/api/socket", []
        wires = [await held.enter_async_context(bare(address, proxy=None, close_timeout=0)) for _ in range(count)]
        if count > 1:
            wires.pop().transport.pause_reading()
        for number in range(TAPS):
            await asyncio.sleep(0.2)
            sent = time.perf_counter()
            await wires[0].send(json.dumps({"action": "resume" if number % 2 else "pause"}))
            taps.append(await asyncio.gather(*(arrival(wire, not number % 2) for wire in wires)))
    return {"received": taps}


def report(measure, alone, crowd):
    one = median(delay for run in alone for (delay,) in run[measure])
    taps = [tap for run in crowd for tap in run[measure]]
    typical, last = median(delay for tap in taps for delay in tap), median(map(max, taps))
    print(
        f"{measure:8} alone {one:5.1f} ms; one of the rest {typical:5.1f} ms ({typical / one:.2f} times); "
        f"the last of the rest {last:5.1f} ms ({last / one:.2f} times)"
    )
    return last / one


def main(rounds=3):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, chromium(Path(home) / "chromium") as browser:
        game = Game("--no-clock", "--players", "Ann,Ben", home=home)
        try:
            game.act("deal", **DEAL)
            counts = [1, BROWSERS] * rounds
            runs = [asyncio.run(socket_delays(game, count)) | delays(browser, game, count) for count in counts]
        finally:
            game.stop()
    print(f"Medians of {rounds * TAPS} taps, with {BROWSERS} browsers of which one is stalled. The limit is {LIMIT}.")
    return max(report(measure, runs[::2], runs[1::2]) for measure in runs[0]) <= LIMIT


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))

"""Uses the product as another program would, and lists each flag, action, field and route that it finds.

`python -m tests.released.surface` prints the list. `surface.txt` is what release 674e9f6 printed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.web.running import SAMPLES, Game, eventually

COMMANDS = ["", "play", "demo", "read", "solve", "judge", "deal", "calibrate", "history", "doctor"]
COMMANDS += ["service install", "service uninstall", "service run"]
ROUND = ("--target", "967", "--hand", "J J 6 8 Q 10 10")
TV_ROUND = ("--rules", "tv", "--target", "952", "--hand", "25 50 75 100 3 6")
BARE_ACTIONS = """busy agree concede nobody overrule undo time wait time_left pause resume hint answer another shortest
back forward repeat last_answer reverse draw no_clock rules scores game_over wake bug_report"""
ACTIONS = {name: {} for name in BARE_ACTIONS.split()} | {
    "call": {"player": "Ann", "ago": 0.5},
    "declare": {"player": "Ann", "number": 950},
    "working": {"player": "Ann", "text": "6 x 5"},
    "deal": {"target": 967, "hand": ["J", "J", "6", "8", "Q", "10", "10"]},
    "change_card": {"part": "hand", "place": 1, "rank": "9"},
    "add_card": {"part": "target", "place": 1, "rank": "9"},
    "remove_card": {"part": "hand", "place": 1},
    "large": {"count": 2},
    "players": {"names": ["Ann", "Ben"]},
    "join": {"player": "Cat"},
    "length": {"seconds": 60},
    "new_game": {"rules": "tv"},
}
SCRIPT = """deal 967 J J 6 8 Q 10 10
change hand 3 to 6
call Ann
working 6 x 7
@20 time
declare Ann 960
declare Ben 967
working 6^5 / 8 - 5
@60 undo
agree
wake
no such command
bug report
game over
wake"""
VIEW_FIELDS = """phase waiting_for captions allowed rules round_id round_number over paused target target_cards hand
picture_size clock players scores winners hearing declarations verdict demonstration"""


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=300).stdout


def fields(where, value):
    """The path and the type of each value that is not null."""
    if isinstance(value, dict):
        return {line for name, inner in value.items() for line in fields(f"{where}.{name}", inner)}
    if isinstance(value, list):
        return {line for inner in value for line in fields(f"{where}[]", inner)}
    kind = {bool: "boolean", str: "string"}.get(type(value), "number")
    return set() if value is None else {f"{where}: {kind}"}


def flags():
    helps = {command: run(*command.split(), "--help").partition("\nOptions:")[2] for command in COMMANDS}
    return {
        f"flag {command} {flag}".replace("  ", " ")
        for command, text in helps.items()
        for names in re.findall(r"^  (-.*?)(?:  |$)", text, re.MULTILINE)
        for flag in re.findall(r"--[a-z-]+", names)
    }


def commands():
    working = ("judge", *ROUND)
    runs = [("read", SAMPLES / "deal.jpg"), ("deal",), ("solve", *ROUND), ("solve", *TV_ROUND, "--all", "--limit", 2)]
    runs += [("solve", *ROUND, "--hint"), (*working, "6^5 / 8 - 5"), (*working, "6 x 7"), ("judge", *TV_ROUND, "75")]
    runs += [("calibrate", "--source", SAMPLES / "deal.jpg")]
    return {
        field
        for arguments in runs
        for line in run(*arguments, "--json").splitlines()
        for field in fields(f"json {arguments[0]}", json.loads(line))
    }


def events():
    told = run("play", "--source", "none", "--fast", "--json", "--quiet", "--players", "Ann,Ben", typed=SCRIPT)
    found = {
        field for event in map(json.loads, told.splitlines()) for field in fields(f"event {event['event']}", event)
    }
    return found | fields("json history", json.loads(run("history", "--json").splitlines()[0]))


def routes():
    game, found = Game("--lan", "--players", "Ann,Ben", "--new"), set()

    def ask(path, body=None, name=None, **options):
        reply = game.request(path, body, **options)
        route = f"route {options.get('method') or ('GET' if body is None else 'POST')} {name or path}"
        found.add(f"{route}: {reply.status} {(reply.getheader('content-type') or '').partition(';')[0]}".strip())
        found.update(fields(f"{route} ", reply.json) if path != "/api/view" else ())
        return reply

    def view(phase, **wanted):
        shown = game.view(phase=phase, **wanted)
        found.update(fields("view", {name: shown[name] for name in VIEW_FIELDS.split()}), {f"phase {phase}"})

    try:
        view("waiting")
        ask("/api/photo", (SAMPLES / "deal.jpg").read_bytes())
        view("thinking")
        for path in ("/", "/api/view", "/api/picture", "/api/picture/deal", "/api/calibration", "/api/settings"):
            ask(path)
        ask("/api/calibration", {"dealer_side": "bottom"})
        ask("/api/settings", {"rules": "cards", "seconds": 60, "clock": True, "players": ["Ann"], "volume": 0.5})
        cookie = {"Cookie": ask("/pair", f"code={game.code}".encode(), token=False).getheader("set-cookie")}
        ask("/api/phones/me", {"name": "Ann"}, headers=cookie)
        phone = ask("/api/phones").json["phones"][0]["id"]
        moves = [("remove_card", "mending"), ("deal", "thinking"), ("time", "declaring"), ("declare", "declaring")]
        for action, phase in [*moves, ("time", "hearing"), ("agree", "explaining"), ("game_over", "asleep")]:
            game.act(action, **ACTIONS[action])
            view(phase)
        eventually(lambda: game.request("/api/history").json["games"])
        number = ask("/api/history").json["games"][0]["game"]
        ask(f"/api/history/{number}/1.jpg", name="/api/history/GAME/ROUND.jpg")
        ask("/api/speech/999999", name="/api/speech/LINE")
        for name, given in ACTIONS.items():
            if eventually(lambda: (status := _act(game, name, given)) != 429 and status) == 202:  # noqa: B023
                found.update({f"action {name}", *fields(f"action {name}", given)})
        ask(f"/api/phones/{phone}", name="/api/phones/ID", method="DELETE")
    finally:
        game.stop()
    return found


def _act(game, name, given):
    return game.request("/api/action", {"action": name, **given}).status


PARTS = {
    flags: ("flag ",),
    commands: ("json read", "json deal", "json solve", "json judge", "json calibrate"),
    events: ("event ", "json history"),
    routes: ("route ", "view", "phase ", "action "),
}

if __name__ == "__main__":
    for part in PARTS:
        os.environ["COMPANION_HOME"] = home = tempfile.mkdtemp()
        print("\n".join(sorted(part())))
        shutil.rmtree(Path(home))

"""Plays whole games in this process, with a film of hand-built sights in place of the camera and the reader."""

import json
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

from companion.app.addons import AddOn
from companion.app.startup import start
from companion.app.startup.new_or_resume import Request
from companion.app.table import table_reader
from companion.camera.footage import Footage
from companion.camera.frames import Frame
from companion.game.profile import PackMemory, TableProfile
from companion.speaking.speaker import Started
from tests.referee.sights import EMPTY, OTHER, TURNED, sight

DARK = replace(EMPTY, steady=False)
SIGHTS = [DARK, EMPTY, sight(), OTHER, TURNED, sight(hand="JC JD")]


def picture(seen):
    """Its grey level says what is in it, and survives a JPEG."""
    return np.full((360, 640, 3), 40 * SIGHTS.index(seen), np.uint8)


class Reader:
    def look(self, image, t=0):
        return SIGHTS[round(image[0, 0, 0] / 40)]

    def look_once(self, image):
        return replace(self.look(image))

    def use_profile(self, profile):
        self.profile = profile

    def use_memory(self, memory):
        self.memory = memory

    def teach(self, id, rank):
        return PackMemory()

    def use_rules(self, rules):
        self.rules = rules

    def reverse(self):
        return TableProfile(target_reads=(-1.0, 0.0))


def film(*scenes):
    """Each scene is a sight and its seconds."""
    shown = [seen for seen, seconds in scenes for _ in range(seconds * 5)]
    return Footage((Frame(picture(seen), number / 5) for number, seen in enumerate(shown)), "film")


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    open_source = start.open_source
    monkeypatch.setattr(table_reader, "open_reader", lambda *_: Reader())
    monkeypatch.setattr(start, "has_keyboard", lambda: False)

    def run(source="none", commands=(), *, settings=(), plugs=(), **options):
        named = isinstance(source, str)
        monkeypatch.setattr(start, "open_source", open_source if named else lambda _: source)
        (tmp_path / "commands").write_text("\n".join(commands), encoding="utf-8")
        flags = {"source": source if named else "film", "quiet": True, **dict(settings)}
        with (tmp_path / "commands").open() as stdin:
            monkeypatch.setattr("sys.stdin", stdin)
            start.play(Request(flags, **{"fast": True, "as_json": True, **options}), plugs)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def on_each_line(react):
    """An add-on that is given each line as it begins, and its seat."""

    def plug(services):
        addon = AddOn()
        addon.spoke = lambda line: isinstance(line, Started) and react(line.text, services)
        return nullcontext(addon)

    return [plug]


def of(events, kind, field=None):
    return [event[field] if field else event for event in events if event["event"] == kind]

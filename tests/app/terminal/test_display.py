import io
from pathlib import Path

import pytest
from rich.console import Console

from companion.app.terminal.commands import action_from_text
from companion.app.terminal.display import Screen
from companion.app.terminal.keyboard import keys_in
from companion.app.terminal.keys import KEYS, Keys
from companion.game.rules import TV
from companion.referee import actions as a
from companion.referee.action_table import ACTIONS
from tests.referee.driver import Table


def pressed(table, text):
    posted = []
    keys = Keys(posted.append, lambda: posted.append("stop"))
    keys.view = table.view
    for key in keys_in(text):
        keys.press(key)
    return [action for action in posted if action != a.Busy()]


def test_every_action_has_a_key_and_the_manual_lists_it():
    assert {key.action for key in KEYS} == set(ACTIONS) - {"busy"}  # which typing itself sends
    manual = (Path(__file__).parents[3] / "docs/reference/playing.md").read_text(encoding="utf-8")
    for key in KEYS:
        assert isinstance(action_from_text(f"{key.command} {key.example}"), ACTIONS[key.action])
        assert f"| `{key.key}` | `{key.command}" in manual


@pytest.mark.parametrize(
    ("commands", "text", "actions"),
    [
        ((), " 2hq", [a.Call(), a.Call("Ben"), a.GiveHint(), "stop"]),
        ((), "9\x1b[A\x1b[D", [a.Back()]),
        ((), "\rhelp\r\rQuit\r", ["stop"]),
        ((), "\rwho won?\r/who won?\r", [a.Ask("who won?")] * 2),
        ((), "p", [a.Pause()]),
        (("pause",), "p", [a.Resume()]),
        ((), "w6 x q\x7f8\r", [a.WorkingStep("6 x 8")]),
        ((), "i6 x 8\r", [a.Working("6 x 8")]),
        ((), "w6 x\x1bh", [a.GiveHint()]),
        (("call Ann",), "2 x 5\n", [a.WorkingStep("2 x 5")]),
        (("call",), "2", [a.Call("Ben")]),
        (("time",), "950 Ben\n", [a.Declare(950, "Ben")]),
        (("time",), "dBen\n 950\n", [a.Declare(950, "Ben")]),
    ],
)
def test_keys_mean_what_the_moment_calls_for(commands, text, actions):
    assert pressed(Table("Ann", "Ben").dealt().do(*commands), text) == actions


def test_a_digit_chooses_the_large_tiles():
    assert pressed(Table(rules=TV), "3") == [a.Large(3)]


def test_the_screen_shows_the_round_the_countdown_and_names_as_text():
    console = Console(file=io.StringIO(), force_terminal=True, color_system=None, width=60)
    screen = Screen(console, Keys(print, print))
    with screen.live:
        screen.tell({"event": "said", "text": "Welcome, [bold]Ann."})
        table = Table("[bold]Ann", "Ben").dealt().wait(19)
        screen.show(table.view)
        screen.turn(table.state)
    for words in ("Welcome, [bold]Ann.", "Target 967", "[J=5]", "2:41", "[bold]Ann: 0", "space call"):
        assert words in console.file.getvalue()


def test_all_the_keys_fit_a_usual_window_during_a_round():
    console = Console(file=io.StringIO(), force_terminal=True, color_system=None, width=80, height=24)
    keys, table = Keys(print, print), Table("Ann", "Ben").dealt()
    screen = Screen(console, keys)
    with screen.live:
        screen.show(table.view)
        keys.press("?")
        screen.turn(table.state)
        assert "q quit" in console.file.getvalue()

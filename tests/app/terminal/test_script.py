import os

import pytest

from companion.app.terminal.script import Script
from companion.referee import actions as a


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("call North  # first", a.Call("North")),
        ("call North\t#first", a.Call("North")),
        ("call North# first", a.Call("North")),
        ('@0 declare North 950 # "nearly', a.Declare(950, "North")),
        ('{"action": "call", "player": "No # 1"}  # first', a.Call("No # 1")),
        ("call Player #2", a.Call("Player #2")),
        ("call C#", a.Call("C#")),
        ("\ufeff #1 call North", None),
    ],
)
def test_a_comment_may_follow_a_command(line, action):
    script = Script()
    script.add(line)
    assert script.take(0, pytest.fail) == action


def test_a_windows_sign_is_read_and_an_endless_line_is_refused_whole(tmp_path):
    (tmp_path / "script").write_bytes(f"working 6 {'+ 1 ' * 50_000}\r\nworking 6 × 5".encode("cp1252"))
    script, warnings, descriptor = Script(), [], os.open(tmp_path / "script", os.O_RDONLY)
    script.follow(descriptor, head_start=30)
    os.close(descriptor)
    assert script.take(0, lambda _, said: warnings.append(said)) == a.Working("6 × 5")
    assert warnings == ["That line is over 65,536 characters long."]

import os
import time

import pytest

from companion.app.terminal import script as scripts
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


def test_a_slow_computer_reads_all_that_has_arrived_before_the_game_starts(monkeypatch):
    def slowly(*arguments, lines_of=scripts.lines_of):
        for line in lines_of(*arguments):
            time.sleep(0.6)
            yield line

    monkeypatch.setattr(scripts, "lines_of", slowly)
    reading, writing = os.pipe()
    os.write(writing, b"hint\npause\n")  # and the pipe stays open
    script = Script()
    script.follow(reading, head_start=1)
    assert [script.take(0, pytest.fail) for _ in range(3)] == [a.GiveHint(), a.Pause(), None]
    os.close(writing)
    script._reader.join()
    os.close(reading)

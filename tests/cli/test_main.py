import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st

from companion.cli import help, main

ROOT = Path(__file__).parents[2]
COMPANION = [sys.executable, "-m", "companion"]
SOLVE = ["solve", "--target", "967", "--hand", "J J 6 8 Q 10 10", "--all"]
TYPED = ["play", "--source", "none", "--fast", "--seconds", "1", "--players", "Zoë,Łukasz,小明"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell or terminal")


def commands(command=None, path=""):
    command = command or typer.main.get_command(main.application(help.COMMANDS))
    yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{path} {name}".strip())


COMMANDS = dict(commands())


def test_the_version_is_that_of_the_package(companion):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    done = companion("--version")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"companion {version}\n", "")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_is_plain_and_whole_and_has_examples(name, capsys):
    assert main._run(["help", *name.split()]) == 0
    shown = capsys.readouterr().out
    assert shown.isascii() and "\x1b" not in shown and not re.search(r"[a-z,]\.\.\.$", shown, re.MULTILINE)
    assert f"companion {name}" in shown.partition("Examples:")[2]


@pytest.mark.parametrize("name", [name for name, command in COMMANDS.items() if not hasattr(command, "commands")])
def test_each_command_has_json(name):
    assert any("--json" in option.opts for option in COMMANDS[name].params)


@pytest.mark.parametrize("example", help.EXAMPLES)
def test_each_example_is_accepted_and_those_that_need_no_device_succeed(example):
    words = main._arguments(shlex.split(example))
    depth = 2 if words[0] == "service" else 1
    context = COMMANDS[" ".join(words[:depth])].make_context("companion", words[depth:])
    assert not context.args
    if words[0] in ("solve", "judge", "deal") and "--say" not in words:
        assert not main._run(words)


@posix_only
@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("doc", "doctor"), ("service un", "uninstall"), ("solve --ord", "--order"), ("play --rules t", "tv")],
)
def test_bash_completes_commands_options_and_values(typed, offered):
    script = f"""
    eval "$(companion --show-completion)"
    COMP_WORDS=(companion {typed}) COMP_CWORD={len(typed.split())}
    $(complete -p companion | cut -d' ' -f5) companion
    echo "${{COMPREPLY[@]}}"
    """
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], env=os.environ | path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{offered}\n", "")


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "ascii"])
def test_a_console_that_is_not_utf8_gets_sums_that_still_add_up(encoding):
    import companion as api

    done = subprocess.run([*COMPANION, *SOLVE], env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True)
    listed = re.findall(r"^ +\d+\. (.*)", done.stdout.decode(encoding), re.MULTILINE)
    assert (done.returncode, done.stderr, len(listed)) == (0, b"", 20) and b"?" not in done.stdout
    assert [api.judge(967, "J J 6 8 Q 10 10", working).distance for working in listed] == [0] * 20


def test_a_game_goes_on_with_names_that_the_console_cannot_show():
    options = {"input": b"scores\n", "env": os.environ | {"PYTHONIOENCODING": "ascii"}, "capture_output": True}
    done = subprocess.run([*COMPANION, *TYPED], **options)
    assert (done.returncode, done.stderr) == (0, b"") and b"Zoe has none" in done.stdout
    said = [json.loads(line) for line in subprocess.run([*COMPANION, *TYPED, "--json"], **options).stdout.splitlines()]
    assert any("小明 has none" in line.get("text", "") for line in said)


@given(st.text(st.characters()), st.sampled_from(["ascii", "cp437", "cp1252", "cp932", "utf-8"]))
def test_any_text_can_be_written_and_its_ascii_is_kept(text, encoding):
    written = iter(text.encode(encoding, "companion-plainly").decode(encoding))
    assert all(letter in written for letter in text if letter.isascii())


@posix_only
@pytest.mark.parametrize("words", [["--help"], ["--version"], ["history"], SOLVE, [*SOLVE, "--json"], TYPED])
def test_a_closed_pipe_ends_any_command_without_a_word(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMPANION, *words], stdin=subprocess.DEVNULL, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
def test_output_to_a_full_disk_gets_one_sentence_and_closed_output_none():
    def run(words, redirect):
        command = f"{shlex.join([*COMPANION, *words])} {redirect}"
        return subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    full, closed = run(SOLVE, "> /dev/full"), run(TYPED, ">&-")
    assert (full.returncode, full.stderr.count("\n")) == (2, 1) and "disk is full" in full.stderr
    assert (closed.returncode, closed.stderr) == (0, "")


@posix_only
@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_takes_the_colour_out_of_a_terminal(no_color):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": no_color}
    options = {"stdin": subprocess.PIPE, "stdout": theirs, "stderr": theirs, "env": environment}
    with subprocess.Popen([*COMPANION, *TYPED], **options) as game, os.fdopen(ours, "rb", buffering=0) as terminal:
        os.close(theirs)
        game.stdin.write(b"deal 967 J J 6 8 Q 10 10\n")
        game.stdin.close()
        shown = b""
        try:
            while chunk := terminal.read(4096):
                shown += chunk
        except OSError:  # Linux's way to say that the other end has closed
            pass
    assert b"Target 967" in shown
    assert bool(re.search(rb"\x1b\[(\d+;)*(3|4|9|10)\d(;\d+)*m", shown)) == (not no_color)


def test_a_pipe_gets_no_colour_even_if_colour_is_forced(companion):
    done = companion(*TYPED, input="deal 967 J J 6 8 Q 10 10\n", env=os.environ | {"FORCE_COLOR": "1"})
    assert "Target 967" in done.stdout and not {"\x1b", "\r"} & set(done.stdout)


def test_on_windows_read_expands_its_own_wildcards(monkeypatch, tmp_path):
    monkeypatch.setattr(main, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.chdir(tmp_path)
    for name in ("b.jpg", "a.jpg", "[1].png"):
        Path(name).touch()
    assert main._arguments(["read", "*.jpg", "[1].p?g", "*.gif"]) == ["read", "a.jpg", "b.jpg", "[1].png", "*.gif"]
    assert main._arguments(["judge", "6", "*", "8"]) == ["judge", "6", "*", "8"]

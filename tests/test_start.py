"""start.py, with stand-ins for venv and pip, and the launchers for a Mac and for Linux."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
NO_WHEEL = "ERROR: No matching distribution found for onnxruntime!=1.21.0,>=1.19"
OFFLINE = f"WARNING: Retrying (Retry(total=4, connect=None)) after connection broken\n{NO_WHEEL}"
BUSY = f"Could not fetch URL x: ResponseError('too many 503 error responses') - skipping\n{NO_WHEEL}"
TIMED_OUT = "pip._vendor.urllib3.exceptions.ReadTimeoutError: Read timed out."


@pytest.fixture
def start(tmp_path):
    (tmp_path / "pyproject.toml").write_text("needs")
    shutil.copy(ROOT / "start.py", tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))

    def create(folder, **_):
        shutil.rmtree(folder, ignore_errors=True)
        start.PYTHON.parent.mkdir(parents=True)
        start.PYTHON.write_text("{}.{}".format(*start.sys.version_info))

    def pip(extras, *_):
        start.installs.append(extras)
        return start.complaints.pop(0) if start.complaints else None

    start.installs, start.complaints = [], []
    start.venv = SimpleNamespace(create=create)
    start.sys = SimpleNamespace(**vars(sys) | {"version_info": (3, 12), "platform": "linux"})
    start._pip_complaint, start._environment_works = pip, start.PYTHON.exists
    return start


@pytest.mark.parametrize("version", [(3, 9), (3, 12), (3, 15)])
def test_an_environment_that_works_is_used_and_brought_up_to_date_by_any_python(start, version):
    start.install()
    start.sys.version_info = version
    start.install()
    assert start.installs == [("listen",)]
    (start.HERE / "pyproject.toml").write_text("other needs")
    start.install()
    assert len(start.installs) == 2 and start.PYTHON.read_text() == "3.12"


def test_an_environment_whose_python_has_gone_is_rebuilt_with_the_natural_voice(start):
    start.install()
    (start.ENVIRONMENT / "lib/python3.12/site-packages/piper").mkdir(parents=True)
    start.PYTHON.unlink()
    start.install()
    assert start.PYTHON.exists() and start.installs == [("listen",), ("listen", "piper")]


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        (NO_WHEEL, r"no build .* 3\.11, 3\.12 and 3\.13 work.* start\.py$"),
        (OFFLINE, "check the network"),
        (TIMED_OUT, "check the network"),
        (BUSY, "server is busy"),
        ("No space left on", "disk is full"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing_behind(start, complaint, cause):
    start.complaints = [complaint] * 3
    with pytest.raises(SystemExit, match=cause):
        start.install()
    assert not start.ENVIRONMENT.exists() and (() in start.installs) == (complaint == NO_WHEEL)


@pytest.mark.parametrize("complaint", [TIMED_OUT, NO_WHEEL])
def test_one_fault_does_not_cost_listening(start, complaint):
    start.complaints = [complaint]
    start.install()
    assert start.installs == [("listen",), ("listen",)]


def test_listening_is_left_out_aloud_where_it_has_no_build(start, capsys):
    start.complaints, start.sys.stderr = [NO_WHEEL] * 2, sys.stderr
    start.install()
    assert start.installs[-1] == () and "will play without it" in capsys.readouterr().err


def test_a_second_start_does_not_install_on_top_of_the_first(start):
    with start._one_at_a_time(), pytest.raises(SystemExit, match="another window"):
        start.install()
    assert start.installs == []


def test_windows_without_the_cpp_runtime_is_given_the_link_and_is_checked_again(start, capsys):
    vars(start.sys).update(platform="win32", stderr=sys.stderr)
    start.subprocess = SimpleNamespace(run=lambda *_, **__: SimpleNamespace(returncode=1))
    for _ in range(2):
        with pytest.raises(SystemExit):
            start.install()
        assert "vc_redist" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("system", "newest"),
    [(("linux", "x86_64", None), 14), (("darwin", "arm64", 14), 14), (("darwin", "x86_64", 15), 13)],
)
def test_the_versions_that_will_do(start, system, newest):
    start.sys.platform, start.platform, start.macos = (
        system[0],
        SimpleNamespace(machine=lambda: system[1]),
        lambda: system[2],
    )
    start.sys.maxsize, doing = 2**63 - 1, []
    for minor in range(9, 17):
        start.sys.version_info = (3, minor)
        doing += [minor] * start.will_do()
    assert doing == list(range(11, newest + 1))


@pytest.fixture(params=["Start on Linux.sh", "Start on a Mac.command"])
def launch(request, tmp_path):
    """From a folder with an accent and a space. Each Python is a script that ends with the status given for it."""
    if sys.platform == "win32":
        pytest.skip("these launchers need a POSIX shell")
    folder, programs = tmp_path / "Zoë Smith", tmp_path / "bin"
    for made in (folder, programs):
        made.mkdir()
    launcher = shutil.copy(ROOT / request.param, folder)
    (programs / "dirname").symlink_to(shutil.which("dirname"))

    def run(unpacked=True, status=0, works=None):
        if unpacked:
            (folder / "start.py").touch()
        for name in ("python3", "python3.11", "python3.12", "python3.13", "python3.14", "open"):
            check = f'[ "$2" = --will-do ] && exit {int(name != works)}'
            (programs / name).write_text(f'#!/bin/sh\n{check}\necho ran {name} "$@"\nexit {status}\n')
            (programs / name).chmod(0o755)
        done = subprocess.run([launcher, "demo"], env={"PATH": str(programs)}, input=b"\n\n", capture_output=True)
        return done.returncode, done.stdout.decode()

    return run


def test_a_launcher_runs_the_python_that_will_do(launch):
    assert launch(works="python3.12") == (0, "ran python3.12 start.py demo\n")


@pytest.mark.parametrize(
    ("trouble", "words"), [({"unpacked": False}, "ZIP"), ({}, "needs"), ({"works": "python3.11", "status": 2}, "ran")]
)
def test_a_launcher_says_what_is_wrong_and_stays_open(launch, trouble, words):
    status, printed = launch(**trouble)
    assert status == 1 and words in printed and printed.endswith("to close.\n")

"""start.py, with stand-ins for venv and pip."""

import importlib.util
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

NO_WHEEL = "ERROR: No matching distribution found for onnxruntime!=1.21.0,>=1.19"
OFFLINE = f"WARNING: Retrying (Retry(total=4, connect=None)) after connection broken\n{NO_WHEEL}"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "pyproject.toml").write_text("needs")
    (tmp_path / "start.py").write_bytes((Path(__file__).parents[1] / "start.py").read_bytes())
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))

    def create(folder, **_):
        start.PYTHON.parent.mkdir(parents=True)
        for program in (start.PYTHON, start.PYTHON.with_name("pip")):
            program.touch()
        (folder / "pyvenv.cfg").write_text("home = /usr\nversion = {}.{}.0\n".format(*start.sys.version_info))

    start.installs, start.complaint = [], None
    start.venv = SimpleNamespace(create=create)
    start.sys = SimpleNamespace(version_info=(3, 12), platform=sys.platform, stderr=None, exit=sys.exit)
    start._pip_complaint = lambda extras: start.installs.append(extras) or start.complaint
    return start


def version(start):
    return (start.ENVIRONMENT / "pyvenv.cfg").read_text().split()[-1]


def test_it_installs_once_and_again_under_another_python_with_the_natural_voice_kept(start):
    start.install()
    start.install()
    site = "Lib" if sys.platform == "win32" else "lib/python3.12"
    (start.ENVIRONMENT / site / "site-packages/piper").mkdir(parents=True)
    start.sys.version_info = (3, 13)
    start.install()
    assert start.installs == [("listen",), ("listen", "piper")] and version(start) == "3.13.0"
    assert not (start.ENVIRONMENT / site).exists() and len(list(start.HERE.glob(".venv*"))) == 1


def test_a_python_with_no_wheels_is_named_and_leaves_the_working_environment_alone(start):
    start.install()
    start.sys.version_info, start.complaint = (3, 15), NO_WHEEL
    with pytest.raises(SystemExit, match=r"no build for Python 3\.15 .* 3\.11, 3\.12 and 3\.13 work.* start\.py$"):
        start.install()
    start.sys.version_info, start.installs = (3, 12), []
    start.install()
    assert start.installs == [] and version(start) == "3.12.0"


@pytest.mark.parametrize(("complaint", "cause"), [(OFFLINE, "check the network"), ("No space left on", "disk is full")])
def test_another_failure_is_not_blamed_on_python_and_leaves_nothing_behind(start, complaint, cause):
    start.complaint = complaint
    with pytest.raises(SystemExit, match=cause):
        start.install()
    assert not start.ENVIRONMENT.exists()


def test_an_environment_whose_python_has_gone_is_rebuilt(start):
    start.install()
    start.PYTHON.unlink()
    start.install()
    assert start.PYTHON.exists() and len(start.installs) == 2

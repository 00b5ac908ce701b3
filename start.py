"""Installs the companion into `.venv` beside this file, and runs it. Needs nothing but Python.

python start.py demo     any command of the companion, with its options
python start.py test     the tests, with any options for pytest
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
VERSIONS = "Python 3.11, 3.12 and 3.13 work, and so does 3.14, except on an Intel Mac or before macOS 14."


def install(*extras: str) -> None:
    """Installs again only when the needs, the folder or the Python have changed."""
    needs = (HERE / "pyproject.toml").read_bytes() + os.fsencode(HERE)
    stamp, fits = ENVIRONMENT / "-".join(["installed", *extras]), _made_by_this_python()
    if fits and stamp.exists() and stamp.read_bytes() == needs:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr)
    if any(ENVIRONMENT.glob("Lib/site-packages/piper" if sys.platform == "win32" else "lib/*/site-packages/piper")):
        extras += ("piper",)  # the natural voice, which the game installed
    _install_packages(extras) if fits else _rebuild(extras)
    stamp.write_bytes(needs)


def _made_by_this_python() -> bool:
    settings = ENVIRONMENT / "pyvenv.cfg"
    if not (settings.exists() and PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        return False
    version = re.search(r"^version\w* = (\d+)\.(\d+)", settings.read_text(errors="replace"), re.MULTILINE)
    return version is not None and tuple(map(int, version.groups())) == sys.version_info[:2]


def _rebuild(extras: tuple[str, ...]) -> None:
    """An environment that another Python made is put back if this one fails."""
    earlier = ENVIRONMENT.with_name(".venv-earlier")
    try:
        if ENVIRONMENT.exists():
            shutil.rmtree(earlier, ignore_errors=True)
            ENVIRONMENT.rename(earlier)
    except OSError as error:
        sys.exit(f"{ENVIRONMENT} cannot be replaced ({error.strerror}); stop the companion, and run this again.")
    try:
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Python could not make {ENVIRONMENT} ({error}); check that its venv module is installed.")
        _install_packages(extras)
    except BaseException:
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        if earlier.exists():
            earlier.rename(ENVIRONMENT)
        raise
    shutil.rmtree(earlier, ignore_errors=True)


def _install_packages(extras: tuple[str, ...]) -> None:
    """Listening and the natural voice have no build for some machines, and the game plays without them."""
    complaint = _pip_complaint(("listen", *extras))
    if complaint and "Retrying" not in complaint:
        complaint = _pip_complaint(tuple(extra for extra in extras if extra != "piper"))
    if complaint:
        print(*complaint.splitlines()[-8:], sep="\n", file=sys.stderr)
        sys.exit(f"\n{_cause(complaint)}")


def _pip_complaint(extras: tuple[str, ...]) -> str | None:
    project = f".[{','.join(extras)}]" if extras else "."
    options = ["--quiet", "--disable-pip-version-check", "--only-binary=:all:"]  # nothing is ever compiled
    command = [str(PYTHON), "-m", "pip", "install", *options, "--editable", project]
    done = subprocess.run(command, cwd=HERE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    return done.stdout or "pip failed." if done.returncode else None


def _cause(complaint: str) -> str:
    if "No space left" in complaint:
        return "The disk is full; make a gigabyte of room, and run this again."
    if "Retrying" in complaint or not re.search("No matching distribution|ResolutionImpossible", complaint):
        return "The installation failed; check the network, and run this again."
    this = f"{sys.version_info[0]}.{sys.version_info[1]}"
    return f"A library has no build for Python {this} on this computer. {VERSIONS} {_another_python()}"


def _another_python() -> str:
    others = [f"3.{minor}" for minor in (13, 12, 11) if minor != sys.version_info[1]]
    for version in others:
        if shutil.which(f"python{version}"):
            return f"Run: python{version} start.py"
    return f"Install {others[0]}, and run: {'py -' if sys.platform == 'win32' else 'python'}{others[0]} start.py"


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python may run
        sys.exit(f"This Python is too old for the companion. {VERSIONS} {_another_python()}")
    if sys.maxsize < 2**32:
        sys.exit("The companion needs a 64-bit Python; on a Raspberry Pi, install the 64-bit Pi OS.")
    if arguments[:1] == ["test"]:
        install("test")
        # The tests of sound mostly wait, so a second process runs the rest meanwhile.
        return subprocess.call(
            [PYTHON, "-X", "utf8", "-m", "pytest", "-n", "2", "--dist", "loadgroup", *arguments[1:]], cwd=HERE
        )
    install()
    command = [str(PYTHON), "-P", "-m", "companion", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)  # so that a signal reaches the game itself
    with subprocess.Popen(command) as game:
        while True:
            try:
                return game.wait()
            except KeyboardInterrupt:
                continue  # the game got the same Ctrl-C, and is closing its devices


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

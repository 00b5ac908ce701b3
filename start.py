"""Installs the companion into `.venv` beside this file, and runs it. Needs nothing but Python.

python start.py demo         any command of the companion, with its options
python start.py test         the tests, with any options for pytest
python start.py --will-do    for the launchers: the status is 0 if this Python is known to work
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import contextlib
import importlib.util
import os
import platform
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
VERSIONS = "Python 3.11, 3.12 and 3.13 work, and so does 3.14, except on an Intel Mac or before macOS 14."
NO_BUILD = "A library has no build for this Python on this computer."
# What pip prints for each fault. After a fault of the network it also says that there is no such library.
FAULTS = {
    r"No space left|WinError 112": "The disk is full; make a gigabyte of room, and start again.",
    r"Long Path support": "This folder's path is too long for Windows; move it to your own folder, and start again.",
    r"too many 5\d\d|HTTP error (5\d\d|429)|(5\d\d|429) \w+ Error": "The libraries' server is busy; start again later.",
    r"Retrying|timed out|Could not fetch URL \S+ (?!404)": "The download failed; check the network, and start again.",
    r"No matching distribution|ResolutionImpossible": NO_BUILD,
    r"": "The installation failed, as the lines above say.",
}


def say(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


def macos() -> int | None:
    return int(platform.mac_ver()[0].split(".")[0]) if sys.platform == "darwin" else None


def will_do() -> bool:
    newest = 13 if sys.platform == "darwin" and (platform.machine() != "arm64" or (macos() or 0) < 14) else 14
    usual_build = sys.maxsize > 2**32 and not sysconfig.get_config_var("Py_GIL_DISABLED")
    return (
        (3, 11) <= sys.version_info[:2] <= (3, newest) and usual_build and bool(importlib.util.find_spec("ensurepip"))
    )


def install(*extras: str) -> None:
    """An environment that works is used, whichever Python made it. It is installed again when its needs change."""
    needs = (HERE / "pyproject.toml").read_bytes() + os.fsencode(HERE)
    stamp = ENVIRONMENT / "-".join(["installed", *extras])

    def installed() -> bool:
        return stamp.exists() and stamp.read_bytes() == needs and _environment_works()

    if installed():
        return
    with _one_at_a_time():
        if installed():
            return
        if any(ENVIRONMENT.glob("Lib/site-packages/piper" if sys.platform == "win32" else "lib/*/site-packages/piper")):
            extras += ("piper",)  # the natural voice, which the game installed
        _install_packages(extras) if _environment_works() else _build(extras)
        _check_libraries()
        stamp.write_bytes(needs)


def _environment_works() -> bool:
    """It does not once its Python has been removed or replaced, or if it was copied from another computer."""
    try:
        return subprocess.run([PYTHON, "-I", "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


@contextlib.contextmanager
def _one_at_a_time() -> Iterator[None]:
    """A second double-click must not install on top of the first. SQLite's lock goes with the process."""
    with contextlib.ExitStack() as held:
        try:
            lock = held.enter_context(contextlib.closing(sqlite3.connect(HERE / ".venv.lock", timeout=0)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if "locked" in str(error):
                sys.exit("The companion is being installed in another window, and will start when that is done.")
            sys.exit(f"{HERE} cannot be written to; move the folder to one of your own, such as Documents.")
        yield


def _build(extras: tuple[str, ...]) -> None:
    if 11 <= (macos() or 13) < 13:  # an old Python calls every later macOS 10.16
        sys.exit("The companion needs macOS 13 or later, since OpenCV does.")
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python may run
        sys.exit(f"This Python is too old for the companion. {VERSIONS} {_another_python()}")
    if sys.maxsize < 2**32:
        sys.exit("The companion needs a 64-bit Python; on a Raspberry Pi, install the 64-bit Pi OS.")
    try:
        try:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=sys.platform != "win32")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Python could not make {ENVIRONMENT} ({error}); check that its venv module is installed.")
        _install_packages(extras)
    except BaseException:
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)  # or it would be preferred to the next Python that is tried
        raise


def _install_packages(extras: tuple[str, ...]) -> None:
    """Listening and the natural voice are left out only where they have no build, and the game plays without them."""
    say(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.")
    wanted = ("listen", *extras)
    # The second try outlasts a passing fault, and only at its verbosity does pip say that a server failed.
    complaint = _pip_complaint(wanted) and _pip_complaint(wanted, "-vv")
    if complaint and _fault(complaint) == NO_BUILD:
        complaint = _pip_complaint(tuple(extra for extra in extras if extra != "piper"))
        if not complaint:
            say("Listening has no build for this computer, so the companion will play without it.")
    if complaint:
        say("\n".join([line for line in complaint.splitlines() if line.lower().startswith("error")][-4:]))
        fault = _fault(complaint)
        sys.exit(f"\n{fault} {VERSIONS} {_another_python()}" if fault == NO_BUILD else f"\n{fault}")


def _pip_complaint(extras: tuple[str, ...], *options: str) -> str | None:
    project = f".[{','.join(extras)}]" if extras else "."
    options += ("--disable-pip-version-check", "--no-input", "--only-binary=:all:")  # nothing is ever compiled
    command, lines = [str(PYTHON), "-u", "-m", "pip", "install", *options, "--editable", project], []
    with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace") as pip:
        for line in pip.stdout or ():
            lines.append(line)
            if library := re.match(r"Collecting ([\w.-]+)", line):
                say(f"  Fetching {library[1]}")
            elif line.startswith("Installing collected"):
                say("  Unpacking. This is the last step, and the longest.")
    return "".join(lines) or "pip failed." if pip.returncode else None


def _fault(complaint: str) -> str:
    return next(fault for sign, fault in FAULTS.items() if re.search(sign, complaint))


def _check_libraries() -> None:
    """onnxruntime needs Microsoft's C++ runtime, which a new Windows lacks."""
    if sys.platform == "win32":
        tried = subprocess.run([PYTHON, "-c", "import onnxruntime"], capture_output=True)
        if tried.returncode:
            link = (
                f"https://aka.ms/vs/17/release/vc_redist.{'arm64' if 'arm' in sysconfig.get_platform() else 'x64'}.exe"
            )
            say(f"The companion needs Microsoft's Visual C++ runtime, which is free. It is at {link}")
            if sys.stdin.isatty() and input("Press Enter to download it, or type no: ").strip() == "":
                os.startfile(link)
            sys.exit("Install that, and start the companion again.")


def _another_python() -> str:
    others = [f"3.{minor}" for minor in (13, 12, 11) if minor != sys.version_info[1]]
    for version in others:
        if shutil.which(f"python{version}"):
            return f"Run: python{version} start.py"
    return f"Install {others[0]}, and run: {'py -' if sys.platform == 'win32' else 'python'}{others[0]} start.py"


def main(arguments: list[str]) -> int:
    if arguments == ["--will-do"]:
        return int(not will_do())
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

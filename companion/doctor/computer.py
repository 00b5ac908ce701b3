"""The computer itself, the stored data and the service."""

import os
import platform
import shutil
import tempfile

from companion.assets import version
from companion.doctor.finding import Finding, failed, passed, refused, unused
from companion.game.errors import BadInputError
from companion.service import NAME, state
from companion.storage.home import home
from companion.storage.profiles import load_profile
from companion.storage.settings import Settings, load_settings, settings_path

_LEAST_ROOM = 20  # megabytes


def check_computer(_: Settings) -> Finding:
    system, python = f"{platform.system()} {platform.machine()}", platform.python_version()
    message = f"companion {version()}, Python {python}, {system}, {os.cpu_count()} cores."
    return passed(message, version=version(), python=python, system=system)


def check_settings(_: Settings) -> Finding:
    elsewhere = "or set COMPANION_HOME to another folder."
    try:
        home().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home()).close()
    except OSError as error:
        return failed("no_storage", f"{home()} cannot be written ({error.strerror}).", f"Make it yours, {elsewhere}")
    if (free := shutil.disk_usage(home()).free >> 20) < _LEAST_ROOM:
        return failed("no_storage", f"Only {free} MB are free in {home()}.", f"Make room, {elsewhere}")
    mistakes: list[str] = []
    try:
        load_profile(load_settings(mistakes.append).profile, mistakes.append)
    except BadInputError as error:
        mistakes.append(str(error))
    if mistakes:
        return failed("bad_settings", " ".join(mistakes), f"Edit {settings_path()}, or delete it to start afresh.")
    return passed(f"Settings and history are in {home()}.", folder=str(home()))


def check_service(_: Settings) -> Finding:
    try:
        now = state()
    except BadInputError as error:
        return refused("service_failing", str(error), "Run `companion service install` again.")
    if now is None:
        return unused("The game does not start at boot.")
    if now == "running":
        return passed(f"It is running, and holds the camera. To free that, run `systemctl --user stop {NAME}`.")
    if now == "dead":
        return unused("It is installed, and stopped.", f"To start it, run `systemctl --user start {NAME}`.")
    return failed("service_failing", f"It keeps failing ({now}).", f"`journalctl --user-unit {NAME}` shows why.")

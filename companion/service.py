"""The unit file, and its installing and removing through `systemctl` and `loginctl`."""

import getpass
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from companion.game.errors import BadInputError
from companion.storage.home import write_atomically

NAME = "countdown-companion.service"
PATIENCE = 40.0  # seconds; stopping a game may take 15

_UNIT = """\
# Written by `companion service install`, and removed by `companion service uninstall`.
[Unit]
Description=Countdown Companion
# The game itself waits for the camera, the speaker and the network, so it needs none of them to start.
After=pipewire-pulse.service wireplumber.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
Type=exec
# The colon keeps a dollar sign in the path from being taken for a variable.
ExecStart={python} -P -m companion service run
Environment={home}
SyslogIdentifier=companion
Restart=on-failure
RestartSec=5
# The game saves itself and ends its own children.
KillMode=mixed
TimeoutStopSec=15

[Install]
WantedBy=default.target
"""


def unit_path() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user" / NAME


def unit_text(python: Path, home: Path) -> str:
    if re.search(r"[\"'\\]", str(python)):
        raise BadInputError(f"systemd cannot run {python}; move the companion to a path with no quote or backslash.")
    return _UNIT.format(python=_quoted(f":{python}"), home=_quoted(f"COMPANION_HOME={home}"))


def _quoted(word: str) -> str:
    if not word.isprintable():
        raise BadInputError(f"systemd cannot take {word.lstrip(':')!r}; use a folder with a plainer name.")
    return '"{}"'.format(word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%"))


def check_available() -> None:
    if sys.platform != "linux" or not shutil.which("systemctl"):
        raise BadInputError("This computer has no systemd to run a service; start `companion play --lan` yourself.")
    if os.environ.get("SUDO_USER") and getpass.getuser() == "root":
        raise BadInputError("The service belongs to you, not to root; run this again without sudo.")
    failure = "systemd is not running for this user ({}); log in over SSH or at the keyboard, and try again."
    _run("systemctl", "--user", "show", "--property=Version", failure=failure)


def install(text: str) -> None:
    """Also starts it, or starts it afresh."""
    path = unit_path()
    try:
        write_atomically(path, text.encode())
    except OSError as error:
        raise BadInputError(f"{path} cannot be written ({error.strerror}); check that folder.") from None
    _systemctl("daemon-reload")
    _systemctl("enable", str(path))  # by its path, since systemd may not share this shell's XDG_CONFIG_HOME
    _systemctl("restart", NAME)


def linger() -> bool:
    """Without lingering, a user's services wait for that user to log in. False if it is not allowed."""
    user = getpass.getuser()
    try:
        if _run("loginctl", "show-user", user, "--property=Linger") != "Linger=yes":
            _run("loginctl", "enable-linger", user)
    except BadInputError:
        return False
    return True


def uninstall() -> bool:
    """False if there was nothing to remove. Lingering is left on, since other services may count on it."""
    path = unit_path()
    if not path.exists():
        return False
    _systemctl("disable", "--now", NAME)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(f"{path} cannot be removed ({error.strerror}); check that folder.") from None
    _systemctl("daemon-reload")
    return True


def state() -> str | None:
    """systemd's word for it, such as running, dead or auto-restart. None if it is not installed."""
    return _systemctl("show", "--property=SubState", "--value", NAME) if unit_path().exists() else None


def _systemctl(*words: str) -> str:
    return _run("systemctl", "--user", *words)


def _run(program: str, *words: str, failure: str = "`{1}` failed ({0}); fix that, and try again.") -> str:
    """`failure` is given the reason, and the command."""
    command = [program, "--no-ask-password", *words]
    try:
        done = subprocess.run(command, input="", capture_output=True, errors="replace", timeout=PATIENCE)
        if not done.returncode:
            return done.stdout.strip()
        reason = done.stderr.strip().partition("\n")[0].rstrip(".") or f"status {done.returncode}"
    except subprocess.TimeoutExpired:
        reason = "it gave no answer"
    except OSError as error:
        reason = str(error.strerror)
    raise BadInputError(failure.format(reason, " ".join([program, *words])))

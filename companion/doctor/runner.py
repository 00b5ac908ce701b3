"""Runs each check in a child process with a time limit, since a driver may hang or crash.

Run as a module, this is that child. It answers with one line of JSON.
"""

import json
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from typing import NamedTuple

from companion.doctor.finding import REINSTALL, Finding, failed, on_this_system, unused
from companion.storage.settings import Settings, load_settings
from companion.supervisor import PYTHON, Child, line_to_parent

CHILD = [*PYTHON, "-m", "companion.doctor.runner"]
_REPLUG = "Unplug it and plug it in again, or restart the computer."
_BUSY = "Close other programs, or restart the computer."


class Check(NamedTuple):
    name: str
    function: str  # by name, so that only the child loads the libraries that may be broken
    seconds: float
    if_stuck: str
    needs: str | None = None


CHECKS = (
    Check("computer", "computer:check_computer", 30, _BUSY),
    Check("settings", "computer:check_settings", 30, "Check the disk, or set COMPANION_HOME to another folder."),
    Check("service", "computer:check_service", 50, _BUSY),
    Check("cameras", "vision:list_cameras", 30, _REPLUG),
    Check("frame", "vision:take_frame", 90 if sys.platform == "darwin" else 40, _REPLUG, needs="cameras"),
    Check("voice", "audio:check_voice", 60, "Choose another voice, or set COMPANION_DEBUG=1 to see why."),
    Check("speaker", "audio:check_speaker", 40, _REPLUG),
    Check("microphone", "audio:check_microphone", 30, _REPLUG),
    Check("listening", "audio:check_listening", 60, _BUSY),
    Check("models", "vision:check_models", 60, _BUSY),
    Check("speed", "vision:check_speed", 60, _BUSY, needs="models"),
)


def findings(**flags: object) -> Iterator[tuple[str, Finding]]:
    """The flags override the settings."""
    found: dict[str | None, Finding] = {}
    for check in CHECKS:
        if check.needs in found and found[check.needs].ok is False:
            found[check.name] = unused(f"Not tried, since the check of the {check.needs} failed.")
        else:
            found[check.name] = _run_in_child(check, json.dumps(flags))
        yield check.name, found[check.name]


def _run_in_child(check: Check, flags: str) -> Finding:
    try:
        with closing(Child([*CHILD, check.function, flags])) as child:
            return Finding(**json.loads(child.receive(check.seconds)))
    except TimeoutError:
        return failed("no_answer", f"There was no answer in {check.seconds:g} seconds.", check.if_stuck)
    except (OSError, ValueError):
        return failed("crashed", "A library or driver crashed.", f"{check.if_stuck} {REINSTALL}")


def _run(function: str, settings: Settings) -> Finding:
    try:
        finding: Finding = pkgutil.resolve_name(f"companion.doctor.{function}")(settings)
    except ImportError as error:
        runtime = f"Install Microsoft's Visual C++ Redistributable. If that does not help: {REINSTALL}"
        fix = on_this_system(linux=REINSTALL, darwin=REINSTALL, win32=runtime)
        return failed("not_installed", f"A library cannot be loaded ({' '.join(str(error).split())[:200]}).", fix)
    except Exception as error:
        traceback.print_exc()
        return failed("crashed", f"The check went wrong ({error!r}).", "Set COMPANION_DEBUG=1 to see where.")
    return finding


if __name__ == "__main__":
    send = line_to_parent()
    settings = load_settings(lambda _: None).overridden(**json.loads(sys.argv[2]))
    send(json.dumps(asdict(_run(sys.argv[1], settings))).encode())

"""How long ago a game was saved. A Pi has no clock of its own, and wakes at about the time when it was turned off."""

import ctypes
import math
import time
from pathlib import Path

_SMALL_CORRECTION = 5  # seconds by which a good clock may be put back
_SYNCHRONISED = range(5)  # what adjtimex returns once a time server has set the clock


def this_boot() -> str | None:
    """None on macOS and Windows, whose machines keep time while they are off."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return None


def age_of(saved: float, boot: str | None) -> float:
    """In seconds. It is infinite if the clock cannot tell."""
    age, now = time.time() - saved, this_boot()
    restarted = boot and now and boot != now
    return math.inf if age < -_SMALL_CORRECTION or (restarted and not clock_is_set()) else max(age, 0.0)


def clock_is_set() -> bool:
    return ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512)) in _SYNCHRONISED  # all zero: it only reads

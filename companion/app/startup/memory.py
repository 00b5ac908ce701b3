"""Lets any thread reuse the memory that another has freed."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from malloc.h


def use_one_arena() -> None:
    """glibc gives each thread an arena, where a decoded photo's space would lie unused. Call it before any starts."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)

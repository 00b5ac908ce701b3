import platform
import re
from pathlib import Path

import pytest

from tests.web.running import SAMPLES, Game

_ARENA = 64 * 2**20  # glibc reserves this much for each arena but the first, at a multiple of it


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has an arena for each thread")
def test_the_thread_that_decodes_a_photo_has_no_arena_of_its_own():
    game = Game()
    try:
        assert game.request("/api/photo", (SAMPLES / "deal.jpg").read_bytes()).status == 202
        maps = Path(f"/proc/{game.process.pid}/maps").read_text()
    finally:
        game.stop()
    reserved = re.findall(r"^(\w+)-\w+ rw-p 0+ 00:00 0 *\n\w+-(\w+) ---p 0+ 00:00 0 *$", maps, re.MULTILINE)
    assert not [start for start, end in reserved if int(end, 16) - int(start, 16) == _ARENA]

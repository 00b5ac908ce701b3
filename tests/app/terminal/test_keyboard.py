import struct

import pytest

from companion.app.terminal.keyboard import console_text, keys_in


def record(key, letter="\0", down=True, kind=1):
    return struct.pack("<H2xiHHHHI", kind, down, 1, key, 0, ord(letter), 0)


@pytest.mark.parametrize(
    ("records", "keys"),
    [
        ([record(0x25), record(0x25, down=False), record(0x27)], ["left", "right"]),
        ([record(0x26), record(0x28), record(0x70), record(0x10)], []),  # up, down, F1 and shift are not H, P or ;
        ([record(0x30, "à"), record(0x4B, "K"), record(0x0D, "\r")], ["à", "K", "enter"]),
        ([record(0x4B, "K", kind=2)], []),  # the mouse
    ],
)
def test_a_windows_console_gives_each_key_whole(records, keys):
    assert [key for one in records for key in keys_in(console_text(one))] == keys

import io
import os

import pytest

from companion.text import decoded, lines_of

WESTERN = ["hint", "call Zoë", "é", "working 6 × 5 ÷ 3", "working 5² × 8", "players = [“Ann”, “Björk”]", "time’s up"]
OTHER = ["call 李明上", "working √(√16) − ∛8", "call می\u200cخواهم", "call Łukasz", "call 😀"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


def lines_in(content, longest=100):
    return [line.rstrip("\n") for line in lines_of(io.BufferedReader(io.BytesIO(content)), longest)]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_read_whole_and_by_the_line(encoding, newline):
    lines = WESTERN + OTHER * (encoding in UNICODE)
    for text in (*lines, newline.join(lines)):
        assert decoded(text.encode(encoding)) == text
    assert lines_in(newline.join(lines).encode(encoding)) == lines


def test_big_endian_text_is_known_by_its_mark():
    assert lines_in("\ufeffhint\n√9".encode("utf-16-be")) == ["hint", "√9"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_empty_file_is_read_quietly(encoding, caplog):
    assert decoded("".encode(encoding)) == "" and not caplog.records


def test_a_windows_sign_long_after_the_start_is_read():
    assert lines_in(b"hint\n" * 3000 + "6 × 5".encode("cp1252"))[-1] == "6 × 5"


def test_a_line_past_the_limit_is_cut_and_the_next_is_whole():
    assert lines_in(b"x" * 50 + b"\nhint", longest=9) == ["x" * 10, "hint"]


@pytest.mark.parametrize(("first", "later"), [("utf-8", "utf-8"), ("cp1252", "cp1252"), ("utf-16", "utf-16-le")])
def test_a_pipe_gives_each_line_before_the_next_is_written(first, later):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        lines = lines_of(stream, 100)
        for line, encoding in (("hint\n", first), ("working 6 × 5\n", later)):
            pipe.write(line.encode(encoding))
            assert next(lines) == line

import json

import pytest

from companion.app.startup.deals_file import prepared_rounds
from companion.game.errors import BadInputError
from companion.game.rules import CARDS
from tests.app.fake_camera import of, on_each_line

ROWS = [{"rules": "junior", "target": 42, "hand": ["6", "7", "2", "3", "K"]}, {"target": 15, "hand": "A 4 J 9 9"}]


@pytest.mark.parametrize(
    "flags", [("--rules", "junior", "--json"), ("--rules", "tv", "--json"), ("--rules", "cards", "--hand-size", 4)]
)
def test_what_deal_writes_is_played_in_order_to_the_end(companion, play, tmp_path, flags):
    (file := tmp_path / "lesson").write_text(companion("deal", *flags, "--count", 3, "--seed", 1).stdout, "utf-8")
    dealt = map(json.loads, companion("deal", *flags, "--count", 3, "--seed", 1, "--json").stdout.splitlines())
    events = play(deals=file, settings={"seconds": 1})
    shown = [(one["rules"], one["target"], one["hand"]) for one in of(events, "round_started")]
    assert shown == [(one["rules"], one["target"], one["hand"]) for one in dealt]
    assert len(of(events, "game_over")) == 1


def test_each_round_has_its_own_operations(tmp_path):
    rows = [ROWS[0] | {"operations": "+ x"}, ROWS[1] | {"operations": ["+", "-"]}, ROWS[1]]
    (file := tmp_path / "lesson").write_text("\n".join(map(json.dumps, rows)))
    allowed = [one.round.rules.operations for one in prepared_rounds(file, CARDS)]
    assert allowed == [{"+", "*"}, {"+", "-"}, {"+", "-", "*", "/"}]


def test_a_prepared_game_resumes_at_its_round(play, tmp_path):
    (file := tmp_path / "lesson").write_text("\n".join(map(json.dumps, ROWS)))
    play(deals=file, plugs=on_each_line(lambda text, services: text.startswith("Two minutes") and services.stop()))
    assert of(play(deals=file), "round_started", "target") == [15]


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(ROWS, indent=2).encode("utf-8-sig"),
        json.dumps(ROWS).encode(),
        json.dumps(ROWS).replace("}, ", "},\n").encode(),
        "\r\n\r\n".join(map(json.dumps, ROWS)).encode("utf-16"),
        b'```json\n// Monday\n{"target": 42.0, "hand": "6 7 2 3 K"}\n15 from A 4 J 9 9\n```',
        b"# Monday\nTarget 42 from 6 7 2 3 K\n15: A, 4, J, 9, 9\n",
    ],
)
def test_the_file_is_read_as_people_save_it(tmp_path, saved):
    (file := tmp_path / "lesson").write_bytes(saved)
    assert [(one.round.target, one.round.hand[0]) for one in prepared_rounds(file, CARDS)] == [(42, "6"), (15, "A")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no round"),
        ('[\n\n{"target": 42}\n{"target": 15}\n]', "Line 4: The JSON has a mistake"),
        ("42 from 6 7 2 3 K".encode("utf-16-le").decode(), "save the file as UTF-8"),
        ("42 from 6 7 2 3 K\n967 from 6 7 2 3 K", "Line 2 .* from 10 to 99"),
        ('{"target": 42}', 'no "hand"'),
        (json.dumps([ROWS[0], ROWS[1] | {"rules": "tv"}]), "Round 2 .* not for the junior game"),
        ("42 from 6 7 2 3 K\n" * 1001, "1,000 rounds"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_played_names_the_cause(tmp_path, text, words):
    (file := tmp_path / "lesson").write_text(text)
    with pytest.raises(BadInputError, match=words):
        prepared_rounds(file, CARDS)

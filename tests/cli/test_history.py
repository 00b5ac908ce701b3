import contextlib
import csv
import io
import json
import os

import pytest

from companion.referee.session.scores import Result
from companion.storage.export import games_csv
from companion.storage.history import open_history
from companion.storage.records import PastGame, PastRound, RoundRecord, StoredRound, VerdictRecord
from tests.storage.evening import HAND, new_game, play_a_tv_game, play_an_evening, restore_version_1, save, sql


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_before_any_game_it_says_so_and_stores_nothing(companion, home):
    assert "No game has been played yet" in companion("history").stdout
    assert companion("history", "--json").stdout == ""
    assert not home.exists()


def test_each_round_is_shown_with_working_verdict_and_picture(companion, home):
    restore_version_1(home)
    (picture,) = home.glob("pictures/*")
    assert companion("history").stdout.splitlines()[1:] == [
        "  Round 1: 967 from J J 6 8 Q 10 10. Won by Zoë.",
        "    Ben, refused: 10 / 8",
        "      Step 1: 10 does not divide by 8.",
        "    Zoë, accepted: 6^5 = 7776; 7776 / 8 - 5",
        "      That makes 967.",
        "    Answer: 6^5 ÷ 8 − 5",
        f"    Picture: {picture}",
        "  Round 2: 100 from J J 6 8 Q 10 10.",
        "  Scores: Zoë 1, Ben 0. Not finished.",
    ]


def test_one_game_is_exported_as_json_and_csv(companion, home, tmp_path):
    restore_version_1(home)
    with contextlib.closing(open_history(pytest.fail)) as history:
        save(history, play_an_evening(history), VerdictRecord(2, "Ben", "20! \x1b[2J\x9b", True, "", 2**60))
    game = json.loads(companion("history", 2, "--json", "--csv", tmp_path / "out.csv").stdout)
    assert (game["game"], game["scores"], game["rounds"][0]["hand"]) == (2, {"Zoë": 1, "Ben": 0}, list(HAND))
    assert [verdict["value"] for round in game["rounds"] for verdict in round["verdicts"]] == [None, 967, str(2**60)]
    rows = rows_of((tmp_path / "out.csv").read_bytes())
    assert [(row["game"], row["round"], row["valid"]) for row in rows] == [
        ("2", "1", "False"),
        ("2", "1", "True"),
        ("2", "2", "True"),
    ]
    assert rows[1]["working"] == "6^5 = 7776\n7776 / 8 - 5"
    assert not set("\x1b\x9b") & set(companion("history").stdout + companion("history", "--csv", "-").stdout)


def test_points_declarations_house_rules_and_given_rounds_are_shown(companion):
    with contextlib.closing(open_history(pytest.fail)) as history:
        play_a_tv_game(history)
    assert companion("history").stdout.splitlines()[1:] == [
        "  House rules: everyone scores on.",
        "  Handicaps: Ann: allowance 5.",
        "  Round 1: 988 from 1 1 2 2 10 100. Won by Ann. Points: Ann 7, Ben 5.",
        "    Declared: Ann 990, Ben 980",
        "    Closest possible, 12 away: 100 × 10 = 1000",
        "  Round 2: 102 from 1 1 2 2 10 100. Won by Ann, for 10 points.",
        "    Ben, taken",
        "    Ann, given",
        "    Answer: 100 + 2 = 102",
        "  Scores: Ann 17, Ben 5 (left). Not finished.",
    ]
    game = json.loads(companion("history", "--json").stdout)
    assert (game["house_rules"], game["total"], game["rounds"][1]["seconds"]) == ({"everyone_scores": True}, None, None)
    assert game["rounds"][0]["declarations"][1] == {"player": "Ben", "number": 980}
    row = rows_of(companion("history", "--csv", "-").stdout.encode())[0]
    later = ["True", "Ann 7, Ben 5", "12", "Ann 990, Ben 980", "everyone scores on", "Ann: allowance 5", "False", ""]
    assert (list(row.values())[17:], row["points"]) == (later, "")


def test_an_unnamed_table_has_its_wins_and_its_total(companion):
    with contextlib.closing(open_history(pytest.fail)) as history:
        results = [Result(1).scored(points) for points in ({"": 10}, {}, {"": 7})]
        save(
            history, new_game(*(StoredRound(100, ("100",), {}, one, "100") for one in results), rules="tv"), ended=True
        )
    lines = companion("history").stdout.splitlines()
    outcomes = ["Won, for 10 points.", "No winner.", "Won, for 7 points.", "  Total: 17 points."]
    assert [line.removeprefix(f"  Round {n}: 100 from 100. ") for n, line in enumerate(lines[1::2], 1)] == outcomes
    assert [row["round_points"] for row in rows_of(companion("history", "--csv", "-").stdout.encode())] == [
        "10",
        "",
        "7",
    ]


def test_what_is_damaged_is_named_and_the_rest_is_shown(companion, home):
    restore_version_1(home)
    sql("UPDATE rounds SET winners = 'x' WHERE number = 2")
    ran = companion("history")
    assert (ran.returncode, ran.stderr) == (0, "In game 1, round 2 is damaged, and was skipped.\n")
    assert "Won by Zoë" in ran.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_an_export_to_a_full_disk_leaves_the_earlier_one(companion, home, tmp_path):
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    restore_version_1(home)
    (folder := tmp_path / "exports").mkdir()
    (earlier := folder / "earlier.csv").write_text("last week's")
    earlier.chmod(0o640)
    for name in (earlier, folder / "new.csv"):
        ran = companion("history", "--csv", name, preexec_fn=fill_the_disk)
        assert ran.returncode == 2 and "cannot be written" in ran.stderr
    assert [path.read_text() for path in folder.iterdir()] == ["last week's"]
    companion("history", "--csv", earlier)
    assert (len(rows_of(earlier.read_bytes())), earlier.stat().st_mode & 0o777) == (3, 0o640)


RISKY = [
    "=1+1",
    "+Ann",
    "-Ann",
    "@Ann",
    "\t=A1",
    " =A1\n2",
    "007",
    "1e5",
    "3/4",
    "May 4",
    "3 pm",
    "TRUE",
    "#N/A",
    "'Tis",
]
PLAIN = ["Zoë", "May", "R2D2", 'Ann "the ace", Jr', "a=b", "6! = 720"]


@pytest.mark.parametrize("name", RISKY + PLAIN)
def test_a_name_stays_text_in_a_spreadsheet(name):
    round = PastRound(RoundRecord(1, 100, HAND, winners=[name]), [VerdictRecord(1, name, name, True, name)], None)
    (row,) = rows_of(games_csv([PastGame(1, 1e9, True, "cards", [], {}, [round])]))
    assert {row[column] for column in ("player", "winners", "working", "message")} == {"'" * (name in RISKY) + name}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["7"], "There is no game 7; the history has 1 game."),
        (["--csv", "nowhere/out.csv"], "cannot be written"),
        (["--csv", "history.sqlite"], "is already there"),
        (["--csv", "-", "--json"], "cannot share"),
    ],
)
def test_bad_input_gets_one_sentence(companion, home, args, cause):
    restore_version_1(home)
    ran = companion("history", *args, cwd=home)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
    assert cause in ran.stderr

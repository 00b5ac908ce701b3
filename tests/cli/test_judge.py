import json
import subprocess
import sys

import pytest

import companion as api
from companion.cli.options import run_batch
from companion.cli.output import Status

ROUND = ("--target", "9 6 7", "--hand", "jj68qtt")
GOOD = '{"target": "967", "hand": ["J", "J", 6, 8, "Q", 10, 10], "working": "6^5 ÷ 8 - 5", "note": "ignored"}'


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def test_good_working_is_status_0_with_its_steps(companion):
    done = companion("judge", *ROUND, "--json", "6! + 10")
    (verdict,) = objects(done.stdout)
    assert (done.returncode, done.stderr, verdict["value"], verdict["distance"]) == (0, "", 730, 237)
    assert verdict["steps"][1] == {"op": "+", "args": [720, 10], "from": [{"step": 0}, {"card": 5}], "result": 730}


@pytest.mark.parametrize(
    ("args", "said"),
    [(["-5 + 10"], "negative"), ([""], "no working"), (["--strict-powers", "10^(8-5)"], "house rule")],
)
def test_a_refusal_is_status_1(companion, args, said):
    done = companion("judge", *ROUND, *args)
    assert done.returncode == 1 and said in done.stdout


@pytest.mark.parametrize("args", [ROUND, (*ROUND, "--strict", "6"), ("--batch", "no such file"), ("--batch", ".")])
def test_bad_usage_is_one_sentence_and_status_2(companion, args):
    done = companion("judge", *args)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_house_rules_come_from_the_command_unless_a_line_has_its_own(companion):
    small = {"target": "J 9", "hand": "A 2 3 K", "working": "3 squared"}
    lines = [small, small | {"operations": ["+", "square"]}, small | {"hand": "A 2 3 K K", "hand_size": "5"}]
    lines += [small | {"rules": "cards", "target_cards": 2}, small | {"hand_size": "many"}]
    lines += [{"rules": "tv", "target": 101, "hand": "100 1 2 3 4 5", "working": "100 + 1", "target_cards": 2}]
    text = "\n".join(map(json.dumps, lines))
    done = companion("judge", "--rules", "junior", "--hand-size", 4, "--batch", "-", "--json", input=text)
    found = [line.get("value") or line.get("problem") or line["error"] for line in objects(done.stdout)]
    refused = "operation_not_allowed"
    assert '"hand_size" must be a whole number' in found.pop(4) and found == [refused, 9, refused, 9, 101]
    assert 'Line 6: "target_cards" does not apply to the TV game' in done.stderr


def test_the_python_api_takes_house_rules():
    verdict = api.judge("K 2", "A 2 3 K", "3!", rules="junior", hand_size=4, operations="+ factorial")
    assert (verdict.value, verdict.distance, verdict.to_json()["message"]) == (6, 6, verdict.message)
    with pytest.warns(UserWarning, match="hand_size does not apply to the TV game"):
        assert api.judge(101, "100 1 2 3 4 5", "100 + 1", rules="tv", hand_size=4).points == 10


def test_an_impossible_hand_is_judged_with_a_warning(companion):
    done = companion("judge", "--target", 216, "--hand", "6666623", "--json", "6*6*6")
    assert objects(done.stdout)[0]["distance"] == 0 and "5 sixes" in done.stderr


def test_a_bad_line_gets_its_own_error_and_the_rest_go_on(companion):
    tv = '{"rules": "tv", "target": 952, "hand": "100 75 50 25 6 3", "working": "(6+3)*100+50"}'
    strict = '{"target": 967, "hand": "jj68qtt", "working": "10^(8-5)", "strict_powers": true}'
    bad = ["{oops", "[1]", '{"target": 967, "hand": "jj68qtt"}', GOOD.replace("967", "5"), "[" * 100_000]
    done = companion("judge", "--batch", "-", "--json", input="\n".join([GOOD, "", *bad, tv, strict]))
    first, *errors, scored, refused = objects(done.stdout)
    assert (first["value"], scored["points"], refused["problem"]) == (967, 7, "operation_not_allowed")
    assert [error["line"] for error in errors] == [3, 4, 5, 6, 7] and '"working"' in errors[2]["error"]
    assert done.returncode == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_batch_file_as_any_editor_saves_it(tmp_path, encoding, ending):
    file, seen = tmp_path / "rounds.jsonl", []
    file.write_bytes(ending.join(["", GOOD, "  ", GOOD]).encode(encoding))

    def answer(line):
        seen.append((line.number, line.text("working")))
        return Status.NO if line.number == 2 else Status.DONE

    assert run_batch(str(file), True, answer) == Status.NO
    assert seen == [(2, "6^5 ÷ 8 - 5"), (4, "6^5 ÷ 8 - 5")]


def test_the_judge_starts_without_the_vision_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "judge", *ROUND, "6!"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "companion.working.ruling" in loaded and "cv2" not in loaded and "onnxruntime" not in loaded


def test_a_batch_may_have_comments_and_names_the_usual_mistakes(tmp_path, capsys):
    file = tmp_path / "rounds.jsonl"
    file.write_text("\n".join(["```json", "# mine", "// too", GOOD, GOOD.replace("}", ", }"), "```"]), "utf-8")
    assert run_batch(str(file), False, lambda line: Status.DONE) == Status.BAD_INPUT
    assert capsys.readouterr().err == "Line 5: This line has a comma before a closing bracket; take the comma out.\n"
    file.write_text(json.dumps([json.loads(GOOD)], indent=2))
    assert run_batch(str(file), False, lambda line: Status(line.text("target") == "967")) == 1


def test_an_empty_batch_is_mentioned(tmp_path, capsys):
    (tmp_path / "empty.jsonl").write_text("\n")
    assert run_batch(str(tmp_path / "empty.jsonl"), True, lambda line: Status.NO) == Status.DONE
    assert "empty" in capsys.readouterr().err

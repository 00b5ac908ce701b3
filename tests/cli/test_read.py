import json
import shutil
from pathlib import Path

import cv2
import pytest

from companion.camera.pictures import load_picture

SAMPLES = Path(__file__).parents[2] / "sample_images"


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_deal_is_listed_for_people(companion):
    done = companion("read", SAMPLES / "deal.jpg")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[1:] == ["  Target 967: 9H 6S 7D", "  Hand: JC JH 6D 8S QH 10C 10D"]


def test_json_has_a_line_for_each_picture(companion):
    done = companion(
        "read", "--json", *(SAMPLES / f"{name}.jpg" for name in ("deal", "one-short", "joker", "whole-pack"))
    )
    deal, short, joker, spread = lines(done)
    assert done.returncode == 1
    assert deal["round"] == {
        "target": 967,
        "target_cards": ["9", "6", "7"],
        "hand": ["J", "J", "6", "8", "Q", "10", "10"],
    }
    assert deal["problem"] is None
    assert {"rank": "9", "suit": "H", "sure": True}.items() <= deal["cards"][0].items()
    assert (short["round"], short["message"]) == (None, "I can see three and six. One more card for the hand, please.")
    assert (joker["round"], joker["problem"]) == (None, "joker")
    assert spread["pack"] == {"complete": True, "missing": [], "not_seen": [], "doubled": []}


@pytest.mark.parametrize(
    "content",
    [None, b"", (SAMPLES / "deal.jpg").read_bytes()[:9000], b"not a picture"],
    ids=["missing", "empty", "truncated", "text"],
)
def test_a_bad_file_gets_one_sentence_and_the_rest_go_on(companion, tmp_path, content):
    bad = tmp_path / "bad.jpg"
    if content is not None:
        bad.write_bytes(content)
    done = companion("read", "--json", bad, SAMPLES / "deal.jpg")
    error, deal = lines(done)
    assert (done.returncode, error["file"], deal["round"]["target"]) == (2, str(bad), 967)
    assert done.stderr == error["error"] + "\n"
    assert "bad.jpg" in done.stderr


def test_annotate_overwrites_neither_a_photo_nor_another_marked_copy(companion, tmp_path):
    (tmp_path / "other").mkdir()
    photos = [shutil.copy(SAMPLES / "deal.jpg", folder / "döl.jpg") for folder in (tmp_path, tmp_path / "other")]
    marked = [Path(line["annotated"]) for line in lines(companion("read", "--json", "--annotate", tmp_path, *photos))]
    assert [path.name for path in marked] == ["döl.marked.jpg", "döl-2.marked.jpg"]
    assert photos[0].read_bytes() == (SAMPLES / "deal.jpg").read_bytes()
    assert cv2.absdiff(load_picture(marked[0]), load_picture(photos[0])).max() > 100


def test_an_unknown_profile_is_bad_input(companion):
    done = companion("read", "--profile", "garden", SAMPLES / "deal.jpg")
    assert (done.returncode, done.stdout) == (2, "")
    assert "No table is called 'garden'" in done.stderr

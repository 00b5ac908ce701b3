import random
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.camera.frames import as_jpeg, shrunk
from companion.camera.orientation import Orientation
from companion.camera.phone import PhoneCamera, ReplacedError, Sender
from companion.camera.pictures import load_picture
from companion.game.errors import BadInputError

SAMPLES = Path(__file__).parents[2] / "sample_images"
DEAL, OTHER = (shrunk(load_picture(SAMPLES / name), 640) for name in ("deal.jpg", "white-table.jpg"))
ANN, BEN = Sender("ann", "first"), Sender("ben", "second")


def film():
    video = cv2.VideoCapture(str(SAMPLES / "demo.mp4"))
    while (frame := video.read()[1]) is not None:
        yield shrunk(frame, 640)


class Phone:
    """Its sensor adds noise, so no two frames are the same."""

    def __init__(self):
        self.clock, self.noise = SimpleNamespace(t=0.0), np.random.default_rng(1)
        self.camera = PhoneCamera(lambda: self.clock.t)

    def send(self, image, sender=ANN, moves=""):
        self.clock.t += 0.2
        noisy = cv2.add(np.ascontiguousarray(image), self.noise.integers(0, 3, image.shape, np.uint8))
        self.camera.receive(as_jpeg(noisy, 80), sender, moves)
        return self.camera.take(0)

    def notices(self, after=0):
        self.clock.t += after
        return [notice.kind for notice in self.camera.notices()]


@pytest.mark.parametrize("seed", range(4))
def test_a_quarter_turn_while_cards_are_dealt_is_undone_or_the_doubt_is_told(seed):
    luck, orientation, turns, offset, doubts = random.Random(seed), Orientation(), 0, 0, 0
    for number, frame in enumerate(film()):
        turns = (turns + luck.choice((1, 3))) % 4 if number and luck.random() < 0.3 else turns
        turned = np.ascontiguousarray(np.rot90(frame, turns))
        if not orientation.follow(turned):
            offset, doubts = turns + orientation.turns, doubts + 1
        assert np.array_equal(orientation.upright(turned), np.rot90(frame, offset))
    assert doubts <= 1


def test_a_deal_that_is_gathered_and_dealt_again_turns_nothing():
    orientation, frames = Orientation(), list(film())
    assert all(orientation.follow(frame) and not orientation.turns for frame in [*frames, *frames[::-2], *frames[::3]])


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_picture_is_said_once_and_is_the_same_placement(turns):
    phone = Phone()
    placement = phone.send(DEAL).placement
    for image in (np.zeros_like(DEAL), DEAL, np.rot90(DEAL, turns), DEAL, np.rot90(DEAL, turns)):
        frame = phone.send(image)
    assert frame.placement == placement and cv2.absdiff(frame.image, DEAL).mean() < 5
    assert phone.notices() == ["phone_started", "phone_turned"]


def test_a_phone_that_was_moved_is_a_new_placement():
    phone = Phone()
    frames = [phone.send(DEAL), phone.send(DEAL, moves="1"), phone.send(np.rot90(OTHER), moves="1")]
    assert len({frame.placement for frame in frames}) == 3 and phone.notices() == ["phone_started", "phone_moved"]


@pytest.mark.parametrize(("view", "kinds"), [(DEAL, ["phone_back"]), (OTHER, ["phone_back", "phone_moved"])])
def test_a_locked_phone_is_noticed_and_is_trusted_again_only_if_it_shows_the_same_view(view, kinds):
    phone = Phone()
    phone.send(DEAL)
    assert [phone.notices(), phone.notices(after=3.1), phone.notices(after=60)] == [
        ["phone_started"],
        ["phone_stopped"],
        [],
    ]
    phone.send(view)
    assert phone.notices() == kinds


@pytest.mark.parametrize("gap", [4, 20, 100])
def test_breaks_that_keep_coming_are_soon_not_told_but_a_lasting_one_is(gap):
    phone, told = Phone(), []
    for _ in range(12):
        phone.send(DEAL)
        told.append(phone.notices() + phone.notices(after=gap))
    assert "phone_stopped" in told[0] and told[-6:] == [[]] * 6
    assert phone.notices(after=4 * gap + 10) == ["phone_stopped"]
    for _ in range(2):  # after ten steady minutes a short break is news again
        phone.clock.t += 601
        phone.send(DEAL)
        phone.notices()
    assert phone.notices(after=4) == ["phone_stopped"]


def test_frames_that_repeat_are_noticed():
    phone, jpeg, kinds = Phone(), as_jpeg(DEAL, 80), []
    for _ in range(10):
        phone.camera.receive(jpeg, ANN)
        kinds += phone.notices(after=1)
    phone.send(DEAL)
    assert kinds + phone.notices() == ["phone_started", "phone_frozen", "phone_back"]


def test_the_newest_sender_wins_and_the_old_one_cannot_fight_back():
    phone, script = Phone(), Sender(None, "")
    for sender in (ANN, script, BEN):
        phone.send(DEAL, sender)
    for sender in (ANN, script):
        with pytest.raises(ReplacedError):
            phone.send(DEAL, sender)
    phone.clock.t += 60
    with pytest.raises(ReplacedError):
        phone.send(DEAL, ANN)
    assert phone.camera.sender == BEN
    assert phone.send(DEAL, script) and phone.camera.sender == script


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "one JPEG"),
        (cv2.imencode(".png", DEAL)[1].tobytes(), "one JPEG"),
        (as_jpeg(DEAL, 80)[:700], "cut short"),
        (as_jpeg(DEAL[:1], 80), "at least 120"),
        (as_jpeg(np.zeros((3000, 3008, 3), np.uint8), 10), "at most 9 megapixels"),
    ],
    ids=["empty", "png", "torn", "thin", "huge"],
)
def test_a_bad_frame_is_told_why_and_takes_nothing_over(body, words):
    camera = PhoneCamera()
    with pytest.raises(BadInputError, match=words):
        camera.receive(body, ANN)
    assert camera.sender is None

"""A script stands in for the phone, and sends frames to the real game."""

from contextlib import closing

import cv2
import numpy as np

from companion.camera.frames import as_jpeg
from companion.camera.pictures import load_picture
from companion.storage.profiles import load_profile
from tests.web.running import SAMPLES, eventually

DEAL = load_picture(SAMPLES / "deal.jpg")
BARE = cv2.VideoCapture(str(SAMPLES / "demo.mp4")).read()[1]


def show(game, image, until, stream="first", **options):
    """Sends the picture, with a sensor's noise, until the condition holds."""
    noise = np.random.default_rng(1)

    def send():
        noisy = np.ascontiguousarray(image).copy()
        noisy[:8, :8] = noise.integers(0, 255, (8, 8, 3))
        assert game.request(f"/api/frame?stream={stream}", as_jpeg(noisy, 85), **options).status in (202, 429)
        return until()

    return eventually(send, every=0.15)


def problems(game):
    return [event["problem"] for event in game.told("camera")]


def test_source_phone_waits_on_loopback_and_a_turned_or_vanished_phone_is_said_and_reverses_nothing(start):
    game = start("--no-clock", source="phone")
    assert game.token is None and game.view()["house"] | {"lan": False, "source": "phone"} == game.view()["house"]
    assert "waiting for a phone" in eventually(lambda: game.told("camera"))[0]["message"]
    show(game, BARE, lambda: game.view()["picture_size"])
    show(game, DEAL, lambda: game.told("round_started"))
    show(game, np.rot90(DEAL, 2), lambda: "phone_turned" in problems(game))
    picture = cv2.imdecode(np.frombuffer(game.request("/api/picture").body, np.uint8), cv2.IMREAD_COLOR)
    assert cv2.absdiff(cv2.resize(DEAL, picture.shape[1::-1]), picture).mean() < 5
    eventually(lambda: "stopped sending" in game.told("camera")[-1]["message"])
    game.heard("phone")
    assert game.view(phase="thinking")["target"] == 967 and len(game.told("round_started")) == 1


def test_a_phone_takes_over_in_mid_round_and_its_direction_is_never_stored(start):
    game = start("--lan", "--no-clock")
    show(game, DEAL, lambda: game.told("round_started"), secure=True)
    game.act("reverse")
    game.view(target=769)
    began = game.told("round_started")[0]["t"]
    show(game, BARE, lambda: problems(game).count("camera_back") >= 2, stream="second")
    seen_since = game.told("camera")[-1]["t"]
    show(
        game, BARE, lambda: game.act("time_left") or game.events[-1]["t"] > max(began, seen_since) + 6, stream="second"
    )
    assert game.view()["phase"] == "thinking"  # a camera that has yet to see the cards has not seen them gathered
    refused = game.request("/api/frame?stream=first", as_jpeg(DEAL, 85))
    assert (refused.status, refused.json["problem"]) == (409, "replaced")
    assert load_profile().target_reads is None
    game.request("/api/frame?stream=second", method="DELETE")
    eventually(lambda: (house := game.view()["house"])["source"] == "none" and not house["camera"])


def test_frames_have_limits_on_both_ports(start):
    game = start("--lan")
    for secure in (False, True):
        large = game.request("/api/frame", bytes(2_000_001), secure=secure)
        assert (large.status, large.json["message"]) == (413, "That frame is over 2 MB; send a smaller one.")
    for secure in (False, True):
        with closing(game.connection(secure)) as connection:

            def send_nothing(connection=connection):
                connection.request("POST", f"/api/frame?token={game.token}", b"")
                return b"more than 15 frames a second" in connection.getresponse().read()

            eventually(send_nothing, every=0)
    assert game.view()["house"]["source"] == "none"

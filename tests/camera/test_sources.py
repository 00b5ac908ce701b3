import os
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.camera.frames import NoCameraError, as_jpeg
from companion.game.errors import BadInputError
from tests.camera.fakes import MjpegServer, eventually, next_notice, number_of, scene, shows


def film(path, codec="mp4v", frames=30):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (160, 90))
    for number in range(frames):
        writer.write(scene(1, number))
    writer.release()
    return path


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with MjpegServer() as server:
        yield server
        server.mode = "drop"
        server.shutdown()


@pytest.mark.parametrize("name", ["a.mp4", "Spiel é 牌.mp4", "100%d.mp4", *(["evening:1.mp4"] * (os.name == "posix"))])
def test_a_video_keeps_its_own_time_under_any_name(tmp_path, opened, monkeypatch, name):
    film(tmp_path / "made.mp4").rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    source = opened(name)
    frames = list(source.frames())
    assert [frame.t for frame in frames] == pytest.approx([number / 10 for number in range(30)])
    assert [number_of(frame.image) for frame in frames] == list(range(30))
    assert (source.stills, source.notices()) == (False, [])


def test_a_video_that_breaks_off_is_played_and_reported(tmp_path, opened, capfd):
    path = film(tmp_path / "a.avi", "MJPG")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    source = opened(path)
    assert 5 < len(list(source.frames())) < 20
    assert [notice.code for notice in source.notices()] == ["video_cut_short"]
    assert capfd.readouterr().err == ""


def test_each_picture_of_a_folder_is_one_deal_in_natural_order(tmp_path, opened):
    for name, number in {"deal10.jpg": 3, "Deal2.JPG": 2, "deal1.jpeg": 1, "._deal1.jpg": 9}.items():
        (tmp_path / name).write_bytes(as_jpeg(scene(1, number), 95))
    (tmp_path / "deal3.jpg").write_text("not a picture")
    (tmp_path / "labels.jsonl").write_text("{}")
    source = opened(tmp_path)
    assert [(number_of(frame.image), frame.still) for frame in source.frames()] == [(1, True), (2, True), (3, True)]
    (notice,) = source.notices()
    assert "deal3.jpg is not a picture" in notice.about


def test_a_picture_is_known_by_its_content_and_may_be_a_file_url(tmp_path, opened):
    path = tmp_path / "my photo"
    path.write_bytes(as_jpeg(scene(4), 95))
    (frame,) = opened(path.as_uri()).frames()
    assert frame.still and shows(frame.image, 4)


BAD_FILES = {
    "missing.mp4": (None, "no file called"),
    "empty.mp4": (b"", "is empty"),
    "notes.txt": (b"Target 967\n" * 2000, "not a picture or video"),
    "noise.mp4": (np.random.default_rng(0).bytes(5000), "not a picture or video"),
    "half.jpg": (as_jpeg(scene(1), 95)[:1500], "cut short"),
    "other.zip": (b"PK\3\4" + bytes(99), "not a replay"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_sentence_and_no_noise(tmp_path, opened, capfd, name):
    content, cause = BAD_FILES[name]
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInputError, match=f"{name}.*{cause}|{cause}.*{name}"):
        opened(tmp_path / name)
    assert capfd.readouterr() == ("", "")


def test_a_video_that_lost_its_index_is_refused(tmp_path, opened):
    path = film(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(BadInputError, match="damaged"):
        opened(path)


def test_a_sound_video_with_unusual_colours_is_played_or_the_way_to_convert_it_is_given(opened, capfd):
    try:
        assert len(list(opened(Path(__file__).with_name("bt2020c.mp4")).frames())) == 3  # with an older FFmpeg
    except BadInputError as refusal:
        assert "cannot be decoded here; convert it with `ffmpeg" in str(refusal) and "damaged" not in str(refusal)
    assert capfd.readouterr().err == ""


def test_a_folder_without_pictures_is_refused(tmp_path, opened):
    with pytest.raises(BadInputError, match="no pictures in"):
        opened(tmp_path)


def test_a_stream_that_stalls_drops_and_returns_is_followed(server, opened, capfd):
    source = opened(f"{server.url}/video")
    assert shows(source.take(20).image, 1)
    for seed, failure in ((2, "stall"), (3, "drop")):
        server.mode = failure
        assert next_notice(source) == "camera_lost"
        server.seed, server.mode = seed, "stream"
        assert next_notice(source) == "camera_back"
        eventually(lambda seed=seed: (frame := source.take(1)) and shows(frame.image, seed))
    assert capfd.readouterr().err == ""


def test_a_wrong_address_is_named_without_its_password(server, opened, capfd):
    with pytest.raises(NoCameraError, match=f"from {server.url}/wrong; check"):
        opened(server.url.replace("//", "//me:secret@") + "/wrong?key=secret")
    assert capfd.readouterr().err == ""


def test_a_video_on_a_server_ends_like_a_file(server, opened, tmp_path):
    server.file = film(tmp_path / "a.avi", "MJPG").read_bytes()
    assert len(list(opened(f"{server.url}/file.avi").frames())) == 30

import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest

from companion.camera import replay as replays
from companion.camera.replay import MOST_REPLAYS, Recorder
from companion.game.errors import BadInputError
from companion.wording.phones import how_to_join
from tests.camera.fakes import number_of, scene, shows

VERSION_1 = Path(__file__).with_name("replay-v1.zip")


def test_the_last_seconds_are_replayed_from_zero(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(replays, "SECONDS", 2)
    recorder = Recorder()
    for tick in range(301):
        recorder.add_frame(scene(1, tick // 3), 100 + tick / 30)
        if tick % 45 == 0:
            recorder.add_event(100 + tick / 30, {"tick": tick, "name": "Zoë"})
    replay = opened(recorder.save(tmp_path / "reports"))
    frames = list(replay.frames())
    assert [number_of(frame.image) for frame in frames] == list(range(80, 101))
    assert [frame.t for frame in frames] == pytest.approx([number / 10 for number in range(21)])
    assert replay.events == [(1.0, {"tick": 270, "name": "Zoë"})]


def test_a_still_table_is_kept_as_one_picture_despite_sensor_noise(tmp_path):
    recorder, noise = Recorder(), np.random.default_rng(0)
    table = scene(1, size=(640, 360))
    for tick in range(30):
        recorder.add_frame(noise.normal(table, 4).clip(0, 255).astype(np.uint8), tick / 10)
    assert zipfile.ZipFile(recorder.save(tmp_path)).namelist() == ["replay.json", "0000.jpg"]


def test_memory_is_capped_by_dropping_the_oldest_frames(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(replays, "MOST_BYTES", 0.05 * 2**20)
    recorder = Recorder()
    for tick in range(100):
        recorder.add_frame(scene(tick), tick / 10)
    path = recorder.save(tmp_path)
    assert 0.04 * 2**20 < path.stat().st_size < 0.06 * 2**20
    assert shows(list(opened(path).frames())[-1].image, 99)


def test_a_game_without_a_camera_replays_its_events_and_no_save_replaces_another(tmp_path, opened):
    recorder = Recorder()
    recorder.add_event(5.0, "pause")
    first, second = recorder.save(tmp_path), recorder.save(tmp_path)
    assert first != second
    replay = opened(first)
    assert (list(replay.frames()), replay.events) == ([], [(0.0, "pause")])


def test_a_costly_event_is_worked_out_only_if_it_is_saved(tmp_path, opened):
    recorder = Recorder()
    recorder.add_event(0.0, pytest.fail)
    recorder.add_event(25.0, lambda: {"game": 1})
    assert opened(recorder.save(tmp_path)).events == [(0.0, {"game": 1})]


def test_a_replay_lets_nobody_join_the_game(tmp_path, opened):
    recorder, working = Recorder(), {"action": "working", "text": "9! = 362880"}
    recorder.add_event(0.0, {"event": "page", "url": "http://kitchen:8976/?token=s3cret", "code": "417593"})
    recorder.add_event(0.0, {"event": "said", "text": how_to_join("http://10.0.0.2:8976/", "417593")})
    recorder.add_event(0.0, working)
    events = [event for _, event in opened(recorder.save(tmp_path)).events]
    assert "s3cret" not in str(events) and "417593" not in "".join(filter(str.isdigit, str(events)))
    assert events[-1] == working


def test_only_the_newest_replays_and_renamed_ones_are_kept_and_only_for_their_owner(tmp_path):
    folder, recorder = tmp_path / "replays", Recorder()
    renamed = recorder.save(folder).rename(folder / "replay-keep.zip")
    oldest = recorder.save(folder).rename(folder / "replay-20000101-000000.zip")
    os.utime(oldest, (0, 0))
    newest = [recorder.save(folder) for _ in range(MOST_REPLAYS)]
    assert set(folder.iterdir()) == {renamed, *newest}
    assert os.name != "posix" or [path.stat().st_mode & 0o777 for path in (folder, newest[0])] == [0o700, 0o600]


def test_a_version_1_replay_opens(opened):
    replay = opened(VERSION_1)
    assert [(frame.t, number_of(frame.image)) for frame in replay.frames()] == [(0.0, 0), (0.5, 0), (1.0, 1)]
    assert replay.events == [(0.7, {"kind": "example"})]


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ({"version": 2}, "newer companion"),
        ([], "damaged"),
        ({"version": 1, "frames": [{"t": "inf", "file": "x", "still": False}], "events": []}, "damaged"),
        ({"version": 1, "frames": [{"t": 0, "file": "gone.jpg", "still": False}], "events": []}, "damaged"),
    ],
)
def test_a_replay_that_cannot_be_played_is_refused(tmp_path, opened, index, cause):
    with zipfile.ZipFile(tmp_path / "r.zip", "w") as archive:
        archive.writestr("replay.json", json.dumps(index))
    with pytest.raises(BadInputError, match=cause):
        opened(tmp_path / "r.zip")

import os
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from companion.app.table.feeds import Feed
from companion.camera import capture, listing, live, pi_camera, webcams
from companion.camera.frames import NoCameraError, as_jpeg
from companion.camera.listing import list_cameras
from companion.camera.pictures import decode_frame
from companion.camera.sources import await_camera
from tests.camera.fakes import (
    MJPG,
    UNCOMPRESSED,
    YUYV,
    Webcam,
    eventually,
    next_notice,
    number_of,
    said,
    scene,
    shows,
)

every_platform = pytest.mark.parametrize("machine", ["linux", "win32", "darwin"], indirect=True)
on_macos = pytest.mark.parametrize("machine", ["darwin"], indirect=True)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time passes only as the camera's own thread gets on, so a busy machine never seems to have lost a camera."""
    clock = SimpleNamespace(now=0.0)

    def monotonic():
        clock.now += 0.1 * (threading.current_thread() is not threading.main_thread())
        return clock.now

    monkeypatch.setattr(live, "time", SimpleNamespace(monotonic=monotonic))
    monkeypatch.setattr(pi_camera, "PATIENCE", 60)
    monkeypatch.setattr(webcams, "STAND_IN_AFTER", 1e9)
    return clock


@every_platform
def test_mjpg_is_asked_for_at_full_size(machine, opened):
    camera = machine.plug(0, Webcam())
    assert shows(opened().take(20).image, camera.seed)
    assert (camera.captures[0].format, camera.captures[0].size) == (MJPG, (1280, 720))


@pytest.mark.parametrize(
    ("rates", "size"),
    [
        (UNCOMPRESSED, (800, 600)),
        ({(640, 480): 30, (1280, 720): 10}, (1280, 720)),
        ({(640, 480): 5, (1280, 720): 5}, (1280, 720)),
    ],
)
def test_without_mjpg_size_is_given_up_only_for_speed(machine, opened, rates, size):
    camera = machine.plug(0, Webcam(modes={YUYV: rates}))
    assert shows(opened().take(20).image, camera.seed)
    assert camera.captures[0].size == size


def test_a_slow_reader_gets_the_newest_frame_and_gets_it_once(machine, opened):
    camera = machine.plug(0, Webcam())
    source = opened()
    eventually(lambda: camera.sent > 20)
    camera.captures[0].unhung.clear()
    eventually(lambda: camera.captures[0].hung)
    assert (camera.sent - number_of(source.take().image)) % 256 <= 2
    assert source.take() is None
    camera.captures[0].unhung.set()


def test_torn_frames_are_dropped_quietly(machine, opened, capfd, monkeypatch):
    monkeypatch.setattr(capture, "PATIENCE", 60)
    machine.plug(0, Webcam(tears=True))
    source = opened()
    assert all(number_of(source.take(20).image) % 2 == 0 for _ in range(5))
    assert capfd.readouterr().err == ""


@every_platform
@pytest.mark.parametrize("repeats", [False, True])
def test_an_unplugged_camera_is_found_under_its_new_index(machine, opened, repeats):
    own = machine.plug(0, Webcam("Laptop's own", seed=2))
    table = machine.plug(1 + (machine.platform == "linux"), Webcam(repeats_when_unplugged=repeats))
    index = max(machine.cameras)
    source = opened(str(index))
    assert shows(source.take(20).image, table.seed)
    machine.unplug(index)
    assert next_notice(source) == "camera_lost"
    assert source.notices() == []
    machine.plug(index + 2, table)
    assert next_notice(source) == "camera_back"
    assert shows(source.take(20).image, table.seed) and own.captures == []


@on_macos
def test_the_laptops_own_camera_does_not_take_over_a_freed_index(machine, opened):
    table, own = machine.plug(0, Webcam()), machine.plug(1, Webcam("FaceTime HD Camera", seed=2, usb=()))
    source = opened()
    machine.unplug(0)
    machine.cameras = {0: own}
    assert next_notice(source) == "camera_lost"
    table.seed = 3  # it comes back aimed elsewhere
    machine.cameras = {0: table, 1: own}
    assert next_notice(source) == "camera_back"
    assert shows(source.take(20).image, 3) and own.captures == []


@every_platform
def test_a_camera_of_the_same_model_does_not_take_over(machine, opened):
    twin, table = machine.plug(0, Webcam(seed=2)), machine.plug(2, Webcam())
    assert [camera.name for camera in list_cameras()] == ["Table cam", "Table cam 2"]
    source = opened(list_cameras()[1].identity)
    machine.unplug(2)
    assert next_notice(source) == "camera_lost"
    machine.plug(4, table)
    assert next_notice(source) == "camera_back"
    assert shows(source.take(20).image, table.seed) and twin.captures == []


@every_platform
def test_an_external_camera_is_preferred_and_named(machine, opened):
    machine.plug(0, Webcam("OBS Virtual Camera", usb=()))
    machine.plug(2, Webcam("Integrated Camera: Integrated C"))
    machine.plug(4, Webcam("UVC Camera (046d:0825)", seed=4))
    assert [camera.index for camera in list_cameras()] == [4, 2, 0]
    source = opened()
    assert said(source).endswith("I'm using the UVC Camera.") and shows(source.take(20).image, 4)
    assert [len(camera.captures) for camera in machine.cameras.values()] == [0, 0, 1]


def test_linux_knows_a_camera_that_is_inside_the_computer_whatever_it_is_called(machine):
    machine.plug(0, Webcam("HD Webcam", fixed=True))
    machine.plug(2, Webcam("C920"))
    assert [camera.name for camera in list_cameras()] == ["C920", "HD Webcam"]


@pytest.mark.parametrize(
    ("trouble", "why"),
    [({"busy": True}, "Another program is using it."), ({"gives_frames": False}, "It gives no picture.")],
)
def test_a_camera_that_fails_is_passed_over_aloud_unless_it_was_asked_for(machine, opened, trouble, why):
    machine.plug(0, Webcam("Integrated Camera", seed=2))
    machine.plug(2, Webcam("C920", **trouble))
    source = opened()
    assert said(source).endswith(f"I cannot use the C920 camera. {why} I'm using the Integrated Camera.")
    assert shows(source.take(20).image, 2)
    with pytest.raises(NoCameraError, match="Camera 2"):
        opened("2")


@every_platform
def test_an_identity_outlasts_a_change_of_socket_and_index(machine, opened):
    table = machine.plug(0, Webcam(serial="A1B2"))
    (before,) = list_cameras()
    machine.unplug(0)
    with pytest.raises(NoCameraError, match="The chosen camera, Table cam, is not plugged in"):
        opened(before.identity)
    machine.plug(0, Webcam("Another", seed=2))
    machine.plug(2, table)
    source = opened(before.identity)
    assert source.camera.identity == before.identity and shows(source.take(20).image, table.seed)


@every_platform
def test_the_one_other_camera_that_works_stands_in_until_the_chosen_one_is_back(machine, opened, monkeypatch):
    monkeypatch.setattr(webcams, "STAND_IN_AFTER", 0)
    monkeypatch.setattr(webcams, "LOOK_EVERY", 0.05)
    table = machine.plug(0, Webcam())
    machine.plug(2, Webcam("Spare", seed=2))
    virtual = machine.plug(4, Webcam("OBS Virtual Camera", usb=()))
    machine.plug(6, Webcam("Broken", gives_frames=False))
    source, told = opened(), []
    frames = [source.take(20)]
    for change, seed in ((lambda: machine.unplug(0), 2), (lambda: machine.plug(8, table), table.seed)):
        change()
        frames.append(eventually(lambda seed=seed: (frame := source.take(1)) and shows(frame.image, seed) and frame))
        told += [(notice.kind, notice.about) for notice in source.notices() if notice.about]
    assert told[1:] == [("passed_over", "Table cam"), ("chosen", "Spare"), ("chosen", "Table cam")]
    assert frames[0].camera == frames[2].camera != frames[1].camera
    assert len({frame.placement for frame in frames}) == 3 and virtual.captures == []


def test_a_stored_camera_that_is_gone_is_replaced_only_where_there_is_no_choice(machine, opened):
    machine.plug(0, Webcam("Spare", seed=2))
    source = opened("camera:Table cam:046d")
    assert said(source).endswith("I cannot use the Table cam. It is not plugged in. I'm using the Spare camera.")
    source.close()
    machine.plug(2, Webcam("Another", seed=3))
    with pytest.raises(NoCameraError, match="not plugged in"):
        opened("camera:Table cam:046d")


def test_devices_that_cannot_capture_are_not_listed(machine):
    for index, (name, flags) in enumerate(
        {"Decoder": 0x4204000, "Intel IPU6": 0x24200001, "Grabber": 0x4200001}.items()
    ):
        machine.add_device(index, name, index)
        machine.flags[f"video{index}"] = flags
    assert [camera.name for camera in list_cameras()] == ["Grabber"]


def test_a_file_that_is_no_video_device_has_no_capabilities(tmp_path):
    (tmp_path / "video0").touch()
    assert [listing.capabilities(tmp_path / name) for name in ("video0", "gone")] == [None, None]


@on_macos
def test_the_first_camera_is_used_when_the_system_will_not_list_them(machine, opened, monkeypatch):
    machine.plug(0, Webcam())
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert said(opened()).endswith("I'm using camera number 0.")


def test_a_frozen_camera_is_opened_again(machine, opened):
    camera = machine.plug(0, Webcam())
    source = opened()
    camera.captures[0].frozen = True
    eventually(lambda: len(camera.captures) == 2)
    frozen_at = camera.sent
    eventually(lambda: number_of(source.take(20).image) != frozen_at % 256)
    assert not camera.captures[0].isOpened()


def test_a_picture_that_truly_never_changes_is_reopened_only_once(machine, opened):
    camera = machine.plug(0, Webcam(static=True))
    source = opened()
    eventually(lambda: len(camera.captures) == 2)
    assert all(source.take(20) for _ in range(25))
    assert len(camera.captures) == 2


def test_a_driver_that_hangs_is_left_behind(machine, opened, clock):
    camera = machine.plug(0, Webcam())
    source = opened()
    camera.captures[0].unhung.clear()
    eventually(lambda: camera.captures[0].hung)
    clock.now += live.LOST_AFTER + 1
    assert next_notice(source) == "camera_lost" and len(camera.captures) == 1
    clock.now += live.HUNG_AFTER
    assert next_notice(source) == "camera_back"
    camera.captures[0].unhung.set()
    eventually(lambda: not camera.captures[0].isOpened())


def test_closing_frees_the_camera(machine, opened):
    camera = machine.plug(0, Webcam())
    opened().close()
    eventually(lambda: not camera.captures[0].isOpened())
    assert len(camera.captures) == 1


@every_platform
@pytest.mark.parametrize("spec", [None, "0", "3"])
def test_with_no_camera_the_demo_is_named(machine, opened, spec):
    with pytest.raises(NoCameraError, match="`companion demo`"):
        opened(spec)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS would ask for the use of the camera")
def test_the_real_opencv_is_quiet_about_a_missing_camera(opened, capfd):
    with pytest.raises(NoCameraError, match="no camera 987"):
        opened("987")
    assert capfd.readouterr() == ("", "")


def test_a_camera_in_use_is_named(machine, opened):
    machine.plug(0, Webcam(busy=True))
    with pytest.raises(NoCameraError, match="Camera 0 is in use"):
        opened()


def test_a_camera_that_the_user_may_not_open_is_named(machine, opened, monkeypatch):
    machine.plug(0, Webcam(busy=True))
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(NoCameraError, match="usermod -aG video"):
        opened()


@every_platform
def test_a_camera_that_gives_no_frames_is_named_and_freed(machine, opened):
    camera = machine.plug(0, Webcam(gives_frames=False))
    with pytest.raises(NoCameraError, match="gives no picture"):
        opened()
    assert not camera.captures[0].isOpened()


def test_the_first_webcam_is_found_among_a_pis_other_video_devices(machine, opened):
    machine.add_device(10, "bcm2835-codec-decode", 0)
    machine.add_device(19, "rpivid", 0)
    assert shows(machine.plug(24, Webcam(seed=5)) and opened().take(20).image, 5)


@pytest.mark.parametrize(("name", "spec"), [("unicam-image", None), ("unicam-image", "0"), ("A newer Pi", None)])
def test_the_ribbon_camera_is_read_through_rpicam_vid(machine, rpicam, opened, capfd, name, spec):
    machine.plug(0, Webcam(name, gives_frames=False))
    runs = rpicam(frames=12)
    source = opened(spec)
    last = eventually(lambda: (frame := source.take(1)) and number_of(frame.image) == 11 and frame)
    assert shows(last.image, 7)
    assert capfd.readouterr().err == ""
    assert len(runs()) == 1


@pytest.mark.parametrize("last_line", ["sys.exit(1)", "time.sleep(60)"])
def test_rpicam_vid_is_restarted_when_it_ends_or_stalls(rpicam, opened, monkeypatch, last_line):
    class Impatient(pi_camera.Child):
        """It waits for as long as the program takes to start, and after two frames hardly at all."""

        received = 0

        def receive(self, seconds, newest):
            self.received += 1
            return super().receive(seconds if self.received < 3 else 0.1)

    runs = rpicam(last_line)
    monkeypatch.setattr(pi_camera, "Child", Impatient)
    with closing(await_camera(None)) as source:
        assert source.take(60)
        (first,) = runs()[-1:]
        eventually(lambda: runs()[-1] != first and not Path(f"/proc/{first}").exists())


def test_a_pi_with_no_camera_names_the_demo(rpicam, opened):
    rpicam("sys.exit('ERROR: *** no cameras available ***')", frames=0)
    with pytest.raises(NoCameraError, match="`companion demo`"):
        opened()


@on_macos
def test_macos_is_asked_on_the_main_thread_until_it_allows(machine, opened, capfd, monkeypatch):
    machine.plug(0, Webcam())
    machine.permission = 0
    allowing = SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: setattr(machine, "permission", 3))
    monkeypatch.setattr(webcams, "time", allowing)
    monkeypatch.setattr(webcams.sys, "stderr", sys.stderr)
    assert opened().take(20)
    assert machine.asked_on == [threading.main_thread()]
    assert capfd.readouterr().err == "macOS is asking whether I may use the camera. Please allow it.\n"


@on_macos
@pytest.mark.parametrize("permission", [0, 2])
def test_macos_refusing_or_never_answered_names_the_setting(machine, opened, monkeypatch, permission):
    monkeypatch.setattr(webcams, "PERMISSION_WAIT", 0.1)
    machine.plug(0, Webcam())
    machine.permission = permission
    with pytest.raises(NoCameraError, match="Privacy & Security"):
        opened()


@pytest.mark.parametrize("machine", ["win32"], indirect=True)
def test_on_windows_a_busy_camera_is_not_taken_for_a_missing_one(machine, opened):
    machine.plug(0, Webcam(busy=True))
    with pytest.raises(NoCameraError, match="close any program that is using it"):
        opened()


@on_macos
def test_macos_lists_a_new_camera_because_each_turn_of_a_game_turns_the_run_loop(machine, monkeypatch):
    loop = SimpleNamespace(runUntilDate_=lambda _: machine.plug(0, Webcam()))
    foundation = SimpleNamespace(
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop), NSDate=SimpleNamespace(date=int)
    )
    monkeypatch.setitem(sys.modules, "Foundation", foundation)
    assert list_cameras() == []
    Feed(None, None, None, None).pump(at_rest=True)
    assert [camera.name for camera in list_cameras()] == ["Table cam"]


def test_a_camera_that_comes_late_is_found_and_then_no_other_takes_its_place(machine, opened):
    with closing(await_camera(None)) as source:
        assert said(source).startswith("I have no camera yet. Please")
        table = machine.plug(2, Webcam())
        assert next_notice(source) == "camera_back" and source.camera.name == "Table cam"
        machine.plug(0, Webcam("Another", seed=2))
        machine.unplug(2)
        assert next_notice(source) == "camera_lost"
        machine.plug(4, table)
        assert next_notice(source) == "camera_back" and shows(source.take(20).image, table.seed)


@on_macos
def test_a_camera_that_is_waited_for_says_what_keeps_it(machine, opened):
    machine.plug(0, Webcam())
    machine.permission = 0
    with closing(await_camera(None)) as source:
        eventually(lambda: len(machine.asked_on) > 1)
        assert "asking whether I may use it" in said(source)
        machine.permission = 3
        assert source.take(60)


def test_a_camera_named_by_a_link_that_is_not_there_yet_is_a_missing_camera(machine, opened):
    with pytest.raises(NoCameraError, match="no camera at /dev/v4l/by-id/none"):
        opened("/dev/v4l/by-id/none")


def test_mjpg_without_huffman_tables_and_with_padding_is_decoded_as_webcams_send_it():
    jpeg = as_jpeg(scene(3), 95)
    bare = jpeg[: jpeg.index(b"\xff\xc4")] + jpeg[jpeg.index(b"\xff\xda") :]
    assert len(bare) < len(jpeg) - 400 and shows(decode_frame(bare + bytes(999)), 3)


@pytest.mark.parametrize("padding", [0, 999])
def test_a_frame_with_no_end_marker_is_whole_and_one_cut_any_shorter_is_torn(padding):
    for seed in range(20):
        jpeg = as_jpeg(np.random.default_rng(seed).integers(0, 256, (90, 160, 3), np.uint8), 50 + 2 * seed)
        assert np.array_equal(decode_frame(jpeg[:-2] + bytes(padding)), decode_frame(jpeg))
        assert all(decode_frame(jpeg[:cut] + bytes(padding)) is None for cut in range(0, len(jpeg) - 800, 997))


def test_a_webcam_that_sends_no_end_markers_works(machine, opened, monkeypatch):
    monkeypatch.setattr(capture, "PATIENCE", 60)
    camera = machine.plug(0, Webcam(ends_frames=False, tears=True))
    assert shows(opened().take(20).image, camera.seed)


@pytest.mark.parametrize("machine", ["win32"], indirect=True)
def test_a_grey_camera_on_windows_gives_three_channels(machine, opened):
    machine.plug(0, Webcam(grey=True))
    assert opened().take(20).image.shape == (90, 160, 3)


@pytest.mark.parametrize(("fps", "numbers"), [(30, [1, 4, 7, 10]), (10, [1, 2, 3, 4])])
def test_ten_frames_a_second_are_decoded(machine, monkeypatch, fps, numbers):
    camera, decoded = machine.plug(0, Webcam()), []
    monkeypatch.setattr(capture, "decode_frame", lambda jpeg: decoded.append(jpeg) or decode_frame(jpeg))
    monkeypatch.setattr(capture, "time", SimpleNamespace(monotonic=lambda: camera.sent / fps, sleep=lambda _: None))
    feed = capture.frames_from(capture.open_webcam(0), patience=1)
    assert [number_of(next(feed)) for _ in range(4)] == numbers and len(decoded) == 4

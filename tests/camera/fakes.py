"""Fake cameras at the drivers' boundary, and a real MJPEG server.

`FakeCapture` stands in for `cv2.VideoCapture`. Its Linux behaviour follows OpenCV's `cap_v4l.cpp`: a busy device
fails to open, uncompressed formats are preferred, a format that is not offered is refused, the driver picks the
nearest size it has, and without `CONVERT_RGB` MJPG comes as one row of bytes.
As in `cap_dshow.cpp`, DirectShow forgets its format when the size is set, and waits in `retrieve`, not in `grab`.
The lines printed for macOS are those of `cap_avfoundation_mac.mm`.
"""

import http.server
import os
import threading
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import numpy as np

from companion.camera.frames import as_jpeg
from companion.wording.devices import notice_sentence

MJPG, YUYV = cv2.VideoWriter.fourcc(*"MJPG"), cv2.VideoWriter.fourcc(*"YUYV")
UNCOMPRESSED = {(640, 480): 30, (800, 600): 20, (1280, 720): 5}


def scene(seed, number=0, size=(160, 90)):
    """A picture of coloured blocks, with its number in the top corner."""
    blocks = np.random.default_rng(seed).integers(0, 256, (5, 8, 3), dtype=np.uint8)
    image = cv2.resize(blocks, size, interpolation=cv2.INTER_NEAREST)
    image[:16, :16], image[:16, 16:32] = number // 16 % 16 * 16 + 8, number % 16 * 16 + 8
    return image


def number_of(image):
    return int(image[8, 8, 1]) // 16 * 16 + int(image[8, 24, 1]) // 16


def shows(image, seed):
    return np.abs(image[32:].astype(int) - scene(seed)[32:]).mean() < 15


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def next_notice(source):
    """The code of the next notice that does not merely name the camera."""
    return eventually(lambda: [notice for notice in source.notices() if notice.kind != "chosen"])[0].code


def said(source):
    return " ".join(map(notice_sentence, eventually(source.notices)))


@dataclass
class Webcam:
    name: str = "Table cam"
    seed: int = 1
    usb: tuple = (0x046D, 0x082D)  # vendor and product; none for a camera that is not on USB
    serial: str = ""
    fixed: bool = False  # inside the computer
    ends_frames: bool = True
    modes: dict = field(default_factory=lambda: {YUYV: UNCOMPRESSED, MJPG: dict.fromkeys(UNCOMPRESSED, 30)})
    busy: bool = False
    gives_frames: bool = True
    repeats_when_unplugged: bool = False
    tears: bool = False
    static: bool = False
    grey: bool = False
    sent: int = 0
    captures: list = field(default_factory=list)


class Machine:
    def __init__(self, folder, platform):
        self.platform = platform
        self.dev, self.sys = folder / "dev", folder / "sys"
        self.dev.mkdir()
        self.cameras, self.flags, self.sockets = {}, {}, {}
        self.permission = 3  # AVAuthorizationStatus: 0 not asked yet, 2 denied, 3 given
        self.asked_on = []

    def plug(self, index, camera, socket=None):
        self.cameras[index] = camera
        self.sockets[id(camera)] = socket = socket or f"1-{index}"
        if self.platform == "linux":
            port = self.sys / "usb" / socket
            (port / "1.0").mkdir(parents=True, exist_ok=True)
            facts = dict(zip(("idVendor", "idProduct"), (f"{part:04x}" for part in camera.usb), strict=False))
            facts |= {"serial": camera.serial, "removable": "fixed" if camera.fixed else "unknown"}
            for name, fact in facts.items():
                (port / name).write_text(f"{fact}\n")
            for part in (1, 0):
                self.add_device(index + part, camera.name, part, port / "1.0")
        return camera

    def add_device(self, index, name, part, interface=None):
        about = self.sys / f"video{index}"
        about.mkdir(parents=True, exist_ok=True)
        (about / "name").write_text(f"{name}\n")
        (about / "index").write_text(f"{part}\n")
        (about / "device").unlink(missing_ok=True)
        if interface:
            (about / "device").symlink_to(interface)
        (self.dev / f"video{index}").touch()

    def unplug(self, index):
        for capture in self.cameras.pop(index).captures:
            capture.unplugged = True
        for number in (index, index + 1):
            (self.dev / f"video{number}").unlink(missing_ok=True)

    def listed(self, backend):
        return [
            SimpleNamespace(index=index, name=camera.name, path=self.sockets[id(camera)], vid=vid, pid=pid)
            for index, camera in sorted(self.cameras.items())
            for vid, pid in [camera.usb or (None, None)]
        ]

    def capture(self, index, backend):
        if self.permission != 3:
            self.asked_on.append(threading.current_thread())
            os.write(2, f"OpenCV: not authorized to capture video (status {self.permission}), requesting...\n".encode())
            return FakeCapture(None, backend)
        camera = self.cameras.get(index)
        return FakeCapture(None if camera is None or camera.busy else camera, backend)


class FakeCapture:
    def __init__(self, camera, backend):
        self.camera, self.backend = camera, backend
        self.format, self.size, self.width, self.convert = YUYV, (640, 480), 640, True
        self.unplugged = self.frozen = self.hung = False
        self.unhung = threading.Event()
        self.unhung.set()
        self.last = None
        if camera:
            camera.captures.append(self)

    def isOpened(self):
        return self.camera is not None

    def release(self):
        self.camera = None

    def get(self, what):
        return float(
            {cv2.CAP_PROP_FOURCC: self.format, cv2.CAP_PROP_FPS: self.camera.modes[self.format][self.size]}[what]
        )

    def set(self, what, value):
        if what == cv2.CAP_PROP_FOURCC:
            if value not in self.camera.modes:
                return False
            self.format = value
        elif what == cv2.CAP_PROP_FRAME_WIDTH:
            self.width = value
        elif what == cv2.CAP_PROP_FRAME_HEIGHT:
            self.size = min(self.camera.modes[self.format], key=lambda size: abs(size[0] - self.width))
            if self.backend == cv2.CAP_DSHOW:
                self.format = YUYV
        elif what == cv2.CAP_PROP_CONVERT_RGB:
            self.convert = bool(value)
        return True

    def grab(self):
        if self.backend == cv2.CAP_DSHOW:
            return True
        self.grabbed = self._wait_for_frame()
        return self.grabbed[0]

    def retrieve(self):
        return self._wait_for_frame() if self.backend == cv2.CAP_DSHOW else self.grabbed

    def _wait_for_frame(self):
        while not self.unhung.wait(0.01):
            self.hung = True
        camera = self.camera
        if self.frozen or (self.unplugged and camera.repeats_when_unplugged):
            return True, self.last.copy()
        time.sleep(0.01)
        if self.unplugged or not camera.gives_frames:
            return False, None
        camera.sent += not camera.static
        self.last = scene(camera.seed, camera.sent)
        if camera.grey and self.backend == cv2.CAP_DSHOW:
            self.last = self.last[..., 1]
        if not self.convert:
            jpeg = as_jpeg(self.last, 95)[: None if camera.ends_frames else -2]
            self.last = np.frombuffer(jpeg[:900] if camera.tears and camera.sent % 2 else jpeg, np.uint8)[None]
        return True, self.last.copy()


class MjpegServer(http.server.ThreadingHTTPServer):
    """Set `mode` to "stream", "stall" (connected but silent) or "drop", and `seed` to choose the picture."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _MjpegHandler)
        self.mode, self.seed, self.file = "stream", 1, b""
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, request, address):
        """A client that hangs up is expected."""


class _MjpegHandler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/file.avi":
            self.send_response(200)
            self.send_header("Content-Length", str(len(self.server.file)))
            self.end_headers()
            self.wfile.write(self.server.file)
        elif self.path != "/video":
            self.send_error(404)
        elif self.server.mode != "drop":
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            self._stream()

    def _stream(self):
        while self.server.mode != "drop":
            if self.server.mode == "stream":
                jpeg = as_jpeg(scene(self.server.seed), 90)
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
            time.sleep(0.03)

    def log_message(self, *args):
        pass

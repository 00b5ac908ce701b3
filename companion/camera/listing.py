"""The cameras of this machine, the likeliest to be the table's first. None of them is switched on."""

import contextlib
import os
import re
import struct
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2

from companion.camera.frames import Camera
from companion.camera.pi_camera import ribbon_names

DEVICES = Path("/dev")
SYSFS = Path("/sys/class/video4linux")
IDENTITY = "camera:"  # how the identity of each begins

_PREFERENCE = ("external", "ribbon", "built_in", "unlikely")
_BUILT_IN = re.compile(r"integrated|built.?in|internal|facetime|macbook|truevision|easycamera|front|rear|facing", re.I)
_UNLIKELY = re.compile(r"virtual|dummy|loopback|\bOBS\b|\bIR\b|infrared|iphone|ipad|desk view", re.I)
_PI_CHIP = ("bcm2835-", "pispbe", "rpivid", "rpi-hevc", "unicam", "rp1-cfe")  # video devices, but no webcams
# From linux/videodev2.h. A device with IO_MC gives nothing until libcamera has set up its pipeline.
_VIDIOC_QUERYCAP, _CAPABILITY, _VIDEO_CAPTURE, _IO_MC = 0x80685600, struct.Struct("88xI12x"), 0x1, 0x20000000


def backend() -> int:
    # On Windows the default, Media Foundation, can take many seconds to open a camera.
    backends = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
    return backends.get(sys.platform, cv2.CAP_ANY)


def list_cameras() -> list[Camera]:
    """Cameras that the system cannot tell apart are numbered, so that each has an identity."""
    webcams = _on_linux() if sys.platform == "linux" else _on_desktop()
    ribbons = [
        Camera(f"{IDENTITY}{sensor}", f"Pi camera ({sensor})", index, "ribbon", f"ribbon {index}")
        for index, sensor in enumerate(ribbon_names())
    ]
    cameras, seen = [], Counter[str]()
    for camera in (*webcams, *ribbons):
        seen[camera.identity] += 1
        if (count := seen[camera.identity]) > 1:
            camera = replace(camera, identity=f"{camera.identity}#{count}", name=f"{camera.name} {count}")
        cameras.append(camera)
    return sorted(cameras, key=lambda camera: _PREFERENCE.index(camera.kind))


def turn_run_loop() -> None:
    """Call this often, on the main thread. macOS tells of a camera that is plugged in only through its run loop."""
    if sys.platform == "darwin":
        with contextlib.suppress(ImportError):
            from Foundation import NSDate, NSRunLoop

            NSRunLoop.currentRunLoop().runUntilDate_(NSDate.date())


def capabilities(device: Path) -> int | None:
    """Video4Linux's flags for a device, or None if it may not be asked. Asking does not start the camera."""
    if sys.platform != "win32":
        import fcntl

        with contextlib.suppress(OSError), os.fdopen(os.open(device, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            return int(_CAPABILITY.unpack(fcntl.ioctl(file, _VIDIOC_QUERYCAP, bytes(_CAPABILITY.size)))[0])
    return None


def _on_linux() -> Iterator[Camera]:
    numbers = (path.name.removeprefix("video") for path in DEVICES.glob("video*"))
    for index in sorted(int(number) for number in numbers if number.isdecimal()):
        about = SYSFS / f"video{index}"
        name, flags = _text(about / "name"), capabilities(DEVICES / about.name)
        # A USB camera has a second device, for its metadata, which gives no pictures.
        films = _text(about / "index") in ("", "0") if flags is None else flags & _VIDEO_CAPTURE and not flags & _IO_MC
        if films and not name.startswith(_PI_CHIP):
            socket = (about / "device").resolve()
            model = [_text(socket.parent / fact) for fact in ("idVendor", "idProduct", "serial")]
            yield _webcam(index, name, model, str(socket), fixed=_text(socket.parent / "removable") == "fixed")


def _on_desktop() -> list[Camera]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        return [
            _webcam(one.index, str(one.name), [f"{part:04x}" for part in (one.vid, one.pid) if part], str(one.path))
            for one in enumerate_cameras(backend())
        ]
    except Exception:  # the first camera can be opened without its name
        return []


def _webcam(index: int, name: str, usb: list[str], socket: str, *, fixed: bool = False) -> Camera:
    """The identity leaves out the socket and the index, since plugging in again may change both."""
    inside = fixed or _BUILT_IN.search(name) or not any(usb)
    short = name.partition(": ")[0] or f"number {index}"  # Linux says it twice: "Integrated Camera: Integrated C"
    identity = IDENTITY + ":".join(filter(None, (name, *usb)))
    if _UNLIKELY.search(name):
        return Camera(identity, short, index, "unlikely", socket)
    return Camera(identity, short, index, "built_in" if inside else "external", socket)


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""

"""Fixtures that put fake cameras in place of this machine's."""

import os
import sys
from types import SimpleNamespace

import cv2
import pytest

from companion.camera import listing, webcams
from companion.camera.frames import as_jpeg
from tests.camera.fakes import Machine, scene
from tests.programs import write_program


@pytest.fixture
def machine(request, tmp_path, monkeypatch):
    machine = Machine(tmp_path, getattr(request, "param", "linux"))
    monkeypatch.setattr(cv2, "VideoCapture", machine.capture)
    monkeypatch.setattr(listing, "DEVICES", machine.dev)
    monkeypatch.setattr(listing, "SYSFS", machine.sys)
    monkeypatch.setattr(listing, "capabilities", lambda device: machine.flags.get(device.name))
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=machine.listed))
    for module in (listing, webcams):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform=machine.platform, stderr=None))
    monkeypatch.setenv("PATH", str(tmp_path))
    return machine


@pytest.fixture
def rpicam(machine, tmp_path):
    """Installs a program that writes JPEGs end to end as `rpicam-vid` does, then runs the given last line."""
    if os.name != "posix":
        pytest.skip("the Pi runs Linux")

    def install(last_line="time.sleep(60)", frames=5):
        (tmp_path / "frames").write_bytes(b"".join(as_jpeg(scene(7, number), 95) for number in range(frames)))
        listing = "Available cameras\n---\n0 : imx708 [4608x2592 10-bit RGGB] (/base/i2c@1/imx708@1a)\n    Modes: "
        source = f"""
import os, sys, time
if "--list-cameras" in sys.argv:
    sys.exit(print({listing if frames else "No cameras available!"!r}))
options = " ".join(sys.argv)
assert all(option in options for option in ("-t 0", " -n ", "--codec mjpeg", "-o -", "--mode 1640:1232"))
print(os.getpid(), file=open({str(tmp_path / "runs")!r}, "a"), flush=True)
print("[0:00:01.0] [1] INFO Camera camera_manager.cpp:327 libcamera", file=sys.stderr)
data = open({str(tmp_path / "frames")!r}, "rb").read()
for start in range(0, len(data), 777):
    os.write(1, data[start:start + 777])
    time.sleep(0.005)
{last_line}
"""
        write_program(tmp_path / "rpicam-vid", source)
        return lambda: [int(pid) for pid in (tmp_path / "runs").read_text().split()]

    return install

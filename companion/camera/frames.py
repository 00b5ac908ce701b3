"""What every source gives: timed frames, from a camera or a file."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game.errors import BadInputError
from companion.game.notice import CameraFault

Pixels = NDArray[np.uint8]  # height x width x BGR
Connection = Generator[Pixels, None, None]  # it waits for each of a camera's frames, and ends when the camera has gone


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    image: Pixels
    t: float  # seconds into a file, or `time.monotonic()` when a live frame arrived
    still: bool = False  # a picture, and so one whole deal
    camera: str | None = None  # the identity of a fixed camera
    placement: int = 0  # counts the times that a live source's view may have become another


@dataclass(frozen=True, slots=True)
class Camera:
    identity: str  # the same after replugging or a restart
    name: str
    index: int = 0  # OpenCV's, or for a ribbon camera rpicam-vid's
    kind: Literal["external", "ribbon", "built_in", "unlikely"] = "external"
    socket: str = ""  # where it is plugged in, if the system lists it


class NoCameraError(BadInputError):
    """No camera gives a picture. With no `fault`, none is there."""

    def __init__(self, message: str, fault: CameraFault | None = None) -> None:
        super().__init__(message)
        self.fault = fault


def thumbnail(image: Pixels) -> Pixels:
    """A cheap summary in which sensor noise has averaged out, and a card still shows."""
    sample = cv2.resize(image, (320, 180), interpolation=cv2.INTER_NEAREST)
    return cast(Pixels, cv2.resize(sample, (80, 45), interpolation=cv2.INTER_AREA))


def shrunk(image: Pixels, longest_side: int) -> Pixels:
    scale = longest_side / max(image.shape[:2])
    if scale >= 1:
        return image
    size = (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    return cast(Pixels, cv2.resize(image, size, interpolation=cv2.INTER_AREA))


def as_jpeg(image: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()

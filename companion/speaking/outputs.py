"""The sound devices: the loudspeaker, a WAV file that runs on game time in its place, and the microphone."""

import contextlib
import ctypes
import queue
import re
import sys
import threading
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import miniaudio
import numpy as np
from numpy.typing import NDArray

from companion.game.errors import BadInputError
from companion.game.notice import Notice
from companion.speaking.pcm import NOTHING, RATE, Sound, wav_writer

PERIOD_MS = 40  # short enough for a prompt time call, long enough that a busy machine does not crackle
DEAD_AFTER = 3.0  # seconds in which the device has asked for nothing
RETRY_EVERY = 3.0
# Without this list miniaudio falls back to a device that is silent, and says nothing of it.
BACKENDS = [miniaudio.Backend[name] for name in ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA")]
_IGNORE_ALSA = ctypes.CFUNCTYPE(None)(lambda: None)
# PulseAudio and PipeWire translate "Dummy Output", and give it this name in every language.
_DUMMY = "auto_null"
# A monitor records what an output plays. Those of outputs that someone has made up may be wired to a microphone.
_MONITOR = re.compile(rf"({_DUMMY}|alsa_output|bluez_).*\.monitor")


class Loudspeaker:
    """The stream stays open between lines, since opening one takes time and HDMI and Bluetooth swallow its start."""

    def __init__(self) -> None:
        self.fault: Notice | None = Notice("no_speaker")  # why nothing can be heard
        self.overhear: Callable[[bytes], None] = lambda _: None  # told of all that is played, silence too
        self._lock = threading.Lock()
        self._unplayed = NOTHING
        self._asked_at = 0.0
        self._tried, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name="loudspeaker", daemon=True)
        self._thread.start()
        self._tried.wait(5)

    @property
    def playing(self) -> bool:
        return bool(len(self._unplayed)) and not self.fault

    def play(self, sound: Sound, t: float) -> None:
        with self._lock:
            # The last line's end may still be waiting; more than a breath of it would make this line late.
            self._unplayed = np.concatenate([np.trim_zeros(self._unplayed[: RATE // 5], "b"), sound])

    def cut(self, t: float) -> None:
        with self._lock:
            tail = self._unplayed[: RATE // 100]
            self._unplayed = (tail * np.linspace(1, 0, len(tail))).astype(np.int16)  # a sudden stop clicks

    def close(self, t: float) -> None:
        self._closed.set()
        self._thread.join(1)

    def _keep_open(self) -> None:
        _hush_alsa()
        while True:
            with contextlib.suppress(miniaudio.MiniaudioError):
                self._play_until_lost()
            self._tried.set()
            if self._closed.wait(RETRY_EVERY):
                return

    def _play_until_lost(self) -> None:
        with miniaudio.PlaybackDevice(
            nchannels=1, sample_rate=RATE, buffersize_msec=PERIOD_MS, backends=BACKENDS, app_name="Countdown Companion"
        ) as device:
            self._unplayed, self._asked_at = NOTHING, time.monotonic()
            samples = self._samples()
            next(samples)
            device.start(samples)
            while time.monotonic() - self._asked_at < DEAD_AFTER:
                # A sound server moves the stream to its dummy output and back, and the stream does not show it.
                if device.backend == "PulseAudio" and _on_the_server("get_playbacks") == [_DUMMY]:
                    self.fault = self.fault or Notice("speaker_lost")
                else:
                    self.fault = None
                self._tried.set()
                if self._closed.wait(DEAD_AFTER / 3):
                    return
            self.fault = Notice("speaker_lost")

    def _samples(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            with self._lock:
                due, self._unplayed = self._unplayed[:count], self._unplayed[count:]
            self._asked_at = time.monotonic()
            self.overhear(pcm := due.tobytes().ljust(2 * count, b"\0"))
            count = yield pcm


class Tape:
    """Second `t` of the file is second `t` of the game. A line is written once it is known where it stops."""

    def __init__(self, path: Path) -> None:
        self.fault: Notice | None = None
        self._path = path
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise BadInputError(f"{path} cannot be written ({error.strerror}); choose another place.") from None
        self._wav = wav_writer(self._file)
        self._unwritten = NOTHING

    def play(self, sound: Sound, t: float) -> None:
        self.cut(t)
        self._unwritten = sound

    def cut(self, t: float) -> None:
        try:
            while not self.fault and (missing := round(t * RATE) - self._wav.tell()) > 0:
                piece = self._unwritten if len(self._unwritten) else np.zeros(RATE * 10, np.int16)
                self._unwritten = NOTHING
                self._wav.writeframes(piece[:missing].tobytes())
        except OSError as error:
            self.fault = Notice("unwritable", f"{self._path} cannot be written ({error.strerror})")
        self._unwritten = NOTHING

    def close(self, t: float) -> None:
        self.cut(t)
        for closing in (self._wav, self._file):
            with contextlib.suppress(OSError):
                closing.close()


Output = Loudspeaker | Tape


def _hush_alsa() -> None:
    """ALSA prints a dozen lines when it finds no sound card."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE_ALSA)


def recording(rate: int) -> Generator[tuple[NDArray[np.float32], float], None, None]:
    """The microphone's samples, each lot with the moment that it came. It ends if there is none, or it goes."""
    arrivals: queue.SimpleQueue[tuple[NDArray[np.float32], float]] = queue.SimpleQueue()

    def receiver() -> Generator[None, bytes, None]:
        while True:
            arrivals.put((np.frombuffer(bytes((yield)), np.float32), time.monotonic()))

    _hush_alsa()
    sources = _on_the_server("get_captures")
    if sources and all(map(_MONITOR.fullmatch, sources)):
        return
    options = {"buffersize_msec": 32, "backends": BACKENDS, "app_name": "Countdown Companion"}
    with (
        contextlib.suppress(miniaudio.MiniaudioError, queue.Empty),
        miniaudio.CaptureDevice(miniaudio.SampleFormat.FLOAT32, 1, rate, **options) as device,
    ):
        next(receiving := receiver())
        device.start(receiving)
        while True:
            yield arrivals.get(timeout=DEAD_AFTER)


def devices(listing: str, backends: list[miniaudio.Backend]) -> list[dict[str, Any]]:
    """`listing` is "get_playbacks" or "get_captures"."""
    try:
        return list(getattr(miniaudio.Devices(backends), listing)())
    except (miniaudio.MiniaudioError, UnicodeError):
        return []


def _on_the_server(listing: str) -> list[str]:
    """A sound server offers stand-ins when there is no speaker or microphone, and they open like real ones."""
    found = devices(listing, [miniaudio.Backend.PULSEAUDIO])
    return [miniaudio.ffi.string(miniaudio.ffi.cast("char *", device["id"])).decode() for device in found]

"""A private PulseAudio server, a recording of what is played to it, and finding lines in that recording."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import threading
import time
import wave
from pathlib import Path

import numpy as np

from companion.speaking.pcm import RATE

INSTALLED = all(map(shutil.which, ("pulseaudio", "parec", "pactl")))
HOP = 110  # samples, 5 ms
SAME_LINE = 0.9  # the likeness above which two sounds are the same words; see test_listening_tells_lines_apart
DEAL = "deal 967 J J 6 8 Q 10 10"
SECONDS = 122  # a round that is just long enough for every call
COUNT = ["One.", "Two.", "Three.", "Four.", "Five.", "Six.", "Seven.", "Eight.", "Nine.", "Ten."]
CALLS = {120: "Two minutes left.", 60: "One minute left.", 30: "Thirty seconds left."}
CALLS |= {left: COUNT[left - 1] for left in range(10, 0, -1)}


class PulseServer:
    """Its one sink is a null sink. Programs reach it through `environment`."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="pulse"))  # short, as a socket's path must be
        self.environment = {"PULSE_SERVER": f"unix:{self.folder}/socket", "PULSE_COOKIE": f"{self.folder}/cookie"}
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        own = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self.folder))
        modules = [
            f"module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1",
            f"module-null-sink sink_name=table rate={RATE} channels=1 norewinds=1",
        ]
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        command += ["--realtime=no", "--high-priority=no", *(f"--load={module}" for module in modules)]
        self._process = subprocess.Popen(command, env={"PATH": os.environ["PATH"], **own}, stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + 60
        ask = ["pactl", "list", "short", "sinks"]
        while b"table" not in subprocess.run(ask, env=os.environ | self.environment, capture_output=True).stdout:
            assert time.monotonic() < deadline and self._process.poll() is None, "PulseAudio did not start"
            time.sleep(0.05)

    def control(self, *words):
        subprocess.run(["pactl", *words], env=os.environ | self.environment, check=True, capture_output=True)

    def stop(self):
        self._process.kill()
        self._process.wait()

    @contextlib.contextmanager
    def recording(self):
        command = [
            "parec",
            "-d",
            "table.monitor",
            "--format=s16le",
            f"--rate={RATE}",
            "--channels=1",
            "--latency-msec=20",
        ]
        with subprocess.Popen(command, env=os.environ | self.environment, stdout=subprocess.PIPE) as parec:
            try:
                recording = Recording(parec.stdout)
                yield recording
                time.sleep(0.4)
            finally:
                parec.terminate()
                recording.reader.join()


class Recording:
    def __init__(self, pipe):
        self._data = bytearray()
        self._arrivals = []  # (seconds recorded so far, time.monotonic())
        self._flowing = threading.Event()
        self.reader = threading.Thread(target=self._read, args=(pipe,))
        self.reader.start()
        self._flowing.wait(30)

    @property
    def sound(self):
        return np.frombuffer(bytes(self._data[: len(self._data) // 2 * 2]), np.int16)

    def clock_at(self, second):
        """When that second of the recording had reached this process, by the promptest delivery near it."""
        return second + min(clock - recorded for recorded, clock in self._arrivals if abs(recorded - second) < 1)

    def _read(self, pipe):
        while chunk := os.read(pipe.fileno(), 1 << 16):
            self._data += chunk
            self._arrivals.append((len(self._data) / 2 / RATE, time.monotonic()))
            self._flowing.set()


def read_wav(file):
    with wave.open(file if hasattr(file, "read") else str(file)) as wav:
        assert (wav.getnchannels(), wav.getsampwidth(), wav.getframerate()) == (1, 2, RATE)
        return np.frombuffer(wav.readframes(wav.getnframes()), np.int16)


def energy(sound):
    """A busy machine leaves gaps in a recording, and they do not change this."""
    return float(np.square(sound, dtype=np.float64).sum())


def spectrogram(sound):
    """eSpeak never makes quite the same samples twice, so sounds are compared by their spectra."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(sound.astype(np.float32), 256), 512)[::HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(512).astype(np.float32))) ** 2
    bands = np.add.reduceat(power, np.unique(np.geomspace(6, 200, 24).astype(int)), axis=1)
    return bands**0.15


def likeness(line, heard):
    """For each place in the spectrogram `heard`, from -1 to 1: how like the line the sound that starts there is."""
    wanted = spectrogram(np.trim_zeros(line)).astype(np.float64)
    wanted -= wanted.mean()
    heard = np.pad(heard.astype(np.float64), ((0, len(wanted)), (0, 0)))
    match = sum(np.correlate(heard[:, band], wanted[:, band]) for band in range(wanted.shape[1]))
    total, squares = (np.convolve(values.sum(axis=1), np.ones(len(wanted)), "valid") for values in (heard, heard**2))
    return match / np.sqrt(((squares - total**2 / wanted.size).clip(0) + 1) * (wanted**2).sum())


def find_in_order(lines, sound, synthesiser):
    """The second at which each line is heard, each after the end of the one before."""
    heard, at, seconds = spectrogram(sound), 0, []
    for text in lines:
        line = synthesiser.sound(text, wait=True)
        scores = likeness(line, heard[at:])
        assert scores.max() > SAME_LINE, f"{text!r} is not heard after {at * HOP / RATE:.1f} s ({scores.max():.2f})"
        first = int(np.argmax(scores > max(SAME_LINE, scores.max() - 0.02)))
        at += first + int(scores[first : first + 20].argmax())
        seconds.append(at * HOP / RATE)
        at += int(0.9 * len(np.trim_zeros(line)) / HOP)
    return seconds

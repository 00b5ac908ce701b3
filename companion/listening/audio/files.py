"""Sound as the listener keeps it: mono samples from -1 to 1, at Whisper's rate."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import miniaudio
import numpy as np
import soxr
from numpy.typing import NDArray

from companion.game.errors import BadInputError

Audio = NDArray[np.float32]
RATE = 16_000
_LONGEST_RECORDING = 600  # seconds
_FORMATS = ("wav", "flac", "mp3", "vorbis")


def resampled(samples: NDArray[np.int16] | Audio, rate: int) -> Audio:
    scaled = samples.astype(np.float32) / (32768 if samples.dtype == np.int16 else 1)
    return np.asarray(soxr.resample(scaled, rate, RATE), np.float32)


def levelled(audio: Audio) -> Audio:
    """At one loudness, since players sit near and far."""
    return audio * (0.5 / max(float(np.abs(audio).max(initial=0)), 1e-4))


def load_recording(path: Path) -> Audio:
    blocks, samples = [np.zeros(0, np.float32)], 0
    for block in stream_recording(path):
        if (samples := samples + len(block)) > _LONGEST_RECORDING * RATE:
            raise BadInputError(f"{path} is over ten minutes long; give a recording of one working.")
        blocks.append(block)
    return np.concatenate(blocks)


def stream_recording(path: Path) -> Iterator[Audio]:
    """In blocks of about a tenth of a second. The format is told from the content, whatever the file is called."""
    try:
        path.open("rb").close()
    except OSError as error:
        raise BadInputError(f"Cannot open {path} ({error.strerror}); check the name.") from None
    for name in _FORMATS:
        with contextlib.suppress(miniaudio.MiniaudioError, ZeroDivisionError, OSError, UnicodeError):
            about = getattr(miniaudio, f"{name}_get_file_info")(str(path))
            channels, rate = about.nchannels, about.sample_rate
            stream = miniaudio.stream_file(str(path), miniaudio.SampleFormat.FLOAT32, channels, rate, rate // 10)
            return _converted(stream, channels, rate)
    raise BadInputError(f"{path} is not a recording that I can read; use WAV, FLAC or MP3.")


def _converted(stream: Iterator[bytes], channels: int, rate: int) -> Iterator[Audio]:
    resampler = soxr.ResampleStream(rate, RATE, 1)
    with contextlib.suppress(miniaudio.DecodeError):  # a recording that was cut off ends there
        for block in stream:
            samples = np.nan_to_num(np.frombuffer(block, np.float32)).clip(-1e4, 1e4)
            yield resampler.resample_chunk(_mixed(samples.reshape(-1, channels)))
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _mixed(channels: Audio) -> Audio:
    """Channels that are wired in opposite phase would cancel, and then the loudest stands alone."""
    mix, loudest = channels.mean(axis=1), channels[:, np.square(channels).sum(axis=0).argmax()]
    return np.asarray(mix if np.square(mix).sum() > 0.1 * np.square(loudest).sum() else loudest, np.float32)

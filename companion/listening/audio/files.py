"""Sound as the listener keeps it: mono samples from -1 to 1, at Whisper's rate."""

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
    """The format is told from the content, whatever the file is called."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise BadInputError(f"Cannot open {path} ({error.strerror}); check the name.") from None
    for name in _FORMATS:
        try:
            about = getattr(miniaudio, f"{name}_get_info")(content)
            if about.duration > _LONGEST_RECORDING:
                raise BadInputError(f"{path} is over ten minutes long; give a recording of one working.")
            sound = miniaudio.decode(content, miniaudio.SampleFormat.FLOAT32, about.nchannels, about.sample_rate)
        except (miniaudio.MiniaudioError, ZeroDivisionError):
            continue
        channels = np.nan_to_num(np.frombuffer(sound.samples, np.float32)).reshape(-1, about.nchannels)
        return resampled(_mixed(channels), about.sample_rate)
    raise BadInputError(f"{path} is not a recording that I can read; use WAV, FLAC or MP3.")


def _mixed(channels: Audio) -> Audio:
    """Channels that are wired in opposite phase would cancel, and then the loudest stands alone."""
    mix, loudest = channels.mean(axis=1), channels[:, np.square(channels).sum(axis=0).argmax()]
    return np.asarray(mix if np.square(mix).sum() > 0.1 * np.square(loudest).sum() else loudest, np.float32)

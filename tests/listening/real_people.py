"""Recordings of real people, from Debian's asterisk-core-sounds-en, its -g722 and pocketsphinx-testdata."""

import functools
import gzip
import random
import re
import subprocess
from pathlib import Path

import numpy as np

from companion.listening.audio.files import load_recording
from companion.listening.whisper.words import spelled_out
from companion.working.text.numbers import NUMBER_WORDS

_PROMPTS, _SCRIPT = (
    Path("/usr/share/asterisk/sounds/en"),
    "/usr/share/doc/asterisk-core-sounds-en/core-sounds-en.txt.gz",
)
_SPHINX = Path("/usr/share/pocketsphinx/test/data")


def steps(count=40):
    """Spliced from one woman's single words. The totals are random."""
    rng = random.Random(0)
    files = {word: f"digits/{value}" for word, value in NUMBER_WORDS.items() if value < 100}
    files |= {"plus": "letters/plus", "minus": "digits/minus", "equals": "letters/equals"}
    for _ in range(count):
        first, second, total = (spelled_out(rng.randrange(1, most)) for most in (100, 11, 100))
        text = f"{first} {rng.choice(['plus', 'minus'])} {second} equals {total}"
        yield text, np.concatenate([_trimmed(_prompt(files[word])) for word in text.split()])


def sentences():
    """The same woman's telephone prompts, a man naming playing cards, and a man reading a novel."""
    listed = re.findall(
        r"^([\w-]+): ([A-Z][a-z ,']{20,70}[.?])$", gzip.decompress(Path(_SCRIPT).read_bytes()).decode(), re.M
    )
    for name, text in listed[::2]:
        if (_PROMPTS / f"{name}.g722").exists():
            yield text, _prompt(name)
    for script in ("cards/cards.transcription", "librivox/transcription"):
        for text, name in re.findall(r"<s> (.+?) +</s> \((.+)\)", (_SPHINX / script).read_text(encoding="utf-8")):
            yield text, _at_the_table(load_recording((_SPHINX / script).with_name(f"{name}.wav")))


def _trimmed(audio):
    loud = np.flatnonzero(np.abs(audio) > 0.005)
    return audio[loud[0] : loud[-1] + 1]


@functools.cache
def _prompt(name):
    command = ["ffmpeg", "-v", "error", "-i", _PROMPTS / f"{name}.g722", "-f", "f32le", "-"]
    return _at_the_table(np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, np.float32))


def _at_the_table(audio):
    return audio * (0.05 / audio.std())

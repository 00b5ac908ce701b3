"""Says lines one after another, on the game's clock, without ever making the game wait."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from companion.game.notice import Notice
from companion.speaking.outputs import Loudspeaker, Output, Tape
from companion.speaking.pcm import RATE, Sound, as_wav, at_volume, estimated_seconds
from companion.speaking.tts_client import START_SECONDS, Synthesiser
from companion.speaking.voices import Voice, piper_model

PATIENCE = 8.0  # seconds that a line waits for a running engine, before it is left to the captions


@dataclass(frozen=True, slots=True)
class Started:
    text: str
    t: float


@dataclass(frozen=True, slots=True)
class Ended:
    text: str
    t: float
    cut: bool


Report = Started | Ended | Notice


class Speaker:
    """A line that cannot be sounded still takes its time, so the game goes at one pace with or without sound."""

    def __init__(self, voice: Voice, synthesiser: Synthesiser, output: Output | None, *, fast: bool = False) -> None:
        self.voice, self._synthesiser, self._output, self._fast = voice, synthesiser, output, fast
        self._quiet = False
        self._listener: Callable[[bytes], None] = lambda _: None
        self._waiting: deque[tuple[str, float]] = deque()  # each line, and when it was asked for
        self._speaking: str | None = None
        self._free_at = self._starting_at = float("-inf")
        self._reports: list[Report] = []
        self._told: set[str] = set()

    @property
    def busy(self) -> bool:
        return self._speaking is not None or bool(self._waiting)

    @property
    def next_change(self) -> float | None:
        """The game time at which the present line or sound ends."""
        return self._free_at if self.busy else None

    def say(self, text: str, now: float) -> None:
        self._waiting.append((text, now))
        self.prepare([text])
        self._advance(now)

    def play(self, sound: Sound, now: float) -> None:
        """A sound that is not speech. The next line waits for it, and it is left out if it would cover a line."""
        if self._output and self.audible and not self.busy:
            self._output.play(at_volume(sound, self.voice.volume), now)
            self._free_at = now + len(sound) / RATE

    def hush(self, now: float) -> None:
        """Cuts the present line short, and drops those that wait."""
        dropped, self._waiting = [text for text, _ in self._waiting], deque()
        self._advance(now)
        if self._speaking is not None:
            dropped.insert(0, self._speaking)
        if self._free_at > now:
            self._speaking, self._free_at = None, now
            if self._output:
                self._output.cut(now)
        self._reports += [Ended(text, now, cut=True) for text in dropped]

    def prepare(self, texts: Iterable[str]) -> None:
        if self.audible:
            self._synthesiser.prepare(texts)

    def poll(self, now: float) -> list[Report]:
        self._advance(now)
        reports, self._reports = self._reports, []
        return reports

    def wav(self, text: str) -> bytes | None:
        """The line as a WAV file, for a page that plays speech itself. It waits, and any thread may call it."""
        sound = self._synthesiser.sound(text, wait=True)
        return None if sound is None else as_wav(at_volume(sound, self.voice.volume))

    def overhear(self, listener: Callable[[bytes], None]) -> None:
        """It is given the loudspeaker's samples as they go, on the sound's own thread."""
        self._listener = listener
        if isinstance(self._output, Loudspeaker):
            self._output.overhear = listener

    def use_voice(self, voice: Voice, model: Path | None) -> None:
        """From the next line on. Any thread may call it, and it waits while a named voice is loaded."""
        if (voice.name, voice.rate) != (self.voice.name, self.voice.rate):
            old, self._synthesiser = self._synthesiser, Synthesiser(voice, model)
            old.close()
        self.voice = voice

    def set_quiet(self, quiet: bool) -> None:
        """Any thread may call it, and it waits while a loudspeaker is opened. A sound file is always written."""
        if self._output is None and not (quiet or self._fast):
            self._output = Loudspeaker()
            self.overhear(self._listener)
        if isinstance(self._output, Loudspeaker):
            self._quiet = quiet
            if quiet:
                self._output.cut(0)

    def close(self, now: float) -> None:
        if self._output:
            self._output.close(now)
        self._synthesiser.close()

    @property
    def audible(self) -> bool:
        return self._output is not None and not (self._output.fault or self._quiet)

    def _advance(self, now: float) -> None:
        if self._output and not self._quiet and (fault := self._output.fault):
            self._tell_once(fault)
        while True:
            if self._speaking is not None and self._free_at <= now:
                self._reports.append(Ended(self._speaking, self._free_at, cut=False))
                self._speaking = None
            if self._free_at > now or not self._waiting or not self._start(*self._waiting[0], now):
                return

    def _start(self, text: str, asked_at: float, now: float) -> bool:
        due = max(asked_at, self._free_at)
        sound = self._sound(text) if self.audible else None
        if sound is None and self.audible:
            if self._synthesiser.starting and now - due < START_SECONDS:
                self._starting_at = now
            if not (self._fast or self._synthesiser.broken or now - max(due, self._starting_at) > PATIENCE):
                return False
            if self._synthesiser.model:
                self._tell_once(Notice("plain_voice"))
                self.use_voice(replace(self.voice, name=None), None)
                self._free_at = due if self._fast else now  # the usual voice gets the same patience
                return self._start(text, asked_at, now)
            self._tell_once(Notice("no_voice"))
        t = now if self.audible and not self._fast else due
        if self._output and sound is not None:
            self._output.play(at_volume(sound, self.voice.volume), t)
        self._speaking, self._free_at = self._waiting.popleft()[0], t + self._length(text, sound)
        self._reports.append(Started(text, t))
        return True

    def _sound(self, text: str) -> Sound | None:
        synthesiser = self._synthesiser
        sound = synthesiser.sound(text, wait=self._fast)
        return self._sound(text) if sound is None and synthesiser is not self._synthesiser else sound

    def _length(self, text: str, sound: Sound | None) -> float:
        return estimated_seconds(text, self.voice.rate) if sound is None else len(sound) / RATE

    def _tell_once(self, notice: Notice) -> None:
        if notice.code not in self._told:
            self._told.add(notice.code)
            self._reports.append(notice)


def open_speaker(
    voice: Voice, *, voices_folder: Path, quiet: bool = False, fast: bool = False, audio_out: Path | None = None
) -> Speaker:
    synthesiser = Synthesiser(voice, piper_model(voice.name, voices_folder))
    try:
        output = Tape(audio_out) if audio_out else None if quiet or fast else Loudspeaker()
    except BaseException:
        synthesiser.close()
        raise
    return Speaker(voice, synthesiser, output, fast=fast)

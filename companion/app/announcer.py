"""Keeps the lines that wait to be said, so that a time call can cut in without losing them."""

from collections import deque
from collections.abc import Callable
from itertools import takewhile

from companion.game.notice import Notice
from companion.game.rules import RULE_SETS
from companion.referee.effects import Say
from companion.referee.lines import Cue, Line, ThinkingEnds, TimeCall, Won, time_call
from companion.speaking import sounds
from companion.speaking.pcm import Sound
from companion.speaking.speaker import Ended, Speaker, Started
from companion.speaking.voices import Voice
from companion.wording.devices import notice_sentence
from companion.wording.sentences import sentence

_MOST_WAITING = 30


class Announcer:
    def __init__(
        self, speaker: Speaker, spoke: Callable[[Started | Ended], None], warn: Callable[[str, str], None]
    ) -> None:
        self._speaker, self._spoke, self._warn = speaker, spoke, warn
        self._waiting: deque[Say] = deque()
        self._present: Say | None = None
        self._calls_prepared_in: Voice | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._speaker.busy

    @property
    def next_change(self) -> float:
        return self._speaker.next_change or float("inf")

    def say(self, say: Say, now: float) -> None:
        if _counts_down(say.line) and (self._speaker.voice.countdown != "spoken" or self._saying_a_kept_line):
            if self._speaker.voice.countdown == "ticks":
                self._speaker.play(sounds.TICK, now)
        elif say.urgent:
            self._cut_in(say, now)
        elif not (say.aside and say in self._waiting):  # a key that is held down is answered once
            self._speaker.prepare([sentence(say.line)])
            ahead = takewhile(lambda one: one.reply or one.urgent or not say.reply, self._waiting)
            self._waiting.insert(len(list(ahead)), say)
        if len(self._waiting) > _MOST_WAITING:  # of lines that are all to be kept, so many are a flood
            self._waiting.remove(min(self._waiting, key=lambda one: one.keep))

    def hush(self, now: float) -> None:
        self._waiting = deque(say for say in self._waiting if say.keep)
        if not self._saying_a_kept_line:
            self._speaker.hush(now)

    def carry_on(self, now: float) -> None:
        self._listen(now)
        if self._waiting and not self._speaker.busy:
            self._present = self._waiting.popleft()
            if (sound := _sound_before(self._present.line)) is not None:
                self._speaker.play(sound, now)
            self._speaker.say(sentence(self._present.line), now)
            self._listen(now)
        voice = self._speaker.voice if self._speaker.audible else None
        if voice != self._calls_prepared_in:  # behind the first lines, and long before they are due
            self._calls_prepared_in = voice
            calls = [time_call(seconds, rules) for rules in RULE_SETS.values() for seconds in rules.time_calls]
            self._speaker.prepare(map(sentence, calls))

    @property
    def _saying_a_kept_line(self) -> bool:
        return self._speaker.busy and self._present is not None and self._present.keep

    def _cut_in(self, say: Say, now: float) -> None:
        self._listen(now)
        if self._speaker.busy and self._present and not self._present.urgent and not _counts_down(say.line):
            self._waiting.appendleft(self._present)
        self._speaker.hush(now)
        self._waiting.appendleft(say)

    def _listen(self, now: float) -> None:
        for report in self._speaker.poll(now):
            if isinstance(report, Notice):
                self._warn(report.code, notice_sentence(report))
            else:
                self._spoke(report)


def _counts_down(line: Line) -> bool:
    return isinstance(line, TimeCall) and line.counting


def _sound_before(line: Line) -> Sound | None:
    match line:
        case ThinkingEnds(ending="clock") | Cue.TIME_UP:
            return sounds.BUZZER
        case Won():
            return sounds.WIN
    return None

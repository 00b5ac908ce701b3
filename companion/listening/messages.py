"""What passes between the game and the process that listens. It sends times on the monotonic clock."""

import math
from typing import Literal

import msgspec

from companion.game.round import Round
from companion.game.rules import CARDS, RuleSet

Topic = Literal["commands", "calls", "names", "numbers", "large", "deal", "offer", "working", "read_back"]


class Message(msgspec.Struct, frozen=True, tag=True):
    pass


class WorkingSoFar(Message, frozen=True):
    """A working so far, and the round that it is for."""

    round: Round
    aim: int
    typed: str
    pieces: tuple[tuple[str, ...], ...]


class Expectation(Message, frozen=True):
    topic: Topic = "commands"
    players: tuple[str, ...] = ()
    rules: RuleSet = CARDS
    woken: bool = False  # the wake word has just been said by itself
    asked: bool = False  # a move waits for a yes or a no
    progress: WorkingSoFar | None = None


class Sounded(Message, frozen=True):
    """What the loudspeaker has just been given."""

    pcm: bytes
    at: float


class Transcript(Message, frozen=True):
    text: str
    confidence: float = 0.0  # the log of the probability that these were the words


class Heard(Message, frozen=True):
    """One utterance."""

    transcripts: tuple[Transcript, ...]  # the likeliest first; a noise may have none
    start: float = 0.0
    end: float = 0.0
    level: float = 0.0  # at its loudest, in dB

    @property
    def text(self) -> str:
        return self.transcripts[0].text if self.transcripts else ""

    def texts(self, least: float = -math.inf) -> list[str]:
        return [one.text for one in self.transcripts if one.confidence > least]


class Speaking(Message, frozen=True):
    """Someone is speaking. It is sent about once a second."""

    level: float


class Microphone(Message, frozen=True):
    working: bool
    silent: bool = False  # it opens, and gives exact zeros


class Pulse(Message, frozen=True):
    """The recogniser has not hung."""


class Broken(Message, frozen=True):
    """The process keeps failing. It is still started again, now and then."""


News = Heard | Speaking | Microphone | Pulse | Broken

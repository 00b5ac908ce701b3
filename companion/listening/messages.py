"""What passes between the game and the process that listens. It sends times on the monotonic clock."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from companion.game.round import Round
from companion.game.rules import CARDS, RuleSet

Topic = Literal["commands", "calls", "names", "numbers", "large", "draw", "working", "read_back"]


class Message(msgspec.Struct, frozen=True, tag=True):
    pass


class Progress(Message, frozen=True):
    """A working so far, and the round that it is for."""

    round: Round
    aim: int
    pieces: tuple[tuple[str, ...], ...]


class Expectation(Message, frozen=True):
    topic: Topic = "commands"
    players: tuple[str, ...] = ()
    rules: RuleSet = CARDS
    hand_size: int = CARDS.hand_size  # as it lies on the table, which may be a card too many
    woken: bool = False  # the wake word has just been said by itself
    progress: Progress | None = None


class Sounded(Message, frozen=True):
    """What the loudspeaker has just been given."""

    pcm: bytes
    at: float


class Transcript(Message, frozen=True):
    text: str
    score: float = 0.0  # the log of its probability, by Whisper
    fit: float = 0.0  # the same by Whisper and the speller together
    spelled: float = 0.0  # and by the speller alone, against the likeliest letters


class Heard(Message, frozen=True):
    """One utterance."""

    free: Transcript  # in any words at all
    hearings: tuple[Transcript, ...] = ()  # in the words that the game expects, the best fit first
    start: float = 0.0
    end: float = 0.0

    def joined_by(self, more: Iterable[Transcript]) -> "Heard":
        hearings = sorted((*self.hearings, *more), key=lambda one: -one.fit)
        return msgspec.structs.replace(self, hearings=tuple(hearings))


class Began(Message, frozen=True):
    """Someone has started to speak."""


class Microphone(Message, frozen=True):
    working: bool
    silent: bool = False  # it opens, and gives exact zeros


class Pulse(Message, frozen=True):
    """The recogniser has not hung."""


class Broken(Message, frozen=True):
    """The process keeps failing. It is still started again, now and then."""


News = Heard | Began | Microphone | Pulse | Broken

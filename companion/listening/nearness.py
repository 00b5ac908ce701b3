"""Tells a player who speaks to the companion from the talk around the table, by how loud each is."""

from collections import deque

from companion.listening.messages import Heard

_TALK_LASTS, _PLAYERS_LAST = 8.0, 60.0  # seconds for which each is remembered
_NO_PAUSE = 0.5  # seconds
SAME_VOICE, OTHER_VOICE, _BELOW_PLAYER = 6.0, 10.0, 12.0  # dB


class Nearness:
    def __init__(self) -> None:
        self._talk: deque[Heard] = deque(maxlen=50)
        self._player: Heard | None = None  # the last that was meant for the companion

    def was_talk(self, heard: Heard) -> None:
        self._talk.append(heard)

    def was_player(self, heard: Heard) -> None:
        self._player = heard
        if heard in self._talk:
            self._talk.remove(heard)

    def has_talk(self, now: float) -> bool:
        return bool(self._talk_before(now))

    def is_within_talk(self, heard: Heard) -> bool:
        """Whether it follows talk with no pause, and does not stand out from it."""
        follows = bool(self._talk) and heard.start - self._talk[-1].end < _NO_PAUSE
        return follows and not self.stands_out(heard.level, heard.start)

    def stands_out(self, level: float, now: float) -> bool:
        """Whether it is well above any talk, and not far below the players."""
        talk = [level + SAME_VOICE for level in self._talk_before(now)]
        return all(level > least for least in (*talk, *self._below_player(_BELOW_PLAYER, now)))

    def is_player(self, level: float, now: float) -> bool:
        """Whether it stands out, or is as loud as the player who spoke last."""
        return self.stands_out(level, now) or any(level > least for least in self._below_player(SAME_VOICE, now))

    def _talk_before(self, now: float) -> list[float]:
        return [one.level for one in self._talk if one.start < now < one.end + _TALK_LASTS]

    def _below_player(self, decibels: float, now: float) -> list[float]:
        return [self._player.level - decibels] if self._player and now - self._player.end < _PLAYERS_LAST else []

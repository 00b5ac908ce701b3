"""Speech for a command that is not a game."""

import time

from companion.cli.output import complain
from companion.game.notice import Notice
from companion.speaking.speaker import open_speaker
from companion.speaking.voices import Voice
from companion.storage.home import home
from companion.storage.settings import Settings
from companion.wording.devices import notice_sentence


class Narrator:
    def __init__(self, settings: Settings, *, quiet: bool = False) -> None:
        voice = Voice(settings.voice, settings.rate, settings.volume)
        self._speaker = open_speaker(voice, voices_folder=home() / "voices", quiet=quiet)

    def say(self, text: str) -> None:
        """It returns at once, and the line goes on only while `keep_talking` or `recite` is called."""
        self._speaker.say(text, time.monotonic())

    def recite(self, *sentences: str) -> None:
        """It returns when these, and any before them, have been said."""
        for sentence in sentences:
            self.say(sentence)
        self.keep_talking()
        while self._speaker.busy and self._speaker.audible:
            time.sleep(0.05)
            self.keep_talking()

    def keep_talking(self) -> None:
        for report in self._speaker.poll(time.monotonic()):
            if isinstance(report, Notice):
                complain(notice_sentence(report))

    def close(self) -> None:
        self._speaker.close(time.monotonic())

"""The game's voice: a speaker that follows the settings."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from companion.app.clocks import GameClock
from companion.app.startup.new_or_resume import Request
from companion.game.errors import BadInputError
from companion.speaking.speaker import Speaker, open_speaker
from companion.speaking.voices import Voice, model_file
from companion.storage.home import home
from companion.storage.settings import Settings, Warn, following_changes

_FOLLOWED = ("voice", "rate", "volume", "countdown", "quiet")


@contextmanager
def game_speaker(request: Request, settings: Settings, clock: GameClock, warn: Warn) -> Iterator[Speaker]:
    speaker, changing = _open(request, settings, warn), threading.Lock()

    def follow(changes: Mapping[str, object]) -> None:
        nonlocal settings
        with changing, suppress(BadInputError):  # a voice that will not load leaves the present one
            usual = {name: getattr(Settings(), name) for name in _FOLLOWED if name in changes}
            settings = replace(settings, **usual).overridden(**{name: changes[name] for name in usual})
            name = settings.voice if "voice" in changes else speaker.voice.name
            voice = Voice(name, settings.rate, settings.volume, settings.countdown)
            if voice != speaker.voice:
                speaker.use_voice(voice, model_file(voice.name, home() / "voices"))
            if "quiet" in changes:
                speaker.set_quiet(settings.quiet)

    try:
        with following_changes(follow):
            yield speaker
    finally:
        speaker.close(clock.t)


def _open(request: Request, settings: Settings, warn: Warn) -> Speaker:
    """A natural voice that was stored and has gone, as after a new installation, does not stop a game."""
    voice, folder = Voice(settings.voice, settings.rate, settings.volume, settings.countdown), home() / "voices"
    try:
        return open_speaker(
            voice, voices_folder=folder, quiet=settings.quiet, fast=request.fast, audio_out=request.audio_out
        )
    except BadInputError as error:
        stored_piper = model_file(voice.name, folder) and request.settings.get("voice") is None
        if not (voice.name and (request.unattended or stored_piper)):
            raise
        warn(f"{error} I will use the usual voice.")
        return _open(request, replace(settings, voice=None), warn)

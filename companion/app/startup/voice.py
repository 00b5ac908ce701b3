"""The game's voice: the offer of a natural one, and a speaker that follows the settings."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from companion.app.clocks import GameClock
from companion.app.startup.new_or_resume import Request
from companion.app.terminal.question import ask_yes_or_no
from companion.downloads import progress_bar
from companion.game.errors import BadInputError
from companion.speaking import natural_voice
from companion.speaking.speaker import Speaker, open_speaker
from companion.speaking.voices import NATURAL, Voice, model_file
from companion.storage.home import home
from companion.storage.settings import Settings, Warn, following_changes, remember

OFFER = f"Shall I speak in a more natural voice? I would fetch {natural_voice.MEGABYTES} MB, once."
_FOLLOWED = ("voice", "rate", "volume", "countdown", "quiet")


@contextmanager
def game_speaker(
    request: Request, settings: Settings, clock: GameClock, warn: Warn, *, offer: bool
) -> Iterator[Speaker]:
    """`offer` is for a first game with someone at the keyboard."""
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
            if offer and not settings.voice and speaker.audible and not request.audio_out and ask_yes_or_no(OFFER):
                choose_natural_voice(warn)
            yield speaker
    finally:
        speaker.close(clock.t)


def choose_natural_voice(warn: Warn) -> bool:
    """It waits, with its progress on the terminal. The usual voice stays if it fails."""
    try:
        with progress_bar() as progress:
            natural_voice.prepare(home() / "voices", progress)
    except BadInputError as error:
        warn(f"{error} I will use the usual voice.")
        return False
    remember(warn, voice=NATURAL)
    return True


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

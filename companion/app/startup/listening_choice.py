"""Whether a game listens: the flags, the remembered choice, and the offer before the first game."""

import contextlib
import sys
from functools import partial
from pathlib import Path

from companion.app.addons import AddOn, Plug, Services
from companion.app.asking import plug_asking
from companion.app.startup.new_or_resume import Request
from companion.app.terminal.question import ask_yes_or_no
from companion.game.errors import BadInputError
from companion.listening.whisper import download
from companion.referee.events import Noticed
from companion.referee.state import State
from companion.storage.home import home
from companion.storage.settings import Settings, remember
from companion.wording.listening import how_to_call

_OFFER = "Shall I listen, so that you can call and show your working aloud? I would fetch 290 MB, once."
_TOO_FAST = "A game that does not wait cannot use the microphone; leave out --fast, or give --audio-in."


class _Reminder(AddOn):
    """Says one sentence, after the game's opening words."""

    watches = False

    def __init__(self, sentence: str, services: Services) -> None:
        self._sentences, self._services = [sentence], services

    def turn(self, state: State) -> None:
        if self._sentences:
            self._services.inbox.post(Noticed(self._sentences.pop()))


def listening_plugs(request: Request, settings: Settings, *, from_file: bool, typing: bool, first: bool) -> list[Plug]:
    """A file or the demo is listened to only when the flag asks, since nobody need be at the table."""
    if request.audio_in:
        return [_recording_plug(request.audio_in, request, settings)]
    asked, at_a_table = request.settings.get("listen"), not (from_file or request.demo or request.fast)
    wanted = settings.listen if at_a_table else asked
    if wanted is None and at_a_table and download.installed():
        wanted = asked = _offer(typing, first)
    if asked is not None and not request.demo:
        remember(_tell, listen=asked, **_own_model(request))
    reminder = how_to_call(settings.rule_set, typing)
    if wanted and request.fast:
        _tell(_TOO_FAST)
    elif wanted:
        try:
            folder = download.prepared_model(settings.listen_model, home() / "listening", _tell)
        except BadInputError as error:
            _tell(str(error))
        else:
            from companion.app.listening import plug_listening

            return [partial(plug_listening, folder, reminder, settings.listen_model)]
    asking = partial(plug_asking, settings.listen_model)
    if asked is None and not (at_a_table and (typing or first)):
        return [asking]
    return [asking, lambda services: contextlib.nullcontext(_Reminder(reminder, services))]


def _recording_plug(file: Path, request: Request, settings: Settings) -> Plug:
    """The recording is what was asked for, so the game does not go on without it. Nothing is remembered."""
    if request.settings.get("listen") is False:
        raise BadInputError("--audio-in and --no-listen cannot both hold; give one of them.")
    download.check_installed()
    from companion.app.listening import plug_recording
    from companion.listening.audio.files import stream_recording
    from companion.listening.file_listener import FileListener
    from companion.listening.recogniser import Recogniser

    blocks = stream_recording(file)
    if request.audio_out and request.audio_out.exists() and request.audio_out.samefile(file):
        raise BadInputError(f"--audio-out would overwrite {file}; give it another name.")
    recogniser = Recogniser(download.prepared_model(settings.listen_model, home() / "listening", _tell))
    return partial(plug_recording, FileListener(recogniser, blocks, wait=request.fast), settings.listen_model)


def _own_model(request: Request) -> dict[str, object]:
    return {"listen_model": folder} if (folder := request.settings.get("listen_model")) else {}


def _offer(typing: bool, first: bool) -> bool | None:
    """With no answer the game starts without listening, and the offer is made again next time."""
    if not typing:
        if first:
            _tell("I can also listen, so that you call and show your working aloud; start me with --listen.")
        return None
    return ask_yes_or_no(_OFFER)


def _tell(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)

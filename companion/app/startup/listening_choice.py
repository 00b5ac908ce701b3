"""Whether a game listens. It follows the setting in mid-game too, and plays on while the speech model is fetched."""

import importlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from companion.app.addons import AddOn, Plug, Services
from companion.app.asking import plug_asking
from companion.app.json_events import Json
from companion.app.startup.new_or_resume import Request
from companion.downloads import BackgroundDownload, NoNetworkError, Progress
from companion.game.errors import BadInputError
from companion.listening.whisper import download
from companion.referee.actions import Ask
from companion.referee.events import Noticed
from companion.referee.state import State
from companion.referee.view import View
from companion.speaking.speaker import Ended, Started
from companion.storage.home import home
from companion.storage.settings import Settings, following_changes, remember
from companion.wording.listening import how_to_call

RETRY_SECONDS = 60  # a Pi may join the Wi-Fi long after it has started
_FETCHING = "I am fetching what I need to listen. You can play meanwhile."
_TOO_FAST = "A game that does not wait cannot use the microphone; leave out --fast, or give --audio-in."


class ListeningSwitch(AddOn):
    """Holds the listener, or else what answers typed requests. A file or the demo listens only if the flag asks."""

    watches = False

    def __init__(self, request: Request, settings: Settings, *, from_file: bool, typing: bool, first: bool) -> None:
        self._own, self._store, self._fast = settings.listen_model, home() / "listening", request.fast
        self._recording = request.audio_in and _recording_plug(request.audio_in, request, settings)
        self._download = BackgroundDownload(self._prepare)
        self._held, self._listener = ExitStack(), AddOn()
        self._model: Path | None = None  # while listening is wanted, once it is here
        self._model_in_use: Path | None = None
        self._told, self._tried_at = set[str](), 0.0
        asked, at_a_table = request.settings.get("listen"), not (from_file or request.demo or request.fast)
        self._wanted_at_first = bool(settings.listen if at_a_table else asked)
        self._how_to_call = how_to_call(settings.rule_set, typing)
        self._reminds = asked is not None or (at_a_table and (typing or first))
        if asked is not None and not (request.demo or request.audio_in):
            own = {"listen_model": folder} if (folder := request.settings.get("listen_model")) else {}
            remember(_tell, listen=asked, **own)
        if first and at_a_table and settings.listen is None and not (request.web or request.audio_in):
            _tell("I can also listen, so that you call and show your working aloud; start me with --listen.")

    @contextmanager
    def plug(self, services: Services) -> Iterator[AddOn]:
        self._services = services
        with self._held:
            if self._recording:
                yield self._held.enter_context(self._recording(services))
                return
            with following_changes(self._follow):
                self._follow({"listen": self._wanted_at_first})
                self._change_listener()
                yield self
                self._download.cancel()

    def to_json(self) -> Json:
        """Any thread may call it."""
        fetched = self._own or download.speech_folder(None, self._store)
        news = self._download.to_json(on=lambda: bool(self._model), megabytes=0 if fetched else download.MEGABYTES)
        return news if download.installed() and not (self._fast or self._recording) else news | {"state": "unavailable"}

    def adorn(self, view: View) -> View:
        return self._listener.adorn(view)

    def spoke(self, line: Started | Ended) -> None:
        self._listener.spoke(line)

    def asked(self, ask: Ask, state: State) -> None:
        self._listener.asked(ask, state)

    def turn(self, state: State) -> None:
        if self._model != self._model_in_use and not self._listener.pending:
            self._change_listener()
        if self._reminds and not self._model_in_use:
            self._services.inbox.post(Noticed(self._how_to_call))
        self._reminds = False
        self._follow_the_download(self._services.clock.t)
        self._listener.turn(state)
        self.attending, self.pending = self._listener.attending, self._listener.pending

    def _follow(self, changes: Mapping[str, object]) -> None:
        if "listen" not in changes:
            return
        self._told.clear()
        if not changes["listen"]:
            self._download.cancel()
            self._model = None
        elif self._fast:
            _tell(_TOO_FAST)
        else:
            try:
                download.check_installed()
                self._model = download.speech_folder(self._own, self._store)
            except BadInputError as error:
                self._download.fault = error
                return
            if not self._model:
                self._download.start()

    def _prepare(self, progress: Progress) -> None:
        def tell(sentence: str) -> None:
            if self._is_news(sentence):
                _tell(sentence)

        model = download.prepared_model(self._own, self._store, tell, progress)
        importlib.import_module("companion.app.listening")  # or the game's thread would wait for it
        with self._download.unless_cancelled():
            self._model = model

    def _follow_the_download(self, t: float) -> None:
        fault = self._download.fault
        if self._download.done and self._is_news(_FETCHING):
            self._services.inbox.post(Noticed(_FETCHING))
        if fault and self._is_news(str(fault)):
            self._services.tell({"event": "warning", "problem": "no_listener", "message": str(fault)})
            self._services.inbox.post(Noticed(f"I cannot listen yet. {fault}"))
        if not isinstance(fault, NoNetworkError):
            self._tried_at = t
        elif t - self._tried_at > RETRY_SECONDS:
            self._download.start()

    def _is_news(self, sentence: str) -> bool:
        """A download that is tried again and again says each thing once."""
        new = sentence not in self._told
        self._told.add(sentence)
        return new

    def _change_listener(self) -> None:
        self._held.close()
        self._model_in_use, plug = self._model, partial(plug_asking, self._own)
        if self._model_in_use:
            from companion.app.listening import plug_listening

            plug = partial(plug_listening, self._model_in_use, self._how_to_call, self._own)
        self._listener = self._held.enter_context(plug(self._services))
        self.attending = self._listener.attending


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


def _tell(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)

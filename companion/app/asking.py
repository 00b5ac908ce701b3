"""Requests in a running game: it loads the model that understands them, and does what the dialogue decides."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from dataclasses import replace
from threading import Thread

from companion.app.addons import AddOn, Services
from companion.app.inbox import Requested
from companion.game.errors import BadInputError
from companion.listening.commands.phrases import REQUESTS
from companion.listening.requests import outcomes as o
from companion.listening.requests.dialogue import Dialogue
from companion.listening.requests.matching import Matcher
from companion.listening.whisper import download
from companion.referee.actions import Ask
from companion.referee.events import Event, Replied, Shown
from companion.referee.state import State
from companion.referee.view import View
from companion.solver import solve_without
from companion.storage.home import home
from companion.wording import discussion
from companion.wording import requests as say

_LONGEST_STOP = 3.0  # seconds
_STEPS = {"volume": (1.4, 0.1, 2.0), "rate": (1.15, 100, 300)}  # the factor of each step, the least and the most


class AskingAddOn(AddOn):
    watches = False

    def __init__(self, own_model: str | None, services: Services) -> None:
        self._own_model, self._services, self._dialogue = own_model, services, Dialogue()
        # For the last request to take effect, and each with whether it must wait for the model too.
        self._waiting: deque[tuple[Ask, bool]] = deque()
        self._request: str | None = None  # the one that is being carried out
        self._job: Thread | None = None
        self._closed = False

    def asked(self, ask: Ask, state: State) -> None:
        request = self._dialogue.parse(ask.text, state)
        if needs_model := not request.meaning_among(REQUESTS):
            self._load_model()
        self._waiting.append((ask, needs_model))
        self._answer_next(state)

    def adorn(self, view: View) -> View:
        return replace(view, question=self._dialogue.question)

    def turn(self, state: State) -> None:
        self._dialogue.follow(state, self._services.clock.t)
        if not self._services.inbox:
            self._answer_next(state)
        self.pending = bool(self._waiting) or self._busy

    def close(self) -> None:
        """The process would abort if it ended while a thread was inside onnxruntime."""
        self._closed = True
        if self._job:
            self._job.join(_LONGEST_STOP)

    def _check_open(self) -> None:
        if self._closed:
            raise CancelledError

    @property
    def _busy(self) -> bool:
        return self._job is not None and self._job.is_alive()

    def _answer_next(self, state: State) -> None:
        if self._waiting and not (self._busy and self._waiting[0][1]):
            self._carry_out(self._dialogue.request(self._waiting.popleft()[0], state, self._services.clock.t))
        self.pending |= bool(self._waiting) or self._busy

    def _load_model(self) -> None:
        def load() -> None:
            store = home() / "listening"
            try:
                folder = download.meaning_folder(store, self._own_model) or download.meaning_model(store, self._mention)
                self._dialogue.matcher = Matcher(folder, self._check_open)
            except CancelledError:
                pass
            except BadInputError as error:
                self._mention(str(error))

        if not (self._dialogue.matcher or self._busy):
            self._start(load)

    def _mention(self, sentence: str) -> None:
        """A game that does not wait has nobody at the table."""
        if self._services.clock.fast:
            print(sentence, file=sys.stderr, flush=True)
        else:
            self._services.inbox.post(Replied(sentence))

    def _start(self, job: Callable[[], None]) -> None:
        if self._services.clock.fast:
            job()
        else:
            self._job = self._services.inbox.spawn("requests", job)

    def _carry_out(self, outputs: Iterable[o.Output]) -> None:
        self._request = None
        for output in outputs:
            match output:
                case o.Understood(text, meaning):
                    self._request = text
                    self._services.tell({"event": "understood", "text": text, "meaning": meaning})
                case o.ChangeVoice():
                    self._change_voice(output)
                case o.ChangeCountdown(countdown):
                    self._services.remember(countdown=countdown)
                    self._say(say.COUNTDOWNS[countdown])
                case o.Listen(on):
                    self._listen(on)
                case o.SolveWithout():
                    self._solve(output, self._request or "")
                case o.CheckWorking():
                    self._say(say.WORKING_BY_HAND)
                case event:
                    self._post(event)

    def _change_voice(self, change: o.ChangeVoice) -> None:
        (factor, least, most), old = _STEPS[change.setting], getattr(self._services.speaker.voice, change.setting)
        new = min(max(old * factor, least), max(old, most)) if change.up else max(old / factor, min(old, least))
        new = round(new) if change.setting == "rate" else round(new, 2)
        self._services.remember(**{change.setting: new})
        self._say(say.voice_changed(change.setting, change.up, new != old))

    def _listen(self, on: bool) -> None:
        if on:
            self._services.remember(listen=True)
        self._say(say.WILL_LISTEN if on else say.NOT_LISTENING)

    def _solve(self, job: o.SolveWithout, request: str) -> None:
        def solve() -> None:
            answer = solve_without(job.round, job.operations)
            shown = Shown(answer, discussion.done_without(answer, job.operations))
            self._services.inbox.post(Requested(request, shown))

        self._start(solve)

    def _say(self, sentence: str) -> None:
        self._post(Replied(sentence))

    def _post(self, event: Event) -> None:
        self._services.inbox.post(event if self._request is None else Requested(self._request, event))


@contextmanager
def plug_asking(own_model: str | None, services: Services) -> Iterator[AddOn]:
    with closing(AskingAddOn(own_model, services)) as addon:
        yield addon

"""The listener's place in a running game."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.app.addons import AddOn, Services
from companion.app.asking import AskingAddOn
from companion.listening.client import Listener
from companion.listening.commands.own_voice import OwnVoice
from companion.listening.conversation import Conversation
from companion.listening.dictation.dictation import warm_up
from companion.listening.messages import Broken, Heard, Microphone, Speaking
from companion.referee.events import Noticed
from companion.referee.state import State
from companion.referee.view import Listening, View
from companion.speaking.speaker import Ended, Started
from companion.wording import listening as say
from companion.wording import requests

if TYPE_CHECKING:  # it loads the recogniser, which a game with a microphone leaves to a child process
    from companion.listening.file_listener import FileListener

_SHOWN = 200  # letters


class ListeningAddOn(AskingAddOn):
    def __init__(
        self, listener: "Listener | FileListener", how_to_call: str, own_model: str | None, services: Services
    ) -> None:
        super().__init__(own_model, services)
        self._listener, self._how_to_call, self._stopped = listener, how_to_call, False
        self._conversation, self._own_voice = Conversation(self._dialogue), OwnVoice()
        self._listening = Listening("off")
        self.pending = listener.pending
        self.attending = self._live = isinstance(listener, Listener)  # until it is known that there is no microphone
        if self._live:
            warm_up()
        self._load_model()

    def adorn(self, view: View) -> View:
        return replace(super().adorn(view), listening=self._listening)

    def spoke(self, line: Started | Ended) -> None:
        now = self._services.clock.t
        self._own_voice.started(line.text, now) if isinstance(line, Started) else self._own_voice.ended(now)

    def turn(self, state: State) -> None:
        super().turn(state)
        now, conversation = self._services.clock.t, self._conversation
        self._carry_out(conversation.follow(state, now))
        self._listener.expect(conversation.expectation(state, now))
        # Each is heard in the game that the last left.
        while not self._services.inbox and (news := self._listener.next(now)):
            match news:
                case _ if self._stopped:
                    pass
                case Speaking(level=level):
                    self._carry_out(conversation.speaking(level, state, now))
                case Heard() if not self._own_voice.said(news):
                    self._hear(self._own_voice.without_tail(news), state, now)
                case Microphone(working=True):
                    self._start_listening(state)
                case Microphone(silent=silent):
                    self._go_deaf("no_microphone", say.SILENT_MICROPHONE if silent else say.NO_MICROPHONE)
                case Broken():
                    self._go_deaf("no_listener", say.BROKEN)
        self.pending |= self._listener.pending

    def _hear(self, heard: Heard, state: State, now: float) -> None:
        """Table talk is shown for a moment, and is never an event, since events are kept in replays."""
        outputs = self._conversation.hear(heard, state, now, self._own_voice.covers(heard))
        text = self._conversation.understood[-_SHOWN:]
        self._listening = replace(self._listening, heard=text)
        if outputs:
            self._services.tell({"event": "heard", "text": text})
        self._carry_out(outputs)

    def _start_listening(self, state: State) -> None:
        if self._listening.state != "listening":
            self._listening, self.attending = Listening("listening"), self._live
            self._services.tell({"event": "listening"})
            self._carry_out([Noticed(say.started(state.rules))])
            if not (state.roster.names or state.results or state.offered or state.options.practice):
                self._carry_out(self._dialogue.ask_who_is_playing(self._services.clock.t))

    def _listen(self, on: bool) -> None:
        """The game closes the microphone when the setting changes. A recording changes no setting."""
        self._stopped, self._listening = not on, Listening("listening" if on else "off")
        if self._live:
            self._services.remember(listen=on)
        self._say(requests.LISTENING if on else requests.STOPPED)

    def _go_deaf(self, problem: str, message: str) -> None:
        if self._listening.state != "deaf":
            self._listening, self.attending = Listening("deaf"), False
            self._services.tell({"event": "warning", "problem": problem, "message": message})
            self._carry_out([Noticed(self._how_to_call)])


@contextmanager
def plug_listening(model: Path, how_to_call: str, own_model: str | None, services: Services) -> Iterator[AddOn]:
    with closing(Listener(model)) as ear, closing(ListeningAddOn(ear, how_to_call, own_model, services)) as addon:
        services.speaker.overhear(ear.sounded)
        yield addon


@contextmanager
def plug_recording(listener: "FileListener", own_model: str | None, services: Services) -> Iterator[AddOn]:
    with closing(listener), closing(ListeningAddOn(listener, "", own_model, services)) as addon:
        yield addon

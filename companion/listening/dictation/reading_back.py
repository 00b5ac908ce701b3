"""Hears one player's working: it confirms each total, and reads back a step that fails or is in doubt."""

from collections.abc import Callable
from dataclasses import replace

from companion.listening.commands.patterns import match
from companion.listening.commands.phrases import NO, WAIT
from companion.listening.dictation.dictation import Dictation
from companion.listening.messages import Heard, WorkingSoFar
from companion.listening.whisper.words import words_of, written
from companion.referee import actions as a
from companion.referee.events import Event, Noticed
from companion.wording import listening as say
from companion.wording.reasons import message


class Examiner:
    def __init__(
        self, dictation: Dictation, near_enough: Callable[[int], bool] = lambda _: False, checking: bool = False
    ) -> None:
        self._dictation, self._near_enough, self._checking = dictation, near_enough, checking
        self.asking = ""  # the question that waits for a yes or a no
        self.understood = ""

    @property
    def progress(self) -> WorkingSoFar:
        return self._dictation.progress

    @property
    def begun(self) -> bool:
        return bool(self._dictation.draft.pieces)

    @property
    def unfinished(self) -> bool:
        return self._dictation.draft.standing == "unfinished"

    def not_caught(self) -> Noticed:
        if self._dictation.draft.standing != "good":
            self._dictation.deny()
        return Noticed(say.step_not_caught(self._dictation.values))

    def hear(self, heard: Heard, answer: bool | None) -> list[Event] | None:
        """None for table talk. `answer` is what it says, if it is a yes or a no."""
        dictation, before, self.understood = self._dictation, self._dictation.draft, heard.text
        if answer and before.doubtful:
            dictation.draft, self.asking = replace(before, doubtful=False), ""
            return self._reply()
        if answer and self.asking:
            return self._hand_in()
        if answer is False and before.pieces and (self.asking or match(f"{NO}+", words_of(heard.text)) is not None):
            return self._take_back()
        if match(f"{WAIT}+", words_of(heard.text)) is not None:
            return []
        if answer or not dictation.take(heard):
            return None
        if not (before.pieces or dictation.draft.pieces) or dictation.draft.standing == "unreadable":
            dictation.draft = before  # it may be talk, and if nothing follows it the conversation says so
            return None
        if before.doubtful and dictation.draft.standing != "good":  # it was said again, and is not a next step
            dictation.draft = before
            dictation.drop_last()
            dictation.take(heard)
        self.asking, self.understood = "", " ".join(map(written, dictation.draft.pieces[-1:]))
        return self._reply()

    def _reply(self) -> list[Event]:
        draft, value, aim = self._dictation.draft, self._dictation.value, self._dictation.aim
        if not draft.verdict:
            return [Noticed(say.STARTING_AGAIN)]
        if draft.standing == "failing" or draft.doubtful:
            return self._ask(say.read_back(written(draft.pieces[-1])))
        if draft.standing == "ambiguous":
            return [Noticed(message(draft.verdict))]
        if draft.standing == "unreadable" or (draft.standing == "unfinished" and draft.done):
            return [self.not_caught()]
        if draft.standing == "unfinished":
            return []
        if value == aim or (value and self._near_enough(value)) or (draft.done and self._checking):
            return self._hand_in()
        if draft.done:
            return self._ask(say.wrong_total(self._dictation.values, aim))
        return [Noticed(say.total(self._dictation.values))]

    def _ask(self, question: str) -> list[Event]:
        self.asking = question
        return [Noticed(question)]

    def _hand_in(self) -> list[Event]:
        self.asking = ""
        return [a.Working(self._dictation.text[:2000])]

    def _take_back(self) -> list[Event]:
        """A total that was wrong in the end may have gone wrong at any step."""
        if self.asking and self._dictation.draft.standing == "good" and not self._dictation.draft.doubtful:
            self._dictation.start_again()
        else:
            self._dictation.deny()
        self.asking = ""
        return [Noticed(say.step_misheard(self._dictation.values))]

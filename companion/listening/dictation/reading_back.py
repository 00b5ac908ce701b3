"""Hears one player's working: it confirms each total, and reads back whatever would go against the player."""

from companion.listening.commands.patterns import match
from companion.listening.commands.phrases import NO, WAIT, YES
from companion.listening.dictation.dictation import Dictation
from companion.listening.messages import Heard, Progress
from companion.listening.whisper.weighing import behind, ranked
from companion.listening.whisper.words import words_of, written
from companion.referee import actions as a
from companion.referee.events import Event, Noticed
from companion.wording import listening as say
from companion.wording.reasons import message

_SURE_YES, _SURE_NO = 1.0, 3.0  # a wrong yes costs the call, and a wrong no only a moment


class Examiner:
    def __init__(self, dictation: Dictation, checking: bool = False) -> None:
        self._dictation, self._checking = dictation, checking
        self.asking = ""  # the question that waits for a yes or a no
        self.understood = ""

    @property
    def progress(self) -> Progress:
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
        return Noticed(say.step_not_caught(self._dictation.value))

    def hear(self, heard: Heard) -> list[Event] | None:
        """None for table talk."""
        answer, self.understood = self.answer_in(heard), heard.free.text
        if answer and self.asking:
            return self._hand_in()
        if answer is False and self._dictation.draft.pieces:
            return self._take_back()
        if match(f"{WAIT}+", words_of(heard.free.text)) is not None:
            return []
        if answer is not None or not self._dictation.take(heard):
            return None
        self.asking, self.understood = "", " ".join(map(written, self._dictation.draft.pieces[-1:]))
        return self._reply()

    def answer_in(self, heard: Heard) -> bool | None:
        for hearing in ranked(heard)[:2]:
            words, gap = words_of(hearing.text), behind(hearing, heard)
            if gap < _SURE_YES and match(f"{YES}+", words) is not None:
                return True
            if gap < _SURE_NO and match(f"{NO}+", words) is not None:
                return False
        return None

    def _reply(self) -> list[Event]:
        draft, value, aim = self._dictation.draft, self._dictation.value, self._dictation.aim
        if not draft.verdict:
            return [Noticed(say.STARTING_AGAIN)]
        if draft.standing == "failing":
            return self._ask(say.read_back(written(draft.pieces[-1])))
        if draft.standing == "ambiguous":
            return [Noticed(message(draft.verdict))]
        if draft.standing == "unreadable" or (draft.standing == "unfinished" and draft.done):
            return [self.not_caught()]
        if draft.standing == "unfinished":
            return []
        if value == aim or (draft.done and self._checking):
            return self._hand_in()
        if draft.done:
            return self._ask(say.wrong_total(value, aim))
        return [Noticed(say.total(value))]

    def _ask(self, question: str) -> list[Event]:
        self.asking = question
        return [Noticed(question)]

    def _hand_in(self) -> list[Event]:
        self.asking = ""
        return [a.Working(self._dictation.draft.text[:2000])]

    def _take_back(self) -> list[Event]:
        """A total that was wrong in the end may have gone wrong at any step."""
        if self.asking and self._dictation.draft.standing == "good":
            self._dictation.start_again()
        else:
            self._dictation.deny()
        self.asking = ""
        return [Noticed(say.step_misheard(self._dictation.value))]

"""The listener's side of the game: what it expects, and what it does with each utterance. It does no I/O."""

import math
from dataclasses import replace

from companion.listening.commands import commands
from companion.listening.commands.commands import Match
from companion.listening.commands.phrases import CheckWorking, Meaning, Name, NamePhrases
from companion.listening.commands.topics import bare_phrases
from companion.listening.dictation.dictation import Dictation
from companion.listening.dictation.reading_back import Examiner
from companion.listening.messages import Expectation, Heard, Topic
from companion.referee import actions as a
from companion.referee.action_table import why_not
from companion.referee.events import Event, Noticed
from companion.referee.phases import Declaring, Hearing, Thinking
from companion.referee.round.deadlines import deadline_of, seconds_left
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.wording import listening as say

_AWAKE = 5.0  # seconds for which the wake word holds, if it is said by itself
_LONGEST_CALL_DELAY = 30.0
_PATIENCE = 90.0  # seconds without a step, after which talk no longer holds a hearing open
_ASK_AGAIN, _REPORT_MISS = 7.0, 4.0  # seconds of silence after a question, and after words that were no step
_CHECK_ENDS, _HALVES_APART = 30.0, 15.0
_NEAR = 250  # a number further than this from the target needs the wake word to be a declaration


class Conversation:
    """Times are on one clock of the caller's choosing."""

    def __init__(self) -> None:
        self._examiner: Examiner | None = None
        self._floor: object = None  # whose working is being taken, and for what
        self._woken_at = self._progress_at = -math.inf
        self._asked_again = self._missed = False
        self._half: tuple[Meaning | None, float] = (None, 0.0)  # of a declaration
        self.understood = ""  # the last utterance, as it was taken

    def expectation(self, state: State, now: float) -> Expectation:
        hand = len(layout_in_hand(state).hand) or state.rules.hand_size
        woken = now - self._woken_at < _AWAKE
        progress = self._examiner.progress if self._examiner else None
        return Expectation(self._topic(state), state.roster.names, state.rules, hand, woken, progress)

    def follow(self, state: State, now: float) -> list[Event]:
        """Called on every turn of the game."""
        phase, play = state.phase, state.play
        hearing = (phase.player, phase.number) if isinstance(phase, Hearing) and phase.player is not None else None
        floor = play and (play.id, play.round, play.over, play.ruling, hearing)
        if floor != self._floor:
            self._floor, self._progress_at, self._missed = floor, now, False
            self._examiner = _examiner(state, hearing[1]) if hearing else None
        if not self._examiner or state.paused_at is not None:
            return []
        if not hearing and now - self._progress_at > _CHECK_ENDS:
            self._examiner = None
        if self._examiner and self._examiner.asking:
            return self._await_answer(state)
        return self._report_miss(state, now) if hearing and self._missed else []

    def speech_began(self, state: State, now: float) -> list[Event]:
        return [a.Busy()] if isinstance(state.phase, Hearing) and now - self._progress_at < _PATIENCE else []

    def hear(self, heard: Heard, state: State, now: float, over_own_voice: bool = False) -> list[Event]:
        expected, self.understood = self.expectation(state, now), heard.free.text
        woken, self._woken_at = heard.start - self._woken_at < _AWAKE, -math.inf
        if commands.only_wakes(heard):
            self._woken_at = heard.end
        elif (woken or commands.addressed(heard)) and (reading := commands.command_in(heard, expected)):
            return self._done(reading, heard.start, state, now)
        elif commands.named_outright(heard):
            return [Noticed(say.NOT_CAUGHT, asked_for=True)]
        if reading := self._bare(heard, expected, state):
            return self._done(reading, heard.start, state, now)
        events = self._examiner.hear(heard) if self._examiner else None
        self._missed = self._missed or not over_own_voice  # or it would keep on asking its own echo to speak again
        if self._examiner and events is not None:
            self._missed = self._examiner.unfinished
            self._progress_at, self._asked_again, self.understood = now, False, self._examiner.understood
            return [a.Busy(), *(replace(one, asked_for=True) if isinstance(one, Noticed) else one for one in events)]
        if expected.topic in ("calls", "numbers") and (call := commands.call_beside_talk(heard, expected)):
            return self._done(*call, state, now)
        return []

    def _topic(self, state: State) -> Topic:
        if self._examiner:
            return "read_back" if self._examiner.asking else "working"
        match state.phase:
            case Thinking():
                return "calls"
            case Hearing():
                return "names"
            case Declaring():
                return "numbers"
        if why_not(state, a.Large) is None:
            return "large"
        return "draw" if state.table.backs_at_offer is not None and why_not(state, a.Draw) is None else "commands"

    def _bare(self, heard: Heard, expected: Expectation, state: State) -> Match | None:
        """What would only be refused is taken for table talk."""
        if self._examiner and self._examiner.asking and self._examiner.answer_in(heard) is not None:
            return None
        begun = self._examiner and self._examiner.begun
        last = state.moves[-1].action if state.moves and not begun else None
        phrases = bare_phrases(expected) | NamePhrases(expected.players).put_right(last if state.open_play else None)
        readings = commands.calls_in(heard, phrases, expected.topic)
        return next((reading for reading in readings if _in_place(reading.meant[0], state)), None)

    def _done(self, reading: Match, spoken_at: float, state: State, now: float) -> list[Event]:
        events: list[Event] = []
        self.understood = reading.text
        for meaning in reading.meant:
            match meaning:
                case CheckWorking():
                    events.append(self._begin_check(state, now))
                case Name() | a.Declare() if isinstance(state.phase, Declaring):
                    events += self._declare(meaning, state, now)
                case a.Call():
                    events.append(replace(meaning, ago=min(max(0.0, now - spoken_at), _LONGEST_CALL_DELAY)))
                case a.Repeat() if self._examiner and self._examiner.asking:
                    events.append(Noticed(self._examiner.asking))
                case a.Action():
                    events.append(meaning)
        return events

    def _declare(self, half: Name | a.Declare, state: State, now: float) -> list[Event]:
        """The name and the number may come apart, in either order."""
        (earlier, then), self._half = self._half, (half, now)
        both = {type(one): one for one in (earlier if now - then < _HALVES_APART else None, half)}
        name, declared = both.get(Name), both.get(a.Declare)
        if not isinstance(declared, a.Declare):
            return []
        if declared.player is None and isinstance(name, Name):
            declared = replace(declared, player=name.player)
        if declared.player is None and state.roster.lone_player is None:
            return [Noticed(say.who_has(declared.number))]
        self._half = (None, now)
        return [declared]

    def _begin_check(self, state: State, now: float) -> Event:
        if not self._examiner and not (state.play and state.play.over):
            return Noticed(say.CHECK_LATER)
        self._examiner = self._examiner or _examiner(state, state.present.round.target, checking=True)
        self._progress_at = now
        return Noticed(say.GO_AHEAD, asked_for=True)

    def _await_answer(self, state: State) -> list[Event]:
        """A step that was read back and never confirmed may have been misheard, so it does not cost the call."""
        assert self._examiner
        if not self._asked_again and state.idle > _ASK_AGAIN:
            self._asked_again = True
            return [Noticed(say.asked_again(self._examiner.asking))]
        return _dropped_in_time(state)

    def _report_miss(self, state: State, now: float) -> list[Event]:
        """What passed for table talk may have been a step, and then the player is waiting for its total."""
        assert self._examiner
        if state.idle > _REPORT_MISS and now - self._progress_at < _PATIENCE:
            self._missed = False
            return [a.Busy(), self._examiner.not_caught()]
        return _dropped_in_time(state)


def _dropped_in_time(state: State) -> list[Event]:
    """Just before the referee would rule against the call."""
    due = (deadline := deadline_of(state)) and seconds_left(state, deadline) <= 1
    return [a.Nobody()] if due and why_not(state, a.Nobody) is None else []


def _examiner(state: State, aim: int, checking: bool = False) -> Examiner:
    return Examiner(Dictation(state.present.round, aim), checking)


def _in_place(action: Meaning, state: State) -> bool:
    if isinstance(action, a.Action) and why_not(state, type(action)):
        return False
    if isinstance(action, a.Declare):
        return abs(action.number - state.present.round.target) <= _NEAR
    if isinstance(action, a.Call) and isinstance(state.phase, Hearing):
        return action.player is not None
    return True

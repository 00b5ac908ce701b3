"""The listener's side of the game: what it expects, and what it does with each utterance. It does no I/O."""

import math
from dataclasses import replace

from companion.listening.commands import commands
from companion.listening.commands.commands import Match
from companion.listening.commands.phrases import CheckWorking, Meaning, Name, NamePhrases
from companion.listening.commands.topics import bare_phrases
from companion.listening.declaring import Declarations
from companion.listening.dictation.dictation import Dictation, is_whole_step
from companion.listening.dictation.reading_back import Examiner
from companion.listening.messages import Expectation, Heard, Topic
from companion.listening.nearness import Nearness
from companion.referee import actions as a
from companion.referee.action_table import why_not
from companion.referee.events import Event, Noticed
from companion.referee.phases import Declaring, Hearing, Thinking
from companion.referee.round.deadlines import deadline_of, seconds_left
from companion.referee.round.scoring import on_target
from companion.referee.round_state import Claim
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.wording import listening as say

_AWAKE = 5.0  # seconds for which the wake word holds, if it is said by itself
_LONGEST_CALL_DELAY = 30.0
_PATIENCE = 90.0  # seconds without progress, after which talk no longer holds a deadline off
_UNHEARD = 20.0  # seconds before a timeout in which any talk may have been the caller
_CHECK_ENDS = 30.0
_ASK_AGAIN = 7.0  # seconds of silence after a question
_AFTER_ANSWER, _AFTER_STEP = 2.5, 4.0  # seconds after words that were not caught, in case more are coming
_STILL_SPEAKING, _LONGEST_ANSWER = 2.0, 4.0
_AS_LOUD = 6.0  # dB
_MOST_APOLOGIES = 2  # for one question, since it may all be chat
_QUESTIONS = ("names", "numbers", "large")


class Conversation:
    """Times are the game's."""

    def __init__(self) -> None:
        self._nearness, self._declarations = Nearness(), Declarations()
        self._examiner: Examiner | None = None
        self._awaited: object = None  # what the game is waiting to hear
        self._woken_at = self._progress_at = self._talk_at = self._speaking_at = -math.inf
        self._missed: Heard | None = None  # words that seemed to be an answer, and were not understood
        self._apologies, self._asked_again = 0, False
        self.understood = ""  # the last utterance, as it was taken

    def expectation(self, state: State, now: float) -> Expectation:
        hand = len(layout_in_hand(state).hand) or state.rules.hand_size
        woken = now - self._woken_at < _AWAKE
        progress = self._examiner.progress if self._examiner else None
        return Expectation(self._topic(state), state.roster.names, state.rules, hand, woken, progress)

    def follow(self, state: State, now: float) -> list[Event]:
        """Called on every turn of the game."""
        phase, play = state.phase, state.play
        hearing = (phase.player, phase.number, phase.steps) if isinstance(phase, Hearing) else None
        declared = isinstance(phase, Declaring) and (len(state.present.declarations),)
        awaited = play and (play.id, play.round, play.over, play.ruling, hearing, declared)
        if awaited != self._awaited:
            self._awaited, self._progress_at, self._missed, self._apologies = awaited, now, None, 0
            self._examiner = (
                _examiner(state, phase) if isinstance(phase, Hearing) and phase.player is not None else None
            )
            self._declarations = self._declarations if declared else Declarations()
        if not hearing and now - self._progress_at > _CHECK_ENDS:
            self._examiner = None
        if state.paused_at is not None:
            return []
        if now - self._speaking_at < _STILL_SPEAKING:  # so it does not cut in
            return self._spare_the_caller(state, now) if self._examiner else []
        if self._examiner and self._examiner.asking:
            return self._await_answer(self._examiner.asking, state, now)
        if self._missed:
            return self._report_miss(self._missed, state, now)
        return self._spare_the_caller(state, now) if self._examiner and now - self._talk_at < _UNHEARD else []

    def speaking(self, level: float, state: State, now: float) -> list[Event]:
        """No warning or timeout cuts into a player's words. A caller may sit far off, so then any voice counts."""
        self._speaking_at = now if self._nearness.is_player(level, now) else self._speaking_at
        deadline = deadline_of(state)
        if not deadline or seconds_left(state, deadline) > deadline.grace + 2 or state.idle < 0.5:
            return []
        counts = isinstance(state.phase, Hearing) or self._nearness.stands_out(level, now)
        return [a.Busy()] if counts and now - self._progress_at < _PATIENCE else []

    def hear(self, heard: Heard, state: State, now: float, over_own_voice: bool = False) -> list[Event]:
        self.understood, expected = heard.text, self.expectation(state, now)
        stands_out = self._nearness.stands_out(heard.level, heard.start) and not over_own_voice
        is_player = self._nearness.is_player(heard.level, heard.start)
        woken = is_player and heard.start - self._woken_at < _AWAKE
        events = self._command(heard, expected, stands_out, is_player, woken, state, now)
        if events is None:
            events = self._answer(heard, expected, stands_out, is_player, state, now)
        if events is not None:
            self._nearness.was_player(heard)
            self._missed = heard if self._examiner and self._examiner.unfinished else None
            return events
        self._nearness.was_talk(heard)
        self._talk_at = self._talk_at if over_own_voice else heard.end
        if self._missed and not self._examiner and not stands_out and heard.level > self._missed.level - _AS_LOUD:
            # A number that was heard again with its first digits starts where they did. Anything else is chat going on.
            self._missed = heard if heard.start < self._missed.end else None
        elif self._examiner and is_player and not over_own_voice:
            self._missed = heard
        elif stands_out and (woken or expected.topic in _QUESTIONS) and heard.end - heard.start < _LONGEST_ANSWER:
            self._missed = heard if heard.transcripts else None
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
        if (state.deals_itself or not state.options.camera) and why_not(state, a.DealForMe) is None:
            return "deal"  # at a card table the word is said to the dealer
        asked = state.table.sight and state.table.sight.problem in state.table.remarks
        if asked and why_not(state, a.Confirm) is None:
            return "confirm"
        return "draw" if state.table.backs_at_offer is not None and why_not(state, a.Draw) is None else "commands"

    def _command(
        self,
        heard: Heard,
        expected: Expectation,
        stands_out: bool,
        is_player: bool,
        woken: bool,
        state: State,
        now: float,
    ) -> list[Event] | None:
        """None unless it is the wake word, or follows it."""
        if commands.only_wakes(heard, stands_out):
            self._woken_at = heard.end
            return []
        if (woken or commands.addressed(heard)) and (reading := commands.command_in(heard, expected, is_player)):
            self._woken_at = -math.inf
            return self._done(reading, heard.start, state, now)
        if commands.named_outright(heard):
            return [Noticed(say.NOT_CAUGHT, asked_for=True)]
        return None

    def _answer(
        self, heard: Heard, expected: Expectation, stands_out: bool, is_player: bool, state: State, now: float
    ) -> list[Event] | None:
        """What needs no wake word. None for table talk."""
        examiner, answer = self._examiner, commands.yes_or_no(heard) if is_player else None
        if answer is not None and self._declarations.asking(now):
            return _unhurried(self._declarations.answered(answer, state, now), state)
        answers_it = answer is not None and examiner and examiner.asking
        near = stands_out or (is_player and (expected.topic == "names" or self._declarations.lacks_a_name(now)))
        in_talk = expected.topic == "names" and self._nearness.is_within_talk(heard)
        readings = [] if answers_it or in_talk else self._bare(heard, expected, near, state)
        if readings:
            self._declarations.heard_at(heard.level)
        if readings and isinstance(readings[0].meant[0], a.Declare):
            doubtful = commands.in_doubt(readings[0], heard, self._nearness.has_talk(heard.start))
            self.understood, events = self._declarations.choose(readings, near, doubtful, state, now)
            return _unhurried(events, state) or None
        if readings:
            return self._done(readings[0], heard.start, state, now)
        begins = (stands_out and commands.may_begin_working(heard)) or is_whole_step(heard)
        attended = is_player if examiner and examiner.begun else begins
        if examiner and attended and (replies := examiner.hear(heard, answer)) is not None:
            self._progress_at, self._asked_again, self.understood = now, False, examiner.understood
            replies = [replace(one, asked_for=True) if isinstance(one, Noticed) else one for one in replies]
            return [*_busy(state), *replies]
        if expected.topic in ("calls", "numbers") and (call := commands.call_beside_talk(heard, expected)):
            return self._done(*call, state, now)
        return None

    def _bare(self, heard: Heard, expected: Expectation, near: bool, state: State) -> list[Match]:
        """What would only be refused is taken for table talk."""
        begun = self._examiner and self._examiner.begun
        last = state.moves[-1].action if state.moves and state.open_play and not begun else None
        phrases = bare_phrases(expected) | NamePhrases(expected.players).put_right(last)
        readings = [*commands.calls_in(heard, phrases, expected.topic, near)]
        if expected.topic == "numbers" and near and self._nearness.has_talk(heard.start):
            readings += commands.number_among_talk(heard, phrases)
        # Once time is up a call wins no race, and declares the target for good, so a stray one must not count.
        late = isinstance(state.phase, Declaring) and state.t - heard.start < state.now - state.phase.since
        needs_a_name = isinstance(state.phase, Hearing) or (late and not near)
        return [one for one in readings if _in_place(one.meant[0], needs_a_name, state)]

    def _done(self, reading: Match, spoken_at: float, state: State, now: float) -> list[Event]:
        events: list[Event] = []
        self.understood = reading.text
        for meaning in reading.meant:
            match meaning:
                case CheckWorking():
                    events.append(self._begin_check(state, now))
                case Name() | a.Declare() if isinstance(state.phase, Declaring):
                    events += self._declarations.take(meaning, state, now)
                case a.Call():
                    events.append(replace(meaning, ago=min(max(0.0, now - spoken_at), _LONGEST_CALL_DELAY)))
                case a.Repeat() if self._examiner and self._examiner.asking:
                    events.append(Noticed(self._examiner.asking))
                case a.Action():
                    events.append(meaning)
        return events

    def _begin_check(self, state: State, now: float) -> Event:
        if not self._examiner and not (state.play and state.play.over):
            return Noticed(say.CHECK_LATER)
        round = state.present.round
        self._examiner = self._examiner or Examiner(Dictation(round, round.target), checking=True)
        self._progress_at = now
        return Noticed(say.GO_AHEAD, asked_for=True)

    def _await_answer(self, question: str, state: State, now: float) -> list[Event]:
        """A step that was read back and never confirmed may have been misheard, so it does not cost the call."""
        patient = state.idle > 0 and now - self._progress_at < _PATIENCE
        if self._missed and now - self._missed.end > _AFTER_ANSWER and patient:
            self._missed = None
            return [Noticed(say.YES_OR_NO, asked_for=True)]
        if not self._asked_again and state.idle > _ASK_AGAIN:
            self._asked_again = True
            return [Noticed(say.asked_again(question))]
        return self._spare_the_caller(state, now)

    def _report_miss(self, missed: Heard, state: State, now: float) -> list[Event]:
        """What passed for table talk may have been an answer or a step, and then the player is waiting."""
        if self._examiner:
            if now - missed.end < _AFTER_STEP or state.idle < 1 or now - self._progress_at > _PATIENCE:
                return self._spare_the_caller(state, now)
            self._missed = None
            self._nearness.was_player(missed)
            return [*_busy(state), self._examiner.not_caught()]
        if now - missed.end < _AFTER_ANSWER:
            return []
        self._missed, woken = None, missed.start - self._woken_at < _AWAKE
        if not woken and (self._apologies >= _MOST_APOLOGIES or self._topic(state) not in _QUESTIONS):
            return []
        self._nearness.was_player(missed)
        self._apologies, self._woken_at = self._apologies + 1, -math.inf
        return [*_busy(state), Noticed(say.NOT_CAUGHT, asked_for=woken)]

    def _spare_the_caller(self, state: State, now: float) -> list[Event]:
        """Just before the referee would rule against a player who may have been misheard."""
        deadline = deadline_of(state)
        if not (isinstance(state.phase, Hearing) and deadline and seconds_left(state, deadline) <= 1):
            return []
        if why_not(state, a.Nobody) is None:
            return [a.Nobody()]
        return [a.Busy()] if now - self._progress_at < _PATIENCE else []  # a declaration cannot be dropped


def _examiner(state: State, hearing: Hearing) -> Examiner:
    def near_enough(value: int) -> bool:
        return not hearing.declared and on_target(state, Claim(hearing.player or "", value))

    return Examiner(Dictation(state.present.round, hearing.number, "\n".join(hearing.steps)), near_enough)


def _busy(state: State) -> list[Event]:
    return [a.Busy()] if deadline_of(state) else []


def _unhurried(events: list[Event], state: State) -> list[Event]:
    """A question leaves the whole time for its answer."""
    return [*_busy(state), *events] if any(isinstance(one, Noticed) for one in events) else events


def _in_place(meant: Meaning, needs_a_name: bool, state: State) -> bool:
    if isinstance(meant, a.Action) and why_not(state, type(meant)):
        return False
    return not (needs_a_name and isinstance(meant, a.Call) and meant.player is None)

"""The listener's side of the game: what it expects, and what it does with each utterance. It does no I/O.

Its state has three parts. The topic follows the game, and says what needs no wake word:

| Topic | While | Heard |
| --- | --- | --- |
| calls | the clock runs | a call; "time" |
| names | it has asked who called | names; "nobody" |
| working | a player is heard, or a working is checked | steps; "I give up"; "we agree"; another call |
| read_back | a step has been read back | those, and yes or no |
| numbers | time is up | a name and a number; a pass |
| large, deal, offer | it has asked how many large, could deal, or has offered something | the answer |
| commands | none of these | nothing |

It is woken for five seconds by the wake word alone. And the `Dialogue` may be waiting for an answer or a follow-up.

An utterance goes to the first of these that takes it: the answer to an open question; a request with the wake word; the
topic's set phrases; the working; a request by meaning. Anything else is table talk. Talk that seemed to be an answer is
kept as `_missed`, and gets an apology if nothing follows it.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.listening.commands import commands, phrases
from companion.listening.commands.commands import Match
from companion.listening.declaring import Declarations
from companion.listening.dictation.dictation import Dictation, is_whole_step
from companion.listening.dictation.reading_back import Examiner
from companion.listening.messages import Expectation, Heard, Topic, Transcript
from companion.listening.nearness import SAME_VOICE, Nearness
from companion.listening.requests.dialogue import MEANINGS, Dialogue
from companion.listening.requests.outcomes import CheckWorking, Output, Understood
from companion.referee import actions as a
from companion.referee.action_table import why_not
from companion.referee.events import Event, Noticed
from companion.referee.round.deadlines import deadline_of, seconds_left
from companion.referee.round.declarations import yet_to_declare
from companion.referee.round.scoring import on_target
from companion.referee.round_state import Claim, Declaring, Hearing, Thinking
from companion.referee.state import State
from companion.wording import listening as say

_AWAKE = 5.0  # seconds for which the wake word holds, if it is said by itself
_LONGEST_CALL_DELAY = 30.0
_PATIENCE = 90.0  # seconds without progress, after which talk no longer holds a deadline off
_UNHEARD = 20.0  # seconds before a timeout in which any talk may have been the caller
_CHECK_ENDS = 30.0
_ASK_AGAIN = 7.0  # seconds of silence after a question
_AFTER_ANSWER, _AFTER_STEP = 2.5, 4.0  # seconds after words that were not caught, in case more are coming
_LONGEST_ANSWER = 4.0
_MOST_APOLOGIES = 2  # for one question, since it may all be chat
_CLAIMS = ("call", "declare", "names")  # they get the same care with the wake word as without it
_LIKELY_NAMES = ("Mum", "Dad", "Grandma", "Grandad")  # listened for until the players have been named


class _Utterance(NamedTuple):
    """What was heard, with all that decides how it is taken."""

    heard: Heard
    topic: Topic
    stands_out: bool  # from the talk
    is_player: bool  # it stands out, or is as loud as the last player
    woken: bool  # it is a player's, and follows the wake word


class Conversation:
    """Times are the game's."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._nearness, self._declarations = Nearness(), Declarations(dialogue)
        self._examiner: Examiner | None = None
        self._awaited: object = None  # what the game is waiting to hear
        self._woken_at = self._progress_at = self._talk_at = self._speaking_at = -math.inf
        self._missed: Heard | None = None  # words that seemed to be an answer, and were not understood
        self._apologies, self._asked_again = 0, False
        self.understood = ""  # the last utterance, as it was taken

    def expectation(self, state: State, now: float) -> Expectation:
        players = tuple(dict.fromkeys((*state.roster.names, *(() if state.roster.fixed else _LIKELY_NAMES))))
        woken = now - self._woken_at < _AWAKE
        progress = self._examiner.progress if self._examiner else None
        return Expectation(self._topic(state), players, state.rules, woken, bool(self._dialogue.question), progress)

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
        self._declarations.follow(state, now)
        if not hearing and now - self._progress_at > _CHECK_ENDS:
            self._examiner = None
        if state.paused_at is not None:
            return []
        if now - self._speaking_at < _AFTER_ANSWER:  # so it does not cut in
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

    def hear(self, heard: Heard, state: State, now: float, over_own_voice: bool = False) -> list[Output]:
        self.understood, topic = heard.text, self._topic(state)
        stands_out = self._nearness.stands_out(heard.level, heard.start) and not over_own_voice
        is_player = self._nearness.is_player(heard.level, heard.start)
        woken = is_player and heard.start - self._woken_at < _AWAKE
        said = _Utterance(heard, topic, stands_out, is_player, woken)
        for stage in (self._answer, self._with_wake_word, self._set_phrase, self._step, self._by_meaning):
            if (outputs := stage(said, state, now)) is not None:
                self._nearness.was_player(heard)
                self._missed = heard if self._examiner and self._examiner.unfinished else None
                done = [one for output in outputs for one in self._completed(output, heard.start, state, now)]
                return [*_busy(state), *done] if done or stage == self._step else []
        self._nearness.was_talk(heard)
        self._talk_at = self._talk_at if over_own_voice else heard.end
        if self._missed and not self._examiner and not stands_out and heard.level > self._missed.level - SAME_VOICE:
            # A number that was heard again with its first digits starts where they did. Anything else is chat going on.
            self._missed = heard if heard.start < self._missed.end else None
        elif self._examiner and is_player and not over_own_voice:
            self._missed = heard
        elif stands_out and (woken or topic in commands.QUESTIONS) and heard.end - heard.start < _LONGEST_ANSWER:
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
        if state.offered:
            return "offer"
        if why_not(state, a.Large) is None:
            return "large"
        if (state.deals_itself or not state.options.camera) and why_not(state, a.DealForMe) is None:
            return "deal"  # at a card table the word is said to the dealer
        asked = state.table.sight and state.table.sight.problem in state.table.remarks and not why_not(state, a.Confirm)
        draw = state.table.backs_at_offer is not None and not why_not(state, a.Draw)
        return "offer" if asked or draw else "commands"

    def _answer(self, said: _Utterance, state: State, now: float) -> list[Output] | None:
        """To a question of the listener's own."""
        if not said.is_player:
            return None
        if (yes := commands.yes_or_no(said.heard)) is not None and self._dialogue.question:
            return self._dialogue.answer("Yes." if yes else "No.", state, now)
        text = commands.without_wake_word(said.heard.text)
        return self._dialogue.answer(text, state, now) if commands.is_plain(said.heard) else None

    def _with_wake_word(self, said: _Utterance, state: State, now: float) -> list[Output] | None:
        heard = said.heard
        if commands.only_wakes(heard, said.stands_out):
            self._woken_at = heard.end
            return []
        if not (said.woken or commands.addressed(heard)):
            return None
        found = self._matches(heard, phrases.politely(phrases.woken(said.topic)), state)
        if (phrase := commands.command_in(heard, found, said.is_player)) and phrase.meaning in _CLAIMS:
            if (outputs := self._set_phrase(said._replace(stands_out=True), state, now)) is not None:
                self._woken_at = -math.inf
                return outputs
        elif phrase and not self._means_otherwise(phrase, heard, state):
            return self._request(phrase.text, state, now, commands.is_faint(phrase, heard))
        if not commands.named_outright(heard):
            return None
        return self._request(heard.text, state, now) if commands.is_plain(heard) else [Noticed(say.NOT_CAUGHT, True)]

    def _request(self, text: str, state: State, now: float, faint: bool = False) -> list[Output]:
        self._woken_at, self.understood = -math.inf, text
        return self._dialogue.request(a.Ask(commands.without_wake_word(text)), state, now, faint)

    def _matches(self, heard: Heard, among: phrases.Phrases, state: State) -> Iterator[Match]:
        """Until the players are fixed, whoever gives a name joins."""
        for one in commands.matches(heard, among, lambda text: self._dialogue.parse(text, state)):
            if not state.roster.fixed or all(map(state.roster.find, one.request.names)):
                yield one

    def _means_otherwise(self, phrase: Match, heard: Heard, state: State) -> bool:
        """Whether a set phrase is only the nearest that the recogniser knew to some other request, or to chat."""
        if phrase.text == heard.text or not commands.is_plain(heard):
            return False
        meaning = self._dialogue.sure_meaning(commands.without_wake_word(heard.text), state)
        if meaning == "other":
            return phrase.meaning == "names" and commands.is_faint(phrase, heard)
        return meaning not in (None, self._dialogue.sure_meaning(phrase.request.text, state))

    def _set_phrase(self, said: _Utterance, state: State, now: float) -> list[Output] | None:
        heard, topic = said.heard, said.topic
        answers_it = topic == "read_back" and said.is_player and commands.yes_or_no(heard) is not None
        if answers_it or (topic == "names" and self._nearness.is_within_talk(heard)):
            return None
        wants_a_name = topic == "names" or bool(self._declarations.number)
        near = said.stands_out or (said.is_player and wants_a_name)
        found = self._bare(heard, topic, near, state)
        if not found or self._means_otherwise(found[0], heard, state):
            return None
        self._declarations.heard_at(heard.level)
        self._dialogue.drop_question()
        faint = commands.is_faint(found[0], heard)
        if found[0].meaning not in (*_CLAIMS, "correction") and (faint or found[0].request.is_question):
            return self._request(found[0].text, state, now, faint)
        if rivals := _rivals(found, state):
            if wants_a_name and found[0].meaning != "declare":
                return self._ask_which(found[0], next(filter(None, rivals), None), state, now)
            found, near = [one._replace(request=replace(one.request, names=())) for one in found], True
        if found[0].meaning != "declare":
            return self._done(found[0], state, now)
        has_talk, found = self._nearness.has_talk(heard.start), [one for one in found if one.meaning == "declare"]
        doubtful = faint or (has_talk and commands.is_scrap(heard))  # it may be cut short
        self.understood, outputs = self._declarations.choose(found, near, doubtful, state, now)
        return outputs or None

    def _ask_which(self, name: Match, rival: str | None, state: State, now: float) -> list[Output]:
        """The name was asked for, and is still in doubt, so it is put as a question that a yes or a no settles."""
        outputs = self._done(name, state, now)
        if not (rival and outputs and isinstance(claim := outputs[-1], a.Call | a.Declare)):
            return outputs
        return self._dialogue.confirm(say.was_that(claim.player or ""), claim, state, now, replace(claim, player=rival))

    def _step(self, said: _Utterance, state: State, now: float) -> list[Output] | None:
        heard, examiner = said.heard, self._examiner
        is_request = said.woken and self._dialogue.sure_meaning(heard.text, state) not in (None, "other")
        if not examiner or (is_request and not is_whole_step(heard)):
            return None
        begins = (said.stands_out and commands.may_begin_working(heard)) or is_whole_step(heard)
        answer = commands.yes_or_no(heard) if said.is_player else None
        if not (said.is_player if examiner.begun else begins) or (replies := examiner.hear(heard, answer)) is None:
            return None
        self._progress_at, self._asked_again, self.understood = now, False, examiner.understood
        self._dialogue.drop_question()
        return [replace(one, asked_for=True) if isinstance(one, Noticed) else one for one in replies]

    def _by_meaning(self, said: _Utterance, state: State, now: float) -> list[Output] | None:
        heard = said.heard
        for sentence, moment in commands.outer_sentences(heard) if said.topic in ("calls", "numbers") else ():
            for call in self._matches(Heard((Transcript(sentence),)), phrases.CALLS, state):
                return [Understood(sentence, "call"), _as_spoken_at(a.Call(call.request.player), moment, now)]
        if not (said.is_player and commands.is_plain(heard)):
            return None
        if said.woken and not commands.is_scrap(heard):
            return self._request(heard.text, state, now)
        loud = self._nearness.stands_out(heard.level, heard.start)  # a call is often made over the companion's count
        unasked = {"calls": "call", "numbers": "pass"}.get(said.topic) if loud else None
        return self._dialogue.overhear(heard.text, state, now, unasked)

    def _bare(self, heard: Heard, topic: Topic, near: bool, state: State) -> list[Match]:
        """What would only be refused is taken for table talk."""
        found = commands.unprompted(heard, [*self._matches(heard, phrases.BARE[topic], state)], topic, near)
        if topic == "numbers" and near and self._nearness.has_talk(heard.start):
            found += commands.number_among_talk(heard)
        # Once time is up a call wins no race, and declares the target for good, so a stray one must not count.
        late = isinstance(state.phase, Declaring) and state.t - heard.start < state.now - state.phase.since
        if isinstance(state.phase, Hearing) or (late and not near):
            found = [one for one in found if one.meaning != "call" or one.request.names]
        if self._examiner and self._examiner.begun:
            found = [one for one in found if one.meaning != "correction"]
        return [one for one in found if (moves := _moves(one, state)) and not why_not(state, type(moves[0]))]

    def _done(self, phrase: Match, state: State, now: float) -> list[Output]:
        self.understood = phrase.text
        if phrase.meaning == "names" and isinstance(state.phase, Declaring):
            return self._declarations.take(None, phrase.request.player, state, now)
        moves = _moves(phrase, state)
        meaning = phrase.meaning if phrase.meaning in MEANINGS else moves[-1].wire_name
        return [Understood(phrase.request.text, meaning), *moves]

    def _completed(self, output: Output, spoken_at: float, state: State, now: float) -> list[Output]:
        """What only the listener can add to a request's result."""
        match output:
            case CheckWorking():
                return [self._begin_check(state, now)]
            case a.Call(ago=0):
                return [_as_spoken_at(output, spoken_at, now)]
            case a.Declare(number, player) if isinstance(state.phase, Declaring):
                return self._declarations.take(number, player, state, now)
            case Noticed(say.NUMBER_AGAIN):
                self._declarations.misheard(now)
            case a.Repeat() if self._examiner and self._examiner.asking:
                return [Noticed(self._examiner.asking)]
        return [output]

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
        if not woken and (self._apologies >= _MOST_APOLOGIES or self._topic(state) not in commands.QUESTIONS):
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


def _as_spoken_at(call: a.Call, moment: float, now: float) -> a.Call:
    return replace(call, ago=min(max(0.0, now - moment), _LONGEST_CALL_DELAY))


def _rivals(found: list[Match], state: State) -> list[str | None]:
    """Who else the likeliest text may have named. A correction is trusted, and a later call is only queued."""
    if len(_moves(found[0], state)) != 1 or len(state.roster.names) < 2 or getattr(state.phase, "player", None):
        return []
    possible = state.names(yet_to_declare(state)) if isinstance(state.phase, Declaring) else state.roster.names
    return [name for name in commands.other_players(found) if name is None or name in possible]


def _moves(phrase: Match, state: State) -> list[a.Action]:
    """What a set phrase with no wake word comes to."""
    request, last = phrase.request, state.moves[-1].action if state.moves and state.open_play else None
    match phrase.meaning, last:
        case "names", _:
            both = state.roster.names if len(state.roster.names) == 2 and request.has("both") else ()
            return [a.Call(name) for name in dict.fromkeys(request.names or both)]
        case "declare", _:
            return [a.Declare(request.numbers[0], request.player)]
        case "correction", a.Call(player=str()) if request.player:
            return [a.Undo(), a.Call(request.player)]
        case "correction", a.Declare(number, player):
            return [a.Undo(), a.Declare(next(iter(request.numbers), number), request.player or player)]
        case "correction", _:
            return []
    return [move] if isinstance(move := MEANINGS[phrase.meaning](request, state), a.Action) else []

"""Answers requests, typed and spoken alike, and asks before any move of which it is not sure. It does no I/O.

| State | Entered when | Lasts, after it stops speaking | Heard with no wake word |
| --- | --- | --- | --- |
| idle | | | a call, or a pass |
| replied | it has answered a request | 6 seconds | also a request of whose meaning it is sure |
| confirming | it has asked about a move | 20 seconds | also yes or no |
| completing | it has asked for a name or a number | 20 seconds | also that name or number |

Any new request leaves the state that it found.

A move is made at once only if it is a set phrase, plainly heard and not put as a question, or is plainly a call or a
pass. A hint changes no card, clock or score, so a polite question gets one too.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from companion.english import ORDINALS
from companion.listening.commands import maths
from companion.listening.commands.phrases import NO, REQUESTS, THANKS, YES
from companion.listening.requests.matching import Matcher
from companion.listening.requests.moves import MOVES
from companion.listening.requests.outcomes import (
    ChangeCountdown,
    ChangeVoice,
    Listen,
    Missing,
    Offer,
    Outcome,
    Output,
    Understood,
    Unfit,
)
from companion.listening.requests.replies import REPLIES
from companion.listening.requests.slots import NAME, Request, request_from
from companion.referee import actions as a
from companion.referee.action_table import ACTION_TABLE, why_not
from companion.referee.events import Announced, Noticed, Replied
from companion.referee.lines import ChangedBy
from companion.referee.record import Record
from companion.referee.round_state import Declaring, Explaining
from companion.referee.state import State, has_passed, moment_of
from companion.wording import requests as say
from companion.wording.sentences import sentence as worded

MEANINGS = MOVES | REPLIES
_FOLLOW_UP, _OPEN = 6.0, 20.0  # seconds
_LEAST, _SURE, _UNASKED = 0.2, 0.4, 0.55  # the score needed to reply, to act without asking, and with no wake word
_UNFIT = 0.2  # what a meaning loses if it does not fit
_DOUBTFUL = 0.08  # and if it lacks a part, or takes a question for a move
_CANDIDATES = 5
# What the same words mean at a moment when their usual meaning does not fit.
_INSTEAD = {"wait": ("pause",), "deal_for_me": ("skip",), "concede": ("pass", "answer"), "slowly": ("rate",)}
_AGREES = "yup|aye|sure|okay|alright|all right|of course|please|go (on|ahead)|do it|we all? agree"
_YES = f"(oh|um|well)? ({YES}|{_AGREES})+ (then|we do|thanks|thank you)?"
_NO = f"(oh|um|well)? ({NO}|nah|don't|not (yet|now)|cancel|never mind|leave it|wait)+ (thanks|thank you)?"
_ONLY_SLOTS = (
    f"({NAME}|{NAME}'s|{maths.SMALL}|hundred|{maths.CARD}|{'|'.join(ORDINALS.values())}|last|minute|minutes|seconds|points"
    "|it's|it|is|was|are|we|we're|there's|i'm|me|my|our|name|name's|names|players|playing|just|only|and|the|a|an|not|card"
    "|should|be|oh|um|well|okay|today|tonight|please)+"
)


class Reading(NamedTuple):
    meaning: str | None
    outcome: Outcome
    score: float = math.inf  # it is infinite for a set phrase


class _Confirming(Record):
    question: str
    move: Output
    otherwise: Output | None
    moment: str


class _Completing(Record):
    question: str
    meaning: str
    text: str


class Dialogue:
    """Times are the game's."""

    def __init__(self) -> None:
        self.matcher: Matcher | None = None  # until it has loaded, only the set phrases are known
        self._open: _Confirming | _Completing | None = None
        self._reply, self._spoke_at, self._speaking = "", -math.inf, False

    @property
    def question(self) -> str | None:
        """The one that waits for a yes or a no."""
        return self._open.question if isinstance(self._open, _Confirming) else None

    def follow(self, state: State, now: float) -> None:
        """Called on every turn of the game."""
        self._speaking &= state.idle < 0 or (isinstance(state.phase, Explaining) and not self._open)
        self._spoke_at = now if self._speaking else self._spoke_at
        if now - self._spoke_at > _OPEN:
            self._open, self._reply = None, ""
        self._drop_if_passed(state)

    def _drop_if_passed(self, state: State) -> None:
        """A yes to "End the round now?" must not close the declarations that have since begun."""
        match self._open:
            case _Confirming(move=a.Action() as move, moment=moment):
                self._open = None if has_passed(state, moment, ACTION_TABLE[type(move)].scope) else self._open

    def drop_question(self) -> None:
        self._open = None

    def ask_who_is_playing(self, now: float) -> list[Output]:
        self._say(say.WHO_IS_PLAYING, now, _Completing(say.WHO_IS_PLAYING, "players", ""))
        return [Noticed(say.WHO_IS_PLAYING)]  # it is no reply, so it waits for the lesson

    def parse(self, text: str, state: State) -> Request:
        return request_from(text, state.roster.names, self.matcher.is_name if self.matcher else lambda *_: False)

    def request(self, ask: a.Ask, state: State, now: float, faint: bool = False) -> list[Output]:
        """For words that were meant for the companion. `faint` is for a set phrase that may have been misheard."""
        request = replace(self.parse(ask.text, state), speaker=ask.player)
        done = self._answer(request, state, now) or self._act(request, self.read(request, state), state, now, faint)
        if ask.sender is None:
            return done
        # A phone must not gain the table's authority by asking, or by answering.
        if isinstance(asked := self._open, _Confirming) and isinstance(asked.move, a.Action):
            self._open = replace(asked, move=replace(asked.move, sender=ask.sender))
        if not ask.sender.table and isinstance(done[-1], ChangeVoice | ChangeCountdown | Listen):
            done.append(Announced(worded(ChangedBy(ask.sender.device))))
        return [replace(one, sender=ask.sender) if isinstance(one, a.Action) else one for one in done]

    def answer(self, text: str, state: State, now: float) -> list[Output] | None:
        """None unless it answers the open question."""
        return self._answer(self.parse(text, state), state, now) if self._open else None

    def overhear(self, text: str, state: State, now: float, unasked: str | None) -> list[Output] | None:
        """For words with no wake word, which are mostly talk. `unasked` is "call" or "pass", if one is due."""
        request = self.parse(text, state)
        reading = self.read(request, state)
        if reading.meaning in ("call", "pass"):
            meant = reading.meaning == unasked and _is_plain(request, reading, state) and reading.score > _UNASKED
        else:
            follows = self.question or now - self._spoke_at < _FOLLOW_UP
            if isinstance(self._open, _Completing):
                follows = reading.meaning in (self._open.meaning, "join")
            elif reading.meaning == "denial":
                follows = bool(self.question)
            fits = reading.meaning and _misfit(reading.outcome, state) < _UNFIT
            meant = bool(follows and fits) and reading.score > (_SURE if reading.meaning in REPLIES else _UNASKED)
        return self._act(request, reading._replace(score=min(reading.score, 1)), state, now) if meant else None

    def sure_meaning(self, text: str, state: State) -> str | None:
        """It is "other" for what is surely chat, and None for a move that would be refused."""
        reading = self.read(self.parse(text, state), state)
        sure = reading.score > _UNASKED and not _is_refused(reading.outcome, state)
        return reading.meaning or "other" if sure else None

    def read(self, request: Request, state: State) -> Reading:
        if exact := request.meaning_among(REQUESTS):
            return _reading(exact, math.inf, request, state)
        readings = [Reading(None, say.cannot_help(state) if self.matcher else say.NO_MODEL, _LEAST)]
        scores = self.matcher.scores(request) if self.matcher and request.words else {}
        readings += [_reading(meaning, scores[meaning], request, state) for meaning in list(scores)[:_CANDIDATES]]
        return max(readings, key=lambda one: one.score)

    def _answer(self, request: Request, state: State, now: float) -> list[Output] | None:
        self._drop_if_passed(state)
        if isinstance(asked := self._open, _Confirming):
            return self._confirmed(asked, request, now)
        completes = request.is_just(_ONLY_SLOTS) and bool(request.names) != bool(request.terms)
        return self._completed(asked, request, state, now) if asked and completes else None

    def _confirmed(self, asked: _Confirming, request: Request, now: float) -> list[Output] | None:
        """ "Was that Ann?" can be answered with either name, too."""
        rivals = (asked.move, asked.otherwise) if isinstance(asked.otherwise, a.Call | a.Declare) else ()
        names = [getattr(move, "player", None) for move in rivals]
        if request.player in names and request.is_just(_ONLY_SLOTS) and not request.terms:
            yes = request.player == names[0]
        elif request.is_just(f"{_YES}|{_NO}"):
            yes = request.is_just(_YES)
        else:
            return None
        move = asked.move if yes else asked.otherwise
        done = self._do(move, now) if move else self._say(say.LEFT_ALONE, now)
        return [Understood(request.text, "yes" if yes else "no"), *done]

    def _completed(self, asked: _Completing, request: Request, state: State, now: float) -> list[Output] | None:
        whole = replace(self.parse(f"{asked.text} {request.text}", state), speaker=request.speaker)
        reading = Reading(asked.meaning, MEANINGS[asked.meaning](whole, state))
        if isinstance(reading.outcome, Missing):
            return None
        done = self._act(request, reading, state, now, faint=asked.meaning not in ("players", "join", "pass"))
        if asked.meaning == "players" and isinstance(reading.outcome, a.Join):  # the others may give theirs in turn
            self._open = asked
        return done

    def _act(self, request: Request, reading: Reading, state: State, now: float, faint: bool = False) -> list[Output]:
        understood = Understood(request.text, None if reading.meaning in ("thanks", "denial") else reading.meaning)
        match reading.outcome:
            case a.Repeat() if self._reply and reading.meaning == "repeat":
                done = self._say(self._reply, now, self._open)
            case str(sentence) | Unfit(sentence):
                done = self._say(sentence, now)
            case Missing(question):
                done = self._say(question, now, _Completing(question, reading.meaning or "", request.text))
            case Offer(sentence, move):
                done = self.confirm(f"{sentence} {say.question(move, state)}", move, state, now)
            case a.Leave() | a.SetHandicap() | a.GiveRound() | a.TakeRound() as move if _is_out(move.player, state):
                done = self._say(say.not_playing(move.player), now)
            case a.Action() as move if _must_ask(request, reading, move, state, faint):
                done = self.confirm(say.question(move, state), move, state, now)
            case Listen(on) as move if faint or reading.score < math.inf or request.is_question:
                done = self.confirm(say.LISTEN[on], move, state, now)
            case ChangeCountdown(countdown) as move if request.is_question:
                done = self.confirm(say.ASK_COUNTDOWN[countdown], move, state, now)
            case output:
                done = self._do(output, now)
        return [understood, *done]

    def confirm(
        self, question: str, move: Output, state: State, now: float, otherwise: Output | None = None
    ) -> list[Output]:
        return self._say(question, now, _Confirming(question, move, otherwise, moment_of(state)))

    def _say(self, sentence: str, now: float, asked: _Confirming | _Completing | None = None) -> list[Output]:
        self._open, self._reply, self._spoke_at, self._speaking = asked, sentence, now, True
        return [Replied(sentence)]

    def _do(self, output: Output, now: float) -> list[Output]:
        """After a call, a pass or a declaration the table talks to itself, so nothing follows those up."""
        self._open, self._reply, self._speaking = None, "", not isinstance(output, a.Call | a.Pass | a.Declare)
        self._spoke_at = now if self._speaking else -math.inf
        return [output]


def _reading(meaning: str, score: float, request: Request, state: State) -> Reading:
    if meaning == "other":
        return Reading(None, say.cannot_help(state), score)
    outcome = MEANINGS[meaning](request, state)
    for other in _INSTEAD.get(meaning, ()) if _misfit(outcome, state) == _UNFIT else ():
        if _misfit(MEANINGS[other](request, state), state) < _UNFIT:
            return _reading(other, min(score, 1.0), request, state)
    changes = isinstance(outcome, a.Action) and bool(say.question(outcome, state))
    if (changes or isinstance(outcome, Listen | ChangeVoice)) and request.denies(meaning.split("_")[0]):
        return Reading("denial", say.LEFT_ALONE, score)
    asks = changes and request.is_question and not request.is_polite
    return Reading(meaning, outcome, score - _misfit(outcome, state) - _DOUBTFUL * asks)


def _must_ask(request: Request, reading: Reading, move: a.Action, state: State, faint: bool) -> bool:
    if not say.question(move, state) or why_not(state, type(move)) or _is_plain(request, reading, state):
        return False
    return reading.score < math.inf or request.is_question or faint


def _is_plain(request: Request, reading: Reading, state: State) -> bool:
    """Whether it is plainly a wish for a hint, a call or a pass. A call after time is final."""
    match reading.outcome:
        case a.GiveHint():
            ends_so = request.has("hint|clue") and request.after("hint|clue").is_just(f"(here|dear|love)? {THANKS}")
            plain = ends_so and not request.is_denial
            return plain and reading.score > _SURE and (request.is_polite or not request.is_question)
        case a.Call() if request.denies_a_call or isinstance(state.phase, Declaring):
            return False
    return reading.meaning in ("call", "pass") and reading.score > _SURE and not request.is_question


def _is_out(player: str | None, state: State) -> bool:
    return bool(player and state.roster.fixed and not state.roster.named(player))


def _is_refused(outcome: Outcome, state: State) -> bool:
    return isinstance(outcome, a.Action) and why_not(state, type(outcome)) is not None


def _misfit(outcome: Outcome, state: State) -> float:
    if isinstance(outcome, Unfit) or _is_refused(outcome, state):
        return _UNFIT
    return _DOUBTFUL if isinstance(outcome, Missing) else 0.0

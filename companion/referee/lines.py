"""What the referee has to say, as facts. `companion.wording` turns them into sentences."""

from enum import Enum, auto

from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.game.sight import Problem
from companion.referee.phases import Ending, Phase
from companion.referee.record import Record
from companion.referee.round_state import Claim, Ruling
from companion.referee.session.scores import Result, Scores
from companion.referee.table.layout import Face, Layout
from companion.solver import Answer, Hint
from companion.working import Verdict


class Cue(Enum):
    """A line that is always the same."""

    GIVE_ME_THE_ROUND = auto()
    NEXT_ROUND_COMING = auto()
    RESUME_WHEN_READY = auto()
    DEAL_AGAIN = auto()
    HOW_MANY_LARGE = auto()
    CORRECTED = auto()
    WELCOME_BACK = auto()
    CARDS_BACK = auto()
    CARDS_DIFFER = auto()
    WHO_CALLED = auto()
    KEEP_IT = auto()
    NO_CALL = auto()
    TIME_UP = auto()
    ANSWER_COMING = auto()
    HOLDING = auto()
    NOBODY_SCORES = auto()
    ANOTHER_WAY = auto()
    SHORTEST_WAY = auto()
    NO_OTHER_WAY = auto()
    PAUSED = auto()
    SLEPT = auto()
    CARRY_ON = auto()
    ROUND_DROPPED = auto()
    UNDONE = auto()
    NEW_GAME = auto()
    GOODNIGHT = auto()


class Fact(Record):
    pass


Line = Cue | Fact


class Verbatim(Fact):
    """A sentence about a device or about what was typed, which is already fit to be spoken."""

    sentence: str


class Advice(Fact):
    problem: Problem


class Reason(Fact):
    verdict: Verdict
    with_suggestion: bool = False


class Ready(Fact):
    rules: RuleSet
    camera: bool


class WaitingFor(Fact):
    phase: Phase
    rules: RuleSet
    names: tuple[str, ...]  # who has yet to declare


class Lesson(Fact):
    rules: RuleSet
    part: int


LESSON_PARTS = 4


class Dealt(Fact):
    round: Round


class Drawn(Fact):
    layout: Layout
    round: Round


class Doubled(Fact):
    face: Face


class OfferToDraw(Fact):
    cards: int


class StillNeeded(Fact):
    layout: Layout
    rules: RuleSet


class ClockStarts(Fact):
    seconds: int | None


class ClockGoesOn(Fact):
    seconds: int | None


class ClockSet(Fact):
    seconds: int | None


class TimeCall(Fact):
    seconds: int
    counting: bool  # one number of the last count


class TimeLeft(Fact):
    seconds: int | None


class Hinted(Fact):
    hint: Hint
    round: Round


class ThinkingEnds(Fact):
    ending: Ending
    solo: bool


class Declared(Fact):
    claim: Claim
    distance: int


class AskForWorking(Fact):
    player: str
    declared: int | None
    stops_the_clock: bool = False


class Ruled(Fact):
    ruling: Ruling


class Won(Fact):
    result: Result
    rules: RuleSet


class Streak(Fact):
    rounds: int
    best: bool


class Fastest(Fact):
    seconds: int


class Standings(Fact):
    scores: Scores


class GameWon(Fact):
    winners: tuple[str, ...]
    scores: Scores


class Welcome(Fact):
    names: tuple[str, ...]


class AnswerOpens(Fact):
    answer: Answer


class AnswerStep(Fact):
    answer: Answer
    step: int
    spell_out: bool = False


class EarlierAnswer(Fact):
    answer: Answer


def time_call(seconds: int, rules: RuleSet) -> TimeCall:
    return TimeCall(seconds, counting=seconds - 1 in rules.time_calls or seconds + 1 in rules.time_calls)

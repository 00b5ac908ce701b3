"""What the referee has to say, as facts, with players by name. `companion.wording` turns them into sentences."""

from enum import Enum, auto
from typing import Literal

from companion.game.players import Player
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.game.sight import Problem
from companion.referee.record import Record
from companion.referee.round_state import Claim, Ending, Phase, Ruling
from companion.referee.session.scores import Result, Scores
from companion.referee.table.layout import Face, Layout
from companion.solver import Answer, Drill, Finish, Hint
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
    LETTERS_FORGOTTEN = auto()
    WHO_CALLED = auto()
    KEEP_IT = auto()
    NO_CALL = auto()
    TIME_UP = auto()
    ANSWER_HELD = auto()
    SEND_WORKING = auto()
    HEAD_START_OVER = auto()
    RULES_CHANGED = auto()
    HOLDING = auto()
    NOBODY_SCORES = auto()
    MISSED_BEFORE = auto()
    NOT_AS_ASKED = auto()
    NO_OTHER_WAY = auto()
    PAUSED = auto()
    SLEPT = auto()
    CARRY_ON = auto()
    ROUND_DROPPED = auto()
    NEW_GAME = auto()
    GOODNIGHT = auto()
    SKIPPED = auto()
    SAME_DEAL = auto()
    WHO_PRACTISES = auto()
    NOT_APPROVED = auto()


class Fact(Record):
    pass


Line = Cue | Fact
DeadlineKind = Literal["working", "name", "declaring", "answer", "deal", "correcting"]
Way = Literal["easiest", "shortest", "another"]
Rescoring = Literal["given", "taken", "undone"]


class Brief(Fact):
    """A prompt that the table has heard before."""

    line: Line
    variant: int = 0  # chooses among its wordings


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
    answer_coming: bool
    alone: bool
    calls_left: bool = True


class Lesson(Fact):
    rules: RuleSet
    part: int


LESSON_PARTS, SPOKEN_LESSON_PARTS = 5, 4  # the finer points are only written


class Dealt(Fact):
    round: Round


class AllowedOperations(Fact):
    rules: RuleSet
    this_round_only: bool = False


class Drawn(Fact):
    """The cards of a round that was drawn from a spread, so that the players can find them."""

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


class TimeAdded(Fact):
    seconds: int


class FirstTo(Fact):
    points: int  # 0 plays on


class TimeCall(Fact):
    seconds: int
    counting: bool  # one number of the last count


class TimeLeft(Fact):
    seconds: int | None


class Hinted(Fact):
    hint: Hint


class ThinkingEnds(Fact):
    ending: Ending
    alone: bool
    answer_held: bool = False


class Declared(Fact):
    claim: Claim
    distance: int


class Passed(Fact):
    player: str


class AskForWorking(Fact):
    player: str
    declared: int | None
    stops_the_clock: bool = False


class DeadlineNear(Fact):
    kind: DeadlineKind
    seconds: int
    names: tuple[str, ...]  # who is awaited
    answer_held: bool


class Queued(Fact):
    player: str
    after: str | None


class StepTaken(Fact):
    values: tuple[int, ...]


class SecondTry(Fact):
    verdict: Verdict
    claimed: int


class Kept(Fact):
    player: str


class BestSoFar(Fact):
    value: int
    distance: int


class NoExactAnswer(Fact):
    answer: Answer


class MoveName(Fact):
    move: str  # an action's name, or what a deadline or the cards did
    player: str


class Undone(Fact):
    move: MoveName


class Proposed(Fact):
    move: MoveName
    device: str
    outcome: Line | None = None  # what would be said, where the move's name leaves out how much
    game: int | None = None  # an earlier one that it would change


class ChangedBy(Fact):
    device: str


class OfferToResume(Fact):
    rules: RuleSet
    scores: Scores


class Rescored(Fact):
    number: int
    result: Result
    how: Rescoring
    player: str
    rules: RuleSet
    game: int | None = None  # its number in the history, unless it is the present one


class Total(Fact):
    points: int
    possible: int
    game_over: bool


class Left(Fact):
    name: str


class Renamed(Fact):
    old: str
    new: str


class Handicapped(Fact):
    player: Player


class Ruled(Fact):
    ruling: Ruling


class Overruling(Fact):
    """What it would do, to complete a button's label."""

    ruling: Ruling


class Won(Fact):
    result: Result
    rules: RuleSet


class Praise(Fact):
    occasion: Literal["first_win", "comeback", "exact", "close"]
    player: str
    variant: int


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


class Practising(Fact):
    on: bool
    drill: Drill | None
    player: str = ""


class AnswerOpens(Fact):
    answer: Answer
    way: Way = "easiest"


class IdeaOf(Fact):
    answer: Answer


class NearMiss(Fact):
    """How a player's own working could have been finished."""

    player: str
    finish: Finish


class AnswerStep(Fact):
    answer: Answer
    step: int
    spell_out: bool = False


class EarlierAnswer(Fact):
    answer: Answer


def is_prompt(line: Line) -> bool:
    """It comes in every round, so it is shortened after the first time."""
    if isinstance(line, AskForWorking):
        return line.stops_the_clock
    if isinstance(line, DeadlineNear):
        return line.kind == "answer"
    return isinstance(line, ClockStarts) or line in (
        Cue.DEAL_AGAIN,
        Cue.HOW_MANY_LARGE,
        Cue.WHO_CALLED,
        Cue.ANSWER_HELD,
    )


def time_call(seconds: int, rules: RuleSet) -> TimeCall:
    return TimeCall(seconds, counting=seconds - 1 in rules.time_calls or seconds + 1 in rules.time_calls)


Objection = Literal[
    "game_over", "awake", "no_round", "round_over", "round_open", "last_round", "not_for_cards", "not_for_tiles",
    "nothing_to_undo", "no_verdict", "no_answer", "gives_it_away", "still_solving", "not_over", "no_hint_now",
    "last_hint", "correcting", "no_cards", "no_spread", "no_such_card", "no_such_place", "too_many_cards",
    "working_first", "declare_first", "declarations_first", "declarations_closed", "keep_it", "nobody_called",
    "nobody_heard", "who_called", "whose_number", "whose_working", "no_working", "not_your_turn", "had_a_call",
    "already_declared", "enough_declarations", "not_playing", "not_paused", "already_paused", "no_hurry",
    "moment_passed", "declarations_open", "own_claim", "head_start", "kept_is_closer", "far_too_large", "has_left",
    "no_names", "name_taken", "whose_round", "no_such_round", "not_won", "not_won_by", "fixed_deals", "no_such_drill",
    "no_question", "no_proposal", "not_the_table", "not_yet", "whose_pass", "no_clock", "no_such_game",
    "declarations_made", "no_other_call",
]  # fmt: skip
Detail = str | int | tuple[str, ...]


class Refusal(Fact):
    objection: Objection
    details: tuple[Detail, ...] = ()


class RefusedError(Exception):
    def __init__(self, why: Objection | Line, *details: Detail) -> None:
        super().__init__(why)
        self.line: Line = Refusal(why, details) if isinstance(why, str) else why

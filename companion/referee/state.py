"""Everything that the referee knows."""

from dataclasses import replace
from typing import Any, Literal

from companion.game.players import SOMEONE, Roster
from companion.game.round import Round
from companion.game.rules import CARDS, RULE_SETS, RuleSet
from companion.game.sight import Problem, Sight
from companion.game.steps import Op
from companion.referee.actions import Action
from companion.referee.lines import Line, MoveName
from companion.referee.phases import Asleep, Phase, Waiting
from companion.referee.record import Record
from companion.referee.round_state import RoundState
from companion.referee.session.scores import Bests, Result, Scores, totals
from companion.referee.table.layout import Face
from companion.solver import SHOW_TARGETS, DealtRound, Difficulty, Drill, drills_for

WORKING_SECONDS = 15


class Options(Record):
    rules: RuleSet = CARDS
    seconds: int | None = None  # None leaves it to the rules
    clock: bool = True
    rounds: int | None = None
    targets: range = SHOW_TARGETS
    large: int | None = None  # tiles, when the table is not to be asked
    camera: bool = True
    declarations: bool = True  # the demo goes straight from the clock to the answer
    seed: int = 0
    working_seconds: int = WORKING_SECONDS  # before a caller is warned, and again before the call is lost
    hold_answer: bool = False  # until it is asked for
    practice: bool = False
    difficulty: Difficulty | None = None  # of the rounds that the companion deals
    drill: Drill | None = None
    deals: tuple[DealtRound, ...] = ()  # prepared, to be played in order

    @property
    def length(self) -> int | None:
        return (self.seconds or self.rules.seconds) if self.clock else None

    def practising(self, practice: bool, drill: Drill | None = None) -> "Options":
        """In practice a player betters a working while the clock runs."""
        racing = RULE_SETS[self.rules.name].calls_stop_the_clock and not practice
        rules = replace(self.rules, calls_stop_the_clock=racing) if practice or self.practice else self.rules
        return replace(
            self, rules=rules, practice=practice, drill=drill if practice and drill in drills_for(rules) else None
        )


class TableState(Record):
    """What the camera has shown, and what has been said about it."""

    sight: Sight | None = None
    sign: str = ""  # what the cards have been saying without a break...
    since: float = 0.0  # ...since this moment
    most_seen: int = 0  # sure cards at once, since then; while this grows, the dealer is still dealing
    known: tuple[Face, ...] = ()  # the cards that lay there for the latest round
    cleared: bool = False  # those cards have since been gathered
    remarks: tuple[Problem | str, ...] = ()  # what has been said since the round began, or the table was cleared
    backs_at_offer: int | None = None  # how many cards lay face down when a draw was offered
    ignored: str = ""  # a sign whose effect was undone, for as long as the cards keep giving it
    photo: Literal["dealt", "refused"] | None = None  # None unless the sight is of a still picture


class Snapshot(Record):
    """All that a move can change."""

    phase: Phase
    play: RoundState | None
    results: tuple[Result, ...]
    roster: Roster
    options: Options
    before_ruling: "Snapshot | None"


class Move(Record):
    """Something that a player did, or that a deadline or the cards did, and that can be undone."""

    name: MoveName
    before: Snapshot
    after: Snapshot
    action: Action | None
    flipped: bool  # it changed the way in which the camera reads targets


class State(Record):
    options: Options = Options()
    roster: Roster = Roster()
    results: tuple[Result, ...] = ()
    bests: Bests | None = None  # as they stood when the round began
    missed: tuple[Round, ...] = ()  # in practice, the rounds that are due to come back
    prompted: tuple[Line, ...] = ()  # the prompts that have been said in full
    spelled_out: frozenset[Op] = frozenset()
    unattended: int = 0  # rounds dealt by the companion since anyone did anything

    phase: Phase = Waiting()
    play: RoundState | None = None  # the latest round, open or over
    earlier: RoundState | None = None
    table: TableState = TableState()
    moves: tuple[Move, ...] = ()
    before_ruling: Snapshot | None = None

    t: float = 0.0  # game time
    now: float = 0.0  # game time less the pauses; every other moment is on this clock
    since: float = 0.0  # when the phase began, or last had news
    warned: bool = False  # of the present deadline
    held_until: float = 0.0  # no deadline is warned of before this
    paused_at: float | None = None  # in game time

    last_lines: tuple[Line, ...] = ()
    quiet_since: float = 0.0  # while speech is under way, the latest that it can be taken to end

    @property
    def rules(self) -> RuleSet:
        return self.options.rules

    @property
    def open_play(self) -> RoundState | None:
        return self.play if self.play and not self.play.over else None

    @property
    def present(self) -> RoundState:
        """The latest round, where the phase or a check has shown that there is one."""
        assert self.play
        return self.play

    @property
    def idle(self) -> float:
        """Seconds in which nothing has happened and nothing has been said; below zero during speech."""
        return self.now - max(self.since, self.quiet_since)

    @property
    def at_rest(self) -> bool:
        """Nothing will happen until someone deals, or wakes the game."""
        return isinstance(self.phase, Asleep) or (isinstance(self.phase, Waiting) and not self.deals_itself)

    @property
    def deals_itself(self) -> bool:
        options = self.options
        return not self.rules.dealt_on_table or bool(options.deals) or (options.practice and not options.camera)

    @property
    def asks_for_large(self) -> bool:
        options = self.options
        return not (self.rules.dealt_on_table or options.deals or options.practice) and options.large is None

    @property
    def solo(self) -> bool:
        return self.options.practice or (self.roster.solo and not (self.play and self.play.contested))

    @property
    def last_round_played(self) -> bool:
        return self.options.rounds is not None and len(self.results) >= self.options.rounds

    @property
    def scores(self) -> Scores:
        points = totals(self.results)
        return tuple((name, points[name]) for name in self.roster.names)

    @property
    def standings(self) -> Scores:
        """With those who have left with points."""
        points = totals(self.results)
        return tuple((one.name, points[one.name]) for one in self.roster.players if points[one.name] or not one.left)

    @property
    def total(self) -> int:
        """Of a table with no names, or of a player alone."""
        return totals(self.results)[self.roster.lone_player or SOMEONE]

    def enter(self, phase: Phase) -> "State":
        """Whatever moves the game on also ends a pause."""
        return replace(self, phase=phase, since=self.now, warned=False, paused_at=None)

    def with_play(self, **changes: Any) -> "State":
        return replace(self, play=replace(self.present, **changes))

    def with_table(self, **changes: Any) -> "State":
        return replace(self, table=replace(self.table, **changes))

    def clock_stopped(self, ago: float = 0.0) -> "State":
        return self.with_play(clock=self.present.clock.stopped(self.now - ago))

    def snapshot(self) -> Snapshot:
        play = self.clock_stopped().play if self.play else None
        return Snapshot(self.phase, play, self.results, self.roster, self.options, self.before_ruling)

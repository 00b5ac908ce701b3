"""Everything that the referee knows."""

from dataclasses import replace
from typing import Any

from companion.game.rules import CARDS, RuleSet
from companion.game.sight import Problem, Sight
from companion.game.steps import Op
from companion.referee.actions import Action
from companion.referee.lines import Line
from companion.referee.phases import Asleep, Phase, Waiting
from companion.referee.record import Record
from companion.referee.round_state import RoundState, Ruling
from companion.referee.session.scores import Bests, Result, Roster, Scores, totals
from companion.referee.table.layout import Face
from companion.solver.dealing import SHOW_TARGETS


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

    @property
    def length(self) -> int | None:
        return (self.seconds or self.rules.seconds) if self.clock else None


class TableState(Record):
    """What the camera has shown, and what has been said about it."""

    sight: Sight | None = None
    sign: str = ""  # what the cards have been saying without a break...
    since: float = 0.0  # ...since this moment
    most_seen: int = 0  # sure cards at once, since then; while this grows, the dealer is still dealing
    known: tuple[Face, ...] = ()  # the cards that lay there for the latest round
    cleared: bool = False  # those cards have since been gathered
    remarks: tuple[
        Problem | str, ...
    ] = ()  # what has been said of them since the round began, or the table was cleared
    backs_at_offer: int | None = None  # how many cards lay face down when a draw was offered


class Moment(Record):
    """The game just before an action, to go back to."""

    action: Action | None
    phase: Phase
    play: RoundState | None
    results: tuple[Result, ...]
    roster: Roster
    ruling: Ruling | None = None  # the one that was given next
    before_ruling: "Moment | None" = None


class State(Record):
    options: Options = Options()
    roster: Roster = Roster()
    results: tuple[Result, ...] = ()
    bests: Bests | None = None  # as they stood when the round began
    spelled_out: frozenset[Op] = frozenset()
    unattended: int = 0  # rounds dealt by the companion since anyone did anything

    phase: Phase = Waiting()
    play: RoundState | None = None  # the latest round, open or over
    earlier: RoundState | None = None
    table: TableState = TableState()
    moments: tuple[Moment, ...] = ()
    before_ruling: Moment | None = None

    t: float = 0.0  # game time
    now: float = 0.0  # game time less the pauses; every other moment is on this clock
    since: float = 0.0  # when the phase began, or last had news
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
        return isinstance(self.phase, Asleep) or (isinstance(self.phase, Waiting) and self.rules.dealt_on_table)

    @property
    def last_round_played(self) -> bool:
        return self.options.rounds is not None and len(self.results) >= self.options.rounds

    @property
    def scores(self) -> Scores:
        return totals(self.roster, self.results)

    def enter(self, phase: Phase) -> "State":
        """Whatever moves the game on also ends a pause."""
        return replace(self, phase=phase, since=self.now, paused_at=None)

    def with_play(self, **changes: Any) -> "State":
        return replace(self, play=replace(self.present, **changes))

    def with_rules(self, **changes: Any) -> "State":
        """A round that is open is judged by the new rules too."""
        rules, play = replace(self.rules, **changes), self.open_play
        state = replace(self, options=replace(self.options, rules=rules))
        return state.with_play(round=replace(play.round, rules=rules)) if play else state

    def with_table(self, **changes: Any) -> "State":
        return replace(self, table=replace(self.table, **changes))

    def clock_stopped(self, ago: float = 0.0) -> "State":
        return self.with_play(clock=self.present.clock.stopped(self.now - ago))

    def moment(self, action: Action | None = None) -> Moment:
        play = self.clock_stopped().play if self.play else None
        return Moment(action, self.phase, play, self.results, self.roster, before_ruling=self.before_ruling)

"""Everything that the referee knows, and the moment that a screen was drawn for."""

import zlib
from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args

from companion.game.house_rules import HouseRules
from companion.game.players import SOMEONE, Player, Roster
from companion.game.round import Round
from companion.game.rules import CARDS, RuleSet
from companion.game.sight import Problem, Sight
from companion.game.steps import Op
from companion.referee.actions import Action
from companion.referee.lines import Line, MoveName, Proposed, RefusedError
from companion.referee.record import Record
from companion.referee.round_state import (
    Asleep,
    Claim,
    Correcting,
    Declaring,
    Hearing,
    Phase,
    RoundState,
    Ruling,
    Thinking,
    Waiting,
)
from companion.referee.session.scores import Bests, Result, Scores, totals
from companion.referee.table.layout import Face
from companion.solver import SHOW_TARGETS, DealtRound, Difficulty, Drill, drills_for

_WORKING_SECONDS = 15
_CHANGES_STAY = 30  # seconds for which a change is shown, however soon a round begins or ends
OfPlayer = TypeVar("OfPlayer", Claim, Ruling)


class Options(Record):
    game: RuleSet = CARDS  # before the house rules
    house: HouseRules = field(default_factory=HouseRules)
    other_games: Mapping[str, HouseRules] = field(default_factory=dict)  # what each keeps for when it is played
    rounds: int | None = None
    targets: range = SHOW_TARGETS
    large: int | None = None  # tiles, when the table is not to be asked
    camera: bool = True
    declarations: bool = True  # the demo goes straight from the clock to the answer
    seed: int = 0
    practice: bool = False
    practice_from_source: bool = False  # it was started with a source, which deals in the companion's place
    drill: Drill | None = None
    deals: tuple[DealtRound, ...] = ()  # prepared, to be played in order

    @cached_property
    def rules(self) -> RuleSet:
        """In practice a player betters a working while the clock runs."""
        rules = self.house.applied_to(self.game)
        return replace(rules, calls_stop_the_clock=False) if self.practice else rules

    @property
    def length(self) -> int | None:
        return None if self.house.clock is False else self.house.seconds or self.game.seconds

    @property
    def working_seconds(self) -> int:
        return self.house.working_seconds or _WORKING_SECONDS

    @property
    def difficulty(self) -> Difficulty | None:
        return None if self.house.difficulty == "any" else self.house.difficulty

    def practising(self, practice: bool, drill: Drill | None = None) -> "Options":
        return replace(self, practice=practice, drill=drill if practice and drill in drills_for(self.rules) else None)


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

    game_id: int
    prepared: int
    practiser: str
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


class Proposal(Record):
    """A ruling from one player's phone, which waits for another player or the table's screen."""

    action: Action
    line: Proposed
    at: float


class Change(Record):
    """To a result, a player, a setting or a device."""

    line: Line
    device: str | None
    at: float


class State(Record):
    """Players are ids here, and names in all that comes out."""

    options: Options = Options()
    roster: Roster = Roster()
    results: tuple[Result, ...] = ()
    game_id: int = 0
    last_round_id: int = 0
    prepared: int = 0  # how many of the prepared rounds this game has dealt
    practiser: str = SOMEONE
    phones_on: bool = False
    on_phones: tuple[str, ...] = ()  # the players who have one
    bests: Bests | None = None  # as they stood when the round began
    missed: tuple[Round, ...] = ()  # in practice, the rounds that are due to come back
    prompted: tuple[Line, ...] = ()  # the prompts that have been said in full
    sums_untold: bool = False  # it is the first game, and the table has yet to hear which operations are allowed
    spelled_out: frozenset[Op] = frozenset()
    unattended: int = 0  # rounds dealt by the companion since anyone did anything

    phase: Phase = Waiting()
    play: RoundState | None = None  # the latest round, open or over
    earlier: RoundState | None = None
    table: TableState = TableState()
    moves: tuple[Move, ...] = ()
    before_ruling: Snapshot | None = None
    proposal: Proposal | None = None
    offered: "State | None" = None  # an unfinished game, until the table answers or deals
    changes: tuple[Change, ...] = ()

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
        """A prepared round may have its own."""
        return self.open_play.round.rules if self.open_play else self.options.rules

    @property
    def open_play(self) -> RoundState | None:
        return self.play if self.play and not self.play.over else None

    @property
    def present(self) -> RoundState:
        """The latest round, where the phase or a check has shown that there is one."""
        assert self.play
        return self.play

    @property
    def begun(self) -> bool:
        """This game has had a round."""
        return bool(self.results or self.open_play)

    @property
    def asleep(self) -> bool:
        return isinstance(self.phase, Asleep)

    @property
    def variant(self) -> int:
        """Chooses among the wordings of a line, so that no two rounds running have the same."""
        return self.options.seed + self.last_round_id

    @property
    def idle(self) -> float:
        """Seconds in which nothing has happened and nothing has been said; below zero during speech."""
        return self.now - max(self.since, self.quiet_since)

    @property
    def at_rest(self) -> bool:
        """Nothing will happen until someone deals, or wakes the game."""
        return self.asleep or (isinstance(self.phase, Waiting) and not self.deals_itself)

    @property
    def deals_itself(self) -> bool:
        options = self.options
        practice = options.practice and not (options.practice_from_source and options.camera)
        return not self.rules.dealt_on_table or bool(options.deals) or practice

    @property
    def asks_for_large(self) -> bool:
        options = self.options
        return not (self.rules.dealt_on_table or options.deals or options.practice) and options.large is None

    @property
    def solo(self) -> bool:
        return self.options.practice or (self.roster.solo and not (self.play and self.play.contested))

    @property
    def lone_player(self) -> str | None:
        """Who an action with no name must be from, if that can be told."""
        lone = self.roster.lone_player
        return lone or self.practiser if self.options.practice else lone

    @property
    def rounds(self) -> int | None:
        """How many the game is to have. One that is typed comes on top of those that were prepared."""
        options = self.options
        prepared = len(self.results) + bool(self.open_play) + len(options.deals) - self.prepared
        return min(options.rounds or prepared, prepared) if options.deals else options.rounds

    @property
    def last_round_played(self) -> bool:
        if (goal := self.options.house.first_to) and max(totals(self.results).values(), default=0) >= goal:
            return not self.open_play
        return self.rounds is not None and len(self.results) >= self.rounds

    @property
    def scores(self) -> Scores:
        points = totals(self.results)
        return tuple((one.name, points[one.id]) for one in self.roster.playing)

    @property
    def standings(self) -> Scores:
        """With those who have left with points."""
        points = totals(self.results)
        return tuple((one.name, points[one.id]) for one in self.roster.players if points[one.id] or not one.left)

    @property
    def total(self) -> int:
        """Of a table with no names, or of a player alone."""
        return totals(self.results)[self.lone_player or SOMEONE]

    @property
    def fresh_changes(self) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if self.t - change.at < _CHANGES_STAY)

    def name(self, player: str | None) -> str:
        return self.roster.name_of(player or SOMEONE)

    def names(self, players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self.name, players))

    def named(self, record: OfPlayer) -> OfPlayer:
        return replace(record, player=self.name(record.player))

    def identify(self, name: str | None) -> tuple["State", str | None]:
        """Who is meant, or None if it cannot be told. Until the players have been named, a new name joins the game."""
        roster = self.roster
        if not (name and name.strip()):
            return self, self.lone_player
        known = roster.named(name)
        if known and known.left and roster.ids:  # a late tap must not bring back a player who was removed
            raise RefusedError("has_left", known.name)
        if roster.fixed and not known:
            raise RefusedError("not_playing", roster.names)
        roster = roster.joined(name)
        return replace(self, roster=roster), roster.find(name)

    def player_named(self, name: str) -> Player:
        if (player := self.roster.named(name)) is None:
            raise RefusedError("not_playing", self.roster.names) if self.roster.ids else RefusedError("no_names")
        return player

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
        return Snapshot(
            self.game_id,
            self.prepared,
            self.practiser,
            self.phase,
            play,
            self.results,
            self.roster,
            self.options,
            self.before_ruling,
        )


# How long a control keeps its meaning: until the cards change, until the game waits for something else, or one move.
Scope = Literal["game", "deal", "turn", "move"]


def moment_of(state: State) -> str:
    play, phase = state.play, state.phase
    deal = (
        play and (play.id, play.round.target, play.round.hand),
        phase.layout if isinstance(phase, Correcting) else None,
    )
    turn = (
        phase.wire_name if isinstance(phase, Thinking | Hearing | Declaring | Asleep) else None,
        isinstance(phase, Hearing) and (phase.player, phase.number),
        play and len(play.rulings),
        len(state.results),
        state.game_id,
    )
    move = ([move.name for move in state.moves], play and play.hints, state.proposal and state.proposal.action)
    return ".".join(f"{zlib.crc32(ascii(part).encode()):x}" for part in (deal, turn, move))


def has_passed(state: State, moment: str | None, scope: Scope) -> bool:
    """A tap that arrives after its moment must not do something else."""
    parts = get_args(Scope).index(scope)
    return moment is not None and moment.split(".")[:parts] != moment_of(state).split(".")[:parts]

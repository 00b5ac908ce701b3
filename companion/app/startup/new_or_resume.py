"""What was asked for, and the game that it opens: a new one, a saved one, or the one in a replay."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from companion.app.startup.deals_file import prepared_rounds
from companion.app.terminal.script import Script
from companion.english import listed
from companion.game.errors import BadInputError
from companion.game.house_rules import HouseRules
from companion.game.players import handicap_from, roster_of
from companion.referee import saving
from companion.referee.actions import SetHouseRules
from companion.referee.session.start_and_end import on_house_rules
from companion.referee.state import WORKING_SECONDS, Options, State
from companion.solver import DRILLS, SHOW_TARGETS, Drill, difficulty_named, target_range
from companion.storage.history import History
from companion.storage.records import SavedGame
from companion.storage.settings import Settings
from companion.wording.steps import SPELLED_OUT

RESUME_WITHIN = 1800  # seconds


@dataclass(frozen=True)
class Request:
    """The flags of `play`. Those in `settings` override the settings file, unless they are None."""

    settings: dict[str, Any] = field(default_factory=dict)
    rounds: int | None = None
    large: int | None = None
    targets: str | None = None
    seed: int | None = None
    resume: bool | None = None
    fast: bool = False
    audio_out: Path | None = None
    as_json: bool = False
    demo: bool = False
    web: bool = True
    port: int | None = None
    lan: bool = False
    audio_in: Path | None = None
    practice: bool = False
    drill: str | None = None
    deals: Path | None = None
    unattended: bool = False  # started at boot, with nobody there to fix a thing and start it again

    @property
    def page_asked_for(self) -> bool:
        """Someone means to play on the page, so the game waits for them, with or without a camera."""
        return self.lan or self.port is not None or (self.practice and self.web and not self.fast)


def new_game(request: Request, settings: Settings) -> State:
    if request.rounds is not None and request.rounds < 1:
        raise BadInputError(f"--rounds must be at least 1, and {request.rounds} is not.")
    if request.large is not None and not 0 <= request.large <= 4:
        raise BadInputError(f"--large must be from 0 to 4, and {request.large} is not.")
    deals = prepared_rounds(request.deals, settings.rule_set) if request.deals else ()
    house = settings.house_for(settings.rules)
    options = Options(
        rules=deals[0].round.rules if deals else settings.rule_set,
        seconds=house.seconds,
        clock=house.clock is not False,
        rounds=min(request.rounds or len(deals), len(deals)) if deals else request.rounds,
        targets=SHOW_TARGETS if request.targets is None else target_range(request.targets),
        large=request.large,
        declarations=not request.demo or bool(settings.players),
        seed=secrets.randbits(32) if request.seed is None else request.seed,
        working_seconds=settings.working_seconds or WORKING_SECONDS,
        hold_answer=bool(settings.hold_answer),
        difficulty=difficulty_named(settings.difficulty) if settings.difficulty else None,
    ).practising(request.practice, _drill_named(request.drill))
    options = replace(
        options, deals=tuple(one._replace(round=replace(one.round, rules=options.rules)) for one in deals)
    )
    names = (
        ()
        if request.practice and len(settings.players) > 1 and not request.settings.get("players")
        else settings.players
    )
    roster = roster_of(names).handicapped(map(handicap_from, settings.handicaps))
    return State(options, roster, spelled_out=SPELLED_OUT if request.demo else frozenset())


def _drill_named(name: str | None) -> Drill | None:
    drill = next((drill for drill in DRILLS if drill == (name or "").strip().lower()), None)
    if name is not None and drill is None:
        raise BadInputError(f"There is no drill called {name[:40]!r}; choose {listed(DRILLS, 'or')}.")
    return drill


def unused_options(request: Request, settings: Settings, state: State) -> list[str]:
    """A warning for each flag that can make no difference to this game."""
    rules, options, given = state.rules, state.options, {name for name, one in request.settings.items() if one}
    random_tiles = not rules.dealt_on_table and not options.deals
    unused = {name: name in given for name in HouseRules.among(settings).unused_by(rules)} | {
        "large": request.large is not None and not random_tiles,
        "target_range": request.targets is not None and not random_tiles,
        "drill": request.drill is not None and options.drill is None,
        "difficulty": "difficulty" in given and bool(options.deals),
        "rules": "rules" in given and bool(options.deals) and settings.rules != rules.name,
    }
    game = f"{'prepared ' * bool(options.deals)}{rules.title}"
    warnings = [
        f"--{name.replace('_', '-')} does not apply to this {game}, so it is ignored."
        for name in unused
        if unused[name]
    ]
    for name, handicap in map(handicap_from, settings.handicaps if "handicaps" in given else ()):
        if state.roster.fixed and not state.roster.find(name):
            warnings.append(f"--handicap names {name}, who is not playing.")
        elif handicap.head_start and not rules.calls_stop_the_clock:
            warnings.append(f"The head start in --handicap does not apply to this {game}, where nobody calls.")
    return warnings


def saved_game(history: History, new: State, request: Request, source: str) -> tuple[int, State] | None:
    """The unfinished game, if it is asked for, or is recent and is the one that the flags describe."""
    if request.resume is False:
        return None
    # A fast game that has been played since does not stand in the way of a live one.
    for live_only in (True, False) if not request.fast else (False, True) if request.resume else (False,):
        if (saved := history.unfinished(live_only=live_only)) and (state := _resumed(saved, new, request, source)):
            return saved.game, state
    if request.resume:
        raise BadInputError("There is no unfinished game to resume; leave out --resume to start a new one.")
    return None


def _resumed(saved: SavedGame, new: State, request: Request, source: str) -> State | None:
    stored = saved.state if isinstance(saved.state, dict) else {}
    if (state := saving.from_json(stored.get("game"), new.options, saved.results)) is None:
        return None
    given = {name: value for name, value in request.settings.items() if value is not None}
    house = SetHouseRules(**{field.name: given.get(field.name) for field in fields(SetHouseRules)})
    same_shape = HouseRules.among(house).applied_to(state.rules).shape == state.rules.shape
    other_rules = ("rules" in given and state.rules.name != new.rules.name) or not same_shape
    other_players = "players" in given and state.roster.names != new.roster.names
    other_game = other_rules or other_players or stored.get("source") != source
    if (new.options.practice or new.options.deals) and stored.get("source") != source:
        return None
    if not request.resume and (other_game or saved.age_seconds > RESUME_WITHIN):
        return None
    options = replace(
        state.options, rounds=request.rounds or state.options.rounds, drill=new.options.drill or state.options.drill
    )
    if given.keys() & {"seconds", "clock"}:
        options = replace(options, seconds=new.options.seconds, clock=new.options.clock)
    state = replace(
        state, options=options, roster=state.roster.handicapped(map(handicap_from, given.get("handicaps", ())))
    )
    return on_house_rules(state, house).state if same_shape and not (state.open_play and state.present.kept) else state


def replayed_game(notes: Sequence[tuple[float, Any]], new: State, script: Script) -> tuple[float, State]:
    """The game as the replay first noted it, and when that was. The actions since then go into the script."""
    notes = [(t, note) for t, note in notes if isinstance(note, dict)]
    games = ((t, saving.from_json(note["game"], new.options)) for t, note in notes if "game" in note)
    start, state = next(games, (0.0, None))
    for t, note in notes:
        if t >= start and "action" in note and "event" not in note:
            script.add(f"@{t:.3f} {json.dumps(note)}")
    return start, state or new

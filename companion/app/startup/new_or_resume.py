"""What was asked for, and the game that it opens: a new one, a saved one, or the one in a replay."""

import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.app.startup.deals_file import prepared_rounds
from companion.app.terminal.script import Script
from companion.game.errors import BadInputError, one_of
from companion.game.house_rules import HouseRules
from companion.game.options import does_not_apply
from companion.game.players import handicap_from, roster_of
from companion.game.rules import RULE_SETS, rules_named
from companion.referee import saving
from companion.referee.lines import RefusedError
from companion.referee.session.start_and_end import GAME_ID_BITS, on_house_rules
from companion.referee.state import Options, State
from companion.solver import DRILLS, SHOW_TARGETS, DealtRound, target_range
from companion.storage.history import History
from companion.storage.records import StoredGame, to_cell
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
    options = Options(
        rules_named(settings.rules),
        settings.house_for(settings.rules),
        {name: settings.house_for(name) for name in RULE_SETS},
        rounds=request.rounds,
        targets=SHOW_TARGETS if request.targets is None else target_range(request.targets),
        large=request.large,
        declarations=not request.demo or bool(settings.players),
        seed=secrets.randbits(32) if request.seed is None else request.seed,
        practice_from_source=request.practice and request.settings.get("source") is not None,
    )
    drill = None if request.drill is None else one_of(request.drill, DRILLS, "drill")
    options = (_prepared(options, deals) if deals else options).practising(request.practice, drill)
    roster = roster_of(settings.players).handicapped(map(handicap_from, settings.handicaps))
    spelled_out = SPELLED_OUT if request.demo else frozenset()
    return State(options, roster, game_id=secrets.randbits(GAME_ID_BITS), spelled_out=spelled_out)


def _prepared(options: Options, deals: tuple[DealtRound, ...]) -> Options:
    """The file chooses the game and the sizes of the deal."""
    first = deals[0].round.rules
    if first.name != options.game.name:
        options = replace(options, game=rules_named(first.name), house=options.other_games[first.name])
    game = replace(options.rules, target_size=first.target_size, hand_size=first.hand_size)
    return replace(options, game=game, house=replace(options.house, target_cards=None, hand_size=None), deals=deals)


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
    warnings = [does_not_apply(f"--{name.replace('_', '-')}", game) for name in unused if unused[name]]
    for name, handicap in map(handicap_from, settings.handicaps if "handicaps" in given else ()):
        if state.roster.fixed and not state.roster.find(name):
            warnings.append(f"--handicap names {name}, who is not playing.")
        elif handicap.head_start and not rules.calls_stop_the_clock:
            warnings.append(does_not_apply("The head start in --handicap", game))
    return warnings


def command_of(request: Request, source: str, resumed: StoredGame | None = None) -> dict[str, Any]:
    """What is saved of the game's commands, so that to repeat one changes nothing in the game that it takes up."""
    flags = {name: one for name, one in (request.settings | {"rounds": request.rounds}).items() if one is not None}
    return {"source": source, "flags": _flags_of(resumed) | json.loads(to_cell(flags))}


def _flags_of(saved: StoredGame | None) -> dict[str, Any]:
    flags = saved.state.get("flags") if saved and isinstance(saved.state, dict) else None
    return flags if isinstance(flags, dict) else {}


def opening_game(history: History, new: State, request: Request, source: str) -> State:
    """The unfinished game, if it is asked for, or is recent and the one that the flags describe.

    Otherwise it is the new one, which offers the unfinished game unless the flags ask for another.
    """
    if request.resume is False:
        return new
    # A fast game that has been played since does not stand in the way of a live one.
    for live_only in (True, False) if not request.fast else (False, True) if request.resume else (False,):
        if (saved := history.unfinished(live_only=live_only)) and (state := _resumed(saved, new, request, source)):
            if request.resume or saved.age_seconds <= RESUME_WITHIN:
                return state
            if not (new.offered or (request.fast and new.deals_itself)):  # which would wait for an answer for ever
                new = replace(new, offered=state)
    if request.resume:
        raise BadInputError("There is no unfinished game to resume; leave out --resume to start a new one.")
    return new


def _resumed(saved: StoredGame, new: State, request: Request, source: str) -> State | None:
    stored = saved.state if isinstance(saved.state, dict) else {}
    if (state := saving.from_json(stored.get("game"), new.options)) is None:
        return None
    play = state.play and replace(state.play, game_id=state.play.game_id or saved.id)
    results = saved.results[: play.number - 1] if play and not play.over else saved.results
    state = replace(state, game_id=saved.id, roster=saved.roster, results=results, play=play)
    # The table may have changed what a flag asked for, so only a flag that is new has a say.
    flags, earlier = command_of(request, source)["flags"], _flags_of(saved)
    given = {name: value for name, value in flags.items() if earlier.get(name) != value}
    house, same_source = HouseRules.checked(given), stored.get("source") == source
    same_shape = house.applied_to(state.rules).shape == state.rules.shape
    other_rules = ("rules" in given and state.rules.name != new.rules.name) or not same_shape
    other_players = "players" in given and state.roster.names != new.roster.names
    other_players &= "flags" in stored or not all(map(state.roster.named, new.roster.names))  # version 2 kept no flags
    if not same_source and (new.options.practice or new.options.deals):
        return None
    if not request.resume and (other_rules or other_players or not same_source):
        return None
    options = state.options
    options = replace(options, rounds=given.get("rounds") or options.rounds, drill=new.options.drill or options.drill)
    options = replace(options, deals=options.deals if state.rules.name == new.rules.name else ())
    handicaps = [one for one in given.get("handicaps", ()) if one not in earlier.get("handicaps", ())]
    state = replace(state, options=options, roster=state.roster.handicapped(map(handicap_from, handicaps)))
    with suppress(RefusedError):  # the rule does not fit the game as it stands
        return on_house_rules(state, house).state if same_shape else state
    return state


def replayed_game(notes: Sequence[tuple[float, Any]], new: State, script: Script) -> tuple[float, State]:
    """The game as the replay first noted it, and when that was. The actions since then go into the script."""
    notes = [(t, note) for t, note in notes if isinstance(note, dict)]
    games = ((at, t, note["game"]) for at, (t, note) in enumerate(notes) if note.keys() == {"game"})
    first, start, game = next(games, (0, 0.0, None))
    for t, note in notes[first:]:
        if "action" in note and "event" not in note:
            script.add(f"@{t:.3f} {json.dumps(note)}")
    return start, saving.from_json(game, new.options) or new

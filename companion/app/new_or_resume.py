"""What was asked for, and the game that it opens: a new one, a saved one, or the one in a replay."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.app.terminal.script import Script
from companion.game.errors import BadInputError
from companion.referee import saving
from companion.referee.session.scores import roster_of
from companion.referee.state import Options, State
from companion.solver import target_range
from companion.storage.history import History
from companion.storage.settings import Settings
from companion.wording.steps import SPELLED_OUT

RESUME_WITHIN = 1800  # seconds


@dataclass(frozen=True)
class Request:
    """The flags of `play`. Those in `settings` override the settings file, unless they are None."""

    settings: dict[str, Any] = field(default_factory=dict)
    rounds: int | None = None
    large: int | None = None
    targets: str = "101-999"
    seed: int | None = None
    resume: bool | None = None
    fast: bool = False
    audio_out: Path | None = None
    as_json: bool = False
    demo: bool = False
    port: int | None = None
    lan: bool = False
    audio_in: Path | None = None
    unattended: bool = False  # started at boot, with nobody there to fix a thing and start it again

    @property
    def page_asked_for(self) -> bool:
        """Someone means to play on the page, so the game waits for them, with or without a camera."""
        return self.lan or self.port is not None


def new_game(request: Request, settings: Settings) -> State:
    if request.rounds is not None and request.rounds < 1:
        raise BadInputError(f"--rounds must be at least 1, and {request.rounds} is not.")
    if request.large is not None and not 0 <= request.large <= 4:
        raise BadInputError(f"--large must be from 0 to 4, and {request.large} is not.")
    options = Options(
        rules=settings.rule_set,
        seconds=settings.seconds,
        clock=settings.clock,
        rounds=request.rounds,
        targets=target_range(request.targets),
        large=request.large,
        declarations=not request.demo or bool(settings.players),
        seed=secrets.randbits(32) if request.seed is None else request.seed,
    )
    return State(options, roster_of(settings.players), spelled_out=SPELLED_OUT if request.demo else frozenset())


def saved_game(history: History, new: State, request: Request, source: str) -> tuple[int, State] | None:
    """The unfinished game, if it is asked for, or is recent and is the one that the flags describe."""
    saved = history.unfinished() if request.resume is not False else None
    state = saving.from_json(saved.state.get("game"), new.options) if saved and isinstance(saved.state, dict) else None
    if saved is None or state is None:
        if request.resume:
            raise BadInputError("There is no unfinished game to resume; leave out --resume to start a new one.")
        return None
    given = {name for name, value in request.settings.items() if value is not None}
    other_rules = "rules" in given and state.rules.name != new.rules.name
    other_players = "players" in given and state.roster.names != new.roster.names
    other_game = other_rules or other_players or saved.state.get("source") != source
    if not request.resume and (other_game or saved.age_seconds > RESUME_WITHIN):
        return None
    options = replace(state.options, rounds=request.rounds or state.options.rounds)
    if given & {"seconds", "clock"}:
        options = replace(options, seconds=new.options.seconds, clock=new.options.clock)
    state = replace(state, options=options)
    return saved.game, state.with_rules(strict_powers=new.rules.strict_powers) if "strict_powers" in given else state


def replayed_game(notes: Sequence[tuple[float, Any]], new: State, script: Script) -> tuple[float, State]:
    """The game as the replay first noted it, and when that was. The actions since then go into the script."""
    notes = [(t, note) for t, note in notes if isinstance(note, dict)]
    games = ((t, saving.from_json(note["game"], new.options)) for t, note in notes if "game" in note)
    start, state = next(games, (0.0, None))
    for t, note in notes:
        if t >= start and "action" in note and "event" not in note:
            script.add(f"@{t:.3f} {json.dumps(note)}")
    return start, state or new

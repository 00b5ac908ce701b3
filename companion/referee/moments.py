"""The moment that a screen was drawn for. A tap that arrives after it has passed must not do something else."""

import zlib
from typing import Literal, get_args

from companion.referee.phases import Asleep, Correcting, Declaring, Hearing, Thinking
from companion.referee.state import State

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
    parts = get_args(Scope).index(scope)
    return moment is not None and moment.split(".")[:parts] != moment_of(state).split(".")[:parts]

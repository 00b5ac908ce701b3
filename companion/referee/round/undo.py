"""Undo and overrule. Both go back to the game as it was kept, so the scores can never drift from the rulings."""

from dataclasses import replace

from companion.game.players import Roster
from companion.referee import actions, lines
from companion.referee.effects import (
    Effect,
    FlipTarget,
    Hush,
    MoveUndone,
    RoundCorrected,
    RoundEnded,
    RoundReopened,
    RoundRescored,
    Say,
    Solve,
    Transition,
    VerdictUndone,
)
from companion.referee.lines import Cue
from companion.referee.phases import Asleep, Correcting, Declaring, Hearing, Thinking
from companion.referee.round.calls import rule
from companion.referee.round.lifecycle import think_on
from companion.referee.round_state import RoundState
from companion.referee.session.between_rounds import between_rounds
from companion.referee.session.leaving import without_leavers
from companion.referee.state import Move, Snapshot, State

_MOST_UNDOS = 20
_TIME_GIVEN_BACK = 10  # seconds, when it is the end of the clock that is undone


def as_move(
    before: State, name: str, player: str | None, done: Transition, action: actions.Action | None = None
) -> Transition:
    """Keeps the way back from what was done, if it changed the game and stayed within the round."""
    was, now = before.snapshot(), done.state.snapshot()
    if (was.play and was.play.id) != (now.play and now.play.id) or was == now:
        return done
    move = Move(lines.MoveName(name, player or ""), was, now, action, flipped=FlipTarget() in done.effects)
    return Transition(replace(done.state, moves=(*before.moves, move)[-_MOST_UNDOS:]), *done.effects)


def on_undo(state: State, _: actions.Undo) -> Transition:
    move = state.moves[-1]
    before, after, results = move.before, move.after, state.results
    undone = Transition(
        replace(state, moves=state.moves[:-1], roster=_roster_before(move, state.roster), results=before.results),
        *(Hush(), MoveUndone(move.name), Say(lines.Undone(move.name), aside=True), *[FlipTarget()] * move.flipped),
    )
    if before.options != after.options:
        undone = undone.changed(options=replace(before.options, camera=state.options.camera))
    pairs = enumerate(zip(results, before.results, strict=False), 1)
    rescored = [(number, new) for number, (old, new) in pairs if old.won != new.won and move.name.move != "rename"]
    same_round = (before.phase, before.play) == (after.phase, after.play)
    if same_round:
        scores, player = undone.state.standings, move.name.player
        undone = undone.add(*(RoundRescored(number, new, scores, "undone", player) for number, new in rescored))
        undone = undone.changed(before_ruling=before.before_ruling)
    else:
        taken_back = after.play.rulings[len(before.play.rulings) :] if before.play and after.play else ()
        undone = undone.add(*(VerdictUndone(state.present, ruling) for ruling in reversed(taken_back)))
        undone = undone.then(_go_back, replace(before, play=_play_before(move, state)), bool(rescored))
    back = undone.state
    if back.roster.names and back.results != results and not back.open_play:
        undone = undone.add(Say(lines.Standings(back.scores)))
    return undone if same_round else undone.then(prompt)


def _roster_before(move: Move, now: Roster) -> Roster:
    """Whoever has joined since stays."""
    roster = move.before.roster
    known = {player.id for player in (move.after.roster if move.name.move == "players" else roster).playing}
    for player in now.playing:
        if player.id not in known and not roster.find(player.name):
            roster = roster.changed(roster.named(player.name) or replace(player, played=False), left=False)
    return roster


def _play_before(move: Move, state: State) -> RoundState | None:
    """Time that has been spent on the same cards is not given back."""
    before, after = move.before.play, move.after.play
    if before is None or after is None or not isinstance(move.before.phase, Thinking):
        return before
    clock = before.clock
    if isinstance(move.after.phase, Thinking) and move.name.move not in ("change_card", "reverse", "deal"):
        spent = state.present.clock.elapsed(state.now) - after.clock.used
        clock = replace(clock, used=clock.used + max(spent, 0.0))
    if clock.length and clock.length - clock.used < 1:
        return replace(before, clock=replace(clock, used=max(0, clock.length - _TIME_GIVEN_BACK)), last_time_call=None)
    return replace(before, clock=clock)


def on_overrule(state: State, _: actions.Overrule) -> Transition:
    kept, play = state.before_ruling, state.present
    assert kept and kept.play and play.ruling
    results = tuple(result for result in state.results if result.round_id != play.id)
    back = _go_back(replace(state, results=results), replace(kept, play=replace(kept.play, rulings=play.rulings)))
    overruled = Transition(without_leavers(back.state), *back.effects)
    return overruled.then(rule, not play.ruling.accepted, "overruled", play.ruling.working)


def _go_back(state: State, kept: Snapshot, rescored: bool = False) -> Transition:
    left = state.play
    state = replace(state, play=kept.play, before_ruling=kept.before_ruling).enter(kept.phase)
    state = state.with_table(ignored=state.table.sign)  # or the cards would at once end the round again
    if left is None or state.play is None:
        return Transition(state)
    corrected = (left.round.target, left.round.hand) != (state.play.round.target, state.play.round.hand)
    if left.round == state.play.round:
        state = state.with_play(answer=left.answer, hints=left.hints)
    play = state.present
    effects: list[Effect] = [] if play.answer else [Solve(play.id, play.round)]
    if left.over and (corrected or rescored or not play.over):
        effects.append(RoundReopened(replace(play, over=False)))
    if corrected:
        effects += [RoundCorrected(play), Say(lines.Dealt(play.round))]
    if play.over and state.results and (corrected or rescored or not left.over):
        effects.append(RoundEnded(play, state.results[-1], state.standings))
    return Transition(state, *effects)


def prompt(state: State) -> Transition:
    """Says where the game stands, after going back to an earlier moment or a saved one."""
    match state.phase:
        case Thinking():
            return think_on(state)
        case Hearing(player=None):
            return Transition(state, Say(Cue.WHO_CALLED))
        case Hearing(value=int(value)):
            return Transition(state, Say(lines.StepTaken(value)))
        case Hearing(player=str(player), number=number, declared=declared):
            return Transition(state, Say(lines.AskForWorking(player, number if declared else None)))
        case Declaring():
            question = lines.ThinkingEnds("called", alone=len(state.roster.names) < 2)
            return Transition(state.enter(Declaring("called")), Say(question))
        case Correcting(layout=layout):
            return Transition(state, Say(lines.StillNeeded(layout, state.rules)))
        case Asleep():
            return Transition(state)
    return between_rounds(state)

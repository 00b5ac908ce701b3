"""Undo and overrule. Both go back to the game as it was kept, so the scores can never drift from the rulings."""

from dataclasses import replace

from companion.game.players import Roster
from companion.referee import actions, effects, lines
from companion.referee.effects import Effect, FlipTarget, Hush, Say, Transition
from companion.referee.lines import Cue
from companion.referee.round.calls import rule, swap_caller
from companion.referee.round.lifecycle import think_on
from companion.referee.round_state import Asleep, Correcting, Declaring, Hearing, RoundState, Thinking
from companion.referee.session.between_rounds import between_rounds
from companion.referee.session.players import without_leavers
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
    move, results = state.moves[-1], state.results
    before, after, other_game = move.before, move.after, move.before.game_id != state.game_id
    if other_game and state.play and state.play.game_id == state.game_id:  # a round that nobody asked for goes too
        state = replace(state, play=state.earlier, earlier=None)
    if before.options != after.options or other_game:
        state = replace(state, options=replace(before.options, camera=state.options.camera))
    state = replace(state, moves=state.moves[:-1], roster=_roster_before(move, state.roster), results=before.results)
    state = replace(state, game_id=before.game_id, prepared=before.prepared, practiser=before.practiser)
    undone = Transition(state, Hush(), effects.MoveUndone(move.name), Say(lines.Undone(move.name), aside=True))
    undone = undone.add(FlipTarget()) if move.flipped else undone
    pairs = enumerate(zip(results, before.results, strict=False), 1)
    rescored = [(number, new.rekeyed(state.name)) for number, (old, new) in pairs if old.won != new.won]
    same_round = (before.phase, before.play) == (after.phase, after.play) and not other_game
    if same_round:
        for number, result in rescored:
            undone = undone.add(effects.RoundRescored(number, result, state.standings, "undone", move.name.player))
        undone = undone.changed(before_ruling=before.before_ruling)
    else:
        taken_back = after.play.rulings[len(before.play.rulings) :] if before.play and after.play else ()
        undone = undone.add(*(effects.VerdictUndone(state.present, state.named(one)) for one in reversed(taken_back)))
        undone = undone.then(_go_back, replace(before, play=_play_before(move, state)), bool(rescored))
    back = undone.state
    if back.roster.ids and back.results != results and not back.open_play:
        undone = undone.say(lines.Standings(back.scores))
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
    ruling = state.present.ruling
    assert ruling
    return _before_the_ruling(state).then(rule, not ruling.accepted, "overruled", ruling.working)


def on_swap_call(state: State, swap: actions.SwapCall) -> Transition:
    """If the later caller has already won, that verdict is taken back."""
    play = state.present
    if not play.over:
        return swap_caller(state, swap.player)
    taken_back = effects.VerdictUndone(play, state.named(play.rulings[-1]))
    back = _before_the_ruling(state.with_play(rulings=play.rulings[:-1]))
    return back.add(taken_back).then(swap_caller, swap.player)


def _before_the_ruling(state: State) -> Transition:
    kept, play = state.before_ruling, state.present
    assert kept and kept.play
    state = replace(state, results=state.results[: play.number - 1])
    back = _go_back(state, replace(kept, play=replace(kept.play, rulings=play.rulings)))
    return Transition(without_leavers(back.state), *back.effects)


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
    news: list[Effect] = [] if play.answer else [effects.Solve(play.id, play.round)]
    if left.over and (corrected or rescored or not play.over):
        news.append(effects.RoundReopened(replace(play, over=False)))
    if corrected:
        news += [effects.RoundCorrected(play), Say(lines.Dealt(play.round))]
    if play.over and state.results and (corrected or rescored or not left.over):
        news.append(effects.RoundEnded(play, state.results[-1].rekeyed(state.name), state.standings))
    return Transition(state, *news)


def prompt(state: State) -> Transition:
    """Says where the game stands, after going back to an earlier moment or a saved one."""
    match state.phase:
        case Thinking():
            return think_on(state)
        case Hearing(player=None):
            return Transition(state, Say(Cue.WHO_CALLED))
        case Hearing(value=int(value), values=values):
            return Transition(state, Say(lines.StepTaken(values or (value,))))
        case Hearing(player=str(player), number=number, declared=declared):
            return Transition(state, Say(lines.AskForWorking(state.name(player), number if declared else None)))
        case Declaring():
            question = lines.ThinkingEnds("called", alone=len(state.roster.names) < 2)
            return Transition(state.enter(Declaring("called")), Say(question))
        case Correcting(layout=layout):
            return Transition(state, Say(lines.StillNeeded(layout, state.rules)))
        case Asleep():
            return Transition(state)
    return between_rounds(state)

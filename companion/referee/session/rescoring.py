"""The table has the last word: it may give or take away any round of any game."""

from dataclasses import replace

from companion.referee import actions, lines
from companion.referee.effects import Amend, Hush, RoundRescored, Transition
from companion.referee.events import Amended
from companion.referee.lines import RefusedError
from companion.referee.round.lifecycle import conclude
from companion.referee.round.scoring import points
from companion.referee.session.scores import Result
from companion.referee.state import State


def on_give(state: State, give: actions.GiveRound) -> Transition:
    if give.game:
        return Transition(state, Amend(give))
    known = give.player and state.roster.named(give.player)
    state, player = (state, known.id) if known else state.identify(give.player)
    if player is None:
        raise RefusedError("whose_round")
    if player:
        state = replace(state, roster=state.roster.changed(state.player_named(state.name(player)), played=True))
    play = state.open_play
    if play and (give.round == play.number or not (give.round or state.results)):
        result = _given(state, Result(play.id, target=play.round.target), player, give)
        ended = Transition(replace(state, before_ruling=None), Hush()).then(conclude, result)
        told = result.rekeyed(state.name)
        return ended.add(RoundRescored(play.number, told, ended.state.standings, "given", state.name(player)))
    number = _number(state, give.round)
    return _rescore(state, number, _given(state, state.results[number - 1], player, give), "given", player)


def _given(state: State, old: Result, player: str, give: actions.GiveRound) -> Result:
    """It is worth what the player declared, or else what it was worth to its winner, or else what the target is."""
    claims = state.play.declarations if state.play and state.play.id == old.round_id else ()
    declared = next((points(state, claim) for claim in claims if claim.player == player), 0)
    worth = give.points or declared or old.won.get(player) or old.points or state.rules.points(0)
    beside = old.won if give.shared else dict(old.others) if state.rules.everyone_scores else {}
    return old.scored(beside | {player: worth})


def on_take(state: State, take: actions.TakeRound) -> Transition:
    if take.game:
        return Transition(state, Amend(take))
    number = _number(state, take.round)
    old, player = state.results[number - 1], state.player_named(take.player).id if take.player else ""
    if not old.won or (player and player not in old.won):
        raise RefusedError("not_won_by", state.name(player), number) if player else RefusedError("not_won", number)
    kept = {other: won for other, won in old.won.items() if player and other != player}
    return _rescore(state, number, old.scored(kept), "taken", player)


def _number(state: State, asked: int | None) -> int:
    if not state.results or (asked or 0) > len(state.results):
        raise RefusedError("no_such_round", asked or 1)
    return asked or len(state.results)


def _rescore(state: State, number: int, result: Result, how: lines.Rescoring, player: str) -> Transition:
    results = (*state.results[: number - 1], result, *state.results[number:])
    state = replace(state, results=results)
    if state.play and state.play.id == result.round_id:
        state = replace(state, before_ruling=None)
    told, name = result.rekeyed(state.name), state.name(player)
    done = Transition(state, RoundRescored(number, told, state.standings, how, name))
    done = done.say(lines.Rescored(number, told, how, name, state.rules))
    return done.say(lines.Standings(state.scores)) if state.roster.ids else done


def on_amended(state: State, amended: Amended) -> Transition:
    """No older copy of that game may come back, by an undo or by the offer to resume it."""
    if state.offered and state.offered.game_id == amended.game_id:
        state = replace(state, offered=replace(state.offered, roster=amended.roster, results=amended.results))
    stale = any(move.before.game_id == amended.game_id for move in state.moves)
    return Transition(replace(state, moves=()) if stale else state).say(amended.line)

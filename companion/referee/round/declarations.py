"""When time is up: who declares what, and in what order they are heard."""

from dataclasses import replace

from companion.game.players import MOST_PLAYERS
from companion.referee import actions, lines
from companion.referee.effects import DeclarationTaken, Hush, Say, TimeUp, Transition
from companion.referee.lines import Cue, RefusedError
from companion.referee.round.answers import explain
from companion.referee.round.lifecycle import conclude
from companion.referee.round.scoring import kept_for, record_kept, unheard, with_kept_declared
from companion.referee.round_state import Claim, Declaring, Ending, Hearing, Thinking
from companion.referee.state import State


def end_thinking(state: State, ending: Ending) -> Transition:
    """Working that was sent early now stands as its player's declaration."""
    state = with_kept_declared(state.clock_stopped().enter(Declaring(ending, state.now)))
    claims = state.present.declarations
    ended = Transition(state, TimeUp(state.present, ending), Hush())
    if state.options.practice or not state.options.declarations:
        return ended.add(Say(Cue.TIME_UP)).then(conclude)
    question = lines.ThinkingEnds(
        ending, alone=len(state.roster.names) < 2, answer_held=bool(state.options.house.hold_answer)
    )
    ended = ended.add(Say(Cue.TIME_UP if _all_declared(state) else question))
    for claim in claims:
        ended = ended.then(_announce, claim)
    # These two questions are themselves the warning.
    warned = ending in ("gathered", "given_up") and not claims
    return Transition(replace(ended.state, warned=warned), *ended.effects).then(close_if_complete)


def on_time(state: State, _: object = None) -> Transition:
    if isinstance(state.phase, Declaring):
        return Transition(state, Hush()).then(hear_next)
    return end_thinking(state, "called")


def on_answer(state: State, _: actions.GiveAnswer) -> Transition:
    if isinstance(state.phase, Thinking):
        return end_thinking(state, "given_up")
    if isinstance(state.phase, Declaring):
        return on_time(state.enter(Declaring("given_up")))
    return Transition(state, Hush()).then(explain)


def on_declare(state: State, declare: actions.Declare) -> Transition:
    state, player = state.identify(declare.player)
    declared = [claim.player for claim in state.present.declarations]
    if player is None:
        raise RefusedError("whose_number")
    if player and player in declared:
        raise RefusedError("already_declared", state.name(player))
    if len(declared) >= MOST_PLAYERS:
        raise RefusedError("enough_declarations")
    claim = Claim(player, declare.number)
    passed = tuple(one for one in state.present.passed if one != player)
    state = state.with_play(declarations=(*state.present.declarations, claim), passed=passed).enter(Declaring("called"))
    return Transition(state, *[] if declared else [Hush()]).then(_announce, claim).then(close_if_complete)


def on_pass(state: State, passing: actions.Pass) -> Transition:
    state, player = state.identify(passing.player)
    play, missing = state.present, yet_to_declare(state)
    if player is None and len(missing) != 1:
        raise RefusedError("whose_pass")
    player = missing[0] if player is None else player
    if player and player in [claim.player for claim in play.declarations]:
        raise RefusedError("already_declared", state.name(player))
    if player in play.passed:
        return Transition(state)
    state = state.with_play(passed=(*play.passed, player)).enter(state.phase)
    return Transition(state, Say(lines.Passed(state.name(player)))).then(close_if_complete)


def _announce(state: State, claim: Claim) -> Transition:
    said = Say(lines.Declared(state.named(claim), state.present.distance(claim)))
    return Transition(state, DeclarationTaken(state.present, state.name(claim.player), claim.number), said)


def yet_to_declare(state: State) -> tuple[str, ...]:
    done = {*(claim.player for claim in state.present.declarations), *state.present.passed}
    return tuple(player for player in state.roster.ids if player not in done)


def _all_declared(state: State) -> bool:
    """Until the players have been named, or have joined by phone, there may always be another."""
    return (state.roster.fixed or bool(set(state.on_phones) & set(state.roster.ids))) and not yet_to_declare(state)


def close_if_complete(state: State) -> Transition:
    return hear_next(state) if _all_declared(state) else Transition(state)


def hear_next(state: State) -> Transition:
    if not (claims := unheard(state)):
        return conclude(state)
    if ruling := kept_for(state, claims[0]):
        return record_kept(state, ruling).then(hear_next)
    player, number = claims[0].player, claims[0].number
    asked = lines.AskForWorking(state.name(player), number)
    return Transition(state.enter(Hearing(player, number, declared=True)), Say(asked))

"""When time is up: who is closest, and in what order they are heard."""

from dataclasses import replace

from companion.referee import actions, lines
from companion.referee.effects import DeclarationTaken, Hush, Say, TimeUp, Transition
from companion.referee.lines import Cue
from companion.referee.phases import Declaring, Ending, Hearing, Thinking
from companion.referee.refusals import RefusedError
from companion.referee.round.answers import explain
from companion.referee.round.lifecycle import conclude
from companion.referee.round_state import Claim
from companion.referee.session.players import identify
from companion.referee.session.scores import MOST_PLAYERS, Result
from companion.referee.state import State

# These two are counted by the clock alone, so that the answer comes within 20 seconds however slow the voice.
ASKING_TIME = 10
WARNING_TIME = 7
DECLARING_TIME = 10
HOLDING_TIME = 60


def end_thinking(state: State, ending: Ending) -> Transition:
    if not state.options.declarations:
        return Transition(state, TimeUp(state.present, ending), Hush(), Say(Cue.TIME_UP)).then(conclude)
    phase = Declaring(ending, warned=ending in ("gathered", "given_up"))
    state = state.clock_stopped().enter(phase)
    return Transition(state, TimeUp(state.present, ending), Hush(), Say(lines.ThinkingEnds(ending, state.roster.solo)))


def await_declarations(state: State, phase: Declaring) -> Transition:
    waited = state.now - state.since
    if phase.held and waited < HOLDING_TIME:
        return Transition(state)
    if state.present.declarations:
        return hear_next(state) if state.idle >= DECLARING_TIME else Transition(state)
    if phase.warned:
        return on_time(state) if waited >= WARNING_TIME else Transition(state)
    if waited < ASKING_TIME:
        return Transition(state)
    return Transition(state.enter(replace(phase, warned=True, held=False)), Say(Cue.ANSWER_COMING))


def on_time(state: State, _: object = None) -> Transition:
    if isinstance(state.phase, Declaring):
        return Transition(state, Hush()).then(hear_next)
    return end_thinking(state, "called")


def on_answer(state: State, _: actions.GiveAnswer) -> Transition:
    if isinstance(state.phase, Thinking):
        return end_thinking(state, "given_up")
    return on_time(state) if isinstance(state.phase, Declaring) else Transition(state, Hush()).then(explain)


def on_wait(state: State, _: actions.Wait) -> Transition:
    phase = state.phase
    held = replace(phase, warned=False, held=True) if isinstance(phase, Declaring) else phase
    return Transition(state.enter(held), Hush(), Say(Cue.HOLDING, aside=True))


def on_declare(state: State, declare: actions.Declare) -> Transition:
    state, player = identify(state, declare.player)
    declared = [claim.player for claim in state.present.declarations]
    if player is None:
        raise RefusedError("whose_number")
    if player and player in declared:
        raise RefusedError("already_declared", player)
    if len(declared) >= MOST_PLAYERS:
        raise RefusedError("enough_declarations")
    claim = Claim(player, declare.number)
    state = state.with_play(declarations=(*state.present.declarations, claim)).enter(Declaring("called"))
    hush = [] if declared else [Hush()]
    said = Say(lines.Declared(claim, state.present.distance(claim)))
    taken = Transition(state, DeclarationTaken(state.present, player, claim.number), *hush, said)
    return taken.then(hear_next) if state.roster.fixed and not yet_to_declare(state) else taken


def yet_to_declare(state: State) -> list[str]:
    declared = {claim.player for claim in state.present.declarations}
    return [name for name in state.roster.names if name not in declared]


def _points(state: State, claim: Claim) -> int:
    rules, distance = state.present.round.rules, state.present.distance(claim)
    if state.roster.solo and distance and not rules.bands:
        return 0  # alone, there is nobody to be closer than
    return rules.points(distance)


def closest(state: State) -> list[Claim]:
    """The best declarations that have not failed, if they are good enough to score."""
    play = state.present
    standing = [claim for claim in play.declarations if claim.accepted is not False and _points(state, claim)]
    least = min(map(play.distance, standing), default=0)
    return [claim for claim in standing if play.distance(claim) == least]


def hear_next(state: State) -> Transition:
    best = closest(state)
    if unheard := [claim for claim in best if claim.accepted is None]:
        player, number = unheard[0].player, unheard[0].number
        return Transition(state.enter(Hearing(player, number, declared=True)), Say(lines.AskForWorking(player, number)))
    if not best:
        return conclude(state)
    winners = tuple(dict.fromkeys(claim.player for claim in best))
    exact = state.present.distance(best[0]) == 0
    return conclude(state, Result(state.present.id, winners, _points(state, best[0]), exact))

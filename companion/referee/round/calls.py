"""Calls, the order in which they are heard, and what follows a ruling on a claim."""

import math
from dataclasses import replace

from companion.game.players import SOMEONE
from companion.referee import actions, lines
from companion.referee.effects import Called, Hush, Say, Transition
from companion.referee.lines import Cue, Refusal, RefusedError
from companion.referee.round.declarations import hear_next, on_declare
from companion.referee.round.lifecycle import conclude, think_on
from companion.referee.round.scoring import head_start_left, record, unheard
from companion.referee.round_state import Basis, Claim, Declaring, Hearing, Ruling, Thinking
from companion.referee.session.between_rounds import credit
from companion.referee.state import State, has_passed
from companion.working import Verdict


def on_call(state: State, call: actions.Call) -> Transition:
    """A call stops the clock until the working has been judged. Once time is up, it declares the target."""
    # A buzzer that was drawn before the question "Who called?" is a later call, and no answer to it.
    late = has_passed(state, call.moment, "turn")
    state = _back_to_a_call_in_time(state, call.ago)
    phase = state.phase
    if isinstance(phase, Declaring):
        return on_declare(state, actions.Declare(state.present.round.target, call.player))
    if state.options.practice:
        return credit(state, call.player).add(Say(Cue.SEND_WORKING, aside=True))
    if not state.rules.calls_stop_the_clock:
        return Transition(state, Say(Cue.KEEP_IT, aside=True))
    state, player = state.identify(call.player)
    if not isinstance(phase, Hearing):
        _check_may_call(state, player)
        return Transition(state.clock_stopped(call.ago), Hush()).then(hear_call, player, (), True)
    if phase.player is not None or player is None or late:
        return _queue(state, phase, player)
    _check_may_call(state, player)
    others = tuple(name for name in phase.next_callers if name != player)
    return Transition(state, Hush()).then(hear_call, player, others)


def _back_to_a_call_in_time(state: State, ago: float) -> State:
    """A call that was spoken before the clock ran out counts, although it is understood after."""
    play, phase = state.present, state.phase
    if not (isinstance(phase, Declaring) and phase.ending == "clock" and state.rules.calls_stop_the_clock):
        return state
    if (to_spare := ago - (state.now - phase.since)) <= 0 or not play.clock.length:
        return state
    return state.with_play(clock=replace(play.clock, used=max(0.0, play.clock.length - to_spare))).enter(Thinking())


def why_not_call(state: State, player: str) -> Refusal | None:
    if player in state.present.called:
        return Refusal("had_a_call", (state.name(player),))
    wait = head_start_left(state, player)
    return Refusal("head_start", (state.name(player), math.ceil(wait))) if wait > 0 else None


def _check_may_call(state: State, player: str | None) -> None:
    if player and (refusal := why_not_call(state, player)):
        raise RefusedError(refusal)


def _queue(state: State, phase: Hearing, player: str | None) -> Transition:
    if not player or player in (phase.player, *phase.next_callers):
        return Transition(state)
    _check_may_call(state, player)
    state = replace(state, phase=replace(phase, next_callers=(*phase.next_callers, player)))
    name, ahead = state.name(player), state.name(phase.next_callers[-1]) if phase.next_callers else None
    return Transition(state, Called(state.present, name), Say(lines.Queued(name, ahead), aside=True))


def hear_call(state: State, player: str | None, next_callers: tuple[str, ...], stops: bool = False) -> Transition:
    state = state.enter(Hearing(player, state.present.round.target, next_callers=next_callers))
    line = Cue.WHO_CALLED if player is None else lines.AskForWorking(state.name(player), None, stops)
    return Transition(state, Called(state.present, state.name(player)), Say(line))


def swap_caller(state: State, name: str) -> Transition:
    """The one who was being heard is next, with the call unspent."""
    hearing, (state, player) = hearing_of(state), state.identify(name)
    if not player or player == hearing.player:
        raise RefusedError("no_other_call")
    _check_may_call(state, player)
    others = tuple(one for one in (hearing.player, *hearing.next_callers) if one and one != player)
    next_up = [lines.Queued(state.name(one), None) for one in others[:1]]
    return Transition(state, Hush()).then(hear_call, player, others).say(*next_up)


def after_hearing(state: State, hearing: Hearing) -> Transition:
    if hearing.declared:
        return hear_next(state)
    if state.present.winning_call:
        return conclude(state)
    return (
        hear_call(state, hearing.next_callers[0], hearing.next_callers[1:]) if hearing.next_callers else think_on(state)
    )


def hearing_of(state: State) -> Hearing:
    assert isinstance(state.phase, Hearing)
    return state.phase


def on_nobody(state: State, _: object = None) -> Transition:
    return Transition(state, Hush(), Say(Cue.NO_CALL)).then(after_hearing, hearing_of(state))


def agreeing(state: State) -> list[Claim]:
    """What the table would accept by agreeing: the call, or all the declarations that would score."""
    phase = state.phase
    if isinstance(phase, Hearing) and not phase.declared:
        return [] if phase.player is None else [Claim(phase.player, phase.number)]
    return unheard(state) if isinstance(phase, Hearing) else []


def on_agree(state: State, agree: actions.Agree) -> Transition:
    claims = agreeing(state)
    if len(state.roster.ids) > 1 and state.roster.find(agree.player) in [claim.player for claim in claims]:
        raise RefusedError("own_claim")
    if isinstance(state.phase, Hearing) and not state.phase.declared:
        return rule(state, True, "agreed")
    agreed = Transition(state, Hush())
    for claim in claims:
        hearing = Hearing(claim.player, claim.number, declared=True)
        agreed = agreed.then(record, hearing, Ruling(claim.player, claim.number, True, "agreed"))
    return agreed.then(hear_next)


def on_concede(state: State, _: actions.Concede) -> Transition:
    return rule(state, False, "conceded")


def rule(
    state: State, accepted: bool, basis: Basis, working: str | None = None, verdict: Verdict | None = None
) -> Transition:
    hearing = hearing_of(state)
    working = working or "\n".join(hearing.steps) or None
    ruling = Ruling(hearing.player or SOMEONE, hearing.number, accepted, basis, working, verdict)
    return Transition(state, Hush()).then(record, hearing, ruling).then(after_hearing, hearing)

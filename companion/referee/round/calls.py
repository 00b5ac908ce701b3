"""Calls, working, and the rulings on them."""

from dataclasses import replace
from functools import partial

from companion.referee import actions, lines
from companion.referee.effects import Called, Hush, Judge, Say, Transition, VerdictGiven
from companion.referee.events import Judged
from companion.referee.lines import Cue
from companion.referee.phases import Declaring, Hearing, Thinking
from companion.referee.refusals import RefusedError
from companion.referee.round.declarations import closest, hear_next, on_declare, yet_to_declare
from companion.referee.round.lifecycle import conclude, think_on
from companion.referee.round_state import Basis, Claim, Ruling
from companion.referee.session.players import identify
from companion.referee.session.scores import SOMEONE, Result
from companion.referee.state import State
from companion.working import Verdict

WORKING_TIME = 15


def on_call(state: State, call: actions.Call) -> Transition:
    """A call stops the clock until the working has been judged. Once time is up, it declares the target."""
    state = _back_to_a_call_in_time(state, call.ago)
    phase, round = state.phase, state.present.round
    if isinstance(phase, Declaring):
        return on_declare(state, actions.Declare(round.target, call.player))
    if not round.rules.calls_stop_the_clock:
        return Transition(state, Say(Cue.KEEP_IT, aside=True))
    state, player = identify(state, call.player)
    if isinstance(phase, Hearing) and (phase.player is not None or player is None):
        return _call_in_turn(state, phase, player)
    _check_first_call(state, player)
    stops = not isinstance(phase, Hearing)
    return Transition(state.clock_stopped(call.ago), Hush()).then(lambda state: _hear_call(state, player, stops=stops))


def _back_to_a_call_in_time(state: State, ago: float) -> State:
    """A call that was spoken before the clock ran out counts, although it is understood after."""
    play, to_spare = state.present, ago - (state.now - state.since)
    in_time = state.phase == Declaring("clock") and to_spare > 0 and not play.declarations
    if not (in_time and play.round.rules.calls_stop_the_clock and play.clock.length):
        return state
    return state.with_play(clock=replace(play.clock, used=max(0.0, play.clock.length - to_spare))).enter(Thinking())


def _check_first_call(state: State, player: str | None) -> None:
    if player and player in state.present.called:
        raise RefusedError("had_a_call", player)


def _call_in_turn(state: State, phase: Hearing, player: str | None) -> Transition:
    if not player or player in (phase.player, *phase.next_callers):
        return Transition(state)
    _check_first_call(state, player)
    queued = replace(phase, next_callers=(*phase.next_callers, player))
    return Transition(replace(state, phase=queued), Called(state.present, player))


def _hear_call(state: State, player: str | None, next_callers: tuple[str, ...] = (), stops: bool = False) -> Transition:
    state = state.enter(Hearing(player, state.present.round.target, next_callers=next_callers))
    line = Cue.WHO_CALLED if player is None else lines.AskForWorking(player, None, stops)
    return Transition(state, Called(state.present, player), Say(line))


def _after_call(state: State, hearing: Hearing) -> Transition:
    if hearing.next_callers:
        return _hear_call(state, hearing.next_callers[0], hearing.next_callers[1:])
    return think_on(state)


def hearing_of(state: State) -> Hearing:
    assert isinstance(state.phase, Hearing)
    return state.phase


def on_nobody(state: State, _: object = None) -> Transition:
    return Transition(state, Hush(), Say(Cue.NO_CALL)).then(lambda state: _after_call(state, hearing_of(state)))


def on_busy(state: State, _: actions.Busy) -> Transition:
    return Transition(replace(state, since=state.now))


def await_working(state: State, phase: Hearing) -> Transition:
    if state.idle < WORKING_TIME:
        return Transition(state)
    return on_nobody(state) if phase.player is None else rule(state, False, "timed_out")


def on_working(state: State, working: actions.Working) -> Transition:
    if not working.text.strip():
        raise RefusedError("no_working")
    if state.present.over:
        player = state.roster.find(working.player) if working.player else None
        return Transition(state, _ask_judge(state, player or SOMEONE, working.text, None))
    floor = _take_the_floor(state, working.player)
    # The working is already here, so nobody need be asked for it.
    return Transition(floor.state, *(effect for effect in floor.effects if not isinstance(effect, Say))).then(
        lambda state: _hand_in(state, working)
    )


def _take_the_floor(state: State, name: str | None) -> Transition:
    phase = state.phase
    if isinstance(phase, Thinking) or (isinstance(phase, Hearing) and phase.player is None):
        return on_call(state, actions.Call(name))
    if isinstance(phase, Declaring):
        if state.roster.fixed:
            raise RefusedError("declarations_first", tuple(yet_to_declare(state)))
        if not closest(state):
            raise RefusedError("declare_first")
        return hear_next(state)
    return Transition(state)


def _hand_in(state: State, working: actions.Working) -> Transition:
    hearing = hearing_of(state)
    if hearing.player is None:
        raise RefusedError("whose_working")
    if hearing.player and working.player and state.roster.find(working.player) != hearing.player:
        raise RefusedError("not_your_turn", hearing.player)
    judge = _ask_judge(state, hearing.player, working.text, hearing.number)
    return Transition(state.enter(replace(hearing, working=working.text)), Hush(), judge)


def _ask_judge(state: State, player: str, text: str, aim: int | None) -> Judge:
    return Judge(state.present.id, state.present.round, player, text, aim)


def on_judged(state: State, judged: Judged) -> Transition:
    play, phase, verdict = state.play, state.phase, judged.verdict
    if play is None or (play.id, play.round) != (judged.round_id, judged.round):
        return Transition(state)
    if play.over:
        ruling = Ruling(judged.player, play.round.target, verdict.valid, "checked", judged.working, verdict)
        return _announce(state, ruling) if judged.aim is None else Transition(state)
    if not isinstance(phase, Hearing) or (phase.player, phase.working) != (judged.player, judged.working):
        return Transition(state)
    if verdict.readings or verdict.problem == "unreadable":  # not being understood costs nothing
        return Transition(state.enter(replace(phase, working=None)), Say(lines.Reason(verdict)))
    return rule(state, verdict.valid and verdict.value == phase.number, "judged", judged.working, verdict)


def on_agree(state: State, _: actions.Agree) -> Transition:
    """Before anyone has been heard, it accepts all who tie for closest."""
    if isinstance(state.phase, Hearing):
        return rule(state, True, "agreed")
    agreed = Transition(state, Hush())
    for claim in closest(state):
        hearing = Hearing(claim.player, claim.number, declared=True)
        agreed = agreed.then(
            partial(_record, hearing=hearing, ruling=Ruling(claim.player, claim.number, True, "agreed"))
        )
    return agreed.then(hear_next)


def on_concede(state: State, _: actions.Concede) -> Transition:
    return rule(state, False, "conceded")


def rule(
    state: State, accepted: bool, basis: Basis, working: str | None = None, verdict: Verdict | None = None
) -> Transition:
    hearing = replace(hearing_of(state), working=None)
    ruling = Ruling(hearing.player or SOMEONE, hearing.number, accepted, basis, working, verdict)
    ruled = Transition(state, Hush()).then(lambda state: _record(state, hearing, ruling))
    if hearing.declared:
        return ruled.then(hear_next)
    return ruled.then(_win_by_call if accepted else partial(_after_call, hearing=hearing))


def _record(state: State, hearing: Hearing, ruling: Ruling) -> Transition:
    play = state.present
    state = replace(state, before_ruling=replace(state.moment(), phase=hearing, ruling=ruling, before_ruling=None))
    if not hearing.declared:
        return _announce(state.with_play(called=(*play.called, ruling.player)), ruling)
    claims = list(play.declarations)
    claims[claims.index(Claim(ruling.player, ruling.number))] = Claim(ruling.player, ruling.number, ruling.accepted)
    return _announce(state.with_play(declarations=tuple(claims)), ruling)


def _announce(state: State, ruling: Ruling) -> Transition:
    state = state.with_play(ruling=ruling)
    play = state.present
    return Transition(state, VerdictGiven(play, ruling), Say(lines.Ruled(ruling)))


def _win_by_call(state: State) -> Transition:
    play = state.present
    seconds = None if play.hints else play.clock.used
    return conclude(state, Result(play.id, play.called[-1:], play.round.rules.points(0), True, seconds))

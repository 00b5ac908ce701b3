"""Working that is handed in, whole or a step at a time. It is judged at once, so nothing can overtake it."""

from dataclasses import replace

from companion.game.players import SOMEONE
from companion.referee import actions, lines
from companion.referee.effects import Hush, Say, Transition, VerdictGiven, WorkingKept
from companion.referee.lines import Reason, RefusedError
from companion.referee.round.calls import hearing_of, on_call, rule
from companion.referee.round.declarations import hear_next, on_declare, yet_to_declare
from companion.referee.round.lifecycle import conclude
from companion.referee.round.scoring import on_target, unheard
from companion.referee.round_state import Claim, Declaring, Hearing, Ruling, Thinking
from companion.referee.session.between_rounds import credit
from companion.referee.state import State
from companion.working import Verdict, is_a_step, judge

Shown = actions.Working | actions.WorkingStep


def on_working(state: State, shown: Shown) -> Transition:
    if not shown.text.strip():
        raise RefusedError("no_working")
    phase = state.phase
    if state.present.over:
        return _check(state, shown)
    if isinstance(phase, Declaring):
        return _while_declaring(state, shown)
    if isinstance(phase, Thinking) and not state.rules.calls_stop_the_clock:
        return credit(state, shown.player).then(_keep, shown)
    stranger = shown.player and not state.roster.find(shown.player)  # it may be no name at all, as in "first: 6 x 5"
    if isinstance(phase, Hearing) and (phase.declared or (phase.player is not None and (stranger or not phase.player))):
        return _hand_in(state, shown)
    called = on_call(state, actions.Call(shown.player, moment=shown.moment))
    hearing, player = hearing_of(called.state), called.state.roster.find(shown.player)
    if player and player != hearing.player:  # someone else was first, and this player is now in the queue
        return called.refusing(
            shown, RefusedError("not_your_turn", called.state.name(hearing.player) or "the caller").line
        )
    return called.unspoken().then(_hand_in, shown)  # the working is here, so nobody need be asked for it


def _check(state: State, shown: Shown) -> Transition:
    play, player = state.present, state.roster.find(shown.player)
    verdict = judge(play.round, shown.text)
    ruling = Ruling(player or SOMEONE, play.round.target, verdict.valid, "checked", shown.text, verdict)
    told = state.named(ruling)
    return Transition(state.with_play(checked=ruling), VerdictGiven(play, told), Say(lines.Ruled(told)))


def _while_declaring(state: State, shown: Shown) -> Transition:
    """From a player with no number yet, it is the number too: the clock may have run out under the finger."""
    state, player = state.identify(shown.player)
    if player is not None and all(claim.player != player for claim in state.present.declarations):
        kept = _keep(state, shown).state
        return on_declare(kept, actions.Declare(kept.present.kept[-1].number, state.name(player)))
    if missing := yet_to_declare(state):
        raise RefusedError("declarations_first", state.names(missing))
    if not unheard(state):
        raise RefusedError("declare_first")
    closed = hear_next(state)
    return closed.unspoken().then(_hand_in, shown) if isinstance(closed.state.phase, Hearing) else closed


def _keep(state: State, shown: Shown) -> Transition:
    """Where calls do not stop the clock, each player's closest working is kept for when time is up."""
    state, player = state.identify(shown.player)
    if player is None:
        raise RefusedError("whose_working")
    play = state.present
    earlier = next((one for one in play.kept if one.player == player), None)
    text, verdict = _judged(state, (earlier.working,) if earlier and earlier.working else (), shown, None)
    if not verdict.valid or verdict.value is None:
        raise RefusedError(Reason(verdict))
    if verdict.value > actions.LARGEST_DECLARED:
        raise RefusedError("far_too_large")
    claim = Claim(player, verdict.value)
    if earlier and play.distance(claim) > play.distance(Claim(player, earlier.number)):
        raise RefusedError("kept_is_closer")
    ruling = Ruling(player, verdict.value, True, "judged", text, verdict, early=True)
    state = state.with_play(kept=(*(one for one in play.kept if one is not earlier), ruling))
    kept = Transition(state, WorkingKept(play, state.name(player)))
    if not state.options.practice:
        return kept.add(Say(lines.Kept(state.name(player)), aside=True))
    if on_target(state, claim):
        return kept.add(Hush()).then(conclude)
    return kept.add(Say(lines.BestSoFar(claim.number, play.distance(claim)), aside=True))


def _hand_in(state: State, shown: Shown) -> Transition:
    hearing = hearing_of(state)
    if hearing.player is None:
        raise RefusedError("whose_working")
    if hearing.player and shown.player and state.roster.find(shown.player) != hearing.player:
        raise RefusedError("not_your_turn", state.name(hearing.player))
    text, verdict = _judged(state, hearing.steps, shown, hearing.number)
    if verdict.readings or verdict.problem == "unreadable":  # not being understood costs nothing
        return Transition(state.enter(hearing), Hush()).refusing(shown, Reason(verdict))
    if verdict.valid and verdict.value is not None:
        reached = not hearing.declared and on_target(state, Claim(hearing.player, verdict.value))
        if reached or verdict.value == hearing.number:
            return rule(state, True, "judged", text, verdict)
        if isinstance(shown, actions.WorkingStep):
            steps = (shown.text,) if text == shown.text else (*hearing.steps, shown.text)
            taken = replace(hearing, steps=steps, value=verdict.value, values=verdict.values)
            return Transition(state.enter(taken), Hush(), Say(lines.StepTaken(verdict.values)))
    if state.rules.second_try and (not hearing.slipped or text == hearing.slip):
        again = Transition(state.enter(replace(hearing, slipped=True, slip=text)), Hush())
        return again.refusing(shown, lines.SecondTry(verdict, hearing.number))
    return rule(state, False, "judged", text, verdict)


def _judged(state: State, steps: tuple[str, ...], shown: Shown, aim: int | None) -> tuple[str, Verdict]:
    """A step follows the earlier ones, unless it only holds by itself: then the player has begun again.

    Talk is judged by itself, and so is refused and not listed as a step.
    """
    texts, is_step = [shown.text], isinstance(shown, actions.WorkingStep)
    if steps and is_step and is_a_step(shown.text):
        texts.insert(0, "\n".join((*steps, shown.text)))
    tried = [(text, judge(state.present.round, text, aim, so_far=is_step and aim is not None)) for text in texts]
    return next((one for one in tried if one[1].valid), tried[0])

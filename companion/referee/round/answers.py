"""The answer, a step at a time, and the hints that may come before it."""

from dataclasses import replace

from companion.referee import actions, lines
from companion.referee.effects import AnswerKnown, Hush, Say, Solve, Transition
from companion.referee.events import Shown, Solved
from companion.referee.lines import Cue, Line, RefusedError
from companion.referee.round.scoring import best_possible
from companion.referee.round_state import Asleep, Demonstration, Explaining, Thinking, Waiting
from companion.referee.session.between_rounds import between_rounds
from companion.referee.state import State
from companion.solver import Answer, finish, hints

STEP_GAP = 1.2  # seconds in which to take a step in
_SLOW_GAP = 4
_SOLVER_PATIENCE = 30


def explain(state: State) -> Transition:
    """Starts on the easiest answer, or waits for the solver to bring it."""
    answer = state.present.answer
    if answer is None:
        return Transition(state.with_play(demonstration=None).enter(Explaining()))
    return _finish_near_miss(state, answer).then(_demonstrate, Demonstration(answer), lines.AnswerOpens(answer))


def _finish_near_miss(state: State, answer: Answer) -> Transition:
    """Of the closest legal working that fell short, once."""
    play = state.present
    shown = [(one.player, one.verdict) for one in (*play.rulings, *play.kept) if one.verdict and one.verdict.valid]
    short = [(player, verdict) for player, verdict in shown if (verdict.distance or 0) > answer.distance]
    if play.demonstration or not short or play.game_id != state.game_id:
        return Transition(state)
    player, verdict = min(short, key=lambda one: one[1].distance or 0)
    if (found := finish(play.round, verdict.steps)) is None:
        return Transition(state)
    return Transition(state.with_play(near_miss=(player, found)), Say(lines.NearMiss(state.name(player), found)))


def _demonstrate(state: State, shown: Demonstration, opening: Line) -> Transition:
    state = state.with_play(shown=tuple(dict.fromkeys((*state.present.shown, shown.answer))))
    if not state.asleep:
        return Transition(state.with_play(demonstration=shown).enter(Explaining()), Say(opening))
    # After the game, a question is answered without waking it.
    steps = (lines.AnswerStep(shown.answer, step, shown.slowly) for step in range(shown.last_step + 1))
    return Transition(state.with_play(demonstration=replace(shown, step=shown.last_step))).say(opening, *steps)


def on_shown(state: State, shown: Shown) -> Transition:
    if not (state.play and state.play.over and isinstance(state.phase, Waiting | Explaining | Asleep)):
        return Transition(state)
    steps = Demonstration(shown.answer, opening=shown.opening, slowly=shown.slowly, player=shown.player)
    return Transition(state, Hush()).then(_demonstrate, steps, lines.Verbatim(shown.opening))


def go_on(state: State) -> Transition:
    shown = state.present.demonstration
    if state.idle < (_SOLVER_PATIENCE if shown is None else _SLOW_GAP if shown.slowly else STEP_GAP):
        return Transition(state)
    if shown is None or shown.step >= shown.last_step:
        return between_rounds(state)
    return show_step(state, shown, shown.step + 1)


def show_step(state: State, shown: Demonstration, step: int) -> Transition:
    ops = {shown.answer.steps[step].op} if shown.answer.steps else set()
    line = lines.AnswerStep(shown.answer, step, spell_out=shown.slowly or not ops <= state.spelled_out)
    state = replace(state, spelled_out=state.spelled_out | ops, since=state.now)
    return Transition(state.with_play(demonstration=replace(shown, step=step)), Say(line))


def on_step(state: State, action: actions.Back | actions.Forward) -> Transition:
    """From here on the players set the pace."""
    play = state.present
    assert play.answer
    shown = play.demonstration or Demonstration(play.answer)
    step = min(max(shown.step + (1 if isinstance(action, actions.Forward) else -1), 0), shown.last_step)
    state = state if state.asleep else state.enter(Waiting())
    return Transition(state, Hush()).then(show_step, shown, step)


def on_repeat(state: State, _: actions.Repeat) -> Transition:
    """The deal while the clock runs, the whole answer once it has been given, and otherwise the last thing said."""
    if isinstance(state.phase, Thinking):
        round, layout = state.present.round, state.present.layout
        return Transition(state, Say(lines.Drawn(layout, round) if layout.drawn else lines.Dealt(round)))
    about_answer = any(isinstance(line, lines.AnswerStep) for line in state.last_lines)
    shown = state.play.demonstration if state.play else None
    if shown and shown.step == shown.last_step and about_answer and isinstance(state.phase, Waiting):
        opening = lines.Verbatim(shown.opening) if shown.opening else lines.AnswerOpens(shown.answer)
        return Transition(state, Hush()).then(_demonstrate, replace(shown, step=-1), opening)
    return Transition(replace(state, since=state.now), Hush(), *map(Say, state.last_lines))


def on_another(state: State, _: actions.Another) -> Transition:
    """Another than any that has been explained, or that a player has shown."""
    play = state.present
    worked = [one.verdict.steps for one in play.rulings if one.accepted and one.verdict and one.verdict.steps]
    known = (*play.shown, *(Answer(play.round, steps[-1].result, steps) for steps in worked))
    return Transition(state, Solve(play.id, play.round, "another", known))


def on_shortest(state: State, _: actions.Shortest) -> Transition:
    return Transition(state, Solve(state.present.id, state.present.round, "shortest"))


def on_solved(state: State, solved: Solved) -> Transition:
    play, earlier, answer = state.play, state.earlier, solved.answer
    if answer and earlier and (earlier.id, earlier.round, earlier.answer) == (solved.round_id, solved.round, None):
        earlier = replace(earlier, answer=answer)
        return Transition(replace(state, earlier=earlier), AnswerKnown(earlier, answer))
    if play is None or (play.id, play.round) != (solved.round_id, solved.round):
        return Transition(state)
    if solved.way == "easiest":
        return _first_answer(state, answer) if answer and not play.answer else Transition(state)
    if not play.over or not isinstance(state.phase, Waiting | Explaining | Asleep):
        return Transition(state)
    if answer is None:  # asking again starts from the first
        return Transition(state.with_play(shown=play.shown[-1:]), Say(Cue.NO_OTHER_WAY, aside=True))
    return Transition(state, Hush()).then(_demonstrate, Demonstration(answer), lines.AnswerOpens(answer, solved.way))


def _first_answer(state: State, answer: Answer) -> Transition:
    state = state.with_play(answer=answer)
    if not state.present.over:  # so that nobody hunts for nothing
        return Transition(state, Say(lines.NoExactAnswer(answer))) if best_possible(state) else Transition(state)
    late = Transition(state, AnswerKnown(state.present, answer))
    return late.then(explain) if isinstance(state.phase, Explaining) else late


def on_hint(state: State, _: actions.GiveHint) -> Transition:
    play = state.present
    assert play.answer
    ladder = hints(play.answer)
    if play.hints >= len(ladder):
        raise RefusedError("last_hint")
    return Transition(state.with_play(hints=play.hints + 1), Say(lines.Hinted(ladder[play.hints])))


def on_last_answer(state: State, _: actions.LastAnswer) -> Transition:
    assert state.earlier and state.earlier.answer
    answer = state.earlier.answer
    steps = (lines.AnswerStep(answer, step) for step in range(Demonstration(answer).last_step + 1))
    return Transition(state, Say(lines.EarlierAnswer(answer)), *map(Say, steps))

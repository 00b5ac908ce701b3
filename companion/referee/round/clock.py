"""The clock: starting it, calling the time, pausing it and changing its length."""

from dataclasses import replace

from companion.referee import actions, lines
from companion.referee.effects import Hush, Say, Transition
from companion.referee.events import Slept, Tick
from companion.referee.lines import Cue
from companion.referee.round.answers import show_step
from companion.referee.round.declarations import end_thinking
from companion.referee.round.lifecycle import cut_short, seconds_left, think_on
from companion.referee.round.scoring import head_start_left
from companion.referee.round.undo import as_move
from companion.referee.round_state import Declaring, Explaining, Thinking, Waiting
from companion.referee.session.between_rounds import end_game
from companion.referee.state import State

LONGEST_PAUSE = 1800
_MORE_TIME = 30  # seconds, unless the table says how many


def on_tick(state: State, tick: Tick) -> Transition:
    t = max(tick.t, state.t)
    if state.paused_at is None:
        return Transition(replace(state, t=t, now=state.now + t - state.t))
    state = replace(state, t=t)
    return Transition(state) if t - (state.paused_at or 0) < LONGEST_PAUSE else _give_up_waiting(state)


def _give_up_waiting(state: State) -> Transition:
    dropped = Transition(state, Say(Cue.ROUND_DROPPED)).then(cut_short) if state.open_play else Transition(state)
    if state.deals_itself or dropped.state.last_round_played:
        return dropped.then(end_game)
    return dropped.then(lambda state: Transition(state.enter(Waiting())))


def keep_time(state: State) -> Transition:
    play = state.present
    if not play.clock.running:
        return Transition(state.with_play(clock=play.clock.started(state.now)) if state.idle >= 0 else state)
    left = play.clock.left(state.now)
    if left <= 1e-6:
        return as_move(state, "time_up", None, end_thinking(state, "clock"))
    if state.sums_untold:  # the deal cut the lesson short
        return Transition(replace(state, sums_untold=False), Say(lines.AllowedOperations(play.round.rules), aside=True))
    head_starts = {player.handicap.head_start for player in state.roster.playing}
    untold = len(head_starts) > 1 and state.rules.calls_stop_the_clock and not play.head_start_over
    if untold and all(head_start_left(state, player) <= 0 for player in state.roster.ids):
        return Transition(state.with_play(head_start_over=True), Say(Cue.HEAD_START_OVER, aside=True))
    calls, latest = play.round.rules.time_calls, play.last_time_call or play.clock.length or 0
    due = min((seconds for seconds in calls if left <= seconds + 1e-6 and seconds < latest), default=None)
    if due is None:
        return Transition(state)
    call = lines.time_call(due, play.round.rules)
    return Transition(state.with_play(last_time_call=due), Say(call, urgent=True, aside=True))


def on_time_left(state: State, _: actions.AskTimeLeft) -> Transition:
    return Transition(state, Say(lines.TimeLeft(seconds_left(state)), aside=True))


def with_length(state: State, seconds: int | None) -> State:
    """The running round starts again if it has already used that long."""
    clock = state.present.clock.stopped(state.now)
    clock = replace(clock, length=seconds, used=clock.used if seconds is None or clock.used < seconds else 0.0)
    state = state.with_play(clock=clock)
    return state.with_play(last_time_call=seconds_left(state))


def on_more_time(state: State, more: actions.MoreTime) -> Transition:
    """Once time is up it opens the round again, as long as nobody has given a number away."""
    seconds = more.seconds or _MORE_TIME
    longer = with_length(state, (state.present.clock.length or 0) + seconds)
    added = Say(lines.TimeAdded(seconds), aside=True)
    if not isinstance(state.phase, Declaring):
        return Transition(longer, added)
    longer = longer.with_play(declarations=(), passed=()).with_table(ignored=state.table.sign)
    return Transition(longer, Hush(), added).then(think_on)


def on_pause(state: State, cause: actions.Pause | Slept) -> Transition:
    if state.at_rest or state.paused_at is not None:
        return Transition(state)
    cue = Cue.SLEPT if isinstance(cause, Slept) else Cue.PAUSED
    return Transition(replace(state, paused_at=state.t), Hush(), Say(cue, aside=True))


def on_resume(state: State, _: actions.Resume) -> Transition:
    resumed = Transition(state.enter(state.phase), Hush())
    if isinstance(state.phase, Thinking):
        return resumed.then(lambda state: think_on(state.clock_stopped()))
    shown = state.present.demonstration if isinstance(state.phase, Explaining) else None
    if shown:
        return resumed.then(lambda state: show_step(state, shown, max(shown.step, 0)))
    return resumed.then(lambda state: Transition(state, Say(Cue.CARRY_ON, aside=True)))

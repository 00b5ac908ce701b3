"""The one table of actions: what each does, when it is allowed, and whether it can be undone or used while asleep."""

from collections.abc import Callable
from typing import Any

from companion.referee import actions as a
from companion.referee import allowed
from companion.referee.effects import SaveBugReport, Transition
from companion.referee.phases import Asleep
from companion.referee.record import Record
from companion.referee.refusals import Objection
from companion.referee.round import answers, calls, clock, declarations, undo
from companion.referee.session import players, start_and_end
from companion.referee.state import State
from companion.referee.table import corrections, dealer_help


class Entry(Record):
    handler: Callable[[State, Any], Transition]
    check: Callable[[State], Objection | None]
    undoable: bool = False
    asleep: bool = False  # it works after the game is over


ACTION_TABLE: dict[type[a.Action], Entry] = {
    a.Call: Entry(calls.on_call, allowed.call, undoable=True),
    a.Declare: Entry(declarations.on_declare, allowed.declare, undoable=True),
    a.Working: Entry(calls.on_working, allowed.working, undoable=True, asleep=True),
    a.Busy: Entry(calls.on_busy, allowed.busy),
    a.Agree: Entry(calls.on_agree, allowed.agree, undoable=True),
    a.Concede: Entry(calls.on_concede, allowed.concede, undoable=True),
    a.Nobody: Entry(calls.on_nobody, allowed.nobody, undoable=True),
    a.Overrule: Entry(undo.on_overrule, allowed.overrule, undoable=True, asleep=True),
    a.Undo: Entry(undo.on_undo, allowed.undo, asleep=True),
    a.Time: Entry(declarations.on_time, allowed.time, undoable=True),
    a.Wait: Entry(declarations.on_wait, allowed.wait),
    a.AskTimeLeft: Entry(clock.on_time_left, allowed.in_a_round),
    a.Pause: Entry(clock.on_pause, allowed.pause),
    a.Resume: Entry(clock.on_resume, allowed.resume),
    a.GiveHint: Entry(answers.on_hint, allowed.hint),
    a.GiveAnswer: Entry(declarations.on_answer, allowed.answer, undoable=True, asleep=True),
    a.Another: Entry(answers.on_another, allowed.explore_answer, asleep=True),
    a.Shortest: Entry(answers.on_shortest, allowed.explore_answer, asleep=True),
    a.Back: Entry(answers.on_step, allowed.explore_answer, asleep=True),
    a.Forward: Entry(answers.on_step, allowed.explore_answer, asleep=True),
    a.Repeat: Entry(answers.on_repeat, allowed.always, asleep=True),
    a.LastAnswer: Entry(answers.on_last_answer, allowed.last_answer, asleep=True),
    a.EnterDeal: Entry(corrections.on_deal, allowed.deal, undoable=True),
    a.ChangeCard: Entry(corrections.on_correction, allowed.correct_card, undoable=True),
    a.AddCard: Entry(corrections.on_correction, allowed.add_card, undoable=True),
    a.RemoveCard: Entry(corrections.on_correction, allowed.correct_card, undoable=True),
    a.Reverse: Entry(corrections.on_reverse, allowed.reverse, undoable=True),
    a.Draw: Entry(dealer_help.draw, allowed.draw),
    a.Large: Entry(start_and_end.on_large, allowed.large),
    a.Players: Entry(players.on_players, allowed.always, undoable=True, asleep=True),
    a.Join: Entry(players.on_join, allowed.always, asleep=True),
    a.Length: Entry(clock.on_length, allowed.always, asleep=True),
    a.NoClock: Entry(clock.on_length, allowed.always, asleep=True),
    a.Rules: Entry(players.teach, allowed.always, asleep=True),
    a.Scores: Entry(players.on_scores, allowed.always, asleep=True),
    a.NewGame: Entry(start_and_end.on_new_game, allowed.always, asleep=True),
    a.GameOver: Entry(start_and_end.on_game_over, allowed.always, undoable=True),
    a.Wake: Entry(start_and_end.wake, allowed.wake, asleep=True),
    a.BugReport: Entry(lambda state, _: Transition(state, SaveBugReport()), allowed.always, asleep=True),
}


def why_not(state: State, kind: type[a.Action]) -> Objection | None:
    entry = ACTION_TABLE[kind]
    return "game_over" if isinstance(state.phase, Asleep) and not entry.asleep else entry.check(state)

"""The one table of actions: what each does, when it is allowed, how it is undone, and how it is written as JSON."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

import msgspec

from companion.game.errors import BadInputError, converted
from companion.game.options import options_of
from companion.referee import actions as a
from companion.referee import allowed, authority
from companion.referee.actions import Action, Sender
from companion.referee.effects import SaveBugReport, Transition
from companion.referee.lines import Objection
from companion.referee.record import Record
from companion.referee.round import answers, calls, clock, deadlines, declarations, lifecycle, undo, workings
from companion.referee.session import between_rounds, dealing, players, rescoring, start_and_end
from companion.referee.state import Scope, State
from companion.referee.table import card_signals, corrections


class Entry(Record):
    handler: Callable[[State, Any], Transition]
    check: Callable[[State], Objection | None]
    scope: Scope  # how long a control that was drawn for it keeps its meaning
    undoable: bool = False
    asleep: bool = False  # it works after the game is over
    change: bool = False  # of a result, a player or a setting, so the table is told who made it


ACTION_TABLE: dict[type[a.Action], Entry] = {
    a.Call: Entry(calls.on_call, allowed.call, "deal", undoable=True),
    a.Declare: Entry(declarations.on_declare, allowed.declare, "deal", undoable=True),
    a.Working: Entry(workings.on_working, allowed.working, "deal", undoable=True, asleep=True),
    a.WorkingStep: Entry(workings.on_working, allowed.working, "deal", undoable=True, asleep=True),
    a.Pass: Entry(declarations.on_pass, allowed.passing, "deal", undoable=True),
    a.SwapCall: Entry(undo.on_swap_call, allowed.swap_call, "turn", undoable=True, change=True),
    a.Ask: Entry(lambda state, _: Transition(state), allowed.always, "game", asleep=True),
    a.Approve: Entry(authority.on_resume_offered, allowed.approve, "move", asleep=True),
    a.Reject: Entry(authority.on_reject, allowed.approve, "move", asleep=True),
    a.Busy: Entry(deadlines.on_busy, allowed.busy, "game"),
    a.Agree: Entry(calls.on_agree, allowed.agree, "turn", undoable=True),
    a.Concede: Entry(calls.on_concede, allowed.concede, "turn", undoable=True),
    a.Nobody: Entry(calls.on_nobody, allowed.nobody, "turn", undoable=True),
    a.Overrule: Entry(undo.on_overrule, allowed.overrule, "turn", undoable=True, asleep=True, change=True),
    a.Undo: Entry(undo.on_undo, allowed.undo, "move", asleep=True, change=True),
    a.Time: Entry(declarations.on_time, allowed.time, "turn", undoable=True),
    a.Wait: Entry(deadlines.on_wait, allowed.wait, "game"),
    a.MoreTime: Entry(clock.on_more_time, allowed.more_time, "move", undoable=True, change=True),
    a.Skip: Entry(lifecycle.on_skip, allowed.in_a_round, "turn", undoable=True, change=True),
    a.AskTimeLeft: Entry(clock.on_time_left, allowed.in_a_round, "game"),
    a.Pause: Entry(clock.on_pause, allowed.pause, "game"),
    a.Resume: Entry(clock.on_resume, allowed.resume, "game"),
    a.GiveHint: Entry(answers.on_hint, allowed.hint, "move"),
    a.GiveAnswer: Entry(declarations.on_answer, allowed.answer, "turn", undoable=True, asleep=True),
    a.Another: Entry(answers.on_another, allowed.explore_answer, "deal", asleep=True),
    a.Shortest: Entry(answers.on_shortest, allowed.explore_answer, "deal", asleep=True),
    a.Back: Entry(answers.on_step, allowed.explore_answer, "deal", asleep=True),
    a.Forward: Entry(answers.on_step, allowed.explore_answer, "deal", asleep=True),
    a.Repeat: Entry(answers.on_repeat, allowed.always, "game", asleep=True),
    a.LastAnswer: Entry(answers.on_last_answer, allowed.last_answer, "deal", asleep=True),
    a.EnterDeal: Entry(corrections.on_deal, allowed.deal, "deal", undoable=True),
    a.ChangeCard: Entry(corrections.on_correction, allowed.correct_card, "deal", undoable=True),
    a.AddCard: Entry(corrections.on_correction, allowed.add_card, "deal", undoable=True),
    a.RemoveCard: Entry(corrections.on_correction, allowed.correct_card, "deal", undoable=True),
    a.Reverse: Entry(corrections.on_reverse, allowed.reverse, "deal", undoable=True),
    a.Confirm: Entry(corrections.on_confirm, allowed.confirm, "deal"),
    a.ForgetLetters: Entry(corrections.on_forget, allowed.add_card, "game"),
    a.Draw: Entry(card_signals.draw, allowed.draw, "deal"),
    a.DealForMe: Entry(dealing.on_deal_for_me, allowed.deal_for_me, "turn"),
    a.Large: Entry(dealing.on_large, allowed.large, "turn"),
    a.Players: Entry(players.on_players, allowed.always, "game", undoable=True, asleep=True, change=True),
    a.Join: Entry(players.on_join, allowed.always, "game", asleep=True, change=True),
    a.Leave: Entry(players.on_leave, allowed.named_players, "game", undoable=True, asleep=True, change=True),
    a.Rename: Entry(players.on_rename, allowed.named_players, "game", undoable=True, asleep=True, change=True),
    a.SetHandicap: Entry(players.on_handicap, allowed.always, "game", undoable=True, asleep=True, change=True),
    a.GiveRound: Entry(rescoring.on_give, allowed.give_round, "deal", undoable=True, asleep=True, change=True),
    a.TakeRound: Entry(rescoring.on_take, allowed.take_round, "deal", undoable=True, asleep=True, change=True),
    a.SetHouseRules: Entry(
        start_and_end.on_house_rules, allowed.always, "game", undoable=True, asleep=True, change=True
    ),
    a.Length: Entry(start_and_end.on_length, allowed.always, "game", undoable=True, asleep=True, change=True),
    a.NoClock: Entry(start_and_end.on_length, allowed.always, "game", undoable=True, asleep=True, change=True),
    a.Rules: Entry(between_rounds.teach, allowed.always, "game", asleep=True),
    a.Scores: Entry(players.on_scores, allowed.always, "game", asleep=True),
    a.NewGame: Entry(start_and_end.on_new_game, allowed.always, "turn", undoable=True, asleep=True, change=True),
    a.Practise: Entry(start_and_end.on_practise, allowed.always, "turn", undoable=True, asleep=True, change=True),
    a.GameOver: Entry(start_and_end.on_game_over, allowed.always, "turn", undoable=True, change=True),
    a.Wake: Entry(start_and_end.wake, allowed.wake, "turn", undoable=True, asleep=True),
    a.BugReport: Entry(lambda state, _: Transition(state, SaveBugReport()), allowed.always, "game", asleep=True),
}


def why_not(state: State, kind: type[a.Action]) -> Objection | None:
    entry = ACTION_TABLE[kind]
    return "game_over" if state.asleep and not entry.asleep else entry.check(state)


ACTIONS: dict[str, type[Action]] = {kind.wire_name: kind for kind in ACTION_TABLE}


def action_from_json(given: object, sender: Sender | None = None) -> Action:
    """Whatever this returns is safe to hand to the referee."""
    name = given.get("action") if isinstance(given, dict) else None
    if not isinstance(given, dict) or not isinstance(name, str):
        raise BadInputError('An action is an object with its name, such as {"action": "hint"}.')
    if name not in ACTIONS:
        raise BadInputError(f"There is no action called {name[:40]!r}.")
    known = {"action", *(field.name for field in fields(ACTIONS[name]))} - {"sender"}
    if unknown := [str(key) for key in given if key not in known]:
        raise BadInputError(f"The action {name} has no field called {unknown[0][:40]!r}.")
    options = {key: option for key, option in options_of(ACTIONS[name]).items() if given.get(key) is not None}
    given = given | {key: option.checked(given[key], key) for key, option in options.items()}
    return replace(converted(given, ACTIONS[name], f"The action {name}"), sender=sender)


def action_to_json(action: Action) -> dict[str, Any]:
    given = {name: value for name, value in vars(action).items() if value is not None and name != "sender"}
    return {"action": action.wire_name, **msgspec.to_builtins(given, order="deterministic")}

"""Faults that have given rounds to the wrong player. Each puts one back, to show that the simulation would see it."""

from dataclasses import replace

from companion.referee import actions as a
from companion.referee import allowed, referee, saving
from companion.referee.action_table import ACTION_TABLE
from companion.referee.effects import Transition
from companion.referee.round import calls, deadlines, lifecycle, undo, workings
from companion.referee.round_state import Hearing
from companion.referee.session import players
from companion.referee.state import State


def change(patch, kind, **changes):
    patch.setitem(ACTION_TABLE, kind, replace(ACTION_TABLE[kind], **changes))


def a_late_tap_acts_on_what_came_after(patch):
    patch.setattr(referee, "has_passed", lambda *_: False)


def a_late_buzz_is_lost(patch):
    patch.setattr(calls, "_queue", lambda state, *_: Transition(state))


def a_late_buzz_names_the_first_caller(patch):
    patch.setattr(calls, "has_passed", lambda *_: False)


def a_first_step_is_judged_as_the_whole(patch):
    change(
        patch, a.WorkingStep, handler=lambda state, step: workings.on_working(state, a.Working(step.text, step.player))
    )


def early_working_is_forgotten(patch):
    patch.setattr(workings, "_keep", lambda state, _: Transition(state))


def working_is_dropped_by_the_next_deal(patch):
    patch.setattr(lifecycle, "settle_kept", Transition)


def there_is_no_warning(patch):
    follow = deadlines.follow
    patch.setattr(
        deadlines,
        "follow",
        lambda state, deadline: follow(state, deadline) if state.warned else follow(state, deadline).unspoken(),
    )


def typing_does_not_hold_the_declarations(patch):
    change(patch, a.Busy, check=lambda state: None if isinstance(state.phase, Hearing) else "no_hurry")


def a_declaration_cancels_wait(patch):
    declare = ACTION_TABLE[a.Declare].handler
    change(patch, a.Declare, handler=lambda state, action: declare(replace(state, held_until=0.0), action))


def agreeing_accepts_one_of_a_tie(patch):
    agreeing = calls.agreeing
    patch.setattr(calls, "agreeing", lambda state: agreeing(state)[:1])


def agreeing_is_offered_to_the_first_to_declare(patch):
    change(patch, a.Agree, check=allowed.always)


def undo_passes_over_a_change_of_length(patch):
    change(patch, a.Length, undoable=False)


def undo_passes_over_a_timeout(patch):
    patch.setattr(deadlines, "as_move", lambda *given: given[3])


def undo_removes_a_newcomer(patch):
    patch.setattr(undo, "_roster_before", lambda move, _: move.before.roster)


def a_removed_caller_can_win(patch):
    patch.setattr(players, "_stays", lambda *_: True)


def leaving_erases_points(patch):
    patch.setattr(State, "standings", State.scores)


def a_restart_loses_a_pause(patch):
    to_json = saving.to_json
    patch.setattr(saving, "to_json", lambda state: to_json(state) | {"paused": False})


def a_restart_loses_kept_working(patch):
    to_json = saving.to_json
    patch.setattr(saving, "to_json", lambda state: to_json(state.with_play(kept=())))


FAULTS = [one for one in list(globals().values()) if getattr(one, "__module__", "") == __name__ and one is not change]

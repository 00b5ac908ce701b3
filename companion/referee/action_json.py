"""Actions by name, and as JSON: `{"action": "declare", "player": "Ann", "number": 950}`."""

from dataclasses import fields, replace
from typing import Any

import msgspec

from companion.game.errors import BadInputError, converted
from companion.game.options import options_of
from companion.referee.action_table import ACTION_TABLE
from companion.referee.actions import Action, Sender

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

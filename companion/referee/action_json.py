"""Actions by name, and as JSON: `{"action": "declare", "player": "Ann", "number": 950}`."""

from dataclasses import fields
from typing import Any

from companion.game.errors import BadInputError, converted
from companion.referee.action_table import ACTION_TABLE
from companion.referee.actions import Action

ACTIONS: dict[str, type[Action]] = {kind.wire_name: kind for kind in ACTION_TABLE}


def action_from_json(given: object) -> Action:
    """Whatever this returns is safe to hand to the referee."""
    name = given.get("action") if isinstance(given, dict) else None
    if not isinstance(given, dict) or not isinstance(name, str):
        raise BadInputError('An action is an object with its name, such as {"action": "hint"}.')
    if name not in ACTIONS:
        raise BadInputError(f"There is no action called {name[:40]!r}.")
    known = {"action", *(field.name for field in fields(ACTIONS[name]))}
    if unknown := [str(key) for key in given if key not in known]:
        raise BadInputError(f"The action {name} has no field called {unknown[0][:40]!r}.")
    return converted(given, ACTIONS[name], f"The action {name}")


def action_to_json(action: Action) -> dict[str, Any]:
    given = {name: value for name, value in vars(action).items() if value is not None or name != "moment"}
    return {"action": action.wire_name, **given}

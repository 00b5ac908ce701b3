"""The flags that are derived from the settings and the house rules."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import typer

from companion.cli.common.output import complain
from companion.game.house_rules import HOUSE_RULES, HouseRules
from companion.game.options import does_not_apply
from companion.game.rules import RuleSet, rules_named
from companion.storage.settings import SETTINGS, flag_for

Command = Callable[..., None]


def _flag(name: str) -> Any:
    """The annotation from which Typer makes a setting's flag. The setting checks the value."""
    setting = SETTINGS[name]
    words = list(setting.values) if isinstance(setting.values, tuple) else []
    kind = bool if setting.values is bool else int if isinstance(setting.values, range) else str
    return Annotated[kind | None, typer.Option(help=setting.described, autocompletion=lambda: words)]


def with_flags(names: Iterable[str]) -> Callable[[Command], Command]:
    """Gives a command these settings as flags, in place of its `**` parameter."""

    def decorate(command: Command) -> Command:
        keyword = inspect.Parameter.KEYWORD_ONLY
        added = [inspect.Parameter(name, keyword, default=None, annotation=_flag(name)) for name in names]
        own = [one for one in inspect.signature(command).parameters.values() if one.kind != one.VAR_KEYWORD]
        vars(command)["__signature__"] = inspect.Signature(sorted([*added, *own], key=lambda one: one.kind))
        return command

    return decorate


def chosen_rules(name: str, **flags: object) -> RuleSet:
    given = {key: HOUSE_RULES[key].checked(one, flag_for(key)) for key, one in flags.items() if one is not None}
    house, rules = HouseRules(**given), rules_named(name)
    warn_of_unused(house.unused_by(rules), rules)
    return house.applied_to(rules)


def warn_of_unused(options: Iterable[str], rules: RuleSet) -> None:
    for option in options:
        complain(does_not_apply(flag_for(option), rules.title))

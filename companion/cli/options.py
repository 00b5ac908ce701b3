"""The options that commands share, and those that are derived from the settings and the house rules."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.cli.output import Status, complain, write_json
from companion.game.errors import BadInputError
from companion.game.house_rules import HOUSE_RULES, HouseRules
from companion.game.options import does_not_apply
from companion.game.rules import RULE_SETS, RuleSet, rules_named
from companion.storage.settings import SETTINGS, flag_for
from companion.working.round_files import Line as Line
from companion.working.round_files import read_lines

Command = Callable[..., None]
RULES = typer.Option(help="The game: cards, junior or tv.", autocompletion=lambda: list(RULE_SETS))
JsonFlag = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]
ProfileOption = Annotated[str | None, typer.Option(metavar="NAME", help="A table saved by calibrate.")]
PackOption = Annotated[str | None, typer.Option(metavar="NAME", help="The cards' letters, such as dutch.")]
ModelOption = Annotated[Path | None, typer.Option(metavar="FOLDER", help="The speech model, instead of fetching it.")]
BatchOption = Annotated[str | None, typer.Option(metavar="FILE", help="Take a round a line from FILE; - is the input.")]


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


def run_batch(file: str, as_json: bool, answer: Callable[[Line], Status]) -> Status:
    """`answer` writes the result of one line, or raises BadInputError. The rest go on; the highest status wins."""
    statuses = set()
    for line in read_lines(file, complain):
        try:
            _ = line.fields  # a line that cannot be read is an error, whatever the command would take from it
            statuses.add(answer(line))
        except BadInputError as error:
            statuses.add(Status.BAD_INPUT)
            if as_json:
                write_json({"error": str(error), "line": line.number})
            complain(f"{line}: {error}")
    if not statuses:
        complain("The batch is empty, so there is nothing to do.")
    return max(statuses, default=Status.DONE)

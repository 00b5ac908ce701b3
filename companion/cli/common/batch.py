"""Runs a command on each line of a file of JSON lines. A bad line gets its own error, and the rest go on."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from companion.cli.common.output import Status, complain, write_json
from companion.game.errors import BadInputError
from companion.game.house_rules import HouseRules, operations_from
from companion.game.round import Round
from companion.game.rules import RuleSet, rules_named
from companion.text import lines_of
from companion.working.round_text import pack_warning, round_from
from companion.working.text.normalise import plain, quoted
from companion.working.text.numbers import number_from

BatchOption = Annotated[
    str | None, typer.Option("--batch", metavar="FILE", help="Take one JSON object a line from FILE; - is the input.")
]

_LONGEST_LINE = 8_000_000
_EXAMPLE = '{"target": 967, "hand": "J J 6 8 Q 10 10"}'
_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


@dataclass(frozen=True, slots=True)
class Line:
    """What one line asks for. Where it is silent, the command's own options hold."""

    number: int
    fields: Mapping[str, Any]

    def round(self, rules: RuleSet) -> Round:
        """Warns on standard error of a hand that one pack cannot deal."""
        round = round_from(self._needed("target"), self._needed("hand"), self._rules(rules))
        if warning := pack_warning(round):
            complain(f"Line {self.number}: {warning}")
        return round

    def text(self, name: str, default: str | None = None) -> str:
        """A list is taken as the lines of the text."""
        if self.fields.get(name) is None and default is not None:
            return default
        given = self._needed(name)
        lines = given if isinstance(given, list) else [given]
        if any(isinstance(line, bool) or not isinstance(line, str | int | float) for line in lines):
            raise BadInputError(f'"{name}" must be text, and {quoted(given)} is not.')
        return "\n".join(map(str, lines))

    def flag(self, name: str, default: bool) -> bool:
        given = self.fields.get(name)
        answer = default if given is None else _YES_OR_NO.get(str(given).strip().lower())
        if answer is None:
            raise BadInputError(f'"{name}" must be true or false, and {quoted(given)} is neither.')
        return answer

    def _rules(self, command: RuleSet) -> RuleSet:
        """The command's house rules hold for another game too, as far as they apply to it."""
        usual, operations = rules_named(command.name), self.text("operations", "")
        commands_own = HouseRules(
            operations=command.operations if command.operations != usual.operations else None,
            target_cards=command.target_size if command.target_size != usual.target_size else None,
            hand_size=command.hand_size if command.hand_size != usual.hand_size else None,
        )
        rules = commands_own.applied_to(rules_named(self.text("rules", "")[:40] or command.name))
        house = HouseRules(
            strict_powers=self.flag("strict_powers", command.strict_powers),
            operations=operations_from(operations) if operations else None,
            target_cards=self._count("target_cards"),
            hand_size=self._count("hand_size"),
        )
        for name in house.unused_by(rules):
            if self.fields.get(name):
                complain(f'Line {self.number}: "{name}" does not apply to the {rules.title}, so it is ignored.')
        return house.applied_to(rules)

    def _count(self, name: str) -> int | None:
        """`deal` writes the cards themselves."""
        if isinstance(cards := self.fields.get(name), list):
            return len(cards)
        given = self.text(name, "").removesuffix(".0")
        if given and number_from(given) is None:
            raise BadInputError(f'"{name}" must be a whole number, and {quoted(given)} is not.')
        return number_from(given)

    def _needed(self, name: str) -> Any:
        if self.fields.get(name) is None:
            raise BadInputError(f'This line has no "{name}"; add one.')
        return self.fields[name]


def run_batch(file: str, as_json: bool, answer: Callable[[Line], Status]) -> Status:
    """`answer` writes the result of one line, or raises BadInputError. The highest status wins."""
    highest: Status | None = None
    for number, text in enumerate(_lines(file), start=1):
        start = plain(text[:100]).strip()
        if (len(text) < 100 and not start) or text.lstrip("\ufeff \t").startswith(("#", "//", "```")):
            continue
        if highest is None and start in ("[", "{", "[{"):
            raise BadInputError(f"This is one JSON document over many lines; put each round on one, like {_EXAMPLE}.")
        try:
            status = answer(Line(number, _fields(text)))
        except BadInputError as error:
            status = Status.BAD_INPUT
            if as_json:
                write_json({"error": str(error), "line": number})
            complain(f"Line {number}: {error}")
        highest = max(highest or Status.DONE, status)
    if highest is None:
        complain("The batch is empty, so there is nothing to do.")
    return highest or Status.DONE


def _fields(text: str) -> dict[str, Any]:
    if len(text) > _LONGEST_LINE:
        raise BadInputError(f"This line is over {_LONGEST_LINE:,} characters long; put one round on each line.")
    try:
        fields = json.loads(text.strip().lstrip("\ufeff\u200b").removesuffix(","), strict=False)
    except json.JSONDecodeError as error:
        if re.match(r",\s*[]}]", error.doc[max(0, error.doc.rfind(",", 0, error.pos + 1)) :]):
            raise BadInputError("This line has a comma before a closing bracket; take the comma out.") from None
        raise BadInputError(f"This line is not JSON at column {error.colno}; write it like {_EXAMPLE}.") from None
    except (ValueError, RecursionError):
        raise BadInputError(f"This line has too long a number or too deep a list; write it like {_EXAMPLE}.") from None
    if not isinstance(fields, dict):
        raise BadInputError(f"This line is not one JSON object; write it like {_EXAMPLE}.")
    return {name.strip().lower().replace("-", "_"): value for name, value in fields.items()} | fields


def _lines(file: str) -> Iterator[str]:
    """Each line as soon as it has arrived, so that another program can feed us through a pipe."""
    with _opened(file) as stream:
        yield from lines_of(stream, _LONGEST_LINE)


def _opened(file: str) -> AbstractContextManager[io.BufferedReader]:
    if file == "-":
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))
    if Path(file).is_dir():
        raise BadInputError(f"{file} is a folder; name a file of JSON lines.")
    try:
        return Path(file).open("rb")
    except OSError as error:
        raise BadInputError(f"Cannot open {file} ({error.strerror}); check the name.") from None

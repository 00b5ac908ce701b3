"""Files of rounds, for `--batch` and `--deals`: as `companion deal` writes them, or as a teacher types them."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from companion.game.errors import BadInputError
from companion.game.house_rules import HOUSE_RULES, HouseRules
from companion.game.options import Option, does_not_apply
from companion.game.round import Round
from companion.game.rules import RuleSet, rules_named
from companion.text import lines_of
from companion.working.round_text import pack_warning, round_from
from companion.working.text.normalise import quoted

_LONGEST = 8_000_000  # characters of a line, or of JSON that is laid out over several
_BLANKS = " \t\r\n\xa0\ufeff\u200b"
_EXAMPLE = '{"target": 967, "hand": "J J 6 8 Q 10 10"}'
_TYPED = re.compile(r"(?:target\s+)?(?P<target>[^(]+?)\s*(?:\(.*\)\s*)?(?:\bfrom\b|[/:\t])\s*(?P<hand>.+)", re.I)
_HOUSE_RULES = ("operations", "target_cards", "hand_size", "strict_powers")


@dataclass(frozen=True)
class Line:
    """What one line asks for. Where it is silent, the command's own options hold."""

    number: int
    content: object  # the line's text, or an item of a JSON list
    warn: Callable[[str], None]
    unit: str = "Line"  # what the number counts

    def __str__(self) -> str:
        return f"{self.unit} {self.number}"

    @cached_property
    def fields(self) -> Mapping[str, Any]:
        given = _parsed(self.content) if isinstance(self.content, str) else self.content
        if not isinstance(given, dict):
            raise BadInputError(f"This is not one JSON object; write it like {_EXAMPLE}.")
        return {name.strip().lower().replace("-", "_"): value for name, value in given.items()} | given

    def round(self, rules: RuleSet) -> Round:
        """Warns of a hand that one pack cannot deal."""
        round = round_from(self.needed("target"), self.needed("hand"), self._rules(rules))
        if warning := pack_warning(round):
            self.warn(f"{self}: {warning}")
        return round

    def text(self, name: str, default: str | None = None) -> str:
        """A list is taken as the lines of the text."""
        if self.fields.get(name) is None and default is not None:
            return default
        given = self.needed(name)
        lines = given if isinstance(given, list) else [given]
        if any(isinstance(line, bool) or not isinstance(line, str | int | float) for line in lines):
            raise BadInputError(f'"{name}" must be text, and {quoted(given)} is not.')
        return "\n".join(map(str, lines))

    def flag(self, name: str, default: bool) -> bool:
        given = self.fields.get(name)
        return default if given in (None, "") else bool(Option(name, bool, default).checked(given, f'"{name}"'))

    def needed(self, name: str) -> Any:
        if self.fields.get(name) is None:
            raise BadInputError(f'This line has no "{name}"; add one.')
        return self.fields[name]

    def _rules(self, command: RuleSet) -> RuleSet:
        """The command's house rules hold for another game too, as far as they apply to it."""
        game = rules_named(self.text("rules", "")[:40] or command.name)
        commands_own = HouseRules.that_make(command, rules_named(command.name))
        rules = command if game.name == command.name else commands_own.applied_to(game)
        given = {name: self.fields[name] for name in _HOUSE_RULES if self.fields.get(name) not in (None, "", [])}
        if isinstance(given.get("target_cards"), list):  # `deal` writes the cards themselves
            given["target_cards"] = len(given["target_cards"])
        house = HouseRules(**{name: HOUSE_RULES[name].checked(one, f'"{name}"') for name, one in given.items()})
        for name in house.unused_by(rules):
            self.warn(f"{self}: " + does_not_apply(f'"{name}"', rules.title))
        return house.applied_to(rules)


def read_lines(file: str, warn: Callable[[str], None]) -> Iterator[Line]:
    """Each round as soon as it has arrived, so that another program can feed us through a pipe. `-` is the input."""
    with _opened(file) as stream:
        numbered = enumerate(lines_of(stream, _LONGEST), start=1)
        texts = ((number, text if len(text) > _LONGEST else text.strip(_BLANKS)) for number, text in numbered)
        lines = (Line(number, text, warn) for number, text in texts if text and not text.startswith(("#", "//", "```")))
        if not (first := next(lines, None)):
            return
        if re.fullmatch(r"[\[{]|\[\s*\{.*|\{.*[^}],", str(first.content)):  # JSON that may go on over more lines
            yield from _document(first, lines)
        else:
            yield first
        yield from lines


def _document(first: Line, rest: Iterator[Line]) -> list[Line]:
    """The rounds of one JSON value, however it is laid out. If it is not one, then the lines that were taken."""
    lines, size = [first], 0
    while size <= _LONGEST and (line := next(rest, None)):
        lines.append(line)
        size += len(str(line.content))
    try:
        whole = json.loads("\n".join(str(line.content) for line in lines))
    except (ValueError, RecursionError) as error:
        if first.content not in ("[", "{", "[{"):
            return lines
        place = lines[getattr(error, "lineno", 1) - 1]
        raise BadInputError(f"{place}: The JSON has a mistake here or just before; check its commas.") from None
    rounds = whole if isinstance(whole, list) else [whole]
    return [Line(number, item, first.warn, "Round") for number, item in enumerate(rounds, start=1)]


def _parsed(text: str) -> object:
    if len(text) > _LONGEST:
        raise BadInputError(f"This line is over {_LONGEST:,} characters long; put one round on each line.")
    if "\0" in text:
        raise BadInputError("This is not plain text, or is UTF-16 with no byte order mark; save the file as UTF-8.")
    if not text.startswith(("{", "[")):
        if not (typed := len(text) <= 500 and _TYPED.fullmatch(text)):
            raise BadInputError(f"This line is no round; write it like 967 from J J 6 8 Q 10 10, or like {_EXAMPLE}.")
        return typed.groupdict()
    try:
        return json.loads(text.removesuffix(","), strict=False)
    except json.JSONDecodeError as error:
        if re.match(r",\s*[]}]", error.doc[max(0, error.doc.rfind(",", 0, error.pos + 1)) :]):
            raise BadInputError("This line has a comma before a closing bracket; take the comma out.") from None
        raise BadInputError(f"This line is not JSON at column {error.colno}; write it like {_EXAMPLE}.") from None
    except (ValueError, RecursionError):
        raise BadInputError(f"This line has too long a number or too deep a list; write it like {_EXAMPLE}.") from None


def _opened(file: str) -> AbstractContextManager[io.BufferedReader]:
    if file == "-":
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))
    if Path(file).is_dir():
        raise BadInputError(f"{file} is a folder; name a file of rounds.")
    try:
        return Path(file).open("rb")
    except OSError as error:
        raise BadInputError(f"Cannot open {file} ({error.strerror}); check the name.") from None

"""How every command writes: results on standard output, one plain sentence on standard error."""

import json
import sys
from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated

import typer

from companion.game.rules import RULE_SETS

JsonFlag = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]
RULES = typer.Option(help="The game: cards, junior or tv.", autocompletion=lambda: list(RULE_SETS))


class Status(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    OUR_FAULT = 3


def write_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def complain(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)

"""Runs a command on each round of a file. A bad line gets its own error, and the rest go on."""

from collections.abc import Callable
from typing import Annotated

import typer

from companion.cli.common.output import Status, complain, write_json
from companion.game.errors import BadInputError
from companion.working.round_files import Line as Line
from companion.working.round_files import read_lines

BatchOption = Annotated[
    str | None, typer.Option("--batch", metavar="FILE", help="Take one JSON object a line from FILE; - is the input.")
]


def run_batch(file: str, as_json: bool, answer: Callable[[Line], Status]) -> Status:
    """`answer` writes the result of one line, or raises BadInputError. The highest status wins."""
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

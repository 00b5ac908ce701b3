"""`companion doctor`: checks each part, and suggests a fix for each that fails."""

from typing import Annotated

import typer

from companion.cli.options import JsonFlag
from companion.cli.output import Status, write_json
from companion.doctor.runner import findings

_VERDICTS = {True: "ok", False: "FAIL", None: "-"}


def doctor(
    source: Annotated[str | None, typer.Option(help="The camera to try: its number, or a stream's address.")] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Open the speaker, but say nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    failed = []
    for check, finding in findings(source=source, volume=0 if quiet else None):
        failed += [check] * (finding.ok is False)
        if as_json:
            write_json({"check": check, **finding.to_json()})
        else:
            fix = f"\n{'':18}{finding.fix}" if finding.fix else ""
            print(f"{_VERDICTS[finding.ok]:6}{check:12}{finding.message}{fix}", flush=True)
    if not as_json:
        print(f"\nTo fix: {', '.join(failed)}." if failed else "\nAll is well. To play, run `companion`.")
    raise typer.Exit(Status.NO if failed else Status.DONE)

"""The `companion` command. Each command's module imports its heavy parts only when it runs."""

import errno
import glob
import os
import sys
from typing import Annotated, Any

import typer

from companion.cli import calibrate, deal, doctor, history, judge, play, read, service, solve
from companion.cli.common import streams
from companion.cli.common.help import help_for
from companion.cli.common.output import Status, complain
from companion.game.errors import BadInputError

# Some versions of typer take this from click and some from a private copy, and none exports it.
_UsageError: type[Exception] = typer.BadParameter.__mro__[1]
_OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")

app = typer.Typer(
    help="A referee for the Countdown card game and the TV numbers game. With no command, it plays.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help reads the same in a pipe and on any console
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    **help_for(""),
)
_service = typer.Typer(help=service.HELP, rich_markup_mode=None, **help_for("service"))
app.command("play", help=play.PLAY_HELP, **help_for("play"))(play.play)
app.command("demo", help=play.DEMO_HELP, **help_for("demo"))(play.play)
app.command("practice", help=play.PRACTICE_HELP, **help_for("practice"))(play.play)
app.command(**help_for("read"))(read.read)
app.command(**help_for("solve"))(solve.solve)
app.command(context_settings=judge.SETTINGS, **help_for("judge"))(judge.judge)
app.command(**help_for("deal"))(deal.deal)
app.command(**help_for("calibrate"))(calibrate.calibrate)
app.command(**help_for("history"))(history.history)
app.command(**help_for("doctor"))(doctor.doctor)
app.add_typer(_service, name="service")
_service.command(**help_for("service install"))(service.install)
_service.command(**help_for("service uninstall"))(service.uninstall)
_service.command(**help_for("service run"))(service.run)


def _show_version(asked: bool) -> None:
    if asked:
        from companion.assets import version

        print(f"companion {version()}")
        raise typer.Exit


@app.callback()
def _commands(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _arguments(given: list[str]) -> list[str]:
    """With no command it plays, and takes the options of `play`."""
    if not given or (given[0].startswith("-") and given[0] not in _OWN_OPTIONS):
        return ["play", *given]
    if given[0] == "help":
        return [*given[1:], "--help"]
    if given[0] in ("read", "solve") and sys.platform == "win32":  # whose shells leave *.jpg to the program
        return [name for word in given for name in _matches(word) or [word]]
    return given


def _matches(word: str) -> list[str]:
    return sorted(glob.glob(word.replace("[", "[[]"))) if {"*", "?"} & set(word) else []  # noqa: PTH207


def _about_usage(error: Any) -> str:
    command = error.ctx.command_path if error.ctx else "companion"
    message = " ".join(error.format_message().split())
    if "?" in message:  # it already suggests what was meant
        return message
    return f"{message.rstrip('.')}; `{command} --help` shows how to use it."


def _run(arguments: list[str]) -> Any:
    if not arguments:  # as from a launcher
        from companion.app.startup.running_page import open_running_page

        if open_running_page():
            return Status.DONE
    try:
        return app(_arguments(arguments), prog_name="companion", standalone_mode=False)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # typer would make it status 1, which here means "no"
            raise stop.__context__ from None
        raise
    finally:
        sys.stdout.flush()


def _status_of(error: Exception) -> Status:
    if streams.reader_left(error):
        streams.drop_output()
        return Status.DONE
    if isinstance(error, typer.Abort):
        return Status.NO
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        streams.drop_output()
        error = BadInputError("The disk is full, so the output is cut short; make room, and run this again.")
    if isinstance(error, BadInputError | _UsageError):
        complain(str(error) if isinstance(error, BadInputError) else _about_usage(error))
        return Status.BAD_INPUT
    if os.environ.get("COMPANION_DEBUG"):
        raise error
    complain(f"The companion went wrong ({error!r}); run `companion doctor`, or set COMPANION_DEBUG=1 to see where.")
    return Status.OUR_FAULT


def main() -> None:
    streams.prepare()
    try:
        sys.exit(_run(sys.argv[1:]))
    except Exception as error:
        sys.exit(_status_of(error))

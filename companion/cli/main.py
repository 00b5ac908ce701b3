"""The `companion` command."""

import contextlib
import errno
import glob
import os
import pkgutil
import sys
from collections.abc import Collection
from typing import Annotated, Any

import typer

from companion.app.startup.memory import use_one_arena
from companion.cli.help import COMMANDS, examples_of, help_for
from companion.cli.output import Status, complain, prepare_streams
from companion.game.errors import BadInputError

# Some versions of typer take this from click and some from a private copy, and none exports it.
_UsageError: type[Exception] = typer.BadParameter.__mro__[1]
_OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


def application(asked_for: Collection[str]) -> typer.Typer:
    """Only the commands that are asked for are imported, with their libraries. The rest are just listed."""
    app = typer.Typer(
        help="A referee for the Countdown card game and the TV numbers game. With no command, it plays.",
        epilog=examples_of("demo", "doctor", "--players Ann,Ben"),
        callback=_own_options,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # plain help reads the same in a pipe and on any console
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    )
    service = typer.Typer(rich_markup_mode=None, **help_for("service"))
    app.add_typer(service, name="service")
    for command in (command for command in COMMANDS if command != "service"):
        first, _, below = command.partition(" ")
        module = "play" if first in ("demo", "practice") else first
        function = pkgutil.resolve_name(f"companion.cli.{module}:{below or module}") if first in asked_for else _listed
        settings = {"ignore_unknown_options": command == "judge"}  # a working may start with a minus sign
        (service if below else app).command(below or first, context_settings=settings, **help_for(command))(function)
    return app


def _listed() -> None:
    """In place of a command that was not asked for."""


def _show_version(asked: bool) -> None:
    if asked:
        from companion.assets import version

        print(f"companion {version()}")
        raise typer.Exit


def _own_options(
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
    arguments = _arguments(arguments)
    app = application(COMMANDS if "_COMPANION_COMPLETE" in os.environ else arguments[:1])
    try:
        return app(arguments, prog_name="companion", standalone_mode=False)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # typer would make it status 1, which here means "no"
            raise stop.__context__ from None
        raise
    finally:
        sys.stdout.flush()


def _status_of(error: Exception) -> Status:
    # The reader has left, as when the output goes to `head`. Windows reports it as an invalid argument.
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and invalid and not sys.stdout.isatty()):
        _drop_output()
        return Status.DONE
    if isinstance(error, typer.Abort):
        return Status.NO
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        _drop_output()
        error = BadInputError("The disk is full, so the output is cut short; make room, and run this again.")
    if isinstance(error, BadInputError | _UsageError):
        complain(str(error) if isinstance(error, BadInputError) else _about_usage(error))
        return Status.BAD_INPUT
    if os.environ.get("COMPANION_DEBUG"):
        raise error
    complain(f"The companion went wrong ({error!r}); run `companion doctor`, or set COMPANION_DEBUG=1 to see where.")
    return Status.OUR_FAULT


def _drop_output() -> None:
    """Or Python would try to write the rest as it exits, and complain."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    use_one_arena()
    prepare_streams()
    try:
        sys.exit(_run(sys.argv[1:]))
    except KeyboardInterrupt:  # while the libraries load
        sys.exit(130)
    except Exception as error:
        sys.exit(_status_of(error))

"""`companion play`, `demo` and `practice`, which take the same options."""

import contextlib
from pathlib import Path
from typing import Annotated, Any

import typer

from companion import assets
from companion.cli.options import JsonFlag, with_flags
from companion.cli.output import Status
from companion.game.rules import rules_named
from companion.storage.settings import SETTINGS

_DEMO_SECONDS = 5


@with_flags(name for name in SETTINGS if name != "handicaps")
def play(
    context: typer.Context,
    *,
    handicap: Annotated[
        list[str] | None, typer.Option(help='Such as "Ann: head start 20, allowance 5, extra time 30".')
    ] = None,
    rounds: Annotated[int | None, typer.Option(help="End the game after this many rounds.")] = None,
    large: Annotated[int | None, typer.Option(help="TV game: deal this many large tiles without asking.")] = None,
    target_range: Annotated[str | None, typer.Option(help="TV game: the targets, 101-999 unless given.")] = None,
    drill: Annotated[str | None, typer.Option(help="Practice: tables, squares, factorials or adjusting.")] = None,
    deals: Annotated[Path | None, typer.Option(help="Play the rounds in this file, from `companion deal`.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same tiles and draws.")] = None,
    resume: Annotated[
        bool | None, typer.Option("--resume/--new", help="Take up the unfinished game however old, or leave it.")
    ] = None,
    audio_out: Annotated[Path | None, typer.Option(help="Write the speech to this WAV file instead.")] = None,
    audio_in: Annotated[Path | None, typer.Option(help="Listen to this recording, as the microphone.")] = None,
    fast: Annotated[bool, typer.Option("--fast", help="Play a file without waiting.")] = False,
    no_web: Annotated[bool, typer.Option("--no-web", help="Serve no table page.")] = False,
    port: Annotated[int | None, typer.Option(help="The table page's port; 0 takes any that is free.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join, by a QR code.")] = False,
    as_json: JsonFlag = False,
    **settings: Any,
) -> None:
    from companion.app.page import page_plugs  # only now, so that a mistaken flag is answered at once
    from companion.app.startup import start
    from companion.app.startup.new_or_resume import Request

    settings["handicaps"], demo = handicap or None, context.info_name == "demo"
    if demo and not rules_named(settings["rules"] or "cards").dealt_on_table:
        rounds, large = rounds or 1, 1 if large is None else large
    elif demo:
        settings["source"] = settings["source"] or str(assets.demo_video())
    if demo and settings["seconds"] is None and settings["clock"] is not False:
        settings["seconds"] = _DEMO_SECONDS
    if settings["listen_model"]:  # it is remembered, and the next game may start in another folder
        settings["listen_model"] = str(Path(settings["listen_model"]).expanduser().absolute())
    request = Request(
        settings,
        rounds=rounds,
        large=large,
        targets=target_range,
        seed=seed,
        resume=resume,
        fast=fast,
        audio_out=audio_out,
        audio_in=audio_in,
        as_json=as_json,
        demo=demo,
        practice=context.info_name == "practice",
        drill=drill,
        deals=deals,
        web=not no_web,
        port=None if no_web else port,
        lan=lan and not no_web,
    )
    plugs = [] if no_web else page_plugs(request)
    with contextlib.suppress(KeyboardInterrupt):  # while the devices are still being opened
        if start.play(request, plugs) & {"bad_picture", "bad_command"}:
            raise typer.Exit(Status.BAD_INPUT)

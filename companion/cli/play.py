"""`companion play`, `demo` and `practice`, which take the same options."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from companion import assets
from companion.app.startup.memory import use_one_arena
from companion.cli.common.output import RULES, JsonFlag, Status
from companion.cli.common.rule_options import HandSize, Operations, TargetCards
from companion.cli.judge import ModelOption
from companion.game.rules import rules_named

PLAY_HELP = "Referee a game: watch the table, call the clock, judge working and explain the answer."
DEMO_HELP = "Play one round on a bundled, rendered deal, with a short clock. It needs no camera and no speaker."
PRACTICE_HELP = "Practise alone on round after round. Missed rounds come back, and the history shows your progress."
_DEMO_SECONDS = 5


def play(
    context: typer.Context,
    source: Annotated[
        str | None,
        typer.Option(help="A camera's number, a stream's address, a video, picture, folder or replay; phone; or none."),
    ] = None,
    rules: Annotated[str | None, RULES] = None,
    seconds: Annotated[int | None, typer.Option(help="The length of a round.")] = None,
    no_clock: Annotated[bool, typer.Option("--no-clock", help="Play without a clock.")] = False,
    players: Annotated[str | None, typer.Option(help="The players' names, such as Ann,Ben.")] = None,
    rounds: Annotated[int | None, typer.Option(help="End the game after this many rounds.")] = None,
    strict_powers: Annotated[
        bool | None, typer.Option("--strict-powers/--no-strict-powers", help="An exponent must be one card.")
    ] = None,
    operations: Operations = None,
    target_cards: TargetCards = None,
    hand_size: HandSize = None,
    ask_totals: Annotated[bool | None, typer.Option(help="House rule: the keypad asks for each total.")] = None,
    everyone_scores: Annotated[bool | None, typer.Option(help="TV game: all score by their own distance.")] = None,
    hold_answer: Annotated[bool | None, typer.Option(help="Give the answer only when it is asked for.")] = None,
    working_seconds: Annotated[int | None, typer.Option(help="Idle seconds before a caller is warned.")] = None,
    handicap: Annotated[
        list[str] | None, typer.Option(help='Such as "Ann: head start 20, allowance 5, extra time 30".')
    ] = None,
    large: Annotated[int | None, typer.Option(help="TV game: deal this many large tiles without asking.")] = None,
    target_range: Annotated[str | None, typer.Option(help="TV game: the targets, 101-999 unless given.")] = None,
    difficulty: Annotated[str | None, typer.Option(help="Of the rounds that it deals: easy, medium or hard.")] = None,
    drill: Annotated[str | None, typer.Option(help="Practice: tables, squares, factorials or adjusting.")] = None,
    deals: Annotated[Path | None, typer.Option(help="Play the rounds in this file, from `companion deal`.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same tiles and draws.")] = None,
    resume: Annotated[
        bool | None, typer.Option("--resume/--new", help="Take up the unfinished game however old, or leave it.")
    ] = None,
    pack: Annotated[str | None, typer.Option(help="The cards' letters, such as dutch; seldom needed.")] = None,
    profile: Annotated[str | None, typer.Option(help="A table saved by `companion calibrate`.")] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Captions only.")] = False,
    voice: Annotated[str | None, typer.Option(help="The voice's name, such as en-us or piper.")] = None,
    rate: Annotated[int | None, typer.Option(help="Words a minute.")] = None,
    volume: Annotated[float | None, typer.Option(help="From 0 to 2.")] = None,
    audio_out: Annotated[Path | None, typer.Option(help="Write the speech to this WAV file instead.")] = None,
    audio_in: Annotated[Path | None, typer.Option(help="Listen to this recording, as the microphone.")] = None,
    listen: Annotated[
        bool | None, typer.Option("--listen/--no-listen", help="Hear calls and working. The choice is remembered.")
    ] = None,
    listen_model: ModelOption = None,
    fast: Annotated[bool, typer.Option("--fast", help="Play a file without waiting.")] = False,
    no_web: Annotated[bool, typer.Option("--no-web", help="Serve no table page.")] = False,
    port: Annotated[int | None, typer.Option(help="The table page's port; 0 takes any that is free.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join, by a QR code.")] = False,
    as_json: JsonFlag = False,
) -> None:
    use_one_arena()
    from companion.app.page import page_plugs
    from companion.app.startup import start
    from companion.app.startup.new_or_resume import Request

    demo = context.info_name == "demo"
    if demo and rules and not rules_named(rules).dealt_on_table:
        rounds, large = rounds or 1, 1 if large is None else large
    elif demo:
        source = source or str(assets.demo_video())
    if demo and seconds is None and not no_clock:
        seconds = _DEMO_SECONDS
    game = {"source": source, "rules": rules, "seconds": seconds, "players": players, "profile": profile}
    sound = {"quiet": quiet or None, "voice": voice, "rate": rate, "volume": volume}
    hearing = {"listen": listen, "listen_model": listen_model and str(listen_model.expanduser().absolute())}
    settings: dict[str, object] = {**game, **sound, **hearing, "clock": False if no_clock else None}
    settings |= {"operations": operations, "target_cards": target_cards, "hand_size": hand_size}
    settings |= {"strict_powers": strict_powers, "ask_totals": ask_totals, "everyone_scores": everyone_scores}
    settings |= {"hold_answer": hold_answer, "working_seconds": working_seconds, "handicaps": handicap or None}
    settings |= {"difficulty": difficulty, "pack": pack}
    request = Request(settings, rounds, large, target_range, seed, resume, fast, audio_out, as_json, demo)
    request = replace(request, audio_in=audio_in, practice=context.info_name == "practice", drill=drill, deals=deals)
    request = replace(request, web=False) if no_web else replace(request, port=port, lan=lan)
    plugs = [] if no_web else page_plugs(request)
    with contextlib.suppress(KeyboardInterrupt):  # while the devices are still being opened
        if start.play(request, plugs) & {"bad_picture", "bad_command"}:
            raise typer.Exit(Status.BAD_INPUT)

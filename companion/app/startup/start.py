"""Opens the devices that a game needs, plays it, and frees them however it ends."""

import contextlib
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from rich.console import Console

from companion.app.addons import AddOn, Plug, Services
from companion.app.clocks import FastClock, RealClock
from companion.app.history_writer import HistoryWriter
from companion.app.inbox import Inbox
from companion.app.loop import Game
from companion.app.settings_saver import SettingsSaver
from companion.app.startup.listening_choice import ListeningSwitch
from companion.app.startup.new_or_resume import (
    Request,
    command_of,
    new_game,
    opening_game,
    replayed_game,
    unused_options,
)
from companion.app.startup.unattended import Greeter
from companion.app.startup.voice import game_speaker
from companion.app.table.camera_switch import CameraSwitch
from companion.app.table.feeds import Source
from companion.app.table.table_reader import TableReader
from companion.app.terminal.display import Captions, JsonLines, Screen
from companion.app.terminal.keyboard import has_keyboard, listening
from companion.app.terminal.keys import Keys
from companion.app.terminal.script import Script
from companion.camera.footage import Footage
from companion.camera.frames import NoCameraError
from companion.camera.live import Live
from companion.camera.phone import PHONE, PhoneCamera
from companion.camera.sources import NO_SOURCE, await_camera, open_source
from companion.game.errors import BadInputError
from companion.game.profile import TableProfile
from companion.referee.events import Noticed, Opened, Resumed
from companion.storage.history import open_history
from companion.storage.home import only_copy
from companion.storage.profiles import DEFAULT, load_profile, profile_to_update
from companion.storage.settings import Changes, Settings, Warn, load_settings, remember

_DEMO_RATE = 190  # brisk, so that it is over within a minute
_NOT_STORED = "I cannot change the settings file, so that lasts only for this game."


def play(request: Request, plugs: Sequence[Plug] = ()) -> set[str]:
    """Returns the codes of the problems that it met and played through."""
    with ExitStack() as held:
        game: Game | None = None

        def warn(sentence: str) -> None:
            game.warn("storage", sentence) if game else print(sentence, file=sys.stderr, flush=True)

        settings = _settings(request, load_settings(warn))
        state, clock = new_game(request, settings), FastClock() if request.fast else RealClock()
        unused = unused_options(request, settings, state)
        inbox, script, typing = Inbox(), Script(), has_keyboard() and not request.fast
        alone = not request.demo and _take_the_lock(held, request)
        source = _open_source(held, request, settings, warn, typing)
        state = replace(state, options=replace(state.options, camera=source is not None))

        writer, start, teach = None, 0.0, False
        if isinstance(source, Footage) and source.events:
            start, state = replayed_game(source.events, state, script)
        elif not request.demo:
            history = open_history(warn, settings.picture_megabytes, fast=request.fast, resumable=alone)
            held.callback(history.close)
            file = request.deals or (Path(settings.source or "") if isinstance(source, Footage) else None)
            watching = str(file.resolve()) if file else "practice" * request.practice
            state = opening_game(history, state, request, watching) if alone else state
            writer = HistoryWriter(history, command_of(request, watching, history.held(state.game_id)))
            state = replace(state, sums_untold=not history.has_rounds)
            teach = state.sums_untold and not (isinstance(source, Footage) and source.stills)

        hearing = ListeningSwitch(request, settings, from_file=isinstance(source, Footage), typing=typing, first=teach)
        table_reader = TableReader(_profile(request, settings, warn), inbox, settings.pack)
        cameras = CameraSwitch(
            source,
            table_reader,
            inbox,
            clock,
            start=start,
            spec=settings.source,
            postponed=_needs_no_camera(request, settings),
            remember=lambda identity: None if request.demo else remember(lambda _: None, source=identity),
        )
        held.callback(cameras.close)
        speaker = held.enter_context(game_speaker(request, settings, clock, warn))
        game = Game(
            state,
            clock=clock,
            inbox=inbox,
            table_reader=table_reader,
            cameras=cameras,
            speaker=speaker,
            writer=writer,
            script=script,
        )
        services = Services(
            inbox,
            clock,
            table_reader,
            speaker,
            game.stop,
            game.tell,
            _remembering(held, request, inbox),
            cameras,
            teach,
            hearing.to_json,
        )
        addons = [held.enter_context(plug(services)) for plug in (hearing.plug, *plugs)]
        addons = [Greeter(services, greeted=not state.play), *addons] if request.unattended else addons
        if writer and not request.fast:  # last, so that it knows who has joined by phone
            addons.append(SettingsSaver(services, state, settings.handicaps))
        keys = Keys(inbox.post, game.stop) if typing else None
        _listen(held, game, keys, inbox, script, request.fast)
        game.run(Resumed() if state.play else Opened(teach), [_terminal(held, request, keys), *addons], unused)
        return game.problems


def _settings(request: Request, stored: Settings) -> Settings:
    if request.demo:  # only the voice is the user's own
        own = {name: getattr(stored, name) for name in ("quiet", "voice", "volume", "countdown", "listen_model")}
        stored = Settings(rate=_DEMO_RATE, **own)
    return stored.overridden(**request.settings)


def _remembering(held: ExitStack, request: Request, inbox: Inbox) -> Callable[..., None]:
    """In order, on a thread of its own, since the disk or a new voice may take seconds."""
    writer = held.enter_context(ThreadPoolExecutor(1, "settings"))

    def raise_any_fault(stored: Future[None]) -> None:
        if isinstance(fault := stored.exception(), Exception):
            inbox.post(fault)

    def store(games: Mapping[str, Changes] | None = None, /, **changes: object) -> None:
        stored = writer.submit(remember, lambda _: inbox.post(Noticed(_NOT_STORED)), games, **changes)
        stored.add_done_callback(raise_any_fault)
        if request.fast:
            stored.result()

    return store


def _profile(request: Request, settings: Settings, warn: Warn) -> TableProfile:
    try:
        return TableProfile() if request.demo and not settings.profile else load_profile(settings.profile, warn)
    except BadInputError as error:
        if not request.unattended:
            raise
        warn(f"{error} I will use the usual table.")
        return profile_to_update(DEFAULT)


def _take_the_lock(held: ExitStack, request: Request) -> bool:
    """A game that does not wait needs no camera or speaker, so it may run beside another; but not resume it."""
    try:
        held.enter_context(only_copy())
    except BadInputError:
        if not request.fast or request.resume:
            raise
        return False
    return True


def _needs_no_camera(request: Request, settings: Settings) -> bool:
    deals_itself = request.practice or request.deals or not settings.rule_set.dealt_on_table
    return bool(deals_itself) and request.settings.get("source") is None


def _open_source(held: ExitStack, request: Request, settings: Settings, warn: Warn, typing: bool) -> Source:
    if _needs_no_camera(request, settings) or (settings.source or "").lower() == NO_SOURCE:
        return None
    if (settings.source or "").lower() == PHONE:
        if not request.web or request.fast:
            raise BadInputError("A phone sends its pictures through the table page; leave out --no-web and --fast.")
        return PhoneCamera()
    try:
        source = open_source(settings.source)
    except NoCameraError as error:
        if request.unattended:
            warn(str(error))
            return held.enter_context(closing(await_camera(settings.source)))
        if not (typing or request.page_asked_for) or request.settings.get("source") is not None:
            raise
        ways = "press e and type each round, or q to quit" if typing else "send a photo or tap the cards in on the page"
        warn(f"{error} Meanwhile you can {ways}.")
        return None
    except BadInputError as error:
        if not request.unattended:
            raise
        warn(f"{error} I will use the first camera.")
        return _open_source(held, request, replace(settings, source=None), warn, typing)
    held.callback(source.close)
    if request.fast and isinstance(source, Live):
        raise BadInputError("A camera cannot be hurried; leave out --fast, or give a file as --source.")
    return source


def _terminal(held: ExitStack, request: Request, keys: Keys | None) -> AddOn:
    console = Console()
    if request.as_json:
        return JsonLines(keys)
    if not sys.stdout.isatty() or console.is_dumb_terminal:
        return Captions(keys)
    screen = Screen(console, keys)
    held.enter_context(screen.live)
    return screen


def _listen(held: ExitStack, game: Game, keys: Keys | None, inbox: Inbox, script: Script, fast: bool) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):  # as under nohup
            held.callback(signal.signal, number, signal.signal(number, lambda *_: game.stop()))
    if keys:
        held.enter_context(listening(keys.press, inbox.spawn))
    elif sys.stdin:
        with contextlib.suppress(OSError, ValueError):
            if not sys.stdin.isatty():
                script.follow(sys.stdin.fileno(), head_start=0.3 if fast else 0.02)

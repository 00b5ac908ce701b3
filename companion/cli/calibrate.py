"""`companion calibrate`: checks the camera on a practice deal, and saves a table profile."""

import time
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from companion.cli.common.output import JsonFlag, Status, complain, write_json
from companion.english import listed
from companion.game.errors import BadInputError
from companion.game.profile import FILES, Side, TableProfile
from companion.game.sight import Problem, Sight
from companion.wording.advice import advice

if TYPE_CHECKING:
    from companion.app.table.calibration import PracticeDeal
    from companion.camera.frames import Pixels
    from companion.speaking.speaker import Speaker

_OPENING = "Deal as you would in a game: three cards in a row, one at a time, and, apart from them, seven more."
_SIDES = get_args(Side)


def calibrate(
    profile: Annotated[str, typer.Option(metavar="NAME", help="The name to save this table under.")] = "default",
    source: Annotated[str | None, typer.Option(help="A camera's number, a stream URL, a video or a picture.")] = None,
    dealer: Annotated[
        str | None,
        typer.Option(metavar="SIDE", help="Where the dealer sits in the picture: bottom, top, left or right."),
    ] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="The target reads the other way.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Captions only.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check the camera on a practice deal, and remember this table. It helps, and is never required."""
    from companion.app.table.calibration import watch_practice_deal
    from companion.app.terminal.keyboard import has_keyboard
    from companion.camera.live import Live
    from companion.camera.sources import open_source
    from companion.speaking.speaker import open_speaker
    from companion.speaking.voices import Voice
    from companion.storage.home import home
    from companion.storage.profiles import profile_path, profile_to_update, save_profile
    from companion.storage.settings import load_settings, remember
    from companion.vision.live.watcher import Watcher

    profile_path(profile)
    side = _side(dealer) if dealer else None
    settings = load_settings(complain).overridden(source=source)
    with ExitStack() as stack:
        camera = open_source(settings.source)
        stack.callback(camera.close)
        voice = Voice(settings.voice, settings.rate, settings.volume)
        speaker = open_speaker(voice, voices_folder=home() / "voices", quiet=quiet or settings.quiet)
        guide = _Guide(speaker, as_json)
        stack.callback(lambda: speaker.close(time.monotonic()))
        guide.say(_OPENING)
        table = profile_to_update(profile)
        watcher = Watcher(TableProfile(dealer_side=side, learnt=table.learnt))
        practice = watch_practice_deal(camera, watcher, guide.advise, guide.keep_talking)
        if isinstance(practice, Problem):
            guide.finish(
                "The table is not saved.", {"saved": False, "problem": practice.code, "message": advice(practice)}
            )
            raise typer.Exit(Status.NO)
        guide.show(practice.image, practice.sight)
        guide.say("The whole deal is in view, and the cards are big and sharp enough.")
        if has_keyboard() and not as_json:
            reverse, side = guide.ask(practice, reverse, side)
        identity = camera.camera.identity if isinstance(camera, Live) and camera.camera else FILES
        table = practice.profile(table.for_camera(identity), reverse, side)
        path = save_profile(table)
        remember(complain, profile=profile)
        target = practice.target(reverse)
        guide.finish(
            f"I read this target as {target}, with the dealer at the {table.dealer_side} of the picture. "
            "The table is saved.",
            {"saved": True, "profile": profile, "file": str(path), "target": target, "dealer_side": table.dealer_side},
        )


def _side(word: str) -> Side:
    if (side := word.strip().lower()) not in _SIDES:
        raise BadInputError(f"The dealer cannot sit at {word!r}; choose {listed(_SIDES, 'or')}.")
    return cast(Side, side)


class _Guide:
    """Says each thing aloud and in a caption, and shows what the camera sees."""

    def __init__(self, speaker: "Speaker", as_json: bool) -> None:
        from rich.console import Console

        self._speaker, self._as_json, self._console = speaker, as_json, Console()
        self._picture: str | None = None

    def say(self, text: str) -> None:
        self._speaker.say(text, time.monotonic())
        self._write(text, {"event": "said", "text": text})

    def keep_talking(self) -> None:
        from companion.game.notice import Notice
        from companion.wording.devices import notice_sentence

        for report in self._speaker.poll(time.monotonic()):
            if isinstance(report, Notice):
                complain(notice_sentence(report))

    def advise(self, fault: Problem, image: "Pixels", sight: Sight) -> None:
        self._speaker.hush(time.monotonic())
        self.show(image, sight)
        self.say(advice(fault))

    def show(self, image: "Pixels", sight: Sight) -> None:
        from companion.camera.frames import as_jpeg
        from companion.cli.common.preview import show
        from companion.storage.home import home, write_atomically
        from companion.vision.annotate import annotate

        marked, path = annotate(image, sight), home() / "calibration.jpg"
        if not self._as_json:
            show(self._console, marked)
        with suppress(OSError):  # the picture only helps; saving the table will report the disk's trouble
            write_atomically(path, as_jpeg(marked, 90))
            if not self._picture:
                self._write(f"What I see is in {path}", {"event": "picture", "file": str(path)})
            self._picture = str(path)

    def ask(self, practice: "PracticeDeal", reverse: bool, side: Side | None) -> tuple[bool, Side]:
        if practice.target(True) != practice.target(False):
            self.say(f"I read the target as {practice.target(reverse)}. Is that the right way round?")
            self._wait_for_speech()
            reverse ^= not typer.confirm("Right way round", default=True)
        while side is None:
            self.say("At which side of the picture does the dealer sit?")
            self._wait_for_speech()
            try:
                side = _side(
                    typer.prompt(", ".join(_SIDES), default=practice.profile(TableProfile(), reverse).dealer_side)
                )
            except BadInputError as error:
                complain(str(error))
        return reverse, side

    def finish(self, text: str, result: dict[str, object]) -> None:
        self.say(text)
        if self._as_json:
            write_json({"event": "calibrated", **result})
        self._wait_for_speech()

    def _wait_for_speech(self) -> None:
        self.keep_talking()
        while self._speaker.busy and self._speaker.audible:
            time.sleep(0.05)
            self.keep_talking()

    def _write(self, text: str, line: dict[str, object]) -> None:
        if self._as_json:
            write_json(line)
        else:
            print(text, flush=True)

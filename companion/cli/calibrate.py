"""`companion calibrate`: checks the camera on a practice deal, and saves a table profile."""

import time
from contextlib import closing, suppress
from dataclasses import replace
from typing import Annotated, get_args

import cv2
import typer
from rich.console import Console
from rich.text import Text

from companion.app.table.calibration import PracticeDeal, watch_practice_deal
from companion.app.terminal.keyboard import has_keyboard
from companion.camera.frames import Pixels, as_jpeg
from companion.camera.live import Live
from companion.camera.sources import open_source
from companion.cli.narrator import Narrator
from companion.cli.options import JsonFlag
from companion.cli.output import Status, complain, write_json
from companion.game.errors import BadInputError, one_of
from companion.game.profile import FILES, Side, TableProfile
from companion.game.sight import Problem, Sight
from companion.storage.home import home, write_atomically
from companion.storage.profiles import profile_path, profile_to_update
from companion.storage.settings import Settings, load_settings
from companion.vision.annotate import annotate
from companion.vision.live.watcher import Watcher
from companion.wording.advice import advice
from companion.wording.devices import ALL_IN_VIEW, notice_sentence

_OPENING = "Deal as you would in a game: three cards in a row, one at a time, and, apart from them, seven more."
_SIDES: tuple[Side, ...] = get_args(Side)
_WIDEST = 96  # characters


def calibrate(
    profile: Annotated[str, typer.Option(metavar="NAME", help="The name to save this table under.")] = "default",
    source: Annotated[str | None, typer.Option(help="A camera's number, a stream URL, a video or a picture.")] = None,
    dealer: Annotated[str | None, typer.Option(help="The dealer's side: bottom, top, left or right.")] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="The target reads the other way.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Captions only.")] = False,
    as_json: JsonFlag = False,
) -> None:
    path, side = profile_path(profile), one_of(dealer, _SIDES, "side") if dealer else None
    settings = load_settings(complain).overridden(source=source, quiet=quiet or None)
    with closing(open_source(settings.source)) as camera, closing(_Guide(settings, as_json)) as guide:

        def meanwhile() -> None:
            guide.keep_talking()
            for notice in camera.notices():
                guide.say(notice_sentence(notice))

        guide.say(_OPENING)
        table = profile_to_update(profile)
        watcher = Watcher(TableProfile(dealer_side=side, learnt=table.learnt))
        found = watch_practice_deal(camera, watcher, guide.advise, meanwhile)
        if isinstance(found, Problem):
            guide.conclude("The table is not saved.", {"saved": False, "problem": found.code, "message": advice(found)})
            raise typer.Exit(Status.NO)
        guide.show(found.image, found.sight)
        guide.say(ALL_IN_VIEW)
        practice = replace(found, dealer=side).turned(reverse)
        if has_keyboard() and not as_json:
            practice = guide.confirmed(practice)
        practice.save(table, camera.camera.identity if isinstance(camera, Live) and camera.camera else FILES, complain)
        guide.conclude(
            f"I read this target as {practice.deal.target}, with the dealer at the {practice.dealer_side} of the "
            "picture. The table is saved.",
            {"saved": True, "profile": profile, "file": str(path), **practice.to_json()},
        )


class _Guide(Narrator):
    """Says each thing aloud and in a caption, and shows what the camera sees."""

    def __init__(self, settings: Settings, as_json: bool) -> None:
        super().__init__(settings, quiet=settings.quiet)
        self._as_json, self._pictured = as_json, False

    def say(self, text: str) -> None:
        super().say(text)
        self._write(text, {"event": "said", "text": text})

    def advise(self, fault: Problem, image: Pixels, sight: Sight) -> None:
        self._speaker.hush(time.monotonic())
        self.show(image, sight)
        self.say(advice(fault))

    def show(self, image: Pixels, sight: Sight) -> None:
        marked, path = annotate(image, sight), home() / "calibration.jpg"
        if not self._as_json:
            _draw_in_terminal(marked)
        with suppress(OSError):  # the picture only helps; saving the table will report the disk's trouble
            write_atomically(path, as_jpeg(marked, 90))
            if not self._pictured:
                self._write(f"What I see is in {path}", {"event": "picture", "file": str(path)})
            self._pictured = True

    def confirmed(self, practice: PracticeDeal) -> PracticeDeal:
        if practice.deal.target != practice.deal.reversed().target:
            self.recite(f"I read the target as {practice.deal.target}. Is that the right way round?")
            practice = practice.turned(not typer.confirm("Right way round", default=True))
        while practice.dealer is None:
            self.recite("At which side of the picture does the dealer sit?")
            try:
                side = one_of(typer.prompt(", ".join(_SIDES), default=practice.dealer_side), _SIDES, "side")
                practice = replace(practice, dealer=side)
            except BadInputError as error:
                complain(str(error))
        return practice

    def conclude(self, text: str, result: dict[str, object]) -> None:
        self.say(text)
        if self._as_json:
            write_json({"event": "calibrated", **result})
        self.recite()

    def _write(self, text: str, line: dict[str, object]) -> None:
        if self._as_json:
            write_json(line)
        else:
            print(text, flush=True)


def _draw_in_terminal(image: Pixels) -> None:
    """Two pixels to a character."""
    console = Console()
    if not console.is_terminal or console.no_color or console.options.ascii_only:
        return
    scale = min(min(console.width, _WIDEST) / image.shape[1], 2 * max(console.height - 6, 8) / len(image))
    size = max(1, int(image.shape[1] * scale)), max(1, int(len(image) * scale / 2)) * 2
    rows = cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., ::-1].tolist()
    picture = Text()
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        for above, below in zip(upper, lower, strict=True):
            picture.append("▀", "rgb({},{},{}) on rgb({},{},{})".format(*above, *below))
        picture.append("\n")
    console.print(picture, end="")

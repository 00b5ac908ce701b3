"""`companion calibrate`: checks the camera on a practice deal, and saves a table profile."""

from contextlib import closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from companion.cli.common.output import JsonFlag, Status, complain, write_json
from companion.english import listed
from companion.game.errors import BadInputError
from companion.game.profile import FILES, Side, TableProfile
from companion.game.sight import Problem, Sight
from companion.wording.advice import advice
from companion.wording.devices import ALL_IN_VIEW, notice_sentence

if TYPE_CHECKING:
    from companion.app.table.calibration import PracticeDeal
    from companion.camera.frames import Pixels
    from companion.cli.common.narrator import Narrator

_OPENING = "Deal as you would in a game: three cards in a row, one at a time, and, apart from them, seven more."
_SIDES = get_args(Side)
_WIDEST = 96  # characters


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
    from companion.cli.common.narrator import Narrator
    from companion.storage.profiles import profile_path, profile_to_update
    from companion.storage.settings import load_settings
    from companion.vision.live.watcher import Watcher

    path, side = profile_path(profile), _side(dealer) if dealer else None
    settings = load_settings(complain).overridden(source=source)
    with (
        closing(open_source(settings.source)) as camera,
        closing(Narrator(settings, quiet=quiet or settings.quiet)) as narrator,
    ):
        guide = _Guide(narrator, as_json)

        def meanwhile() -> None:
            narrator.keep_talking()
            for notice in camera.notices():
                guide.say(notice_sentence(notice))

        guide.say(_OPENING)
        table = profile_to_update(profile)
        watcher = Watcher(TableProfile(dealer_side=side, learnt=table.learnt))
        found = watch_practice_deal(camera, watcher, guide.advise, meanwhile)
        if isinstance(found, Problem):
            guide.finish("The table is not saved.", {"saved": False, "problem": found.code, "message": advice(found)})
            raise typer.Exit(Status.NO)
        guide.show(found.image, found.sight)
        guide.say(ALL_IN_VIEW)
        practice = replace(found, dealer=side).turned(reverse)
        if has_keyboard() and not as_json:
            practice = guide.confirmed(practice)
        practice.save(table, camera.camera.identity if isinstance(camera, Live) and camera.camera else FILES, complain)
        guide.finish(
            f"I read this target as {practice.deal.target}, with the dealer at the {practice.dealer_side} of the "
            "picture. The table is saved.",
            {"saved": True, "profile": profile, "file": str(path), **practice.to_json()},
        )


def _side(word: str) -> Side:
    if (side := word.strip().lower()) not in _SIDES:
        raise BadInputError(f"The dealer cannot sit at {word!r}; choose {listed(_SIDES, 'or')}.")
    return cast(Side, side)


class _Guide:
    """Says each thing aloud and in a caption, and shows what the camera sees."""

    def __init__(self, narrator: "Narrator", as_json: bool) -> None:
        self._narrator, self._as_json, self._pictured = narrator, as_json, False

    def say(self, text: str) -> None:
        self._narrator.say(text)
        self._write(text, {"event": "said", "text": text})

    def advise(self, fault: Problem, image: "Pixels", sight: Sight) -> None:
        self._narrator.hush()
        self.show(image, sight)
        self.say(advice(fault))

    def show(self, image: "Pixels", sight: Sight) -> None:
        from companion.camera.frames import as_jpeg
        from companion.storage.home import home, write_atomically
        from companion.vision.annotate import annotate

        marked, path = annotate(image, sight), home() / "calibration.jpg"
        if not self._as_json:
            _draw_in_terminal(marked)
        with suppress(OSError):  # the picture only helps; saving the table will report the disk's trouble
            write_atomically(path, as_jpeg(marked, 90))
            if not self._pictured:
                self._write(f"What I see is in {path}", {"event": "picture", "file": str(path)})
            self._pictured = True

    def confirmed(self, practice: "PracticeDeal") -> "PracticeDeal":
        if practice.deal.target != practice.deal.reversed().target:
            self.say(f"I read the target as {practice.deal.target}. Is that the right way round?")
            self._narrator.finish()
            practice = practice.turned(not typer.confirm("Right way round", default=True))
        while practice.dealer is None:
            self.say("At which side of the picture does the dealer sit?")
            self._narrator.finish()
            try:
                side = _side(typer.prompt(", ".join(_SIDES), default=practice.dealer_side))
                practice = replace(practice, dealer=side)
            except BadInputError as error:
                complain(str(error))
        return practice

    def finish(self, text: str, result: dict[str, object]) -> None:
        self.say(text)
        if self._as_json:
            write_json({"event": "calibrated", **result})
        self._narrator.finish()

    def _write(self, text: str, line: dict[str, object]) -> None:
        if self._as_json:
            write_json(line)
        else:
            print(text, flush=True)


def _draw_in_terminal(image: "Pixels") -> None:
    """Two pixels to a character."""
    import cv2
    from rich.console import Console
    from rich.text import Text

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

"""`companion read`: the cards and the round in a photo."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common.output import JsonFlag, Status, write_json
from companion.cli.common.rule_options import chosen_rules, with_flags
from companion.game.errors import BadInputError
from companion.game.sight import SeenCard, Sight

if TYPE_CHECKING:
    from companion.vision.shapes import Array


@with_flags(["target_cards", "hand_size"])
def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="JPEG, PNG, WebP or HEIC pictures.")],
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each picture here with its cards marked.")
    ] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="A table saved by calibrate.")] = None,
    pack: Annotated[str | None, typer.Option(metavar="NAME", help="The cards' letters, such as dutch.")] = None,
    rules: Annotated[str, typer.Option(help="The game that was dealt: cards or junior.")] = "cards",
    as_json: JsonFlag = False,
    **house: object,
) -> None:
    """List the cards and the round in a photo, or say what is wrong with the deal."""
    from companion.cli.common import read_report as report

    written: set[Path] = {Path(name).resolve() for name in images}

    def show(reading: report.Reading) -> Status:
        name, photo, sight, ms = reading
        line = {"file": name, "ms": ms, **report.as_json(photo.enlarged(sight))}
        if annotate:
            line["annotated"] = str(_write_marked(photo.image, sight, _unused(annotate, Path(name).stem, written)))
        if as_json:
            write_json(line)
        else:
            _describe(name, sight, report.message(sight), line.get("annotated"))
        return Status.DONE if sight.deal else Status.NO

    raise typer.Exit(report.read_each(images, chosen_rules(rules, **house), profile, pack, as_json, show))


def _describe(name: str, sight: Sight, message: str | None, annotated: object) -> None:
    print(name)
    if deal := sight.deal:
        print(f"  Target {deal.target}: {_names(deal.target_cards)}")
        print(f"  Hand: {_names(deal.hand_cards)}")
    else:
        if sight.cards:
            print(f"  Cards: {_names(sight.cards)}")
        print(f"  {message}")
    if annotated:
        print(f"  Marked picture: {annotated}")


def _names(cards: tuple[SeenCard, ...]) -> str:
    return " ".join(card.label for card in cards)


def _unused(folder: Path, stem: str, taken: set[Path]) -> Path:
    """A name that is neither one of the pictures being read, nor the marked copy of another."""
    path, number = folder / f"{stem}.marked.jpg", 1
    while path.resolve() in taken:
        number += 1
        path = folder / f"{stem}-{number}.marked.jpg"
    taken.add(path.resolve())
    return path


def _write_marked(image: "Array", sight: Sight, path: Path) -> Path:
    from companion.camera.frames import as_jpeg
    from companion.vision.annotate import annotate

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_jpeg(annotate(image, sight), 90))
    except OSError as error:
        raise BadInputError(f"{path} cannot be written ({error.strerror}); give --annotate another folder.") from None
    return path

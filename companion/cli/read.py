"""`companion read`: the cards and the round in a photo."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from companion.camera.frames import Pixels, as_jpeg
from companion.camera.pictures import load_photo
from companion.cli.options import JsonFlag, PackOption, ProfileOption, chosen_rules, with_flags
from companion.cli.output import Status, complain, write_json
from companion.game.errors import BadInputError
from companion.game.packs import pack_named
from companion.game.profile import TableProfile
from companion.game.rules import RuleSet
from companion.game.sight import PackCheck, SeenCard, Sight
from companion.storage.profiles import load_profile
from companion.vision.annotate import annotate as marked
from companion.vision.cards import networks
from companion.vision.deal.proposal import check_pack
from companion.vision.live.watcher import Watcher
from companion.wording.advice import about_pack, advice


@with_flags(["target_cards", "hand_size"])
def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE", help="JPEG, PNG, WebP or HEIC pictures.")],
    annotate: Annotated[Path | None, typer.Option(metavar="DIR", help="Write copies with the cards marked.")] = None,
    profile: ProfileOption = None,
    pack: PackOption = None,
    rules: Annotated[str, typer.Option(help="The game that was dealt: cards or junior.")] = "cards",
    as_json: JsonFlag = False,
    **house: object,
) -> None:
    taken = {Path(name).resolve() for name in images}

    def show(name: str, sight: Sight, ms: float, picture: Callable[[], Pixels]) -> Status:
        line = {"file": name, "ms": ms, **sight_json(sight)}
        if annotate:
            line["annotated"] = str(_write_marked(picture(), annotate, Path(name).stem, taken))
        if as_json:
            write_json(line)
        else:
            _describe(name, sight, line.get("annotated"))
        if doubt := direction_doubt(sight):
            complain(doubt)
        return Status.DONE if sight.deal else Status.NO

    raise typer.Exit(read_each(images, chosen_rules(rules, **house), profile, pack, as_json, show))


def read_each(
    files: list[str],
    rules: RuleSet,
    profile: str | None,
    pack: str | None,
    as_json: bool,
    act: Callable[[str, Sight, float, Callable[[], Pixels]], Status],
) -> Status:
    """`act` gets the milliseconds too, and a way to mark the picture. A bad file has its error, and the rest go on."""
    if not rules.dealt_on_table:
        raise BadInputError(f"The {rules.title} has no cards to read; choose cards or junior.")
    watcher = Watcher(load_profile(profile) if profile else TableProfile(), rules, pack=pack and pack_named(pack))
    statuses = []
    for file in files:
        try:
            photo = load_photo(file)
            networks.warm_up()  # after the first decoding, which is when memory is shortest
            start = time.perf_counter()
            sight = watcher.look_once(photo.image)
            ms = round((time.perf_counter() - start) * 1000, 1)
            statuses.append(act(file, photo.enlarged(sight), ms, partial(marked, photo.image, sight)))
        except BadInputError as error:
            complain(str(error))
            if as_json:
                write_json({"error": str(error), "file": file})
            statuses.append(Status.BAD_INPUT)
    return max(statuses)


def direction_doubt(sight: Sight) -> str | None:
    """A low camera may be one that the dealer faces, and a photo does not show which card came first."""
    if sight.order_guessed and sight.deal and (backwards := sight.deal.reversed().target) != sight.deal.target:
        return f"If the dealer faced the camera, the target is {backwards}, and not {sight.deal.target}."
    return None


def labels(cards: tuple[SeenCard, ...]) -> str:
    return " ".join(card.label for card in cards)


def _pack_check(sight: Sight) -> PackCheck | None:
    return check_pack(sight.cards) if sight.problem and sight.problem.code == "spread" else None


def _message(sight: Sight) -> str | None:
    if pack := _pack_check(sight):
        return f"I can see a spread of {len(sight.cards)} cards. {about_pack(pack)}"
    return advice(sight.problem) if sight.problem else None


def sight_json(sight: Sight) -> dict[str, object]:
    deal, pack = sight.deal, _pack_check(sight)
    return {
        "problem": sight.problem and sight.problem.code,
        "message": _message(sight),
        "cards": [_card(card) for card in sight.cards],
        "round": deal
        and {"target": deal.target, "target_cards": [card.rank for card in deal.target_cards], "hand": list(deal.hand)},
        "pack": pack and {name: getattr(pack, name) for name in ("complete", "missing", "not_seen", "doubled")},
        "mirrored": sight.mirrored,
    }


def _card(card: SeenCard) -> dict[str, object]:
    return {
        "rank": card.rank,
        "suit": card.suit,
        "confidence": round(card.confidence, 4),
        "sure": card.sure,
        "doubt": card.doubt,
        "corners": [list(corner) for corner in card.corners],
    }


def _describe(name: str, sight: Sight, annotated: object) -> None:
    print(name)
    if deal := sight.deal:
        print(f"  Target {deal.target}: {labels(deal.target_cards)}")
        print(f"  Hand: {labels(deal.hand_cards)}")
    else:
        if sight.cards:
            print(f"  Cards: {labels(sight.cards)}")
        print(f"  {_message(sight)}")
    if annotated:
        print(f"  Marked picture: {annotated}")


def _write_marked(image: Pixels, folder: Path, stem: str, taken: set[Path]) -> Path:
    """Under a name that is neither one of the pictures being read, nor the marked copy of another."""
    path, number = folder / f"{stem}.marked.jpg", 1
    while path.resolve() in taken:
        number += 1
        path = folder / f"{stem}-{number}.marked.jpg"
    taken.add(path.resolve())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_jpeg(image, 90))
    except OSError as error:
        raise BadInputError(f"{path} cannot be written ({error.strerror}); give --annotate another folder.") from None
    return path

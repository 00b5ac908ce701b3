"""Reads the pictures that a command is given, and reports what is in each."""

import time
from collections.abc import Callable
from typing import NamedTuple

from companion.camera.pictures import Photo, load_photo
from companion.cli.common.output import Status, complain, write_json
from companion.game.errors import BadInputError
from companion.game.packs import pack_named
from companion.game.profile import TableProfile
from companion.game.rules import RuleSet
from companion.game.sight import PackCheck, SeenCard, Sight
from companion.storage.profiles import load_profile
from companion.vision.cards import networks
from companion.vision.deal.proposal import check_pack
from companion.vision.live.watcher import Watcher
from companion.wording.advice import about_pack, advice


class Reading(NamedTuple):
    file: str
    photo: Photo
    sight: Sight
    ms: float


def read_each(
    files: list[str],
    rules: RuleSet,
    profile: str | None,
    pack: str | None,
    json: bool,
    act: Callable[[Reading], Status],
) -> Status:
    """A bad file gets its own error, and the rest go on. The highest status wins."""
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
            statuses.append(act(Reading(file, photo, sight, round((time.perf_counter() - start) * 1000, 1))))
        except BadInputError as error:
            complain(str(error))
            if json:
                write_json({"error": str(error), "file": file})
            statuses.append(Status.BAD_INPUT)
    return max(statuses)


def pack_check(sight: Sight) -> PackCheck | None:
    return check_pack(sight.cards) if sight.problem and sight.problem.code == "spread" else None


def message(sight: Sight) -> str | None:
    if pack := pack_check(sight):
        return f"I can see a spread of {len(sight.cards)} cards. {about_pack(pack)}"
    return advice(sight.problem) if sight.problem else None


def as_json(sight: Sight) -> dict[str, object]:
    deal, pack = sight.deal, pack_check(sight)
    return {
        "problem": sight.problem and sight.problem.code,
        "message": message(sight),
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

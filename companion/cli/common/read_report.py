"""What `read` reports of one picture."""

from companion.game.sight import SeenCard, Sight
from companion.vision.deal.whole_pack import PackCheck, check_pack
from companion.wording.advice import about_pack, advice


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
        "pack": pack and {"complete": pack.complete, "missing": list(pack.missing), "doubled": list(pack.doubled)},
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

"""`companion solve`: the best answer to a round in a photo or typed, every answer, or only a hint."""

from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common.batch import BatchOption, Line, run_batch
from companion.cli.common.output import RULES, JsonFlag, Status, complain, write_json
from companion.cli.common.rule_options import chosen_rules, with_flags
from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.storage.settings import load_settings
from companion.working.round_text import pack_warning, round_from

if TYPE_CHECKING:
    from companion.cli.common.answer_report import Request
    from companion.cli.common.read_report import Reading


@with_flags(["operations", "target_cards", "hand_size", "strict_powers"])
def solve(
    photos: Annotated[
        list[str] | None, typer.Argument(metavar="[PHOTO]...", help="A picture of a deal, or of a spread to draw from.")
    ] = None,
    target: Annotated[str | None, typer.Option(help='A number, or its cards: 967 or "9 6 7".')] = None,
    hand: Annotated[str | None, typer.Option(help='The cards or tiles: "J J 6 8 Q 10 10".')] = None,
    rules: Annotated[str, RULES] = "cards",
    order: Annotated[
        str, typer.Option(help="easiest to follow, or shortest.", autocompletion=lambda: ["easiest", "shortest"])
    ] = "easiest",
    every: Annotated[bool, typer.Option("--all", help="List the distinct answers, easiest first.")] = False,
    limit: Annotated[int | None, typer.Option(help="List up to so many answers: 20 unless given, 100 at most.")] = None,
    hint: Annotated[
        int | None, typer.Option(help="Hints in place of the answer: 1, 2 or 3, from the idea to single steps.")
    ] = None,
    say: Annotated[bool, typer.Option("--say", help="Also say it aloud.")] = False,
    seed: Annotated[int | None, typer.Option(help="The same seed draws the same round from a spread.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="A table saved by calibrate.")] = None,
    pack: Annotated[str | None, typer.Option(metavar="NAME", help="The cards' letters, such as dutch.")] = None,
    batch: BatchOption = None,
    as_json: JsonFlag = False,
    **house: object,
) -> None:
    """Answer the round in a photo, or a typed one, step by step."""
    from companion.cli.common.answer_report import Request, report
    from companion.solver import USUAL_LIMIT, check_limit, order_named

    rule_set, most = chosen_rules(rules, **house), USUAL_LIMIT if limit is None else limit
    request = Request(order_named(order), most if every or limit is not None else None, hint or 0, as_json)
    check_limit(most)
    if hint is not None and not 1 <= hint <= 3:
        raise BadInputError(f"There are three hints, so --hint takes 1, 2 or 3, not {hint}.")
    if hint and request.limit:
        raise BadInputError("A list of answers would spoil the hints; choose --hint or --all.")
    if photos and len(photos) > 1 and photos[0].isdecimal() and not Path(photos[0]).exists():
        raise BadInputError('Give a typed round like this: --target 967 --hand "J J 6 8 Q 10 10".')
    if (target is None) != (hand is None) or [photos or None, batch, target].count(None) != 2:
        raise BadInputError('Give one of these: a photo, --batch, or --target 967 with --hand "J J 6 8 Q 10 10".')
    for name, given in {"seed": seed, "profile": profile, "pack": pack}.items():
        if given is not None and not photos:
            complain(f"--{name} is for a photo, so it is ignored.")

    def answer(line: Line) -> Status:
        listed = line.flag("all", bool(request.limit))
        asked = replace(request, order=order_named(line.text("order", order)), limit=most if listed else None)
        return report(line.round(rule_set), asked)

    with ExitStack() as stack:
        if say:
            from companion.cli.common.narrator import Narrator

            request = replace(request, say=stack.enter_context(closing(Narrator(load_settings(complain)))).recite)
        if photos:
            from companion.cli.common.read_report import read_each

            act = partial(_answer_photo, rule_set, request, Random(seed))
            raise typer.Exit(read_each(photos, rule_set, profile, pack, as_json, act))
        if batch is not None:
            raise typer.Exit(run_batch(batch, as_json, answer))
        round = round_from(target or "", hand or "", rule_set)
        if warning := pack_warning(round):
            complain(warning)
        report(round, request)


def _answer_photo(rules: RuleSet, request: "Request", rng: Random, reading: "Reading") -> Status:
    from companion.cli.common.answer_report import report
    from companion.cli.common.read_report import as_json
    from companion.solver import draw_from, is_spread

    name, sight = reading.file, reading.photo.enlarged(reading.sight)
    drawn = draw_from(sight, rules, rng) if is_spread(sight) else None
    seen = {"file": name, **as_json(replace(sight, deal=drawn, problem=None) if drawn else sight)}
    if not (deal := drawn or sight.deal):
        write_json(seen) if request.as_json else print(f"{name}: {seen['message']}", flush=True)
        if request.say:
            request.say([str(seen["message"])])
        return Status.NO
    if not request.as_json:
        target, hand = (" ".join(card.label for card in part) for part in (deal.target_cards, deal.hand_cards))
        how = f"drawn from {len(sight.cards)} cards, " if drawn else ""
        print(f"{name}: {how}the target is {target}, and the hand is {hand}", flush=True)
    if not drawn and sight.order_guessed and (backwards := deal.reversed().target) != deal.target:
        complain(f"If the dealer faced the camera, the target is {backwards}; give it with --target and --hand.")
    places = [sight.cards.index(card) for card in (*deal.target_cards, *deal.hand_cards)] if drawn else None
    return report(Round(rules, deal.target, deal.hand), request, seen | {"hand": list(deal.hand), "drawn": places})

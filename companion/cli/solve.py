"""`companion solve`: the best answer to a round in a photo or typed, every answer, or only a hint."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from companion import solver
from companion.cli import options
from companion.cli.output import Status, complain, write_json
from companion.english import counted
from companion.game.errors import BadInputError, one_of
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.game.sight import Sight
from companion.solver import ORDERS, Answer, Hint, Order
from companion.storage.settings import load_settings
from companion.wording.steps import cards_of_step, idea_sentence, written_answer, written_hint
from companion.working.round_text import pack_warning, round_from


@dataclass(frozen=True, slots=True)
class _Request:
    order: Order
    limit: int | None  # of the list, if one is wanted
    hints: int
    as_json: bool
    say: Callable[..., None] | None = None


@options.with_flags(["operations", "target_cards", "hand_size", "strict_powers"])
def solve(
    photos: Annotated[list[str] | None, typer.Argument(metavar="PHOTO", help="Of a deal, or a spread.")] = None,
    target: Annotated[str | None, typer.Option(help='A number, or its cards: 967 or "9 6 7".')] = None,
    hand: Annotated[str | None, typer.Option(help='The cards or tiles: "J J 6 8 Q 10 10".')] = None,
    rules: Annotated[str, options.RULES] = "cards",
    order: Annotated[str, typer.Option(help="easiest or shortest.", autocompletion=lambda: ORDERS)] = "easiest",
    every: Annotated[bool, typer.Option("--all", help="List the distinct answers, easiest first.")] = False,
    limit: Annotated[int | None, typer.Option(help="List up to so many answers: 20 unless given, 100 at most.")] = None,
    hint: Annotated[int | None, typer.Option(help="Give 1, 2 or 3 hints in place of the answer.")] = None,
    say: Annotated[bool, typer.Option("--say", help="Also say it aloud.")] = False,
    seed: Annotated[int | None, typer.Option(help="The same seed draws the same round from a spread.")] = None,
    profile: options.ProfileOption = None,
    pack: options.PackOption = None,
    batch: options.BatchOption = None,
    as_json: options.JsonFlag = False,
    **house: object,
) -> None:
    rule_set, most = options.chosen_rules(rules, **house), solver.USUAL_LIMIT if limit is None else limit
    request = _Request(one_of(order, ORDERS, "order"), most if every or limit is not None else None, hint or 0, as_json)
    solver.check_limit(most)
    if hint is not None and not 1 <= hint <= 3:
        raise BadInputError(f"There are three hints, so --hint takes 1, 2 or 3, not {hint}.")
    if hint and request.limit:
        raise BadInputError("A list of answers would spoil the hints; choose --hint or --all.")
    if photos and photos[0].isdecimal() and not (target or hand or Path(photos[0]).exists()):  # as in 967 J J 6 8
        photos, target, hand = [], photos[0], " ".join(photos[1:]) or None
    if (target is None) != (hand is None) or [photos or None, batch, target].count(None) != 2:
        raise BadInputError('Give one of these: a photo, --batch, or --target 967 with --hand "J J 6 8 Q 10 10".')
    for name, given in {"seed": seed, "profile": profile, "pack": pack}.items():
        if given is not None and not photos:
            complain(f"--{name} is for a photo, so it is ignored.")

    def answer_line(line: options.Line) -> Status:
        asked = replace(request, order=one_of(line.text("order", order), ORDERS, "order"))
        asked = replace(asked, limit=most if line.flag("all", bool(request.limit)) else None)
        return _report(line.round(rule_set), asked)

    with ExitStack() as stack:
        if say:
            from companion.cli.narrator import Narrator

            request = replace(request, say=stack.enter_context(closing(Narrator(load_settings(complain)))).recite)
        if photos:
            from companion.cli.read import read_each  # a typed round needs no OpenCV

            act = partial(_answer_photo, rule_set, request, Random(seed))
            raise typer.Exit(read_each(photos, rule_set, profile, pack, as_json, act))
        if batch is not None:
            raise typer.Exit(options.run_batch(batch, as_json, answer_line))
        round = round_from(target or "", hand or "", rule_set)
        if warning := pack_warning(round):
            complain(warning)
        _report(round, request)


def _answer_photo(rules: RuleSet, request: _Request, rng: Random, name: str, sight: Sight, *_: object) -> Status:
    from companion.cli.read import direction_doubt, labels, sight_json

    drawn = solver.draw_from(sight, rules, rng) if solver.is_spread(sight) else None
    seen = {"file": name, **sight_json(replace(sight, deal=drawn, problem=None) if drawn else sight)}
    if not (deal := drawn or sight.deal):
        write_json(seen) if request.as_json else print(f"{name}: {seen['message']}", flush=True)
        if request.say:
            request.say(seen["message"])
        return Status.NO
    if not request.as_json:
        how = f"drawn from {len(sight.cards)} cards, " if drawn else ""
        print(f"{name}: {how}the target is {labels(deal.target_cards)}, and the hand is {labels(deal.hand_cards)}")
    if doubt := direction_doubt(sight):
        complain(f"{doubt} For that, type {deal.reversed().target} {' '.join(deal.hand)} in place of the photo.")
        if request.say:
            request.say(doubt)
    places = [sight.cards.index(card) for card in (*deal.target_cards, *deal.hand_cards)] if drawn else None
    return _report(Round(rules, deal.target, deal.hand), request, **seen, hand=list(deal.hand), drawn=places)


def _report(round: Round, request: _Request, /, **more: object) -> Status:
    """`more` are further fields for the JSON."""
    began = time.perf_counter()
    listed = solver.answers(round, request.limit) if request.limit and not request.hints else []
    answer = listed[0] if listed and request.order == "easiest" else solver.solve(round, request.order)
    ms = (time.perf_counter() - began) * 1000
    rating = solver.difficulty(listed[0] if listed else answer) if listed or request.order == "easiest" else None
    ladder = solver.hints(answer)[: request.hints]
    hinted = [written_hint(hint) for hint in ladder]
    if request.as_json:
        line = {"target": round.target, "hints": hinted} if hinted else _json(answer)
        line |= {"difficulty": rating} if rating else {}
        line |= {"answers": [_json(other) for other in listed], "limit": request.limit} if listed else {}
        write_json({**line, **more, "ms": float(f"{ms:.2f}")})
    else:
        heading = f"Target {round.target} from {' '.join(round.hand)}" + (f" ({rating})" if rating else "")
        print(heading, *(hinted or _described(answer, listed, request.limit)), sep="\n", flush=True)
    if request.say:
        request.say(*_spoken(answer, ladder))
    return Status.DONE


def _spoken(answer: Answer, ladder: tuple[Hint, ...]) -> list[str]:
    """As it would be said at the table."""
    from companion.referee import lines
    from companion.wording.sentences import sentence

    steps = [lines.AnswerStep(answer, step, spell_out=True) for step in range(max(len(answer.steps), 1))]
    hinted = [lines.Hinted(hint) for hint in ladder]
    return list(map(sentence, (lines.Dealt(answer.round), *(hinted or (lines.AnswerOpens(answer), *steps)))))


def _json(answer: Answer) -> dict[str, object]:
    proof = {"proved": answer.proved} if answer.distance else {}
    return {**answer.to_json(), "idea": idea_sentence(solver.idea_of(answer)), **proof}


def _described(answer: Answer, listed: list[Answer], limit: int | None) -> list[str]:
    sums = written_answer(answer)
    width = max(map(len, sums))
    beside = [cards_of_step(step, answer.round) for step in answer.steps]
    lines = [idea_sentence(solver.idea_of(answer))]
    lines += [f"  {sum_:<{width}}   {cards}".rstrip() for sum_, cards in zip(sums, beside, strict=False)]
    lines.append(_outcome(answer))
    if len(listed) == limit:
        lines.append(f"The easiest {limit}, which is the limit (see --limit):")
    elif listed:
        lines.append("That is the only answer." if len(listed) == 1 else f"All {len(listed)} answers, easiest first:")
    if len(listed) > 1 or limit == 1:
        lines += [f"{place:>3}. {'; '.join(written_answer(other))}" for place, other in enumerate(listed, start=1)]
    return lines


def _outcome(answer: Answer) -> str:
    how = f"in {counted(len(answer.steps), 'step')}" if answer.steps else f"with the {answer.value} alone"
    closest = "possible" if answer.proved else "within the solver's limits on powers"
    outcome = f"The closest {closest} is {answer.value}, {answer.distance} away," if answer.distance else "Exact,"
    if answer.band is None:
        return f"{outcome} {how}."
    if not answer.distance:
        return f"{outcome} {how}: {answer.points} points."
    return f"{outcome} {how}: " + (f"{answer.band}, {answer.points} points." if answer.points else "no points.")

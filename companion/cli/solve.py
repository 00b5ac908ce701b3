"""`companion solve`: the best answer to a typed round, every answer, or only a hint."""

import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common.batch import BatchOption, Line, run_batch
from companion.cli.common.output import RULES, JsonFlag, Status, complain, write_json
from companion.cli.common.rule_options import HandSize, Operations, TargetCards, chosen_rules
from companion.english import counted
from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.working.round_text import pack_warning, round_from

if TYPE_CHECKING:
    from companion.solver import Answer


@dataclass(frozen=True, slots=True)
class _Request:
    order: str
    every: bool
    limit: int | None
    hints: int | None
    as_json: bool


def solve(
    target: Annotated[str | None, typer.Option(help='A number, or its cards: 967 or "9 6 7".')] = None,
    hand: Annotated[str | None, typer.Option(help='The cards or tiles: "J J 6 8 Q 10 10".')] = None,
    rules: Annotated[str, RULES] = "cards",
    operations: Operations = None,
    target_cards: TargetCards = None,
    hand_size: HandSize = None,
    strict_powers: Annotated[
        bool, typer.Option("--strict-powers", help="House rule: an exponent is one card. Every answer keeps to it.")
    ] = False,
    order: Annotated[
        str, typer.Option(help="easiest to follow, or shortest.", autocompletion=lambda: ["easiest", "shortest"])
    ] = "easiest",
    every: Annotated[bool, typer.Option("--all", help="List the distinct answers, easiest first.")] = False,
    limit: Annotated[int | None, typer.Option(help="List up to so many answers: 20 unless given, 100 at most.")] = None,
    hint: Annotated[
        int | None, typer.Option(help="Hints in place of the answer: 1 the cards, 2 the first step, 3 the last.")
    ] = None,
    batch: BatchOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Answer a typed round, step by step."""
    from companion.solver import check_limit, order_named

    rule_set = chosen_rules(rules, operations, target_cards, hand_size, strict_powers)
    request = _Request(order_named(order), every or limit is not None, limit, hint, as_json)
    if limit is not None:
        check_limit(limit)
    if hint is not None and not 1 <= hint <= 3:
        raise BadInputError(f"There are three hints, so --hint takes 1, 2 or 3, not {hint}.")
    if hint and request.every:
        raise BadInputError("A list of answers would spoil the hints; choose --hint or --all.")

    def answer(line: Line) -> Status:
        asked = replace(request, order=line.text("order", order), every=line.flag("all", request.every))
        return _answer(line.round(rule_set), asked)

    if batch is not None:
        if target or hand:
            raise BadInputError("With --batch each line gives its own target and hand; leave them out here.")
        raise typer.Exit(run_batch(batch, as_json, answer))
    if target is None or hand is None:
        raise BadInputError('Give --target and --hand, as in --target 967 --hand "J J 6 8 Q 10 10".')
    round = round_from(target, hand, rule_set)
    if warning := pack_warning(round):
        complain(warning)
    _answer(round, request)


def _answer(round: Round, request: _Request) -> Status:
    from companion import solver
    from companion.wording.steps import written_hint

    order, limit = solver.order_named(request.order), request.limit or solver.USUAL_LIMIT
    began = time.perf_counter()
    listed = solver.answers(round, limit) if request.every and not request.hints else []
    answer = listed[0] if listed and order == "easiest" else solver.solve(round, order)
    ms = (time.perf_counter() - began) * 1000
    easiest = listed[0] if listed else answer if order == "easiest" else None
    difficulty = solver.difficulty(easiest) if easiest else None
    hints = [written_hint(hint, round) for hint in solver.hints(answer)[: request.hints or 0]]
    if request.as_json:
        line = {"target": round.target, "hints": hints} if hints else _json(answer)
        line |= {"difficulty": difficulty} if difficulty else {}
        line |= {"answers": [_json(other) for other in listed], "limit": limit} if listed else {}
        write_json(line | {"ms": float(f"{ms:.2f}")})
    else:
        heading = f"Target {round.target} from {' '.join(round.hand)}" + (f" ({difficulty})" if difficulty else "")
        print(heading, *(hints or _described(answer, listed, limit)), sep="\n", flush=True)
    return Status.DONE


def _json(answer: "Answer") -> dict[str, object]:
    return answer.to_json() | {"idea": _idea(answer)} | ({"proved": answer.proved} if answer.distance else {})


def _idea(answer: "Answer") -> str:
    from companion.solver import idea_of
    from companion.wording.steps import idea_sentence

    return idea_sentence(idea_of(answer))


def _described(answer: "Answer", listed: list["Answer"], limit: int) -> list[str]:
    from companion.wording.steps import cards_of_step, written_answer

    sums = written_answer(answer)
    width = max(map(len, sums))
    beside = [cards_of_step(step, answer.round) for step in answer.steps]
    lines = [_idea(answer)]
    lines += [f"  {sum_:<{width}}   {cards}".rstrip() for sum_, cards in zip(sums, beside, strict=False)]
    lines.append(_outcome(answer))
    if len(listed) == limit:
        lines.append(f"The easiest {limit}, which is the limit (see --limit):")
    elif listed:
        lines.append("That is the only answer." if len(listed) == 1 else f"All {len(listed)} answers, easiest first:")
    if len(listed) > 1 or limit == 1:
        lines += [f"{place:>3}. {'; '.join(written_answer(other))}" for place, other in enumerate(listed, start=1)]
    return lines


def _outcome(answer: "Answer") -> str:
    how = f"in {counted(len(answer.steps), 'step')}" if answer.steps else f"with the {answer.value} alone"
    closest = "possible" if answer.proved else "within the solver's limits on powers"
    outcome = f"The closest {closest} is {answer.value}, {answer.distance} away," if answer.distance else "Exact,"
    if answer.band is None:
        return f"{outcome} {how}."
    if not answer.distance:
        return f"{outcome} {how}: {answer.points} points."
    return f"{outcome} {how}: " + (f"{answer.band}, {answer.points} points." if answer.points else "no points.")

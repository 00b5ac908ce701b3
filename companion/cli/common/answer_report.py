"""What `solve` reports of one round."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from companion.cli.common.output import Status, write_json
from companion.english import counted
from companion.game.round import Round
from companion.solver import Answer, Hint, Order, answers, difficulty, hints, idea_of, solve
from companion.wording.steps import cards_of_step, idea_sentence, written_answer, written_hint


@dataclass(frozen=True, slots=True)
class Request:
    order: Order
    limit: int | None  # of the list, if one is wanted
    hints: int
    as_json: bool
    say: Callable[[Sequence[str]], None] | None = None


def report(round: Round, request: Request, more: Mapping[str, object] | None = None) -> Status:
    """`more` are further fields for the JSON."""
    began = time.perf_counter()
    listed = answers(round, request.limit) if request.limit and not request.hints else []
    answer = listed[0] if listed and request.order == "easiest" else solve(round, request.order)
    ms = (time.perf_counter() - began) * 1000
    rating = difficulty(listed[0] if listed else answer) if listed or request.order == "easiest" else None
    ladder = hints(answer)[: request.hints]
    hinted = [written_hint(hint, round) for hint in ladder]
    if request.as_json:
        line = {"target": round.target, "hints": hinted} if hinted else _json(answer)
        line |= {"difficulty": rating} if rating else {}
        line |= {"answers": [_json(other) for other in listed], "limit": request.limit} if listed else {}
        write_json({**line, **(more or {}), "ms": float(f"{ms:.2f}")})
    else:
        heading = f"Target {round.target} from {' '.join(round.hand)}" + (f" ({rating})" if rating else "")
        print(heading, *(hinted or _described(answer, listed, request.limit)), sep="\n", flush=True)
    if request.say:
        request.say(_spoken(answer, ladder))
    return Status.DONE


def _spoken(answer: Answer, ladder: tuple[Hint, ...]) -> list[str]:
    """As it would be said at the table."""
    from companion.referee import lines
    from companion.wording.sentences import sentence

    steps = [lines.AnswerStep(answer, step, spell_out=True) for step in range(max(len(answer.steps), 1))]
    hinted = [lines.Hinted(hint, answer.round) for hint in ladder]
    return list(map(sentence, (lines.Dealt(answer.round), *(hinted or (lines.AnswerOpens(answer), *steps)))))


def _json(answer: Answer) -> dict[str, object]:
    proof = {"proved": answer.proved} if answer.distance else {}
    return {**answer.to_json(), "idea": idea_sentence(idea_of(answer)), **proof}


def _described(answer: Answer, listed: list[Answer], limit: int | None) -> list[str]:
    sums = written_answer(answer)
    width = max(map(len, sums))
    beside = [cards_of_step(step, answer.round) for step in answer.steps]
    lines = [idea_sentence(idea_of(answer))]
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

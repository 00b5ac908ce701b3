"""`companion solve`: the best answer to a round in a photo or typed, every answer, or only a hint."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.common.batch import BatchOption, Line, run_batch
from companion.cli.common.output import RULES, JsonFlag, Status, complain, write_json
from companion.cli.common.rule_options import chosen_rules, with_flags
from companion.english import counted
from companion.game.errors import BadInputError
from companion.game.packs import pack_named
from companion.game.profile import TableProfile
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.game.sight import Sight
from companion.working.round_text import pack_warning, round_from

if TYPE_CHECKING:
    from companion.cli.common.narrator import Narrator
    from companion.solver import Answer, Hint


@dataclass(frozen=True, slots=True)
class _Request:
    order: str
    every: bool
    limit: int | None
    hints: int | None
    as_json: bool
    narrator: "Narrator | None" = None

    def say(self, *sentences: str) -> None:
        if self.narrator:
            for sentence in sentences:
                self.narrator.say(sentence)
            self.narrator.finish()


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
    from companion.solver import check_limit, order_named

    rule_set = chosen_rules(rules, **house)
    request = _Request(order_named(order), every or limit is not None, limit, hint, as_json)
    if limit is not None:
        check_limit(limit)
    if hint is not None and not 1 <= hint <= 3:
        raise BadInputError(f"There are three hints, so --hint takes 1, 2 or 3, not {hint}.")
    if hint and request.every:
        raise BadInputError("A list of answers would spoil the hints; choose --hint or --all.")
    if (target is None) != (hand is None) or [photos or None, batch, target].count(None) != 2:
        raise BadInputError('Give one of these: a photo, --batch, or --target 967 with --hand "J J 6 8 Q 10 10".')
    for name, given in {"seed": seed, "profile": profile, "pack": pack}.items():
        if given is not None and not photos:
            complain(f"--{name} is for a photo, so it is ignored.")

    def answer(line: Line) -> Status:
        asked = replace(request, order=line.text("order", order), every=line.flag("all", request.every))
        return _answer(line.round(rule_set), asked)

    with ExitStack() as stack:
        if say:
            from companion.cli.common.narrator import Narrator
            from companion.storage.settings import load_settings

            request = replace(request, narrator=stack.enter_context(closing(Narrator(load_settings(complain)))))
        if photos:
            raise typer.Exit(_answer_photos(photos, rule_set, request, Random(seed), profile, pack))
        if batch is not None:
            raise typer.Exit(run_batch(batch, as_json, answer))
        round = round_from(target or "", hand or "", rule_set)
        if warning := pack_warning(round):
            complain(warning)
        _answer(round, request)


def _answer_photos(
    photos: list[str], rules: RuleSet, request: _Request, rng: Random, profile: str | None, pack: str | None
) -> Status:
    from companion.camera.pictures import load_photo
    from companion.storage.profiles import load_profile
    from companion.vision.live.watcher import Watcher

    if not rules.dealt_on_table:
        raise BadInputError(f"The {rules.title} has no cards to read; give --target and --hand.")
    watcher = Watcher(load_profile(profile) if profile else TableProfile(), rules, pack=pack and pack_named(pack))
    statuses = []
    for name in photos:
        try:
            photo = load_photo(name)
            statuses.append(_answer_sight(name, photo.enlarged(watcher.look_once(photo.image)), rules, request, rng))
        except BadInputError as error:
            complain(str(error))
            if request.as_json:
                write_json({"error": str(error), "file": name})
            statuses.append(Status.BAD_INPUT)
    return max(statuses)


def _answer_sight(name: str, sight: Sight, rules: RuleSet, request: _Request, rng: Random) -> Status:
    from companion.cli.common import read_report
    from companion.solver import draw

    drawn = draw(sight, rules, rng)
    sight = replace(sight, deal=drawn, problem=None) if drawn else sight
    seen = {"file": name, **read_report.as_json(sight)}
    if not (deal := sight.deal):
        write_json(seen) if request.as_json else print(f"{name}: {seen['message']}", flush=True)
        request.say(str(seen["message"]))
        return Status.NO
    if not request.as_json:
        target, hand = (" ".join(card.label for card in part) for part in (deal.target_cards, deal.hand_cards))
        how = f"drawn from {len(sight.cards)} cards, " if drawn else ""
        print(f"{name}: {how}the target is {target}, and the hand is {hand}", flush=True)
    if not drawn and sight.order_guessed and (backwards := deal.reversed().target) != deal.target:
        complain(f"If the dealer faced the camera, the target is {backwards}; give it with --target and --hand.")
    places = [sight.cards.index(card) for card in (*deal.target_cards, *deal.hand_cards)] if drawn else None
    seen |= {"hand": list(deal.hand), "drawn": places}
    return _answer(Round(rules, deal.target, deal.hand), request, seen)


def _answer(round: Round, request: _Request, seen: Mapping[str, object] | None = None) -> Status:
    from companion import solver
    from companion.wording.steps import written_hint

    order, limit = solver.order_named(request.order), request.limit or solver.USUAL_LIMIT
    began = time.perf_counter()
    listed = solver.answers(round, limit) if request.every and not request.hints else []
    answer = listed[0] if listed and order == "easiest" else solver.solve(round, order)
    ms = (time.perf_counter() - began) * 1000
    easiest = listed[0] if listed else answer if order == "easiest" else None
    difficulty = solver.difficulty(easiest) if easiest else None
    ladder = solver.hints(answer)[: request.hints or 0]
    hints = [written_hint(hint, round) for hint in ladder]
    if request.as_json:
        line = {"target": round.target, "hints": hints} if hints else _json(answer)
        line |= {"difficulty": difficulty} if difficulty else {}
        line |= {"answers": [_json(other) for other in listed], "limit": limit} if listed else {}
        write_json({**line, **(seen or {}), "ms": float(f"{ms:.2f}")})
    else:
        heading = f"Target {round.target} from {' '.join(round.hand)}" + (f" ({difficulty})" if difficulty else "")
        print(heading, *(hints or _described(answer, listed, limit)), sep="\n", flush=True)
    if request.narrator:
        request.say(*_spoken(answer, ladder))
    return Status.DONE


def _spoken(answer: "Answer", hints: tuple["Hint", ...]) -> list[str]:
    """As it would be said at the table."""
    from companion.referee import lines
    from companion.wording.sentences import sentence

    steps = [lines.AnswerStep(answer, step, spell_out=True) for step in range(max(len(answer.steps), 1))]
    hinted = [lines.Hinted(hint, answer.round) for hint in hints]
    return list(map(sentence, (lines.Dealt(answer.round), *(hinted or (lines.AnswerOpens(answer), *steps)))))


def _json(answer: "Answer") -> dict[str, object]:
    return {**answer.to_json(), "idea": _idea(answer)} | ({"proved": answer.proved} if answer.distance else {})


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

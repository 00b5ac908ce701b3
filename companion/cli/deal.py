"""`companion deal`: rounds of any game, from a shuffled pack."""

from random import Random
from typing import Annotated

import typer

from companion import solver
from companion.cli.options import RULES, JsonFlag, chosen_rules, warn_of_unused, with_flags
from companion.cli.output import write_json
from companion.game.errors import BadInputError, one_of
from companion.game.rules import rules_named

_MOST_ROUNDS = 10_000


@with_flags(["operations", "target_cards", "hand_size"])
def deal(
    rules: Annotated[str, RULES] = "tv",
    difficulty: Annotated[
        str | None, typer.Option(help="easy, medium or hard.", autocompletion=lambda: solver.DIFFICULTIES)
    ] = None,
    count: Annotated[int, typer.Option(help="How many rounds to deal.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deals.")] = None,
    solvable: Annotated[bool, typer.Option("--solvable", help="Deal only a round with an exact answer.")] = False,
    large: Annotated[int | None, typer.Option(help="TV game: large tiles, 0 to 4; 1 unless given.")] = None,
    target_range: Annotated[str | None, typer.Option(help="TV game: the targets, 101-999 unless given.")] = None,
    as_json: JsonFlag = False,
    **house: object,
) -> None:
    published, rule_set = rules_named(rules), chosen_rules(rules, **house)
    if not 1 <= count <= _MOST_ROUNDS:
        raise BadInputError(f"--count must be from 1 to {_MOST_ROUNDS:,}, and {count} is not.")
    if rule_set.dealt_on_table:
        warn_of_unused(["large"] * (large is not None) + ["target_range"] * (target_range is not None), rule_set)
        large = target_range = None
    rng, targets = Random(seed), solver.SHOW_TARGETS if target_range is None else solver.target_range(target_range)
    level = None if difficulty is None else one_of(difficulty, solver.DIFFICULTIES, "difficulty")
    for _ in range(count):
        round, spelling = solver.deal(
            rule_set, rng, large=1 if large is None else large, targets=targets, solvable=solvable, difficulty=level
        )
        if as_json:
            line = {"rules": rule_set.name, "target": round.target, "hand": list(round.hand)}
            line |= {"target_cards": list(spelling)} if spelling else {}
            line |= {"operations": sorted(rule_set.operations)} if rule_set.operations != published.operations else {}
            write_json(line | ({"hand_size": rule_set.hand_size} if rule_set.hand_size != published.hand_size else {}))
        else:
            cards = f" ({' '.join(spelling)})" if spelling else ""
            print(f"Target {round.target}{cards} from {' '.join(round.hand)}")

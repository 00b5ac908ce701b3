from dataclasses import replace
from random import Random

import pytest

from companion.game.rules import CARDS, JUNIOR, TV
from companion.solver import deal, finish, solve
from companion.wording.steps import spoken_finish, written_answer
from companion.working import judge
from tests.solver.plain import cards, tiles
from tests.working.rounds import with_strict_powers

ROUND = tiles(527, "75 7 2 8 4 9")


@pytest.mark.parametrize(
    ("round", "working", "sentence"),
    [
        (ROUND, "75 x 7", "You could have gone on from 525. 525 plus 2 is 527."),
        (ROUND, "75 x 7 + 4", "You could have gone on from 529. 529 minus 2 is 527."),
        (ROUND, "75 x 7 - 2", "You could have gone on from 523. 523 plus 4 is 527."),
        (ROUND, "2 + 4 = 6; 75 x 7 = 525; 525 + 6", "You could have gone on from 525. 525 plus 2 is 527."),
        (ROUND, "75 x 7 + 2 + 4", "You could have stopped at 527."),
        (tiles(997, "1 1 2 2 3 3"), "(1 + 2) x (1 + 2) x 3", "You could have gone on from 27. 27 times 3 is 81."),
    ],
)
def test_a_near_miss_is_finished_from_the_players_own_result(round, working, sentence):
    assert spoken_finish(finish(round, judge(round, working).steps)) == sentence


@pytest.mark.parametrize(
    ("round", "working"),
    [(ROUND, "75 x 7 + 2"), (ROUND, "75"), (tiles(952, "100 75 50 25 6 3"), "(6 + 3) x 100 + 50")],
)
def test_there_is_nothing_to_say_of_a_best_result_a_bare_tile_or_a_dead_end(round, working):
    assert finish(round, judge(round, working).steps) is None


def test_a_players_result_is_never_an_exponent():
    round = cards(729, "A 2 9 K K K K")
    round = replace(round, rules=replace(CARDS, operations=frozenset("+^")))
    assert finish(round, judge(round, "1 + 2").steps) is None


@pytest.mark.parametrize("rules", [CARDS, JUNIOR, TV], ids=lambda rules: rules.name)
def test_the_judge_accepts_a_finish_and_it_rests_on_the_players_steps(rules):
    rng, finished = Random(0), 0
    for _ in range(40):
        round = deal(rules, rng).round
        missed = solve(replace(round, target=rng.choice([t for t in rules.targets if 0 < abs(t - round.target) < 6])))
        if found := finish(round, missed.steps):
            finished += 1
            answer = found.answer
            verdict = judge(with_strict_powers(round), "; ".join(written_answer(answer)))
            assert (verdict.valid, verdict.value, answer.distance) == (True, answer.value, solve(round).distance)
            assert {step.result for step in answer.steps[: found.kept]} <= {step.result for step in missed.steps}
            sources = [source for step in answer.steps for source in step.sources]
            assert len(set(sources)) == len(sources)
            assert {one.index for one in sources if one.kind == "step"} == set(range(len(answer.steps) - 1))
    assert finished >= 15

"""Praise varies, and notices what a person would."""

from dataclasses import replace

import pytest

from companion.referee import effects, lines
from companion.wording.sentences import sentence
from tests.referee.driver import Table

DEAL = "deal 967 J J 6 8 Q 10 10"


def praise_for(winners, seed=0):
    table = Table("A", "B", seed=seed)
    for winner in winners:
        table.do(DEAL, f"call {winner}", "agree")
    return [one.line for _, one in table.log if isinstance(one, effects.Say) and isinstance(one.line, lines.Praise)]


@pytest.mark.parametrize(
    ("winners", "occasions"),
    [
        ("AABBB", "first_win exact first_win comeback exact"),
        ("ABAB", "first_win first_win exact exact"),
        ("AAABABBB", "first_win exact exact first_win exact exact exact comeback"),
    ],
)
def test_a_first_win_and_a_comeback_are_noticed_once(winners, occasions):
    praise = praise_for(winners)
    assert [one.occasion for one in praise] == occasions.split()
    assert all(one.player == winner for one, winner in zip(praise, winners, strict=True) if one.occasion != "exact")


def test_praise_varies_from_round_to_round_and_with_the_seed():
    said, again, other = ([sentence(line) for line in praise_for("A" * 8, seed)] for seed in (1, 1, 2))
    assert len(set(said)) == 8 and said == again != other


@pytest.mark.parametrize(("listens_for", "times"), [(0, 1), (30, 0)])
def test_a_first_game_says_which_sums_are_allowed_if_the_deal_cut_the_lesson_short(listens_for, times):
    table = Table("A", teach=True)
    table.state = replace(table.state, sums_untold=True)
    table.wait(listens_for).do(DEAL).wait(20).do(DEAL.replace("967", "966")).wait(20)
    assert table.heard("You may use adding, subtracting, multiplying, dividing, powers") == times


def test_a_game_with_no_camera_does_not_take_a_keyboard_for_granted():
    assert not Table("A", teach=True, camera=False).heard("type")

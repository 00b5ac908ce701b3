from itertools import pairwise

import pytest

from companion.referee import effects, lines
from companion.solver import idea_of
from tests.referee.driver import LINE, Table
from tests.referee.sights import OTHER, sight


def steps(table):
    return [say.line for say in table.all(effects.Say) if isinstance(say.line, lines.AnswerStep)]


@pytest.fixture
def answered():
    return Table().dealt().do("time", "answer").until("waiting")


@pytest.mark.parametrize("command", ["another", "shortest", "forward", "back", "repeat", "last answer", "answer"])
def test_the_answer_is_not_given_away_before_the_round_ends(command):
    table = Table().dealt().do(command).wait(5)
    assert (steps(table), table.view.demonstration) == ([], None)


def test_the_answer_of_the_round_before_is_withheld_when_the_target_is_the_same(answered):
    assert answered.do("deal 967 J J 6 8 Q 10 10", "last answer").said[-1] == "That would give this round away."


def test_hints_give_a_little_more_each_time_and_then_stop():
    table = Table().dealt().do(*["hint"] * 4)
    assert [line.split()[0] for line in table.said[-4:]] == ["Get", "Use", "Start", "That"]


def test_the_answer_leaves_a_gap_after_each_step(answered):
    times = [t for t, say in answered.log if isinstance(getattr(say, "line", None), lines.AnswerStep)]
    assert len(times) == len(answered.state.play.answer.steps)
    assert min(later - earlier for earlier, later in pairwise(times)) >= LINE + 1


def test_answers_name_the_cards_and_spell_out_only_the_evenings_first_factorial(answered):
    answered.do("repeat").until("waiting")
    assert (answered.heard("120, using the jack"), answered.heard("Factorial means")) == (2, 1)


def test_the_players_can_step_back_and_forth_at_their_own_pace(answered):
    last = steps(answered)[-1].step
    answered.do("back", "back", "forward").wait(30).do("repeat")
    assert [line.step for line in steps(answered)[-4:]] == [last - 1, last - 2, last - 1, last - 1]


def test_another_way_is_another_each_time_and_the_shortest_is_shortest(answered):
    for command in ("another", "another", "shortest"):
        answered.do(command).until("waiting")
    ways = list(dict.fromkeys(line.answer for line in steps(answered)))
    assert ([way.value for way in ways], len(ways[-1].steps)) == ([967] * 4, 3)
    assert len({idea_of(way).core for way in ways}) == 4


def test_another_way_is_not_the_one_that_a_player_has_just_shown():
    table = Table().dealt().do("call", "working 5! x 8 + 5 + 8 - 6").wait(10).do("another").until("waiting")
    assert idea_of(steps(table)[0].answer).main != 960


def test_a_round_that_was_won_outright_is_explained_only_on_request():
    table = Table().dealt().do("call", "agree").wait(30)
    assert not steps(table)
    assert steps(table.do("answer").wait(5))


def test_game_over_names_the_winner_and_keeps_quiet_until_woken():
    table = Table("Ann", "Ben").dealt().do("call Ben", "agree", "game over")
    assert table.heard("Ben wins, with one point")
    said = table.said
    assert table.show(OTHER, 60).do("hint", "call Ann").said == said
    assert (table.do("wake").targets, table.view.scores) == ([967, 152], {"Ann": 0, "Ben": 0})


def test_a_game_that_was_walked_away_from_ends_without_a_word_and_the_next_deal_starts_another():
    table = Table("Ann", "Ben").dealt().do("call Ben", "agree").wait(20)
    said = table.said
    assert (table.wait(4 * 3600, by=600).said, table.all(effects.GameEnded)[0].winners) == (said, ("Ben",))
    assert (table.show(OTHER).view.round_number, table.view.scores["Ben"]) == (1, 0)


def test_the_four_aces_wake_it():
    assert Table().do("game over").show(sight("", "AC AD AH AS"), 1).phase == "waiting"


def test_the_last_round_keeps_its_answer_even_if_the_next_is_dealt():
    table = Table("Ann", "Ben", rounds=1).dealt().wait(30).show(OTHER).until("asleep")
    assert (table.targets, table.heard("is 967.")) == ([967], 1)


def test_a_tied_game_names_both():
    table = Table("Ann", "Ben", rounds=2).dealt().do("call Ann", "agree").show(OTHER).do("call Ben", "agree")
    assert table.all(effects.GameEnded)[0].winners == ("Ann", "Ben")
    assert table.do("overrule").phase == "thinking"

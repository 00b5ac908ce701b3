import pytest

from companion.referee import effects
from tests.referee.driver import Table
from tests.referee.sights import HAND, OTHER, TARGET, sight


def hand(table):
    return " ".join(card.rank or "?" for card in table.view.hand)


def test_a_correction_cuts_off_stale_speech_solves_again_and_restarts_the_clock():
    table = Table().dealt().wait(50)
    before = len(table.log)
    kinds = [type(effect) for _, effect in table.do("change hand 3 to 9").log[before:]]
    assert kinds.index(effects.Hush) < kinds.index(effects.Say)
    assert table.state.play.answer.round.hand == ("J", "J", "9", "8", "Q", "10", "10")
    assert (table.view.clock.left, table.view.round_id) == (180, 1)


@pytest.mark.parametrize(
    "command", ["change hand 3 to 9", "change target 1 to K", "reverse", "deal 123 J J 6 8 Q 10 10"]
)
def test_a_correction_is_not_undone_by_the_next_frame(command):
    table = Table().dealt().do(command)
    corrected = table.state.play.round
    table.show(sight(), 5).show(sight(shift=100)).until("waiting").show(sight(), 20)
    assert (table.state.play.round, len(table.targets), table.heard("look different")) == (corrected, 1, 0)
    assert corrected.target != 967 or "9" in corrected.hand


def test_reverse_flips_the_target_and_is_remembered_and_undo_flips_it_back():
    table = Table().dealt().do("reverse")
    assert (table.view.target, len(table.all(effects.FlipTarget))) == (769, 1)
    assert (table.do("undo").view.target, len(table.all(effects.FlipTarget))) == (967, 2)
    assert table.state.play.answer.value == 967


def test_a_card_that_was_never_seen_can_be_added():
    table = Table().show(sight(TARGET, HAND.removesuffix(" 10D"))).do("add hand ten")
    assert (table.targets, hand(table)) == ([967], "J J 6 8 Q 10 10")
    assert table.show(sight(), 10).targets == [967]


def test_a_card_that_is_not_there_can_be_removed():
    assert Table().show(sight(TARGET, f"2C {HAND}")).do("remove hand 1").targets == [967]


def test_an_unsure_card_can_be_named_and_stays_so_when_the_deal_is_finished():
    table = Table().show(sight(TARGET, "JC JD 6S? 8H QS 10C")).do("change 3 9")
    assert table.said[-1] == "The hand needs one more card."
    assert hand(table.show(sight())) == "J J 9 8 Q 10 10"


def test_a_card_can_be_swapped_in_two_steps_and_an_unfinished_swap_changes_nothing():
    assert hand(Table().dealt().do("remove 1").show(sight(), 5).do("add A at 1")) == "A J 6 8 Q 10 10"
    assert hand(Table().dealt().do("remove 1").until("thinking", 70)) == "J J 6 8 Q 10 10"


def test_a_correction_after_the_round_reopens_it_and_takes_its_point_back():
    table = Table("Ann").dealt().do("call", "agree", "change 1 2")
    assert (table.phase, table.view.scores) == ("thinking", {"Ann": 0})


def test_the_answer_for_the_cards_before_a_correction_is_dropped():
    table = Table()
    table.slow_jobs = []
    assert table.dealt().do("reverse").send(table.slow_jobs[0]).state.play.answer is None


def test_an_answer_that_arrives_after_its_round_was_replaced_is_still_reported():
    table = Table()
    table.slow_jobs = []
    table.dealt().show(OTHER).send(table.slow_jobs[0])
    assert [(known.play.id, known.answer.value) for known in table.all(effects.AnswerKnown)] == [(1, 967)]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("change 9 A", "no card 9"),
        ("change 1 Z", "do not know that card"),
        ("deal 967 J J", "7 cards"),
        ("deal 12 2222333", "100 to 999"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why_and_changes_nothing(command, words):
    table = Table().dealt()
    play = table.state.play
    assert words in table.do(command).said[-1]
    assert table.state.play == play

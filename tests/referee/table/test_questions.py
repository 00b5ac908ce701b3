from dataclasses import replace

import pytest

from companion.game.sight import Problem, UnsureCard
from companion.referee import effects, events
from tests.referee.driver import Table
from tests.referee.sights import card, sight

JACKS = [card("JC").id, card("JD").id]


def asking_about_the_jacks(doubt):
    seen = sight()
    cards = tuple(replace(one, doubt=doubt) if one.id in JACKS else one for one in seen.cards)
    problem = Problem("unsure_card", (3, 7), card=UnsureCard(doubt, ("hand", 1), guess="J", others=1))
    return replace(seen, cards=cards, deal=None, problem=problem)


def hand(table):
    return " ".join(table.state.play.round.hand)


@pytest.mark.parametrize("word", ["confirm", "yes"])
@pytest.mark.parametrize(("doubt", "question"), [("ambiguous_letter", "has a V"), ("unconfirmed", "Is that right?")])
def test_a_yes_takes_the_readers_guesses_and_teaches_them(word, doubt, question):
    table = Table().show(asking_about_the_jacks(doubt), 6)
    assert (table.heard(question), table.targets) == (1, [])
    assert hand(table.do(word)) == "J J 6 8 Q 10 10"
    assert table.all(effects.CardNamed) == [effects.CardNamed(id, "J") for id in JACKS]


def test_naming_one_v_in_a_photo_names_them_all():
    table = Table().send(events.Photographed(asking_about_the_jacks("ambiguous_letter"))).do("change hand 2 to Q")
    assert (hand(table), table.all(effects.CardNamed)) == ("Q Q 6 8 Q 10 10", [effects.CardNamed(JACKS[1], "Q")])


def test_a_yes_takes_the_likelier_grouping():
    problem = Problem("muddled_deal", (3, 7), likely_target=("9", "6", "7"))
    table = Table().show(replace(sight(), deal=None, problem=problem), 6)
    assert (table.heard("Is the target nine, six, seven?"), table.targets) == (1, [])
    assert table.do("yes").targets == [967]


def test_a_card_that_cannot_be_read_is_not_confirmed():
    table = Table().show(sight(hand="JC? JD 6S 8H QS 10C 10D"), 6).do("confirm")
    assert (table.targets, table.heard("no question")) == ([], 1)


def test_forgetting_is_one_action():
    assert Table().do("forget letters").all(effects.LettersForgotten) == [effects.LettersForgotten()]

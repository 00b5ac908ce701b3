"""The cards as a control."""

import re
from dataclasses import replace

import pytest

from companion.game.cards import SUIT_NAMES
from companion.game.rules import JUNIOR
from companion.referee import effects, events, saving
from tests.referee.driver import Table
from tests.referee.sights import EMPTY, HAND, OTHER, OTHER_HAND, OTHER_TARGET, PACK, SPREAD, TARGET, TURNED, sight

SIX = " ".join(HAND.split()[:6])


def test_a_round_starts_once_the_ten_cards_are_steady():
    table = Table().show(sight(steady=False), 5)
    assert table.targets == []
    table.show(sight())
    assert table.said[-2:] == [
        "Target 967. Your cards are jack, jack, six, eight, queen, ten, ten.",
        "Three minutes, starting now.",
    ]


def test_a_deal_starts_only_one_round_however_long_it_lies():
    table = Table().dealt().wait(300).show(EMPTY, 1).show(sight(shift=100), 30)
    assert table.targets == [967]


@pytest.mark.parametrize(
    "seen",
    [
        pytest.param(sight("", HAND), id="a hand over the target"),
        pytest.param(sight(TARGET, "JC JD"), id="a child picks up five"),
        pytest.param(sight("9H", "JC"), id="only two still show"),
        pytest.param(sight(shift=100), id="the camera is jolted"),
        pytest.param(sight("7D 6C 9H"), id="the target is read backwards"),
        pytest.param(sight("JC JD 6S", "9H 6C 7D 8H QS 10C 10D"), id="cards are slid between the groups"),
        pytest.param(sight(TARGET, HAND.replace("8H", "3H")), id="the light changes a rank"),
        pytest.param(sight("9D 6S 7H", "JS JH 6C 8D QC 10S 10H"), id="the light changes every suit"),
        pytest.param(None, id="the camera is lost"),
    ],
)
def test_a_running_round_is_neither_restarted_nor_altered(seen):
    table = Table().dealt().show(seen, 20)
    assert (table.targets, table.phase, table.view.clock.left) == ([967], "thinking", 160)
    assert [card.rank for card in table.view.hand] == ["J", "J", "6", "8", "Q", "10", "10"]


def test_a_card_that_comes_to_read_differently_is_mentioned_once():
    assert Table().dealt().show(sight(TARGET, HAND.replace("8H", "3H")), 60).heard("look different") == 1


def test_cards_slid_about_after_the_round_start_nothing():
    table = Table().dealt().until("waiting").show(sight("JC JD 6S", "9H 6C 7D 8H QS 10C 10D"), 20)
    table.show(sight("JC", "9H 6C 7D"), 20)
    assert (table.targets, table.heard("I can see")) == ([967], 0)


def test_a_short_deal_gets_help_once_and_a_hesitant_dealer_none():
    table = Table().wait(3).show(sight(TARGET, SIX), 3)
    assert table.heard("I can see") == 0
    assert table.wait(120).heard("I can see") == 1


def test_help_stops_after_three_tries_until_the_table_is_cleared():
    table = Table()
    for size in range(1, 7):
        table.show(sight(TARGET, " ".join(HAND.split()[:size])), 15)
    assert table.heard("I can see") == 3
    assert table.show(EMPTY, 5).show(sight(TARGET, SIX), 10).heard("I can see") == 4


def test_cards_that_never_read_the_same_twice_still_get_help():
    table = Table()
    for turn in range(12):
        table.show(sight(TARGET, f"{HAND} {PACK[turn]}?" if turn % 2 else SIX, steady=False), 1)
    assert table.heard("I can see") == 1


def test_a_slow_and_even_dealer_is_not_interrupted():
    table = Table()
    for size in range(8):
        table.show(sight(TARGET, " ".join(HAND.split()[:size])), 3)
    assert (table.heard("I can see"), table.targets) == (0, [967])


def test_an_empty_table_is_left_in_peace():
    assert len(Table().show(EMPTY, 100).said) == 1


def test_turning_the_target_face_down_calls_time():
    table = Table().dealt().show(TURNED, 1)
    assert (table.phase, table.said[-1]) == ("declaring", "The dealer has called time. How close did you get?")


def test_a_pack_lying_face_down_does_not_call_time_when_the_target_is_covered():
    assert Table().dealt().show(sight("", HAND, down="2C"), 10).phase == "thinking"


@pytest.mark.parametrize("left", [EMPTY, sight("", "QS")])
def test_cards_gone_for_three_seconds_are_gathered_and_a_warning_comes_before_the_answer(left):
    table = Table().dealt().show(left, 2.75)
    assert table.phase == "thinking"
    table.until("explaining", 12)
    assert table.time_of("Here's how to make 967") - table.time_of("unless you put them back") >= 5


@pytest.mark.parametrize("ending", [EMPTY, TURNED])
def test_putting_the_cards_back_cancels_an_early_ending(ending):
    table = Table().dealt().show(ending, 5)
    left = table.view.clock.left
    table.show(sight(shift=100))
    assert (table.phase, table.view.clock.left, table.targets) == ("thinking", left, [967])
    assert not table.all(effects.AnswerKnown)


def test_a_new_deal_starts_at_once_and_the_answer_that_was_cut_short_stays_available():
    table = Table().dealt().wait(30).show(OTHER)
    assert table.targets == [967, 152]
    assert [known.answer.value for known in table.all(effects.AnswerKnown)] == [967]
    assert table.do("last answer").said[-1].endswith("is 967.")


def test_after_a_round_a_new_target_alone_starts_the_next_at_once():
    assert Table().dealt().until("explaining").show(sight(OTHER_TARGET)).targets == [967, 152]


@pytest.mark.parametrize(("seen", "target"), [(sight(OTHER_TARGET), 152), (sight(TARGET, OTHER_HAND), 967)])
def test_a_target_or_hand_alone_is_taken_once_the_table_has_settled(seen, target):
    table = Table().dealt().show(seen, 4)
    assert table.targets == [967]
    assert table.wait(1).targets == [967, target]


def test_a_new_target_does_not_interrupt_a_caller():
    assert Table().dealt().do("call").show(sight(OTHER_TARGET), 10).targets == [967]


def laid_over(count):
    """The other deal's first cards lie on the first deal's."""
    names = f"{OTHER_TARGET} {OTHER_HAND}".split()[:count] + f"{TARGET} {HAND}".split()[count:]
    return sight(" ".join(names[:3]), " ".join(names[3:]))


@pytest.mark.parametrize("pause", [0.5, 2, 4])
def test_a_deal_laid_over_the_last_is_announced_only_when_it_is_whole(pause):
    table = Table().dealt()
    for count in range(1, 10):
        table.show(laid_over(count), pause)
    assert table.targets == [967]
    assert table.show(OTHER).targets == [967, 152]


def test_the_cards_are_not_said_to_have_gone_while_the_next_deal_is_being_finished():
    table = Table().dealt().show(sight("", OTHER_HAND), 6).show(OTHER)
    assert (table.targets, table.heard("have gone")) == ([967, 152], 0)


def test_after_the_cards_are_gathered_the_round_counts_and_a_deal_that_shares_some_starts_at_once():
    table = Table().dealt().show(EMPTY, 4).show(sight(OTHER_TARGET, "JC 4C 6S 9S KH 2S 7C"))
    assert (table.targets, table.state.play.number) == ([967, 152], 2)


def test_a_half_laid_hand_is_not_announced_while_the_dealer_stops_to_talk():
    assert Table().dealt().show(laid_over(7), 10).targets == [967]


def test_cards_that_come_up_again_in_a_new_hand_are_not_leftovers():
    seen = sight(TARGET, "3C JC 4C 6S 5C QS 9S")
    hand = tuple(replace(card, laid_at=10.0 + place) for place, card in enumerate(seen.deal.hand_cards))
    seen = replace(seen, cards=seen.deal.target_cards + hand, deal=replace(seen.deal, hand_cards=hand))
    assert Table().dealt().show(seen, 5).targets == [967, 967]


@pytest.mark.parametrize(("seconds", "moves", "number"), [(5, (), 1), (40, (), 2), (5, ("call", "concede"), 2)])
def test_a_round_that_is_dealt_over_at_once_does_not_count(seconds, moves, number):
    table = Table().dealt().wait(seconds).do(*moves).show(OTHER)
    assert (table.targets, table.state.play.number, len(table.state.results)) == ([967, 152], number, number - 1)


def test_a_deal_that_was_read_under_other_rules_starts_nothing():
    table = Table(rules=JUNIOR).show(sight(), 5).send(events.Photographed(sight()))
    assert table.targets == []


def test_the_first_games_lesson_gives_way_to_a_deal():
    table = Table(teach=True).wait(1)
    assert table.heard("a jack is five") and table.heard("factorials are free")
    before = len(table.log)
    spoken = [
        effect for _, effect in table.show(sight()).log[before:] if isinstance(effect, effects.Say | effects.Hush)
    ]
    assert spoken[0] == effects.Hush()


def test_a_doubled_card_is_mentioned_once():
    doubled = sight(TARGET, HAND.replace("JD", "JC"))
    assert Table().show(doubled, 30).heard("jack of clubs twice") == 1


def test_a_spread_gets_an_offer_and_turning_a_card_accepts_it():
    table = Table().show(SPREAD, 60)
    assert (table.heard("Shall I draw"), table.targets) == (1, [])
    table.show(sight("", " ".join(PACK[1:]), down=PACK[0]), 1)
    slots = table.state.play.layout.slots
    assert len({slot.id for slot in slots} - {0}) == 10
    assert table.said[-2].startswith(f"Target {table.view.target}.") and table.said[-2].count(",") == 6


def test_a_drawn_round_is_shown_on_the_picture_and_repeated_with_its_suits():
    table = Table().show(SPREAD).do("draw").wait(10).show(SPREAD).do("reverse").wait(10).do("repeat").wait(10)
    cards = (*table.view.target_cards, *table.view.hand)
    assert table.view.drawn and all(card.corners for card in cards)
    assert re.findall(r"of (\w+)", table.said[-1]) == [SUIT_NAMES[card.suit] for card in cards]
    assert saving.from_json(saving.to_json(table.state), table.state.options).play.layout.drawn
    assert not Table().dealt().view.drawn


def test_each_round_drawn_from_a_spread_is_different():
    table = Table().show(SPREAD).do("draw", "time", "answer").until("waiting").wait(10)
    assert table.heard("Shall I draw") == 1
    first, second = table.do("yes").all(effects.RoundStarted)
    assert first.play.round != second.play.round


def test_every_picture_is_a_deal_or_is_told_why_not():
    table = Table().send(events.Photographed(sight())).until("waiting").send(events.Photographed(sight()))
    assert table.targets == [967, 967]
    table.until("waiting").send(events.Photographed(sight(TARGET, SIX)))
    assert table.wait(30).heard("I can see") == 1


def test_the_demonstration_names_the_real_cards_of_each_step_after_a_jolt():
    table = Table().dealt().show(sight(shift=100)).until("explaining").do("forward")
    shown, cards = table.view.demonstration, sight(shift=100).deal.hand_cards
    assert shown["card_ids"] == [cards[place].id for place in shown["places"]] != []


def test_a_typed_round_is_not_ended_by_an_empty_table_or_restarted_by_its_own_cards():
    table = Table().show(EMPTY).do("deal 967 J J 6 8 Q 10 10").wait(20).show(sight(), 5)
    assert (table.targets, table.phase) == ([967], "thinking")
    assert table.show(TURNED, 1).phase == "declaring"

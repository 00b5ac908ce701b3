import pytest

from companion.game.errors import BadInputError
from companion.game.rules import CARDS, JUNIOR, TV
from companion.working.round_text import card_from, hand_from, pack_warning, round_from, target_from
from companion.working.text.numbers import number_from


@pytest.mark.parametrize(
    "typed",
    [
        "J J 6 8 Q 10 10",
        "J,J,6,8,Q,10,10",
        " j, j, 6, 8, q, 10, 10. ",
        "jj68qtt",
        "JJ68Q1010",
        "J-J-6-8-Q-T-T",
        "[J, J, 6, 8, Q, 10, 10]",
        "J♠ J♥ 6♦️ 8♣ Q♠ 10♥ 10♠",
        "♠J♥J♦6♣8♠Q♥10♠10",
        "Js Jh 6d 8c Qs 10h Ts",
        "JSJH6D8CQS10H10S",
        "🂫🂻🃆🃘🂭🂺🂪",
        "\ufeffJ\u00a0J\u200b 6\t8\nQ １０ 10",
        "jack jack six eight queen ten ten",
        "Jack of hearts, jack of clubs, six, eight, the queen of spades, ten and ten",
        "two jacks, a six, an eight, a queen and a pair of tens",
        "a jack, a jack, a 6, an 8, a queen, a 10 and a 10",
        ["J", "j", 6, "8", "queen", 10, 10.0],
    ],
)
def test_a_hand_of_cards(typed):
    assert hand_from(typed, CARDS) == ("J", "J", "6", "8", "Q", "10", "10")


@pytest.mark.parametrize(
    "typed", ["A A 2 3 4 6 9", "a a 2 3 4 6 9", "aa23469", "As Ah 2 3 4 6 9", "1 11 2 3 4 6 9", "A A two three 4 6 9"]
)
def test_aces(typed):
    assert hand_from(typed, CARDS) == ("A", "A", "2", "3", "4", "6", "9")


@pytest.mark.parametrize(
    "typed",
    [
        "100 75 50 25 6 3",
        "100,75,50,25,6,3",
        "a hundred, seventy-five, fifty, twenty five, six and three",
        "one hundred seventy five fifty twenty five six three",
        [100, "75", 50, 25, 6, 3],
    ],
)
def test_a_hand_of_tiles(typed):
    assert hand_from(typed, TV) == ("100", "75", "50", "25", "6", "3")


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        *[(typed, 967) for typed in (967, 967.0, " 967 ", "9 6 7", "9,6,7", "９６７", "9♥ 6♠ 7♦", [9, 6, 7], ["967"])],
        *[(typed, 967) for typed in ("nine six seven", "nine sixty-seven", "nine hundred and sixty seven", "967.0")],
        *[(typed, 159) for typed in ("K 5 9", "k59", "10 J 9", "A J 9", "king jack nine", ["K", "5", "9"])],
        *[(typed, 600) for typed in ("6 10 K", "6TK", "six ten king", "6 0 0", "six hundred")],
        ("ten ten ten", 100),
        ("one oh six", 106),
    ],
)
def test_a_target(typed, target):
    assert target_from(typed, CARDS) == target


@pytest.mark.parametrize(
    ("target", "hand", "rules", "cause"),
    [
        (967, "J J 6 8 Q 10", CARDS, "has 6"),
        (967, "", CARDS, "has 0"),
        (967, "J J 6 8 Z 10 10", CARDS, '"z" is not a card'),
        (967, "J J 6 joker Q 10 10", CARDS, '"joker" is not a card'),
        (967, "23 4 5 6 7 8", CARDS, '"23" is not a card'),
        (967, "100 75 50 25 6 3", CARDS, "--rules tv"),
        (967, "100 75 50 25 6 J", TV, '"j" is not a tile'),
        (967, "100 75 50 25 6 -3", TV, "positive whole number"),
        (967, [100, 75, 50, 25, 6, -3], TV, "positive whole number"),
        (967, "100 75 50 25 2.5", TV, "positive whole number"),
        (967, {"J": 2}, CARDS, "must be text"),
        (967, "J " * 1000, CARDS, "characters long"),
        ("K 5 9", "A 2 3 4 5", JUNIOR, "two cards such as K 5"),
        (159, "A 2 3 4 5", JUNIOR, "from 10 to 99"),
        (99, "jj68qtt", CARDS, "from 100 to 999"),
        (0, "100 75 50 25 6 3", TV, "from 1 to 999"),
        (-967, "jj68qtt", CARDS, "from 100 to 999"),
        (96.7, "jj68qtt", CARDS, "not a target"),
        ("9.67", "jj68qtt", CARDS, "not a target"),
        ("K 5", "jj68qtt", CARDS, "not a target"),
        ("", "jj68qtt", CARDS, "not a target"),
        (float("nan"), "jj68qtt", CARDS, "not a target"),
        (True, "jj68qtt", CARDS, "must be text"),
        (10**200, "jj68qtt", CARDS, "too large"),
    ],
)
def test_bad_input_names_its_cause(target, hand, rules, cause):
    with pytest.raises(BadInputError, match=cause):
        round_from(target, hand, rules)


@pytest.mark.parametrize("typed", [59, "5 9", "J 9", "j9", "jack nine", "five nine", "fifty-nine", ["J", 9]])
def test_a_target_of_two_cards(typed):
    assert round_from(typed, "A 2 3 4 5", JUNIOR).target == 59


@pytest.mark.parametrize(("typed", "target"), [("K K", 10), ("10 10", 10), ("ten king", 10), ("6 10", 60), ("6 0", 60)])
def test_a_ten_in_a_target_of_two_cards(typed, target):
    assert target_from(typed, JUNIOR) == target


@pytest.mark.parametrize(
    "typed",
    [
        "1 R D V 10 9 2",
        "1rdv1092",
        "1♠ R♥ D♦ V♣ 10♠ 9♠ 2♠",
        "1 Rh Dd Vs 10h 9d 2c",
        "A K D B 10 9 2",
        "akdb1092",
        "a h v b t 9 2",
        "E K D Kn 10 9 2",
        "ekdkn1092",
        "A K D W 10 9 2",
        "\u0422 \u041a \u0414 \u0412 T 9 2",
        "\u0442\u043a\u0434\u04321092",
    ],
)
def test_the_letters_of_other_packs(typed):
    assert hand_from(typed, CARDS) == ("A", "K", "Q", "J", "10", "9", "2")


def test_what_had_a_meaning_in_english_keeps_it():
    assert hand_from("KD AH 6d T Th B D", CARDS) == ("K", "A", "6", "10", "10", "J", "Q")
    assert [card_from(name) for name in ("kd", "d", "red", "jb")] == ["K", "Q", None, None]


def test_any_card_of_the_deal_may_settle_a_v():
    assert round_from("R 5 9", "V 2 3 4 5 6 7", CARDS).hand[0] == "J"
    assert round_from("V 5 9", "B 2 3 4 5 6 7", CARDS).target == 859


@pytest.mark.parametrize(("target", "hand"), [(967, "V A 3 4 5 6 7"), ("V 5 9", "jj68qtt"), (967, "V R B 4 5 6 7")])
def test_a_v_that_nothing_settles_is_asked_about(target, hand):
    with pytest.raises(BadInputError, match="jack in a French pack and the queen in a Dutch"):
        round_from(target, hand, CARDS)


def test_a_hand_that_one_pack_cannot_deal_gets_a_warning():
    assert "5 sixes" in pack_warning(round_from(967, "6666623", CARDS))
    assert "only 1" in pack_warning(round_from(967, "100 100 1 2 3 4", TV))
    assert pack_warning(round_from(967, "6666223", CARDS)) is None


def test_one_card_and_one_number():
    assert [card_from(name) for name in ("a", "a nine", "10♥", "the jack of clubs", "jq", "x")] == [
        *("A", "9", "10", "J"),
        *(None, None),
    ]
    assert [number_from(text) for text in ("two fifty", "a thousand and one", "23,850", "six pears", "")] == [
        *(250, 1001, 23850),
        *(None, None),
    ]

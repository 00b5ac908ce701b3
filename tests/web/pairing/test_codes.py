import json

import pytest

from companion.storage.phones import MOST_PHONES, Phones, phones_path
from companion.web.limits import RefusalError
from companion.web.pairing.codes import Pairing


def refusal(pairing, code):
    with pytest.raises(RefusalError) as refused:
        pairing.redeem(code)
    return refused.value.problem


def test_the_wait_doubles_with_each_wrong_code_so_that_a_day_allows_few_guesses():
    now = 0
    pairing = Pairing(Phones(pytest.fail), 8967, now=lambda: now)
    pairing.code, guesses = "123456", 0
    for now in range(0, 24 * 3600, 10):  # noqa: B007
        guesses += refusal(pairing, "000000") == "wrong_code"
    assert 25 < guesses < 40
    now += 3600
    assert pairing.phones.holding(pairing.redeem(" １２３-456 "))


def test_a_code_of_the_wrong_length_costs_no_try():
    pairing = Pairing(Phones(pytest.fail), 8967)
    assert {refusal(pairing, "12345") for _ in range(9)} == {"bad_input"}
    assert pairing.redeem(pairing.code)


def test_two_games_share_their_phones():
    one, other = Phones(pytest.fail), Phones(pytest.fail)
    first, second = one.pair(), other.pair()
    other.forget(one.holding(first).id)
    assert (one.holding(first), bool(one.holding(second)), one.holding("")) == (None, True, None)
    assert json.loads(phones_path().read_text())["version"] == 1


def test_a_file_of_version_1_lets_its_phone_in(home):
    home.mkdir()
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    phone = {"id": "0a1b2c3d", "token_sha256": digest, "paired": 1798000000.5, "name": "Ann"}
    phones_path().write_text(json.dumps({"version": 1, "phones": [phone]}))
    assert Phones(pytest.fail).holding("abc").name == "Ann"


def test_a_full_list_drops_a_phone_with_no_name():
    phones = Phones(pytest.fail)
    named, nameless = phones.pair(), phones.pair()
    phones.change(phones.holding(named).id, name="Ann")
    for _ in range(MOST_PHONES - 1):
        phones.pair()
    assert (phones.holding(named).name, phones.holding(nameless), len(phones.all())) == ("Ann", None, MOST_PHONES)


@pytest.mark.parametrize(
    ("content", "words", "kept_as"),
    [
        ('{"version": 2, "phones": {}}', "newer", ".json"),
        ('{"version": 1, "phones": [7]}', "damaged", ".damaged"),
        ("", "damaged", ".damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_kept_and_pairing_still_works(home, content, words, kept_as):
    home.mkdir()
    phones_path().write_text(content)
    warnings = []
    phones = Phones(warnings.append)
    assert phones.holding(phones.pair())
    assert len(warnings) == 1 and words in warnings[0]
    assert phones_path().with_suffix(kept_as).read_text() == content

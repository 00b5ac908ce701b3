import pytest

from companion.game.errors import BadInputError
from companion.game.players import Handicap, handicap_from, names_from, roster_of, tidy_name


def test_a_name_typed_with_a_combining_accent_is_the_same_player():
    assert roster_of(["Zoë"]).named("zoe\u0308").name == "Zoë"


def test_a_joiner_stays_within_a_name():
    assert tidy_name("\u200cعلی\u200cرضا ") == "علی\u200cرضا"


@pytest.mark.parametrize("name", ["", " ", "\u200d", "\u200c \u200b", "\u0308", "x" * 41])
def test_what_cannot_be_seen_or_is_too_long_is_no_name(name):
    with pytest.raises(BadInputError, match="1 to 40"):
        tidy_name(name)


@pytest.mark.parametrize("typed", ["North,South", "North; South", "North and South", "North, South,"])
def test_names_are_parted_as_people_part_them(typed):
    assert names_from(typed) == ["North", "South"]


def test_a_newcomer_never_gets_the_id_of_a_player_who_had_that_name():
    roster = roster_of(["North"])
    roster = roster.changed(roster.players[0], name="Nord").joined("North")
    assert len({player.id for player in roster.players}) == 2


@pytest.mark.parametrize(
    ("typed", "handicap"),
    [
        ("Ann Lee: head start 20, allowance 5, extra time 30", Handicap(20, 5, 30)),
        ("Ann Lee within 5 and head-start=20s", Handicap(20, 5)),
        ("Ann Lee none", Handicap()),
    ],
)
def test_a_handicap_is_read(typed, handicap):
    assert handicap_from(typed) == ("Ann Lee", handicap)


@pytest.mark.parametrize("typed", ["Ann", "allowance 5", "Ann: allowance 5, luck 3", "Ann: allowance 500"])
def test_a_handicap_that_cannot_be_read_is_refused(typed):
    with pytest.raises(BadInputError, match="handicap"):
        handicap_from(typed)

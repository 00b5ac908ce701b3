import json

import pytest

from companion.game.errors import BadInputError
from companion.game.profile import LearntLetter, PackMemory, TableProfile
from companion.storage.profiles import load_profile, profile_path, save_profile

VERSION_1 = '{"version": 1, "dealer_side": "top", "target_reads": [-1.0, 0.0], "landmarks": "AQI="}'


def write(name, content):
    profile_path(name).parent.mkdir(parents=True, exist_ok=True)
    profile_path(name).write_bytes(content)


def test_the_default_profile_sets_no_direction():
    assert load_profile() == TableProfile()


def test_a_saved_profile_comes_back_whole():
    profile = TableProfile("Küche 2", "left", (0.0, 1.0), b"\x89PNG", "usb:1").for_camera("usb:2")
    save_profile(profile)
    assert load_profile("Küche 2") == profile


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(encoding):
    write("kitchen", VERSION_1.encode(encoding))
    assert load_profile("kitchen") == TableProfile("kitchen", "top", (-1.0, 0.0), b"\1\2")


def test_an_unknown_table_lists_the_known_ones():
    save_profile(TableProfile("kitchen"))
    with pytest.raises(BadInputError, match="choose from default, kitchen"):
        load_profile("garden")


@pytest.mark.parametrize("name", ["../x", "a/b", ".", "x" * 41])
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(BadInputError, match="cannot name a table"):
        save_profile(TableProfile(name))


@pytest.mark.parametrize("content", [b"", b"[]", b'{"dealer_side": "north"}', b'{"target_reads": [0, 0]}', b"\xff"])
def test_a_damaged_profile_names_its_file(content):
    write("kitchen", content)
    with pytest.raises(BadInputError, match=r"kitchen\.json is not a table profile"):
        load_profile("kitchen")


def test_a_damaged_profile_is_set_aside_when_the_table_is_saved_again():
    write("kitchen", b"{broken")
    assert save_profile(TableProfile("kitchen")).with_suffix(".damaged").read_bytes() == b"{broken"


def test_a_later_versions_profile_is_never_overwritten():
    write("kitchen", b'{"version": 2}')
    with pytest.raises(BadInputError, match="later companion"):
        save_profile(TableProfile("kitchen"))
    assert profile_path("kitchen").read_bytes() == b'{"version": 2}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"version": "1"}', "whole number"), ("[]", "JSON object"), ('{"target_reads": [null, "1"]}', "a direction")],
)
def test_a_field_of_the_wrong_kind_is_named(text, cause):
    profile_path("default").parent.mkdir(parents=True)
    profile_path("default").write_text(text)
    with pytest.raises(BadInputError, match=cause):
        load_profile()


def test_keys_and_sides_may_be_in_any_letter_case():
    write("kitchen", b'{"Version": 1, "Dealer_Side": "Top", "targetReads": [-1, 0]}')
    assert load_profile("kitchen") == TableProfile("kitchen", "top", (-1.0, 0.0))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[" * 200_000, "nested too deeply"),
        (b'{"dealer_side": "top", "DEALER_SIDE": "left"}', "twice"),
        (b'{"landmarks": 7}', "landmarks is damaged"),
        (b'{"other_cameras": [{"camera": []}]}', "other_cameras is damaged"),
        (b'{"target_reads": [1' + b"0" * 400 + b", 0]}", "not a table profile"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_muddled_profile_is_refused_with_the_cause(content, cause):
    write("kitchen", content)
    with pytest.raises(BadInputError, match=cause):
        load_profile("kitchen")


QUEEN = {"rank": "Q", "pictures": ["AQI="], "confirmed": True}


@pytest.mark.parametrize(
    "damaged",
    [
        7,
        None,
        {},
        *(QUEEN | part for part in ({"rank": "Z"}, {"pictures": ["*"]}, {"pictures": 1}, {"confirmed": "x"})),
    ],
    ids=str,
)
def test_a_damaged_letter_is_left_out_and_nothing_else_is_lost(damaged):
    content = json.dumps({"dealer_side": "top", "learnt": {"v_means": "J", "letters": [damaged, QUEEN]}}).encode()
    write("default", content)
    warnings = []
    profile = load_profile(None, warnings.append)
    assert profile == TableProfile(dealer_side="top", learnt=PackMemory("J", (LearntLetter("Q", (b"\1\2",), True),)))
    assert save_profile(profile).with_suffix(".damaged").read_bytes() == content
    assert (load_profile(None, warnings.append), len(warnings)) == (profile, 1)


@pytest.mark.parametrize("learnt", [[], "x", {"letters": 3}, {"v_means": "7"}], ids=str)
def test_nothing_that_was_learnt_can_stop_a_table_from_opening(learnt):
    write("default", json.dumps({"dealer_side": "top", "learnt": learnt}).encode())
    assert load_profile() == TableProfile(dealer_side="top")

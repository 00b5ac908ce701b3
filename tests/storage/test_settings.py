import dataclasses
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.game.errors import BadInputError
from companion.game.rules import CARDS, JUNIOR, RULE_SETS
from companion.storage.settings import SETTINGS, Settings, following_changes, load_settings, remember, settings_path
from tests.storage.evening import restore_version_1

TYPED = 'rules = "tv"  # ours\nplayers = ["Zoë", "Ben"]\npicture_megabytes = 5\n'


def loaded(content=None):
    if content is not None:
        settings_path().parent.mkdir(exist_ok=True)
        settings_path().write_bytes(content if isinstance(content, bytes) else content.encode())
    warnings = []
    return load_settings(warnings.append), warnings


def test_version_1_settings_open(home):
    restore_version_1(home)
    game = {"rules": "tv", "seconds": 45, "clock": False, "players": ("Zoë", "Ben"), "picture_megabytes": 50}
    devices = {"source": "1", "profile": "kitchen", "quiet": True, "voice": "en-us", "rate": 150, "volume": 0.5}
    assert loaded() == (Settings(**game, **devices), [])


def test_the_first_run_leaves_a_file_whose_examples_all_work():
    assert loaded() == (Settings(), [])
    lines = settings_path().read_text().splitlines()
    settings, warnings = loaded("\n".join(line.removeprefix("# ") for line in lines[1:] if "=" in line))
    assert {line.split()[1] for line in lines[2:] if "=" in line} == SETTINGS.keys()
    assert (settings.players, settings.source, settings.seconds, warnings) == (("Ann", "Ben"), "0", 180, [])


@pytest.mark.parametrize(
    "content",
    [
        *(TYPED.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        TYPED.replace("\n", "\r\n"),
        TYPED.replace(' "', " “").replace('["', "[“").replace('"', "”").replace(" =", "\xa0="),
        'Rules = "TV"\nplayers = " Zoë ,Ben,"\npicture-megabytes = "5"',
        "rules = TV # ours\nplayers = Zoë and Ben\npicture_megabytes = 05",
        'rules = tv\nplayers = [\n  "Zoe\u0308",  # ours\n  "Ben",\n]\npicture_megabytes = 5',
        'rules = "tv"\nplayers = "Zo\\u00eb; Ben"\npicture_megabytes = 5',
    ],
)
def test_settings_are_read_however_they_were_saved(content):
    assert loaded(content) == (Settings(rules="tv", players=("Zoë", "Ben"), picture_megabytes=5), [])


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("secnods = 60", "did you mean seconds?"),
        ("seconds = 2.5", "seconds must be a whole number from 1 to 3600"),
        ("seconds = true", "seconds must be a whole number"),
        ("volume = 80", "volume must be a number from 0 to 2"),
        ("volume = nan", "volume must be a number"),
        ('quiet = "maybe"', "quiet must be true or false"),
        ('players = ["Ann", "ann"]', "Two players are called ann"),
        (f'players = ["{"A" * 41}"]', "players cannot be used. A player's name has from 1 to 40 letters"),
        (f"players = {list(range(25))}", "room for 24 players"),
        ('players = ["\\u200d"]', "from 1 to 40 letters"),
        ("players = [Ann, Ben]", "quotes round each entry"),
        ('players = ["Ann", "Ben"', "a list has brackets"),
        ('voice = "en-us', "one quote at each end"),
        ("voice = # none", "voice has no value"),
        ("quiet: true", "no equals sign"),
        ("hand size = 5", "name is one word"),
        ('rules = "cards"', "rules is already set above"),
        ('Rules = "cards"', "rules is already set above"),
        ("picture_megabytes = 1,000", "whole number from 0 to 100000, and '1,000' is not"),
        ("hand_size = 8", "hand_size must be a whole number from 4 to 7"),
        ('difficulty = "tricky"', "easy, medium, hard or any"),
        ('operations = "add, modulo"', "not a list of operations"),
        ('handicaps = ["Ann: 20"]', "Write a handicap like this"),
        ('handicaps = ["Ann: allowance 2", "ann: allowance 3"]', "Two players are called"),
        pytest.param("voice = " + "[" * 5000, "a list has brackets", id="deeply nested"),
        ("voice = []", "voice must be text"),
        ("[speech]\nrate = 100", "the heading [speech]"),
        ("junior = {hand_size = 9}", "hand_size must be a whole number"),
        ("[junior]\nrate = 100", "move it out of junior"),
        ("version = 2", "the version is 2"),
    ],
)
def test_a_mistake_is_named_and_costs_only_its_own_setting(line, warning):
    settings, (said,) = loaded(f'rules = "tv"\n{line}')
    assert dataclasses.replace(settings, games={}) == Settings(rules="tv")
    assert warning in said and str(settings_path()) in said


def test_a_line_that_is_not_toml_is_reported_by_its_number():
    settings, (said,) = loaded("clock = false\nrules: tv")
    assert settings == Settings(clock=False)
    assert said.startswith("Line 2 of")


def test_a_file_past_the_limit_is_refused_whole():
    settings, (said,) = loaded("quiet = true\n" + "#" * 50_000)
    assert settings == Settings() and "over 50,000 bytes" in said


@pytest.mark.parametrize("path", [r"C:\Users\Zoë\deal.mp4", r"C:\temp\new.mp4", r"\\nas\films\a.mp4", "D:\\films\\"])
@pytest.mark.parametrize("written", ['"{}"', "'{}'", "“{}”  # ours", "{}"])
def test_a_windows_path_and_a_capital_true_are_read_and_survive_a_change(path, written):
    assert loaded(f"source = {written.format(path)}") == (Settings(source=path), [])
    loaded(f"source = {written.format(path)}\nquiet = True\nvolume = 0,5")
    remember(pytest.fail, rate=100)
    assert loaded() == (Settings(source=path, quiet=True, volume=0.5, rate=100), [])


def test_house_rules_and_handicaps_are_remembered_and_make_the_rule_set():
    handicaps = ("Ann: head start 20; allowance 5", "Ben: extra time 30")
    assert (loaded()[0].rule_set, Settings(rules="junior").rule_set) == (CARDS, JUNIOR)
    house = {"operations": "squares, add and x", "hand_size": 6, "ask_totals": False}
    remember(pytest.fail, rules="junior", handicaps="; ".join(handicaps), **house)
    settings, warnings = loaded()
    assert (settings.operations, settings.handicaps, warnings) == ({"+", "*", "square"}, handicaps, [])
    assert settings.rule_set == dataclasses.replace(JUNIOR, **house | {"operations": {"+", "*", "square"}})


def houses(settings):
    return {game: settings.house_for(game).given for game in RULE_SETS}


def test_house_rules_on_lines_of_their_own_are_for_the_game_that_is_started():
    settings, _ = loaded("seconds = 240\nhold_answer = true\ntv = {seconds = 45}\n[Junior]\nhand-size = 4")
    shared = {"hold_answer": True, "clock": True}
    assert houses(settings)["cards"] == {"seconds": 240, **shared}
    assert houses(settings)["tv"] == {"seconds": 45, "hold_answer": True}
    assert houses(settings.overridden(rules="junior"))["junior"] == {"hand_size": 4, "seconds": 240, **shared}


def test_each_game_keeps_its_own_house_rules_through_a_change_of_game():
    loaded("version = 1\nhand_size = 5\nseconds = 240  # ours\neveryone_scores = true\nrate = 100")
    remember(pytest.fail, {"junior": {"operations": "+ -"}}, rules="junior")
    remember(pytest.fail, {"junior": {"clock": False}}, volume=0.5)
    settings, warnings = loaded()
    assert (settings.rules, settings.rate, settings.volume, warnings) == ("junior", 100, 0.5, [])
    assert settings.rule_set == dataclasses.replace(JUNIOR, operations={"+", "-"})
    assert houses(settings)["cards"] == {"hand_size": 5, "seconds": 240, "clock": True}
    assert settings.overridden(rules="tv").rule_set.everyone_scores
    remember(pytest.fail, {"junior": {"operations": None, "clock": None}})
    assert loaded()[0].games.keys() == {"cards"}


def test_changes_made_at_the_same_moment_are_all_kept():
    changes = {"rate": 100, "seconds": 60, "hand_size": 5, "quiet": True, "difficulty": "easy"}
    with ThreadPoolExecutor(5) as threads:
        list(threads.map(lambda key: remember(pytest.fail, **{key: changes[key]}), changes))
    assert loaded() == (Settings(**changes), [])


@pytest.mark.parametrize("content", ["rules: tv", "version = 2"])
def test_a_broken_or_newer_file_is_never_overwritten(content):
    _, warnings = loaded(content)
    remember(warnings.append, rate=100)
    assert settings_path().read_text() == content
    assert warnings[1].endswith("The change lasts only for this game.")


def test_remembering_keeps_the_users_comments():
    loaded(TYPED + "Rate = 90\n")
    remember(pytest.fail, rate=120, players=None, rules="cards")
    assert loaded() == (Settings(rate=120, picture_megabytes=5), [])
    assert "# ours" in settings_path().read_text()


def test_a_folder_that_cannot_be_written_only_warns(home):
    home.write_text("in the way")
    settings, warnings = loaded()
    remember(warnings.append, rate=100)
    assert settings == Settings()
    assert len(warnings) == 1 and "cannot be written" in warnings[0]


def test_a_follower_is_told_of_changes_even_if_they_cannot_be_stored(home):
    home.write_text("in the way")
    told = []
    with following_changes(told.append):
        remember(lambda _: None, rate=100)
    remember(lambda _: None, rate=120)
    assert told == [{"rate": 100}]


def test_a_flag_that_is_given_wins():
    settings = Settings(rules="tv", quiet=True, rate=100).overridden(rules=None, quiet=False, players="Ann, Ben")
    assert settings == Settings(rules="tv", rate=100, players=("Ann", "Ben"))


def test_a_bad_flag_is_refused_by_name():
    with pytest.raises(BadInputError, match="--rate must be a whole number from 80 to 400, and 5 is not"):
        Settings().overridden(rate=5)
    with pytest.raises(BadInputError, match="--hand-size must be"):
        Settings().overridden(hand_size=3)

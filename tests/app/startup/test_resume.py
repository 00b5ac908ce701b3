import time

import pytest

from companion.game.errors import BadInputError
from companion.storage.history_reader import past_games
from companion.storage.home import only_copy
from tests.app.fake_camera import film, of, on_each_line
from tests.benchmarks.game.kills import kill_again_and_again
from tests.referee.sights import sight
from tests.storage.evening import sql

EVENING = ["deal 600 6 10 K 2 3 4 5", "call Ann", "agree", "deal 967 J J 6 8 Q 10 10"]


class Killed(BaseException):
    pass


@pytest.fixture
def killed(play, capsys, request):
    """Ann has a point, and the second round has a minute left."""

    def kill(text, _):
        if text == "One minute left.":
            raise Killed

    with pytest.raises(Killed):
        play(
            commands=EVENING + getattr(request, "param", []), settings={"players": "Ann,Ben"}, plugs=on_each_line(kill)
        )
    capsys.readouterr()


def later(monkeypatch, seconds):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + seconds)


def resumed(events):
    return of(events, "said", "text")[0].startswith("Welcome back")


def test_a_killed_game_resumes_within_half_an_hour_with_its_clock(killed, play, monkeypatch):
    later(monkeypatch, 1700)
    events = play(commands=["@30 call Ben", "@31 agree"])
    assert "Play on, with one minute and six seconds left." in of(events, "said", "text")
    assert (of(events, "game_over", "scores"), len(past_games())) == ([{"Ann": 1, "Ben": 1}], 1)
    assert not resumed(play())


@pytest.mark.parametrize("asked", [None, True])
def test_later_it_resumes_only_on_request(killed, play, monkeypatch, asked):
    later(monkeypatch, 1900)
    assert resumed(play(resume=asked)) is bool(asked)


@pytest.mark.parametrize("flags", [{"resume": False}, {"settings": {"players": "Cat"}}, {"settings": {"rules": "tv"}}])
def test_another_game_is_not_taken_for_the_unfinished_one(killed, play, flags):
    assert not resumed(play(**flags))


@pytest.mark.parametrize("killed", [["game over", "undo"]], indirect=True)
def test_a_game_over_that_was_undone_still_resumes(killed, play):
    assert resumed(play())


def test_a_fast_game_beside_the_unfinished_one_does_not_take_its_place(killed, play):
    with only_copy():
        assert not resumed(play(commands=[*EVENING[:3], "game over"]))
    assert resumed(play()) and len(past_games()) == 2


def test_a_clock_that_has_gone_back_begins_a_new_game(killed, play, monkeypatch):
    later(monkeypatch, -600)
    assert not resumed(play())


def test_resume_with_nothing_to_resume_says_so(play):
    with pytest.raises(BadInputError, match="no unfinished game"):
        play(resume=True)


def test_kills_at_random_moments_lose_no_announced_verdict(tmp_path):
    counts = kill_again_and_again(4, tmp_path)
    assert counts.pop("announced") >= 4
    assert counts == {"lost": 0, "points lost": 0, "games": 1}


@pytest.mark.parametrize(("flag", "accepted"), [({}, False), ({"strict_powers": False}, True)])
def test_strict_powers_last_through_a_restart_unless_a_flag_says_otherwise(play, capsys, flag, accepted):
    stop = on_each_line(lambda text, services: text.startswith("Two minutes") and services.stop())
    play(commands=["deal 128 2 3 4 9 9 K K"], settings={"strict_powers": True}, plugs=stop)
    assert of(play(commands=["working 2^(3+4)"], settings=flag), "verdict", "accepted") == [accepted]


def test_the_same_command_takes_up_the_game_as_the_table_left_it(play):
    flags = {"players": "Ann,Ben", "handicaps": ["Ann: allowance 10"], "seconds": 100}
    stop = on_each_line(lambda text, services: text == "Paused." and services.stop())
    play(commands=["join Cat", "handicap Ann: none", "length 50", *EVENING, "@30 pause"], settings=flags, plugs=stop)
    play(commands=["resume", "@1 pause"], plugs=stop)  # a start with no flags between them forgets none
    events = play(commands=["working Ann: J! x 8", EVENING[0], "game over"], settings=flags)
    assert (of(events, "verdict", "accepted"), of(events, "round_started", "seconds")) == ([False], [50])
    assert of(events, "game_over", "scores") == [{"Ann": 1, "Ben": 0, "Cat": 0}]


@pytest.mark.parametrize(("reply", "points"), [("yes", 1), ("resume", 1), ("no", 0), (EVENING[0], 0)])
def test_a_game_of_unknown_age_is_offered_until_the_table_answers_or_deals(killed, play, monkeypatch, reply, points):
    later(monkeypatch, -600)
    events = play(commands=[f"@900 {reply}", "@901 approve", "@902 game over"])
    assert of(events, "game_over", "scores")[0].get("Ann", 0) == points


def test_the_cards_that_still_lie_there_do_not_end_the_offer(play, monkeypatch):
    stop = on_each_line(lambda text, services: text.startswith("Two minutes") and services.stop())
    play(film((sight(), 90)), plugs=stop)
    later(monkeypatch, -600)
    events = play(film((sight(), 30)), commands=["@20 yes"])
    assert (of(events, "round_started"), of(events, "round_ended", "round_id")) == ([], [1])


@pytest.mark.parametrize(("players", "same"), [("Ann", True), ("Ann,Cat", False)])
def test_a_game_stored_without_its_flags_resumes_for_players_who_are_in_it(killed, play, players, same):
    sql("UPDATE games SET state = json_remove(state, '$.flags')")
    assert resumed(play(settings={"players": players})) is same

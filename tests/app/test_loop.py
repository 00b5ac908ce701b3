import time

import cv2
import pytest

from companion.app.terminal import display
from companion.camera import frames, live
from companion.game.errors import BadInputError
from companion.referee.actions import Time
from companion.storage.history_reader import past_games
from companion.storage.profiles import load_profile
from companion.wording.advice import advice
from tests.app.fake_camera import DARK, SIGHTS, Reader, film, of, on_each_line, picture
from tests.referee.sights import EMPTY, OTHER, TURNED, WORKING, sight

ANN_AND_BEN = {"players": "Ann,Ben"}


def test_a_film_ends_when_its_open_round_has_run_out_and_every_round_has_its_answer(play):
    events = play(film((EMPTY, 2), (sight(), 12), (EMPTY, 4), (OTHER, 2)))
    assert [(event["t"], event["target"]) for event in of(events, "round_started")] == [(2, 967), (18, 152)]
    assert (of(events, "answer", "value"), of(events, "round_ended", "round_id")) == ([967, 152], [1, 2])
    assert of(events, "said", "text")[-1].endswith("is 152.")
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)


def test_the_light_going_out_is_not_the_cards_being_gathered(play):
    assert of(play(film((sight(), 1), (DARK, 30), (sight(), 1))), "time_up", "cause") == ["clock"]


def test_with_no_clock_a_film_ends_at_once_with_the_answer(play):
    (answer,) = of(play(film((sight(), 20)), settings={"clock": False}), "answer")
    assert answer["t"] < 22


def test_time_calls_begin_on_their_second_and_a_line_that_they_cut_is_said_again(play):
    said = of(play(film((sight(), 1)), ["@66 rules"]), "said")
    left = {
        "Two minutes left.": 120,
        "One minute left.": 60,
        "Ten.": 10,
        "One.": 1,
        "Time's up. How close did you get?": 0,
    }
    ends = [event["t"] + left[event["text"]] for event in said if event["text"] in left]
    assert len(ends) == 5 and max(ends) - min(ends) <= 0.11
    texts = [event["text"] for event in said]
    call = texts.index("Two minutes left.")
    assert texts[call - 1] == texts[call + 1] and texts[call - 1].startswith("Three cards spell")


def test_the_lesson_is_for_the_first_game_only_and_takes_half_a_minute(play):
    first = of(play(commands=["@60 deal 967 J J 6 8 Q 10 10"]), "said")
    assert first[4]["text"].startswith("I'm ready") and first[4]["t"] <= 30
    assert of(play(), "said", "text")[0].startswith("I'm ready")


def test_each_picture_in_a_folder_is_one_deal_and_a_bad_one_is_passed_over(play, tmp_path):
    folder = tmp_path / "deals"
    folder.mkdir()
    for number, seen in enumerate([sight(), sight(), SIGHTS[-1], OTHER]):
        cv2.imwrite(str(folder / f"{number}.png"), picture(seen))
    (folder / "1b.png").write_bytes(b"not a picture")
    events = play(str(folder), settings={"seconds": 5})
    assert (of(events, "round_started", "target"), of(events, "answer", "value")) == ([967, 967, 152],) * 2
    assert (of(events, "camera", "problem"), of(events, "said", "text").count(advice(SIGHTS[-1].problem))) == (
        ["bad_picture"],
        1,
    )


def test_a_film_that_starts_no_round_says_why(play):
    play(commands=["deal 967 J J 6 8 Q 10 10"])
    assert of(play(film((SIGHTS[-1], 1))), "said", "text")[-1] == advice(SIGHTS[-1].problem)


def test_a_verdict_is_in_the_history_before_anyone_is_told_of_it(play, monkeypatch):
    kept = []

    def tell(_, news):
        if news["event"] == "verdict":
            kept.append((len(past_games()[0].rounds[0].verdicts), past_games()[0].scores["Ben"]))

    monkeypatch.setattr(display.JsonLines, "tell", tell)
    play(film((sight(), 1)), ["@20 working Ann: 6 x 6", f"@30 working Ben: {WORKING}"], settings=ANN_AND_BEN)
    assert kept == [(1, 0), (2, 1)]


def test_the_history_has_each_game_with_its_pictures_answers_and_winner(play):
    commands = ["@5 call Ann", "@6 agree", "@7 new game", "@15 call Ben", "@16 agree", "@17 game over", "@18 undo"]
    play(film((sight(), 10), (OTHER, 1)), commands, settings=ANN_AND_BEN)
    games = past_games()
    assert [(game.finished, list(game.winners), len(game.rounds)) for game in games] == [
        (True, ["Ann"], 1),
        (True, ["Ben"], 1),
    ]
    assert all(game.rounds[0].picture.exists() and game.rounds[0].record.answer for game in games)


def test_personal_bests_last_from_game_to_game_and_an_overruled_one_is_taken_back(play):
    def fastest(*commands):
        events = play(film((sight(), 1)), commands, settings={"players": "Ann"})
        return any("fastest yet" in text for text in of(events, "said", "text"))

    assert not fastest("@50 call", "@51 agree")
    assert fastest("@20 call", "@21 agree", "@40 overrule")
    assert fastest("@40 call", "@41 agree")
    assert not fastest("@45 call", "@46 agree")


def test_reverse_is_remembered_for_the_table(play):
    play(film((sight(), 1)), ["@2 reverse"], settings={"seconds": 1})
    assert load_profile().target_reads == (-1.0, 0.0)


@pytest.mark.parametrize("saved_at", [18, 48])
def test_a_bug_report_replays_the_last_seconds(play, saved_at):
    commands = [f"@{saved_at - 8} working Ann: 6 x 6", f"@{saved_at} bug report"]
    scenes = film((EMPTY, 1), (sight(), saved_at - 4), (TURNED, 5))
    (path,) = of(play(scenes, commands, settings=ANN_AND_BEN), "replay_saved", "file")
    events = play(path)
    assert (of(events, "verdict", "working"), of(events, "time_up", "cause")) == (["6 x 6"], ["turned"])
    assert (of(events, "answer", "value"), len(past_games())) == ([967], 1)


def test_a_replay_does_not_make_a_move_twice(play):
    commands = ["deal 967 J J 6 8 Q 10 10", "more time 7", "@5 bug report"]
    (path,) = of(play(film((EMPTY, 6)), commands), "replay_saved", "file")
    events = play(path)
    assert (of(events, "round_corrected"), of(events, "answer", "value")) == ([], [967])


def test_a_bad_command_gets_a_sentence_and_the_rest_go_on(play):
    events = play(commands=["dael 967", "{", "# a comment", "", "deal 967 J J 6 8 Q 10 10"])
    assert "did you mean deal?" in of(events, "warning", "message")[0]
    assert (len(of(events, "warning")), of(events, "answer", "value")) == (2, [967])


def test_the_same_seed_deals_the_same_tv_game(play):
    games = [play(settings={"rules": "tv"}, rounds=3, seed=seed, large=2) for seed in (1, 1, 2)]
    hands = [of(events, "round_started", "hand") for events in games]
    assert hands[0] == hands[1] != hands[2] and len(hands[0]) == 3


def test_a_home_that_cannot_be_written_gets_a_warning_and_play_goes_on(play, home):
    home.write_text("a file in the folder's place")
    events = play(film((sight(), 1)), ["@5 bug report", "@6 reverse"])
    assert of(events, "answer", "value") == [769]
    assert any("replay cannot be saved" in message for message in of(events, "warning", "message"))


class Camera:
    unplugged = False

    def frames(self):
        while not self.unplugged:
            time.sleep(0.03)
            yield picture(sight())


def test_a_lost_camera_is_announced_and_the_clock_goes_on(play, monkeypatch):
    camera = Camera()

    def listen(text, services):
        camera.unplugged = camera.unplugged or text.startswith("Target")
        if text.startswith("Time's up"):
            services.stop()

    monkeypatch.setattr(live, "LOST_AFTER", 1.0)
    source = live.Live(camera.frames(), camera.frames, stream=frames.Camera("rtsp://kitchen", "network camera"))
    events = play(source, settings={"seconds": 1, "rate": 400}, fast=False, plugs=on_each_line(listen))
    assert (of(events, "camera", "problem")[-1], of(events, "time_up", "cause")) == ("camera_lost", ["clock"])
    assert of(events, "camera", "message")[-1] in of(events, "said", "text")


def test_a_fault_in_the_readers_thread_is_not_hidden(play, monkeypatch):
    monkeypatch.setattr(Reader, "look", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play(film((sight(), 1)), fast=False)


def test_an_add_on_can_hand_in_a_photo_and_act_with_no_camera(play):
    def react(text, services):
        if text.startswith("I'm ready"):
            services.table_reader.look_at_photo(picture(OTHER), services.clock.t)
        elif text.startswith("Two minutes"):
            services.inbox.post(Time())

    events = play(plugs=on_each_line(react))
    assert (of(events, "time_up", "cause"), of(events, "answer", "value")) == (["called"], [152])


def test_a_camera_cannot_be_hurried(play):
    with pytest.raises(BadInputError, match="leave out --fast"):
        play(live.Live(Camera().frames(), Camera().frames))


def test_a_fast_game_stops_when_asked_in_the_middle_of_a_script(play):
    stop = on_each_line(lambda text, services: text.startswith("Target") and services.stop())
    events = play(commands=["deal 600 6 10 K 2 3 4 5", "deal 967 J J 6 8 Q 10 10"] * 50, plugs=stop)
    assert 1 <= len(of(events, "round_started")) <= 2

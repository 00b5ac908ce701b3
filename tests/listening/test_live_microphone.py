"""The real microphone and the child process. Whole rounds are played from a recording, which needs no real time."""

import pytest

from tests.speaking import recording

pytestmark = pytest.mark.skipif(not recording.INSTALLED, reason="PulseAudio is not installed")


def test_a_call_into_the_microphone_stops_the_clock(home_with_model, voices):
    from tests.listening.live import live_game

    with live_game("--source", "none", "--players", "Ann,Ben", "--no-clock", "--rate", 400) as game:
        game.until("listening", seconds=300)
        game.type("deal 967 J J 6 8 Q 10 10")
        game.until("round_started")
        for _ in range(30):  # a busy machine drops sound, and then a player would call again
            game.speak("Ben's got it!")
            if called := game.next_named("called", seconds=6):
                break
        assert called and called["player"] in ("Ben", None)

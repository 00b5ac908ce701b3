"""A whole round with real sound and no key. The players are synthetic."""

import pytest

from companion import assets
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from tests.speaking import recording

pytestmark = pytest.mark.skipif(not recording.INSTALLED, reason="PulseAudio is not installed")


def test_from_a_deal_on_video_to_a_spoken_verdict(home_with_model, voices):
    from tests.listening.live import live_game, wait_for_quiet

    options = ("--source", assets.demo_video(), "--players", "Ann,Ben", "--seconds", 16)
    with recording.PulseServer() as server, server.recording() as heard, live_game(*options, server=server) as game:
        assert game.until("round_started")["target"] == 967
        game.until("said", "16 seconds, starting now")
        game.speak("Have you got it?|Six times eight is forty eight.")
        game.until("said", "Six.")
        assert not game.all("heard"), "table talk, or its own voice, was taken for a call"

        game.speak("I've got it!")
        game.until("said", "The clock is stopped. Who called?")
        game.speak("It was Ben.")
        game.until("said", "Ben, show your working.")
        game.speak("Six to the power of five.")
        game.until("said", "7776.")
        wait_for_quiet(heard)
        game.speak("Divided by the queen is nine hundred and seventy three.")
        assert game.until("said", "I heard")["text"].endswith("seventy three. Is that what you said?")
        wait_for_quiet(heard)
        game.speak("No, sorry, nine hundred and seventy two.")
        game.until("said", "972.")
        wait_for_quiet(heard)
        game.speak("Take away the jack.")
        verdict = game.until("verdict")
        assert (verdict["player"], verdict["accepted"], verdict["value"]) == ("Ben", True, 967)
        assert game.until("round_ended")["winners"] == ["Ben"]
        game.until("said", "Ben wins the round.")
        assert len(game.all("heard")) == 6 and not game.all("refused") and not game.all("time_up")

    voice = Synthesiser(Voice())
    try:
        recording.find_in_order(["Correct. That makes 967."], heard.sound, voice)
    finally:
        voice.close()

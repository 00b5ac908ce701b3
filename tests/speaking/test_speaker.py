import base64
import io
import os
import struct
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import supervisor
from companion.game.errors import BadInputError
from companion.game.notice import Notice
from companion.speaking import outputs, speaker, tts_client
from companion.speaking.pcm import RATE, as_wav, at_volume, estimated_seconds, sound_from
from companion.speaking.speaker import Ended, Speaker, Started, open_speaker
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from tests.camera.fakes import eventually
from tests.speaking.recording import SAME_LINE, energy, find_in_order, likeness, read_wav, spectrogram

TARGET = "Target 967. Jack, jack, six, eight, queen, ten, ten. Three minutes, starting now."
with_espeak = pytest.mark.skipif(sys.platform != "linux", reason="these voices are eSpeak's")


@pytest.fixture(scope="module")
def reference():
    synthesiser = Synthesiser(Voice())
    yield synthesiser
    synthesiser.close()


@pytest.fixture
def opened(tmp_path):
    speakers = []

    def open_(voice=None, **options):
        speakers.append(open_speaker(voice or Voice(), voices_folder=tmp_path / "voices", **options))
        return speakers[-1]

    yield open_
    for each in speakers:
        each.close(0)


@pytest.fixture
def faulty_engine(tmp_path, monkeypatch):
    """The real engine, but its first runs meet the given fate in place of speaking."""

    def install(fate, runs):
        script = f"""
import os, runpy, sys, time
with open({str(tmp_path / "runs")!r}, "ab", buffering=0) as runs:
    runs.write(b".")
    if runs.tell() <= {runs}:
        print("null", flush=True)
        input()
        {fate}
        sys.exit()
runpy.run_module({tts_client.ENGINE[-1]!r}, run_name="__main__")
"""
        monkeypatch.setattr(tts_client, "ENGINE", [sys.executable, "-c", script])

    return install


def test_quiet_lines_take_their_turn_and_their_time(opened):
    quiet = opened(quiet=True)
    quiet.say(TARGET, 10)
    quiet.say("Ten.", 11)
    end = 10 + estimated_seconds(TARGET, 165)
    assert (quiet.poll(11), quiet.next_change) == ([Started(TARGET, 10)], end)
    assert quiet.poll(99) == [
        Ended(TARGET, end, cut=False),
        Started("Ten.", end),
        Ended("Ten.", end + estimated_seconds("Ten.", 165), cut=False),
    ]
    assert (quiet.busy, quiet.next_change) == (False, None)


@given(st.lists(st.tuples(st.sampled_from(["say", "hush", "poll"]), st.floats(0, 3))))
def test_every_line_ends_once_and_no_two_overlap(reference, script):
    quiet, now, lines, reports = Speaker(Voice(), reference, None), 0, [], []
    for action, wait in script:
        now += wait
        if action == "say":
            lines.append(f"Line {len(lines)}.")
            quiet.say(lines[-1], now)
        elif action == "hush":
            quiet.hush(now)
            assert not quiet.busy
        else:
            reports += quiet.poll(now)
    reports += quiet.poll(now + 1000)
    assert [report.text for report in reports if isinstance(report, Ended)] == lines
    for index, report in enumerate(reports):
        if isinstance(report, Started):
            assert reports[index + 1].text == report.text
    assert [report.t for report in reports] == sorted(report.t for report in reports)


@with_espeak
@pytest.mark.parametrize(
    "text", [TARGET, "Ten.", "720 divided by the king, ten, is 72.", "Time is up. Who is closest?"]
)
def test_simulated_time_is_near_the_real_time(reference, text):
    assert estimated_seconds(text, 165) == pytest.approx(len(reference.sound(text, wait=True)) / RATE, rel=0.2)


@with_espeak
def test_listening_tells_lines_apart(reference):
    heard = spectrogram(np.pad(reference.sound(TARGET, wait=True), RATE))
    for other in (TARGET.replace("967", "769"), "Two minutes.", "Thirty seconds.", "Five."):
        assert likeness(reference.sound(other, wait=True), heard).max() < SAME_LINE


@with_espeak
def test_the_audio_file_runs_on_game_time(opened, reference, tmp_path):
    fast = opened(fast=True, audio_out=tmp_path / "game.wav")
    fast.say(TARGET, 2)
    fast.hush(3)
    fast.say("Two minutes.", 5)
    fast.say("Thirty seconds.", 5)
    started = [report.t for report in fast.poll(20) if isinstance(report, Started)]
    fast.close(20)
    sound = read_wav(tmp_path / "game.wav")
    assert len(sound) == 20 * RATE
    assert sound[2 * RATE : 3 * RATE].any() and not sound[: 2 * RATE].any() and not sound[3 * RATE : 5 * RATE].any()
    assert find_in_order(["Two minutes.", "Thirty seconds."], sound, reference) == pytest.approx(started[1:], abs=0.03)


def test_an_audio_file_that_cannot_be_written_is_refused(opened, tmp_path):
    with pytest.raises(BadInputError, match="cannot be written"):
        opened(audio_out=tmp_path / "nowhere" / "game.wav")


@with_espeak
def test_a_full_disk_under_the_audio_file_is_reported_once(opened):
    fast = opened(fast=True, audio_out=Path("/dev/full"))
    for t in range(1, 5):
        fast.say("Ten.", t)
    reports = fast.poll(9)
    assert [report.code for report in reports if isinstance(report, Notice)] == ["no_sound"]
    assert sum(isinstance(report, Ended) for report in reports) == 4


@with_espeak
def test_voice_rate_and_volume_change_the_sound(opened, reference):
    usual = reference.sound(TARGET, wait=True)
    slow, soft, scots = (
        read_wav(io.BytesIO(opened(voice, quiet=True).wav(TARGET)))
        for voice in (Voice(rate=110), Voice(volume=0.25), Voice("Scotland"))
    )
    assert len(slow) / len(usual) == pytest.approx(165 / 110, rel=0.2)
    assert soft.std() / usual.std() == pytest.approx(0.25, rel=0.1)
    assert likeness(scots, spectrogram(usual)).max() < SAME_LINE < likeness(soft, spectrogram(usual)).max()


@with_espeak
def test_every_line_is_made_at_the_chosen_rate(reference):
    lengths = [len(reference.sound("Eight" + " " * spaces, wait=True)) for spaces in range(150)]
    assert max(lengths) < 1.03 * min(lengths)


def test_an_unknown_voice_is_refused_with_the_choices(opened):
    with pytest.raises(BadInputError, match='no voice called "Bob the bold"; choose from "'):
        opened(Voice("Bob the bold"), quiet=True)


def test_a_piper_voice_without_piper_says_what_to_install(opened, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(BadInputError, match="pip install piper-tts"):
        opened(Voice("piper"))


@pytest.mark.skipif(not os.environ.get("COMPANION_TEST_PIPER"), reason="COMPANION_TEST_PIPER=1 fetches a 64 MB voice")
def test_piper_is_fetched_once_and_speaks(opened, capsys):
    for rate in (165, 110):
        sound = read_wav(io.BytesIO(opened(Voice("piper", rate), quiet=True).wav(TARGET)))
        assert len(sound) / RATE == pytest.approx(estimated_seconds(TARGET, rate), rel=0.3)
        assert sound.std() > 1000
    assert capsys.readouterr().err.count("Fetching") == 1


FATES = {"crashes": "os._exit(3)", "hangs": "time.sleep(99)", "babbles": "print('RIFF', flush=True)"}
FATES["is mute"] = f"print({base64.b64encode(as_wav(np.zeros(100, np.int16))).decode()!r}, flush=True)"


@pytest.mark.parametrize("fate", FATES)
def test_an_engine_that_fails_is_restarted_and_never_holds_the_caller(
    opened, faulty_engine, tmp_path, monkeypatch, fate
):
    speak, limits = Synthesiser._speak, iter([0.1] if fate == "hangs" else [])
    polled = threading.Event()

    def with_a_short_limit_at_first(*arguments):
        assert polled.wait(60)
        monkeypatch.setattr(tts_client, "LINE_SECONDS", next(limits, 60))
        return speak(*arguments)

    monkeypatch.setattr(Synthesiser, "_speak", with_a_short_limit_at_first)
    faulty_engine(FATES[fate], runs=1)
    voice = opened(audio_out=tmp_path / "game.wav")
    voice.say("Ten.", 1)
    assert voice.poll(1) == []
    polled.set()
    assert eventually(lambda: voice.poll(2)) == [Started("Ten.", 2)]
    voice.close(3)
    assert read_wav(tmp_path / "game.wav")[2 * RATE :].any()


def test_a_line_that_waits_too_long_goes_to_the_captions(opened, faulty_engine, tmp_path):
    faulty_engine(FATES["hangs"], runs=9)
    voice = opened(audio_out=tmp_path / "game.wav")
    voice.say("Ten.", 0)
    eventually(lambda: not voice._synthesiser.starting)
    trouble, started = voice.poll(speaker.PATIENCE + 1)
    assert (trouble.code, started.text) == ("no_voice", "Ten.")


def test_the_opening_lines_wait_for_an_engine_that_is_slow_to_start(opened, tmp_path, monkeypatch):
    go = tmp_path / "go"
    wait = f"import os, runpy, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.02)\n"
    run = f"runpy.run_module({tts_client.ENGINE[-1]!r}, run_name='__main__')"
    monkeypatch.setattr(tts_client, "ENGINE", [sys.executable, "-c", wait + run])
    voice = opened(audio_out=tmp_path / "game.wav")
    voice.say("I'm ready.", 0)
    assert voice.poll(25) == []
    go.touch()
    assert eventually(lambda: voice.poll(26)) == [Started("I'm ready.", 26)]
    voice.close(28)
    assert read_wav(tmp_path / "game.wav")[26 * RATE :].any()


def test_a_volume_above_one_is_louder_and_does_not_clip(reference):
    usual = reference.sound(TARGET, wait=True)
    assert at_volume(usual, 2).std() > 1.5 * usual.std()
    assert (np.diff(at_volume(np.arange(-32_000, 32_000, 100, np.int16), 2)) > 0).all()


def test_a_broken_engine_is_reported_once_and_tried_again_later(opened, faulty_engine, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "REST_SECONDS", 0.5)
    faulty_engine(FATES["crashes"], runs=2)
    fast = opened(fast=True, audio_out=tmp_path / "game.wav")
    fast.say("Ten.", 0)
    fast.say("Nine.", 1)
    assert [type(report) for report in fast.poll(2)] == [Notice, Started, Ended, Started, Ended]
    assert eventually(lambda: fast.wav("Ten."))


def test_the_cache_keeps_the_lines_in_use_and_no_more(monkeypatch):
    monkeypatch.setattr(tts_client, "CACHE_BYTES", 6 * 2 * RATE)
    synthesiser = Synthesiser(Voice())
    call = synthesiser.sound("Ten.", wait=True)
    for number in range(20, 32):
        synthesiser.sound(f"It is {number}.", wait=True)
        assert synthesiser.sound("Ten.") is call
    assert synthesiser.made("It is 20.") is None
    synthesiser.close()


@pytest.mark.parametrize(("tag", "kind"), [(b"", ">i2"), (b"twos", ">i2"), (b"sowt", "<i2"), (b"fl32", ">f4")])
def test_the_aiff_of_macos_is_decoded(tag, kind):
    tone = np.cos(np.arange(44_100) * 2 * np.pi * 440 / 44_100) / 2
    samples = (tone if tag == b"fl32" else tone * 32767).astype(kind)
    about = struct.pack(">HIH", 1, len(samples), 8 * samples.itemsize) + bytes.fromhex("400eac44000000000000")
    about += tag and tag + b"\x05Plain"  # the kind of sample, and its name
    chunks = {b"COMM": about, b"FLLR": bytes(7), b"SSND": bytes(8) + samples.tobytes()}
    body = b"".join(name + struct.pack(">I", len(data)) + data + bytes(len(data) % 2) for name, data in chunks.items())
    second = sound_from(b"FORM" + struct.pack(">I", len(body) + 4) + (b"AIFC" if tag else b"AIFF") + body)[:RATE]
    assert np.abs(np.fft.rfft(second)).argmax() == 440
    assert second.std() == pytest.approx(16384 / 2**0.5, rel=0.05)


@with_espeak
def test_no_sound_device_is_reported_once_and_quietly(opened, monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    monkeypatch.setattr(outputs, "BACKENDS", [outputs.miniaudio.Backend.PULSEAUDIO])
    voice = opened()
    voice.say("Ten.", 0)
    voice.say("Nine.", 1)
    assert [type(report) for report in voice.poll(2)] == [Notice, Started, Ended, Started, Ended]
    assert capfd.readouterr() == ("", "")


def test_a_line_is_cut_short_for_the_next(pulse, opened, monkeypatch):
    monkeypatch.setattr(outputs, "DEAD_AFTER", 60)
    with pulse.recording() as recording:
        voice, played = opened(), bytearray()
        voice.overhear(played.extend)
        eventually(lambda: voice.audible)
        long_line, call = (read_wav(io.BytesIO(voice.wav(text))) for text in (TARGET * 8, "Thirty seconds."))
        voice.say(TARGET * 8, 0)
        eventually(lambda: recording.sound.any())
        voice.hush(0)
        voice.say("Thirty seconds.", 0)
        eventually(lambda: call.tobytes() in played and energy(recording.sound) > energy(call))
    assert energy(recording.sound) < energy(long_line)


def test_a_speaker_that_goes_away_is_reported_and_found_again(pulse, opened, monkeypatch):
    monkeypatch.setattr(outputs, "RETRY_EVERY", 0.1)
    voice = opened()
    eventually(lambda: voice.audible)
    pulse.stop()
    assert eventually(lambda: voice.poll(0)) == [Notice("speaker_lost")]
    pulse.start()
    with pulse.recording() as recording:
        eventually(lambda: voice.audible)
        line = read_wav(io.BytesIO(voice.wav("Thirty seconds.")))
        voice.say("Thirty seconds.", 0)
        eventually(lambda: energy(recording.sound) > 0.9 * energy(line))


def test_a_sound_servers_dummy_output_is_no_speaker(pulse, opened):
    pulse.control("load-module", "module-always-sink")
    voice = opened()
    eventually(lambda: voice.audible)
    pulse.control("unload-module", "module-null-sink")
    assert eventually(lambda: voice.poll(0)) == [Notice("speaker_lost")]
    assert opened().poll(0) == [Notice("no_speaker")] and not next(outputs.recording(RATE), None)
    pulse.control("load-module", "module-null-sink", "sink_name=table")
    eventually(lambda: voice.audible and next(outputs.recording(RATE), None))

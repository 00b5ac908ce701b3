"""The voice, the speaker, the microphone and the speech model."""

import time
from contextlib import closing, suppress

import numpy as np

from companion.doctor.finding import REINSTALL, Finding, failed, on_this_system, passed, refused, unused
from companion.game.errors import BadInputError
from companion.listening.whisper import download
from companion.speaking import outputs
from companion.speaking.pcm import RATE, Sound, at_volume
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice, model_file, piper_installed, piper_model
from companion.storage.home import home
from companion.storage.settings import Settings

TEST_LINE = "If you can hear this, the speaker works."
_RECORDING = 1.5  # seconds
_NOISE_FLOOR = 1e-5  # any live microphone gives more than this, even in a silent room


def check_voice(settings: Settings) -> Finding:
    if _unfetched(settings):
        return unused("The voice has not been fetched yet.", "The first game fetches it, and needs the network.")
    try:
        sound = _test_line(settings)
    except BadInputError as error:
        return refused("no_voice", str(error), "Take the voice out of the settings.")
    if sound is None:
        fix = on_this_system(
            linux=REINSTALL,
            darwin="Choose a voice in System Settings, Accessibility, Spoken Content; or use the natural voice.",
            win32="Add a voice in Settings, Time & language, Speech; or use the natural voice.",
        )
        return failed("no_voice", "The speech engine makes no sound.", fix)
    return passed(f"The {settings.voice or 'usual'} voice works.")


def check_speaker(settings: Settings) -> Finding:
    if settings.quiet:
        return unused("The settings ask for captions only.")
    speaker, sound = outputs.Loudspeaker(), None
    try:
        devices = _names("get_playbacks")
        if speaker.fault:
            fix = on_this_system(
                linux="Plug one in. Without a desktop, install pipewire-audio and check that `wpctl status` lists it.",
                darwin="Choose an output in System Settings, Sound.",
                win32="Plug one in, and choose it in Settings, System, Sound.",
            )
            return failed("no_speaker", "There is no speaker.", fix)
        with suppress(BadInputError):  # the check of the voice reports it
            sound = _test_line(settings) if settings.volume and not _unfetched(settings) else None
        if sound is not None:
            speaker.play(sound, 0)
            while speaker.playing:
                time.sleep(0.05)
            time.sleep(0.3)  # for the device's own buffer
    finally:
        speaker.close(0)
    said = "It opens." if sound is None else f'It said "{TEST_LINE}" If you heard nothing, check the volume and output.'
    return passed(said, devices=devices)


def check_microphone(settings: Settings) -> Finding:
    if settings.listen is False:
        return unused("Listening is off.", "Turn it on under Menu, Sound and screen.")
    permission = on_this_system(
        linux="Unmute it, and make it the default source: see `wpctl status` or `alsamixer`.",
        darwin="Allow your terminal in System Settings, Privacy & Security, Microphone.",
        win32="Unmute it, and allow desktop apps in Settings, Privacy & security, Microphone.",
    )
    samples = np.zeros(0)  # they are measured and dropped, never stored
    with closing(outputs.recording(RATE)) as microphone:
        while len(samples) < _RECORDING * RATE and (arrival := next(microphone, None)):
            samples = np.append(samples, arrival[0])
    if not len(samples):
        return failed("no_microphone", "There is no microphone.", f"Plug one in; most webcams have one. {permission}")
    if (level := float(samples.std())) < _NOISE_FLOOR:
        return failed("silent_microphone", "The microphone gives pure silence.", permission)
    decibels = round(20 * np.log10(level))
    return passed(f"It hears the room at {decibels} dB of full scale.", level=decibels, devices=_names("get_captures"))


def check_listening(settings: Settings) -> Finding:
    if settings.listen is False:
        return unused("Listening is off.")
    try:
        download.check_installed()
        if not (folder := download.speech_folder(settings.listen_model, home() / "listening")):
            raise BadInputError("The speech model has not been fetched; play on a network, with listening turned on.")
    except BadInputError as error:
        finding = refused("no_listener", str(error), REINSTALL)
        return finding if settings.listen else unused(finding.message, finding.fix)
    from companion.listening.audio.voice_detector import VoiceDetector
    from companion.listening.recogniser import Recogniser

    VoiceDetector().chunks(np.zeros(512, np.float32))
    try:
        Recogniser(folder)
    except Exception:  # onnxruntime's errors share no class
        return failed("no_listener", "The speech model is damaged.", f"Delete {folder}, and start the game again.")
    return passed("The voice detector runs, and the speech model loads.")


def _unfetched(settings: Settings) -> bool:
    """The doctor fetches nothing."""
    model = model_file(settings.voice, home() / "voices")
    return model is not None and model.parent == home() / "voices" and not model.exists() and piper_installed()


def _test_line(settings: Settings) -> Sound | None:
    voice = Voice(settings.voice, settings.rate, settings.volume)
    with closing(Synthesiser(voice, piper_model(voice.name, home() / "voices"))) as synthesiser:
        sound = synthesiser.sound(TEST_LINE, wait=True)
    return None if sound is None else at_volume(sound, voice.volume)


def _names(listing: str) -> list[str]:
    return [device["name"] for device in outputs.devices(listing, outputs.BACKENDS)]

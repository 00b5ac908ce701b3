"""A sound server offers stand-ins when there is no speaker or microphone, and they open like real ones."""

import re

import miniaudio

# PulseAudio and PipeWire translate "Dummy Output", and give it this name in every language.
_DUMMY = "auto_null"
# A monitor records what an output plays. Those of outputs that someone has made up may be wired to a microphone.
_MONITOR = re.compile(rf"({_DUMMY}|alsa_output|bluez_).*\.monitor")


def only_dummy_output() -> bool:
    return _on_the_server("get_playbacks") == [_DUMMY]


def only_monitors() -> bool:
    sources = _on_the_server("get_captures")
    return bool(sources) and all(map(_MONITOR.fullmatch, sources))


def _on_the_server(listing: str) -> list[str]:
    try:
        devices = getattr(miniaudio.Devices([miniaudio.Backend.PULSEAUDIO]), listing)()
    except (miniaudio.MiniaudioError, UnicodeError):
        return []
    return [miniaudio.ffi.string(miniaudio.ffi.cast("char *", device["id"])).decode() for device in devices]

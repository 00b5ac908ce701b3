"""Sets the hearings in the game's words against the free one, which says how well any words at all would fit."""

from companion.listening.messages import Heard, Transcript
from companion.listening.whisper.speller import letters_of

_SPELLER = 0.7  # its weight beside Whisper
_STRANGE = -14.0  # it knows the game's words best, so however badly it spells the free hearing, it counts as this
_A_LETTER = -1.0  # or as this for each letter, if that is less
_UNSAID, _UNSAID_LETTER = -8.0, -3.5  # words that are spelled worse than this were never said


def behind(hearing: Transcript, heard: Heard) -> float:
    """How much less likely it is than the free hearing, as a log."""
    free = heard.free
    if hearing is free:
        return 0.0
    fair = min(_STRANGE, _A_LETTER * len(letters_of(hearing.text)))
    gain = min(hearing.spelled - max(free.spelled, fair), -_STRANGE)
    return free.score - hearing.score - _SPELLER * gain


def ranked(heard: Heard) -> list[Transcript]:
    """The likeliest first. Whisper can make up a sentence from a noise, in which the speller finds no letters."""
    said = (one for one in (heard.free, *heard.hearings) if was_said(one))
    return sorted(said, key=lambda one: behind(one, heard))


def was_said(hearing: Transcript) -> bool:
    has_figures = any(map(str.isdigit, hearing.text))  # which can be said in several ways
    return has_figures or hearing.spelled >= _UNSAID + _UNSAID_LETTER * len(letters_of(hearing.text))

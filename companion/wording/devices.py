"""What is said about cameras and speakers."""

import re

from companion.game.notice import CameraFault, Kind, Notice
from companion.wording.phones import ABOUT_THE_CAMERA

READY = "I'm ready."
ALL_IN_VIEW = "The whole deal is in view, and the cards are big and sharp enough."

_SENTENCES: dict[Kind, str] = {
    "chosen": "I'm using {camera}.",
    "passed_over": "I cannot use {camera}. {fault}",
    "awaited": "I have no camera yet. {fault} Please check it, and I will keep looking.",
    "found": "I have found a camera.",
    "lost": "I have lost the camera. Please check it, and I will keep looking.",
    "lost_again": "I have lost the camera again. Please check its cable. From now on I will not mention short breaks.",
    "back": "The camera is back.",
    **ABOUT_THE_CAMERA,
    "bad_picture": "{about}",
    "cut_short": "The {about} is damaged, and ends early.",
    "no_speaker": "I cannot find a speaker, so I will go on in captions.",
    "speaker_lost": "I have lost the speaker, so I will go on in captions until it is back.",
    "unwritable": "{about}, so I will go on in captions.",
    "no_voice": "The speech engine is not working, so I will go on in captions while I restart it.",
    "plain_voice": "The natural voice is too slow or is not working, so I will use the usual one.",
}
_FAULTS: dict[CameraFault | None, str] = {
    None: "",
    "in_use": "Another program is using it.",
    "not_allowed": "This computer does not let me use it.",
    "no_picture": "It gives no picture.",
    "unplugged": "It is not plugged in.",
    "asking": "The computer is asking whether I may use it.",
    "refused": "This computer does not let me use it.",
}


def notice_sentence(notice: Notice) -> str:
    template = _SENTENCES[notice.kind] if notice.fault else _SENTENCES[notice.kind].replace(" {fault}", "")
    return template.format(about=notice.about, camera=_spoken_name(notice.about), fault=_FAULTS[notice.fault])


def _spoken_name(name: str) -> str:
    """Without its part number, as in "UVC Camera (046d:0825)"."""
    plain = re.sub(r"\s*\(.*?\)", "", name).replace("_", " ")
    if plain.startswith("number "):
        return f"camera {plain}"
    return f"the {plain}" if "cam" in plain.lower() else f"the {plain} camera"

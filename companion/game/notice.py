"""Something about a camera, a file or a speaker that the players should know."""

from dataclasses import dataclass
from typing import Literal

CameraFault = Literal["in_use", "not_allowed", "no_picture", "unplugged", "asking", "refused"]
Kind = Literal[
    "chosen", "passed_over", "awaited", "found", "lost", "lost_again", "back",
    "phone_awaited", "phone_started", "phone_stopped", "phone_frozen", "phone_back", "phone_turned", "phone_moved",
    "bad_picture", "cut_short",
    "no_speaker", "speaker_lost", "unwritable", "no_voice", "plain_voice",
]  # fmt: skip

_CODES: dict[Kind, str] = {
    "chosen": "camera_chosen",
    "passed_over": "camera_passed_over",
    "awaited": "camera_lost",
    "lost": "camera_lost",
    "lost_again": "camera_lost",
    "found": "camera_back",
    "back": "camera_back",
    "phone_awaited": "camera_lost",
    "phone_stopped": "camera_lost",
    "phone_started": "camera_back",
    "phone_back": "camera_back",
    "cut_short": "video_cut_short",
    "no_speaker": "no_sound",
    "speaker_lost": "no_sound",
    "unwritable": "no_sound",
}


@dataclass(frozen=True, slots=True)
class Notice:
    kind: Kind
    about: str = ""  # a camera's name, or what is wrong with a file
    fault: CameraFault | None = None

    @property
    def code(self) -> str:
        """Its `problem` in JSON."""
        return _CODES.get(self.kind, self.kind)

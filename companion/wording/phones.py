"""What is said about phones."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from companion.english import listed
from companion.game.notice import Kind

NO_NETWORK = "This computer is on no network yet. I will say how to join when it is."
TURN_THEM_ON = "Phones are off. Turn them on under Menu, Phones, on the table page."


def pairing_code(code: str) -> str:
    return f"The pairing code is {' '.join(code[:3])}, {' '.join(code[3:])}."


def how_to_join(address: str, code: str) -> str:
    where = urlsplit(address)
    numbers = ", dot, ".join(" ".join(part) for part in str(where.hostname).split("."))
    return f"To join on a phone, go to {numbers}, colon, {' '.join(str(where.port))}. {pairing_code(code)}"


_HEARD_AT_ONCE = {"quiet": "volume", "volume": "volume", "rate": "speed of the voice", "countdown": "countdown"}


def changed_settings(names: Iterable[str]) -> str:
    parts = (f"the {_HEARD_AT_ONCE.get(name, 'settings for the next start')}" for name in names)
    return f"changed {listed(list(dict.fromkeys(parts)))}"


ABOUT_THE_CAMERA: dict[Kind, str] = {
    "phone_awaited": "I am waiting for a phone to be the camera. Open the table page on it, and tap Be the camera.",
    "phone_started": "Prop the phone up where it can see the whole deal.",
    "phone_stopped": "The phone has stopped sending pictures. Please unlock it, and keep its camera page open.",
    "phone_frozen": "The phone's picture has frozen. Please look at its camera page.",
    "phone_back": "The phone's picture is back.",
    "phone_turned": "The phone has turned its picture. I am still reading the table the same way round.",
    "phone_moved": "The phone has been moved or turned, so check that I read the next target the right way round.",
}

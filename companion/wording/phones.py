"""What is said about phones."""

from urllib.parse import urlsplit

from companion.game.notice import Kind

NO_NETWORK = "This computer is on no network yet. I will say how to join when it is."
TURN_THEM_ON = "Phones are off. Turn them on under Menu, Phones, on the table page."


def pairing_code(code: str) -> str:
    return f"The pairing code is {' '.join(code[:3])}, {' '.join(code[3:])}."


def how_to_join(address: str, code: str) -> str:
    where = urlsplit(address)
    numbers = ", dot, ".join(" ".join(part) for part in str(where.hostname).split("."))
    return f"To join on a phone, go to {numbers}, colon, {' '.join(str(where.port))}. {pairing_code(code)}"


ABOUT_THE_CAMERA: dict[Kind, str] = {
    "phone_awaited": "I am waiting for a phone to be the camera. Open the table page on it, and tap Be the camera.",
    "phone_started": "A phone is now the camera. Prop it up where it can see the whole deal.",
    "phone_stopped": "The phone has stopped sending pictures. Please unlock it, and keep its camera page open.",
    "phone_frozen": "The phone's picture has frozen. Please look at its camera page.",
    "phone_back": "The phone's picture is back.",
    "phone_turned": "The phone has turned its picture. I am still reading the table the same way round.",
    "phone_moved": "The phone has been moved or turned, so check that I read the next target the right way round.",
}

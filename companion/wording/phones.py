"""What is said about phones."""

from urllib.parse import urlsplit

NO_NETWORK = "This computer is on no network yet. I will say how to join when it is."


def pairing_code(code: str) -> str:
    return f"The pairing code is {' '.join(code[:3])}, {' '.join(code[3:])}."


def how_to_join(address: str, code: str) -> str:
    where = urlsplit(address)
    numbers = ", dot, ".join(" ".join(part) for part in str(where.hostname).split("."))
    return f"To join on a phone, go to {numbers}, colon, {' '.join(str(where.port))}. {pairing_code(code)}"

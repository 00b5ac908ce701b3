"""A question at the keyboard, before the game begins."""

import sys
import threading
from collections.abc import Callable

from companion.app.terminal.keyboard import listening

ANSWER_SECONDS = 20


def ask_yes_or_no(question: str) -> bool | None:
    """None for any other key, or for no answer in time."""
    keys: list[str] = []
    readers: list[threading.Thread] = []
    answered = threading.Event()

    def press(key: str) -> None:
        keys.append(key.lower())
        answered.set()

    def spawn(name: str, work: Callable[[], None]) -> None:
        readers.append(threading.Thread(target=work, name=name, daemon=True))
        readers[0].start()

    with listening(press, spawn):
        print(f"{question} Press y or n.", file=sys.stderr, flush=True)
        answered.wait(ANSWER_SECONDS)
    readers[0].join(1)
    if "interrupt" in keys:
        raise KeyboardInterrupt
    return {"y": True, "n": False}.get(keys[0]) if keys else None

"""How much the server will take, and how it says no."""

import time
from collections.abc import Callable

SCREENS = 32
CONNECTIONS = 256
MESSAGE_BYTES = 16_000
PHOTO_BYTES = 25_000_000
PHOTOS_AT_ONCE = 2
UPLOAD_SECONDS = 60
FRAME_BYTES = 2_000_000
FRAME_SECONDS = 10
FRAMES_AT_ONCE = 4
FRAMES_A_SECOND = 15
STREAM_NAME = 64
ACTIONS_A_SECOND = 10
BURST = 30


class RefusalError(Exception):
    def __init__(self, status: int, problem: str, message: str) -> None:
        super().__init__(message)
        self.status, self.problem, self.message = status, problem, message

    def to_json(self) -> dict[str, str]:
        return {"problem": self.problem, "message": self.message}


def too_large(what: str, limit: int) -> RefusalError:
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
    return RefusalError(413, "too_large", f"That {what} is over {size}; send a smaller one.")


class RateLimit:
    """Lets a burst through, and after that only a steady few."""

    def __init__(
        self, what: str = "actions", rate: int = ACTIONS_A_SECOND, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._what, self._rate, self._now = what, rate, now
        self._left, self._at = float(BURST), now()

    def spend(self) -> None:
        now = self._now()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, BURST), now
        if self._left < 1:
            raise RefusalError(429, "too_fast", f"That is more than {self._rate} {self._what} a second; slow down.")
        self._left -= 1

"""How much the server will take, how it reads no more than that, and how it says no."""

import asyncio
import contextlib
import json
import time
from collections.abc import Callable
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.game.errors import BadInputError, converted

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
Shape = TypeVar("Shape")
_SILENCE = 5  # seconds after which the rest of a refused upload is no longer waited for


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


class LingeringClose:
    """Sends a refusal at once, and then discards the rest of the upload. Closing on it would reset the connection."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread = scope["type"] == "http" and scope["method"] not in ("GET", "HEAD")

        async def receive_noting() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def send_lingering(message: Message) -> None:
            if unread and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(UPLOAD_SECONDS):
                        while unread:
                            await asyncio.wait_for(receive_noting(), _SILENCE)
                message = {"type": "http.response.body"}
            await send(message)

        await self._app(scope, receive_noting, send_lingering)


async def body_of(
    request: Request, what: str = "message", limit: int = MESSAGE_BYTES, seconds: int = UPLOAD_SECONDS
) -> bytes:
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large(what, limit)
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                if len(body) + len(chunk) > limit:
                    raise too_large(what, limit)
                body += chunk
    except (TimeoutError, ClientDisconnect):
        message = f"That {what} did not arrive within {seconds} seconds; try again."
        raise RefusalError(408, "too_slow", message) from None
    return bytes(body)


def parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise BadInputError("That message is not JSON.") from None


async def fields_of(request: Request, shape: type[Shape]) -> Shape:
    return converted(parsed(await body_of(request)), shape, "That message")

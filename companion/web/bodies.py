"""Reads what a request brings, and never more than the limit."""

import asyncio
import contextlib
import json
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.game.errors import BadInputError, converted
from companion.web import limits

Shape = TypeVar("Shape")
_SILENCE = 5  # seconds after which the rest of a refused upload is no longer waited for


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
                    async with asyncio.timeout(limits.UPLOAD_SECONDS):
                        while unread:
                            await asyncio.wait_for(receive_noting(), _SILENCE)
                message = {"type": "http.response.body"}
            await send(message)

        await self._app(scope, receive_noting, send_lingering)


async def body_of(
    request: Request, what: str = "message", limit: int = limits.MESSAGE_BYTES, seconds: int = limits.UPLOAD_SECONDS
) -> bytes:
    if int(request.headers.get("content-length", 0)) > limit:
        raise limits.too_large(what, limit)
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                if len(body) + len(chunk) > limit:
                    raise limits.too_large(what, limit)
                body += chunk
    except (TimeoutError, ClientDisconnect):
        message = f"That {what} did not arrive within {seconds} seconds; try again."
        raise limits.RefusalError(408, "too_slow", message) from None
    return bytes(body)


def parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise BadInputError("That message is not JSON.") from None


async def fields_of(request: Request, shape: type[Shape]) -> Shape:
    return converted(parsed(await body_of(request)), shape, "That message")

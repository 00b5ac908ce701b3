"""The two ways of following the game: a socket, which also takes actions, and a long poll."""

import asyncio
import contextlib

from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.game.errors import BadInputError
from companion.web import limits
from companion.web.broadcast import Broadcast
from companion.web.clients import Client, Clients
from companion.web.limits import RateLimit, RefusalError, parsed

_TRY_LATER, _FORGOTTEN = 1013, 4401


async def poll(request: Request, broadcast: Broadcast) -> Response:
    after = request.query_params.get("after")
    if after is not None and not (after.isascii() and after.isdigit() and len(after) < 20):
        raise BadInputError("`after` must be the `last` of an earlier reply.")
    await broadcast.begun.wait()
    broadcast.devices.arrive(request.scope["phone"])
    with broadcast.clients.connected(request.scope["phone"], polling=True) as client:
        texts, last = await broadcast.clients.events(client, None if after is None else int(after))
    return Response(f'{{"events": [{", ".join(texts)}], "last": {last}}}', media_type="application/json")


async def serve_socket(socket: WebSocket, broadcast: Broadcast) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        await broadcast.begun.wait()
        broadcast.devices.arrive(socket.scope["phone"])
        try:
            with broadcast.clients.connected(socket.scope["phone"]) as client:
                await _exchange(socket, client, broadcast)
        except RefusalError as refusal:
            await socket.send_json({"event": "error", **refusal.to_json()})
            await socket.close(_TRY_LATER)
        else:
            if client.dismissed.is_set():
                await socket.close(_FORGOTTEN)


async def _exchange(socket: WebSocket, client: Client, broadcast: Broadcast) -> None:
    jobs = (_send(socket, client, broadcast.clients), _receive(socket, broadcast), client.dismissed.wait())
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _send(socket: WebSocket, client: Client, clients: Clients) -> None:
    last = None
    while not client.dismissed.is_set():
        texts, last = await clients.events(client, last)
        for text in texts:
            await socket.send_text(text)
            await asyncio.sleep(0)  # every screen gets the view before any gets the news


async def _receive(socket: WebSocket, broadcast: Broadcast) -> None:
    rate_limit = RateLimit()
    while (message := await socket.receive())["type"] == "websocket.receive":
        body = message.get("bytes") or (message.get("text") or "").encode()
        try:
            rate_limit.spend()
            if len(body) > limits.MESSAGE_BYTES:
                raise limits.too_large("message", limits.MESSAGE_BYTES)
            broadcast.act(parsed(body), socket.scope["phone"])
        except RefusalError as refusal:
            await socket.send_json({"event": "error", **refusal.to_json()})
        except BadInputError as error:
            await socket.send_json({"event": "error", "problem": "bad_input", "message": str(error)})

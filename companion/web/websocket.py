"""One page's socket: events go out, and actions come in."""

import asyncio
import contextlib
import json

from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.game.errors import BadInputError
from companion.referee.action_json import action_from_json
from companion.web import limits
from companion.web.bodies import parsed
from companion.web.broadcast import Broadcast
from companion.web.clients import Client
from companion.web.limits import RateLimit, RefusalError

_TRY_LATER, _FORGOTTEN = 1013, 4401


async def serve(socket: WebSocket, broadcast: Broadcast) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            client = broadcast.clients.open(socket.scope["phone"])
        except RefusalError as refusal:
            await socket.send_json({"event": "error", **refusal.to_json()})
            await socket.close(_TRY_LATER)
            return
        jobs = (_send(socket, client), _receive(socket, client, broadcast), client.dismissed.wait())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            broadcast.clients.close(client)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if client.dismissed.is_set():
            await socket.close(_FORGOTTEN)


async def _send(socket: WebSocket, client: Client) -> None:
    while True:
        await socket.send_text(await client.next())
        await asyncio.sleep(0)  # every screen gets the view before any gets the news


async def _receive(socket: WebSocket, client: Client, broadcast: Broadcast) -> None:
    rate_limit = RateLimit()
    while (message := await socket.receive())["type"] == "websocket.receive":
        body = message.get("bytes") or (message.get("text") or "").encode()
        try:
            rate_limit.spend()
            if len(body) > limits.MESSAGE_BYTES:
                raise limits.too_large("message", limits.MESSAGE_BYTES)
            broadcast.game.act(action_from_json(parsed(body)))
        except RefusalError as refusal:
            client.offer("error", json.dumps({"event": "error", **refusal.to_json()}))
        except BadInputError as error:
            client.offer("error", json.dumps({"event": "error", "problem": "bad_input", "message": str(error)}))

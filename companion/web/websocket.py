"""One page's socket: events go out, and actions come in."""

import asyncio
import contextlib
import json

from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.game.errors import BadInputError
from companion.referee.action_json import action_from_json
from companion.web import limits
from companion.web.bodies import parsed
from companion.web.broadcast import Stage
from companion.web.clients import Screen
from companion.web.limits import Allowance, RefusalError

_TRY_LATER, _FORGOTTEN = 1013, 4401


async def attend(socket: WebSocket, stage: Stage) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            screen = stage.screens.open(socket.scope["phone"])
        except RefusalError as refusal:
            await socket.send_json({"event": "error", **refusal.to_json()})
            await socket.close(_TRY_LATER)
            return
        jobs = (_send(socket, screen), _receive(socket, screen, stage), screen.dismissed.wait())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            stage.screens.close(screen)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if screen.dismissed.is_set():
            await socket.close(_FORGOTTEN)


async def _send(socket: WebSocket, screen: Screen) -> None:
    while True:
        await socket.send_text(await screen.next())
        await asyncio.sleep(0)  # every screen gets the view before any gets the news


async def _receive(socket: WebSocket, screen: Screen, stage: Stage) -> None:
    allowance = Allowance()
    while (message := await socket.receive())["type"] == "websocket.receive":
        body = message.get("bytes") or (message.get("text") or "").encode()
        try:
            allowance.spend()
            if len(body) > limits.MESSAGE_BYTES:
                raise limits.too_large("message", limits.MESSAGE_BYTES)
            stage.table.act(action_from_json(parsed(body)))
        except RefusalError as refusal:
            screen.offer("error", json.dumps({"event": "error", **refusal.to_json()}))
        except BadInputError as error:
            screen.offer("error", json.dumps({"event": "error", "problem": "bad_input", "message": str(error)}))

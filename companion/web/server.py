"""Serves the page on a thread of its own. The game hands things over, and never waits."""

import asyncio
import contextlib
import logging
import socket
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from companion.camera.frames import Pixels
from companion.referee.view import View
from companion.web import limits
from companion.web.broadcast import Broadcast
from companion.web.pairing.codes import Pairing
from companion.web.running_game import Json, RunningGame

if TYPE_CHECKING:
    import uvicorn

_PING = 10.0  # seconds; a phone that misses one is dropped, and joins again when it wakes
_FLUSH = 0.05  # seconds in which the last view reaches the pages


class Server:
    def __init__(
        self, listener: socket.socket, game: RunningGame, pairing: Pairing | None, warn: Callable[[str], None]
    ) -> None:
        self._listener, self._pairing, self._warn = listener, pairing, warn
        self._broadcast, self._loop = Broadcast(game), asyncio.SelectorEventLoop()
        self._closing = asyncio.Event()
        self._shown: tuple[View, Json] | None = None
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)
        self._thread.start()

    @property
    def watched(self) -> bool:
        return len(self._broadcast.clients) > 0

    def show(self, view: View, house: Json, image: Pixels | None, news: Sequence[Json]) -> None:
        """One turn of the game. `image` is the one in which the view's cards were seen."""
        changed, self._shown = (view, house) != self._shown, (view, house)

        def publish() -> None:
            if changed:
                self._broadcast.show(view, house | {"lan": bool(self._pairing)}, image)
            for piece in news:
                self._broadcast.tell(piece)

        if changed or news:
            self._hand_over(publish)

    def close(self) -> None:
        self._hand_over(self._closing.set)
        self._thread.join(2)

    def _hand_over(self, job: Callable[[], None]) -> None:
        with contextlib.suppress(RuntimeError):  # the server has stopped, and the game goes on without it
            self._loop.call_soon_threadsafe(job)

    def _run(self) -> None:
        try:
            with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(self._uvicorn()))
        except Exception as error:
            self._warn(f"The table page has stopped ({error}). The game goes on without it.")

    def _uvicorn(self) -> "uvicorn.Server":
        """These are imported here, so that the game does not wait for them."""
        import uvicorn

        from companion.web.routes import application

        for name in ("uvicorn.error", "asyncio"):  # a phone that walks out of range is no news for the terminal
            logging.getLogger(name).setLevel(logging.CRITICAL)
        config = uvicorn.Config(
            application(self._broadcast, self._pairing),
            http="h11",
            ws="websockets-sansio",
            ws_max_size=4 * limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=_PING,
            ws_ping_timeout=_PING,
            limit_concurrency=limits.CONNECTIONS,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        return uvicorn.Server(config)

    async def _serve(self, server: "uvicorn.Server") -> None:
        async def stop_when_asked() -> None:
            await self._closing.wait()
            await asyncio.sleep(_FLUSH if self.watched else 0)
            server.should_exit = server.force_exit = True

        async with asyncio.TaskGroup() as group:
            helpers = [group.create_task(job) for job in (self._broadcast.watch(), stop_when_asked())]
            await server.serve([self._listener])
            for helper in helpers:
                helper.cancel()

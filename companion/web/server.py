"""Serves the page on a thread of its own. The game hands things over, and never waits."""

import asyncio
import contextlib
import logging
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from companion.camera.frames import Pixels
from companion.game.errors import BadInputError
from companion.game.players import Roster
from companion.referee.view import View
from companion.web import address, limits
from companion.web.broadcast import Broadcast
from companion.web.pairing.codes import Pairing
from companion.web.running_game import Cameras, Json, RunningGame

if TYPE_CHECKING:
    import uvicorn
    from starlette.types import ASGIApp

_PING = 10.0  # seconds; a phone that misses one is dropped, and joins again when it wakes
_FLUSH = 0.05  # seconds in which the last view reaches the pages


class Server:
    """`listener` is the plain port. While phones are on, it is open to the network, and HTTPS is served beside it."""

    def __init__(
        self,
        listener: socket.socket,
        game: RunningGame,
        cameras: Cameras,
        pairing: Pairing,
        warn: Callable[[str], None],
        network_check: float,
    ) -> None:
        self._cameras, self._pairing, self._warn = cameras, pairing, warn
        self._network_check = network_check
        self._broadcast, self._loop = Broadcast(game, pairing.phones), asyncio.SelectorEventLoop()
        self._closing, self._turning_on = asyncio.Event(), asyncio.Lock()
        self._ports: list[uvicorn.Server] = []
        self._tasks = asyncio.TaskGroup()
        self._shown: tuple[View, Json, Roster] | None = None
        secure = self._take_secure_port() if pairing.on else None
        self._thread = threading.Thread(target=self._run, args=(listener, secure), name="page", daemon=True)
        self._thread.start()

    @property
    def watched(self) -> bool:
        return self._broadcast.clients.watched

    def show(self, view: View, house: Json, roster: Roster, image: Pixels | None, news: Sequence[Json]) -> None:
        """One turn of the game. `image` is the one in which the view's cards were seen."""
        changed, self._shown = (view, house, roster) != self._shown, (view, house, roster)

        def publish() -> None:
            if changed:
                self._broadcast.seats.follow(roster)
                self._broadcast.show(view, house, image)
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

    def _run(self, listener: socket.socket, secure: socket.socket | None) -> None:
        try:
            with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(listener, secure))
        except Exception as error:
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            self._warn(f"The table page has stopped ({cause}). The game goes on without it.")

    async def _serve(self, listener: socket.socket, secure: socket.socket | None) -> None:
        from companion.web.routes import application  # here, so that the game does not wait for it

        for name in ("uvicorn.error", "asyncio"):  # a phone that walks out of range is no news for the terminal
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._app = application(self._broadcast, self._cameras, self._pairing, self._turn_phones_on)
        async with self._tasks:
            self._serve_on(listener)
            jobs = (self._broadcast.watch(), self._follow_the_network(), self._serve_https(secure))
            helpers = [self._tasks.create_task(job) for job in jobs]
            await self._closing.wait()
            await asyncio.sleep(_FLUSH if self.watched else 0)
            for helper in helpers:
                helper.cancel()
            for port in self._ports:
                port.should_exit = port.force_exit = True

    def _serve_on(self, listener: socket.socket, tls: ssl.SSLContext | None = None) -> None:
        port = _uvicorn(self._app, tls)
        if self._ports:  # one count of connections, so that the limit holds across the ports
            port.server_state = self._ports[0].server_state
        self._ports.append(port)
        port.should_exit = port.force_exit = self._closing.is_set()
        self._tasks.create_task(port.serve([listener]))

    def _take_secure_port(self) -> socket.socket | None:
        try:
            listener = address.listen(None, lan=True, usual=address.USUAL_SECURE_PORT)
        except BadInputError:
            self._warn("No port is free for HTTPS, so a phone cannot be the camera.")
            return None
        self._pairing.secure_port = listener.getsockname()[1]
        return listener

    async def _serve_https(self, listener: socket.socket | None) -> None:
        def load_certificate() -> ssl.SSLContext:
            from companion.web.pairing.certificate import tls_context

            return tls_context(self._pairing.addresses, self._warn)

        if listener is None:
            return
        try:
            self._serve_on(listener, await asyncio.to_thread(load_certificate))
        except (OSError, ImportError) as error:
            listener.close()
            self._pairing.secure_port = None
            self._warn(f"HTTPS cannot be served ({error}), so a phone cannot be the camera.")

    async def _turn_phones_on(self) -> None:
        """The port stays the same, and open pages stay connected."""
        async with self._turning_on:
            pairing = self._pairing
            if pairing.on:
                return
            pairing.addresses = await asyncio.to_thread(address.lan_addresses)
            for accepting in self._ports[-1].servers:
                accepting.close()
            try:
                listener = address.listen(pairing.port, lan=True)
            except BadInputError:
                self._serve_on(address.listen(pairing.port, lan=False))
                raise BadInputError(
                    f"Phones cannot be turned on, since port {pairing.port} is busy on the network."
                ) from None
            secure, pairing.on = self._take_secure_port(), True
            self._serve_on(listener)
            await self._serve_https(secure)

    async def _follow_the_network(self) -> None:
        """Listing the adapters can take a good part of a second, so no request does it."""
        while True:
            await asyncio.sleep(self._network_check)
            if self._pairing.on:
                self._pairing.addresses = await asyncio.to_thread(address.lan_addresses)


def _uvicorn(app: "ASGIApp", tls: ssl.SSLContext | None) -> "uvicorn.Server":
    import uvicorn

    config = uvicorn.Config(
        app,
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
    config.load()
    config.ssl = tls
    return uvicorn.Server(config)

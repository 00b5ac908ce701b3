"""Serves the page on a thread of its own. The game hands things over, and never waits."""

import asyncio
import contextlib
import errno
import logging
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.camera.frames import Pixels
from companion.game.errors import BadInputError
from companion.game.players import Roster
from companion.referee.state import State
from companion.referee.view import View
from companion.web import address, limits
from companion.web.broadcast import Broadcast, House
from companion.web.pairing.codes import Pairing
from companion.web.running_game import Cameras, Json, RunningGame

if TYPE_CHECKING:
    import uvicorn
    from starlette.types import ASGIApp

_PING = 10.0  # seconds; a phone that misses one is dropped, and joins again when it wakes
_NETWORK_CHECK = 5  # seconds
_FLUSH = 0.05  # seconds in which the last view reaches the pages


class Server:
    """`listener` is the port on loopback. For phones, the same port is bound on each of the network's addresses.

    No port is ever closed and bound again, which Windows refuses for as long as a connection to it lingers.
    """

    def __init__(
        self,
        listener: socket.socket,
        game: RunningGame,
        cameras: Cameras,
        pairing: Pairing,
        warn: Callable[[str], None],
    ) -> None:
        self._cameras, self._pairing, self._warn = cameras, pairing, warn
        self._broadcast, self._loop = Broadcast(game, pairing.phones), asyncio.SelectorEventLoop()
        self._closing, self._switching = asyncio.Event(), threading.RLock()
        self._unserved = asyncio.Queue[tuple[socket.socket, bool]]()  # each listener, and whether it is for HTTPS
        self._unserved.put_nowait((listener, False))
        self._bound = {address.LOOPBACK}
        self._ports: list[uvicorn.Server] = []
        self._shown: tuple[View, House, Roster, tuple[str, ...]] | None = None
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)
        self._thread.start()

    @property
    def watched(self) -> bool:
        return self._broadcast.clients.watched

    @property
    def on_phones(self) -> frozenset[str]:
        return self._broadcast.devices.seats.on_phones

    def show(self, view: View, house: House, state: State, image: Pixels | None, news: Sequence[Json]) -> None:
        """One turn of the game. `image` is the one in which the view's cards were seen."""
        before, self._shown = self._shown, (view, house, state.roster, state.on_phones)
        changed, new_roster = self._shown != before, before is None or self._shown[2:] != before[2:]

        def publish() -> None:
            if new_roster:
                self._broadcast.devices.seats.follow(state.roster)
                self._broadcast.devices.expect(state.on_phones)
            if changed:
                self._broadcast.show(view, house, image)
            for piece in news:
                self._broadcast.tell(piece)
            if new_roster:
                self._broadcast.devices.refresh()

        if changed or news:
            self._hand_over(publish)

    def switch_phones(self, on: bool) -> None:
        """Any thread may call it, and it waits while the network's addresses are listed."""
        with self._switching:
            if on and not self._pairing.on:
                self._join_the_network()
                self._take_secure_port()
            elif not on:
                self._pairing.renew()
            self._pairing.on = on

    def close(self) -> None:
        self._hand_over(self._closing.set)
        self._thread.join(2)

    def _hand_over(self, job: Callable[[], None]) -> None:
        with contextlib.suppress(RuntimeError):  # the server has stopped, and the game goes on without it
            self._loop.call_soon_threadsafe(job)

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve())
        except Exception as error:
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            self._warn(f"The table page has stopped ({cause}). The game goes on without it.")

    async def _serve(self) -> None:
        from companion.web.routes import application  # here, so that the game does not wait for it

        for name in ("uvicorn.error", "asyncio"):  # a phone that walks out of range is no news for the terminal
            logging.getLogger(name).setLevel(logging.CRITICAL)
        app = application(self._broadcast, self._cameras, self._pairing, self.switch_phones)
        async with asyncio.TaskGroup() as tasks:
            jobs = (self._serve_listeners(app, tasks), self._broadcast.watch(), self._follow_the_network())
            helpers = [tasks.create_task(job) for job in jobs]
            await self._closing.wait()
            await asyncio.sleep(_FLUSH if self.watched else 0)
            for helper in helpers:
                helper.cancel()
            for port in self._ports:
                port.should_exit = port.force_exit = True

    async def _serve_listeners(self, app: "ASGIApp", tasks: asyncio.TaskGroup) -> None:
        while True:
            listener, secure = await self._unserved.get()
            try:
                port = _uvicorn(app, await asyncio.to_thread(self._certificate) if secure else None)
            except (OSError, ImportError) as error:
                listener.close()
                self._pairing.secure_port = None
                self._warn(f"HTTPS cannot be served ({error}), so a phone cannot be the camera.")
                continue
            if self._ports:  # one count of connections, so that the limit holds across the ports
                port.server_state = self._ports[0].server_state
            self._ports.append(port)
            tasks.create_task(port.serve([listener]))

    def _certificate(self) -> ssl.SSLContext:
        from companion.web.pairing.certificate import tls_context

        return tls_context(self._pairing.addresses, self._warn)

    def _take_secure_port(self) -> None:
        if self._pairing.secure_port:
            return
        try:
            listener = address.listen(None, address.EVERYWHERE, address.USUAL_SECURE_PORT)
        except BadInputError:
            self._warn("No port is free for HTTPS, so a phone cannot be the camera.")
        else:
            self._pairing.secure_port = listener.getsockname()[1]
            self._hand_over(partial(self._unserved.put_nowait, (listener, True)))

    def _join_the_network(self) -> None:
        """Listing the adapters can take a good part of a second, so no request does it."""
        with self._switching:
            found, port = address.lan_addresses(), self._pairing.port
            for host in set(found) - self._bound:
                try:
                    self._hand_over(partial(self._unserved.put_nowait, (address.listening(host, port), False)))
                except OSError as error:
                    if error.errno == errno.EADDRNOTAVAIL:  # its adapter is not up yet, so it is tried again
                        continue
                    self._warn(f"Phones cannot reach port {port} at {host} ({error.strerror}); give another --port.")
                self._bound.add(host)
            self._pairing.addresses = found

    async def _follow_the_network(self) -> None:
        while True:
            await asyncio.sleep(_NETWORK_CHECK)
            if self._pairing.on:
                await asyncio.to_thread(self._join_the_network)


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

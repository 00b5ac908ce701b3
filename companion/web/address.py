"""Where the page is served, and how people are led there. Nothing is sent to find this computer's addresses."""

import errno
import io
import ipaddress
import os
import socket
import subprocess
import sys
import threading

import ifaddr

from companion.game.errors import BadInputError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 8967
USUAL_SECURE_PORT = 8977
LOOPBACK_NAMES = frozenset({"localhost", LOOPBACK, "[::1]"})

_NEIGHBOURS = 10  # ports tried in turn, so that a second game has the same address each time
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "tailscale", "bridge")
_VIRTUAL_ON_WINDOWS = ("virtual", "vpn")


def listen(port: int | None, host: str = LOOPBACK, usual: int | None = None) -> socket.socket:
    """A port that was asked for must be had. Otherwise any will do."""
    usual = usual or USUAL_PORT
    if port is not None and not 0 <= port <= 65535:
        raise BadInputError(f"--port must be from 0 to 65535, and {port} is not.")
    for choice in (*range(usual, usual + _NEIGHBOURS), 0) if port is None else (port,):
        try:
            return listening(host, choice)
        except OSError as error:
            trouble = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
    if port is None:
        raise BadInputError(f"The table page cannot be served ({trouble}); play with --no-web.")
    raise BadInputError(f"Port {port} cannot be used ({trouble}); give another --port, or leave it out.")


def listening(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)  # asyncio then sends at once
    try:
        # Windows shares a port unless told not to; the others refuse one that was lately used unless told to.
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def lan_addresses() -> list[str]:
    """The one that a phone at the table is likeliest to reach comes first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    found = [(adapter.nice_name.lower(), ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return [ip for name, ip in sorted(found, key=lambda pair: _unlikeliness(*pair)) if not ip.startswith("127.")]


def _unlikeliness(adapter: str, ip: str) -> tuple[bool, ...]:
    address = ipaddress.ip_address(ip)
    virtual = adapter.startswith(_VIRTUAL) or any(word in adapter for word in _VIRTUAL_ON_WINDOWS)
    return address.is_link_local, virtual, not address.is_private, not ip.startswith("192.168.")


def own_names() -> tuple[str, str]:
    short = socket.gethostname().lower().partition(".")[0]
    return short, f"{short}.local"


def has_desktop() -> bool:
    """Over SSH the desktop, if there is one, is not where the user is."""
    if "SSH_CONNECTION" in os.environ:
        return False
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def open_in_browser(url: str) -> None:
    """From a process of its own, since a browser may print to the terminal, or take it over."""
    command, quiet = [sys.executable, "-m", "webbrowser", "-t", url], subprocess.DEVNULL
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}  # or it may choose lynx
    opener = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=True)
    threading.Thread(target=opener.wait, name="browser", daemon=True).start()


def qr_text(link: str, encoding: str) -> str:
    """To be shown light on dark."""
    import segno

    code, text = segno.make(link, micro=False), io.StringIO()
    if "utf" not in encoding.lower():
        return "\n".join("".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(border=2))
    code.terminal(text, border=2, compact=True)
    return text.getvalue().rstrip("\n")

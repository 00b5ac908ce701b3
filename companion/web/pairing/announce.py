"""Tells people where the page is: in a browser, or as a QR code."""

import io
import os
import subprocess
import sys
import threading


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

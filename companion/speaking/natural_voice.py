"""Makes the natural voice ready after one yes."""

import re
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from companion.downloads import Progress
from companion.game.errors import BadInputError
from companion.speaking import voices
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import NATURAL, Voice

MEGABYTES = 100  # Piper and its voice together
# Only at this verbosity does pip say that a server failed; otherwise it says that there is no such package.
PIP = [sys.executable, "-P", "-m", "pip", "install", "-vv", "--no-input", "--only-binary=:all:", "piper-tts==1.8.0"]
_PIP_FAULTS = {
    r"No space left|WinError 112": "The disk is too full for the natural voice; make 300 MB of room, and try again.",
    r"too many 5\d\d|HTTP error (5\d\d|429)|(5\d\d|429) \w+ Error": "Piper's server is busy or down; try again later.",
    r"Retrying|timed out|Could not fetch URL \S+ (?!404)": "Piper cannot be had; check the network, and try again.",
    r"No matching distribution": "The natural voice has no build for this computer and this Python.",
    r"": "I may not install anything into this Python; install `piper-tts` as you installed me.",
}


def is_ready(name: str | None, folder: Path) -> bool:
    """Whether this is a Piper voice that can be used with no network."""
    model = voices.model_file(name, folder)
    return model is not None and model.exists() and voices.piper_installed()


def prepare(folder: Path, progress: Progress) -> None:
    """Installs Piper and fetches its voice, as far as is needed, and has it make one line."""
    if not voices.piper_installed():
        progress("installing", None)
        install_piper()
    voices.NATURAL_VOICE.fetch(folder, progress)
    with suppress(BadInputError), closing(Synthesiser(Voice(NATURAL), voices.model_file(NATURAL, folder))) as engine:
        if engine.sound("Ready.", wait=True) is not None:
            return
    raise BadInputError("The natural voice arrived whole, but Piper does not run on this computer.")


def install_piper() -> None:
    """pip writes to a file, so that it can finish if the game ends first."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        subprocess.run(PIP, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        log.seek(0)
        printed = log.read()
    if not voices.piper_installed():
        raise BadInputError(next(fault for sign, fault in _PIP_FAULTS.items() if re.search(sign, printed)))

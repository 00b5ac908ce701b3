"""The choice of voice, and the installing and fetching of Piper's natural voices."""

import contextlib
import http.client
import importlib.util
import re
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from companion.game.errors import BadInputError

NATURAL = "piper"
NATURAL_MEGABYTES = 100  # Piper and its voice together
DEFAULT_PIPER_VOICE = "en_US-ljspeech-medium"
HUB = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
PIP = [sys.executable, "-P", "-m", "pip", "install", "--no-input", "--only-binary=:all:", "piper-tts>=1.3"]
_PIPER_NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-(x_low|low|medium|high)")
_INSTALL_SECONDS, _STALLED_SECONDS = 900, 60

Progress = Callable[[Literal["installing", "fetching"], float | None], None]  # and the part that is done, if known


@dataclass(frozen=True, slots=True)
class Voice:
    name: str | None = None  # one of the system's, "piper", a Piper voice's name, or the path of its .onnx file
    rate: int = 165  # words a minute
    volume: float = 1.0
    countdown: str = "spoken"  # or "ticks" or "off"


def model_file(name: str | None, folder: Path) -> Path | None:
    """Where a Piper voice is or will be; None for a voice of the system."""
    name = DEFAULT_PIPER_VOICE if name and name.lower() == NATURAL else name or ""
    if name.endswith(".onnx"):
        return Path(name).expanduser()
    return folder / f"{name}.onnx" if _PIPER_NAME.fullmatch(name) else None


def piper_model(name: str | None, folder: Path, tell: Callable[[str], None]) -> Path | None:
    """The model's file, fetched on first use; None for a voice of the system."""
    if not (model := model_file(name, folder)):
        return None
    if not piper_installed():
        raise BadInputError(
            f"The voice {model.stem} needs Piper; choose the natural voice in Settings on the page, "
            "or run `pip install piper-tts`."
        )
    if not (str(name).endswith(".onnx") or model.exists()):
        tell(f"Fetching the voice {model.stem}. This happens only once.")
        fetch(model, lambda *_: None)
    return model


def piper_installed() -> bool:
    importlib.invalidate_caches()
    return bool(importlib.util.find_spec("piper"))


def install_piper() -> None:
    """pip writes to a file, so that it can finish if the game ends first."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            subprocess.run(PIP, stdin=subprocess.DEVNULL, stdout=log, stderr=log, timeout=_INSTALL_SECONDS)
        except subprocess.TimeoutExpired:
            log.write("Retrying")
        log.seek(0)
        printed = log.read()
    if piper_installed():
        return
    if "No space left" in printed:
        raise BadInputError("The disk is too full for the natural voice; make 300 MB of room, and try again.")
    if "Retrying" in printed:
        raise BadInputError("The natural voice could not be fetched; check the network, and try again.")
    if "No matching distribution" in printed:
        raise BadInputError("The natural voice has no build for this computer and this Python.")
    raise BadInputError("I may not install anything into this Python; install `piper-tts` as you installed me.")


def fetch(model: Path, progress: Progress) -> None:
    """The model is moved into place last, so that a broken download is never taken for a voice."""
    region, speaker, quality = model.stem.split("-")
    url = f"{HUB}/{region.partition('_')[0]}/{region}/{speaker}/{quality}/{urllib.parse.quote(model.name)}"
    draft = model.with_suffix(".part")
    try:
        model.parent.mkdir(parents=True, exist_ok=True)
        for ending, report in ((".json", lambda *_: None), ("", progress)):
            with draft.open("wb") as file:
                file.writelines(_download(url + ending, model.stem, report))
            draft.replace(model.with_name(model.name + ending))
    except OSError as error:
        raise BadInputError(f"The voice cannot be saved in {model.parent} ({error.strerror}); free it.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _download(url: str, name: str, progress: Progress) -> Iterator[bytes]:
    try:
        with urllib.request.urlopen(url, timeout=_STALLED_SECONDS) as response:
            size, done = int(response.headers.get("Content-Length", 0)), 0
            while chunk := response.read(1 << 18):
                done += len(chunk)
                progress("fetching", done / size if size else None)
                yield chunk
        if done < size:
            raise ConnectionError
    except (OSError, http.client.HTTPException) as error:
        advice = "check its name" if getattr(error, "code", None) == 404 else "check the network, and try again"
        raise BadInputError(f"The voice {name} could not be fetched; {advice}.") from None

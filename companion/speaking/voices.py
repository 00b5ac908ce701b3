"""The choice of voice, and the fetching of Piper's voices."""

import importlib.util
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.game.errors import BadInputError

DEFAULT_PIPER_VOICE = "en_US-ljspeech-medium"
_PIPER_NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-(x_low|low|medium|high)")
_FETCH_SECONDS = 900


@dataclass(frozen=True, slots=True)
class Voice:
    name: str | None = None  # one of the system's, "piper", a Piper voice's name, or the path of its .onnx file
    rate: int = 165  # words a minute
    volume: float = 1.0


def piper_model(name: str | None, folder: Path, tell: Callable[[str], None]) -> Path | None:
    """The model's file, fetched on first use; None for a voice of the system."""
    name = DEFAULT_PIPER_VOICE if name and name.lower() == "piper" else name
    if not name or not (name.endswith(".onnx") or _PIPER_NAME.fullmatch(name)):
        return None
    if not importlib.util.find_spec("piper"):
        raise BadInputError(f"The voice {name} needs Piper; install it with `pip install piper-tts`.")
    if name.endswith(".onnx"):
        return Path(name).expanduser()
    model = folder / f"{name}.onnx"
    if not model.exists():
        tell(f"Fetching the voice {name}. This happens only once.")
        _fetch(name, folder)
    return model


def _fetch(name: str, folder: Path) -> None:
    """The model is moved into place last, so that a broken download is never taken for a voice."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as draft:
            command = [sys.executable, "-P", "-m", "piper.download_voices", name, "--download-dir", draft]
            subprocess.run(command, check=True, capture_output=True, timeout=_FETCH_SECONDS)
            for file in (f"{name}.onnx.json", f"{name}.onnx"):
                Path(draft, file).replace(folder / file)
    except OSError as error:
        raise BadInputError(f"The voice cannot be saved in {folder} ({error.strerror}); free that folder.") from None
    except subprocess.SubprocessError:
        raise BadInputError(f"The voice {name} could not be fetched; check its name and the network.") from None

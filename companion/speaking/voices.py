"""The choice of voice, and where Piper's natural voices are kept and fetched from."""

import importlib.util
import json
import re
import sys
import urllib.parse
from dataclasses import dataclass, replace
from pathlib import Path

from companion.downloads import Download, File, progress_bar, request
from companion.game.errors import BadInputError

NATURAL = "piper"
DEFAULT_PIPER_VOICE = "en_US-ljspeech-medium"
_DEFAULT_FILE = f"en/en_US/ljspeech/medium/{DEFAULT_PIPER_VOICE}.onnx"
NATURAL_VOICE = Download(
    "The natural voice",
    "rhasspy/piper-voices",
    "787e2bde51f316fdd6727dbe37b765f37c766413",
    (
        File(f"{_DEFAULT_FILE}.json", 4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
        File(_DEFAULT_FILE, 63531379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
    ),
)
_PIPER_NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-(x_low|low|medium|high)")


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


def piper_model(name: str | None, folder: Path) -> Path | None:
    """The model's file, fetched on first use; None for a voice of the system."""
    if not (model := model_file(name, folder)):
        return None
    if not piper_installed():
        raise BadInputError(
            f"The voice {model.stem} needs Piper; choose the natural voice on the page, or run `pip install piper-tts`."
        )
    if not (str(name).endswith(".onnx") or model.exists()):
        print(f"Fetching the voice {model.stem}. This happens only once.", file=sys.stderr, flush=True)
        with progress_bar() as progress:
            (NATURAL_VOICE if model.stem == DEFAULT_PIPER_VOICE else _listed(model.stem)).fetch(folder, progress)
    return model


def piper_installed() -> bool:
    importlib.invalidate_caches()
    return bool(importlib.util.find_spec("piper"))


def _listed(name: str) -> Download:
    """Another voice is checked against the size and the hash that the hub lists for it."""
    region, speaker, quality = name.split("-")
    title, folder = f"The voice {name}", urllib.parse.quote(f"{region.partition('_')[0]}/{region}/{speaker}/{quality}")
    with request(title, f"api/models/{NATURAL_VOICE.repository}/tree/{{}}/{folder}", "main") as reply:
        listing = json.load(reply)
    files = {File(one["path"], one["size"], one.get("lfs", {}).get("oid")) for one in listing}
    wanted = [file for ending in (".onnx.json", ".onnx") for file in files if file.name == name + ending]
    return replace(NATURAL_VOICE, title=title, revision="main", files=tuple(wanted))

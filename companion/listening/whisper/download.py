"""Where the listener's models are, and their fetching. Run as a module, this is the child that converts Whisper."""

import contextlib
import hashlib
import importlib.util
import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from companion import assets
from companion.downloads import Download, File, Progress, progress_bar
from companion.game.errors import BadInputError
from companion.supervisor import PYTHON

HUB_NAME, REVISION, ADAPTER = "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb", "adapter.safetensors"
SPEECH = Download(  # the adapter fits only these weights
    "The speech model",
    HUB_NAME,
    REVISION,
    (
        File("config.json", 1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
        File("tokenizer.json", 2480466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
        File("model.safetensors", 290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
    ),
)
MEANING = Download(
    "The language model",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    (
        File("vocab.txt", 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"),
        File("onnx/model_quantized.onnx", 22972370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
    ),
)
FILES = [file.name for file in SPEECH.files]
MEGABYTES = round((SPEECH.size + MEANING.size) / 1e7) * 10
CHILD = [*PYTHON, "-m", "companion.listening.whisper.download"]
_EXTRA = ("onnx", "safetensors", "soxr")
_UNADAPTED = "That is not Whisper base, so my adapter does not fit it, and I may hear less well."
_TOLD = 3  # the child's exit status, after it has printed what went wrong

Tell = Callable[[str], None]


def installed() -> bool:
    return all(map(importlib.util.find_spec, _EXTRA))


def check_installed() -> None:
    if not installed():
        raise BadInputError("To listen I need the listen extra; in my folder, run: pip install '.[listen]'")


def meaning_folder(store: Path, own: str | None = None) -> Path | None:
    """The folder of the sentence-embedding model, if it is on this computer."""
    folders = [Path(own).expanduser()] if own else []
    return next(filter(MEANING.is_in, (*folders, store / "all-MiniLM-L6-v2")), None)


def meaning_model(store: Path, tell: Tell = print, progress: Progress = lambda *_: None) -> Path:
    """Its folder, fetched on first use. It needs no extra."""
    if not MEANING.is_in(folder := store / "all-MiniLM-L6-v2"):
        tell(f"Fetching the language model, {MEANING.size / 1e6:.0f} MB. This happens only once.")
        MEANING.fetch(folder, progress)
    return folder


def speech_folder(own: str | None, store: Path) -> Path | None:
    """The folder of the speech model in the form that runs, if that has been made."""
    folder = _folder_for(own, store)
    return folder if (folder / "about.json").is_file() else None


def prepared_model(own: str | None, store: Path, tell: Tell, progress: Progress | None = None) -> Path:
    """The same folder, made on first use. `own` is a folder that the user named, and with it nothing is fetched."""
    check_installed()
    if ready := speech_folder(own, store):
        return ready
    if progress is None:
        with progress_bar() as progress:
            return prepared_model(own, store, tell, progress)
    folder, published = _folder_for(own, store), Path(own).expanduser() if own else store / "download"
    work = "Preparing the speech model" if own else f"Fetching the speech model, {MEGABYTES} MB"
    tell(f"{work}. This happens only once.")
    if not own:
        SPEECH.fetch(published, progress)
        with contextlib.suppress(BadInputError):  # it hears commands without this, and asks for it again
            meaning_model(store, lambda _: None, lambda *_: progress("preparing", None))
    progress("preparing", None)
    _convert_apart(published, folder)
    if not own:
        shutil.rmtree(published, ignore_errors=True)
    if not json.loads((folder / "about.json").read_bytes())["adapted"]:
        tell(_UNADAPTED)
    return folder


def _folder_for(own: str | None, store: Path) -> Path:
    name = HUB_NAME.split("/")[1]
    if own:
        published = Path(own).expanduser()
        if missing := [name for name in FILES if not (published / name).is_file()]:
            raise BadInputError(f"{published} has no {missing[0]}; name a folder with the files of {HUB_NAME}.")
        weights = (published / "model.safetensors").resolve()
        name = hashlib.sha256(repr((weights, weights.stat().st_mtime)).encode()).hexdigest()[:12]
    adapter = hashlib.sha256(assets.model(ADAPTER).read_bytes()).hexdigest()[:8]  # a new one is merged in afresh
    return store / f"{name}-{adapter}"


def _convert_apart(published: Path, folder: Path) -> None:
    """Converting takes a gigabyte for a moment, which a child process gives back."""
    done = subprocess.run([*CHILD, published, folder], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode == _TOLD:
        raise BadInputError(json.loads(done.stdout.splitlines()[-1]))
    if done.returncode:
        raise BadInputError(
            "Preparing the speech model was stopped part way, most likely for want of memory; "
            "close other programs, and try again."
        )


def _convert(published: Path, folder: Path) -> int:
    """`about.json` is written last, so that a broken conversion is never taken for a model."""
    from companion.listening.requests.matching import Matcher
    from companion.listening.whisper.to_onnx import convert

    try:
        folder.mkdir(parents=True, exist_ok=True)
        convert(published, folder, assets.model(ADAPTER))
    except (MemoryError, KeyboardInterrupt):
        return 1
    except OSError as error:
        fault = f"The speech model cannot be saved in {folder.parent} ({error.strerror}); it needs 450 MB there."
    except Exception as error:
        shutil.rmtree(folder)
        fault = f"The files in {published} are not a Whisper model ({type(error).__name__}: {error!s:.80})."
    else:
        with contextlib.suppress(BadInputError):  # the game would otherwise fit the examples while it plays
            if meanings := meaning_folder(folder.parent, str(published)):
                Matcher(meanings)
        return 0
    print(json.dumps(fault))
    return _TOLD


if __name__ == "__main__":
    sys.exit(_convert(*map(Path, sys.argv[1:])))

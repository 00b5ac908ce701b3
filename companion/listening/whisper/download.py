"""Where the speech model is, and its fetching. Run as a module, this is the child process that prepares it."""

import contextlib
import errno
import hashlib
import importlib.util
import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from companion import assets
from companion.game.errors import BadInputError
from companion.supervisor import PYTHON

HUB_NAME, REVISION, ADAPTER = "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb", "adapter.safetensors"
FILES = {  # with the SHA-256 of each, since the adapter fits only these weights
    "config.json": "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1",
    "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
    "model.safetensors": "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
}
CHILD = [*PYTHON, "-m", "companion.listening.whisper.download"]
_EXTRA = ("huggingface_hub", "onnx", "safetensors", "soxr")
_UNADAPTED = "That is not Whisper base, so my adapter does not fit it, and I may hear less well."
_UNFETCHED = "The speech model could not be fetched; check the network, or give it as --listen-model."
_TOLD, _NO_NETWORK = 3, 4  # the child's exit statuses, after it has printed what went wrong


class NoNetworkError(BadInputError):
    pass


def installed() -> bool:
    return all(map(importlib.util.find_spec, _EXTRA))


def check_installed() -> None:
    if not installed():
        raise BadInputError("To listen I need the listen extra; in my folder, run: pip install '.[listen]'")


def prepared_model(own: str | None, store: Path, tell: Callable[[str], None]) -> Path:
    """The folder of the model in the form that runs, made on first use. `own` is a folder that the user named."""
    check_installed()
    published = Path(own).expanduser() if own else None
    if published and (missing := [name for name in FILES if not (published / name).is_file()]):
        raise BadInputError(f"{published} has no {missing[0]}; name a folder with the files of {HUB_NAME}.")
    adapter = hashlib.sha256(assets.model(ADAPTER).read_bytes()).hexdigest()[:8]  # a new one is merged in afresh
    folder = store / f"{_name_for(published)}-{adapter}"
    if not (folder / "about.json").is_file():
        tell(f"{'Preparing the speech model' if own else 'Fetching the speech model, 290 MB'}. This happens only once.")
        _prepare_apart(published, folder)
        if not json.loads((folder / "about.json").read_bytes())["adapted"]:
            tell(_UNADAPTED)
    return folder


def _name_for(published: Path | None) -> str:
    if published is None:
        return HUB_NAME.split("/")[1]
    weights = (published / "model.safetensors").resolve()
    return hashlib.sha256(repr((weights, weights.stat().st_mtime)).encode()).hexdigest()[:12]


def _prepare_apart(published: Path | None, folder: Path) -> None:
    """Converting takes a gigabyte for a moment, which a child process gives back."""
    command = [*CHILD, str(folder), *([str(published)] if published else [])]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode in (_TOLD, _NO_NETWORK):
        raise (BadInputError if done.returncode == _TOLD else NoNetworkError)(json.loads(done.stdout.splitlines()[-1]))
    if done.returncode:
        raise BadInputError(
            "Preparing the speech model was stopped part way, most likely for want of memory; "
            "close other programs, and try again."
        )


def fetch(url: str, file: Path, digest: str) -> None:
    """It goes on from the bytes that an earlier attempt left, which `hf_hub_download` would throw away."""
    from huggingface_hub.file_download import http_get

    def whole() -> bool:
        part.seek(0)
        return hashlib.file_digest(part, "sha256").hexdigest() == digest

    with file.open("a+b") as part:
        try:
            if not whole():
                http_get(url, part, resume_size=part.tell(), displayed_filename=file.name)
        except Exception as fault:  # the hub's client changes its errors from version to version
            status = getattr(getattr(fault, "response", None), "status_code", None)
            if isinstance(fault, TypeError) or getattr(fault, "errno", None) == errno.ENOSPC:
                raise
            if status in (403, 404) and REVISION in url:  # a mirror may have only the main branch
                return fetch(url.replace(REVISION, "main"), file, digest)
            if status != 416:  # which says that there is no more to fetch
                raise NoNetworkError(_UNFETCHED) from fault
        if whole():
            return None
    file.unlink()
    raise BadInputError(f"The speech model's {file.name} arrived damaged; try again, and I will fetch it afresh.")


def _prepare(folder: Path, published: Path | None = None) -> None:
    """`about.json` is written last, so that a broken conversion is never taken for a model."""
    from huggingface_hub import hf_hub_url

    from companion.listening.whisper.to_onnx import convert

    fetched = folder.with_name("download")
    for name, digest in () if published else FILES.items():
        fetched.mkdir(parents=True, exist_ok=True)
        fetch(hf_hub_url(HUB_NAME, name, revision=REVISION), fetched / name, digest)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        convert(published or fetched, folder, assets.model(ADAPTER))
    except (OSError, MemoryError):
        raise
    except Exception as fault:
        shutil.rmtree(folder)
        cause = f"The files in {published} are not a Whisper model" if published else "The model will not convert"
        raise BadInputError(f"{cause} ({type(fault).__name__}: {fault!s:.80}).") from fault
    shutil.rmtree(fetched, ignore_errors=True)


def _main(folder: Path, published: Path | None = None) -> int:
    import logging

    logging.disable()  # the hub's retries and advice; its progress bar stays
    try:
        with contextlib.suppress(MemoryError, KeyboardInterrupt):
            _prepare(folder, published)
            return 0
    except OSError as error:
        sentence = f"The speech model cannot be saved in {folder.parent} ({error.strerror}); it needs 450 MB there."
        print(json.dumps(sentence))
        return _TOLD
    except BadInputError as error:
        print(json.dumps(str(error)))
        return _NO_NETWORK if isinstance(error, NoNetworkError) else _TOLD
    return 1


if __name__ == "__main__":
    sys.exit(_main(*map(Path, sys.argv[1:])))

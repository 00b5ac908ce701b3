"""Makes the natural voice ready after one yes."""

from contextlib import closing, suppress
from pathlib import Path

from companion.game.errors import BadInputError
from companion.speaking import voices
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import NATURAL, Progress, Voice


def is_ready(name: str | None, folder: Path) -> bool:
    """Whether this is a Piper voice that can be used with no network."""
    model = voices.model_file(name, folder)
    return model is not None and model.exists() and voices.piper_installed()


def prepare(folder: Path, progress: Progress) -> None:
    """Installs Piper and fetches its voice, as far as is needed, and has it make one line."""
    model = voices.model_file(NATURAL, folder)
    assert model
    if not voices.piper_installed():
        progress("installing", None)
        voices.install_piper()
    if not model.exists():
        progress("fetching", 0.0)
        voices.fetch(model, progress)
    with suppress(BadInputError), closing(Synthesiser(Voice(NATURAL), model)) as synthesiser:
        if synthesiser.sound("Ready.", wait=True) is not None:
            return
    model.unlink()  # a network's sign-in page may have come in its place
    raise BadInputError("The natural voice was fetched, and does not work here; check the network, and try again.")

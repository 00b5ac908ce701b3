import argparse
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from companion import assets
from companion.listening.whisper import download
from companion.listening.whisper.to_onnx import vocabulary
from companion.listening.whisper.tokens import Tokens
from models.listening.augment import lessons
from models.listening.recording import recorded
from models.listening.train import Pupil, train

STEPS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the listener. A run that was stopped goes on.")
    parser.add_argument("folder", type=Path, help="for the synthetic speech and the checkpoint")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--to", type=Path, default=assets.model(""), help="where the two models are written")
    options = parser.parse_args()
    takes, checkpoint = recorded(options.folder / "speech"), options.folder / "checkpoint.pt"
    files = (hf_hub_download(download.HUB_NAME, name, revision=download.REVISION) for name in download.FILES)
    _, tokenizer, weights = map(Path, files)
    pupil = Pupil({name.removeprefix("model."): one.float() for name, one in load_file(weights).items()})
    if checkpoint.exists():
        pupil.load(checkpoint)
    else:
        pupil.restore(assets.model(""))  # from nothing, the speller alone would need ten times the steps
    train(pupil, lessons(takes, Tokens(vocabulary(tokenizer)), pupil.step), options.steps, checkpoint)
    pupil.export(options.to)


if __name__ == "__main__":
    main()

import argparse
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from companion import assets
from companion.listening.recogniser import Recogniser
from companion.listening.whisper import download
from companion.listening.whisper.to_onnx import vocabulary
from companion.listening.whisper.tokens import Tokens
from models.listening.augment import lessons
from models.listening.people import meetings_in, real_takes
from models.listening.recording import recorded
from models.listening.train import Pupil, train

STEPS = 600


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the listener. A run that was stopped goes on.")
    parser.add_argument("folder", type=Path, help="for the synthetic speech and the checkpoint")
    parser.add_argument("people", type=Path, help="a folder of real recordings, with a labels.jsonl")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--to", type=Path, default=assets.model(""), help="where the two models are written")
    options = parser.parse_args()
    takes, checkpoint = recorded(options.folder / "speech"), options.folder / "checkpoint.pt"
    meetings, model = meetings_in(options.people), download.prepared_model(None, options.folder / "model", print)
    takes |= real_takes(options.people, meetings, Recogniser(model))
    files = (hf_hub_download(download.HUB_NAME, name, revision=download.REVISION) for name in download.FILES)
    _, tokenizer, weights = map(Path, files)
    pupil = Pupil({name.removeprefix("model."): one.float() for name, one in load_file(weights).items()})
    pupil.restore(assets.model(""))  # from nothing, the speller alone would need ten times the steps
    if checkpoint.exists():
        pupil.load(checkpoint)
    taught = lessons(takes, meetings, Tokens(vocabulary(tokenizer)), pupil.step)
    train(pupil, taught, options.steps, checkpoint)
    pupil.export(options.to)


if __name__ == "__main__":
    main()

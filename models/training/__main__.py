"""`python -m models.training`: everything from fetching the artwork to writing the ONNX files."""

from pathlib import Path
from typing import Annotated

import typer

from models.rendering.deals import Eleventh, render_deals
from models.rendering.material import Material

ROOT = Path(__file__).resolve().parents[2]
Work = Annotated[Path, typer.Option(help="Where downloads, material and the checkpoint are kept.")]
WORK = ROOT / "models/training/work"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def train(minutes: float = 20, rate: float = 0.0015, seed: int = 0, work: Work = WORK) -> None:
    """Train both models, going on from the checkpoint if there is one, and write them to the work folder."""
    from models.training import train

    train.train(_material(work, "training"), work / "reader.pt", minutes * 60, rate, seed)
    _write_models(work)


@app.command()
def tune(files: int = 17, epochs: float = 3.5, rate: float = 0.0006, work: Work = WORK) -> None:
    """Tune the checkpoint's classifier alone, on files of about 9,000 crops, and write both models."""
    from models.training import tune

    if not (checkpoint := work / "reader.pt").exists():
        raise typer.BadParameter(f"There is no {checkpoint}; run `restore` first.")
    tune.cut_crops(_material(work, "training"), checkpoint, work / "crops", files)
    tune.tune(checkpoint, work / "crops", epochs, rate)
    _write_models(work)


@app.command()
def pips(
    packs: int = 3000, epochs: int = 12, rate: float = 0.004, seed: int = 0, afresh: bool = False, work: Work = WORK
) -> None:
    """Train the shipped pip counter further, on 16 faces of each made-up pack, and write it to the work folder."""
    from models.training import pips

    if not (faces := work / f"faces-{packs}-{seed}.pt").exists():
        pips.render(_material(work, "training"), packs, seed, faces)
    pips.train(faces, epochs, rate, work / "pips.onnx", None if afresh else ROOT / "models/pips.onnx")


@app.command()
def restore(work: Work = WORK) -> None:
    """Make the checkpoint from the models that ship, so that `train` goes on from them."""
    from models.training.restore import restore

    if (checkpoint := work / "reader.pt").exists():
        raise typer.BadParameter(f"{checkpoint} is already there; move it away first.")
    restore(ROOT / "models/unquantised", _material(work, "training"), checkpoint)


@app.command()
def calibrate(photos: Path) -> None:
    """Fit the confidence's temperature on the `train` split of a folder of labelled photos."""
    from models.training.calibration import report

    report(photos)


@app.command()
def deals(
    folder: Path,
    count: int = 2000,
    seed: int = 0,
    pack: str = "english",
    lid: float | None = None,
    eleventh: Eleventh | None = None,
    work: Work = WORK,
) -> None:
    """Render labelled deals from the artwork, fonts and tables that are kept out of training."""
    render_deals(_material(work, "held-out"), folder, count, seed, pack, lid, eleventh)


@app.command()
def learning(packs: int = 9, deals: int = 8, seed: int = 0, work: Work = WORK) -> None:
    """Teach the reader packs in scripts that are kept out of training, and count the cards that it then reads."""
    from models.training.learning import evenings, score

    print(dict(score(evenings(_material(work, "held-out"), packs, deals, seed))))


@app.command()
def samples(work: Work = WORK) -> None:
    """Render `sample_images/` and the model card's picture from CC0 artwork."""
    from models.rendering.failures import render_failures
    from models.rendering.samples import render_samples

    render_samples(_material(work, "cc0"), ROOT / "sample_images")
    render_failures(_material(work, "cc0"), ROOT / "models/failures.jpg")


def _write_models(work: Path) -> None:
    from models.training.export import export
    from models.training.quantise import quantise

    (unquantised := work / "unquantised").mkdir(exist_ok=True)
    export(work / "reader.pt", unquantised)
    quantise(unquantised, _material(work, "training"), work)


def _material(work: Path, name: str) -> Material:
    if not (path := work / f"{name}.material").exists():
        from models.rendering.prepare import prepare

        prepare(work)
    return Material.load(path)


if __name__ == "__main__":
    app()

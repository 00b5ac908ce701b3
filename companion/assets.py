"""The only code that knows where bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _bundled(*parts: str) -> Path:
    # An editable install has no `_data`, so the same paths are looked up in the checkout.
    in_wheel = _PACKAGE.joinpath("_data", *parts)
    return in_wheel if in_wheel.exists() else _PACKAGE.parent.joinpath(*parts)


def version() -> str:
    from importlib import metadata  # slow to import

    try:
        return metadata.version("countdown-companion")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def model(name: str) -> Path:
    return _bundled("models", name)


def calibration(name: str) -> Path:
    return _bundled("calibration", name)


def docs() -> Path:
    return _bundled("docs")


def demo_video() -> Path:
    return _bundled("sample_images", "demo.mp4")

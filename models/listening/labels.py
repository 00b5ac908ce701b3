"""Lists the recordings in a folder with a `labels.jsonl`."""

import json
from pathlib import Path
from typing import Any


def labels(folder: Path, split: str, *kinds: str) -> list[dict[str, Any]]:
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [row | {"file": folder / row["file"]} for row in rows if row["split"] == split and row["kind"] in kinds]

"""Table profiles: one JSON file a table."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from companion import assets
from companion.english import listed
from companion.game.errors import BadInputError
from companion.game.profile import LearntLetter, PackMemory, Side, TableProfile
from companion.storage.home import home, write_atomically
from companion.text import decoded

VERSION = 1
DEFAULT = "default"


def profile_path(name: str) -> Path:
    if not re.fullmatch(r"\w[\w '-]{0,39}", name):
        raise BadInputError(f"{name!r} cannot name a table; use up to 40 letters, digits, spaces and hyphens.")
    return home() / "tables" / f"{name.casefold()}.json"


def load_profile(name: str | None = None, warn: Callable[[str], None] = lambda _: None) -> TableProfile:
    """A taught letter that is damaged is left out, with a warning, since it will simply be asked about again."""
    name = name or DEFAULT
    path = profile_path(name)
    if not path.is_file():
        if name.casefold() != DEFAULT:
            known = ", ".join(sorted({DEFAULT, *(saved.stem for saved in path.parent.glob("*.json"))}))
            raise BadInputError(f"No table is called {name!r}; choose from {known}, or run `companion calibrate`.")
        path = assets.calibration("default.json")
    try:
        profile, whole = _profile(name, _fields(path))
    except BadInputError:
        raise
    except OSError as error:
        raise BadInputError(f"{path} cannot be read ({error.strerror}).") from None
    except (ValueError, OverflowError) as error:
        raise BadInputError(f"{path} is not a table profile ({error}); run `companion calibrate` again.") from None
    if not whole:
        warn(f"A taught letter in {path} is damaged, so I will ask about it again. The rest of the table is kept.")
    return profile


def profile_to_update(name: str) -> TableProfile:
    """A table that is new, or whose file is damaged, starts empty."""
    try:
        return load_profile(name)
    except BadInputError:
        return TableProfile(name)


def save_profile(profile: TableProfile) -> Path:
    path = profile_path(profile.name)
    fields = {"version": VERSION, **msgspec.to_builtins(profile)}
    del fields["name"]
    try:
        _make_way(path)
        write_atomically(path, json.dumps(fields, indent=2).encode())
    except OSError as error:
        raise BadInputError(f"{path} cannot be written ({error.strerror}), so the table is not saved.") from None
    return path


def _make_way(path: Path) -> None:
    """A later version's file is refused, and a copy of a damaged one is kept."""
    try:
        _, whole = _profile(DEFAULT, _fields(path))
    except FileNotFoundError:
        return
    except BadInputError:
        raise
    except (ValueError, OverflowError):
        whole = False
    if not whole:
        write_atomically(path.with_suffix(".damaged"), path.read_bytes())


def _fields(path: Path) -> dict[str, Any]:
    try:
        given = json.loads(decoded(path.read_bytes()))
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    if not isinstance(given, dict):
        raise ValueError("it must be a JSON object")
    fields = {re.sub("[ _-]", "", key).casefold(): value for key, value in given.items()}
    if not isinstance(version := fields.get("version", VERSION), int):
        raise ValueError("its version must be a whole number")
    if version > VERSION:
        raise BadInputError(f"{path} was saved by a later companion; upgrade, or choose another table.")
    known = {name.replace("_", ""): name for name in ("version", *TableProfile.__match_args__)}
    if len(fields) < len(given):
        raise ValueError("one of its fields is there twice")
    return {known[key]: value for key, value in fields.items() if key in known and value is not None}


def _profile(name: str, fields: dict[str, Any]) -> tuple[TableProfile, bool]:
    """And whether all that it had learnt could be read."""
    if "dealer_side" in fields:
        fields["dealer_side"] = str(fields["dealer_side"]).strip().lower()
        if fields["dealer_side"] not in get_args(Side):
            raise ValueError(f"dealer_side must be {listed(get_args(Side), 'or')}")
    reads = fields.get("target_reads", [1, 0])
    is_pair = isinstance(reads, list) and len(reads) == 2 and all(isinstance(part, int | float) for part in reads)
    if not (is_pair and 0 < math.hypot(*reads) < math.inf):
        raise ValueError("target_reads must be a direction, such as [1, 0]")
    learnt, whole = _learnt(fields.pop("learnt", {}))
    try:
        return replace(msgspec.convert(fields, TableProfile), name=name, learnt=learnt), whole
    except msgspec.ValidationError as error:
        raise ValueError(f"{re.findall(r'[$][.]([a-z_]+)', str(error))[-1]} is damaged") from None


def _learnt(given: object) -> tuple[PackMemory, bool]:
    damaged = []

    def read(part: object, kind: Any) -> Any:
        try:
            return msgspec.convert(part, kind)
        except msgspec.ValidationError:
            damaged.append(part)

    fields = read(given, dict) or {}
    letters = [read(letter, LearntLetter) for letter in read(fields.get("letters") or [], list) or []]
    return PackMemory(read(fields.get("v_means"), Literal["J", "Q"] | None), tuple(filter(None, letters))), not damaged

"""The settings file as people write it: TOML, but for slips that can mean only one thing."""

import json
import re
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from companion.game.errors import BadInputError
from companion.text import decoded

LARGEST_FILE = 50_000  # bytes

_STATEMENT = re.compile(r"^[^\n=#]*=[ \t]*\[[^\]=]*\].*|^.+", re.MULTILINE)  # a list may take several lines
_QUOTED_VALUE = re.compile(r'^([^\n=#]*=[ \t]*)"([^"\n]*)"(?=[ \t]*(?:#|$))', re.MULTILINE)
_BARE_VALUE = re.compile(r"""([^=#]*=)\s*+([^"'\[{#](?:[^"#]*[^"#\s])?)(\s*#.*|\s*)""")
_FROM_A_WORD_PROCESSOR = str.maketrans("“”„‘’\xa0", '"""\'\' ', "\u200b\ufeff")


def read_document(path: Path, if_missing: str) -> tuple[tomlkit.TOMLDocument, list[str]]:
    """What can be read, and a sentence for each line that cannot."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        content = if_missing.encode()
    except OSError as error:
        raise BadInputError(f"{path} cannot be read ({error.strerror}).") from None
    if len(content) > LARGEST_FILE:
        raise BadInputError(f"{path} is over {LARGEST_FILE:,} bytes, which is too large for the settings.")
    text = _with_windows_paths(re.sub(r"\r\n?", "\n", decoded(content)))
    faults: list[str] = []
    seen: set[str] = set()

    def repair(statement: re.Match[str]) -> str:
        document = _repaired(statement[0])
        if document is None or seen & document.keys():
            line = text.count("\n", 0, statement.start()) + 1
            cause = _cause(statement[0]) if document is None else f"{next(iter(document))} is already set above"
            faults.append(f"Line {line} of {path} is ignored: {cause}.")
            return ""
        seen.update(document)
        return document.as_string()

    if (document := _parsed(text)) is None and (document := _parsed(_STATEMENT.sub(repair, text))) is None:
        raise BadInputError(f'{path} is not TOML; write each setting once, as in rules = "tv".')
    return document, faults


def _parsed(text: str) -> tomlkit.TOMLDocument | None:
    try:
        return tomlkit.parse(text)
    except (TOMLKitError, RecursionError):
        return None


def _repaired(statement: str) -> tomlkit.TOMLDocument | None:
    """Every setting can be given as text, so `True`, `tv` and `Ann, Ben` only lack their quotes."""
    plain = _with_windows_paths(statement.translate(_FROM_A_WORD_PROCESSOR))
    bare = _BARE_VALUE.fullmatch(plain)
    quoted = f"{bare[1]} {json.dumps(bare[2], ensure_ascii=False)}{bare[3]}" if bare else plain
    return next((found for found in map(_parsed, (statement, plain, quoted)) if found is not None), None)


def _with_windows_paths(text: str) -> str:
    r"""TOML would refuse "C:\Users", and read "C:\temp" with a tab in it."""

    def escaped(value: re.Match[str]) -> str:
        single_backslash = "\\" in re.sub(r"\\\\|\\u[0-9a-fA-F]{4}", "", value[2])
        return value[1] + json.dumps(value[2], ensure_ascii=False) if single_backslash else value[0]

    return _QUOTED_VALUE.sub(escaped, text)


def _cause(statement: str) -> str:
    name, equals, value = statement.partition("=")
    if not equals:
        return 'it has no equals sign, as in rules = "tv", and no # to make it a comment'
    if not re.fullmatch(r"\s*[\w-]+\s*", name, re.ASCII):
        return "a setting's name is one word, as in hand_size = 5"
    if not value.partition("#")[0].strip():
        return f"{name.strip()} has no value"
    if "[" in value or "," in value:
        return 'a list has brackets round it, commas, and quotes round each entry, as in ["Ann", "Ben"]'
    return 'text has one quote at each end, as in rules = "tv"'

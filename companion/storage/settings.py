"""The user's settings: a TOML file, which flags override."""

import dataclasses
import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from companion.english import listed
from companion.game.errors import BadInputError
from companion.game.rules import RULE_SETS, RuleSet, rules_named
from companion.storage.home import home, write_atomically
from companion.text import decoded

VERSION = 1
Warn = Callable[[str], None]

_TEMPLATE = f"""\
# Countdown Companion's settings. Take away a line's # to use it. A flag on the command line wins over this file.
version = {VERSION}

# rules = "cards"          # or "tv"
# strict_powers = false    # an exponent must be a single card
# seconds = 180            # the length of a round
# clock = true
# players = ["Ann", "Ben"]
# source = 0               # a camera's number, or a stream's address in quotes
# profile = "default"      # a table saved by `companion calibrate`
# quiet = false            # captions only
# voice = "en-us"          # or "piper"
# rate = 165               # words a minute
# volume = 1.0             # from 0 to 1
# listen = true            # hear calls and working through the microphone
# listen_model = "whisper" # a folder with the speech model, instead of fetching it
# picture_megabytes = 200  # room for the pictures of past rounds; 0 keeps none
"""


@dataclass(frozen=True, slots=True)
class Settings:
    rules: str = "cards"
    seconds: int | None = None  # None leaves it to the rules
    clock: bool = True
    players: tuple[str, ...] = ()
    source: str | None = None
    profile: str | None = None
    quiet: bool = False
    voice: str | None = None
    rate: int = 165
    volume: float = 1.0
    picture_megabytes: int = 200
    listen: bool | None = None  # None until the user has chosen
    listen_model: str | None = None
    strict_powers: bool = False

    @property
    def rule_set(self) -> RuleSet:
        return rules_named(self.rules, strict_powers=self.strict_powers)

    def overridden(self, **flags: object) -> "Settings":
        """A flag that is None was not given."""
        changes = {key: _READERS[key](f"--{key}", value) for key, value in flags.items() if value is not None}
        return dataclasses.replace(self, **changes)


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings(warn: Warn) -> Settings:
    """A mistake in the file costs only that setting, and never the game."""
    try:
        entries = _document().unwrap()
    except BadInputError as error:
        warn(f"{error} I will use the usual settings.")
        return Settings()
    if not settings_path().exists():
        remember(lambda _: None)  # so that there is a file to find and edit
    values: dict[str, Any] = {}
    for key, value in entries.items():
        try:
            values |= _setting(key, value)
        except BadInputError as error:
            warn(f"In {settings_path()}, {error}")
    return Settings(**values)


def remember(warn: Warn, **changes: object) -> None:
    """Changes these settings in the file, and keeps the user's comments. None puts one back to its default."""
    try:
        document = _document()
        if document.get("version", VERSION) != VERSION:
            raise BadInputError(f"{settings_path()} belongs to another version of the companion.")
        for key, value in changes.items():
            for spelling in [written for written in document if _normalised(written) == key and written != key]:
                del document[spelling]
            if value is None:
                document.pop(key, None)
            else:
                document[key] = _READERS[key](key, value)
        write_atomically(settings_path(), tomlkit.dumps(document).encode(errors="replace"))
    except BadInputError as error:
        warn(f"{error} The change lasts only for this game.")
    except OSError as error:
        warn(f"{settings_path()} cannot be written ({error.strerror}), so the change lasts only for this game.")


def _document() -> tomlkit.TOMLDocument:
    path = settings_path()
    try:
        text = re.sub(r"\r\n?", "\n", decoded(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        text = _TEMPLATE
    except OSError as error:
        raise BadInputError(f"{path} cannot be read ({error.strerror}).") from None
    try:
        return tomlkit.parse(text)
    except TOMLKitError as first:
        try:  # what a word processor, or a copy from a web page, does to quotes and spaces
            return tomlkit.parse(text.translate(str.maketrans("“”‘’\xa0", "\"\"'' ", "\u200b")))
        except TOMLKitError:
            where = f"Line {first.line} of {path}" if isinstance(first, ParseError) else str(path)
            raise BadInputError(f'{where} is not TOML; write each setting once, as in rules = "tv".') from None


def _normalised(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def _setting(written: str, value: object) -> Mapping[str, object]:
    key = _normalised(written)
    if key == "version":
        if value != VERSION:
            raise BadInputError(
                f"the version is {value} and I know only {VERSION}; I will use the settings that I know."
            )
        return {}
    if isinstance(value, dict):
        raise BadInputError(f"the heading [{written}] hides the settings below it; take it out.")
    if key not in _READERS:
        near = difflib.get_close_matches(key, _READERS, 1)
        raise BadInputError(f"there is no setting called {written}" + (f"; did you mean {near[0]}?" if near else "."))
    return {key: _READERS[key](written, value)}


def _number(low: int, high: int, kind: type[int] | type[float] = int) -> Callable[[str, Any], float]:
    def read(name: str, value: Any) -> float:
        try:
            number = float(str(value))
        except ValueError:
            number = float("nan")
        if not low <= number <= high or kind(number) != number:
            what = "a whole number" if kind is int else "a number"
            raise BadInputError(f"{name} must be {what} from {low} to {high}, and {value} is not.")
        return kind(number)

    return read


def _switch(name: str, value: Any) -> bool:
    word = str(value).lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise BadInputError(f"{name} must be true or false, and {value} is not.")
    return word in ("true", "yes", "on", "1")


def _text(name: str, value: Any) -> str:
    if isinstance(value, bool | list | dict | float):
        raise BadInputError(f"{name} must be text in quotes, and {value} is not.")
    return str(value)


def _rules(name: str, value: Any) -> str:
    if (rules := str(value).strip().lower()) not in RULE_SETS:
        raise BadInputError(f"{name} must be {listed(list(RULE_SETS), 'or')}, and {value!r} is not.")
    return rules


def _players(name: str, value: Any) -> tuple[str, ...]:
    given = value if isinstance(value, list | tuple) else _text(name, value).split(",")
    players = tuple(filter(None, (" ".join(_text(name, player).split()) for player in given)))
    if len({player.casefold() for player in players}) < len(players):
        raise BadInputError(f"{name} has the same name twice; give each player a different one.")
    return players


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "rules": _rules,
    "strict_powers": _switch,
    "seconds": _number(1, 3600),
    "clock": _switch,
    "players": _players,
    "source": _text,
    "profile": _text,
    "quiet": _switch,
    "voice": _text,
    "rate": _number(80, 400),
    "volume": _number(0, 1, float),
    "listen": _switch,
    "listen_model": _text,
    "picture_megabytes": _number(0, 100_000),
}

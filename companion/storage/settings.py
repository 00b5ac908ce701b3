"""The user's settings: a TOML file, which flags override."""

import dataclasses
import difflib
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import tomlkit

from companion.english import listed
from companion.game.errors import BadInputError
from companion.game.house_rules import HAND_SIZES, TARGET_SIZES, HouseRules, operations_from
from companion.game.packs import pack_named
from companion.game.players import handicap_from, names_from, roster_of
from companion.game.rules import RULE_SETS, RuleSet, rules_named
from companion.game.steps import Op
from companion.storage.home import home, write_atomically
from companion.storage.settings_file import read_document

VERSION = 1
Warn = Callable[[str], None]
Reader = Callable[[Any], Any]

_MOST_WARNINGS = 10
_changing = threading.Lock()  # the page saves each setting as it is changed, on threads of its own
_followers: list[Callable[[Mapping[str, object]], None]] = []

_TEMPLATE = f"""\
# Countdown Companion's settings. Take away a line's # to use it. A flag on the command line wins over this file.
version = {VERSION}

# rules = "cards"          # or "junior" or "tv"
# seconds = 180            # the length of a round
# clock = true
# working_seconds = 15     # how long a caller may be idle before a warning, and again before losing the call
# hold_answer = false      # give the answer only when it is asked for
# difficulty = "medium"    # of the rounds that the companion deals: "easy", "medium" or "hard"
# players = ["Ann", "Ben"]
# handicaps = ["Ann: head start 20, allowance 5, extra time 30"]

# House rules.
# operations = "+ - x /"   # and any of: power root square sqrt factorial
# target_cards = 3         # or 2
# hand_size = 7            # from 4 to 7
# strict_powers = false    # an exponent must be a single card
# ask_totals = false       # the keypad leaves the arithmetic to the player
# everyone_scores = false  # in the TV game, each by their own distance

# source = 0               # a camera's number, or a stream's address in quotes
# profile = "default"      # a table saved by `companion calibrate`
# pack = "dutch"           # the cards' letters, which are otherwise worked out
# quiet = false            # captions only
# voice = "en-us"          # or "piper"
# rate = 165               # words a minute
# volume = 1.0             # from 0 to 2
# countdown = "spoken"     # the last ten seconds: "spoken", "ticks" or "off"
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
    # None leaves these to the rules too.
    working_seconds: int | None = None
    operations: tuple[str, ...] | None = None
    target_cards: int | None = None
    hand_size: int | None = None
    ask_totals: bool | None = None
    everyone_scores: bool | None = None
    hold_answer: bool | None = None
    difficulty: str | None = None
    pack: str | None = None
    countdown: str = "spoken"
    handicaps: tuple[str, ...] = ()  # each as `handicap_from` reads it

    @property
    def rule_set(self) -> RuleSet:
        return HouseRules.among(self).applied_to(rules_named(self.rules))

    def overridden(self, **flags: object) -> "Settings":
        """A flag that is None was not given."""
        given = {key: value for key, value in flags.items() if value is not None}
        changes = {key: checked(key, value, f"--{key.replace('_', '-')}") for key, value in given.items()}
        return dataclasses.replace(self, **changes)


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings(warn: Warn) -> Settings:
    """A mistake in the file costs only that setting, and never the game."""
    try:
        document, faults = read_document(settings_path(), _TEMPLATE)
    except BadInputError as error:
        warn(f"{error} I will use the usual settings.")
        return Settings()
    if not settings_path().exists():
        remember(lambda _: None)  # so that there is a file to find and edit
    values: dict[str, Any] = {}
    for key, value in document.unwrap().items():
        try:
            if _normalised(key) in values:
                raise BadInputError(f"{key} is ignored, since {_normalised(key)} is already set above.")
            values |= _setting(key, value)
        except BadInputError as error:
            faults.append(f"In {settings_path()}, {error}")
    for fault in faults[:_MOST_WARNINGS]:
        warn(fault)
    return Settings(**values)


def remember(warn: Warn, **changes: object) -> None:
    """Changes these settings in the file, and keeps the user's comments. None puts one back to its default."""
    try:
        with _changing:
            document, faults = read_document(settings_path(), _TEMPLATE)
            if faults:
                raise BadInputError(faults[0])
            for written in list(document):
                key = _normalised(written)
                if key == "version" and str(document[written]) != str(VERSION):
                    raise BadInputError(f"{settings_path()} belongs to another version of the companion.")
                if key in changes and (written != key or changes[key] is None):
                    del document[written]
            document.update({key: checked(key, value, key) for key, value in changes.items() if value is not None})
            write_atomically(settings_path(), tomlkit.dumps(document).encode(errors="replace"))
    except BadInputError as error:
        warn(f"{error} The change lasts only for this game.")
    except OSError as error:
        warn(f"{settings_path()} cannot be written ({error.strerror}), so the change lasts only for this game.")
    for follow in list(_followers):
        follow(changes)


@contextmanager
def following_changes(follow: Callable[[Mapping[str, object]], None]) -> Iterator[None]:
    """`follow` is given what this process remembers meanwhile, on the thread that remembers it."""
    _followers.append(follow)
    try:
        yield
    finally:
        _followers.remove(follow)


def checked(key: str, value: object, name: str) -> Any:
    """The value as `Settings` holds it, or an error that begins with `name`."""
    try:
        return _READERS[key](value)
    except _UnfitError as error:
        shown = str(value).lower() if isinstance(value, bool) else repr(value)
        raise BadInputError(f"{name} must be {error}, and {shown[:60]}{'...' * (len(shown) > 60)} is not.") from None
    except BadInputError as error:
        raise BadInputError(f"{name} cannot be used. {error}") from None


class _UnfitError(Exception):
    """Its text says what the value must be."""


def _normalised(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _setting(written: str, value: object) -> Mapping[str, object]:
    key = _normalised(written)
    if key == "version":
        if str(value) != str(VERSION):
            raise BadInputError(
                f"the version is {value} and I know only {VERSION}; I will use the settings that I know."
            )
        return {}
    if isinstance(value, dict):
        raise BadInputError(f"the heading [{written}] hides the settings below it; take it out.")
    if key not in _READERS:
        near = difflib.get_close_matches(key, _READERS, 1)
        raise BadInputError(f"there is no setting called {written}" + (f"; did you mean {near[0]}?" if near else "."))
    return {key: checked(key, value, written)}


def _number(low: int, high: int, kind: type[int] | type[float] = int) -> Reader:
    def read(value: Any) -> float:
        try:
            number = float(str(value).replace(",", ".") if kind is float else str(value))
        except ValueError:
            number = float("nan")
        if not low <= number <= high or kind(number) != number:
            raise _UnfitError(f"a {'whole ' * (kind is int)}number from {low} to {high}")
        return kind(number)

    return read


def _one_of(*words: str) -> Reader:
    def read(value: Any) -> str:
        if (word := str(value).strip().lower()) not in words:
            raise _UnfitError(listed(words, "or"))
        return word

    return read


def _switch(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise _UnfitError("true or false")
    return word in ("true", "yes", "on", "1")


def _text(value: Any) -> str:
    if value is None or isinstance(value, bool | list | dict | float):
        raise _UnfitError("text in quotes")
    return str(value)


def _entries(value: Any, split: Callable[[str], list[str]]) -> list[str]:
    """A list of texts, or one text that holds them all."""
    entries = map(_text, value) if isinstance(value, list | tuple) else split(_text(value))
    return [entry.strip() for entry in entries if entry.strip()]


def _players(value: Any) -> tuple[str, ...]:
    return roster_of(_entries(value, names_from)).names


def _handicaps(value: Any) -> tuple[str, ...]:
    handicaps = _entries(value, re.compile(r"[;\n](?=[^;:\n]*:)").split)
    roster_of([handicap_from(handicap)[0] for handicap in handicaps])  # one for each player
    return tuple(" ".join(handicap.split()) for handicap in handicaps)


def _operations(value: Any) -> tuple[str, ...]:
    operations = operations_from(_entries(value, str.splitlines))
    return tuple(operation for operation in get_args(Op) if operation in operations)


_READERS: dict[str, Reader] = {
    "rules": _one_of(*RULE_SETS),
    "seconds": _number(1, 3600),
    "clock": _switch,
    "working_seconds": _number(5, 600),
    "hold_answer": _switch,
    "difficulty": _one_of("easy", "medium", "hard"),
    "players": _players,
    "handicaps": _handicaps,
    "operations": _operations,
    "target_cards": _number(TARGET_SIZES[0], TARGET_SIZES[-1]),
    "hand_size": _number(HAND_SIZES[0], HAND_SIZES[-1]),
    "strict_powers": _switch,
    "ask_totals": _switch,
    "everyone_scores": _switch,
    "source": _text,
    "profile": _text,
    "pack": lambda value: pack_named(_text(value)),
    "quiet": _switch,
    "voice": _text,
    "rate": _number(80, 400),
    "volume": _number(0, 2, float),
    "countdown": _one_of("spoken", "ticks", "off"),
    "listen": _switch,
    "listen_model": _text,
    "picture_megabytes": _number(0, 100_000),
}

"""The user's settings: a TOML file, which flags override."""

import difflib
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

import tomlkit

from companion.game.errors import BadInputError
from companion.game.house_rules import HOUSE_RULES, HouseRules
from companion.game.options import UnfitError, option, options_of
from companion.game.packs import pack_named
from companion.game.players import handicap_from, names_from, roster_of
from companion.game.rules import RULE_SETS, RuleSet
from companion.game.steps import Op
from companion.storage.home import home, write_atomically
from companion.storage.settings_file import read_document

VERSION = 1
LOUDEST = 2
Warn = Callable[[str], None]
Changes = Mapping[str, object]  # None puts a setting back to its default

_MOST_WARNINGS = 10
_changing = threading.Lock()  # the page and the game save on threads of their own
_followers: list[Callable[[Changes], None]] = []


def _text(value: Any) -> str:
    if value is None or isinstance(value, bool | list | dict | float):
        raise UnfitError("text in quotes")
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


def _pack(value: Any) -> str:
    return pack_named(_text(value))


def _volume(value: Any) -> float:
    text = str(value).strip().replace(",", ".")
    if not (text.replace(".", "", 1).isdecimal() and float(text) <= LOUDEST):
        raise UnfitError(f"a number from 0 to {LOUDEST}")
    return float(text)


@dataclass(frozen=True)
class Settings(HouseRules):
    """The house rules that it inherits are for the game that is started.

    The page may not set one that names a file or a host, since a phone could then have the companion open it.
    """

    rules: str = option("The game.", tuple(RULE_SETS), "cards", default="cards")
    players: tuple[str, ...] = option("The players' names, such as Ann,Ben.", _players, ["Ann", "Ben"], default=())
    handicaps: tuple[str, ...] = option(
        "Help for a weaker player.", _handicaps, ["Ann: head start 20, allowance 5, extra time 30"], default=()
    )
    source: str | None = option(
        "A camera's number, a stream's address, a video, picture, folder or replay; phone; or none.",
        _text,
        0,
        page=False,
    )
    profile: str | None = option("A table saved by `companion calibrate`.", _text, "default", page=False)
    pack: str | None = option("The cards' letters, such as dutch; seldom needed.", _pack, "dutch", page=False)
    quiet: bool = option("Captions only.", bool, False, default=False)
    voice: str | None = option("The voice's name, such as en-us or piper.", _text, "en-us", page=False)
    rate: int = option("Words a minute.", range(80, 401), 165, default=165)
    volume: float = option(f"From 0 to {LOUDEST}.", _volume, 1.0, default=1.0)
    countdown: str = option("The last ten seconds.", ("spoken", "ticks", "off"), "spoken", default="spoken")
    listen: bool | None = option("Hear calls and working. The choice is remembered.", bool, True, page=False)
    listen_model: str | None = option(
        "A folder with the speech model, instead of fetching it.", _text, "whisper", page=False
    )
    picture_megabytes: int = option(
        "Room for the pictures of past rounds; 0 keeps none.", range(100_001), 200, default=200, page=False
    )
    games: Mapping[str, HouseRules] = field(default_factory=dict)  # what each keeps for itself, by its name

    @property
    def rule_set(self) -> RuleSet:
        return self.house_for(self.rules).applied_to(RULE_SETS[self.rules])

    def house_for(self, game: str) -> HouseRules:
        own, general = self.games.get(game, HouseRules()), HouseRules.among(self)
        return own.updated(general) if game == self.rules else general.for_another_game(own)

    def overridden(self, **flags: object) -> "Settings":
        """A flag that is None was not given. To give a length is to ask for a clock."""
        given = {key: SETTINGS[key].checked(one, flag_for(key)) for key, one in flags.items() if one is not None}
        if given.get("seconds") and not given.setdefault("clock", True):
            raise BadInputError("--seconds and --no-clock cannot both hold; give one of them.")
        return replace(self, **given)


SETTINGS = dict(sorted(options_of(Settings).items(), key=lambda pair: pair[0] not in ("rules", "players")))
PER_GAME = {name: rule for name, rule in HOUSE_RULES.items() if rule.per_game}


def flag_for(key: str) -> str:
    return "--handicap" if key == "handicaps" else f"--{key.replace('_', '-')}"


def plain(value: object) -> object:
    """As TOML and JSON can hold it."""
    return [one for one in get_args(Op) if one in value] if isinstance(value, frozenset) else value


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings(warn: Warn) -> Settings:
    """A mistake in the file costs only that setting, and never the game."""
    try:
        with _changing:  # Windows cannot replace a file that is being read
            document, faults = read_document(settings_path(), _template())
    except BadInputError as error:
        warn(f"{error} I will use the usual settings.")
        return Settings()
    if not settings_path().exists():
        remember(lambda _: None)  # so that there is a file to find and edit
    settings = _settings_in(document, lambda fault: faults.append(f"In {settings_path()}, {fault}"))
    for fault in faults[:_MOST_WARNINGS]:
        warn(fault)
    return settings


def remember(warn: Warn, games: Mapping[str, Changes] | None = None, /, **changes: object) -> None:
    """Changes these settings in the file, and keeps the user's comments. `games` has each game's own changes."""
    try:
        with _changing:
            document, faults = read_document(settings_path(), _template())
            if faults:
                raise BadInputError(faults[0])
            if any(_normalised(key) == "version" and str(document[key]) != str(VERSION) for key in document):
                raise BadInputError(f"{settings_path()} belongs to another version of the companion.")
            if games is not None:
                _change_games(document, games)
            _change(document, changes)
            write_atomically(settings_path(), tomlkit.dumps(document).encode(errors="replace"))
    except BadInputError as error:
        warn(f"{error} The change lasts only for this game.")
    except OSError as error:
        warn(f"{settings_path()} cannot be written ({error.strerror}), so the change lasts only for this game.")
    for follow in list(_followers):
        follow(changes)


@contextmanager
def following_changes(follow: Callable[[Changes], None]) -> Iterator[None]:
    """`follow` is given what this process remembers meanwhile, on the thread that remembers it."""
    _followers.append(follow)
    try:
        yield
    finally:
        _followers.remove(follow)


def _template() -> str:
    examples = (f"# {one.described}\n# {tomlkit.dumps({name: one.example})}" for name, one in SETTINGS.items())
    about = "Countdown Companion's settings. Take away a line's # to use it. A flag wins over this file."
    return "\n".join([f"# {about}\nversion = {VERSION}\n", *examples])


def _normalised(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _settings_in(document: tomlkit.TOMLDocument, warn: Warn) -> Settings:
    values = _read(document.unwrap(), warn)
    games = {name: HouseRules(**values.pop(name)) for name in RULE_SETS if name in values}
    return Settings(**values, games=games)


def _read(table: Changes, warn: Warn, game: str | None = None) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for written, value in table.items():
        key = _normalised(written)
        if key in values:
            warn(f"{written} is ignored, since {key} is already set above.")
        elif game and key not in PER_GAME:
            warn(f"{written} is no setting that a game keeps for itself; move it out of {game}.")
        elif key == "version":
            if str(value) != str(VERSION):
                warn(f"the version is {value} and I know only {VERSION}; I will use the settings that I know.")
        elif key in RULE_SETS and isinstance(value, dict):
            values[key] = _read(value, warn, key)
        elif isinstance(value, dict):
            warn(f"the heading [{written}] hides the settings below it; take it out.")
        elif key not in SETTINGS:
            near = difflib.get_close_matches(key, SETTINGS, 1)
            warn(f"there is no setting called {written}" + (f"; did you mean {near[0]}?" if near else "."))
        else:
            try:
                values[key] = SETTINGS[key].checked(value, written)
            except BadInputError as error:
                warn(str(error))
    return values


def _change(table: Any, changes: Changes) -> None:
    for written in list(table):
        if (key := _normalised(written)) in changes and (written != key or changes[key] is None):
            del table[written]
    table.update({key: plain(SETTINGS[key].checked(one, key)) for key, one in changes.items() if one is not None})


def _change_games(document: tomlkit.TOMLDocument, games: Mapping[str, Changes]) -> None:
    """A house rule on a line of its own would win in any game that is started, so it first moves into its game's."""
    stored = _settings_in(document, lambda _: None)
    loose = {key: getattr(stored, key) for key, rule in PER_GAME.items() if rule.games(stored.rule_set)}
    loose = {key: value for key, value in loose.items() if value is not None}
    for game, changes in ((stored.rules, HouseRules().updated(HouseRules(**loose)).given), *games.items()):
        _change(document, dict.fromkeys(changes))
        name = next((written for written in document if _normalised(written) == game), game)
        if not isinstance(document.get(name), dict):
            document[name] = tomlkit.inline_table()
        _change(document[name], changes)
        if not document[name]:
            del document[name]

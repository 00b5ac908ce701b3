"""An option is one field of a record. Its flag, its setting, its check and its help are derived from that field."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from companion.english import listed
from companion.game.errors import BadInputError
from companion.game.rules import RuleSet

# A switch, whole numbers, one of some words, or a function that reads the value and raises if it is unfit.
Values = type[bool] | range | tuple[str, ...] | Callable[[Any], Any]


class UnfitError(Exception):
    """Its text says what the value must be."""


@dataclass(frozen=True)
class Option:
    help: str
    values: Values
    example: object  # for the settings' template
    games: Callable[[RuleSet], bool] = lambda _: True  # those in which it makes a difference
    per_game: bool = False  # each game keeps its own value
    page: bool = True  # the page may set it

    @property
    def described(self) -> str:
        """The help, with the values that it can have."""
        if isinstance(self.values, range):
            return f"{self.help[:-1]} ({self.values[0]} to {self.values[-1]})."
        return f"{self.help[:-1]}: {listed(self.values, 'or')}." if isinstance(self.values, tuple) else self.help

    def checked(self, value: object, name: str) -> Any:
        """The value as its record holds it, or an error that begins with `name`."""
        try:
            return self._read(value)
        except UnfitError as error:
            shown = str(value).lower() if isinstance(value, bool) else repr(value)
            shown = shown[:60] + ("..." if len(shown) > 60 else "")
            raise BadInputError(f"{name} must be {error}, and {shown} is not.") from None
        except BadInputError as error:
            raise BadInputError(f"{name} cannot be used. {error}") from None

    def _read(self, value: object) -> Any:
        word = str(value).strip().lower()
        if self.values is bool:
            if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
                raise UnfitError("true or false")
            return word in ("true", "yes", "on", "1")
        if isinstance(self.values, range):
            whole = word.removesuffix(".0")
            if not (whole.isdecimal() and len(whole) < 10 and int(whole) in self.values):
                raise UnfitError(f"a whole number from {self.values[0]} to {self.values[-1]}")
            return int(whole)
        if isinstance(self.values, tuple):
            if word not in self.values:
                raise UnfitError(listed(self.values, "or"))
            return word
        return self.values(value)


def option(help: str, values: Values, example: object, *, default: object = None, **more: Any) -> Any:
    """Declares a dataclass field as an option. `more` are the other fields of `Option`."""
    return field(default=default, metadata={"option": Option(help, values, example, **more)})


def options_of(record: Any) -> dict[str, Option]:
    return {one.name: one.metadata["option"] for one in fields(record) if "option" in one.metadata}


def does_not_apply(name: str, game: str) -> str:
    return f"{name} does not apply to the {game}, so it is ignored."

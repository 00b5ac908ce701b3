"""The one error that is the user's to fix."""

import re
from collections.abc import Sequence
from typing import TypeVar

from companion.english import listed

Shape = TypeVar("Shape")
Word = TypeVar("Word", bound=str)


class BadInputError(ValueError):
    """Something given to the companion cannot be used. The message is one sentence that says what to do next."""


def one_of(typed: str, choices: Sequence[Word], what: str) -> Word:
    """The choice that was typed, in any letter case."""
    for choice in choices:
        if choice == typed.strip().lower():
            return choice
    raise BadInputError(f"There is no {what} called {typed[:40]!r}; choose {listed(choices, 'or')}.")


def converted(given: object, shape: type[Shape], what: str) -> Shape:
    """JSON from outside as a record, or an error that names the field at fault in our own words."""
    import msgspec  # slow to import

    try:
        return msgspec.convert(given, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInputError(f"{what} cannot be used: {_fault_in(str(error))}.") from None


_FAULTS = {
    r"missing required field `(.*?)`": "it needs the field {}",
    r"unknown field `(.{0,40})": "it has no field called {}",
    r"`str` of length <= (\d+)": "{field} has more than {} characters",
    r"of length <= (\d+)": "{field} has more than {} entries",
    r">= (-?\d+)": "{field} must be at least {}",
    r"<= (-?\d+)": "{field} must be at most {}",
    r"Invalid enum value (.{1,40}?)(?: - at|$)": "{field} cannot be {}",
    r"Expected `int": "{field} must be a whole number",
    r"Expected `float": "{field} must be a number",
    r"Expected `str": "{field} must be text",
    r"Expected `bool": "{field} must be true or false",
    r"Expected `array": "{field} must be a list",
    r"Expected `object": "{field} must be a JSON object",
}


def _fault_in(complaint: str) -> str:
    field = place[1] if (place := re.search(r"at `\$\.(\w+)", complaint)) else "it"
    for pattern, words in _FAULTS.items():
        if found := re.search(pattern, complaint):
            return words.format(*(part.rstrip("`") for part in found.groups()), field=field)
    return f"{field} is not valid"

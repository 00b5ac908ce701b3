"""Numbers, plurals and lists in English, for all that speaks or listens."""

from collections.abc import Sequence

UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = dict(
    zip(range(20, 100, 10), ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), strict=True)
)
ORDINALS = dict(
    enumerate(
        ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"), 1
    )
)


def in_words(number: int) -> str:
    """Other numbers are easier to take in as digits."""
    return UNITS[number] if 0 <= number <= 10 else TENS[30] if number == 30 else str(number)


def plural_of(word: str) -> str:
    return word[:-1] + "ies" if word.endswith("y") else word + ("es" if word.endswith("x") else "s")


def counted(count: int, thing: str) -> str:
    return f"{count} {thing if count == 1 else plural_of(thing)}"


def so_many(count: int, thing: str) -> str:
    return f"{in_words(count)} {thing if count == 1 else plural_of(thing)}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]

"""Numbers as people say them: "seven hundred and twenty", "seven twenty", "seven two oh"."""

import re
from collections.abc import Sequence

from companion.english import TENS, UNITS
from companion.working.text.normalise import plain

NUMBER_WORDS: dict[str, int] = {word: value for value, word in (*enumerate(UNITS), *TENS.items())}
NUMBER_WORDS |= {"oh": 0, "o": 0, "nought": 0, "fourty": 40, "ninty": 90}
NUMBER_WORDS |= {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def number_from(text: str) -> int | None:
    """The whole number that the text is, in digits or in words; None if it is anything else."""
    text = plain(text[:200]).strip(" .!?\n\t")
    if re.fullmatch(r"\d+|\d{1,3}(,\d{3})+", text):
        return int(text.replace(",", ""))
    words = [word for word in re.split(r"[\s,-]+", text) if word not in ("a", "an", "and")]
    if not words or not all(word in NUMBER_WORDS for word in words):
        return None
    return said_together([NUMBER_WORDS[word] for word in words])


def said_together(words: Sequence[int]) -> int | None:
    """The one number that neighbouring number words make, even digit by digit."""
    number = well_formed(words)
    if number is not None or max(words) >= 100:
        return number
    pieces: list[int] = []
    for word in words:
        if pieces and _below_100([pieces[-1], word]) is not None:
            pieces[-1] += word
        else:
            pieces.append(word)
    return int("".join(map(str, pieces)))


def well_formed(words: Sequence[int]) -> int | None:
    """The number, if the words are a usual way to say one."""
    scale = max(words)
    if scale < 100 or len(words) == 1:
        return words[0] if len(words) == 1 else _below_100(words) or _hundred_left_out(words)
    at = words.index(scale)
    many = well_formed(words[:at]) if at else 1
    rest = well_formed(words[at + 1 :]) if words[at + 1 :] else 0
    if not many or rest is None or many >= min(scale, 1000) or rest >= scale:
        return None
    return many * scale + rest


def _below_100(words: Sequence[int]) -> int | None:
    match words:
        case [word]:
            return word
        case [tens, units] if tens in range(20, 100, 10) and 1 <= units <= 9:
            return tens + units
    return None


def _hundred_left_out(words: Sequence[int]) -> int | None:
    """As in "nine sixty seven" and "one oh six"."""
    for cut in (2, 1):
        hundreds, rest = _below_100(words[:cut]), words[cut:]
        if hundreds and len(rest) == 2 and rest[0] == 0 and rest[1] < 10:
            return hundreds * 100 + rest[1]
        if hundreds and (last_two := _below_100(rest)) and last_two >= 10:
            return hundreds * 100 + last_two
    return None

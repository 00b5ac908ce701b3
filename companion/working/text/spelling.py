"""The word that a slip of the finger was meant for."""

from companion.working.text.vocabulary import MEANINGS, Kind

# A shorter word is one letter from too many others: "fine", "mine" and "line" are no slips for "nine".
_SHORTEST = 5
_MEANT = [
    word
    for word, meaning in MEANINGS.items()
    if word.isalpha()
    and (len(word) >= _SHORTEST or word in ("plus", "take"))
    and (meaning.kind in (Kind.INFIX, Kind.POSTFIX, Kind.AFFIX, Kind.NUMBER_WORD, Kind.CARD) or word == "equals")
]


def respelling_of(word: str) -> str | None:
    """The operation or number that starts with the same letter, and is one letter away or has two letters swapped."""
    alike = (meant for meant in _MEANT if len(word) > 3 and word[0] == meant[0] and _is_one_slip_from(word, meant))
    return next(alike, None)


def _is_one_slip_from(word: str, meant: str) -> bool:
    at = next(
        (at for at, pair in enumerate(zip(word, meant, strict=False)) if pair[0] != pair[1]), min(len(word), len(meant))
    )
    word, meant = word[at:], meant[at:]
    if len(word) == len(meant):
        return word[1::-1] + word[2:] == meant or (at + len(meant) >= _SHORTEST and word[1:] == meant[1:])
    return word[1:] == meant or word == meant[1:]

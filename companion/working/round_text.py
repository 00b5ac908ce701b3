"""A round as people type or say it: `J,J,6,8,Q,10,10`, `jj68qtt`, `10♥ Ks`, "jack jack six"."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from companion.english import plural_of, so_many
from companion.game.cards import RANK_NAMES, RANKS, target_of
from companion.game.errors import BadInputError
from companion.game.packs import LETTERS, PACKS, ranks_of
from companion.game.round import Round
from companion.game.rules import CARDS, LARGE_TILES, RuleSet
from companion.working.text.normalise import plain, quoted
from companion.working.text.numbers import NUMBER_WORDS, number_from

_LONGEST = 500
_SUIT_SIGNS = "♠♣♥♦♤♧♡♢❤"
_SUIT_WORDS = r"\b(?:of\s+)?(?:club|diamond|heart|spade)s?\b"
_SHORT_CARD = r"(10|[2-9ajqkt])[cdhs]?"
_LETTERS = {letter.casefold(): letter for letter in LETTERS}
_FOREIGN = "|".join(sorted(_LETTERS.keys() - set("ajqk1"), key=len, reverse=True))
_ANY_CARD = rf"(10|{_FOREIGN}|[1-9ajqkt])"
_RANKS = {name: rank for rank, name in RANK_NAMES.items()} | {"deuce": "2", "knave": "J"}
_RANKS |= dict.fromkeys(["1", "11", "one", "eleven"], "A")
_TILES = {word: str(value) for word, value in NUMBER_WORDS.items()}
_FILLERS = {"an", "and", "the", "of"}


class _NoCardError(BadInputError):
    pass


def round_from(target: int | str | Sequence[int | str], hand: str | Sequence[int | str], rules: RuleSet) -> Round:
    """Raises BadInputError, with a sentence that says what to type instead."""
    others = _letters_in([*_words(_as_text(target, "target")), *_words(_as_text(hand, "hand"))])
    return Round(rules, target_from(target, rules, others), hand_from(hand, rules, others))


def pack_warning(round: Round) -> str | None:
    """A sentence about a hand that one pack cannot deal. Such a hand is still played as it stands."""
    pack, piece = Counter(round.rules.pack), round.rules.piece
    for card, count in Counter(round.hand).items():
        if count > pack[card]:
            name = plural_of(RANK_NAMES[card]) if piece == "card" else f"{card}s"
            return f"This hand has {count} {name}, and a full set of {piece}s has only {pack[card]}."
    return None


def card_from(name: str) -> str | None:
    """The rank of one card, such as "Q", "10♥" or "the jack of clubs"; None if it is not one card."""
    try:
        cards = _cards(_words(name), 1, ())
    except _NoCardError:
        return None
    return cards[0] if len(cards) == 1 else None


def target_from(target: object, rules: RuleSet, others: Collection[str] = ()) -> int:
    """Digits, words, or the cards that spell it. `others` are the letters on the rest of the deal."""
    size = rules.target_size or CARDS.target_size
    text = _as_text(target, "target").strip().removesuffix(".0")
    if re.fullmatch(r"-\d+", text):
        return int(text)
    if cards := target_cards_from(text, rules, others):
        return target_of(cards)
    if (number := number_from(text)) is not None and number < 10**9:
        return number
    if len(words := _words(text)) == size and all(re.fullmatch(r"\d", word) for word in words):
        return int("".join(words))
    examples = f"a whole number such as {'967'[:size]}, or {so_many(size, 'card')} such as {' '.join('K59'[:size])}"
    raise BadInputError(f"{quoted(text)} is not a target; give {examples}.")


def target_cards_from(target: object, rules: RuleSet, others: Collection[str] = ()) -> tuple[str, ...]:
    """The cards that spell it, such as K 5 9. There are none if it was given as a number."""
    size, text = rules.target_size or CARDS.target_size, _as_text(target, "target")
    words = _words(text)
    if len(words) == size and all(word in _RANKS and word != "eleven" for word in words):
        return tuple(_RANKS[word] for word in words)
    with suppress(_NoCardError):
        if (len(words) == size or number_from(text) is None) and len(cards := _cards(words, size, others)) == size:
            return tuple(cards)
    return ()


def hand_from(hand: object, rules: RuleSet, others: Collection[str] = ()) -> tuple[str, ...]:
    text = _as_text(hand, "hand")
    if odd := re.search(r"(?<![\w♠♣♥♦])-\d+|(?<![\d.])\d+\.\d+(?![\d.])", text):
        raise BadInputError(f"{quoted(odd[0])} is not a {rules.piece}; each is a positive whole number.")
    words = _words(text)
    return tuple(_cards(words, rules.hand_size, others) if rules.piece == "card" else _tiles(words, rules))


def _as_text(given: object, what: str) -> str:
    if isinstance(given, Sequence) and not isinstance(given, str | bytes):
        text = ", ".join(_item_as_text(item, what) for item in given[:_LONGEST])
    else:
        text = _item_as_text(given, what)
    if len(text) > _LONGEST:
        raise BadInputError(f"The {what} is over {_LONGEST} characters long; give the {what} alone.")
    return text


def _item_as_text(item: object, what: str) -> str:
    if isinstance(item, bool) or not isinstance(item, str | int | float):
        raise BadInputError(f"The {what} must be text, a number or a list of them, and {quoted(item)} is not.")
    if isinstance(item, int) and abs(item) > 10**100:
        raise BadInputError(f"The {what} has a number that is far too large; give it as it was dealt.")
    return str(int(item) if isinstance(item, float) and item.is_integer() else item)


def _words(text: str) -> list[str]:
    text = re.sub(_SUIT_WORDS, " ", plain("".join(map(_card_sign, text))))
    text = re.sub(r"\ba (?=hundred|pair)", "", text)
    text = re.sub(r"\bpair\b", "two", text)
    found = re.findall(rf"[^\s,;.:/|&+_'()\[\]{{}}{_SUIT_SIGNS}-]+", text)
    return [word for word in found if word not in _FILLERS]


def _card_sign(character: str) -> str:
    """Unicode has a picture of each card, with a knight between the jack and the queen."""
    place = ord(character) % 16
    if "🂡" <= character <= "🃞" and place not in (0, 12, 15):
        return f" {RANKS[place - 1 - (place > 12)]} "
    return character


def _cards(words: list[str], wanted: int, others: Collection[str]) -> list[str]:
    """In a hand given in words, "a" is the article; beside letters it is an ace."""
    spelled = [word.isalpha() and len(word) > 2 for word in words if word != "a"]
    in_words = any(spelled) and (all(spelled) or len(words) > wanted) and words[-1] != "a"
    words = _counted_out([word for word in words if word != "a" or not in_words], _RANKS)
    with_suits, without = (
        [letter for word in words for letter in _indices(word, suits, alone=len(words) == 1)] for suits in (True, False)
    )
    indices = without if len(with_suits) != wanted == len(without) else with_suits
    return [_rank(index, {*others, *_letters_in(words)}) for index in indices]


def _indices(word: str, with_suits: bool, alone: bool) -> list[str]:
    if word in _RANKS:
        return [_RANKS[word]]
    found = _split(word, with_suits or len(word) < 3) or _split(word)
    if not found or (len(found) > 1 and word.isdigit() and not alone):  # among other cards, 25 is a slip
        advice = "for the TV game add --rules tv" if word in LARGE_TILES else "use A, 2 to 10, J, Q and K"
        raise _NoCardError(f"{quoted(word)} is not a card; {advice}.")
    return found


def _split(word: str, with_suits: bool = True) -> list[str]:
    """The indices of cards typed with no space. D and H after a rank are always suits among English cards."""
    if re.fullmatch(f"(?:{_SHORT_CARD})+", word):
        return re.findall(_SHORT_CARD, word)
    card = _ANY_CARD + ("[cdhs]?" if with_suits else "[cs]?")
    found = re.findall(card, word) if re.search(_FOREIGN, word) and re.fullmatch(f"(?>{card})+", word) else []
    letters = {_LETTERS[index] for index in found if index in _LETTERS and index not in "a1"}
    return found if any(letters <= pack.keys() for pack in PACKS.values()) else []  # "red" is no three cards


def _letters_in(words: list[str]) -> set[str]:
    """Those that tell which pack this is. Anyone may type A, J, Q or K for a card of any pack."""
    indices = {index for word in words for index in _split(word) or [word]}
    return {_LETTERS[index] for index in (indices & _LETTERS.keys()) - set("ajqk")}


def _rank(index: str, others: set[str]) -> str:
    if index not in _LETTERS:
        return "10" if index == "t" else index.upper()
    rank, *more = ranks_of(_LETTERS[index], others)
    if more:
        raise BadInputError("V is the jack in a French pack and the queen in a Dutch one; type J or Q in its place.")
    return rank


def _tiles(words: list[str], rules: RuleSet) -> list[str]:
    text = " ".join(_counted_out([word for word in words if word != "a"], _TILES))
    text = text.replace("twenty five", "25").replace("seventy five", "75")
    if len(text.split()) > rules.hand_size:
        text = text.replace("one hundred", "100")
    tiles = [_TILES.get(word, word) for word in text.split()]
    for tile in tiles:
        if tile not in rules.pack:
            raise BadInputError(f"{quoted(tile)} is not a tile; use 1 to 10, 25, 50, 75 and 100.")
    return tiles


def _counted_out(words: list[str], names: dict[str, str]) -> list[str]:
    """Turns "two jacks" into "jack jack"."""
    singulars = {plural_of(name): name for name in names if name.isalpha()}
    counted: list[str] = []
    for word in words:
        count = number_from(counted[-1]) if counted and word in singulars else None
        if count is not None and count < 10:
            counted[-1:] = [singulars[word]] * count
        else:
            counted.append(word)
    return counted

"""From a working's text to the tokens that the grammar reads, and how much was guessed on the way."""

from dataclasses import dataclass
from itertools import islice

from companion.working.limits import NoRulingError
from companion.working.text.asides import without_asides, without_heading
from companion.working.text.chatter import without_chatter
from companion.working.text.corrections import corrected, with_a_star_as_sorry
from companion.working.text.token_cleanup import settled, trimmed, with_letters_settled, with_neighbours
from companion.working.text.tokens import Token, tokens_of
from companion.working.text.vocabulary import ARROWS, NUMBERS, PAUSES, PLAIN_FILLERS, VERBS, Kind
from companion.working.verdict import Unread

_MOST_TELLINGS = 8
_LOOSE = (Kind.UNKNOWN, Kind.REMARK, Kind.SORRY, Kind.HESITATION, Kind.AFRESH, Kind.BECAUSE, Kind.THEM)


@dataclass(frozen=True, slots=True)
class Telling:
    """One way to take the text. There are several only where the player corrected it."""

    tokens: list[Token]  # with one END after them
    is_plain: bool  # no turn of phrase in it had to be guessed at, so a failure is the player's own
    needs_proof: bool  # it stands only if a last total or the player's aim bears it out
    unknown: Token | None  # the first word that may have mattered, and was skipped or respelt


def tellings_of(working: str, target: int, aim: int) -> list[Telling]:
    found, was_rewritten = tokens_of(working, target)
    found = with_letters_settled(found, working)
    is_plain = not was_rewritten and all(map(_is_plain_word, without_asides(found)))
    heard = without_chatter(found)
    unknown = next((token for token in heard if token.kind is Kind.UNKNOWN or token.is_respelt), None)
    tokens = settled([token for token in heard if token.kind is not Kind.UNKNOWN])
    is_plain = is_plain and _is_plain_phrasing(tokens)
    if not trimmed(tokens) and (unknown := next((token for token in found if token.kind is Kind.UNKNOWN), None)):
        raise unknown_word(unknown, working)
    end = Token(Kind.END, "", len(working), len(working))
    starred = with_a_star_as_sorry(tokens)
    is_plain = is_plain and not starred
    ways = [
        *islice(corrected(tokens), _MOST_TELLINGS),
        *((way, False) for way, _ in islice(corrected(starred), bool(starred))),
    ]
    return [
        Telling([*trimmed(without_heading(trimmed(way), aim)), end], is_plain, bool(unknown) or not is_obvious, unknown)
        for way, is_obvious in ways
    ]


def unknown_word(token: Token, working: str) -> NoRulingError:
    return NoRulingError("unreadable", Unread("word", working[token.start : token.end]), (token.start, token.end))


def _is_plain_word(token: Token) -> bool:
    if token.kind is Kind.FILLER:
        return token.text in PLAIN_FILLERS or not token.is_word
    return token.kind not in _LOOSE and not token.is_respelt


def _is_plain_phrasing(tokens: list[Token]) -> bool:
    has_verb = False  # in this phrase
    for at, (before, token, after) in enumerate(with_neighbours(tokens)):
        has_verb = (
            token.text in VERBS or token.kind is Kind.PAIR or (has_verb and token.kind not in (*PAUSES, Kind.EQUALS))
        )
        ahead = [one.kind for one in tokens[at + 1 : at + 6]]
        starts_a_sum = after.kind in (*NUMBERS, Kind.THAT, Kind.OPEN)
        match token.kind:
            case Kind.AND if (
                starts_a_sum and not has_verb and not (before.text in ("hundred", "thousand") and after.is_word)
            ):
                return False  # it may add, start a step, or only name two cards
            case Kind.FROM | Kind.BY if not has_verb:
                return False  # it may say how a number was made
            case Kind.FROM if _leads_to_an_operation(tokens[at + 1 : at + 8]):
                return False
            case Kind.BREAK if token.text == "(":
                return False
            case Kind.AS if before.kind is not Kind.CARD:
                return False
            case Kind.OPEN if (
                token.gap == 1 and before.kind in (*NUMBERS, Kind.POSTFIX, Kind.AFFIX) and before.op != "sqrt"
            ):
                return False  # it may multiply or explain
            case Kind.INFIX if token.text in ("take", "taking") and not {Kind.FROM, Kind.AWAY} & set(ahead):
                return False  # it may subtract or pick up
            case Kind.EQUALS if token.text in ARROWS and ahead[:2] == [Kind.DIGITS, Kind.EQUALS]:
                return False  # the next arrow may stand for an operation
            case Kind.EQUALS if (
                before.kind in PAUSES and token.is_word and _leads_to_an_operation(tokens[at + 1 : at + 8])
            ):
                return False  # it may give a total or explain a number
    return True


def _leads_to_an_operation(tokens: list[Token]) -> bool:
    return bool(next((token.op for token in tokens if token.kind not in (*NUMBERS, Kind.AND)), None))

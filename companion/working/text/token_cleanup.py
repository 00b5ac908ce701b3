"""Settles the words whose meaning depends on a neighbour, and drops those that mean nothing."""

from collections.abc import Iterator
from dataclasses import replace

from companion.working.parse.expression import ON_ONE_NUMBER
from companion.working.text.asides import without_asides
from companion.working.text.numbers import well_formed
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import ARROWS, NUMBERS, PAUSES, Kind

_NOTHING = Token(Kind.BREAK, "", 0, 0)
_BETWEEN_PHRASES = ("on", "in", "got", "did", "do", "use", "used", "took", "have", "had")
_AFTER_AN_ARTICLE = ("total", "result", "half of", "final", "spare", "number", "card", "running total")
_TALK = (Kind.FILLER, Kind.REMARK, Kind.UNKNOWN, Kind.SORRY, Kind.HESITATION)


def with_letters_settled(tokens: list[Token], working: str) -> list[Token]:
    return [token for three in with_neighbours(tokens) if (token := _settle_letters(*three, working))]


def settled(tokens: list[Token]) -> list[Token]:
    """The tokens that matter."""
    tokens = _with_verbs_settled(list(without_asides(tokens)))
    tokens = [token for token in tokens if token.kind is not Kind.FILLER]
    for settle in (_settle_ordinal, _settle_word, _settle_word):
        tokens = [token for three in with_neighbours(tokens) if (token := settle(*three))]
    return _with_longer_phrases(_with_asides_unbracketed(tokens))


def trimmed(tokens: list[Token]) -> list[Token]:
    tokens = list(tokens)
    while tokens and (tokens[0].kind in (*PAUSES, Kind.EQUALS, Kind.AND, Kind.BECAUSE) or tokens[0].text == ":"):
        del tokens[0]
    while tokens and tokens[-1].kind in (*PAUSES, Kind.AND) and tokens[-1].text != "and":
        del tokens[-1]
    if tokens[-2:-1] and tokens[-1].text == "!" and tokens[-2].is_word and any(t.op and t.is_word for t in tokens):
        del tokens[-1]  # it ends a sentence
    return tokens


def _with_verbs_settled(tokens: list[Token]) -> list[Token]:
    """Some fillers mean something in one place: "took 5 off", "16 using 8 and 2", "add it on 159"."""
    done = []
    for at, (before, token, after) in enumerate(with_neighbours(tokens)):
        if token.text == "took" and {Kind.FROM, Kind.AWAY} & {one.kind for one in tokens[at + 1 : at + 5]}:
            token = replace(token, kind=Kind.INFIX, op="-", text="take")
        elif token.text == "using" and before.kind in (*NUMBERS, Kind.THAT, Kind.POSTFIX) and after.kind in NUMBERS:
            token = replace(token, kind=Kind.BECAUSE)
        elif token.kind is Kind.FILLER and after.kind in NUMBERS and _is_between_phrases(tokens, at):
            token = replace(token, kind=Kind.COMMA, text=",")
        done.append(token)
    return done


def _is_between_phrases(tokens: list[Token], at: int) -> bool:
    earlier = (token.kind for token in reversed(tokens[max(0, at - 4) : at]) if token.kind is not Kind.FILLER)
    before = next(earlier, None)
    if tokens[at].text == "again":
        return before in (Kind.AFFIX, Kind.POSTFIX)
    return tokens[at].text in _BETWEEN_PHRASES and before in (*NUMBERS, Kind.THAT)


def _with_asides_unbracketed(tokens: list[Token]) -> list[Token]:
    """A bracket that holds several steps is no part of a sum: "minus 3 (8 / 8 = 1, 10 - 1 = 9, root 9 = 3)"."""
    tokens, opened = list(tokens), []
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened.append(at)
        elif token.kind is Kind.CLOSE and opened:
            start = opened.pop()
            kinds = [one.kind for one in tokens[start:at]]
            if tokens[start].gap and Kind.EQUALS in kinds and (Kind.COMMA in kinds or Kind.BREAK in kinds):
                tokens[start], tokens[at] = replace(tokens[start], kind=Kind.BREAK), replace(token, kind=Kind.BREAK)
    return tokens


def with_neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False)


def _settle_letters(before: Token, token: Token, after: Token, working: str) -> Token | None:
    if token.text in ("ah", "as") and any(sign.op and not sign.is_word for sign in (before, after)):
        return replace(token, kind=Kind.CARD, card="A", text="a")  # with its suit
    if token.text == "!" and before.kind in _TALK and (before.is_word or before.kind is Kind.REMARK):
        return replace(token, kind=Kind.BREAK, op=None)  # "Got it!"
    if token.text == "!" and (before.number or 0) > 100 and after.gap and after.kind in _TALK:
        return replace(token, kind=Kind.BREAK, op=None)  # "I've got 864! You do..."
    if token.text == "-" and token.gap and after.gap and _starts_a_phrase(after, working[token.start]):
        return replace(token, kind=Kind.COMMA, op=None)  # a dash
    is_a_verb = token.kind is Kind.POSTFIX and token.text.endswith("ed") and before.kind in (*_TALK, *PAUSES, Kind.AND)
    if is_a_verb and (after.text in ("the", "my", "it", "that") or (before.text == "i" and after.kind in NUMBERS)):
        return replace(token, kind=Kind.AFFIX)  # "I squared the 3"
    if token.text == "and" and after.text == "the":
        return replace(token, text="&")  # "a hundred and the five" is not 105
    return None if token.text == "a" and after.gap and _is_article(working[token.start], after) else token


def _starts_a_phrase(token: Token, dash: str) -> bool:
    if dash == "—" and token.is_word and token.kind not in NUMBERS:
        return True
    if token.kind is Kind.FILLER:
        return token.text in ("i", "we", "done", "exactly", "that's it", "got it")
    return token.kind in _TALK or (token.is_word and token.kind in (*PAUSES, Kind.INFIX, Kind.EQUALS, Kind.AND))


def _is_article(letter: str, after: Token) -> bool:
    if after.kind is Kind.DIGITS:
        return after.gap == 1 and (letter == "a" or after.number not in (1, 11))
    if after.kind in (Kind.UNKNOWN, Kind.REMARK):
        return letter == "a"
    before_a_noun = after.kind in (Kind.NUMBER_WORD, Kind.CARD, Kind.PREFIX) or after.text in _AFTER_AN_ARTICLE
    return before_a_noun and after.is_word


def _settle_ordinal(before: Token, token: Token, after: Token) -> Token | None:
    """⁵√, "the fifth root" and "to the fifth" all name a 5, but "the second jack" names no 2."""
    names_a_degree = token.kind is Kind.ORDINAL or (_is_raised(token) and not _ends_a_number(before, token))
    if names_a_degree and after.op == "sqrt":
        return None
    if token.op == "sqrt" and before.kind is Kind.ORDINAL:
        return replace(token, op="root", number=before.number, start=before.start)
    if token.text == "power of" and before.kind is Kind.ORDINAL:
        return replace(token, kind=Kind.PREFIX, number=before.number, start=before.start)
    if token.op == "sqrt" and _is_raised(before):
        return replace(token, number=before.number)
    if token.kind is Kind.ORDINAL:
        return replace(token, kind=Kind.DIGITS) if before.op == "^" and after.kind not in NUMBERS else None
    if token.text == "power" and before.kind in (Kind.ORDINAL, *NUMBERS) and after.kind not in (*NUMBERS, Kind.OPEN):
        return None if before.kind is Kind.ORDINAL or before.is_word else token
    return token


def _is_raised(token: Token) -> bool:
    return token.kind is Kind.POSTFIX and token.text.isdigit()


def _ends_a_number(before: Token, token: Token) -> bool:
    return token.gap == 0 and before.kind in (*NUMBERS, Kind.CLOSE, Kind.POSTFIX)


def _settle_word(before: Token, token: Token, after: Token) -> Token | None:
    match token.kind:
        case Kind.AFFIX if token.op == "sqrt" and token.number and not _is_raised(before):
            return replace(token, op="root")
        case Kind.THAT if after.text == ":" and token.text in ("answer", "result", "total"):
            return replace(token, kind=Kind.EQUALS)
        case Kind.ALL if (
            before.kind in (Kind.INFIX, Kind.AFFIX) and _wants_a_number(before) and after.kind not in NUMBERS
        ):
            return replace(token, kind=Kind.THAT)  # "times the whole thing by 6"
        case Kind.ALL if before.kind in PAUSES and after.kind is Kind.EQUALS:
            return None  # "all I could get was 729"
        case Kind.THAT if before.kind is Kind.EQUALS and after.kind in NUMBERS:
            return None  # "giving a total of 432"
        case Kind.THAT if after.kind is Kind.EQUALS and not _wants_a_number(before):
            return None  # "that makes 720"
        case Kind.THAT if after.kind is Kind.THAT or (after.kind in NUMBERS and token.text in ("that", "this")):
            return token if before.kind in (Kind.TO, Kind.FROM) and after.kind in NUMBERS else None  # "add that 9"
        case Kind.EQUALS if after.kind is Kind.EQUALS and token.is_word:
            return None
        case Kind.EQUALS if token.text in ARROWS and after.kind in (Kind.INFIX, Kind.POSTFIX):
            return replace(token, kind=Kind.COMMA)  # "16 → ×10"
        case Kind.INFIX if token.text == ":" and before.kind in (Kind.EQUALS, *PAUSES):
            return None
        case Kind.INFIX if token.text == ":" and (before.is_word or (after.gap and not token.gap)):
            return replace(token, kind=Kind.COMMA, op=None)  # otherwise it divides
        case Kind.COMMA if token.text in ("…", "...") and before.is_word and _are_one_number(before, after):
            return None
        case Kind.AWAY if after.kind in (*NUMBERS, Kind.THAT):
            return replace(token, kind=Kind.FROM, op="-")  # "take 5 off that"
        case Kind.NUMBER_WORD if token.text == "oh" and before.kind is not Kind.NUMBER_WORD:
            return None
        case Kind.INFIX if token.text == "-" and _is_a_hyphen(before, token, after):
            return None
    return token


def _with_longer_phrases(tokens: list[Token]) -> list[Token]:
    """As in "four seventy-fives", "square it twice" and sqrt[3]{64}."""
    done: list[Token] = []
    for token in tokens:
        match done[-4:], token:
            case [*_, many, tens], Token(Kind.PLURAL, number=int(units)) if (
                many.kind in NUMBERS and tens.is_word and tens.number in range(20, 100, 10) and units < 10
            ):
                token = replace(token, number=(tens.number or 0) + units, start=done.pop().start)
            case recent, Token(text="twice") if free := [one.op for one in recent[-2:] if one.op in ON_ONE_NUMBER]:
                token = replace(token, kind=Kind.POSTFIX, op=free[-1], number=None)
            case [Token(op="sqrt") as root, Token(text="["), Token(Kind.DIGITS) as degree, Token(text="]")], Token(
                Kind.OPEN
            ):
                done[-4:] = [replace(root, op="root", number=degree.number)]
        done.append(token)
    return done


def _wants_a_number(token: Token) -> bool:
    is_an_operation = token.op is not None and token.kind not in (Kind.POSTFIX, Kind.AND) and token.text != "factorial"
    return is_an_operation or token.kind in (Kind.TO, Kind.AWAY)


def _is_a_hyphen(before: Token, token: Token, after: Token) -> bool:
    """As in "ninety-two" and "seven-twenty", but not "ten-five"."""
    return not token.gap and not after.gap and _are_one_number(before, after)


def _are_one_number(before: Token, after: Token) -> bool:
    if before.kind is not Kind.NUMBER_WORD or after.kind not in (Kind.NUMBER_WORD, Kind.PLURAL) or after.number is None:
        return False
    return after.text == "oh" or before.text == "oh" or well_formed([before.number or 0, after.number]) is not None

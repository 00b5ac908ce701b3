"""Settles the words whose meaning depends on a neighbour, and drops those that mean nothing."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game.cards import values_of
from companion.working.parse.expression import ON_ONE_NUMBER
from companion.working.text.numbers import well_formed
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, PAUSES, PLAIN_FILLERS, SOUND_ALIKES, TALK, Kind

_NOTHING = Token(Kind.BREAK, "", 0, 0)
_AFTER_AN_ARTICLE = ("total", "result", "half of", "running total")
_TALK = (*TALK, Kind.SORRY, Kind.HESITATION)


def with_letters_settled(tokens: list[Token], working: str) -> list[Token]:
    threes = _with_neighbours([*_without_notes(tokens)])
    return [token for three in threes if (token := _settle_letters(*three, working))]


def _without_notes(tokens: list[Token]) -> Iterator[Token]:
    """Drops a note on which card a number was, as the companion's own steps have: "is 88, using the queen"."""
    end = 0
    for at, token in enumerate(tokens):
        if [one.text for one in tokens[at : at + 3]] == [",", "using", "the"] and (note := tokens[at + 3 : at + 5]):
            values = values_of(note[0].card) if note[0].card else (note[0].number or 0,)
            is_whole = all(one.kind in (*PAUSES, Kind.EQUALS) for one in note[1:])
            end = at + 4 if is_whole and any(one.number in values for one in tokens[:at][-12:]) else end
        if at >= end:
            yield token


def settled(tokens: list[Token]) -> list[Token]:
    """The tokens that matter, with an END after them."""
    end = tokens[-1].end if tokens else 0
    tokens = list(_without_talk([*tokens, Token(Kind.END, "", end, end)]))
    for settle in (_settle_ordinal, _settle_word, _settle_word):
        tokens = [token for three in _with_neighbours(tokens) if (token := settle(*three))]
    *tokens, last = _with_longer_phrases(tokens)
    while tokens and tokens[0].text not in SOUND_ALIKES and tokens[0].kind in (*PAUSES, Kind.EQUALS, Kind.AND):
        del tokens[0]
    while tokens and tokens[-1].kind in (*PAUSES, Kind.AND) and tokens[-1].text != "and":
        last = replace(last, after_talk=tokens.pop().after_talk)
    if tokens[-2:-1] and tokens[-1].text == "!" and tokens[-2].is_word and any(t.op and t.is_word for t in tokens):
        del tokens[-1]  # it ends a sentence
    match [token for token in tokens if token.text != "!"][-2:]:
        case [Token(Kind.EQUALS), Token(Kind.DIGITS, number=int(total)) as final] if total > 12:
            del tokens[tokens.index(final) + 1 :]  # "= 967!" is a cheer, but "= 6!" may well be a factorial
    return [*tokens, last]


def _without_talk(tokens: list[Token]) -> Iterator[Token]:
    """Talk between two numbers keeps them apart, as a pause would."""
    last, talk = _NOTHING, list[Token]()
    for token in tokens:
        if token.kind in TALK and token.text not in SOUND_ALIKES:
            talk.append(token)
            continue
        has_article = bool(talk) and talk[-1].text.split()[0] in ("the", "my", "other")
        after_talk = any(one.text not in PLAIN_FILLERS for one in talk)
        is_one_number = _are_one_number(last, token) and not (has_article or after_talk)
        if talk and last.kind in (*NUMBERS, Kind.POSTFIX, Kind.PLURAL) and token.kind in NUMBERS and not is_one_number:
            yield replace(talk[0], kind=Kind.COMMA)
        last, talk = replace(token, has_article=has_article, after_talk=after_talk), []
        yield last


def _with_neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False)


def _settle_letters(before: Token, token: Token, after: Token, working: str) -> Token | None:
    if token.text in ("ad", "ah", "as") and any(sign.op and not sign.is_word for sign in (before, after)):
        return replace(token, kind=Kind.CARD, card="A", text="a")  # with its suit
    if token.text == "!" and before.kind in (*_TALK, Kind.UNIT, Kind.NEED, Kind.PLURAL) and before.text not in "♠♣♥♦":
        return replace(token, kind=Kind.BREAK, op=None)  # "Got it!"
    if token.text == "-" and token.gap and after.gap and _starts_a_phrase(after, working[token.start]):
        return replace(token, kind=Kind.COMMA, op=None)  # a dash
    is_a_verb = token.kind is Kind.POSTFIX and token.text.endswith("ed") and before.kind in (*_TALK, *PAUSES, Kind.AND)
    if is_a_verb and (after.text in ("the", "my", "it", "that") or (before.text == "i" and after.kind in NUMBERS)):
        return replace(token, kind=Kind.AFFIX)  # "I squared the 3"
    if token.text == "two" and after.text == "the" and before.kind in NUMBERS and not _are_one_number(before, token):
        return replace(token, kind=Kind.TO, op="^", number=None, text="to the")  # misheard
    if token.text == "and" and after.text == "the":
        return replace(token, text="&")  # "a hundred and the five" is not 105
    if token.text == "a" and after.text in ("hundred", "thousand"):
        return replace(token, kind=Kind.NUMBER_WORD, text="one", number=1, card=None)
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
    if after.kind in (*TALK, Kind.UNIT) and after.is_word:
        return letter == "a"
    before_a_noun = after.kind in (Kind.NUMBER_WORD, Kind.CARD, Kind.PREFIX) or after.text in _AFTER_AN_ARTICLE
    return before_a_noun and after.is_word


def _settle_ordinal(before: Token, token: Token, after: Token) -> Token | None:
    """⁵√, "the fifth root" and "to the fifth" all name a 5, but "the second jack" names no 2."""
    ends_a_number = token.gap == 0 and before.kind in (*NUMBERS, Kind.CLOSE, Kind.POSTFIX)
    if after.op == "sqrt" and (token.kind is Kind.ORDINAL or (_is_raised(token) and not ends_a_number)):
        return None
    if token.op == "sqrt" and before.kind is Kind.ORDINAL:
        return replace(token, op="root", number=before.number, start=before.start)
    if token.text == "power of" and before.kind is Kind.ORDINAL:
        return replace(token, kind=Kind.PREFIX, number=before.number, start=before.start)
    if token.op == "sqrt" and _is_raised(before):
        return replace(token, number=before.number)
    if token.kind is Kind.ORDINAL:
        return replace(token, kind=Kind.DIGITS) if before.op == "^" and not after.card else None
    if token.text == "power" and before.kind in (Kind.ORDINAL, *NUMBERS) and after.kind not in (*NUMBERS, Kind.OPEN):
        return None if before.kind is Kind.ORDINAL or before.is_word else token
    return token


def _is_raised(token: Token) -> bool:
    return token.kind is Kind.POSTFIX and token.text.isdigit()


def _settle_word(before: Token, token: Token, after: Token) -> Token | None:
    match token.kind:
        case Kind.AFFIX if token.op == "sqrt" and token.number and not _is_raised(before):
            return replace(token, op="root")
        case Kind.THAT if after.kind is Kind.EQUALS and not _wants_a_number(before):
            return None  # "that makes 720"
        case Kind.EQUALS if after.kind is Kind.EQUALS and token.is_word and token.text != "for":
            return None
        case Kind.INFIX if token.text == ":" and (before.is_word or after.gap > token.gap):
            return replace(token, kind=Kind.COMMA, op=None)  # otherwise it divides
        case Kind.COMMA if token.text in ("…", "...") and before.is_word and _are_one_number(before, after):
            return None
        case Kind.TO if token.op == after.op == "^":
            return None
        case Kind.AWAY if after.kind in (*NUMBERS, Kind.THAT):
            return replace(token, kind=Kind.FROM, op="-")  # "take 5 off that"
        case Kind.NUMBER_WORD if token.text == "oh" and before.kind not in (Kind.NUMBER_WORD, Kind.AFFIX):
            return None
        case Kind.NUMBER_WORD if token.text == "one" and after.card and before.kind not in (*NUMBERS, Kind.EQUALS):
            return None  # "one ace"
        case Kind.INFIX if token.text == "-" and not (token.gap or after.gap) and _are_one_number(before, after):
            return None  # "ninety-two", but not "ten-five"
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
            case _, Token(Kind.INFIX) if token.text.startswith("of "):  # "ten of those"
                done.append(token)
                token = replace(token, kind=Kind.THAT, op=None, text="it")
        done.append(token)
    return done


def _wants_a_number(token: Token) -> bool:
    is_an_operation = token.op is not None and token.kind not in (Kind.POSTFIX, Kind.AND) and token.text != "factorial"
    return is_an_operation or token.kind in (Kind.TO, Kind.AWAY)


def _are_one_number(before: Token, after: Token) -> bool:
    if before.kind is not Kind.NUMBER_WORD or after.kind not in (Kind.NUMBER_WORD, Kind.PLURAL) or after.number is None:
        return False
    return after.text == "oh" or before.text == "oh" or well_formed([before.number or 0, after.number]) is not None

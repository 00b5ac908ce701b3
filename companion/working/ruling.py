"""From a working to its verdict. The parser rules on what is plain, and the rest is followed by its numbers."""

from dataclasses import replace
from itertools import pairwise

from companion.game.cards import values_of
from companion.game.round import Round
from companion.working.check.outcome import as_it_stands, has_words
from companion.working.follow.search import follow
from companion.working.limits import Effort, NoRulingError
from companion.working.text.corrections import corrected
from companion.working.text.token_cleanup import settled, with_letters_settled
from companion.working.text.tokens import Token, has, tokens_of, unknown_word
from companion.working.text.vocabulary import NUMBERS, OPERATORS, PAUSES, PLAIN_FILLERS, Kind
from companion.working.verdict import Unread, Verdict

_LOOSE = (Kind.UNKNOWN, Kind.NEED, Kind.NOT, Kind.UNIT, Kind.HINT, Kind.BECAUSE, Kind.THEM, Kind.FILLER)


def rule_on(round: Round, working: str, aim: int, so_far: bool) -> Verdict:
    """A correction stands if it reaches the aim or ends on a total. The obvious one also stands for the time being."""
    try:
        tokens = with_letters_settled(tokens_of(working), working)
    except NoRulingError as error:
        return error.verdict(round)
    verdicts, effort = [], Effort()
    for kept, is_obvious in corrected(tokens):
        verdict = _ruling(kept, round, working, aim, effort)
        verdict = verdict if kept is tokens else replace(verdict, is_guess=True)
        if verdict.value == aim:
            return verdict
        is_doubtful = verdict.is_guess and not verdict.is_confirmed
        is_sure = verdict.valid and (is_obvious if so_far else kept is tokens and not verdict.loose_ends)
        verdicts.append(_asked(verdict) if is_doubtful and not is_sure else verdict)
    return next((verdict for verdict in verdicts if verdict.valid), verdicts[0])


def _ruling(tokens: list[Token], round: Round, working: str, aim: int, effort: Effort) -> Verdict:
    """Only a plain working is ever refused. Any other is accepted, or asked about."""
    written, in_plain_words = settled(tokens), all(map(_is_plain_word, tokens))
    parsed, is_loose = as_it_stands(written, round, working, aim, effort)
    if parsed.value == aim and not parsed.loose_ends:
        return replace(parsed, is_guess=not in_plain_words)
    if _is_a_list(tokens, round):
        return _asked(parsed)
    is_plain = in_plain_words and not (parsed.is_guess or is_loose)
    if (is_plain and _is_final(parsed, written)) or (in_plain_words and parsed.problem == "too_large"):
        return parsed
    followed = follow(written, round, aim, effort)
    if not in_plain_words and followed.value != aim and (word := _doubtful_word(tokens, followed)):
        return unknown_word(working, word.start, word.end, word.text * word.is_respelt).verdict(round)
    is_better = (has_words(written) or not is_plain) and _is_better(followed, parsed, is_plain)
    if followed.value == aim or is_better or not in_plain_words:
        return followed
    if is_plain or parsed.valid or parsed.readings:
        return parsed
    return _asked(parsed) if parsed.failing_step else followed


def _is_final(parsed: Verdict, tokens: list[Token]) -> bool:
    """Words may yet reach the aim, with their operations in another order, or with "and then" joining two results."""
    if parsed.loose_ends:
        return parsed.valid and ("and", "then") not in pairwise(token.text for token in tokens)
    return parsed.valid and (parsed.is_confirmed or len(parsed.steps) < 3 or not has_words(tokens))


def _is_better(followed: Verdict, parsed: Verdict, is_plain: bool) -> bool:
    """Of two readings that both miss the aim. A refusal gives way to one that gets past the step that it blames."""
    if parsed.valid or parsed.readings:
        return followed.is_confirmed and not parsed.is_confirmed
    if followed.valid:
        return followed.is_confirmed or not is_plain or parsed.problem in ("unavailable_number", "unreadable")
    return followed.span is not None and followed.span[0] > (parsed.span or (0, 0))[1]


def _asked(verdict: Verdict) -> Verdict:
    fault = Unread("phrasing") if verdict.valid else verdict.fault
    return replace(verdict, value=None, problem="unreadable", fault=fault, is_guess=True, is_confirmed=False)


def _is_a_list(tokens: list[Token], round: Round) -> bool:
    """As in "six, eight, queen" and "the six and the four", which name cards and do nothing with them."""
    cards = [token for token in tokens if token.kind in NUMBERS]
    if any(token.kind not in (*NUMBERS, Kind.COMMA, Kind.AND) and token.text != "the" for token in tokens):
        return False
    are_named = has(tokens, Kind.AND) and any(one.text == "the" and card.number for one, card in pairwise(tokens))
    values = {None, *(value for card in round.hand for value in values_of(card))}
    return (are_named or (len(cards) > 2 and has(tokens, Kind.COMMA))) and {card.number for card in cards} <= values


def _doubtful_word(tokens: list[Token], followed: Verdict) -> Token | None:
    """An unknown word that may have been an operation: one within a step, or after results that it may join."""
    pauses = [-1, *(at for at, token in enumerate(tokens) if token.kind in PAUSES), len(tokens)]
    is_one_word = not has(tokens, *NUMBERS) or sum(one.kind is Kind.UNKNOWN or one.is_respelt for one in tokens) == 1
    for start, end in pairwise(pauses) if followed.valid or (is_one_word and not followed.failing_step) else ():
        phrase, is_last = tokens[start + 1 : end], not has(tokens[end:], *NUMBERS, *OPERATORS)
        is_a_step = has(phrase, *OPERATORS) or sum(token.kind in NUMBERS for token in phrase) > 1
        may_join = is_last and (followed.loose_ends or not has(tokens, *NUMBERS))
        for token in phrase if may_join or (is_a_step and not followed.is_confirmed) else ():
            is_unknown = token.kind is Kind.UNKNOWN or (token.kind is Kind.THEM and may_join)
            if token.is_respelt or (is_unknown and token.is_word):
                return token
    return None


def _is_plain_word(token: Token) -> bool:
    return token.text in PLAIN_FILLERS or not (token.kind in _LOOSE or token.is_respelt)

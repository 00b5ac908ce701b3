"""From a working to its verdict. The parser rules on what is plain, and the rest is followed by its numbers."""

from dataclasses import replace
from itertools import pairwise

from companion.game.cards import values_of
from companion.game.round import Round
from companion.working.check.outcome import as_it_stands, has_words, unread
from companion.working.follow.search import follow
from companion.working.limits import Effort, NoRulingError
from companion.working.text.corrections import corrected
from companion.working.text.token_cleanup import settled, with_letters_settled, with_neighbours
from companion.working.text.tokens import Token, has, tokens_of, unknown_word
from companion.working.text.vocabulary import ARROWS, NUMBERS, OPERATORS, PAUSES, PLAIN_FILLERS, TAKING, VERBS, Kind
from companion.working.verdict import Unread, Verdict

_LOOSE = (Kind.UNKNOWN, Kind.NEED, Kind.NOT, Kind.UNIT, Kind.HINT, Kind.BECAUSE, Kind.THEM, Kind.FILLER)


def rule_on(round: Round, working: str, declared: int | None) -> Verdict:
    """A correction stands if it reaches the aim, or else if it is the obvious one or ends on a total."""
    aim = round.target if declared is None else declared
    try:
        tokens = with_letters_settled(tokens_of(working), working)
    except NoRulingError as error:
        return unread(error, round)
    verdicts, effort = [], Effort()
    for kept, is_obvious in corrected(tokens):
        verdict = _ruling(kept, round, working, aim, effort)
        if kept is not tokens:
            verdict = replace(verdict, is_guess=True) if verdict.valid else _asked(verdict)
        if verdict.value == aim:
            return verdict
        verdicts.append(verdict if is_obvious or verdict.is_confirmed else _asked(verdict))
    return next((verdict for verdict in verdicts if verdict.valid), verdicts[0])


def _ruling(tokens: list[Token], round: Round, working: str, aim: int, effort: Effort) -> Verdict:
    """Only a plain working is ever refused. Any other is accepted, or asked about."""
    written = settled(tokens)
    parsed, in_plain_words = as_it_stands(written, round, working, aim, effort), all(map(_is_plain_word, tokens))
    if parsed.value == aim and not parsed.loose_ends:
        return replace(parsed, is_guess=not in_plain_words)
    if _is_a_list(tokens, round):
        return _asked(parsed)
    is_plain = in_plain_words and not parsed.is_guess and not _has_a_loose_phrase(written)
    if (is_plain and _is_final(parsed, written)) or (in_plain_words and parsed.problem == "too_large"):
        return parsed
    followed = follow(settled(tokens, is_loose=True), round, aim, effort)
    if followed.value == aim:
        return followed
    if not in_plain_words:
        word = _doubtful_word(tokens, followed)
        return unread(unknown_word(working, word.start, word.end), round) if word else followed
    if (has_words(written) or not is_plain) and _is_better(followed, parsed, is_plain):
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
    if parsed.valid:
        return followed.valid and followed.loose_ends < parsed.loose_ends and (parsed.is_guess or followed.is_confirmed)
    if parsed.readings:
        return followed.is_confirmed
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


def _has_a_loose_phrase(tokens: list[Token]) -> bool:
    has_verb = False  # in this phrase
    for at, (before, token, after) in enumerate(with_neighbours(tokens)):
        is_a_verb = token.text in VERBS or token.kind is Kind.PAIR
        has_verb = is_a_verb or (has_verb and token.kind not in (*PAUSES, Kind.EQUALS))
        ahead = tokens[at + 1 : at + 8]
        next_word = next((one.kind for one in ahead if one.kind not in (*NUMBERS, Kind.AND)), None)
        match token.kind:
            case Kind.AND:  # it may add, start a step, or only name two cards
                is_in_a_number = before.text in ("hundred", "thousand") and after.is_word
                is_loose = after.kind in (*NUMBERS, Kind.THAT, Kind.OPEN) and not (has_verb or is_in_a_number)
            case Kind.FROM | Kind.BY:  # it may say how a number was made
                is_loose = not has_verb or (token.kind is Kind.FROM and next_word in OPERATORS)
            case Kind.INFIX:  # it may be for the numbers before it, and "take" may only pick one up
                picks_up = token.text in TAKING and not has(ahead[:5], Kind.FROM, Kind.AWAY)
                is_loose = picks_up or (token.is_word and after.kind in PAUSES)
            case Kind.CARD:  # the number after it may be its value, or a total
                is_loose = after.kind in (Kind.COMMA, Kind.OPEN) and ahead[1].number in values_of(token.card or "")
            case Kind.AFFIX:  # "double five" may be 55
                is_loose = token.op == "*" and before.kind in (*NUMBERS, Kind.EQUALS)
            case Kind.OPEN:  # it may multiply or explain
                is_loose = (
                    token.gap == 1 and before.kind in (*NUMBERS, Kind.POSTFIX, Kind.AFFIX) and before.op != "sqrt"
                )
            case Kind.EQUALS if token.text in ARROWS:  # the next arrow may stand for an operation
                is_loose = [one.kind for one in ahead[:2]] == [Kind.DIGITS, Kind.EQUALS]
            case Kind.EQUALS:  # it may give a total or explain a number
                is_loose = before.kind in PAUSES and token.is_word and next_word in (*OPERATORS, Kind.INTO)
            case _:
                is_loose = token.kind is Kind.AS and before.kind is not Kind.CARD
        if is_loose:
            return True
    return False

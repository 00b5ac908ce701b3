"""From a working to its verdict. The parser rules on what is plain, and the rest is followed by its numbers."""

from dataclasses import replace
from itertools import pairwise

from companion.game.cards import values_of
from companion.game.round import Round
from companion.working.check.outcome import as_it_stands, has_words, unread
from companion.working.check.run_step import Pile
from companion.working.parse.expression import Number
from companion.working.follow.search import follow
from companion.working.limits import NoRulingError
from companion.working.text.corrections import corrected
from companion.working.text.token_cleanup import settled, with_letters_settled, with_neighbours, without_notes
from companion.working.text.tokens import Token, tokens_of, unknown_word
from companion.working.text.vocabulary import ARROWS, NUMBERS, OPERATORS, PAUSES, PLAIN_FILLERS, TAKING, VERBS, Kind
from companion.working.verdict import Fault, Unread, Verdict

_LOOSE = (Kind.UNKNOWN, Kind.NEED, Kind.NOT, Kind.UNIT, Kind.HINT, Kind.BECAUSE, Kind.THEM)


def rule_on(round: Round, working: str, declared: int | None) -> Verdict:
    """A correction stands if it reaches the aim, or else if it is the obvious one or ends on a total."""
    aim = round.target if declared is None else declared
    try:
        tokens = without_notes(with_letters_settled(tokens_of(working), working))
    except NoRulingError as error:
        return unread(error, round)
    verdicts = []
    for kept, is_obvious in corrected(tokens):
        verdict = _ruling(kept, round, working, aim)
        if kept is not tokens:
            verdict = replace(verdict, is_guess=True) if verdict.valid else _asked(verdict)
        if verdict.value == aim:
            return verdict
        verdicts.append(verdict if is_obvious or verdict.is_confirmed else _asked(verdict))
    return next((verdict for verdict in verdicts if verdict.valid), verdicts[0])


def _ruling(tokens: list[Token], round: Round, working: str, aim: int) -> Verdict:
    """Only a plain working is ever refused. Any other is accepted, or asked about."""
    written = settled(tokens)
    parsed, in_plain_words = as_it_stands(written, round, working, aim), all(map(_is_plain_word, tokens))
    if parsed.value == aim and not parsed.loose_ends:
        return replace(parsed, is_guess=not in_plain_words)
    if _is_a_list(tokens, round):
        return _asked(parsed)
    is_plain = in_plain_words and _is_plain_phrasing(written) and not parsed.is_guess
    may_join = parsed.loose_ends and any(one.text == "and" and after.text == "then" for one, after in pairwise(written))
    may_go_on = may_join or (
        has_words(written) and len(parsed.steps) > 2 and not (parsed.is_confirmed or parsed.loose_ends)
    )
    if (is_plain and parsed.valid and not may_go_on) or (parsed.problem == "too_large" and in_plain_words):
        return parsed
    followed = follow(settled(tokens, is_loose=True), round, aim)
    if followed.value == aim:
        return followed
    got_further = isinstance(followed.fault, Fault) and (followed.span or (0,))[0] > (parsed.span or (0, 0))[1]
    if is_plain and (parsed.valid or parsed.readings or not has_words(written)):
        return parsed
    if is_plain:
        is_borne_out = followed.valid and (
            followed.is_confirmed or parsed.problem in ("unavailable_number", "unreadable")
        )
        return followed if is_borne_out or got_further else parsed
    if not in_plain_words:
        word = _doubtful_word(tokens, followed)
        return unread(unknown_word(working, word.start, word.end), round) if word else followed
    if parsed.valid:
        is_better = followed.valid and followed.loose_ends < parsed.loose_ends
        return followed if is_better and (parsed.is_guess or followed.is_confirmed) else parsed
    if parsed.readings and not followed.is_confirmed:
        return parsed
    return followed if followed.valid or got_further else _asked(parsed)


def _asked(verdict: Verdict) -> Verdict:
    fault = Unread("phrasing") if verdict.valid else verdict.fault
    return replace(verdict, value=None, problem="unreadable", fault=fault, is_guess=True, is_confirmed=False)


def _is_a_list(tokens: list[Token], round: Round) -> bool:
    """As in "six, eight, queen" and "the six and the four", which name cards and do nothing with them."""
    kinds = [token.kind for token in tokens if token.text != "the"]
    names_cards = any(one.text == "the" and card.number for one, card in pairwise(tokens))
    is_several = (Kind.COMMA in kinds and sum(kind in NUMBERS for kind in kinds) > 2) or (
        Kind.AND in kinds and names_cards
    )
    are_cards = all(Pile.of(round.hand).take(Number(token.number)) for token in tokens if token.number)
    return is_several and are_cards and {*kinds} <= {*NUMBERS, Kind.COMMA, Kind.AND}


def _doubtful_word(tokens: list[Token], followed: Verdict) -> Token | None:
    """An unknown word that may have been an operation: one within a step, or after results that it may join."""
    sums = [at for at, token in enumerate(tokens) if token.kind in (*NUMBERS, *OPERATORS)]
    pauses = [-1, *(at for at, token in enumerate(tokens) if token.kind in PAUSES), len(tokens)]
    for start, end in () if isinstance(followed.fault, Fault) else pairwise(pauses):
        phrase = tokens[start + 1 : end]
        is_a_step = any(token.kind in OPERATORS for token in phrase) or sum(start < at < end for at in sums) > 1
        may_join = not sums or (end > sums[-1] and followed.loose_ends)
        for token in phrase if may_join or (is_a_step and not followed.is_confirmed) else ():
            if (
                token.is_respelt
                or (token.kind is Kind.UNKNOWN and token.is_word)
                or (token.kind is Kind.THEM and may_join)
            ):
                return token
    return None


def _is_plain_word(token: Token) -> bool:
    return (
        token.text in PLAIN_FILLERS if token.kind is Kind.FILLER else token.kind not in _LOOSE and not token.is_respelt
    )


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
            case Kind.INFIX if token.is_word and after.kind in PAUSES:
                return False  # it may be for the numbers before it
            case Kind.CARD if after.kind in (Kind.COMMA, Kind.OPEN) and tokens[at + 2].number in values_of(
                token.card or ""
            ):
                return False  # the number may be the card's, or a total
            case Kind.AFFIX if token.op == "*" and before.kind in (*NUMBERS, Kind.EQUALS):
                return False  # "double five" may be 55
            case Kind.AS if before.kind is not Kind.CARD:
                return False
            case Kind.OPEN if (
                token.gap == 1 and before.kind in (*NUMBERS, Kind.POSTFIX, Kind.AFFIX) and before.op != "sqrt"
            ):
                return False  # it may multiply or explain
            case Kind.INFIX if token.text in TAKING and not {Kind.FROM, Kind.AWAY} & set(ahead):
                return False  # it may subtract or pick up
            case Kind.EQUALS if token.text in ARROWS and ahead[:2] == [Kind.DIGITS, Kind.EQUALS]:
                return False  # the next arrow may stand for an operation
            case Kind.EQUALS if (
                before.kind in PAUSES and token.is_word and _leads_to_an_operation(tokens[at + 1 : at + 8])
            ):
                return False  # it may give a total or explain a number
    return True


def _leads_to_an_operation(tokens: list[Token]) -> bool:
    return next((token.kind for token in tokens if token.kind not in (*NUMBERS, Kind.AND)), None) in (
        *OPERATORS,
        Kind.INTO,
    )

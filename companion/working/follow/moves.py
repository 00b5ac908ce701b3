"""Every way to take each word of a loose working. A number or an operation is passed over only for a reason."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from companion.game.cards import values_of
from companion.game.steps import Op
from companion.working.check.arithmetic import FOUR_OPERATIONS, LEVELS
from companion.working.follow import reading as do
from companion.working.follow.context import EXPLAINING, Context
from companion.working.follow.reading import Frame, Operator, Proof, Reading, Readings
from companion.working.text.number_phrases import Said
from companion.working.text.tokens import has
from companion.working.text.vocabulary import ARROWS, LINKS, NUMBERS, OPERATORS, PAUSES, TAKING, Kind

Action = Callable[[Reading], Readings]

_ENDS = (*NUMBERS, Kind.PLURAL, Kind.POSTFIX, Kind.AFFIX, Kind.CLOSE)  # of a value
_STARTS = (*NUMBERS, Kind.OPEN, Kind.PREFIX, Kind.AFFIX, Kind.PAIR, Kind.PLURAL)
_ALSO_TALK = (*TAKING, "over", "times", "lots", "less", "lose", "power", "sum", "share")


class Move(NamedTuple):
    end: int  # the token after it
    actions: tuple[Action, ...] = ()
    cost: int = 0
    awaits: Proof = Proof.NONE
    must_hit: bool = False


Moves = Iterator[Move]


def moves_at(words: Context, at: int) -> Moves:
    """A remark is passed over, unless a total shows that it was a step."""
    (before, token, after), remark = words.around(at), words.remark(at)
    if at in words.remarks:
        numbers = [] if has(words.tokens[at:], *OPERATORS) else [one.number for one in remark if one.number]
        if after.text == "off" and token.is_word:
            wants = [partial(do.wanted, number=number, only_from=words.aim + number) for number in numbers]
        else:
            wants = [partial(do.wanted, number=n) for n in numbers if token.text.startswith(("need", "want"))]
        yield Move(words.remarks[at], (do.pause, *wants))
    if token.is_respelt and (not token.op or after.kind not in NUMBERS or before.op or before.kind is Kind.EQUALS):
        yield Move(at + 1, cost=1)
    is_talk = remark and not any(one.kind is Kind.INFIX and one.text != "over" for one in remark)
    as_a_number = (move for said in words.numbers[at] for move in _number(words, at, said))
    for move in () if has(remark, Kind.NOT) else (*_total(words, at, at), *as_a_number, *_word(words, at)):
        yield move._replace(cost=move.cost + 1, awaits=Proof.TOTAL) if is_talk else move


def _total(words: Context, at: int, first: int) -> Moves:
    """`first` is where the words that bring it begin. After "6 and 4 is", only their sum will do."""
    tokens = words.tokens
    before = tokens[first - 1 - (first > 1 and tokens[first - 1].kind is Kind.THAT)]
    stands_apart = before.kind in (*PAUSES, Kind.AND, Kind.ALL, Kind.HINT) or tokens[first].text in ("'s", "thats")
    is_a_sum = tokens[first].text in ("is", "are", "=", "equals") and first > 1 and tokens[first - 2].text == "and"
    for said in words.totals(at):
        check = partial(do.total, number=said.value, only_adds=is_a_sum, stands_apart=stands_apart)
        yield Move(said.end, (check,), said.is_odd, Proof.OWN_TOTAL if said.is_cut else Proof.NONE)


def _number(words: Context, at: int, said: Said) -> Moves:
    before, token, after = words.tokens[at - 1], words.tokens[at], words.tokens[said.end]
    is_bare = before.kind in NUMBERS and not (before.is_respelt or after.kind in (*OPERATORS, *LINKS, Kind.OPEN))
    if is_bare or (said.is_cut and after.kind is not Kind.AND):
        return  # two bare numbers are no sum
    again = (one for later in words.numbers[at:] for one in later if one.value == said.value)
    use = _use(said, is_explained=any(map(words.is_explained, again)))
    is_alone = after.kind in (*PAUSES, Kind.CLOSE, Kind.END) and not (said.card or token.has_article)
    is_last_total = before.kind in PAUSES and after.kind is Kind.END and said.value not in (*words.cards, words.aim)
    for end in () if is_last_total else (said.end, *words.glosses(at, said)):
        yield Move(end, (do.no_total_due, use) if is_alone and not words.is_explained(said) else (use,), said.is_odd)
        yield from _passed_over(words, at, said._replace(end=end))
    for other in words.numbers[said.end + 1] if after.text in ("with", "using") else ():
        yield Move(other.end, (_use(other), partial(do.total, number=said.value)), 1)  # "180 with the king"
    if after.kind is Kind.PLURAL and 1 < said.value < 5:
        yield from _several(words, said.end, said.value, token.has_article)


def _use(said: Said, is_explained: bool = False) -> Action:
    return partial(do.operand, number=said.value, card=said.card, is_explained=is_explained)


def _passed_over(words: Context, at: int, said: Said) -> Moves:
    """A number that is only talked about, or that explains a word, as in "double it with the 2"."""
    phrase, earlier = words.phrase(at), words.tokens[:at][-6:]
    if words.tokens[at - 1].text in ("using", "with") and any(one.op and one.number == said.value for one in earlier):
        yield Move(said.end, cost=1)
    is_apart = not (has(phrase, *OPERATORS) or words.tokens[said.end].kind in NUMBERS or words.is_explained(said))
    is_a_value = words.tokens[at - 1].kind in (Kind.EQUALS, Kind.AS) and words.tokens[at - 2].card  # it must be true
    if is_apart and not is_a_value and said.value in words.familiar:
        is_an_aside = any(one.after_talk for one in phrase[1:]) and has(words.tokens[said.end :], *OPERATORS)
        yield Move(said.end, (do.between_steps,), 3, must_hit=not (is_an_aside or phrase[0].kind is Kind.OPEN))


def _each(words: Context, at: int) -> list[Action]:
    """What takes one of the numbers that a plural names."""
    token = words.tokens[at]
    values = values_of(token.card) if token.card else (token.number or 0,)
    return [_use(Said(value, at, token.card), is_explained=True) for value in values]


def _plural(words: Context, at: int) -> Moves:
    is_counted = words.tokens[at - 1].kind in NUMBERS
    for use in _each(words, at):
        times = (partial(do.push, item=Operator("*", has_first=is_counted)), use, do.operate)
        yield from (Move(at + 1, times, not is_counted), Move(at + 1, (do.operate, *times), 1))
        if not is_counted:  # "one of the fives", "the 8's 7 and 1"
            yield from (Move(at + 1, (use,)), Move(at + 1, (use, do.explain)))
    yield from () if is_counted else _several(words, at, 2, are_cards=True)


def _several(words: Context, at: int, count: int, are_cards: bool) -> Moves:
    """As in "the two jacks"."""
    joins: list[Action] = [partial(do.operation, operator=Operator("+", "and"), follows_a_number=True)]
    joins += [partial(do.link, ops=FOUR_OPERATIONS), *((do.repeat, do.pause) if are_cards else ())]
    return (Move(at + 1, (use, *(join, use) * (count - 1)), 1) for use in _each(words, at) for join in joins)


def _word(words: Context, at: int) -> Moves:
    (before, token, after), end = words.around(at), at + 1
    follows, leads = before.kind in _ENDS, after.kind in _STARTS and end not in words.remarks
    if token.kind in (*EXPLAINING, *PAUSES) and (leads or after.kind in (*EXPLAINING, *PAUSES, Kind.INFIX)):
        yield Move(end, (partial(do.explain, may_go_back=not follows),))
    match token.kind:
        case Kind.COMMA | Kind.BREAK:
            is_full_stop = token.kind is Kind.BREAK and not token.is_word and words.starts_a_step(end)
            yield Move(end, (partial(do.pause, is_full_stop=is_full_stop),))
            if follows and words.starts_a_list(end):
                yield from (Move(end, (partial(do.link, ops=("+", "*")),)), Move(end, (do.repeat,), 1))
        case Kind.EQUALS:
            yield from _total(words, end, at)
            explains = follows or (before.kind is Kind.COMMA and words.tokens[at - 2].kind in NUMBERS)
            yield from () if explains else (Move(end, (do.between_steps,), 1),)
            is_no_total = not leads or (token.text in ARROWS and words.starts_a_step(end))
            if is_no_total or (not follows and (after.card or after.has_article)):
                yield Move(end, (do.pause,), not is_no_total)
            for said in () if follows else words.totals(end):  # "then make 9 from 3 squared"
                yield Move(said.end, (partial(do.owe, number=said.value),))
        case kind if kind in LINKS:
            yield from _link(words, at, follows, leads)
        case Kind.AWAY | Kind.HINT:
            yield from _hint(words, at)
        case Kind.THAT:
            yield from (Move(end, (do.that,)), Move(end, cost=before.kind in (*OPERATORS, *LINKS[:-1])))
        case Kind.OPEN | Kind.CLOSE if at in words.brackets:
            yield from _bracket(words, at, follows)
        case Kind.INFIX | Kind.PAIR if token.op:
            yield from _on_two(words, at, token.op, follows)
        case Kind.POSTFIX | Kind.PREFIX | Kind.AFFIX if token.op:
            yield from _on_one(words, at, token.op, follows or before.kind is Kind.THAT)
        case Kind.PLURAL:
            yield from _plural(words, at)
        case Kind.ALL | Kind.AS | Kind.BECAUSE if not token.text.endswith((" from", " of")):
            is_a_sum = token.kind is Kind.BECAUSE and after.kind in NUMBERS and words.tokens[end + 1].kind in OPERATORS
            yield Move(end, () if before.kind is Kind.INFIX else (do.aside if is_a_sum else do.pause,))
        case Kind.THEM | Kind.NEED | Kind.NOT | Kind.UNIT | Kind.UNKNOWN:
            yield Move(end)


_VERBS_BEFORE: dict[Kind, tuple[Op, ...]] = {Kind.FROM: ("-",), Kind.BY: ("*", "/"), Kind.INTO: ("+", "*", "/")}


def _link(words: Context, at: int, follows: bool, leads: bool) -> Moves:
    """A word such as "by" goes with a verb, or is an operation by itself, or is neither."""
    (_, token, after), end = words.around(at), at + 1
    kind, backwards = token.kind, token.kind in (Kind.FROM, Kind.INTO)
    operator = Operator(token.op or "^", "and" if kind is Kind.AND else "word", backwards)
    by_itself = partial(do.operation, operator=operator, follows_a_number=follows)
    yield Move(end, (partial(do.link, ops=_VERBS_BEFORE.get(kind, ("+", "*")), backwards=backwards),))
    if kind is Kind.AND:
        yield Move(end, (do.aside if token.text == "with" and follows and after.kind in NUMBERS else do.pause,))
        if leads or after.kind is Kind.THAT:
            is_doubtful = after.after_talk or token.text == "with"
            yield Move(end, (by_itself,), words.starts_a_step(end), Proof(is_doubtful))
            yield Move(end, (do.repeat,), 1)
        return
    if token.op or leads or after.text == "that power":
        yield Move(end, (by_itself,), not token.op)
    if kind is Kind.INTO:  # "split 100 into 4", and in Indian English "7 into 5 is 35"
        yield Move(end, (partial(do.link, ops=("/",)),))
        yield Move(end, (partial(by_itself, operator=Operator("*")),), 1, Proof.TOTAL_OR_AIM)
    if token.text in ("off", "away"):
        yield from _hint(words, at)
    elif not (leads and follows) and token.text in ("from", "by", "to", "to the", "onto", "on to"):
        yield Move(end, (do.pause,) if kind is Kind.FROM else ())
    yield from _total(words, end, at) if kind is Kind.TO else ()


def _hint(words: Context, at: int) -> Moves:
    """As in "two more" and "the king off". Beside its verb, it only goes with that."""
    before, token, after = words.around(at)
    ops: tuple[Op, ...] = ("+", "*") if token.text in ("on", "up", "together", "altogether") else (token.op or "-",)
    yield from (Move(at + 1, (partial(do.combine, op=op, form="and"),), op == "*", Proof(op == "*")) for op in ops)
    if after.kind in NUMBERS:
        yield Move(at + 1, (partial(do.operation, operator=Operator(ops[0], "and")),), 1)
    has_a_verb = any(one.kind is Kind.INFIX and one.op in ops for one in words.phrase(at))
    if has_a_verb or (len(ops) > 1 and before.kind not in (*_ENDS, Kind.THAT)):
        yield Move(at + 1)
    elif len(ops) > 1 or before.kind not in _ENDS:
        yield Move(at + 1, (do.nothing_to_combine,))


def _bracket(words: Context, at: int, follows: bool) -> Moves:
    """It groups, or multiplies, or holds something that is said by the way."""
    (before, token, after), partner = words.around(at), words.brackets[at]
    times = partial(do.operation, operator=Operator("*", "sign"), follows_a_number=True)
    if token.kind is Kind.CLOSE:
        explained = {one.value for numbers in words.numbers[:partner] for one in numbers if one.end == partner}
        closing = partial(do.close, opening=partner, explained=explained)
        yield Move(at + 1, (closing, times) if after.kind in NUMBERS and not after.gap else (closing,))
        return
    group = partial(do.push, item=Frame("bracket", at))
    if follows:
        yield Move(at + 1, (times, group), token.gap > 0, Proof(token.gap > 0))
    if not follows or before.kind is Kind.AFFIX:
        yield Move(at + 1, (group,))
    is_a_sum = has(words.tokens[at:partner], *OPERATORS) and after.kind not in OPERATORS
    if follows and (after.card or is_a_sum):
        yield Move(at + 1, (do.aside,))
    elif follows or not (before.op or words.tokens[partner + 1].op):
        yield Move(at + 1, (do.pause,))


def _on_two(words: Context, at: int, op: Op, follows: bool) -> Moves:
    (_, token, after), phrase, end = words.around(at), words.phrase(at), at + 1
    if token.kind is Kind.PAIR:
        yield Move(end, (partial(do.push, item=Operator(op, "difference" if op == "-" else "word")),))
    else:
        operator = Operator(op, "word" if token.is_word else "sign")
        yield Move(end, (partial(do.operation, operator=operator, follows_a_number=follows),))
    if op == "^" and after.number == 2 and after.kind in NUMBERS:
        yield Move(end + 1, (partial(do.postfix, op="square"),))
    if not token.is_word:
        return
    if after.kind not in (*_STARTS, Kind.INFIX) and op in FOUR_OPERATIONS:
        yield Move(end, (partial(do.combine, op=op),), after.kind is Kind.THAT)
    elif after.text in ("two", "2") and after.has_article and op in ("+", "*"):  # "multiply the two"
        yield Move(end + 1, (partial(do.combine, op=op),), 1)
    picks_up = token.text in TAKING and words.is_worked_on(end)
    is_squaring = op == "*" and "by itself" in [one.text for one in phrase]
    is_repeated = is_squaring or (after.kind is Kind.INFIX and after.op == op)
    if token.text == "times" and has(phrase, Kind.INTO) and after.kind not in _STARTS:  # "it goes 3 times"
        yield Move(end, (do.between_steps,))
    elif picks_up or is_repeated:
        yield Move(end, cost=1)
    elif token.text in _ALSO_TALK and not has(phrase, *NUMBERS, Kind.PLURAL, Kind.AWAY, Kind.HINT, Kind.THEM):
        is_idle = token.text in TAKING and after.kind in (*PAUSES, Kind.END)
        yield Move(end, () if is_idle else (do.nothing_to_combine,), 2)  # "that took ages", "game over"


def _on_one(words: Context, at: int, op: Op, follows: bool) -> Moves:
    """The word may name a second number, as "cubed" does a 3."""
    (before, token, after), end = words.around(at), at + 1
    op = "square" if (op, token.number) == ("^", 2) else "sqrt" if (op, token.number) == ("root", 2) else op
    named = (_use(Said(token.number, end)),) if token.number and op in LEVELS else ()
    is_after = token.kind is Kind.AFFIX and (follows or after.kind not in NUMBERS or after.after_talk)
    if is_after or token.kind is Kind.POSTFIX:
        with_second = (partial(do.push, item=Operator(op, has_first=True)), *named, do.operate)
        actions = with_second if named else (partial(do.postfix, op=op),)
        yield Move(end, actions)
        if token.is_word:  # it may be for all that came before
            yield Move(end, (do.operate, *actions), 1)
    leads = after.kind in (*_STARTS, Kind.THAT) or (after.kind is Kind.COMMA and not follows)
    if token.kind is not Kind.POSTFIX and leads:
        yield Move(end, (*named, partial(do.push, item=Operator(op, "prefix", True, bool(named)))))
    is_a_cheer = (before.number or 99) > 12 or before.is_word
    if token.text == "!" and (is_a_cheer or after.kind in (*PAUSES, Kind.END)):
        yield Move(end, (do.pause,), 2, must_hit=not is_a_cheer)

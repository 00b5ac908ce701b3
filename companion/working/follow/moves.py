"""Every way to take each word of a loose working. A number or an operation is passed over only for a reason."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.steps import Op
from companion.working.check.arithmetic import FOUR_OPERATIONS, LEVELS
from companion.working.follow import reading as do
from companion.working.follow.numbers import Said, numbers_at
from companion.working.follow.reading import Frame, Operator, Proof, Reading, Readings
from companion.working.follow.remarks import remarks_in
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import ARROWS, NUMBERS, OPERATORS, PAUSES, TAKING, Kind

Action = Callable[[Reading], Readings]

_LINKS = (Kind.TO, Kind.FROM, Kind.INTO, Kind.BY)
_EXPLAINING = (Kind.BECAUSE, Kind.FROM, Kind.BY, Kind.AS, Kind.OPEN, Kind.EQUALS, Kind.AND)
_ENDS = (*NUMBERS, Kind.PLURAL, Kind.POSTFIX, Kind.AFFIX, Kind.CLOSE)  # of a value
_STARTS = (*NUMBERS, Kind.OPEN, Kind.PREFIX, Kind.AFFIX, Kind.PAIR, Kind.PLURAL)
_TIMES = {"once": 1, "twice": 2, "thrice": 3}


class Move(NamedTuple):
    end: int  # the token after it
    actions: tuple[Action, ...] = ()
    cost: int = 0
    awaits: Proof = Proof.NONE
    must_hit: bool = False


class Moves:
    """The tokens end with an END, which also serves as what comes before the first."""

    def __init__(self, tokens: list[Token], round: Round, aim: int) -> None:
        self.tokens, self.aim = tokens, aim
        self.remarks = remarks_in(tokens, round, aim)
        self._numbers = [list(numbers_at(tokens, at)) for at in range(len(tokens))]
        counts = Counter(one.value for numbers in self._numbers for one in numbers)
        self._familiar = {aim, 1, *(value for card in round.hand for value in values_of(card))}
        self._familiar |= {number for number, count in counts.items() if count > 1}
        self._openings: dict[int, int] = {}  # by the closing bracket
        opened = []
        for at, token in enumerate(tokens):
            if token.kind is Kind.OPEN:
                opened.append(at)
            elif token.kind is Kind.CLOSE and opened:
                self._openings[at] = opened.pop()

    def at(self, at: int) -> Iterator[Move]:
        start = next((start for start, end in self.remarks.items() if start <= at < end), None)
        remark = [] if start is None else self.tokens[start : self.remarks[start]]
        if at == start:
            is_last = not any(token.kind in OPERATORS for token in self.tokens[at:])
            wants = [partial(do.wanted, number=one.number) for one in remark if one.number and is_last]
            yield Move(self.remarks[at], (do.pause, *(wants if remark[0].text.startswith(("need", "want")) else ())))
        token, before, after = self.tokens[at], self.tokens[at - 1], self.tokens[at + 1]
        if token.is_respelt and (not token.op or after.kind not in NUMBERS or before.op or before.kind is Kind.EQUALS):
            yield Move(at + 1, cost=1)
        if any(token.kind is Kind.NOT for token in remark):
            return
        for move in (*self._as_a_number(at), *self._as_a_word(at)):
            is_talk = remark and not any(token.kind is Kind.INFIX and token.text != "over" for token in remark)
            yield move._replace(cost=move.cost + 1, awaits=Proof.TOTAL) if is_talk else move

    def totals(self, at: int) -> list[Said]:
        """The numbers that may be given as a total here."""
        if self.tokens[at].text in _TIMES:
            is_a_quotient = any(token.kind is Kind.INTO for token in self.tokens[max(0, at - 6) : at])
            return [Said(_TIMES[self.tokens[at].text], at + 1)] * is_a_quotient
        is_talk = any(start <= at < end for start, end in self.remarks.items())
        return [one for one in self._numbers[at] if not one.card and not (is_talk and one.value == self.aim)]

    def _as_a_total(self, at: int, first: int) -> Iterator[Move]:
        """`first` is where the words that bring it begin."""
        tokens = self.tokens
        before = tokens[first - 1 - (first > 1 and tokens[first - 1].kind is Kind.THAT)]
        stands_apart = before.kind in (*PAUSES, Kind.AND, Kind.ALL, Kind.HINT) or tokens[first].text in ("'s", "thats")
        is_a_sum = tokens[first].text in ("is", "are", "=", "equals") and first > 1 and tokens[first - 2].text == "and"
        ops: tuple[Op, ...] = ("+",) if is_a_sum else FOUR_OPERATIONS
        for said in self.totals(at):
            check = partial(do.total, number=said.value, ops=ops, stands_apart=stands_apart)
            yield Move(said.end, (check,), said.is_odd, Proof.OWN_TOTAL if said.is_cut else Proof.NONE)

    def _as_a_number(self, at: int) -> Iterator[Move]:
        token, before = self.tokens[at], self.tokens[at - 1]
        yield from self._as_a_total(at, at)
        for said in self._numbers[at]:
            after, ends = self.tokens[said.end], (said.end, *self._glosses(at, said))
            leads = after.kind in (*OPERATORS, *_LINKS, Kind.AND, Kind.OPEN)
            is_bare = before.kind in NUMBERS and not (leads or before.is_respelt)
            if is_bare or (said.is_cut and after.kind is not Kind.AND):
                continue  # two bare numbers are no sum
            again = [one for later in self._numbers[said.end :] for one in later if one.value == said.value]
            is_explained = any(self._is_explained(one.end) for one in (said, *again))
            use: tuple[Action, ...] = (
                partial(do.operand, number=said.value, card=said.card, is_explained=is_explained),
            )
            if after.kind in (*PAUSES, Kind.CLOSE, Kind.END) and not (
                said.card or token.has_article or (is_explained and self._is_explained(said.end))
            ):
                use = (do.no_total_due, *use)  # by itself, after a step, it can only be that step's total
            yield from (Move(end, use, said.is_odd) for end in ends)
            for other in self._numbers[said.end + 1] if after.text in ("with", "using") else ():
                steps = partial(do.operand, number=other.value, card=other.card), partial(do.total, number=said.value)
                yield Move(other.end, steps, 1)  # "180 with the king"
            if after.kind is Kind.PLURAL and 1 < said.value < 5:
                yield from self._several(said.end, said.value, token.has_article)
            if said.value in self._familiar:
                yield from (move for end in ends for move in self._passed_over(at, end, said.value))

    def _passed_over(self, at: int, end: int, number: int) -> Iterator[Move]:
        """A number that is only talked about, or that explains a word such as "double"."""
        tokens, phrase = self.tokens, self._phrase(at)
        if tokens[at - 1].text in ("using", "with") and any(
            one.op and one.number == number for one in tokens[:at][-6:]
        ):
            yield Move(end, cost=1)
        if not (any(token.kind in OPERATORS for token in phrase) or self._is_explained(end)):
            is_bracketed = tokens[at - phrase.index(tokens[at]) - 1].kind is Kind.OPEN
            is_an_aside = any(one.after_talk for one in phrase) and any(one.kind in OPERATORS for one in tokens[end:])
            yield Move(end, (do.between_steps,), 3, must_hit=not (is_bracketed or is_an_aside))

    def _is_explained(self, end: int) -> bool:
        """Whether the words after a number may go on to say how it is made."""
        at = end + (self.tokens[end].kind in PAUSES)
        while self.tokens[at].kind in _EXPLAINING and self.tokens[at].text not in ("and", "&"):
            at += 1
        after = max((one.end for one in self._numbers[at]), default=at)
        return (
            self.tokens[at - 1].kind in _EXPLAINING
            and at > end
            and self.tokens[after].kind in (*OPERATORS, *_LINKS, Kind.AND)
        )

    def _glosses(self, at: int, said: Said) -> Iterator[int]:
        """Where a card ends that is given both by name and by value: "the queen, which is 8", "10 (K)"."""
        tokens, is_alone = self.tokens, not self.tokens[at - 1].op
        for end in range(said.end, min(said.end + 3, len(tokens) - 1)):
            for other in self._numbers[end]:
                if other.value == said.value and (other.card or said.card) and not other.is_cut:
                    is_bracketed = any(token.kind is Kind.OPEN for token in tokens[said.end : end])
                    if other.card != said.card and is_bracketed <= (tokens[other.end].kind is Kind.CLOSE):
                        yield other.end + is_bracketed
            is_a_total = tokens[end].text in ("=", "makes") and not is_alone
            if tokens[end].kind not in (*PAUSES, Kind.EQUALS, Kind.AS, Kind.OPEN, Kind.BECAUSE) or is_a_total:
                return

    def _several(self, at: int, count: int, are_cards: bool) -> Iterator[Move]:
        """As in "the two jacks"."""
        token = self.tokens[at]
        joins: list[Action] = [partial(do.operation, operator=Operator("+", "and"), follows_a_number=True)]
        joins += [partial(do.link, ops=FOUR_OPERATIONS), *((do.repeat, do.pause) if are_cards else ())]
        for value in values_of(token.card) if token.card else (token.number or 0,):
            use = partial(do.operand, number=value, card=token.card)
            yield from (Move(at + 1, (use, *(join, use) * (count - 1)), 1) for join in joins)

    def _phrase(self, at: int) -> list[Token]:
        """The tokens since the last pause, up to and with the next."""
        stops = [
            place for place, token in enumerate(self.tokens) if token.kind in (*PAUSES, Kind.OPEN, Kind.CLOSE, Kind.END)
        ]
        first = max((place + 1 for place in stops if place < at), default=0)
        return self.tokens[first : min(place for place in stops if place >= at) + 1]

    def _as_a_word(self, at: int) -> Iterator[Move]:
        token, before, after, end = self.tokens[at], self.tokens[at - 1], self.tokens[at + 1], at + 1
        follows = before.kind in _ENDS
        leads = after.kind in _STARTS and end not in self.remarks

        def operator(op: Op, backwards: bool = False) -> tuple[Action]:
            return (partial(do.operation, operator=Operator(op, backwards=backwards), follows_a_number=follows),)

        def link(*ops: Op, backwards: bool = False) -> Move:
            return Move(end, (partial(do.link, ops=ops, backwards=backwards),))

        if token.kind in (*_EXPLAINING, *PAUSES) and (leads or after.kind in (*_EXPLAINING, Kind.INFIX, Kind.BREAK)):
            yield Move(end, (partial(do.explain, may_go_back=not follows),))
        match token.kind:
            case Kind.COMMA | Kind.BREAK:
                is_full_stop = token.kind is Kind.BREAK and not token.is_word and self._starts_a_step(end)
                yield Move(end, (partial(do.pause, is_full_stop=is_full_stop),))
                if follows and self._is_a_list(end):
                    yield from (link("+", "*"), Move(end, (do.repeat,), 1))
                if token.text == ":" and follows:
                    yield Move(end, operator("/"), 1)
            case Kind.EQUALS:
                yield from self._as_a_total(end, at)
                if not leads or (token.text in ARROWS and self.tokens[end + 1].op):
                    yield Move(end, (do.pause,))
                yield Move(end, (do.between_steps,), 1)
                if not follows:  # "then make 9 from 3 squared", "and get the queen"
                    yield from (Move(one.end, (partial(do.owe, number=one.value),)) for one in self.totals(end))
                    yield from [Move(end, (do.pause,), 1)] * bool(after.card or after.has_article)
            case Kind.AND:
                yield Move(end, (do.pause,))
                if leads or after.kind is Kind.THAT:
                    adds = partial(do.operation, operator=Operator("+", "and"), follows_a_number=follows)
                    is_doubtful = after.after_talk or token.text == "with"
                    yield Move(end, (adds,), self._starts_a_step(end), Proof(is_doubtful))
                    yield from (link("+", "*"), Move(end, (do.repeat,), 1))
            case Kind.TO:
                yield from (link("+", "*"), *self._as_a_total(end, at), Move(end, operator("^"), not token.op))
                yield from [Move(end)] * (not leads or not follows)
            case Kind.BY:
                yield from (link("*", "/"), Move(end, operator("*")))
                yield from [Move(end)] * (not leads or not follows)
            case Kind.INTO:
                yield from (link("/"), link("/", backwards=True), link("*", "+"), Move(end, operator("/", True)))
                yield Move(end, operator("*"), 1, Proof.TOTAL_OR_AIM)
            case Kind.FROM:
                yield from (link("-", backwards=True), Move(end, operator("-", True)))
                if not leads or not follows or token.text in ("off", "away"):
                    yield from self._hint(at, "-") if token.text in ("off", "away") else [Move(end, (do.pause,))]
            case Kind.AWAY | Kind.HINT:
                yield from self._hint(at, token.op or "-")
            case Kind.THAT:
                yield from (Move(end, (do.that,)), Move(end, cost=before.kind in (*OPERATORS, *_LINKS)))
            case Kind.OPEN if at in self._openings.values():
                yield from self._bracket(at)
            case Kind.CLOSE if at in self._openings:
                closing = partial(do.close, opening=self._openings[at])
                yield Move(end, (closing,))
                if after.kind in NUMBERS and not after.gap:
                    yield Move(end, (closing, partial(do.operation, operator=Operator("*", "sign"))))
            case Kind.INFIX | Kind.PAIR if token.op:
                yield from self._on_two(at, token.op)
            case Kind.POSTFIX | Kind.PREFIX | Kind.AFFIX if token.op:
                yield from self._on_one(at, token.op)
            case Kind.PLURAL:
                yield from self._plural(at)
            case Kind.ALL | Kind.AS | Kind.BECAUSE if not (follows and token.text.endswith((" from", " of"))):
                yield Move(end, () if before.kind is Kind.INFIX else (do.pause,))
            case Kind.THEM | Kind.NEED | Kind.NOT | Kind.UNIT | Kind.UNKNOWN:
                yield Move(end)

    def _starts_a_step(self, at: int) -> bool:
        """Whether an operation comes here, or straight after the number that does."""
        ends = [one.end for one in self._numbers[at]] or [at]
        return any(self.tokens[end].kind in (*OPERATORS, Kind.INTO, Kind.AND) for end in ends)

    def _is_a_list(self, at: int) -> bool:
        kinds = (token.kind for token in self.tokens[at:] if token.kind not in (*NUMBERS, Kind.COMMA))
        return self.tokens[at].kind in NUMBERS and next(kinds) is Kind.AND

    def _hint(self, at: int, op: Op) -> Iterator[Move]:
        """As in "two more" and "the king off". Beside a verb, it only goes with that."""
        token, phrase = self.tokens[at], self._phrase(at)
        yield Move(at + 1, (partial(do.combine, op=op, form="and"),))
        if self.tokens[at + 1].kind in NUMBERS:
            yield Move(at + 1, (partial(do.operation, operator=Operator(op, "and")),), 1)
        is_firm = token.kind is not Kind.HINT or token.text in ("more", "on top", "down")
        if not is_firm or any(one.kind in OPERATORS for one in phrase):
            yield Move(at + 1)
        else:
            yield Move(at + 1, (do.nothing_to_combine,), 1)

    def _bracket(self, at: int) -> Iterator[Move]:
        """It groups, or multiplies, or holds something that is said by the way."""
        before, group = self.tokens[at - 1], partial(do.push, item=Frame("bracket", at))
        after = self.tokens[next(end for end, start in self._openings.items() if start == at) + 1]
        follows = before.kind in _ENDS
        if follows:
            times = partial(do.operation, operator=Operator("*", "sign"), follows_a_number=True)
            yield Move(at + 1, (times, group), min(self.tokens[at].gap, 1), Proof(self.tokens[at].gap > 0))
        if not follows or before.kind is Kind.AFFIX:
            yield Move(at + 1, (group,))
        if follows or not (before.op or after.op):
            yield Move(at + 1, (do.pause,))

    def _on_two(self, at: int, op: Op) -> Iterator[Move]:
        token, before, after, end = self.tokens[at], self.tokens[at - 1], self.tokens[at + 1], at + 1
        operator, phrase = Operator(op, "word" if token.is_word else "sign"), self._phrase(at)
        if token.kind is Kind.PAIR:
            yield Move(end, (partial(do.push, item=Operator(op, "difference" if op == "-" else "word")),))
        else:
            yield Move(end, (partial(do.operation, operator=operator, follows_a_number=before.kind in _ENDS),))
        if token.is_word and after.kind not in (*_STARTS, Kind.INFIX):
            yield Move(end, (partial(do.combine, op=op),), after.kind is Kind.THAT)
        if after.text in ("two", "2") and after.has_article:  # "multiply the two"
            yield Move(end + 1, (partial(do.combine, op=op),), 1)
        if op == "^" and after.number == 2 and after.kind in NUMBERS:
            yield from (move._replace(end=end + 1) for move in self._after("square", None))
        is_a_quotient = token.text == "times" and any(one.kind is Kind.INTO for one in phrase)
        picks_up = token.text in TAKING and self._starts_a_step(self._past_a_number(end))
        if is_a_quotient or picks_up or (token.is_word and op in (after.op, before.op if before.is_word else None)):
            yield Move(end, cost=1)
        elif (
            token.is_word
            and any(one.after_talk or one.text == "that" for one in phrase)
            and not any(one.kind in NUMBERS for one in phrase)
        ):
            is_idle = token.text in TAKING and not any(one.kind in (Kind.AWAY, Kind.FROM) for one in phrase)
            yield Move(end, () if is_idle else (do.nothing_to_combine,), 2)  # "that took ages", "game over"

    def _past_a_number(self, at: int) -> int:
        end = max((one.end for one in self._numbers[at]), default=at + (self.tokens[at].kind is Kind.THAT))
        return end + (self.tokens[end].kind is Kind.COMMA)

    def _on_one(self, at: int, op: Op) -> Iterator[Move]:
        """The word may name a second number, as "cubed" does a 3."""
        token, follows, after = self.tokens[at], self.tokens[at - 1].kind in (*_ENDS, Kind.THAT), self.tokens[at + 1]
        op = "square" if (op, token.number) == ("^", 2) else "sqrt" if (op, token.number) == ("root", 2) else op
        second = token.number if op in LEVELS else None
        if token.kind is Kind.POSTFIX or (
            token.kind is Kind.AFFIX and (follows or after.kind not in NUMBERS or after.after_talk)
        ):
            yield from (move._replace(end=at + 1) for move in self._after(op, second, token.is_word))
        if token.kind is not Kind.POSTFIX and after.kind in (*_STARTS, Kind.THAT, Kind.COMMA):
            named = (partial(do.operand, number=second),) if second else ()
            yield Move(at + 1, (*named, partial(do.push, item=Operator(op, "prefix", True, bool(second)))))
        is_large = (self.tokens[at - 1].number or 99) > 12 or self.tokens[at - 1].is_word
        if token.text == "!" and (is_large or after.kind in (*PAUSES, Kind.END)):
            yield Move(at + 1, (do.pause,), 2, must_hit=not is_large)  # a cheer

    def _after(self, op: Op, second: int | None, is_word: bool = False) -> Iterator[Move]:
        """It is for the last number, or less likely for all that came before."""
        actions: tuple[Action, ...] = (partial(do.postfix, op=op),)
        if second:
            actions = (partial(do.push, item=Operator(op, has_first=True)), partial(do.operand, number=second))
            actions += (do.operate,)
        yield Move(0, actions)
        yield from [Move(0, (do.operate, *actions), 1)] * is_word

    def _plural(self, at: int) -> Iterator[Move]:
        token, is_counted = self.tokens[at], self.tokens[at - 1].kind in NUMBERS
        for value in values_of(token.card) if token.card else (token.number or 0,):
            use = partial(do.operand, number=value, card=token.card, is_explained=True)
            times = (partial(do.push, item=Operator("*", has_first=is_counted)), use, do.operate)
            yield from (Move(at + 1, times, not is_counted), Move(at + 1, (do.operate, *times), 1))
            yield from [Move(at + 1, (use,))] * (not is_counted)  # "one of the fives"
            if token.text.endswith("'s"):  # "the 8's 7 and 1"
                yield Move(at + 1, (use, do.explain))
        yield from () if is_counted else self._several(at, 2, are_cards=True)

"""The deal, the clock and the answer."""

from companion.english import capital, in_words, listed, so_many
from companion.game.cards import RANK_NAMES, SUIT_NAMES
from companion.referee import lines
from companion.referee.table.layout import Face
from companion.solver import Answer, idea_of
from companion.wording.advice import advice
from companion.wording.lesson import OPERATIONS
from companion.wording.phrases import addressed, duration, ranks, sentence
from companion.wording.steps import idea_sentence, spoken_finish, spoken_hint, spoken_step


@sentence.register
def _dealt(line: lines.Dealt) -> str:
    round = line.round
    if round.rules.dealt_on_table:
        return f"Target {round.target}. Your cards are {ranks(round.hand)}."
    return f"The numbers are {listed(round.hand)}. The target is {round.target}."


def _face(face: Face) -> str:
    rank, suit = face
    return RANK_NAMES[rank or ""] + (f" of {SUIT_NAMES[suit]}" if suit else "")


@sentence.register
def _drawn(line: lines.Drawn) -> str:
    parts = line.layout.target, line.layout.hand
    target, hand = (listed([f"the {_face((slot.rank, slot.seen_as[1]))}" for slot in part]) for part in parts)
    return f"Target {line.round.target}, from {target}. Your cards are {hand}."


@sentence.register
def _doubled(line: lines.Doubled) -> str:
    return f"I see the {_face(line.face)} twice. If the pack isn't mixed, please correct me."


@sentence.register
def _offer(line: lines.OfferToDraw) -> str:
    return f"I can see {line.cards} cards. Shall I draw a round? Agree, or turn any card face down."


@sentence.register
def _advice(line: lines.Advice) -> str:
    return advice(line.problem)


@sentence.register
def _still_needed(line: lines.StillNeeded) -> str:
    needs = []
    for part, slots, size in (
        ("target", line.layout.target, line.rules.target_size),
        ("hand", line.layout.hand, line.rules.hand_size),
    ):
        unread = [place for place, slot in enumerate(slots, 1) if slot.rank is None]
        if len(slots) < size:
            needs.append(f"The {part} needs {so_many(size - len(slots), 'more card')}.")
        elif len(slots) > size:
            needs.append(f"The {part} has {so_many(len(slots) - size, 'card')} too many.")
        elif unread:
            needs.append(f"What is card {in_words(unread[0])} of the {part}?")
    return " ".join(needs)


@sentence.register
def _clock_starts(line: lines.ClockStarts) -> str:
    return f"{capital(duration(line.seconds))}, starting now." if line.seconds else "There's no clock. Off you go."


@sentence.register
def _clock_goes_on(line: lines.ClockGoesOn) -> str:
    return "Play on." if line.seconds is None else f"Play on, with {duration(line.seconds)} left."


@sentence.register
def _clock_set(line: lines.ClockSet) -> str:
    return f"A round now lasts {duration(line.seconds)}." if line.seconds else "We'll play with no clock."


@sentence.register
def _time_added(line: lines.TimeAdded) -> str:
    return f"I've added {duration(line.seconds)}."


@sentence.register
def _passed(line: lines.Passed) -> str:
    return f"{line.player} passes." if line.player else "No number, then."


@sentence.register
def _allowed_operations(line: lines.AllowedOperations) -> str:
    allowed = [name for op, name in OPERATIONS.items() if op in line.rules.operations]
    return f"{'In this round you' if line.this_round_only else 'You'} may use {listed(allowed)}."


@sentence.register
def _time_call(line: lines.TimeCall) -> str:
    return f"{capital(in_words(line.seconds))}." if line.counting else f"{capital(duration(line.seconds))} left."


@sentence.register
def _time_left(line: lines.TimeLeft) -> str:
    return "There's no clock." if line.seconds is None else f"{capital(duration(line.seconds))} left."


@sentence.register
def _no_exact_answer(line: lines.NoExactAnswer) -> str:
    if not line.answer.proved:
        return f"I can't find an exact answer this time. The closest I can get is {line.answer.distance} away."
    return f"There's no exact answer this time. The closest you can get is {line.answer.distance} away."


@sentence.register
def _hinted(line: lines.Hinted) -> str:
    return spoken_hint(line.hint)


@sentence.register
def _answer_opens(line: lines.AnswerOpens) -> str:
    return f"{_opening(line.answer, line.way)} {sentence(lines.IdeaOf(line.answer))}"


def _opening(answer: Answer, way: lines.Way) -> str:
    if way != "easiest":
        return "Here's another way." if way == "another" else "Here's the shortest way."
    if answer.distance:
        return f"It couldn't be done exactly. Here's how to make {answer.value}, which is {answer.distance} away."
    return f"{'It could be done. ' * (answer.band is not None)}Here's how to make {answer.value}."


@sentence.register
def _idea(line: lines.IdeaOf) -> str:
    return idea_sentence(idea_of(line.answer))


@sentence.register
def _near_miss(line: lines.NearMiss) -> str:
    told = spoken_finish(line.finish)
    return addressed(line.player, told[0].lower() + told[1:])


@sentence.register
def _answer_step(line: lines.AnswerStep) -> str:
    answer = line.answer
    if not answer.steps:
        return f"Just take the {answer.value}."
    return spoken_step(answer.steps[line.step], answer.round, line.spell_out)


@sentence.register
def _earlier_answer(line: lines.EarlierAnswer) -> str:
    return f"In the round before, here's how to make {line.answer.value}."

"""The players put right what the camera got wrong, answer its questions, or type what it cannot see."""

from collections import Counter
from dataclasses import replace

from companion.game.cards import Rank
from companion.game.round import Round
from companion.game.sight import QUESTIONS
from companion.referee import actions, lines
from companion.referee.effects import CardNamed, FlipTarget, Hush, LettersForgotten, Say, Transition
from companion.referee.lines import Cue, RefusedError
from companion.referee.round.lifecycle import correct_round, start_round
from companion.referee.round_state import Correcting
from companion.referee.state import State
from companion.referee.table.layout import Layout, Slot, anchored, drafted, strangers, typed
from companion.working.round_text import card_from, round_from, target_cards_from

NEW_TARGET = 2  # strange cards; one alone is more likely a misreading
_MOST_IN_A_PART = 14
Correction = actions.ChangeCard | actions.AddCard | actions.RemoveCard


def about_latest_round(state: State) -> bool:
    """Whether the cards to show and correct are the latest round's, rather than those of a deal under way."""
    sight, table = state.table.sight, state.table
    if isinstance(state.phase, Correcting):
        return state.phase.of_round
    if state.open_play or state.play is None:
        return state.play is not None
    in_this_game = bool(state.results) and state.play.round.rules.shape == state.rules.shape
    if table.photo == "refused":
        return False
    return in_this_game and not (sight and sight.cards and strangers(sight, table.known) >= NEW_TARGET)


def layout_in_hand(state: State) -> Layout:
    if isinstance(state.phase, Correcting):
        return state.phase.layout
    if about_latest_round(state):
        return state.present.layout
    sight = state.table.sight
    spread = sight and sight.problem and sight.problem.code == "spread"
    return drafted(sight, state.rules) if sight and not spread and state.rules.dealt_on_table else Layout()


def on_correction(state: State, correction: Correction) -> Transition:
    layout = layout_in_hand(state)
    slots = list(layout.target if correction.part == "target" else layout.hand)
    if isinstance(correction, actions.AddCard):
        if len(slots) >= _MOST_IN_A_PART:
            raise RefusedError("too_many_cards", correction.part)
        slots.insert((correction.place or len(slots) + 1) - 1, Slot(_rank(correction.rank)))
    elif correction.place > len(slots):
        raise RefusedError("no_such_place", correction.part, correction.place)
    elif isinstance(correction, actions.ChangeCard):
        slot, rank = slots[correction.place - 1], _rank(correction.rank)
        if slot.id is not None:
            return _name_card(state, layout, slot.id, rank)
        slots[correction.place - 1] = replace(slot, rank=rank)
    else:
        del slots[correction.place - 1]
    if correction.part == "target":
        return take_correction(state, replace(layout, target=tuple(slots)))
    return take_correction(state, replace(layout, hand=tuple(slots)))


def _name_card(state: State, layout: Layout, id: int, rank: str) -> Transition:
    """What one V is, they all are."""
    cards = state.table.sight.cards if state.table.sight else ()
    vs = [card.id for card in cards if card.doubt == "ambiguous_letter"]
    blank = {slot.id for slot in layout.slots if slot.rank is None}
    alike = [other for other in vs if other in blank] if id in vs and rank in ("J", "Q") else []
    named = layout.with_ranks(dict.fromkeys([id, *alike], rank))
    return Transition(state, CardNamed(id, rank)).then(take_correction, named)


def _rank(name: str) -> str:
    if (rank := card_from(name)) is None:
        raise RefusedError("no_such_card")
    return rank


def on_reverse(state: State, _: actions.Reverse) -> Transition:
    layout = layout_in_hand(state)
    flip = [FlipTarget()] * _read_by_the_camera(state, layout)
    return Transition(state, *flip).then(take_correction, replace(layout, target=layout.target[::-1]))


def _read_by_the_camera(state: State, layout: Layout) -> bool:
    """A photo, a typed round or a draw from a spread says nothing about the way in which the fixed camera reads."""
    sight, ids = state.table.sight, {slot.id for slot in layout.target}
    if sight is None or state.table.photo or (about_latest_round(state) and state.present.from_photo):
        return False
    return any(set(group) == ids for group in sight.groups)


def take_correction(state: State, layout: Layout) -> Transition:
    of_round = about_latest_round(state)
    if round := layout.round(state.rules):
        return (correct_round if of_round else start_round)(state, round, layout)
    before = state.phase.before if isinstance(state.phase, Correcting) else state.phase
    state = state.clock_stopped() if state.open_play else state
    return Transition(
        state.enter(Correcting(layout, of_round, before)), Hush(), Say(lines.StillNeeded(layout, state.rules))
    )


def on_deal(state: State, deal: actions.EnterDeal) -> Transition:
    round = round_from(deal.target, deal.hand, state.rules)
    layout = typed(round, target_cards_from(deal.target, state.rules))
    if state.open_play and _much_the_same(state.present.round, round):
        return correct_round(state, round, _tied_as_before(layout, state))
    return start_round(state, replace(round, rules=state.options.rules), layout)


def _much_the_same(old: Round, new: Round) -> bool:
    changed = (Counter(new.hand) - Counter(old.hand)).total()
    return changed == 0 or (changed <= 2 and old.target == new.target)


def _tied_as_before(layout: Layout, state: State) -> Layout:
    """A retyped round keeps its cards on the table, place for place, unless they are seen to lie otherwise."""
    old, sight = state.present.layout, state.table.sight
    if sight and (found := anchored(layout, sight)) != layout:
        return found
    target = tuple(replace(was, rank=slot.rank) for was, slot in zip(old.target, layout.target, strict=True))
    hand = tuple(replace(was, rank=slot.rank) for was, slot in zip(old.hand, layout.hand, strict=True))
    return replace(old, target=target, hand=hand)


def is_asking(state: State) -> bool:
    """Whether a yes would settle the grouping, or a card's rank."""
    problem = state.table.sight and state.table.sight.problem
    if not problem or about_latest_round(state):
        return False
    return bool(_guesses(state) or (problem.likely_target and not isinstance(state.phase, Correcting)))


def on_confirm(state: State, _: actions.Confirm) -> Transition:
    guesses = _guesses(state)
    named = [CardNamed(id, rank) for id, rank in guesses.items()]
    return Transition(state, *named).then(take_correction, layout_in_hand(state).with_ranks(guesses))


def on_forget(state: State, _: actions.ForgetLetters) -> Transition:
    return Transition(state, LettersForgotten(), Say(Cue.LETTERS_FORGOTTEN, aside=True))


def _guesses(state: State) -> dict[int, Rank]:
    """For the cards that are being asked about, and that nobody has named yet."""
    sight = state.table.sight
    asked = sight and sight.problem and sight.problem.card
    if not (sight and asked and asked.doubt in QUESTIONS):
        return {}
    blank = {slot.id for slot in layout_in_hand(state).slots if slot.rank is None}
    return {card.id: card.rank for card in sight.cards if card.rank and card.id in blank and card.doubt == asked.doubt}

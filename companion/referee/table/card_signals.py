"""What the cards on the table mean: a deal, the end of the thinking, a spread, or a dealer who needs help."""

import math
from collections.abc import Sequence
from dataclasses import replace

from companion.game.sight import SeenCard, Sight
from companion.referee import lines
from companion.referee.effects import Hush, Say, Transition
from companion.referee.events import CameraChanged, Finished, Photographed, Seen
from companion.referee.lines import Cue
from companion.referee.round.declarations import end_thinking
from companion.referee.round.lifecycle import start_round, think_on
from companion.referee.round.undo import as_move
from companion.referee.round_state import Asleep, Correcting, Declaring, Explaining, Hearing, Thinking, Waiting
from companion.referee.session.dealing import seeded_random
from companion.referee.session.start_and_end import on_game_over, wake
from companion.referee.state import State
from companion.referee.table.corrections import NEW_TARGET
from companion.referee.table.layout import Layout, anchored, dealt, face_up, faces_of, strangers
from companion.solver import draw_from, is_spread

# Seconds.
GATHERING_TIME = 3
TURNING_TIME = 0.7
_SETTLED = 4.5  # a dealer who was going on would have done so by now
_ABANDONED = 12
_TOO_SOON = 20  # on the clock; a round that is dealt over sooner was never played

_MOST_OF_THEM = 0.6

GONE, TURNED, DIFFERENT, NO_DEAL, ACES, NEW = "gone", "turned", "different", "no deal", "aces", "new deal"


def on_seen(state: State, seen: Seen) -> Transition:
    return Transition(state.with_table(sight=seen.sight, photo=None))


def on_camera_changed(state: State, changed: CameraChanged) -> Transition:
    """A camera that does not yet see the cards must not be taken to say that they have gone."""
    state = replace(state, options=replace(state.options, camera=changed.present)).with_table(sight=None, photo=None)
    return Transition(state.with_play(on_table=False) if state.play else state)


def on_photographed(state: State, photo: Photographed) -> Transition:
    """A picture is a deal, or else is told at once why not. Its cards are not followed afterwards."""
    sight = photo.sight
    if not state.rules.dealt_on_table or isinstance(state.phase, Asleep) or state.last_round_played:
        return Transition(state)
    if not _fits(state, sight):
        return Transition(state)
    if sight.deal and state.open_play and _same_cards(state.present.layout, dealt(sight.deal)):
        return Transition(state, Say(Cue.SAME_DEAL, aside=True))
    if state.open_play and sight.problem:
        return Transition(state, Say(lines.Advice(sight.problem)))
    state = state.with_table(sight=sight, remarks=(), backs_at_offer=None, photo="dealt" if sight.deal else "refused")
    if sight.deal:
        return _start(state, dealt(sight.deal))
    return Transition(state.enter(Waiting()), Hush()).then(say_what_is_wrong, sight)


def _same_cards(round: Layout, photo: Layout) -> bool:
    """As the players corrected them, or as they were first read."""
    return photo.same_ranks(round) or {slot.seen_as for slot in photo.slots} == {slot.seen_as for slot in round.slots}


def watch(state: State) -> Transition:
    sight = state.table.sight
    if sight is None or state.deals_itself or not _fits(state, sight):
        return Transition(state.with_table(sign="") if state.table.sign else state)
    patience = _patience_with(state, sight) if sight.steady and _could_be_new(state, sight) else None
    if patience != 0:
        state = _follow(state, sight) if state.play else state
        sign = f"{NEW} {faces_of(sight.cards)}" if patience else _sign(state, sight)
        sure = len(faces_of(sight.cards))
        if sign != state.table.sign or (sign == NO_DEAL and sure > state.table.most_seen):
            state = state.with_table(sign=sign, since=state.now, most_seen=sure, ignored="")
        if patience is None or state.now - state.table.since < patience:
            return _act_on_sign(state, sight, sign, state.now - state.table.since)
    assert sight.deal
    # With no result kept, the next round takes this one's number, and its place in the history.
    return _start(state.with_play(over=True) if _dealt_over(state) else state, dealt(sight.deal))


def _fits(state: State, sight: Sight) -> bool:
    """A picture may have been read before the rules were changed."""
    sizes = sight.deal and (len(sight.deal.target_cards), len(sight.deal.hand_cards))
    return sizes in (None, (state.rules.target_size, state.rules.hand_size))


def _could_be_new(state: State, sight: Sight) -> bool:
    if sight.deal is None or isinstance(state.phase, Asleep) or state.last_round_played:
        return False
    if state.offered and _ranks_unchanged(state.offered, sight):  # they have lain there since it was interrupted
        return False
    return not (state.play and (dealt(sight.deal).same_ranks(state.play.layout) or _ranks_unchanged(state, sight)))


def _ranks_unchanged(state: State, sight: Sight) -> bool:
    """A change of light may alter the suits that are read, and that is no new deal."""
    return sorted(str(rank) for rank, _ in faces_of(sight.cards)) == sorted(str(rank) for rank, _ in state.table.known)


def _start(state: State, layout: Layout) -> Transition:
    if isinstance(state.phase, Correcting) and not state.phase.of_round:  # what the players have put right stays right
        given = {slot.id: slot.rank for slot in state.phase.layout.slots if slot.rank not in (None, slot.seen_as[0])}
        layout = layout.mapped(lambda slot: replace(slot, rank=given.get(slot.id, slot.rank)))
    round = layout.round(state.rules)
    assert round
    return start_round(state, round, layout)


def _follow(state: State, sight: Sight) -> State:
    play = state.present
    if play.on_table and face_up(play.layout.slots, sight) == len(play.layout.slots):
        return state
    layout = anchored(play.layout, sight)
    if not play.on_table and _mostly_in_sight(layout, sight):
        state = state.with_play(on_table=True).with_table(known=state.table.known or faces_of(sight.cards))
    return state if layout == play.layout else state.with_play(layout=layout)


def _sign(state: State, sight: Sight) -> str:
    if isinstance(state.phase, Asleep):
        return ACES if [card.rank for card in sight.cards if card.sure] == ["A"] * 4 else ""
    play = state.open_play
    if play is None:
        return GONE if len(sight.cards) <= 1 else NO_DEAL
    if not play.on_table:
        return ""
    target, hand = face_up(play.layout.target, sight), face_up(play.layout.hand, sight)
    if target + hand <= 1:  # the top of a gathered pile may still show
        return GONE
    if target == 0 and {back.id for back in sight.face_down} & {slot.id for slot in play.layout.target}:
        return TURNED
    changed = sight.steady and sight.deal and not dealt(sight.deal).same_ranks(play.layout)
    return DIFFERENT if changed and not _ranks_unchanged(state, sight) else ""


def _act_on_sign(state: State, sight: Sight, sign: str, held: float) -> Transition:
    phase, table = state.phase, state.table
    if state.paused_at is not None or (sign and sign == table.ignored):
        return Transition(state)
    if sign == ACES:
        return as_move(state, "wake", None, wake(state)) if held >= TURNING_TIME else Transition(state)
    if isinstance(phase, Thinking):
        dealing_again = strangers(sight, table.known) >= state.rules.deal_size / 2
        if sign == GONE and held >= GATHERING_TIME * (3 if dealing_again else 1):
            return as_move(state, "time_up", None, end_thinking(state.with_table(cleared=True), "gathered"))
        if sign == TURNED and held >= TURNING_TIME:
            return as_move(state, "time_up", None, end_thinking(state, "turned"))
        if sign == DIFFERENT and held >= HELPING_TIME and sign not in table.remarks:
            return Transition(state.with_table(remarks=(sign,)), Say(Cue.CARDS_DIFFER, aside=True))
    elif isinstance(phase, Declaring) and phase.ending in ("gathered", "turned") and _put_back(state, sight):
        back = replace(
            state.with_play(declarations=(), passed=()).with_table(cleared=False),
            moves=state.moves[:-1] if _last_move(state) == "time_up" else (),
        )
        return Transition(back, Hush(), Say(Cue.CARDS_BACK, aside=True)).then(think_on)
    elif isinstance(phase, Waiting | Explaining):
        if sign == NO_DEAL:
            return help_the_dealer(state, sight, held)
        if sign == GONE and held >= GATHERING_TIME and (table.remarks or not table.cleared):
            return Transition(state.with_table(cleared=True, remarks=(), backs_at_offer=None))
    return Transition(state)


def _last_move(state: State) -> str | None:
    return state.moves[-1].name.move if state.moves else None


def _put_back(state: State, sight: Sight) -> bool:
    layout = state.present.layout
    return face_up(layout.target, sight) == len(layout.target) and _mostly_in_sight(layout, sight)


def _mostly_in_sight(layout: Layout, sight: Sight) -> bool:
    return face_up(layout.slots, sight) >= _MOST_OF_THEM * len(layout.slots)


def _patience_with(state: State, sight: Sight) -> float | None:
    """How long this deal must lie unchanged to become the round, or None if it never does."""
    assert sight.deal
    play, table, new = state.open_play, state.table, strangers(sight, state.table.known)
    busy = play and (isinstance(state.phase, Thinking | Hearing | Correcting) or play.declarations)
    if state.play is None or (table.cleared and new and not busy):
        return 0
    most_are_new = new >= state.rules.deal_size / 2
    if new < NEW_TARGET or (busy and not isinstance(state.phase, Thinking) and not most_are_new):
        return None
    fresh = [card for card in sight.cards if (card.rank, card.suit) not in table.known]
    began = min((card.laid_at or math.inf for card in fresh), default=math.inf)
    leftovers = [_leftovers(state, part, began) for part in (sight.deal.target_cards, sight.deal.hand_cards)]
    left = sum(filter(None, leftovers))
    if left > 1 and busy:
        return _ABANDONED if most_are_new else None
    return _SETTLED if left or (busy and None in leftovers) else 0


def _leftovers(state: State, part: Sequence[SeenCard], began: float) -> int | None:
    """The old cards that lay in the target or the hand before this deal began. None if it has no new one."""
    old = [card for card in part if (card.rank, card.suit) in state.table.known]
    if len(old) == len(part):
        return None
    return sum((card.laid_at or 0) < began for card in old)


def _dealt_over(state: State) -> bool:
    play = state.open_play
    if play is None or play.called or play.declarations or play.rulings or play.kept:
        return False
    return isinstance(state.phase, Thinking) and play.clock.elapsed(state.now) < _TOO_SOON


HELPING_TIME = 4  # a dealer who hesitates is not corrected
_RESTLESS_TIME = 10  # but cards that never settle, or never read the same twice, must not be met with silence
_MOST_REMARKS = 3


def help_the_dealer(state: State, sight: Sight, held: float) -> Transition:
    table = state.table
    if state.last_round_played:
        return Transition(state)
    if is_spread(sight) and table.backs_at_offer is not None:
        return draw(state) if sight.steady and len(sight.face_down) > table.backs_at_offer else Transition(state)
    patience = HELPING_TIME if sight.steady and not table.remarks else _RESTLESS_TIME
    if held < patience or state.idle < 0 or isinstance(state.phase, Explaining) or not _worth_saying(state, sight):
        return Transition(state)
    return say_what_is_wrong(state, sight)


def _worth_saying(state: State, sight: Sight) -> bool:
    table = state.table
    if is_spread(sight) or sight.problem is None:
        return is_spread(sight) and table.backs_at_offer is None
    leftovers = table.known and strangers(sight, table.known) < NEW_TARGET
    return not leftovers and sight.problem not in table.remarks and len(table.remarks) < _MOST_REMARKS


def say_what_is_wrong(state: State, sight: Sight) -> Transition:
    assert sight.problem
    state = state.with_table(remarks=(*state.table.remarks, sight.problem), since=state.now)
    if not is_spread(sight):
        return Transition(state, Say(lines.Advice(sight.problem)))
    offer = lines.OfferToDraw(len(faces_of(sight.cards)))
    return Transition(state.with_table(backs_at_offer=len(sight.face_down)), Say(offer))


def on_finished(state: State, _: Finished) -> Transition:
    """A file that ends names the winner, or says why it started no round."""
    sight = state.table.sight
    if isinstance(state.phase, Asleep):
        return Transition(state)
    if (state.roster.names or state.options.deals) and state.results:
        return on_game_over(state, goodnight=False)
    unexplained = sight and not state.play and _worth_saying(state, sight)
    return say_what_is_wrong(state, sight) if sight and unexplained else Transition(state)


def draw(state: State, _: object = None) -> Transition:
    assert state.table.sight
    layout = replace(dealt(draw_from(state.table.sight, state.rules, seeded_random(state))), drawn=True)
    round = layout.round(state.rules)
    assert round
    return start_round(state, round, layout)

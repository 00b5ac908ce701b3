"""What each claim is worth, and the record of the rulings from which a round's result is worked out."""

from collections.abc import Iterable
from dataclasses import replace

from companion.referee import lines
from companion.referee.effects import Say, Transition, VerdictGiven
from companion.referee.round_state import Claim, Hearing, Help, Ruling
from companion.referee.session.scores import Result
from companion.referee.state import State


def best_possible(state: State) -> int:
    """How near the solver has proved that the hand can come, where the table is told of it at the deal."""
    answer = state.present.answer
    return answer.distance if answer and (state.rules.dealt_on_table or state.options.practice) else 0


def leeway(state: State, player: str) -> int:
    """How far from the target this player's result may be, and still count as on it."""
    return max(best_possible(state), state.roster.handicap(player).allowance)


def on_target(state: State, claim: Claim) -> bool:
    return state.present.distance(claim) <= leeway(state, claim.player)


def distance(state: State, claim: Claim) -> int:
    away = state.present.distance(claim)
    return 0 if away <= state.roster.handicap(claim.player).allowance else away


def points(state: State, claim: Claim) -> int:
    if state.solo and not state.rules.bands and not on_target(state, claim):
        return 0  # alone, there is nobody to be closer than
    return state.rules.points(distance(state, claim))


def _scoring(state: State, claims: Iterable[Claim]) -> list[Claim]:
    """Those of these that would score if there were no others, the closest first."""
    standing = sorted((claim for claim in claims if points(state, claim)), key=lambda claim: distance(state, claim))
    if state.rules.everyone_scores:
        return standing
    return [claim for claim in standing if distance(state, claim) == distance(state, standing[0])]


def unheard(state: State) -> list[Claim]:
    """The declarations that score if their working holds, and have yet to be ruled on."""
    standing = (claim for claim in state.present.declarations if claim.accepted is not False)
    return [claim for claim in _scoring(state, standing) if claim.accepted is None]


def head_start_left(state: State, player: str) -> float:
    """Seconds of the clock before this player may call."""
    longest = max((one.handicap.head_start for one in state.roster.playing), default=0)
    return longest - state.roster.handicap(player).head_start - state.present.clock.elapsed(state.now)


def result_of(state: State) -> Result:
    play = state.present
    result = Result(play.id, target=play.round.target)
    if play.winning_call:
        seconds = None if play.hints else play.clock.used
        return replace(result, winners=play.called[-1:], points=state.rules.points(0), exact=True, seconds=seconds)
    if not (accepted := _scoring(state, (claim for claim in play.declarations if claim.accepted))):
        return result
    best = accepted[0]
    winners = tuple(dict.fromkeys(one.player for one in accepted if distance(state, one) == distance(state, best)))
    others = tuple((claim.player, points(state, claim)) for claim in accepted if claim.player not in winners)
    exact = on_target(state, best)
    seconds = play.clock.used if state.options.practice and exact and not play.hints else None
    return replace(result, winners=winners, points=points(state, best), exact=exact, seconds=seconds, others=others)


def record(state: State, hearing: Hearing, ruling: Ruling) -> Transition:
    """It keeps the game as it stood, so that the table can overrule."""
    play, claim = state.present, Claim(ruling.player, ruling.number)
    state = replace(state, before_ruling=replace(state.snapshot(), phase=hearing, before_ruling=None))
    if ruling.accepted:
        ruling = replace(ruling, points=points(state, claim), helped_by=_help_given(state, hearing, ruling))
    if hearing.declared:
        claims = list(play.declarations)
        claims[claims.index(claim)] = replace(claim, accepted=ruling.accepted)
        state = state.with_play(declarations=tuple(claims))
    else:
        state = state.with_play(called=(*play.called, ruling.player), winning_call=ruling.accepted)
    state = state.with_play(rulings=(*play.rulings, ruling), checked=None)
    return Transition(state, VerdictGiven(state.present, state.named(ruling)), Say(lines.Ruled(state.named(ruling))))


def _help_given(state: State, hearing: Hearing, ruling: Ruling) -> Help | None:
    made = Claim(ruling.player, (ruling.verdict and ruling.verdict.value) or ruling.number)
    if distance(state, made) == 0 and state.present.distance(made) > best_possible(state):
        return "allowance"
    if not hearing.declared and any(head_start_left(state, player) > 0 for player in state.roster.ids):
        return "head_start"
    return "extra_time" if hearing.overtime else None


def kept_for(state: State, claim: Claim) -> Ruling | None:
    """The working that was sent early for this declaration, if any was."""
    return next((one for one in state.present.kept if Claim(one.player, one.number) == claim), None)


def record_kept(state: State, ruling: Ruling) -> Transition:
    return record(state, Hearing(ruling.player, ruling.number, declared=True), ruling)


def with_kept_declared(state: State) -> State:
    play = state.present
    declared = [Claim(claim.player, claim.number) for claim in play.declarations]
    claims = (claim for one in play.kept if (claim := Claim(one.player, one.number)) not in declared)
    return state.with_play(declarations=(*play.declarations, *claims))


def settle_kept(state: State) -> Transition:
    """The closest working that is already in hand counts, however the round ends. A bare claim does not block it."""
    settled = Transition(state := with_kept_declared(state))
    proved = [claim for claim in state.present.declarations if claim.accepted or kept_for(state, claim)]
    for claim in proved if state.options.practice else _scoring(state, proved):
        if ruling := kept_for(state, claim):
            settled = settled.then(record_kept, ruling)
    return settled

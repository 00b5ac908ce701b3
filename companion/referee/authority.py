"""One player is not the table. What would favour a phone's own player waits for a yes, as an unfinished game does."""

from dataclasses import astuple, replace

from companion.referee import actions as a
from companion.referee import lines
from companion.referee.effects import Amend, GameStarted, Hush, Say, Transition, VerdictGiven
from companion.referee.events import Opened
from companion.referee.lines import Cue, RefusedError
from companion.referee.round.declarations import yet_to_declare
from companion.referee.round_state import Correcting, Declaring, Hearing, Thinking
from companion.referee.saving import on_resumed
from companion.referee.session.between_rounds import on_opened
from companion.referee.session.scores import totals
from companion.referee.state import Change, State

Own = set[str]  # the players whose phone it is, or has been
_OWN_PLAY = a.Call | a.Declare | a.Working | a.WorkingStep | a.Pass
_ENDS_ROUND = a.Time | a.GiveAnswer | a.Skip
_MAY_END_GAME = a.SetHouseRules | a.Skip | a.EnterDeal  # without its last round being played out
_CHANGES_SHOWN = 30  # so many that no run of small changes hides a result


def needs_approval(before: State, action: a.Action, mover: str | None, done: Transition) -> bool:
    """It goes by what the action would do, so that no action is overlooked."""
    if not action.sender or action.sender.table:
        return False
    own, after, player = _own(action.sender), done.state, action.sender.player
    refused = any(isinstance(effect, VerdictGiven) and not effect.ruling.accepted for effect in done.effects)
    if isinstance(action, _OWN_PLAY | a.Concede) and mover and mover == player:
        costly = refused or isinstance(before.phase, Declaring)
        return action.sender.changed_hands and bool(before.open_play) and costly  # it may be in a rival's hands still
    if isinstance(action, _OWN_PLAY):
        harms = bool(player and mover) and (refused or isinstance(action, a.Pass))
        return bool(before.open_play) and before.snapshot() != after.snapshot() and (harms or mover in before.on_phones)
    if isinstance(action, _ENDS_ROUND) and (before.options.practice or before.roster.ids == (player,)):
        return False  # there is no rival to cut short
    if any(isinstance(effect, Amend) for effect in done.effects):
        return True
    if after.game_id != before.game_id or isinstance(action, a.GameOver):
        return not (before.asleep or isinstance(action, a.Undo)) and before.begun
    if after.last_round_played > before.last_round_played and isinstance(action, _MAY_END_GAME) and not before.asleep:
        return True
    sides = [{one} for one in own] or [own]  # to take a rival's name does not make their losses one's own
    return any(check(before, after, side) for side in sides for check in (_gains_points, _gains_players, _gains_round))


def _own(sender: a.Sender) -> Own:
    return {player for player in (sender.player, *sender.players) if player}


def _gains_points(before: State, after: State, own: Own) -> bool:
    """A phone with no name could be anyone's."""
    old, new = totals(before.results), totals(after.results)
    return any(one in own or not own for one in new - old) or any(one not in own for one in old - new)


def _gains_players(before: State, after: State, own: Own) -> bool:
    """A rival is removed, or a handicap moves the phone's way."""
    for player in {*before.roster.ids, *own}:
        old, new = astuple(before.roster.handicap(player)), astuple(after.roster.handicap(player))
        less, more = (old, new) if player in own else (new, old)
        if any(one < other for one, other in zip(less, more, strict=True)):
            return True
    return bool(set(before.roster.ids) - set(after.roster.ids) - own)


def _gains_round(before: State, after: State, own: Own) -> bool:
    """A rival loses a claim, a turn or the chance to declare; or the player's own claim is accepted or given back."""
    if before.play is None or after.play is None:
        return False
    if set(totals(after.results) - totals(before.results)) - own:
        return False  # a rival has scored by it
    if _claimants(before) - _claimants(after) - own or (_heard(after) in own and _heard(before) not in (None, *own)):
        return True
    closed = isinstance(before.phase, Declaring) and not isinstance(after.phase, Declaring | Thinking | Correcting)
    if closed and set(yet_to_declare(before)) - own:
        return True
    (spent, accepted), (spent_now, accepted_now) = _record(before, own), _record(after, own)
    return before.play.id == after.play.id and (spent_now < spent or accepted_now > accepted)


def _heard(state: State) -> str | None:
    phase = state.phase.before if isinstance(state.phase, Correcting) else state.phase
    return phase.player if isinstance(phase, Hearing) else None


def _claimants(state: State) -> set[str]:
    if (play := state.open_play) is None:
        return set()
    phase = state.phase.before if isinstance(state.phase, Correcting) else state.phase
    callers = (phase.player, *phase.next_callers) if isinstance(phase, Hearing) else ()
    declarers = (claim.player for claim in play.declarations if claim.accepted is not False)
    return {player for player in (*callers, *declarers, *(one.player for one in play.kept)) if player}


def _record(state: State, own: Own) -> tuple[int, int]:
    """How many calls, declarations and refusals they have had in this round, and how many declarations stand."""
    claims = [claim.accepted for claim in state.present.declarations if claim.player in own]
    return len(own & set(state.present.called)) + len(claims) + claims.count(False), claims.count(True)


def check_approver(asker: a.Sender | None, approver: a.Sender | None) -> None:
    if asker and approver and not approver.table and (not approver.player or _own(approver) & _own(asker)):
        raise RefusedError("not_the_table")


def on_reject(state: State, _: a.Reject) -> Transition:
    if state.proposal:
        return Transition(replace(state, proposal=None), Say(Cue.NOT_APPROVED, aside=True))
    return Transition(replace(state, offered=None), Hush(), Say(Cue.NEW_GAME)).then(on_opened, Opened())


def on_resume_offered(state: State, _: a.Approve) -> Transition:
    """Whoever has joined by phone while it was on offer stays."""
    offered = state.offered
    assert offered
    for player in state.roster.playing:
        if player.id in state.on_phones and not offered.roster.named(player.name):
            offered = replace(offered, roster=offered.roster.joined(player.name))
    resumed = replace(offered, t=state.t, now=state.now, since=state.now, held_until=0.0)
    resumed = replace(resumed, paused_at=None if offered.paused_at is None else state.t)
    resumed = replace(resumed, phones_on=offered.phones_on or state.phones_on)
    resumed = replace(resumed, options=replace(offered.options, camera=state.options.camera))
    return Transition(resumed.with_table(sight=state.table.sight), Hush()).then(on_resumed)


def announced(done: Transition, sender: a.Sender | None) -> Transition:
    """The first thing said of a change is never dropped, stays on the screens, and is followed by who made it."""
    start = next((place for place, effect in enumerate(done.effects) if isinstance(effect, GameStarted)), 0)
    place = next(
        (place for place, effect in enumerate(done.effects) if place >= start and isinstance(effect, Say)), None
    )
    if place is None:
        return done
    effects, state = list(done.effects), done.state
    first = effects[place]
    assert isinstance(first, Say)
    by = [Say(lines.ChangedBy(sender.device), aside=True, keep=True)] if sender and not sender.table else []
    effects[place : place + 1] = [replace(first, keep=True), *by]
    change = Change(first.line, sender.device if sender else None, state.t)
    return Transition(replace(state, changes=(*state.changes, change)[-_CHANGES_SHOWN:]), *effects)

"""The referee's one entrance: an event goes in, and the next state and its effects come out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.game.errors import BadInputError
from companion.referee import actions as a
from companion.referee import authority, events, lines, saving
from companion.referee.action_table import ACTION_TABLE, why_not
from companion.referee.effects import GameEnded, GameReopened, GameStarted, Refused, RoundRescored, Say, Transition
from companion.referee.lines import Objection, RefusedError
from companion.referee.round import answers, clock, deadlines, lifecycle, undo
from companion.referee.round_state import Declaring, Explaining, Hearing, Thinking, Waiting
from companion.referee.session import between_rounds, dealing, players, rescoring, start_and_end
from companion.referee.session.scores import leaders
from companion.referee.state import Proposal, State, has_passed, moment_of
from companion.referee.table import card_signals, corrections

_LONGEST_SPEECH = 90  # if the speaker never reports back, the game still goes on
_PROPOSAL_LASTS = 60
_TELL_HOW_MUCH = (lines.Rescored, lines.Handicapped, lines.Won, lines.Dealt, lines.FirstTo)


def step(state: State, event: events.Event) -> Transition:
    handled = _act(state, event) if isinstance(event, a.Action) else _HANDLERS[type(event)](state, event)
    watched = _spoken(handled).then(lambda state: _spoken(card_signals.watch(state)))
    done = watched.then(lambda state: _spoken(_follow_the_clock(state)))
    return _with_news_of_the_game(state, done).then(_drop_stale_proposal)


def _act(state: State, action: a.Action) -> Transition:
    state, action = replace(state, unattended=0), _meant(state, action)
    try:
        if has_passed(state, action.moment, ACTION_TABLE[type(action)].scope):
            raise RefusedError("moment_passed")
        if not (isinstance(action, a.Approve) and state.proposal):
            return _take(state, action)
        authority.check_approver(state.proposal.action.sender, action.sender)
        return _take(replace(state, proposal=None), replace(state.proposal.action, moment=None), approved=True)
    except (RefusedError, BadInputError) as error:
        if isinstance(action, a.Busy):
            return Transition(state)
        why = error.line if isinstance(error, RefusedError) else lines.Verbatim(str(error))
        return Transition(state, Refused(action.wire_name, why), *_aside(state, why).effects)


def _meant(state: State, action: a.Action) -> a.Action:
    """A yes, a no or a buzzer answers whichever question is open."""
    meant: type[a.Action] | None = None
    if isinstance(action, a.Call) and not state.open_play and between_rounds.asks_who_practises(state):
        return a.Practise(player=action.player, drill=state.options.drill)
    if (state.proposal or state.offered) and why_not(state, type(action)):
        meant = {a.Agree: a.Approve, a.Confirm: a.Approve, a.Concede: a.Reject}.get(type(action))
        meant = a.Approve if state.offered and isinstance(action, a.Resume) else meant
    elif isinstance(action, a.Agree) and state.table.backs_at_offer is not None and not state.open_play:
        meant = a.Draw
    elif isinstance(action, a.Agree) and corrections.is_asking(state):
        meant = a.Confirm
    return meant(moment=action.moment, sender=action.sender) if meant else action


def _take(state: State, action: a.Action, approved: bool = False) -> Transition:
    if objection := _objection(state, action):
        raise RefusedError(objection)
    entry = ACTION_TABLE[type(action)]
    done = entry.handler(state, action)
    closing = isinstance(action, a.Time) and isinstance(state.phase, Declaring)
    name, mover = "closing" if closing else action.wire_name, _mover(state, action, done.state)
    whose = (state if mover in [player.id for player in state.roster.players] else done.state).name(mover)
    if not approved and authority.needs_approval(state, action, mover, done):
        return _propose(state, action, lines.MoveName(name, getattr(action, "player", None) or whose), done)
    change = entry.change or done.state.results[: len(state.results)] != state.results
    if change and not (isinstance(action, a.Join) and not action.sender):  # as a phone's player joins by itself
        done = authority.announced(done, action.sender)
    just_looking = isinstance(action, a.GiveAnswer | a.Working | a.WorkingStep) and not state.open_play
    same_practice = isinstance(action, a.Practise) and done.state.game_id == state.game_id
    is_move = entry.undoable and not (just_looking or same_practice)
    return undo.as_move(state, name, whose, done, action) if is_move else done


def _objection(state: State, action: a.Action) -> Objection | None:
    """A result of another game can be changed at any time."""
    return None if getattr(action, "game", None) else why_not(state, type(action))


def _mover(state: State, action: a.Action, after: State) -> str | None:
    """Whose move it is, or whom it is about."""
    name = None if isinstance(action, a.Agree) else getattr(action, "player", None)
    if name and name.strip():
        player = state.roster.named(name) or after.roster.named(name)
        return player.id if player else None
    if isinstance(action, a.Pass):
        return next((one for one in after.present.passed if one not in state.present.passed), None)
    about_the_claim = isinstance(action, a.Working | a.WorkingStep | a.Agree | a.Concede | a.Nobody)
    return state.phase.player if about_the_claim and isinstance(state.phase, Hearing) else None


def _propose(state: State, action: a.Action, name: lines.MoveName, done: Transition) -> Transition:
    rescored = [effect.number for effect in done.effects if isinstance(effect, RoundRescored)]
    if rescored and isinstance(action, a.GiveRound | a.TakeRound):  # the last round may be another by the time of a yes
        action = replace(action, round=rescored[0])
    assert action.sender
    if (
        state.proposal
        and state.proposal.action.sender != action.sender
        and _bare(state.proposal.action) == _bare(action)
    ):
        return _act(state, a.Approve(sender=action.sender))  # a second player wants the same
    said = (effect.line for effect in done.effects if isinstance(effect, Say))
    outcome = next((line for line in said if isinstance(line, _TELL_HOW_MUCH)), None)
    line = lines.Proposed(name, action.sender.device, outcome, getattr(action, "game", None))
    proposal = Proposal(replace(action, moment=moment_of(replace(state, proposal=None))), line, state.t)
    return Transition(replace(state, proposal=proposal, since=state.now, warned=False), Say(line, aside=True))


def _on_photographed(state: State, photo: events.Photographed) -> Transition:
    """A photo of other cards has no more say than the same deal typed."""
    done = card_signals.on_photographed(state, photo)
    if (play := done.state.play) and done.state.results != state.results:
        deal = a.EnterDeal(play.round.target, play.round.hand, sender=photo.sender)
        if authority.needs_approval(state, deal, None, done):
            return _propose(state, deal, lines.MoveName(deal.wire_name, ""), done)
    return done


def _bare(action: a.Action) -> a.Action:
    return replace(action, moment=None, sender=None)


def _drop_stale_proposal(state: State) -> Transition:
    if (proposal := state.proposal) is None:
        return Transition(state)
    action, without = proposal.action, replace(state, proposal=None)
    stale = has_passed(without, action.moment, ACTION_TABLE[type(action)].scope) or _objection(without, action)
    return Transition(without if stale or state.t - proposal.at > _PROPOSAL_LASTS else state)


def _with_news_of_the_game(before: State, done: Transition) -> Transition:
    """However a game comes to be open again, or to be over with other results, the events say so."""
    after = done.state
    if not (before.asleep or after.asleep or before.game_id != after.game_id):
        return done
    told = {type(effect) for effect in done.effects}
    if GameStarted not in told and (before.game_id != after.game_id or not after.asleep):
        done = Transition(after, GameReopened(after.standings), *done.effects)
    same = before.asleep and before.game_id == after.game_id and before.results == after.results
    if after.asleep and GameEnded not in told and not same:
        return done.add(GameEnded(leaders(after.standings), after.standings))
    return done


def _follow_the_clock(state: State) -> Transition:
    if state.paused_at is not None:
        return Transition(state)
    if deadline := deadlines.deadline_of(state):
        return deadlines.follow(state, deadline)
    match state.phase:
        case Thinking():
            return clock.keep_time(state)
        case Explaining():
            return answers.go_on(state)
        case Waiting():
            return start_and_end.await_deal(state)
    return Transition(state)


def _spoken(transition: Transition) -> Transition:
    """Shortens prompts that have been heard before, and notes that no wait is to run out during the speech."""
    state, said = transition.state, [effect for effect in transition.effects if isinstance(effect, Say)]
    if not said:
        return transition
    effects = [
        replace(one, line=lines.Brief(one.line, state.variant))
        if isinstance(one, Say) and one.line in state.prompted
        else one
        for one in transition.effects
    ]
    prompted = (
        *state.prompted,
        *(say.line for say in said if lines.is_prompt(say.line) and say.line not in state.prompted),
    )
    worth_repeating = tuple(say.line for say in said if not say.aside) or state.last_lines
    state = replace(state, last_lines=worth_repeating, prompted=prompted, quiet_since=state.now + _LONGEST_SPEECH)
    return Transition(state, *effects)


def _on_quiet(state: State, _: events.Quiet) -> Transition:
    untold = state.sums_untold and not any(isinstance(line, lines.Lesson) for line in state.last_lines)
    return Transition(replace(state, quiet_since=min(state.now, state.quiet_since), sums_untold=untold))


def _aside(state: State, line: lines.Line, asked_for: bool = False) -> Transition:
    """After the game it keeps quiet."""
    return Transition(state) if state.asleep and not asked_for else Transition(state, Say(line, aside=True))


_HANDLERS: dict[type[events.Happening], Callable[[State, Any], Transition]] = {
    events.Opened: between_rounds.on_opened,
    events.Resumed: saving.on_resumed,
    events.Finished: card_signals.on_finished,
    events.Tick: clock.on_tick,
    events.Slept: clock.on_pause,
    events.Seen: card_signals.on_seen,
    events.CameraChanged: card_signals.on_camera_changed,
    events.Photographed: _on_photographed,
    events.Quiet: _on_quiet,
    events.Noticed: lambda state, noticed: _aside(state, lines.Verbatim(noticed.sentence), noticed.asked_for),
    events.Replied: lambda state, reply: Transition(state, Say(lines.Verbatim(reply.sentence), aside=True, reply=True)),
    events.Announced: lambda state, news: authority.announced(_aside(state, lines.Verbatim(news.sentence), True), None),
    events.PhonesChanged: players.on_phones_changed,
    events.Shown: answers.on_shown,
    events.Amended: lambda state, news: authority.announced(rescoring.on_amended(state, news), news.sender),
    events.RunOut: lambda state, _: lifecycle.conclude(state) if state.open_play else Transition(state),
    events.Solved: answers.on_solved,
    events.MissedRounds: dealing.on_missed_rounds,
    events.Recalled: players.on_recalled,
}

"""Why an action is not allowed just now. The page and the terminal offer only those with no objection."""

from companion.referee import actions as a
from companion.referee.phases import Asleep, Correcting, Declaring, Hearing, Thinking, Waiting
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.referee.table.dealer_help import is_spread

_NO_ROUND = "No round is being played."
_ABOUT_THE_ANSWER = (a.Another, a.Shortest, a.Back, a.Forward)
_ABOUT_THE_CARDS = (a.ChangeCard, a.AddCard, a.RemoveCard, a.Reverse, a.Draw, a.EnterDeal, a.Large)
_ABOUT_CLAIMS = (a.Call, a.Declare, a.Working, a.Busy, a.Agree, a.Concede, a.Nobody)
_ABOUT_THE_CLOCK = (a.Time, a.Wait, a.AskTimeLeft, a.GiveHint, a.Pause, a.Resume)
_WHILE_ASLEEP = (
    *_ABOUT_THE_ANSWER,
    *(a.GiveAnswer, a.LastAnswer, a.Working, a.Repeat, a.Scores, a.Rules, a.Undo, a.Overrule),
    *(a.Wake, a.NewGame, a.Players, a.Join, a.Length, a.NoClock, a.BugReport),
)


def why_not(state: State, kind: type[a.Action]) -> str | None:
    if isinstance(state.phase, Asleep) and kind not in _WHILE_ASLEEP:
        return "The game is over. Wake me for another."
    if kind in (*_ABOUT_THE_ANSWER, a.GiveAnswer, a.LastAnswer):
        return _answers(state, kind)
    if kind in _ABOUT_THE_CARDS:
        return _cards(state, kind)
    if kind in _ABOUT_CLAIMS:
        return _claims(state, kind)
    if kind in _ABOUT_THE_CLOCK:
        return _clock(state, kind)
    if kind is a.Undo and not state.moments:
        return "There is nothing to undo."
    if kind is a.Overrule and not state.before_ruling:
        return "There is no verdict to overrule."
    if kind is a.Wake and not isinstance(state.phase, Asleep):
        return "I am awake."
    return None


def _answers(state: State, kind: type[a.Action]) -> str | None:
    play, earlier = state.play, state.earlier
    if play is None or (kind is a.LastAnswer and not (earlier and earlier.answer)):
        return "There is no answer to go back to."
    if kind is a.LastAnswer:
        secret = earlier and not play.over and earlier.round.target == play.round.target
        return "That would give this round away." if secret else None
    if isinstance(state.phase, Correcting):
        return "Finish correcting the cards first."
    if kind is a.GiveAnswer:
        return "Let us hear the working first." if isinstance(state.phase, Hearing) else None
    if not play.over:
        return "Not until the round is over."
    return None if play.answer else "I am still working it out."


def _cards(state: State, kind: type[a.Action]) -> str | None:
    if kind in (a.EnterDeal, a.Draw, a.Large) and state.last_round_played:
        return "That was the last round."
    if kind is a.EnterDeal:
        return None
    if state.rules.dealt_on_table == (kind is a.Large):
        return f"That is for the {'TV' if kind is a.Large else 'card'} game."
    if kind in (a.Draw, a.Large) and state.open_play:
        return "Finish this round first."
    if kind is a.Draw:
        return (
            None if is_spread(state.table.sight) else "Spread more than ten cards face up, and I will draw from them."
        )
    if kind in (a.Large, a.AddCard):
        return None
    layout = layout_in_hand(state)
    return None if (layout.target if kind is a.Reverse else layout.slots) else "There are no cards to correct."


def _claims(state: State, kind: type[a.Action]) -> str | None:
    phase, play = state.phase, state.play
    if play is None or isinstance(phase, Correcting):
        return _NO_ROUND
    if play.over:
        return _NO_ROUND if not state.results else None if kind is a.Working else "This round is over."
    if isinstance(phase, Hearing):
        return _claims_in_a_hearing(phase, kind)
    if isinstance(phase, Declaring):
        if kind in (a.Agree, a.Working) and not play.declarations:
            return "Declare your number first."
        return "Nobody is being heard." if kind in (a.Concede, a.Nobody) else None
    if kind is a.Call or (kind is a.Working and play.round.rules.calls_stop_the_clock):
        return None
    return "Keep it until time is up." if kind in (a.Declare, a.Working) else "Nobody has called."


def _claims_in_a_hearing(hearing: Hearing, kind: type[a.Action]) -> str | None:
    if hearing.declared and kind in (a.Call, a.Declare, a.Nobody):
        return "Declarations are closed."
    if kind is a.Declare:
        return "Keep it until time is up."
    return "Who called?" if hearing.player is None and kind in (a.Agree, a.Concede) else None


def _clock(state: State, kind: type[a.Action]) -> str | None:
    phase, paused = state.phase, state.paused_at is not None
    if kind is a.Resume:
        return None if paused else "The game is not paused."
    if kind is a.Pause:
        at_rest = isinstance(phase, Waiting) and state.rules.dealt_on_table
        return "The game is already paused." if paused else _NO_ROUND if at_rest else None
    if not state.open_play or isinstance(phase, Correcting):
        return _NO_ROUND
    if kind is a.Wait:
        return None if isinstance(phase, Declaring | Hearing) else "There is no hurry yet. You can pause the clock."
    if kind is a.Time:
        return "Let us hear the working first." if isinstance(phase, Hearing) else None
    if kind is a.GiveHint and not isinstance(phase, Thinking):
        return "Hints are for while the clock runs."
    return "I am still working it out." if kind is a.GiveHint and not state.present.answer else None

"""The thread that owns the state: it takes each event to the referee, and carries out what comes back."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from companion.app.addons import AddOn
from companion.app.announcer import Announcer
from companion.app.background_jobs import BackgroundJobs
from companion.app.clocks import GameClock
from companion.app.history_writer import HistoryWriter
from companion.app.inbox import Inbox, Requested
from companion.app.json_events import Json, event_json
from companion.app.table.camera_switch import CameraSwitch
from companion.app.table.feeds import Feed, PictureFeed
from companion.app.table.table_reader import TableReader
from companion.app.terminal.script import Script
from companion.game.errors import BadInputError
from companion.game.profile import TableProfile
from companion.referee import actions, effects, events, saving
from companion.referee.action_table import action_to_json
from companion.referee.lines import Brief, Cue, Line, Ready, Refusal, Rescored
from companion.referee.referee import step
from companion.referee.round_state import Asleep, Waiting
from companion.referee.state import State
from companion.referee.view import View, view_of
from companion.speaking.speaker import Ended, Speaker, Started
from companion.storage.home import home
from companion.storage.profiles import save_profile
from companion.wording.devices import notice_sentence
from companion.wording.sentences import sentence

_LINGER = 15  # seconds in which to ask about an answer, before the next picture
# These are pointless when a file has no more to show.
_INVITATIONS = (Cue.DEAL_AGAIN, Cue.HOW_MANY_LARGE, Cue.GOODNIGHT)


class Game:
    def __init__(
        self,
        state: State,
        *,
        clock: GameClock,
        inbox: Inbox,
        table_reader: TableReader,
        cameras: CameraSwitch,
        speaker: Speaker,
        writer: HistoryWriter | None,
        script: Script,
    ) -> None:
        self.state, self.problems = state, set[str]()
        self._clock, self._inbox, self._table_reader, self._cameras = clock, inbox, table_reader, cameras
        self._writer, self._script = writer, script
        self._addons: Sequence[AddOn] = ()
        self._view: View | None = None
        self._announcer = Announcer(speaker, self._spoke, self.warn)
        self._jobs = BackgroundJobs(inbox, at_once=clock.fast)
        self._captions: deque[str] = deque(maxlen=4)
        self._stopped = self._finishing = False
        self._noted_at = self._shown_at = -math.inf

    def stop(self) -> None:
        """Any thread, or a signal, may call this. The game is left ready to be taken up again."""
        self._stopped = True

    def run(self, opening: events.Event, addons: Sequence[AddOn], unused: Sequence[str] = ()) -> None:
        self._addons = addons
        for warning in unused:
            self.warn("unused_option", warning)
        self._inbox.post(opening)
        while not self._stopped:
            due = min(self._feed.next_frame_at, self._announcer.next_change, self._script.next_at)
            if self._clock.advance(self._inbox.wait, due):
                self._inbox.post(events.Slept())
            self._turn(self._clock.t)
        if self._writer:
            self._writer.checkpoint(self.state, ended=self._finishing)

    def warn(self, problem: str, message: str) -> None:
        self.problems.add(problem)
        self.tell({"event": "warning", "problem": problem, "message": message})

    def _turn(self, t: float) -> None:
        self._handle(events.Tick(t))
        self._catch_up(t)
        while not (self._stopped or self._jobs.busy or self._inbox) and (action := self._script.take(t, self.warn)):
            self._inbox.post(action)
            self._catch_up(t)
        self._table_reader.use_rules(self.state.rules)
        for notice in self._feed.pump(self._at_rest):
            self.problems.add(notice.code)
            self.tell({"event": "camera", "problem": notice.code, "message": notice_sentence(notice)})
            self._inbox.post(events.Noticed(notice_sentence(notice)))
        self._catch_up(t)
        self._end_with_the_source()
        self._keep_records(t)
        self._show(t)

    def _catch_up(self, t: float) -> None:
        for event in self._inbox.drain():
            self._reply(event) if isinstance(event, Requested) else self._handle(event)
        self._announcer.carry_on(t)
        if self.state.quiet_since > self.state.now and not self._announcer.busy:
            self._handle(events.Quiet())
            self._announcer.carry_on(t)

    @property
    def _feed(self) -> Feed:
        return self._cameras.feed

    @property
    def _at_rest(self) -> bool:
        state = self.state
        deals_itself = state.deals_itself and not (self._feed.spent and state.results)
        waiting = isinstance(state.phase, Waiting) and not deals_itself and not state.last_round_played
        lingering = self._lingers and state.table.sight is not None and state.idle < _LINGER
        working = self._announcer.busy or self._jobs.busy or bool(self._inbox)
        return (waiting or isinstance(state.phase, Asleep)) and not lingering and not working

    def _end_with_the_source(self) -> None:
        feed, play = self._feed, self.state.open_play
        pending = self._script.pending or any(addon.pending for addon in self._addons)
        if pending or not (feed.spent or (feed.ended and not self._waits_for_input)):
            return
        if play and play.clock.length is None and play.clock.running and not self._lingers:
            self._inbox.post(events.RunOut())
        elif feed.ended and self._at_rest and not self._held:
            self._stopped, self._finishing = self._stopped or self._finishing, True
            self._inbox.post(events.Finished())

    @property
    def _attended(self) -> bool:
        return not self._clock.fast and any(addon.attending for addon in self._addons)

    @property
    def _held(self) -> bool:
        seconds = max((addon.lingers for addon in self._addons), default=0)
        return not (self._clock.fast or self._finishing) and seconds > max(self.state.idle, 0)

    @property
    def _lingers(self) -> bool:
        return isinstance(self._feed, PictureFeed) and self._attended

    @property
    def _waits_for_input(self) -> bool:
        return self._attended or (self._script.open and not self._clock.fast)

    def _keep_records(self, t: float) -> None:
        if self._writer:
            self._writer.keep_up(self.state)
        if t - self._noted_at >= 1:
            self._noted_at, state = t, self.state
            self._table_reader.note(t, lambda: {"game": saving.to_json(state)})  # it grows with the game

    def _show(self, t: float) -> None:
        due = t - self._shown_at >= (1 if self._clock.fast else 0.05)
        if due and any(addon.watches for addon in self._addons):
            self._shown_at, last, self._view = t, self._view, view_of(self.state, sentence, tuple(self._captions))
            self._view = self._view if self._writer else replace(self._view, game_id=None)
            for addon in self._addons:
                self._view = addon.adorn(self._view)
            for addon in self._addons if self._view != last else ():
                addon.show(self._view)
        for addon in self._addons:
            addon.turn(self.state)

    def _reply(self, request: Requested) -> None:
        """A screen is told at once, since the voice may have other lines to finish."""
        said = (sentence(effect.line) for effect in self._handle(request.event) if isinstance(effect, effects.Say))
        self.tell({"event": "replied", "request": request.text, "text": " ".join(said)})

    def _handle(self, event: events.Event) -> Sequence[effects.Effect]:
        before, transition = self.state, step(self.state, event)
        if not transition.state.deals_itself and self._cameras.open_postponed():
            transition = step(step(before, events.CameraChanged(present=True)).state, event)  # it now asks for a deal
        self.state = state = transition.state
        if transition.effects:
            self._shown_at = -math.inf
        if isinstance(event, actions.Action) and not isinstance(event, actions.BugReport | actions.Ask):
            self._table_reader.note(state.t, action_to_json(event))
        reports = [effect for effect in transition.effects if isinstance(effect, effects.Report)]
        if self._writer and (transition.effects or not isinstance(event, events.Tick | events.Seen)):
            self._writer.write(state, reports)
        for report in reports:
            self.tell(event_json(report))
        for effect in transition.effects:
            self._carry_out(effect)
        if isinstance(event, actions.Ask):
            for addon in self._addons:
                addon.asked(event, state)
        return transition.effects

    def _carry_out(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Say(line=line) if not (self._feed.spent and _invites(line)):
                self._announcer.say(effect, self.state.t)
            case effects.Hush():
                self._announcer.hush(self.state.t)
            case effects.Solve():
                self._jobs.take_on(effect)
            case effects.Recall(round_id=round_id, player=player) if self._writer:
                self._inbox.post(events.Recalled(round_id, self._writer.recall(player, self.state.rules.name)))
            case effects.RecallMissed(player=player) if self._writer:
                self._inbox.post(events.MissedRounds(tuple(self._writer.history.due_rounds(player, self.state.rules))))
            case effects.RoundStarted(play=play) if self._writer:
                self._writer.keep_picture(play, self.state, self._table_reader.last_read)
            case effects.Amend(action=action):
                self._amend(action)
            case effects.FlipTarget():
                self._save_table(self._table_reader.reverse())
            case effects.CardNamed(id=id, rank=rank):
                self._save_table(self._table_reader.teach(id, rank))
            case effects.LettersForgotten():
                self._save_table(self._table_reader.forget_letters())
            case effects.SaveBugReport():
                self._save_bug_report()

    def _amend(self, action: actions.GiveRound | actions.TakeRound) -> None:
        game = self._writer.history.numbered(action.game or 0) if self._writer else None
        if game and game.id == self.state.game_id:  # it has had any approval that it needed
            sender = action.sender and replace(action.sender, table=True)
            return self._inbox.post(replace(action, game=None, moment=None, sender=sender))
        if not (game and self._writer):
            return self._refuse(action, Refusal("no_such_game", (action.game or 0,)))
        done = self._writer.amend(game, action)
        for effect in done.effects:
            if isinstance(effect, effects.Refused):
                self._refuse(action, effect.why)
            elif isinstance(effect, effects.RoundRescored):
                self.tell(event_json(effect) | {"game": action.game})
                line = Rescored(effect.number, effect.result, effect.how, effect.player, done.state.rules, action.game)
                self._inbox.post(events.Amended(game.id, done.state.roster, done.state.results, line, action.sender))
        return None

    def _refuse(self, action: actions.Action, why: Line) -> None:
        self.tell(event_json(effects.Refused(action.wire_name, why)))
        self._inbox.post(events.Noticed(sentence(why)))

    def _save_table(self, profile: TableProfile | None) -> None:
        try:
            if profile and self._writer:
                save_profile(profile)
        except BadInputError as error:
            self.warn("storage", str(error))

    def _save_bug_report(self) -> None:
        try:
            path = self._table_reader.save_replay(home() / "replays")
        except OSError as error:
            self.warn("storage", f"The replay cannot be saved in {home()} ({error.strerror}).")
        else:
            self.tell({"event": "replay_saved", "file": str(path)})

    def _spoke(self, line: Started | Ended) -> None:
        if isinstance(line, Started):
            self._captions.append(line.text)
            self.tell({"event": "said", "text": line.text})
        for addon in self._addons:
            addon.spoke(line)

    def tell(self, news: Json) -> None:
        self._table_reader.note(self.state.t, news)
        for addon in self._addons:
            addon.tell({"t": round(self.state.t, 2), **news})


def _invites(line: Line) -> bool:
    line = line.line if isinstance(line, Brief) else line
    return line in _INVITATIONS or isinstance(line, Ready)

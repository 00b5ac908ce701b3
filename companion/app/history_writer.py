"""Keeps the history equal to the referee's state. Each move is one transaction, whatever it changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.camera.frames import Pixels
from companion.game.players import Roster
from companion.game.rules import RULE_SETS
from companion.referee import effects, saving
from companion.referee.actions import GiveRound, TakeRound
from companion.referee.effects import Transition
from companion.referee.lines import Rescored, Ruled, Verbatim
from companion.referee.referee import step
from companion.referee.round_state import Asleep, Clock, RoundState
from companion.referee.session.scores import Bests
from companion.referee.state import Options, State
from companion.storage.history import History
from companion.storage.records import StoredGame, StoredRound, VerdictRecord, changes_in
from companion.wording.sentences import sentence
from companion.wording.steps import written_answer

_HEARTBEAT = 60
_UNDONE = "The verdict was undone."


class HistoryWriter:
    """`command` says how the game was started, since it is taken up again only on the same source."""

    def __init__(self, history: History, command: Mapping[str, object]) -> None:
        self.history, self._command = history, command
        self._last: State | None = None
        self._last_facts: object = None
        self._saved_at = 0.0

    def write(self, state: State, reports: Sequence[effects.Report] = ()) -> None:
        """It writes only if the game differs from the last that was written, by more than its running clock."""
        started = [report for report in reports if isinstance(report, effects.GameStarted)]
        ruled = started[0].ended if started else state  # the verdicts of a step belong to the game that it ended
        verdicts = [verdict for report in reports if ruled.begun and (verdict := _verdict(ruled, report))]
        if verdicts or _facts(state, saving.saved(state)) != self._last_facts:
            for verdict in verdicts:
                self.history.add_verdict(ruled.game_id, verdict)
            if started:
                self._put(ruled)
            self.checkpoint(state)

    def checkpoint(self, state: State, ended: bool = False) -> None:
        if self._last and self._last.game_id != state.game_id and not self._last.results:  # its start was undone
            self.history.forget(self._last.game_id)
        self._put(state, ended)
        self.history.commit()
        self._saved_at = state.t

    def keep_up(self, state: State) -> None:
        """Saves a running clock every ten seconds, between the time calls, which a slow disk must not delay."""
        clock, waited = state.open_play and state.open_play.clock, state.t - self._saved_at
        if clock and clock.running and state.paused_at is None:
            left = int(clock.left(state.now))
            if left > 10 and left % 10 == 5 and waited > 2:
                self.checkpoint(state)
        elif waited > _HEARTBEAT and state.paused_at is None and not state.asleep:
            self.checkpoint(state)

    def amend(self, game: StoredGame, action: GiveRound | TakeRound) -> Transition:
        """Changes a result of another game, by the referee's own rules."""
        round = game.rounds[min(action.round or len(game.results) or 1, len(game.rounds)) - 1]
        everyone = bool((round.house_rules or {}).get("everyone_scores"))
        options = Options(replace(RULE_SETS[game.rules], everyone_scores=everyone))
        state = State(options, replace(game.roster, fixed=True), game.results, game.id, phase=Asleep())
        done = step(state, replace(action, game=None, moment=None, sender=None))
        roster = replace(done.state.roster, fixed=game.roster.fixed)
        self.history.put(replace(game, roster=roster, rounds=_rounds(done.state, game.rounds)))
        for effect in done.effects:
            if verdict := _verdict(done.state, effect):
                self.history.add_verdict(game.id, verdict)
        self.history.commit()
        return done.changed(roster=roster)

    def keep_picture(self, play: RoundState, state: State, image: Pixels | None) -> None:
        ids = {slot.id for slot in play.layout.slots}
        corners = [card.corners for card in state.table.sight.cards if card.id in ids] if state.table.sight else []
        if corners and image is not None:
            self.history.save_picture(play.game_id, play.number, image, corners)

    def recall(self, player: str, rules: str) -> Bests:
        streak, seconds = (self.history.best(player, rules, kind) or 0 for kind in ("streak", "seconds"))
        return Bests(int(streak), seconds)

    def _put(self, state: State, ended: bool = False) -> None:
        last, saved = self._last, saving.saved(state)
        self._last, self._last_facts = state, _facts(state, saved)
        if not state.begun:
            return
        old, roster = self.history.held(state.game_id), state.roster
        if old and last and last.game_id == state.game_id and last.asleep and state.asleep:
            roster = _as_they_played(old.roster, roster)
        rest = {**self._command, "game": replace(saved, roster=Roster(), results=())}
        rounds = _rounds(state, old.rounds if old else ())
        self.history.put(StoredGame(state.game_id, state.rules.name, roster, rounds, rest), ended or state.asleep)
        self._put_bests(state)

    def _put_bests(self, state: State) -> None:
        """They are worked out from those before the round, so that an overruled record is taken back."""
        if state.bests is None or state.lone_player is None:
            return
        player, rules = state.name(state.lone_player), state.rules.name
        bests = state.bests if state.open_play else state.bests.after(state.results)
        if bests != self.recall(player, rules):
            self.history.set_best(player, rules, "streak", bests.streak)
            self.history.set_best(player, rules, "seconds", bests.seconds)


def _facts(state: State, saved: saving.Saved) -> object:
    answers = [bool(play and play.over and play.answer) for play in (state.play, state.earlier)]
    round = saved.round and replace(saved.round, clock=Clock(saved.round.clock.length), last_time_call=None)
    return replace(saved, round=round, spelled_out=frozenset()), answers, state.asleep, state.bests


def _as_they_played(old: Roster, new: Roster) -> Roster:
    """After the game, who leaves or gets a handicap matters only to the next one."""
    for player in new.players:
        was = next((one for one in old.players if one.id == player.id), replace(player, left=not player.played))
        old = old.changed(was, name=player.name, played=player.played)
    return old


def _rounds(state: State, written: Sequence[StoredRound]) -> list[StoredRound]:
    """A round that has not changed is the same object as before."""
    rounds = list(written)
    for play in (state.earlier, state.play):
        if play and play.game_id == state.game_id and play.number <= len(rounds) + 1:
            round, place = _round(play), play.number - 1
            if place < len(rounds) and play.over and not play.answer:  # after a restart, until it is solved again
                round = replace(round, answer=rounds[place].answer, distance=rounds[place].distance)
            if place >= len(rounds) or replace(round, result=rounds[place].result) != rounds[place] or not play.over:
                rounds[place : place + 1] = [round]
    for place, result in enumerate(state.results):
        if rounds[place].result is not result:
            rounds[place] = replace(rounds[place], result=result)
    return rounds


def _round(play: RoundState) -> StoredRound:
    answer = play.answer if play.over else None
    return StoredRound(
        play.round.target,
        play.round.hand,
        changes_in(play.round.rules.to_json()),
        answer="; ".join(written_answer(answer)) if answer else None,
        distance=answer.distance if answer else None,
        declarations=tuple((claim.player, claim.number) for claim in play.declarations),
        practiser=play.practiser,
        thinking=round(play.clock.used, 2) if play.over else None,
    )


def _verdict(state: State, report: effects.Effect) -> VerdictRecord | None:
    match report:
        case effects.VerdictGiven(play=play, ruling=ruling) if play.game_id == state.game_id:
            value = ruling.verdict.value if ruling.verdict else ruling.number
            facts = (ruling.accepted, sentence(Ruled(ruling)), value, ruling.points, ruling.basis)
            return VerdictRecord(play.number, state.roster.id_of(ruling.player) or None, ruling.working, *facts)
        case effects.VerdictUndone(play=play, ruling=ruling):
            player = state.roster.id_of(ruling.player) or None
            return VerdictRecord(play.number, player, ruling.working, False, _UNDONE, kind="undone")
        case effects.RoundRescored(number=number, result=result, how=how, player=name):
            said = Verbatim(_UNDONE) if how == "undone" else Rescored(number, result, how, name, state.rules)
            points, player = result.won.get(name, 0) if how == "given" else 0, state.roster.id_of(name) or None
            return VerdictRecord(number, player, None, how == "given", sentence(said), points=points, kind=how)
    return None

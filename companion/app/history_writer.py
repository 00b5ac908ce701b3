"""Writes the game into the history as it goes, with all that is needed to take it up again."""

from collections.abc import Sequence

from companion.camera.frames import Pixels
from companion.referee import effects, saving
from companion.referee.lines import Ruled
from companion.referee.phases import Asleep
from companion.referee.round_state import RoundState, Ruling
from companion.referee.session.scores import Bests, Result
from companion.referee.state import State
from companion.storage.history import History
from companion.storage.records import RoundRecord, VerdictRecord
from companion.wording.sentences import sentence
from companion.wording.steps import written_answer

_HEARTBEAT = 60


class HistoryWriter:
    """`source` names what is being watched, since a game is taken up again only on the same."""

    def __init__(self, history: History, source: str, game: int | None = None) -> None:
        self._history, self._source, self._game = history, source, game
        self._ended = False
        self._saved_at = 0.0

    def write(self, state: State, reports: Sequence[effects.Report]) -> None:
        new_game = any(isinstance(report, effects.GameStarted) for report in reports)
        if not new_game:
            self._reopen_if_undone(state)
        for report in reports:
            if isinstance(report, effects.GameStarted):
                self._game, self._ended = None, False
            elif isinstance(report, effects.GameEnded) and self._game is not None:
                self._history.save(self._game, scores=dict(report.scores))
                self._history.end_game(self._game, report.winners)
                self._ended = True
            elif isinstance(report, effects.RoundReport):
                self._write_round(state, report)

    def _write_round(self, state: State, report: effects.RoundReport) -> None:
        """Each write holds the round as it now stands, so a kill between two of them leaves nothing half done."""
        play = state.play if state.play and state.play.id == report.play.id else report.play
        result = next((result for result in state.results if result.round_id == play.id), Result(play.id))
        if self._game is None and not isinstance(report, effects.RoundStarted):
            return  # news of a game that is over
        if isinstance(report, effects.AnswerKnown) and result not in state.results:
            return
        verdict = None
        if isinstance(report, effects.VerdictGiven | effects.VerdictUndone):
            verdict = _verdict(play, report.ruling, undone=isinstance(report, effects.VerdictUndone))
        self._save(state, _round(play, result), verdict)
        if isinstance(report, effects.RoundEnded | effects.RoundReopened):
            self._save_bests(state)

    def _save(self, state: State, round: RoundRecord | None = None, verdict: VerdictRecord | None = None) -> None:
        if self._game is None:
            self._game = self._history.start_game(state.options.rules.name, state.roster.names)
        saved = {"source": self._source, "game": saving.to_json(state)}
        scores = dict(state.scores)
        self._history.save(self._game, state=saved, round=round, verdict=verdict, scores=scores)
        self._saved_at = state.t

    def _reopen_if_undone(self, state: State) -> None:
        if self._game is not None and self._ended and not isinstance(state.phase, Asleep):
            self._history.reopen_game(self._game)
            self._ended = False

    def checkpoint(self, state: State) -> None:
        self._reopen_if_undone(state)
        if self._game is not None and not self._ended:
            self._save(state)

    def keep_up(self, state: State) -> None:
        """Saves a running clock every ten seconds, between the time calls, which a slow disk must not delay."""
        clock, waited = state.open_play and state.open_play.clock, state.t - self._saved_at
        if clock and clock.running and state.paused_at is None:
            left = int(clock.left(state.now))
            if left > 10 and left % 10 == 5 and waited > 2:
                self.checkpoint(state)
        elif waited > _HEARTBEAT and state.paused_at is None:
            self.checkpoint(state)

    def keep_picture(self, play: RoundState, state: State, image: Pixels | None) -> None:
        ids = {slot.id for slot in play.layout.slots}
        corners = [card.corners for card in state.table.sight.cards if card.id in ids] if state.table.sight else []
        if corners and image is not None and self._game is not None:
            self._history.save_picture(self._game, play.number, image, corners)

    def finish(self) -> None:
        if self._game is not None and not self._ended:
            self._history.end_game(self._game, ())

    def recall(self, player: str, rules: str) -> Bests:
        streak, seconds = (self._history.best(player, rules, kind) or 0 for kind in ("streak", "seconds"))
        return Bests(int(streak), seconds)

    def _save_bests(self, state: State) -> None:
        """They are worked out from those before the round, so that an overruled record is taken back."""
        player, rules = state.roster.lone_player, state.options.rules.name
        if state.bests is None or player is None:
            return
        bests = state.bests if state.open_play else state.bests.after(state.results)
        if bests != self.recall(player, rules):
            self._history.set_best(player, rules, "streak", bests.streak)
            self._history.set_best(player, rules, "seconds", bests.seconds)


def _round(play: RoundState, result: Result) -> RoundRecord:
    answer = "; ".join(written_answer(play.answer)) if play.over and play.answer else None
    winners = tuple(filter(None, result.winners))
    return RoundRecord(play.number, play.round.target, play.round.hand, answer, winners, result.seconds)


def _verdict(play: RoundState, ruling: Ruling, *, undone: bool) -> VerdictRecord:
    player, value = ruling.player or None, ruling.verdict.value if ruling.verdict else ruling.number
    if undone:
        return VerdictRecord(play.number, player, ruling.working, False, "The verdict was undone.", kind="undone")
    scored = ruling.accepted and ruling.basis != "checked"
    points = play.round.rules.points(abs(ruling.number - play.round.target)) if scored else 0
    message = sentence(Ruled(ruling))
    return VerdictRecord(play.number, player, ruling.working, ruling.accepted, message, value, points, ruling.basis)

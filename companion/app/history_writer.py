"""Writes the game into the history as it goes, with all that is needed to take it up again."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from companion.camera.frames import Pixels
from companion.game.players import SOMEONE, Roster
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.referee import effects, saving
from companion.referee.lines import Rescored, Ruled
from companion.referee.phases import Asleep
from companion.referee.round_state import RoundState, Ruling
from companion.referee.session.scores import Bests, Result, leaders
from companion.referee.state import State
from companion.referee.view import roster_json
from companion.storage.history import History
from companion.storage.records import RoundRecord, VerdictRecord
from companion.wording.sentences import sentence
from companion.wording.steps import written_answer

_HEARTBEAT = 60
_UNDONE = "The verdict was undone."


class HistoryWriter:
    """`source` names what is being watched, since a game is taken up again only on the same."""

    def __init__(self, history: History, source: str, game: int | None = None, roster: Roster | None = None) -> None:
        self._history, self._source, self.game = history, source, game
        self._names = {player.id: player.name for player in roster.players} if roster else {}  # as last written
        self._ended = False
        self._saved_at = 0.0

    def write(self, state: State, reports: Sequence[effects.Report], before: State) -> None:
        """A step that ends one game and starts another leaves only the new one in `state`."""
        new_game = any(isinstance(report, effects.GameStarted) for report in reports)
        if new_game:
            ended = (report for report in reports if isinstance(report, effects.RoundEnded))
            for report in ended:
                before = replace(before, play=report.play, results=(*before.results, report.result))
            self._write_all(before, list(takewhile(lambda one: not isinstance(one, effects.GameStarted), reports)))
            self.game, self._ended = None, False
        else:
            self._reopen_if_undone(state)
            self._write_all(state, reports)

    def _write_all(self, state: State, reports: Sequence[effects.Report]) -> None:
        for report in reports:
            if isinstance(report, effects.RoundReport):
                self._write_round(state, report)
            elif self.game is None:
                continue
            elif isinstance(report, effects.GameEnded):
                if not self._ended:
                    self._save(state)
                self._history.end_game(self.game, report.winners)
                self._ended = True
            elif isinstance(report, effects.RoundRescored):
                self._rescore(state, report)
            elif isinstance(report, effects.MoveUndone):
                self.checkpoint(state)

    def _write_round(self, state: State, report: effects.RoundReport) -> None:
        """Each write holds the round as it now stands, so a kill between two of them leaves nothing half done."""
        play = next((one for one in (state.play, state.earlier) if one and one.id == report.play.id), report.play)
        result = next((result for result in state.results[-2:] if result.round_id == play.id), None)
        if self.game is None and not isinstance(report, effects.RoundStarted):
            return  # news of a game that is over
        if isinstance(report, effects.AnswerKnown) and result is None:
            return
        verdict = None
        if isinstance(report, effects.VerdictGiven | effects.VerdictUndone):
            verdict = _verdict(play, report.ruling, undone=isinstance(report, effects.VerdictUndone))
        self._save(state, round=_round(state, play, result or Result(play.id)), verdict=verdict)
        if isinstance(report, effects.RoundEnded | effects.RoundReopened):
            self._save_bests(state)

    def _rescore(self, state: State, report: effects.RoundRescored) -> None:
        number, result, how, player = report.number, report.result, report.how, report.player
        message = _UNDONE if how == "undone" else sentence(Rescored(number, result, how, player, state.rules))
        points = result.won.get(player, 0) * (how == "given")
        verdict = VerdictRecord(number, player or None, None, how == "given", message, points=points, kind=how)
        self._save(state, rescored=(number, result.winners, result.won), verdict=verdict)
        if self._ended and self.game is not None:
            self._history.end_game(self.game, leaders(state.standings))

    def _save(self, state: State, **changes: Any) -> None:
        if self.game is None:
            self.game = self._history.start_game(state.rules.name, state.roster.names)
        for player in state.roster.players:
            if (old := self._names.get(player.id, player.name)) != player.name:
                self._history.rename(self.game, old, player.name)
            self._names[player.id] = player.name
        # Someone who joins after the last round is no player of this game.
        roster = roster_json(state, [one for one in state.roster.players if one.played] or state.roster.playing)
        self._history.save(
            self.game,
            state={"source": self._source, "game": saving.to_json(state, with_results=False)},
            results=state.results,
            scores={player["name"]: player["points"] for player in roster},
            roster=roster,
            rule_set=state.rules.to_json(),
            **changes,
        )
        self._saved_at = state.t

    def _reopen_if_undone(self, state: State) -> None:
        if self.game is not None and self._ended and not isinstance(state.phase, Asleep):
            self._history.reopen_game(self.game)
            self._ended = False

    def checkpoint(self, state: State) -> None:
        self._reopen_if_undone(state)
        renamed = any(self._names.get(one.id, one.name) != one.name for one in state.roster.players)
        if self.game is not None and (renamed or not self._ended):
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
        if corners and image is not None and self.game is not None:
            self._history.save_picture(self.game, play.number, image, corners)

    def finish(self) -> None:
        if self.game is not None and not self._ended:
            self._history.end_game(self.game, ())

    def recall(self, player: str, rules: str) -> Bests:
        streak, seconds = (self._history.best(player, rules, kind) or 0 for kind in ("streak", "seconds"))
        return Bests(int(streak), seconds)

    def missed_rounds(self, player: str, rules: RuleSet) -> tuple[Round, ...]:
        return tuple(self._history.due_rounds(player, rules))

    def _save_bests(self, state: State) -> None:
        """They are worked out from those before the round, so that an overruled record is taken back."""
        player, rules = state.roster.lone_player, state.options.rules.name
        if state.bests is None or player is None:
            return
        bests = state.bests if state.open_play else state.bests.after(state.results)
        if bests != self.recall(player, rules):
            self._history.set_best(player, rules, "streak", bests.streak)
            self._history.set_best(player, rules, "seconds", bests.seconds)


def _round(state: State, play: RoundState, result: Result) -> RoundRecord:
    answer, practice = play.answer if play.over else None, state.options.practice
    return RoundRecord(
        play.number,
        play.round.target,
        play.round.hand,
        answer="; ".join(written_answer(answer)) if answer else None,
        winners=tuple(filter(None, result.winners)),
        seconds=result.seconds,
        won=bool(result.winners),
        points=result.won,
        distance=answer.distance if answer else None,
        declarations=[(claim.player, claim.number) for claim in play.declarations],
        practice=practice,
        thinking=play.clock.used if play.over else None,
        solved=result.exact if result.possible else None,
        player=(state.roster.lone_player or SOMEONE) if practice else SOMEONE,
    )


def _verdict(play: RoundState, ruling: Ruling, *, undone: bool) -> VerdictRecord:
    player, value = ruling.player or None, ruling.verdict.value if ruling.verdict else ruling.number
    if undone:
        return VerdictRecord(play.number, player, ruling.working, False, _UNDONE, kind="undone")
    said = sentence(Ruled(ruling))
    return VerdictRecord(play.number, player, ruling.working, ruling.accepted, said, value, ruling.points, ruling.basis)

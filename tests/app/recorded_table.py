"""The referee's test table, with its game written to a real history as the running game writes it."""

import secrets
from dataclasses import replace

from companion.app.history_writer import HistoryWriter
from companion.app.startup.new_or_resume import Request, command_of, opening_game
from companion.referee import effects, events
from companion.storage.database import Database
from companion.storage.history import History
from companion.storage.pictures import PictureStore
from tests.referee.driver import Table


class CountingDatabase(Database):
    """It does not wait for the disk."""

    def __init__(self):
        super().__init__(fail)
        self.transactions = 0
        self.read("PRAGMA synchronous = OFF")

    def write(self, statements):
        self.transactions += bool(statements)
        super().write(statements)


def fail(warning):
    raise AssertionError(warning)


class RecordedTable(Table):
    def __init__(self, *players, **options):
        self.database = CountingDatabase()
        self.writer = self._new_writer()
        super().__init__(*players, **options)
        self.state = replace(self.state, game_id=secrets.randbits(48))

    def took(self, event, done):
        if done or not isinstance(event, events.Tick | events.Seen):
            before = self.database.transactions
            self.writer.write(self.state, [effect for effect in done if isinstance(effect, effects.Report)])
            assert self.database.transactions <= before + 1

    def resumed(self, writer=None):
        """The game that the next start would take up."""
        history = (writer or self._new_writer()).history
        return opening_game(history, replace(self.state, game_id=0), Request(), "")

    def _new_writer(self):
        history = History(self.database, PictureStore(0, fail), fail, fast=False, resumable=True)
        return HistoryWriter(history, command_of(Request(), ""))


class RestartedTable(RecordedTable):
    """After every move that wrote anything, it goes on from the history alone."""

    may_restart = True

    def send(self, event):
        before = self.database.transactions
        super().send(event)
        moved = not isinstance(event, events.Resumed | events.Solved) and self.database.transactions > before
        if moved and self.may_restart and not self.state.asleep:
            self.writer = self._new_writer()
            self.state, self._quiet_at = self.resumed(self.writer), 0.0
            assert self.state.game_id
            super().send(events.Resumed())
        return self

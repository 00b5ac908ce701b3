"""Runs the solver, off the game's thread unless time is simulated."""

import threading

from companion.app.inbox import Inbox
from companion.referee.effects import Solve
from companion.referee.events import Event, Solved
from companion.solver import another_way, solve


class BackgroundJobs:
    def __init__(self, inbox: Inbox, *, at_once: bool) -> None:
        self._inbox, self._at_once = inbox, at_once
        self._threads: list[threading.Thread] = []

    @property
    def busy(self) -> bool:
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        return bool(self._threads)

    def take_on(self, job: Solve) -> None:
        if self._at_once:
            self._inbox.post(outcome(job))
        else:
            self._threads.append(self._inbox.spawn("jobs", lambda: self._inbox.post(outcome(job))))


def outcome(job: Solve) -> Event:
    answer = another_way(job.round, job.shown) if job.way == "another" else solve(job.round, job.way)
    return Solved(job.round_id, job.round, job.way, answer)

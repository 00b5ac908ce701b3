import sys
from contextlib import closing

import pytest

from companion import supervisor
from companion.supervisor import Child, Supervisor

ECHO = """
import os, sys
for line in sys.stdin:
    print(os.getpid() if line != "crash\\n" else os._exit(3), flush=True)
"""


def python(source):
    return [sys.executable, "-IS", "-c", source]


def asking(line):
    return lambda child: child.send(line) or child.receive(60)


def test_a_silent_child_times_out_and_an_ended_one_says_so_every_time():
    with closing(Child(python("input(); print('bye')"))) as child:
        with pytest.raises(TimeoutError):
            child.receive(0.01)
        child.send(b"")
        assert child.receive(60).strip() == b"bye"
        for _ in range(2):
            with pytest.raises(BrokenPipeError):
                child.receive(60)


def test_one_child_is_kept_until_it_fails_and_two_failures_running_bring_a_rest(monkeypatch):
    monkeypatch.setattr(supervisor, "REST_SECONDS", 600)
    with closing(Supervisor(python(ECHO))) as kept:
        first, again, crashed, second = (kept.attempt(asking(line)) for line in (b"a", b"b", b"crash", b"c"))
        assert first == again != second and second and crashed is None
        kept.attempt(asking(b"crash"))
        assert not kept.resting and kept.wait_until_rested()
        kept.attempt(asking(b"crash"))
        assert kept.resting
    assert not kept.wait_until_rested() and kept.attempt(asking(b"a")) is None


def test_a_program_that_is_not_there_is_a_failure_like_any_other(tmp_path):
    assert Supervisor([str(tmp_path / "none")]).attempt(asking(b"a")) is None

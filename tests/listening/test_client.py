"""The keeping of the child process, which is a stand-in here."""

import sys
import time
from contextlib import closing

import pytest

from companion import supervisor
from companion.listening import client
from companion.listening.messages import Broken, Expectation, Heard

# It says what it was told to expect, and then crashes or hangs.
CHILD = """
import json, sys, time
while (topic := json.loads(sys.stdin.readline()).get("topic")) != "names": pass
print(json.dumps({"type": "Heard", "transcripts": [{"type": "Transcript", "text": topic}]}), flush=True)
time.sleep(600 * (sys.argv[1] == "hangs"))
"""


@pytest.mark.parametrize("fault", ["crashes", "hangs"])
def test_a_failed_child_is_started_again_and_told_what_to_expect(monkeypatch, fault):
    monkeypatch.setattr(client, "CHILD", [sys.executable, "-c", CHILD])
    monkeypatch.setattr(supervisor, "REST_SECONDS", 0.1)
    monkeypatch.setattr(client, "HUNG_AFTER", 1.5 if fault == "hangs" else 60)
    news, deadline = [], time.monotonic() + 120
    with closing(client.Listener(fault)) as ear:
        ear.expect(Expectation("names"))
        while sum(isinstance(one, Heard) for one in news) < 3 and time.monotonic() < deadline:
            ear.sounded(bytes(20_000))  # more than a pipe holds, which must not hold the game up
            news.append(ear.next(0))
            time.sleep(0.02)
    assert [one.text for one in news if isinstance(one, Heard)] == ["names"] * 3
    assert Broken() in news

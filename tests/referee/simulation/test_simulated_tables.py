from collections import Counter

import pytest

from tests.app.recorded_table import RestartedTable
from tests.referee.simulation.faults import FAULTS
from tests.referee.simulation.people import rounds_astray


def test_no_round_goes_astray():
    happened = Counter()
    assert rounds_astray(range(25), happened) == {}
    assert [what for what, count in happened.items() if not count] == []


def test_no_round_goes_astray_when_the_program_is_restarted_at_every_write():
    assert rounds_astray(range(4), table=RestartedTable) == {}


@pytest.mark.parametrize("put_back", FAULTS, ids=lambda fault: fault.__name__)
def test_a_fault_that_is_put_back_is_caught(monkeypatch, put_back):
    put_back(monkeypatch)
    assert any(rounds_astray([seed]) for seed in range(60))

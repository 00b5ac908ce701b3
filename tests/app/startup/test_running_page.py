import sys

import pytest

from companion.app.startup.running_page import note_page, open_running_page
from companion.storage.home import only_copy
from companion.web import address


@pytest.mark.parametrize("desktop", [True, False])
def test_a_second_start_opens_the_page_only_while_the_first_is_running(monkeypatch, desktop):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(address, "has_desktop", lambda: desktop)
    monkeypatch.setattr(address, "open_in_browser", (opened := []).append)
    with only_copy():
        assert not open_running_page()
        note_page("http://127.0.0.1:8970/")
        assert open_running_page() is desktop
    assert not open_running_page()  # as after a kill, which leaves the file
    assert opened == ["http://127.0.0.1:8970/"] * desktop

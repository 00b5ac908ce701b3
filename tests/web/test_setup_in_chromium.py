"""What a family does in place of a terminal, in a real browser."""

import pytest
from playwright.sync_api import expect

from companion.storage.settings import load_settings
from tests.hub import serving
from tests.web.running import NAME, PHONE, eventually, tap

pytest.importorskip("onnx", reason="the listen extra is not installed")


def test_listening_is_turned_on_and_off_and_the_game_is_closed_from_the_page(start, visit, monkeypatch):
    with serving(monkeypatch) as hub:
        hub.status, game = 503, start()
        page = visit(game.link)
        tap(page, "Menu")
        page.get_by_text("Sound and screen").click()
        switch = page.get_by_role("group", name="Listen to the table")
        switch.get_by_role("button", name="Yes").click()
        page.locator("dialog").get_by_text("error 503").wait_for()
        switch.get_by_role("button", name="No").click()
        eventually(lambda: load_settings(pytest.fail).listen is False)
    tap(page, "Back", "Quit")
    page.get_by_role("heading", name="Quit?").wait_for()
    tap(page, "Quit")
    page.get_by_role("heading", name="closed").wait_for()
    assert game.process.wait(60) == 0 and "error 503" in game.stop()
    game.errors = ""


def test_a_phone_may_do_without_the_video_that_stops_its_music_and_cannot_quit(start, visit):
    game = start("--lan")
    phone = visit(game.link.replace("127.0.0.1", NAME), PHONE, script="localStorage.name = ''")
    tap(phone, "Menu")
    phone.wait_for_function("() => document.querySelector('video')?.paused === false")
    assert phone.get_by_role("button", name="Quit").count() == 0
    phone.get_by_text("Sound and screen").click()
    phone.get_by_role("group", name="Keep this screen on").get_by_role("button", name="No").click()
    phone.wait_for_function("() => document.querySelector('video').paused")
    phone.reload()
    tap(phone, "Menu")
    assert phone.locator("video").count() == 0


def test_a_browser_that_is_too_old_is_told_so(start, visit):
    page = visit(start().link, script="CSS.supports = () => false")
    page.get_by_text("too old").wait_for()


def test_the_doctor_is_followed_to_its_end_and_what_needs_fixing_comes_first(start, visit):
    works = {"check": "models", "ok": True, "message": "They load.", "mend": None}
    fault = {"check": "speaker", "ok": False, "message": "It is silent.", "mend": "Plug it in."}
    replies = iter([{"running": True, "findings": [works]}, {"running": False, "findings": [works, fault]}])
    page = visit(start().link)
    page.route("**/api/doctor", lambda route: route.fulfill(json=next(replies)))
    tap(page, "Menu", "Rules and help", "The guide, and checks", "Check the computer")
    expect(page.locator(".findings li")).to_contain_text(["Plug it in.", "They load."])
    expect(page.locator("dialog").get_by_role("status")).to_have_text("To fix: speaker.")

"""It has a module of its own, since its browser needs flags of its own."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web import fake_phone
from tests.web.running import CHROMIUM, SAMPLES, eventually, tap


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
def test_a_phone_pairs_passes_the_warning_and_is_the_camera_until_the_answer_is_spoken(start, tmp_path):
    *_, deal = frames = list(fake_phone.frames_of(SAMPLES / "demo.mp4"))
    film = fake_phone.write_film(tmp_path / "deal.mjpeg", [frames[0]] + [deal] * 60, fps=10)
    game = start("--lan", "--no-clock", source="phone")
    with fake_phone.phone(game, film) as page:
        sockets = []
        tap(page, "Be the camera")
        expect(page.get_by_role("img", name="A drawing of the warning")).to_be_visible()
        page.on("websocket", sockets.append)
        assert Axe().run(page).response["violations"] == []
        fake_phone.go_through_the_warning(page)
        tap(page, "Start the camera")
        expect(page.locator(".read")).to_have_text("Target 967 from J J 6 8 Q 10 10")
        expect(page.locator("#outlines polygon")).to_have_count(10)
        expect(page.get_by_role("status")).to_contain_text("The whole deal is in view")
        assert Axe().run(page).response["violations"] == []
        game.act("answer")
        eventually(lambda: page.wait_for_timeout(50) or game.said("120"))

        turn = (
            "dispatchEvent(new DeviceMotionEvent('devicemotion', { rotationRate: { alpha: 90, beta: 0, gamma: 0 } }))"
        )
        eventually(
            lambda: page.evaluate(turn) and any(told["problem"] == "phone_moved" for told in game.told("camera"))
        )
        page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")  # as a phone call does
        page.wait_for_function("() => document.querySelector('video').srcObject?.active")
        tap(page, "Stop being the camera")
        expect(page.get_by_role("button", name="Start the camera")).to_be_visible()
        eventually(lambda: "waiting for a phone" in game.told("camera")[-1]["message"])
        assert (sockets, page.faults) == ([], [])

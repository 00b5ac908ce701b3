"""The main page tests in Firefox and WebKit. They run only when named: `pytest tests/web/in_other_browsers.py`."""

import pytest

from tests.web import other_browsers
from tests.web.running import DEAL, LAPTOP, PHONE, SAMPLES, eventually

_FITS = "() => document.documentElement.scrollWidth <= innerWidth"
_NOTE_FAULTS = """() => {
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));
}"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request):
    if not getattr(other_browsers, request.param.upper()):
        pytest.skip("it needs Debian's firefox-esr, or webkit2gtk-driver and xvfb")
    with getattr(other_browsers, request.param)() as browser:
        yield browser


@pytest.fixture
def open_page(engine):
    """Holds that the page had no error once loaded, and fits its screen."""

    def opened(link, size):
        engine.open(link, size)
        engine.call(_NOTE_FAULTS)
        return engine

    yield opened
    assert (engine.call("() => window.faults ?? []"), engine.call(_FITS)) == ([], True)
    engine.call("() => localStorage.clear()")
    engine.open("about:blank", LAPTOP)


def test_a_photo_is_shown_corrected_and_explained(start, open_page):
    game = start("--no-clock")
    page = open_page(game.link, LAPTOP)
    game.request("/api/photo", (SAMPLES / "deal.jpg").read_bytes())
    eventually(lambda: page.texts(".part.hand .rank") == DEAL["hand"].split() and len(page.texts(".mark")) == 10)
    felt = "() => [...document.querySelector('canvas').getContext('2d').getImageData(20, 20, 1, 1).data]"
    eventually(lambda: any(page.call(felt)[:3]))
    page.tap("Q", selector=".part.hand .rank")
    page.tap("3")
    assert eventually(lambda: game.told("round_corrected"))[0]["hand"][4] == "3"
    game.act("time")
    game.act("answer")
    page.shows(".answer li", "= 967")


def test_a_phone_pairs_by_code_buzzes_and_taps_its_working(start, open_page):
    game = start("--lan", "--no-clock", "--players", "Ben")
    page = open_page(game.address, PHONE)
    page.tap("", selector="input")
    page.type(f"{game.code}\n")
    page.shows("dialog", "Who are you?")
    page.call(_NOTE_FAULTS)
    page.tap("", selector="input")
    page.type("Ann\n")
    game.view(players=["Ben", "Ann"])
    game.act("deal", **DEAL)
    page.tap("Got it!", "6", "to the power of", "5, the jack", "divided by", "8", "minus", "5, the jack", "Hand it in")
    game.view(winners=["Ann"])
    page.shows(".scores li", "Ann 1")


def test_a_tv_round_is_dealt_declared_and_scored(start, open_page):
    game = start("--rules", "tv", "--players", "Ann", "--target-range", "1-1", "--seed", 1, "--no-clock")
    page = open_page(game.link, LAPTOP)
    page.tap("Skip", "4 large", "End the round", "Time’s up", "Declare a number", "2", "Declare")
    page.tap("100", "divided by", "50", "Hand it in")
    page.shows(".scores", "Ann 7")


def test_with_sockets_blocked_the_page_takes_up_a_restarted_game_by_long_poll(start, open_page):
    first = start("--no-clock", "--players", "Ann,Ben")
    page = open_page(first.link, PHONE)
    page.tap("Skip")
    page.call("() => void (window.WebSocket = class { static OPEN = 1; static CLOSING = 2; close() {} })")
    first.stop()
    page.shows("body", "Trying again")
    game = start("--no-clock", "--players", "Ann,Ben", port=first.port)
    game.act("deal", **DEAL)
    page.tap("Got it! Ben")
    page.tap("", selector="input")
    page.type("6^5 / 8 - 5")
    page.tap("Hand it in")
    game.view(winners=["Ben"])
    page.shows(".scores li", "Ben 1")


def test_the_camera_page_opens_over_https_and_in_firefox_sends_its_fake_camera(start, open_page):
    game = start("--lan")
    game.trust()
    page = open_page(f"https://127.0.0.1:{game.secure_port}/camera?token={game.token}", PHONE)
    page.shows("h1", "Be the camera")
    if isinstance(page, other_browsers.Firefox):  # WebKit's driver has no fake camera
        page.tap("Start the camera")
        eventually(lambda: game.request("/api/picture").status == 200)
        page.tap("Stop being the camera")
        eventually(lambda: game.view()["house"]["source"] == "none")

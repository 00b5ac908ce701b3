"""Taps by position, as a finger does, and tells what the page has sent."""

from playwright.sync_api import expect

from tests.web.running import eventually

SMALL_PHONE, SMALL_LAPTOP = (360, 640), (1366, 640)
LOOKING = 1000  # milliseconds, for a player who has seen what is there

_SPY = """() => {
    const [send, fetched] = [WebSocket.prototype.send, fetch];
    window.sent = [];
    WebSocket.prototype.send = function (text) { sent.push(JSON.parse(text)); send.call(this, text) };
    window.fetch = (path, how) => (path === "/api/action" && sent.push(JSON.parse(how.body)), fetched(path, how));
}"""
_CONTROLS = """() => [...document.querySelectorAll(
    "dialog[open] button, body:not(:has([open])) button")].map((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const hit = (down) => node.contains(document.elementFromPoint(x + width / 2, y + height * down));
    const name = (node.ariaLabel ?? node.textContent).replace(/^\\d.* More time$/, "More time");
    return { name, spot: [x + width / 2, y + height / 2], in_view: hit(0.1) && hit(0.9), on: !node.ariaDisabled };
})"""


def spy_on(page):
    page.evaluate(_SPY)
    return page


def sent(page, *, busy=False):
    """The actions since this was last asked."""
    return [one for one in page.evaluate("sent.splice(0)") if busy or one["action"] != "busy"]


def controls(page):
    """Those of the open sheet, or else of the board."""
    return page.evaluate(_CONTROLS)


def spot(page, name):
    """Waits for the control, which must be in view without scrolling."""
    control = eventually(lambda: next((one for one in controls(page) if one["name"] == name), None))
    assert control["in_view"], f"{name} is not in view"
    return control["spot"]


def press(page, where, after=LOOKING):
    """`after` is the milliseconds since the last press, and since anything that has been drawn from then on."""
    page.evaluate(f"setPace({after})")
    page.mouse.click(*where)
    page.evaluate(f"setPace({LOOKING})")


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seen(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def type_step(page, text):
    page.get_by_label("Type a step").fill(text)
    page.keyboard.press("Enter")


def steps(page):
    return page.locator(".paper li .sum")

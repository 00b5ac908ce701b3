import pytest

from tests.web import running
from tests.web.page.fingers import spy_on


class SharedGame(running.Game):
    """One companion serves a whole module, since starting it takes longer than most tests do."""

    def act(self, action, **fields):
        """It waits out the limit on actions a second."""
        running.eventually(lambda: self.request("/api/action", {"action": action, **fields}).status == 202, 0.1)

    def begin(self, players=(), rules="cards", deal=running.DEAL, **house_rules):
        """The clock and a caller's time are long, so that a slow machine runs out of neither."""
        before = len(self.told("game_started"))
        self.act("new_game", rules="tv" if rules != "tv" else "cards")  # a change of game drops the house rules
        self.act("new_game", rules=rules)
        self.act("players", names=list(players))
        self.act("house_rules", working_seconds=600, **house_rules)
        self.act("length", seconds=3600)
        running.eventually(lambda: len(self.told("game_started")) == before + 2)
        if deal:
            self.act("deal", **deal)
        return self.view(players=list(players), phase="thinking" if deal else "waiting")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = SharedGame("--seed", 1, home=tmp_path_factory.mktemp("home"))
    yield game
    assert (game.stop(), game.process.returncode) == ("", 0)


@pytest.fixture
def screen(game, visit):
    """Opens a screen that everyone shares or, given a name, that player's own."""

    def opened(size=running.LAPTOP, name=None):
        page = spy_on(visit(game.link, size))
        page.wait_for_selector(".table")
        page.evaluate("document.fonts.ready")
        if name:
            running.tap(page, "Menu", "Play on this device", name)
            if page.wait_for_selector(".button.me, button:has-text('That’s me')").inner_text().startswith("That"):
                running.tap(page, "That’s me: play here")  # an earlier test's phone had the name
            page.wait_for_selector(".button.me")
        return page

    return opened

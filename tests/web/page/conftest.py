import pytest

from companion.game.rules import RULE_SETS
from tests.web import running
from tests.web.page.fingers import spy_on


class SharedGame(running.Game):
    """One companion serves a whole module, since starting it takes longer than most tests do."""

    def act(self, action, **fields):
        """It waits out the limit on actions a second."""
        running.eventually(lambda: self.request("/api/action", {"action": action, **fields}).status == 202, 0.1)

    def begin(self, players=(), rules="cards", deal=running.DEAL, **house_rules):
        """The clock and a caller's time are long, so that a slow machine runs out of neither."""
        self.act("new_game", rules=rules, practice=False)
        self.act("players", names=list(players))
        for player in self.view(players=list(players))["roster"]:
            if not player["left"] and any(player["handicap"].values()):
                self.act("handicap", player=player["name"])
        published = RULE_SETS[rules]
        usual = {"operations": sorted(published.operations), "ask_totals": published.ask_totals, "hold_answer": False}
        if published.dealt_on_table:
            usual |= {"target_cards": published.target_size, "hand_size": published.hand_size, "strict_powers": False}
        else:
            usual |= {"everyone_scores": False}
        self.act("house_rules", working_seconds=600, seconds=3600, **usual | house_rules)
        before = len(self.told("refused"))
        self.act("wake")  # it is refused, which shows that all before it has been done
        running.eventually(lambda: any(one["action"] == "wake" for one in self.told("refused")[before:]))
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
            running.tap(page, "Menu", "Players", "Make this device one player’s", name)
            if page.wait_for_selector(".me, button:has-text('That’s me')").inner_text().startswith("That"):
                running.tap(page, "That’s me: play here")  # an earlier test's phone had the name
            page.wait_for_selector(".me")
        return page

    return opened

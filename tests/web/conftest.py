import pytest

from tests.web import running


@pytest.fixture
def start():
    """Starts games, and holds that each ends cleanly."""
    games = []

    def started(*flags, **options):
        games.append(running.Game(*flags, **options))
        return games[-1]

    yield started
    assert [(game.stop(), game.process.returncode) for game in games] == [("", 0)] * len(games)


@pytest.fixture(scope="module")
def browser():
    if running.CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with running.chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens pages, and holds that none had an error or asked anything of another site."""
    pages = []

    def visited(link, size=running.LAPTOP, **options):
        pages.append(running.visit(browser, link, size, **options))
        return pages[-1]

    yield visited
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []

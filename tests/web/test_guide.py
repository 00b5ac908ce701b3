import re
from pathlib import Path

import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

from companion.web.guide import guide_routes

GUIDE = Path(__file__).parents[2] / "docs/guide"


def served(url):
    (route,) = guide_routes()
    return route.endpoint(Request({"type": "http", "path_params": {"name": url.removeprefix("/guide/")}}))


@pytest.mark.parametrize("file", sorted(GUIDE.glob("*.md")), ids=lambda file: file.stem)
def test_every_link_and_picture_of_the_guide_leads_to_something_that_is_served(file):
    own = f"/guide/{file.stem.removesuffix('README')}"
    page = served(own).body.decode().partition("<main>")[2]
    links = re.findall(r'(?:href|src)="([^":]*)"', page)
    assert len(links) == len(re.findall(r"\]\((?!https?:|\.\./\.\./(?!calibration))", file.read_text("utf-8")))
    for link in links:
        path, _, section = link.partition("#")
        reply = served(path or own)
        assert not section or f'id="{section}"' in reply.body.decode(), link


@pytest.mark.parametrize("name", ["nothing", "../pyproject.toml", "images/../../start.py", "images"])
def test_nothing_else_is_served(name):
    with pytest.raises(HTTPException):
        served(f"/guide/{name}")

"""Serves the manual at /guide/, from the same Markdown that is in the folder `docs`."""

import html
import os
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from companion import assets

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Countdown Companion</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/css/guide.css">
<nav><a href="/">Back to the game</a> <a href="/guide/">The guide</a></nav>
<main>{body}</main>
</html>
"""


def guide_routes() -> list[Route]:
    return [Route("/guide/{name:path}", _serve)]


@cache
def _files() -> dict[str, Path]:
    """All that is served, by its name under /guide/. The guide's own pages are at the top."""
    docs = assets.docs()
    files = {file.relative_to(docs).as_posix().removeprefix("guide/"): file for file in docs.glob("*/*")}
    files |= {file.name: file for file in assets.calibration("").glob("*.pdf")}
    return {name.removesuffix(".md").removesuffix("README"): file for name, file in files.items()}


def _serve(request: Request) -> Response:
    if not (file := _files().get(request.path_params["name"])):
        raise HTTPException(404)
    return HTMLResponse(_rendered(file)) if file.suffix == ".md" else FileResponse(file)


def _rendered(file: Path) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, titles = markdown.parse(file.read_text("utf-8")), []
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            titles.append(token.content)
            before.attrs["id"] = re.sub(r"[^\w -]", "", token.content.lower()).replace(" ", "-")  # as on GitHub
        for child in token.children or ():
            for name in child.attrs.keys() & {"href", "src"}:
                if link := _link(str(child.attrs.pop(name)), file):
                    child.attrs[name] = link
    return _PAGE.format(title=html.escape(titles[0]), body=markdown.renderer.render(tokens, markdown.options, {}))


def _link(written: str, file: Path) -> str | None:
    """A link to a file that is not served, such as source code, becomes plain text."""
    path, mark, section = written.partition("#")
    if not path or ":" in path:
        return written
    target = Path(os.path.normpath(file.parent / path))
    return next((f"/guide/{name}{mark}{section}" for name, served in _files().items() if served == target), None)

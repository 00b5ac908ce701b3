"""The manual's examples are run, and its links are followed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.benchmarks.__main__ import BENCHMARKS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("[a-z]*/README.md"))]
# These need a recording or devices of the reader's own.
ILLUSTRATIONS = ("--audio", "doctor", "service")


def name(page):
    return page.relative_to(ROOT).as_posix()


def examples():
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, _, output = example.partition("\n")
                if not any(word in command for word in ILLUSTRATIONS):
                    yield pytest.param(command, output, id=f"{name(page)}: {command}")


def links(page):
    return re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("command", "output"), list(examples()))
def test_a_command_prints_what_the_manual_shows(companion, monkeypatch, command, output):
    program, *arguments = shlex.split(command)
    done = companion(*arguments, cwd=ROOT)
    assert (program, done.stdout.replace("\\", "/"), done.stderr) == ("companion", output, "")


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / "docs/reference/api.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links(page)]
    assert [one for one in targets if not one[0].exists() or (one[1] and one[1] not in anchors(one[0]))] == []


def test_every_page_is_linked_from_another():
    linked = {(page.parent / path).resolve() for page in PAGES for path, _ in links(page) if path}
    assert [name(page) for page in ROOT.glob("docs/**/*.md") if page.resolve() not in linked] == []


def test_one_command_runs_every_benchmark():
    scripts = {path.stem for path in ROOT.glob("tests/benchmarks/*/[a-z]*.py")}
    assert {benchmark.name for benchmark in BENCHMARKS} == scripts

from typing import Any, TypedDict

import pytest

from tests.web import typescript


def test_the_pages_types_are_those_of_the_view():
    assert typescript.FILE.read_text("utf-8") == typescript.current(), "Run `python -m tests.web.typescript`."


def test_a_field_that_has_no_type_is_refused():
    class Vague(TypedDict):
        anything: dict[str, Any]

    with pytest.raises(TypeError, match="Any"):
        typescript.declarations(Vague)

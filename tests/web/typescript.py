"""Writes the page's types from the Python types of what it is sent: `python -m tests.web.typescript`."""

import collections.abc
import dataclasses
import json
import types
import typing

from companion.referee.view import View
from companion.web.broadcast import ViewAdditions
from companion.web.pairing.devices import Seat
from companion.web.routes import STATIC

FILE = STATIC / "js" / "types.d.ts"
_HEADING = "// What the companion sends. `python -m tests.web.typescript` writes this file from the Python types.\n"
_SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}
_LISTS = (list, tuple, frozenset, set, collections.abc.Sequence)


def declarations(*records):
    """An interface for each record, and for each that it holds. A type that says nothing, such as Any, is an error."""
    interfaces = {}

    def name_of(record):
        name = record.__name__.removesuffix("Json")
        if interfaces.setdefault(name, [record])[0] is not record:
            raise TypeError(f"Two types would be called {name}.")
        if len(interfaces[name]) == 1:
            interfaces[name].append("")
            hints, optional = typing.get_type_hints(record), getattr(record, "__optional_keys__", ())
            fields = [one.name for one in dataclasses.fields(record)] if dataclasses.is_dataclass(record) else hints
            lines = [f"  {field}{'?' * (field in optional)}: {written(hints[field])};\n" for field in fields]
            interfaces[name][1] = f"interface {name} {{\n{''.join(lines)}}}\n"
        return name

    def written(kind):
        origin, parts = typing.get_origin(kind), typing.get_args(kind)
        if kind in _SCALARS:
            return _SCALARS[kind]
        if origin is typing.Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(written, parts)))
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(written, parts))}]"
        if origin in _LISTS:
            return f"({item})[]" if " | " in (item := written(parts[0])) else f"{item}[]"
        if origin in (dict, collections.abc.Mapping):
            return f"Record<string, {written(parts[1])}>"
        if dataclasses.is_dataclass(kind) or typing.is_typeddict(kind):
            return name_of(kind)
        raise TypeError(f"The page cannot be told what {kind} is.")

    for record in records:
        name_of(record)
    return "\n".join([_HEADING, *(text for _, text in interfaces.values())])


def current():
    return declarations(View, ViewAdditions, Seat).replace("interface View {", "interface View extends ViewAdditions {")


if __name__ == "__main__":
    FILE.write_text(current(), encoding="utf-8", newline="\n")

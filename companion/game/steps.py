"""One step of an answer or of a player's working, and where its numbers came from."""

from dataclasses import dataclass
from typing import Literal, TypedDict

Op = Literal["+", "-", "*", "/", "^", "root", "square", "sqrt", "!"]

_LARGEST_JSON_NUMBER = 2**53

# `from` has a `card` or a `step` for each of the args.
StepJson = TypedDict("StepJson", {"op": Op, "args": list[int | str], "from": list[dict[str, int]], "result": int | str})


@dataclass(frozen=True, slots=True)
class Source:
    """A place in the hand, or an earlier step, counting from 0."""

    kind: Literal["card", "step"]
    index: int


@dataclass(frozen=True, slots=True)
class Step:
    """`root` has the args (value, degree). An ace appears as the 1 or 11 that it stands for."""

    op: Op
    args: tuple[int, ...]
    sources: tuple[Source, ...]
    result: int

    @property
    def cards(self) -> tuple[int, ...]:
        """The places in the hand that this step uses up."""
        return tuple(source.index for source in self.sources if source.kind == "card")

    def to_json(self) -> StepJson:
        return {
            "op": self.op,
            "args": [json_number(arg) for arg in self.args],
            "from": [{source.kind: source.index} for source in self.sources],
            "result": json_number(self.result),
        }


def json_number(value: int) -> int | str:
    """Many JSON readers round a number above 2^53, so it is written as a string."""
    return value if value <= _LARGEST_JSON_NUMBER else str(value)

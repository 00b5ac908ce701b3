"""A way to the target, or as close to it as the hand can come."""

from dataclasses import dataclass
from typing import NotRequired, TypedDict

from companion.game.round import Round
from companion.game.steps import Step, StepJson


class AnswerJson(TypedDict):
    target: int
    value: int
    distance: int
    band: NotRequired[str]
    points: NotRequired[int]
    card: NotRequired[int]
    steps: list[StepJson]


@dataclass(frozen=True, slots=True)
class Answer:
    round: Round
    value: int
    steps: tuple[Step, ...]
    card: int | None = None  # when there are no steps, the place in the hand that is itself the answer

    @property
    def distance(self) -> int:
        return abs(self.value - self.round.target)

    @property
    def proved(self) -> bool:
        """That nothing is closer. Powers have no end, so with them a miss is proved only within the solver's limits."""
        return not self.distance or self.round.rules.operations <= {"+", "-", "*", "/", "sqrt"}

    @property
    def cards(self) -> tuple[int, ...]:
        """The places in the hand that are used, from left to right."""
        if self.card is not None:
            return (self.card,)
        return tuple(sorted(place for step in self.steps for place in step.cards))

    @property
    def points(self) -> int:
        return self.round.rules.points(self.distance)

    @property
    def band(self) -> str | None:
        """One of "exact", "within 5", "within 10" and "none", in a game that scores by bands."""
        bands = self.round.rules.bands
        if not bands:
            return None
        return next((f"within {limit}" if limit else "exact" for limit, _ in bands if self.distance <= limit), "none")

    def to_json(self) -> AnswerJson:
        steps = [step.to_json() for step in self.steps]
        line = AnswerJson(target=self.round.target, value=self.value, distance=self.distance, steps=steps)
        if self.band:
            line["band"], line["points"] = self.band, self.points
        if self.card is not None:
            line["card"] = self.card
        return line

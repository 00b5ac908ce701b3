"""What the players can ask for. A key, a tap and a spoken command all become one of these."""

from typing import Annotated, Literal

from msgspec import Meta

from companion.referee.record import Named

Name = Annotated[str, Meta(max_length=40)]
Text = Annotated[str, Meta(max_length=2000)]
Part = Literal["target", "hand"]
Place = Annotated[int, Meta(ge=1, le=52)]  # counting from 1, as people do


class Action(Named):
    pass


class Call(Action, name="call"):
    """Claims the target. During a hearing that has no name yet, it gives the name."""

    player: Name | None = None
    ago: Annotated[float, Meta(ge=0, le=30)] = 0.0  # seconds since it was spoken


class Declare(Action, name="declare"):
    number: Annotated[int, Meta(ge=1, le=99_999)]
    player: Name | None = None


class Working(Action, name="working"):
    """While the clock runs it is also a call; after the round it is checked without scoring."""

    text: Text
    player: Name | None = None


class Busy(Action, name="busy"):
    """The working is on its way, so the fifteen seconds start again."""


class Agree(Action, name="agree"):
    """The table accepts a claim without working."""


class Concede(Action, name="concede"):
    """The player being heard gives up the claim."""


class Nobody(Action, name="nobody"):
    """It was not a call after all."""


class Overrule(Action, name="overrule"): ...


class Undo(Action, name="undo"): ...


class Time(Action, name="time"):
    """Ends the thinking, and after that the declarations."""


class Wait(Action, name="wait"):
    """Holds the answer back."""


class AskTimeLeft(Action, name="time_left"): ...


class Pause(Action, name="pause"): ...


class Resume(Action, name="resume"): ...


class GiveHint(Action, name="hint"): ...


class GiveAnswer(Action, name="answer"): ...


class Another(Action, name="another"): ...


class Shortest(Action, name="shortest"): ...


class Back(Action, name="back"): ...


class Forward(Action, name="forward"): ...


class Repeat(Action, name="repeat"): ...


class LastAnswer(Action, name="last_answer"):
    """The answer of the round before this one."""


class EnterDeal(Action, name="deal"):
    """A whole round, typed."""

    target: Text | int
    hand: Text | tuple[Name, ...]


class ChangeCard(Action, name="change_card"):
    part: Part
    place: Place
    rank: Name


class AddCard(Action, name="add_card"):
    part: Part
    rank: Name
    place: Place | None = None  # at the end, unless it is given


class RemoveCard(Action, name="remove_card"):
    part: Part
    place: Place


class Reverse(Action, name="reverse"): ...


class Draw(Action, name="draw"):
    """Draws a round from a spread of cards."""


class Large(Action, name="large"):
    """Deals a round of the TV game."""

    count: Annotated[int, Meta(ge=0, le=4)]


class Players(Action, name="players"):
    names: Annotated[tuple[Name, ...], Meta(max_length=24)]


class Join(Action, name="join"):
    player: Name


class Length(Action, name="length"):
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class NoClock(Action, name="no_clock"): ...


class Rules(Action, name="rules"):
    """Teaches the game."""


class Scores(Action, name="scores"): ...


class NewGame(Action, name="new_game"):
    rules: Name | None = None


class GameOver(Action, name="game_over"): ...


class Wake(Action, name="wake"): ...


class BugReport(Action, name="bug_report"): ...

"""What the players can ask for. A key, a tap and a spoken command all become one of these."""

from dataclasses import field
from typing import Annotated, Literal

from msgspec import Meta

from companion.game.house_rules import HouseRules
from companion.game.players import MOST_ALLOWANCE, MOST_EXTRA_TIME, MOST_HEAD_START
from companion.referee.record import Named, Record
from companion.solver import Difficulty, Drill

Name = Annotated[str, Meta(max_length=40)]
Text = Annotated[str, Meta(max_length=2000)]
Part = Literal["target", "hand"]
LARGEST_DECLARED = 99_999
Ordinal = Annotated[int, Meta(ge=1, le=1_000_000)]
Place = Annotated[int, Meta(ge=1, le=52)]  # counting from 1, as people do


class Sender(Record):
    """The device that an action came from. Keys, the microphone and scripts have none, and speak for the table."""

    device: str  # fit to be said, such as "Ann's phone"
    player: str | None = None  # the id of its player
    players: tuple[str, ...] = ()  # and of everyone whose device it has been in this game
    table: bool = False  # it is the table's screen, or the only screen
    changed_hands: bool = False  # it has been another player's since this round was dealt


class Action(Named):
    moment: Name | None = field(default=None, kw_only=True, repr=False)  # of the view that the control was drawn for
    sender: Sender | None = field(default=None, kw_only=True, repr=False)


class Call(Action, name="call"):
    """Claims the target. During a hearing that has no name yet, it gives the name."""

    player: Name | None = None
    ago: Annotated[float, Meta(ge=0, le=30)] = 0.0  # seconds since it was spoken


class Declare(Action, name="declare"):
    number: Annotated[int, Meta(ge=1, le=LARGEST_DECLARED)]
    player: Name | None = None


class Working(Action, name="working"):
    """While the clock runs it is also a call; after the round it is checked without scoring."""

    text: Text
    player: Name | None = None


class WorkingStep(Action, name="step"):
    """One more step of a working. It is accepted as soon as the steps reach the claim."""

    text: Text
    player: Name | None = None


class Pass(Action, name="pass"):
    """No number to declare. The player may still declare one while declarations are open."""

    player: Name | None = None


class SwapCall(Action, name="swap_call"):
    """This player called first, and is heard before the one whose call was taken."""

    player: Name


class Ask(Action, name="ask"):
    """A request in the player's own words."""

    text: Text
    player: Name | None = None


class Approve(Action, name="approve"):
    """Yes to a ruling that one player's phone has proposed, or to the offer of an unfinished game."""


class Reject(Action, name="reject"): ...


class Busy(Action, name="busy"):
    """Someone is tapping, typing or talking, so any deadline starts again."""


class Agree(Action, name="agree"):
    """The table accepts a claim without working."""

    player: Name | None = None  # who says so


class Concede(Action, name="concede"):
    """The player being heard gives up the claim."""


class Nobody(Action, name="nobody"):
    """It was not a call after all."""


class Overrule(Action, name="overrule"): ...


class Undo(Action, name="undo"): ...


class Time(Action, name="time"):
    """Ends the thinking, and after that the declarations."""


class Wait(Action, name="wait"):
    """Holds any deadline for a minute."""


class MoreTime(Action, name="more_time"):
    """For this round only."""

    seconds: Annotated[int, Meta(ge=1, le=3600)] | None = None


class Skip(Action, name="skip"):
    """Ends the round as it stands, without its answer."""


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


class DealForMe(Action, name="deal_for_me"):
    difficulty: Difficulty | None = None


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


class Confirm(Action, name="confirm"):
    """Yes to the reader's question about a card, or about which cards are the target."""


class ForgetLetters(Action, name="forget_letters"): ...


class Draw(Action, name="draw"):
    """Draws a round from a spread of cards."""


class Large(Action, name="large"):
    """Deals a round of the TV game."""

    count: Annotated[int, Meta(ge=0, le=4)]


class Players(Action, name="players"):
    names: Annotated[tuple[Name, ...], Meta(max_length=24)]


class Join(Action, name="join"):
    player: Name


class Leave(Action, name="leave"):
    player: Name


class Rename(Action, name="rename"):
    player: Name
    name: Name


class SetHandicap(Action, name="handicap"):
    player: Name
    head_start: Annotated[int, Meta(ge=0, le=MOST_HEAD_START)] = 0
    allowance: Annotated[int, Meta(ge=0, le=MOST_ALLOWANCE)] = 0
    extra_time: Annotated[int, Meta(ge=0, le=MOST_EXTRA_TIME)] = 0


class GiveRound(Action, name="give_round"):
    """In place of its winners, unless it is shared with them. With no number, it is the last that was finished."""

    player: Name | None = None
    round: Ordinal | None = None
    shared: bool = False
    points: Annotated[int, Meta(ge=1, le=10)] | None = None
    game: Ordinal | None = None  # its number in the history


class TakeRound(Action, name="take_round"):
    """From one player, or from all who scored in it."""

    player: Name | None = None
    round: Ordinal | None = None
    game: Ordinal | None = None


class SetHouseRules(Action, HouseRules, name="house_rules"):
    """A rule that is left out stays as it is."""


class Length(Action, name="length"):
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class NoClock(Action, name="no_clock"): ...


class Rules(Action, name="rules"):
    """Teaches the game."""


class Scores(Action, name="scores"): ...


class NewGame(Action, name="new_game"):
    rules: Name | None = None
    practice: bool | None = None


class Practise(Action, name="practise"):
    on: bool = True
    drill: Drill | None = None
    player: Name | None = None
    rules: Name | None = None


class GameOver(Action, name="game_over"): ...


class Wake(Action, name="wake"): ...


class BugReport(Action, name="bug_report"): ...

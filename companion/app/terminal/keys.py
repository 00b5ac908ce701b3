"""A key for every action. Those that need more open a line, with the command already typed."""

from collections.abc import Callable
from typing import NamedTuple

from companion.app.terminal.commands import action_from_text
from companion.game.errors import BadInputError
from companion.referee import actions
from companion.referee.view import View


class Key(NamedTuple):
    key: str
    action: str
    label: str
    example: str = ""  # of what is typed after it

    @property
    def command(self) -> str:
        return self.action.removesuffix("_card").replace("_", " ")


# The most urgent come first, since the terminal offers only as many as it has room for.
KEYS = (
    Key("p", "resume", "resume"),
    Key("E", "approve", "approve"),
    Key("Z", "reject", "reject"),
    Key("W", "wake", "wake"),
    Key("L", "large", "large tiles", "2"),
    Key("f", "draw", "draw from the spread"),
    Key("Y", "confirm", "yes, that is right"),
    Key("d", "declare", "declare", "Ann 950"),
    Key("U", "pass", "pass", "Ann"),
    Key("y", "agree", "agree"),
    Key("n", "concede", "concede"),
    Key("x", "nobody", "no call"),
    Key("space", "call", "call"),
    Key("w", "step", "working", "6 x 5 = 30"),
    Key("z", "wait", "wait"),
    Key("/", "ask", "ask", "how did Ann do it?"),
    Key("h", "hint", "hint"),
    Key("t", "time", "time's up"),
    Key("left", "back", "back"),
    Key("right", "forward", "forward"),
    Key("m", "another", "another way"),
    Key("s", "shortest", "shortest"),
    Key("p", "pause", "pause"),
    Key("o", "overrule", "overrule"),
    Key("u", "undo", "undo"),
    Key("r", "repeat", "repeat"),
    Key("D", "deal_for_me", "deal for me"),
    Key("e", "deal", "type a round", "967 J J 6 8 Q 10 10"),
    Key("c", "change_card", "change a card", "hand 3 to 9"),
    Key("v", "reverse", "reverse the target"),
    Key("+", "add_card", "add a card", "hand Q"),
    Key("-", "remove_card", "remove a card", "hand 8"),
    Key("a", "answer", "answer"),
    Key("b", "last_answer", "answer before"),
    Key("l", "time_left", "time left"),
    Key("I", "more_time", "more time"),
    Key("C", "skip", "skip the round"),
    Key("V", "swap_call", "swap the call", "to Ann"),
    Key("P", "players", "players", "Ann, Ben"),
    Key("J", "join", "join", "Ann"),
    Key("R", "rules", "rules"),
    Key("S", "scores", "scores"),
    Key("T", "length", "round length", "120"),
    Key("N", "no_clock", "no clock"),
    Key("A", "practise", "practise", "squares"),
    Key("G", "game_over", "game over"),
    Key("K", "new_game", "new game", "tv"),
    Key("g", "give_round", "give a round", "2 to Ann"),
    Key("k", "take_round", "take a round away", "2 from Ann"),
    Key("i", "working", "whole working", "6 x 5 = 30, + 2 = 32"),
    Key("X", "leave", "leave", "Ann"),
    Key("M", "rename", "rename", "An to Ann"),
    Key("H", "handicap", "handicap", "Ann: head start 20, allowance 5"),
    Key("O", "house_rules", "house rules", "hand size 5; strict powers on"),
    Key("F", "forget_letters", "forget taught letters"),
    Key("B", "bug_report", "save a replay"),
)
_TYPED_KEYS = {"quit": "q", "exit": "q", "help": "?"}
_LONGEST_LINE = 2000


class Keys:
    """It is told of each key on the keyboard's thread, and drawn from the game's."""

    def __init__(self, post: Callable[[actions.Action], None], stop: Callable[[], None]) -> None:
        self._post, self._stop = post, stop
        self.view: View | None = None
        self.line: str | None = None  # what is being typed
        self.note = ""  # an example, or what is wrong with the line
        self.helping = False

    def press(self, key: str) -> None:
        if key == "interrupt" or (key == "q" and self.line is None):
            self._stop()
        elif self.line is not None:
            self._type(self.line, key)
        else:
            self.helping, self.note = key == "?" and not self.helping, ""
            self._command(key)

    def _command(self, key: str) -> None:
        allowed = self.view.allowed if self.view else ()
        bound = [known for known in KEYS if known.key == key]
        known = min(bound, key=lambda known: known.action not in allowed, default=None)
        if key == "enter":
            self.line = ""
        elif key in tuple("0123456789("):
            self._digit(key)
        elif known and known.example:
            self.line, self.note = f"{known.command} ", f"such as: {known.command} {known.example}"
            self._post(actions.Busy())
        elif known:
            self._post(action_from_text(known.action))

    def _digit(self, key: str) -> None:
        """A player's buzzer, the number of large tiles, or the start of a declaration or of working."""
        if (view := self.view) is None:
            return
        player = view.players[int(key) - 1] if key.isdigit() and 0 < int(key) <= len(view.players) else None
        if "large" in view.allowed and key in "01234":
            self._post(actions.Large(int(key)))
        elif "declare" in view.allowed:
            self.line, self.note = f"declare {key}", "the number, then the name" if view.players else ""
            self._post(actions.Busy())
        elif view.hearing and (view.hearing.player or not view.players):
            self.line = f"step {key}"
            self._post(actions.Busy())
        elif player and "call" in view.allowed:
            self._post(actions.Call(player))

    def _type(self, line: str, key: str) -> None:
        if key == "enter":
            self._enter(line)
        elif key == "escape" or (key == "backspace" and not line):
            self.line, self.note = None, ""
        else:
            typed = " " if key == "space" else key if len(key) == 1 else ""
            self.line = line[:-1] if key == "backspace" else (line + typed)[:_LONGEST_LINE]
            self._post(actions.Busy())

    def _enter(self, line: str) -> None:
        self.line, self.note = None, ""
        try:
            if key := _TYPED_KEYS.get(line.strip().lower()):
                self.press(key)
            elif line.rstrip().endswith("?") and not line.lower().lstrip().startswith("ask "):
                self._post(action_from_text(f"ask {line}"))
            elif line.strip():
                self._post(action_from_text(line))
        except BadInputError as error:
            self.line, self.note = line, str(error)

"""The set phrases. They steer the recogniser, and one that is said exactly needs no model and no second question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.english import ORDINALS
from companion.game.cards import RANK_NAMES
from companion.listening.commands.maths import DECLARED, SMALL, THREE_FIGURES
from companion.listening.commands.patterns import Words, match
from companion.listening.requests.slots import NAME
from companion.listening.whisper.words import words_of
from companion.referee import actions as a
from companion.solver import DIFFICULTIES
from companion.working.text.numbers import number_from

Parts = dict[str, str]


@dataclass(frozen=True)
class Name:
    """A name by itself, while numbers are being declared."""

    player: str


class Command:
    """One of `COMMANDS`, which is read as any other request is."""


Meaning = a.Action | Name | Command
Phrases = dict[str, Callable[[Parts], Sequence[Meaning]]]

_RANK = f"({'|'.join(RANK_NAMES.values())})"
_PART = "(target|hand)"
_WHICH_CARD = (
    f"(the? ({'|'.join(ORDINALS[place] for place in range(1, 10))}|last|middle) {_PART}? card"
    f"|{_PART}? card number? {SMALL}) ((of|in|from) the {_PART})?"
)
_GAME = "(the (game|clock|round|timer))"
_ROUND = f"((the last?|that|this)? (round|point)|round {SMALL})"
LARGE = "(no|none|zero|one|two|three|four) ((large|big) (ones?|numbers?|number|tiles)?|from the top)"
LARGE += f" (and {SMALL} small)?"
DEAL = f"deal (me|us)? (again|another|(a|an)? ({'|'.join(DIFFICULTIES)})? (one|round))? (for (me|us))?|next round"
WAIT = "((wait|hang on|hold on) (a (moment|minute|second))?|(just a|one) moment|just a (minute|second))"
NOBODY = "((nobody|no one) (called|did)?|no call|false alarm)"
GIVE_UP = "(i (give (up|in)|concede|withdraw|lost it|can't do it)|i've (lost|forgotten) it|i take it back)"
AGREED = "(we all? (agree|accept) (that|it)?|agreed)"
YES = "(oh? (yes|yeah|yep|correct|that's right) (it is|i did|that's right|that's what i said|please)?)"
NO = "((no|nope) (no|it isn't|i didn't|that's wrong)?|that's (wrong|not what i said))"
CALL = "((i think)? ((i've|i have|i)? got it|(i have|i've got|got) (it|the (target|answer))) now?|eureka)"
EXCLAIMED = "(oh no?|ah|aha|ha|hey|yes|yeah|yep|okay|wait|hang on|ooh|right|sorry|um|uh|er|erm|well|finally)"

WAKE = "((okay|hey|hi|right|oh|um|so)? companion)"
ASKING = (
    "please? ((can|could|may|will|would|shall) (you|we|i)|let's|(i|we) (want|need)|(i'd|we'd) like|i'll have)? please?"
    " ((give|show|tell) (me|us)?|what's|what (is|are|was|were)|is there|have|get|say|see|hear|read|explain)?"
    " (the|a|an)?"
)
THANKS = "now? (please|thanks|thank you)?"


COMMANDS = {  # by meaning; each follows the wake word
    "time": "time's up|times up|time is up|time up|call time|that's (time|everyone)",
    "time_left": "time (left|check)?|how (much (time|longer)|long) (is? left|to go|(have we|do we have) (got|left)?)?",
    "pause": f"(pause|stop) {_GAME}?",
    "resume": f"(resume|continue|unpause) {_GAME}?|(carry|go|play) on|keep going",
    "more_time": f"more time|(add|another) (a? minute|{SMALL} (seconds|minutes))",
    "skip": "skip (it|(this|the) (round|one))?",
    "hint": "(another|one more|next)? (hint|clue)",
    "help": "help (me|us)?",
    "repeat": "repeat (that|it)?|(that|it)? again|pardon",
    "target": "(repeat the)? (target|cards|numbers) again?",
    "another": "(another|other|different) (way|answer|solution)",
    "shortest": "(shortest|quickest) (way|answer|solution)?",
    "last_answer": "(last|previous) answer",
    "answer": "answer|solution|we give up",
    "back": "go? back (a step)?|previous step",
    "forward": "go? forward|next step?",
    "reverse": "reverse (it|that|the (target|order))?",
    "overrule": "(overrule|overruled|over rule) (that|it)?",
    "undo": "undo (that|it)?",
    "agree": f"{AGREED}|(agree|accept) (that|it)?",
    "concede": f"{GIVE_UP}|concede",
    "nobody": NOBODY,
    "wait": WAIT,
    "call": f"({NAME}|{NAME}'s)? {CALL}",
    "pass": f"(i|{NAME})? (pass|passes)",
    "confirm": "confirm (that|it)?",
    "forget_letters": "forget (the|those)? letters",
    "draw": "draw (the? cards|a round|for us)?",
    "rules": "rules",
    "scores": "scores|score|who's winning",
    "no_clock": "no (clock|timer)|(turn|switch) (off the clock|the clock off)",
    "new_game": "(start a)? new game|(play|start)? (a|the)? new? (card|junior|tv) game",
    "game_over": "game over|(end|finish) the? game",
    "wake": "wake up?",
    "bug_report": "bug report",
    "check_my_working": "check my working",
    "practise": "(start|stop)? (practice|practise|practising)",
    "large": LARGE,
    "deal_for_me": DEAL,
    "length": f"set the clock to {THREE_FIGURES} (minute|minutes|seconds)|{THREE_FIGURES} (minute|second) rounds",
    "first_to": f"first to {SMALL} points? wins?",
    "change_card": f"change? {_WHICH_CARD} (is|to|should be) (a|an|the)? {_RANK}",
    "remove_card": f"(remove|take away) {_WHICH_CARD}",
    "add_card": f"add (a|an) {_RANK} (to the {_PART})?",
    "deal": f"deal {THREE_FIGURES} from (and? {_RANK})+",
    "give_round": f"(give|share) {_ROUND} (to|with) {NAME}|give {NAME} {_ROUND}",
    "take_round": f"take away? {_ROUND} (away|back)? ((from|off) {NAME})?",
    "players": f"players are (and? {NAME})+",
    "join": f"{NAME} (joins|is joining)|add the? player {NAME}",
    "leave": f"{NAME} (is? leaving|leaves|has left) {_GAME}?",
    "volume": "louder|quieter",
    "countdown": "no countdown",
    "listen": "start listening",
    "stop_listening": "stop listening",
}
_OF_STRANGERS = ("players", "join")  # a new name can be any word, so the recogniser cannot be steered to it


def command_among(words: Words) -> str | None:
    """The meaning of words that are one command, with nothing but politeness around it."""
    return next(
        (name for name, one in COMMANDS.items() if match(f"{ASKING} ({one}) {THANKS}", words) is not None), None
    )


def _number(words: str) -> int:
    return number_from(words) or 0


class NamePhrases:
    """The phrases that hold a player's name."""

    def __init__(self, players: Sequence[str]) -> None:
        self._players = {" ".join(words): name for name in players if (words := words_of(name))}
        self._players |= {f"{said}'s": name for said, name in self._players.items() if "'" not in said}
        self._name = f"({'|'.join(self._players) or 'me'})"

    def calls(self) -> Phrases:
        before, after = (
            f"((it's|this is)? (<first> {self._name}) (has|here)?)?",
            f"((it's|says)? (<second> {self._name}))?",
        )
        return {f"{EXCLAIMED}* {before} {EXCLAIMED}? {CALL}+ {after}": lambda parts: [a.Call(self._one(parts))]}

    def answers_to_who(self) -> Phrases:
        names = f"(<first> {self._name}) (and? (<second> {self._name}))? (and? (<third> {self._name}))?"
        return {
            f"{EXCLAIMED}? (me|it's|(it|that) was|this is)? {names} (did|called|here)?": lambda parts: [
                a.Call(name) for name in self._named(parts)
            ],
            "both of us|we both did": lambda _: [a.Call(name) for name in self._pair()],
        }

    def declarations(self) -> Phrases:
        claim = (
            "(has got?|got|says|declares|it's|that's|mine's|mine is|(i|we) (have|got|get|declare|made|make it)"
            "|(i've|we've) got|i'm (on|at))?"
        )
        before, after = f"{EXCLAIMED}? (<first> {self._name})?", f"(for? (<second> {self._name}))?"
        return {
            f"{before} {claim} (<number> {DECLARED}) {after}": lambda parts: [
                a.Declare(_number(parts["number"]), self._one(parts))
            ],
            f"(it's|(it|that) was)? (<first> {self._name})": lambda parts: [*map(Name, self._named(parts))],
        }

    def commands(self) -> Phrases:
        """Each of these follows the wake word."""
        known = (one for name, one in COMMANDS.items() if name not in (*_OF_STRANGERS, "call"))
        return {one.replace(NAME, self._name): lambda _: [Command()] for one in known}

    def put_right(self, last: a.Action | None) -> Phrases:
        """For when the companion has just repeated a wrong name or number."""
        if isinstance(last, a.Call) and last.player:
            return {
                f"no (it's|it was|i said) (<first> {self._name})": lambda parts: [a.Undo(), a.Call(self._one(parts))]
            }
        if isinstance(last, a.Declare):
            return {
                f"no i said (<number> {DECLARED})": lambda parts: [
                    a.Undo(),
                    a.Declare(_number(parts["number"]), last.player),
                ],
                f"no (it's|it was|that was) (<first> {self._name})": lambda parts: [
                    a.Undo(),
                    a.Declare(last.number, self._one(parts)),
                ],
            }
        return {}

    def _named(self, parts: Parts) -> list[str]:
        said = (parts.get(place, "") for place in ("first", "second", "third"))
        return list(dict.fromkeys(self._players[name] for name in said if name in self._players))

    def _one(self, parts: Parts) -> str | None:
        return next(iter(self._named(parts)), None)

    def _pair(self) -> list[str]:
        players = list(dict.fromkeys(self._players.values()))
        return players if len(players) == 2 else []

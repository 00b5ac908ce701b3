"""What can be said to the companion, and the action that each phrase stands for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.english import ORDINALS
from companion.game.cards import RANK_NAMES
from companion.game.rules import CARDS, RULE_SETS
from companion.listening.commands.maths import DECLARED, SMALL, THREE_FIGURES
from companion.listening.whisper.words import words_of
from companion.referee import actions as a
from companion.solver import DIFFICULTIES
from companion.working.text.numbers import number_from

Parts = dict[str, str]


class CheckWorking:
    """Asks the listener itself to take down a working, after the round."""


@dataclass(frozen=True)
class Name:
    """A name by itself, while numbers are being declared."""

    player: str


Meaning = a.Action | CheckWorking | Name
Phrases = dict[str, Callable[[Parts], Sequence[Meaning]]]

_RANKS = {name: rank for rank, name in RANK_NAMES.items()}
_RANK = f"({'|'.join(_RANKS)})"
_PLACES = {word: place for place, word in ORDINALS.items() if place < 10}
_PART = "(target|hand)"
_WHICH_CARD = (
    f"(the? (<nth> {'|'.join(_PLACES)}|last|middle) (<part> {_PART})? card"
    f"|(<own> {_PART})? card number? (<at> {SMALL})) ((of|in|from) the (<of> {_PART}))?"
)
_OTHER_TITLES = {"tv": "|(numbers|television) game"}
_GAME = "(the (game|clock|round|timer))"
LARGE = "(<count> no|none|zero|one|two|three|four) ((large|big) (ones?|numbers?|number|tiles)?|from the top)"
DEAL = (
    f"deal (me|us)? (again|another|(a|an)? (<difficulty> {'|'.join(DIFFICULTIES)})? (one|round))? (for (me|us))?"
    "|next round"
)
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
    "please? ((can|could|may|will|would|shall) (you|we|i)|let's|(i|we) (want|need)|(i'd|we'd) like)? please?"
    " ((give|show|tell) (me|us)?|what's|what (is|are|was|were)|is there|have|get|say|see|hear|read|explain)?"
    " (the|a|an)?"
)
THANKS = "now? (please|thanks|thank you)?"


def _just(meaning: Meaning) -> Callable[[Parts], Sequence[Meaning]]:
    return lambda _: [meaning]


def _number(words: str) -> int:
    return 1 if words == "a" else number_from(words) or 0


def _card(parts: Parts, sizes: tuple[int, int]) -> tuple[a.Part, int]:
    target = "target" in (parts["part"], parts["own"], parts["of"])
    size = sizes[0] if target else sizes[1]
    places = {"last": size, "middle": (size + 1) // 2} | _PLACES
    return "target" if target else "hand", places.get(parts["nth"]) or _number(parts["at"])


def _length(parts: Parts) -> list[Meaning]:
    seconds = 60 * _number(parts["minutes"]) + _number(parts["seconds"] or parts["only"])
    return [a.Length(min(3600, max(1, seconds)))]


def _deal(parts: Parts) -> list[Meaning]:
    return [
        a.EnterDeal(_number(parts["target"]), tuple(_RANKS[word] for word in parts["hand"].split() if word in _RANKS))
    ]


def large(parts: Parts) -> list[Meaning]:
    return [a.Large(_number(parts["count"]))]


def deal_for_me(parts: Parts) -> list[Meaning]:
    return [a.DealForMe(next((one for one in DIFFICULTIES if one == parts["difficulty"]), None))]


def commands(sizes: tuple[int, int] = (CARDS.target_size, CARDS.hand_size)) -> Phrases:
    """Each of these follows the wake word. The sizes are those of the target and the hand."""
    return {
        "time's up|times up|time is up|time up|call time|that's (time|everyone)|(we're)? out of time": _just(a.Time()),
        "time (left|check)?|how (much (time|longer)|long)"
        " (is? left|to go|(have we|do we have) (got|left|got left)?)?": _just(a.AskTimeLeft()),
        f"(pause|stop) {_GAME}?": _just(a.Pause()),
        f"(resume|continue|unpause) {_GAME}?|(carry|go|play) on|keep going|start the clock again?": _just(a.Resume()),
        "(another|one more|next)? (hint|clue)|help (me|us)?|(i'm|we're) stuck": _just(a.GiveHint()),
        "repeat (that|it|the (target|cards|numbers))?|(that|it)? again|pardon|(target|cards|numbers) again?": _just(
            a.Repeat()
        ),
        "(another|other|different) (way|answer|solution)": _just(a.Another()),
        "(shortest|quickest|fastest|shorter) (way|answer|solution)?": _just(a.Shortest()),
        "(last|previous) (answer|round's answer)": _just(a.LastAnswer()),
        "answer|solution|we give up": _just(a.GiveAnswer()),
        "go? back (a step)?|previous step": _just(a.Back()),
        "go? forward|next step?": _just(a.Forward()),
        "(reverse|flip) (it|that|the (target|order))?|other way (round|around)": _just(a.Reverse()),
        "(overrule|overruled|over rule) (that|it|the (verdict|ruling))?": _just(a.Overrule()),
        "undo (that|it)?": _just(a.Undo()),
        f"{AGREED}|(agree|accept) (that|it)?": _just(a.Agree()),
        f"{GIVE_UP}|concede": _just(a.Concede()),
        NOBODY: _just(a.Nobody()),
        WAIT: _just(a.Wait()),
        "confirm (that|it)?": _just(a.Confirm()),
        "forget (the|those)? letters": _just(a.ForgetLetters()),
        "draw (the? cards|a round|for us)?": _just(a.Draw()),
        "rules|how (to|do (you|we)) play": _just(a.Rules()),
        "scores|score|who's winning|who is winning": _just(a.Scores()),
        "no (clock|timer)|(turn|switch) (off the clock|the clock off)|clock off": _just(a.NoClock()),
        "(start a)? new game|play again": _just(a.NewGame()),
        **{
            f"(play|start)? (a|the)? new? ({rules.title.lower()}{_OTHER_TITLES.get(name, '')})": _just(a.NewGame(name))
            for name, rules in RULE_SETS.items()
        },
        "game over|(end|finish) the? game|good night|goodnight": _just(a.GameOver()),
        "wake up?": _just(a.Wake()),
        "bug report|report a bug|save a replay": _just(a.BugReport()),
        "check (my|this|the)? working": _just(CheckWorking()),
        "(start|play)? (practice|practise|practising)": _just(a.Practise()),
        "(stop|end) (practice|practising)|practice off": _just(a.Practise(on=False)),
        LARGE: large,
        DEAL: deal_for_me,
        f"(set the clock to|rounds of)? ((<minutes> a|{SMALL}) (minute|minutes) (and? (<seconds> {SMALL}) seconds?)?"
        f"|(<only> {THREE_FIGURES}) (second|seconds)) (rounds|a round)?": _length,
        f"change? {_WHICH_CARD} (is|to|should be) (a|an|the)? (<rank> {_RANK})": lambda parts: [
            a.ChangeCard(*_card(parts, sizes), _RANKS[parts["rank"]])
        ],
        f"(remove|take away) {_WHICH_CARD}": lambda parts: [a.RemoveCard(*_card(parts, sizes))],
        f"add (a|an) (<rank> {_RANK}) (to the (<part> {_PART}))?": lambda parts: [
            a.AddCard("target" if parts["part"] == "target" else "hand", _RANKS[parts["rank"]])
        ],
        f"(deal|target is?) (<target> {THREE_FIGURES}) (from|with|and? the (hand is|cards are))"
        f" (<hand> (and? {_RANK})+)": _deal,
    }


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
        name, round = f"(<first> {self._name})", f"((the last?|that|this)? (round|point)|round (<round> {SMALL}))"

        def give(parts: Parts, shared: bool = False) -> list[Meaning]:
            return [a.GiveRound(self._one(parts), _number(parts["round"]) or None, shared)]

        return {
            f"give {round} to {name}": give,
            f"(give ({name}|us)|(<second> {self._name}) (wins|won|gets)) {round}": give,
            f"share {round} with {name}": lambda parts: give(parts, shared=True),
            f"take away? {round} (away|back)? ((from|off) {name})?": lambda parts: [
                a.TakeRound(self._one(parts), _number(parts["round"]) or None)
            ],
            f"{name} (is? leaving|leaves|has left|is out) {_GAME}?": lambda parts: [*map(a.Leave, self._named(parts))],
        }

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

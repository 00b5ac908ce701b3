"""The set phrases, by meaning. They steer the recogniser, and one that is said exactly needs no model."""

from companion.english import ORDINALS
from companion.game.cards import RANK_NAMES
from companion.listening.commands.maths import DECLARED, SMALL, THREE_FIGURES
from companion.listening.messages import Topic
from companion.listening.requests.slots import NAME
from companion.solver import DIFFICULTIES

Phrases = dict[str, str]

_RANK = f"({'|'.join(RANK_NAMES.values())})"
_PART = "(target|hand)"
_WHICH_CARD = (
    f"(the? ({'|'.join(ORDINALS[place] for place in range(1, 10))}|last|middle) {_PART}? card"
    f"|{_PART}? card number? {SMALL}) ((of|in|from) the {_PART})?"
)
_GAME = "(the (game|clock|round|timer))"
_ROUND = f"((the last?|that|this)? (round|point)|round {SMALL})"
_LARGE = "(no|none|zero|one|two|three|four) ((large|big) (ones?|numbers?|number|tiles)?|from the top)"
_LARGE += f" (and {SMALL} small)?"
_DEAL = f"deal (me|us)? (again|another|(a|an)? ({'|'.join(DIFFICULTIES)})? (one|round))? (for (me|us))?|next round"
WAIT = "((wait|hang on|hold on) (a (moment|minute|second))?|(just a|one) moment|just a (minute|second))"
_NOBODY = "((nobody|no one) (called|did)?|no call|false alarm)"
_GIVE_UP = "(i (give (up|in)|concede|withdraw|lost it|can't do it)|i've (lost|forgotten) it|i take it back)"
_AGREED = "(we all? (agree|accept) (that|it)?|agreed)"
YES = "(oh? (yes|yeah|yep|correct|that's right) (it is|i did|that's right|that's what i said|please)?)"
NO = "((no|nope) (no|it isn't|i didn't|that's wrong)?|that's (wrong|not what i said))"
CALL = "((i think)? ((i've|i have|i)? got it|(i have|i've got|got) (it|the (target|answer))) now?|eureka)"
_EXCLAIMED = "(oh no?|ah|aha|ha|hey|yes|yeah|yep|okay|wait|hang on|ooh|right|sorry|um|uh|er|erm|well|finally)"

WAKE = "((okay|hey|hi|right|oh|um|so)? companion)"
ASKING = (
    "please? ((can|could|may|will|would|shall) (you|we|i)|let's|(i|we) (want|need)|(i'd|we'd) like|i'll have)? please?"
    " ((give|show|tell) (me|us)?|what's|what (is|are|was|were)|is there|have|get|say|see|hear|read|explain)?"
    " (the|a|an)?"
)
THANKS = "now? (please|thanks|thank you)?"

COMMANDS = {  # each follows the wake word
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
    "agree": f"{_AGREED}|(agree|accept) (that|it)?",
    "concede": f"{_GIVE_UP}|concede",
    "nobody": _NOBODY,
    "wait": WAIT,
    "call": f"{NAME}? {CALL}",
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
    "large": _LARGE,
    "deal_for_me": _DEAL,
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

CALLS = {"call": f"{_EXCLAIMED}* ((it's|this is)? {NAME} (has|here)?)? {_EXCLAIMED}? {CALL}+ ((it's|says)? {NAME})?"}
_NO_CALL = {"nobody": f"{_EXCLAIMED}* (it was)? {_NOBODY}"}
_CALLERS = (
    f"{_EXCLAIMED}? (me|it's|(it|that) was|this is)? {NAME} (and? {NAME})? (and? {NAME})? (did|called|here)?"
    "|both of us|we both did"
)
_CLAIMS = (
    "(has got?|got|says|declares|it's|that's|mine's|mine is|(i|we) (have|got|get|declare|made|make it)"
    "|(i've|we've) got|i'm (on|at))"
)
_DECLARATIONS = {
    "declare": f"{_EXCLAIMED}? {NAME}? {_CLAIMS}? {DECLARED} (for? {NAME})?",
    "names": f"(it's|(it|that) was)? {NAME}",
}
_CORRECTION = {"correction": f"no (i said {DECLARED}|(it's|it was|that was|i said) {NAME})"}
_ANSWERS = {"yes": YES, "no": NO}
_DEALS = {"deal_for_me": f"({_DEAL}) {THANKS}"}
_HEARINGS = CALLS | _NO_CALL | _CORRECTION | {"concede": f"{_EXCLAIMED}* {_GIVE_UP}", "agree": _AGREED}
BARE: dict[Topic, Phrases] = {  # each needs no wake word
    "calls": CALLS | {"time_left": "time"},
    "names": {"names": _CALLERS} | CALLS | _NO_CALL,
    "working": _HEARINGS,
    "read_back": _HEARINGS,
    "numbers": _DECLARATIONS | CALLS | _CORRECTION | {"wait": f"please? {WAIT}+ please?", "agree": _AGREED},
    "large": {"large": f"(i'll have|i'd like|can i have)? {_LARGE} {THANKS}"} | _DEALS,
    "deal": _DEALS,
    "offer": _ANSWERS,
    "commands": {},
}


def politely(phrases: Phrases) -> Phrases:
    return {meaning: f"{ASKING} ({phrase}) {THANKS}" for meaning, phrase in phrases.items()}


REQUESTS = politely(COMMANDS) | _ANSWERS


def woken(topic: Topic) -> Phrases:
    """What is listened for after the wake word. A new name can be any word, so it cannot be among them."""
    commands = {meaning: phrase for meaning, phrase in COMMANDS.items() if meaning not in ("players", "join")}
    return commands | CALLS | (_DECLARATIONS if topic == "numbers" else {})

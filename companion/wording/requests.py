"""What is said about a request itself: the question before a move, what is missing, and what can be asked."""

from companion.english import ORDINALS, listed, so_many
from companion.game.cards import RANK_NAMES
from companion.referee import actions as a
from companion.referee.round_state import Declaring, Hearing, Thinking
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.wording.phrases import duration

WHO_IS_PLAYING = "Who is playing? Tell me your names."
WHO = "Who do you mean?"
WHO_IS_HELPED = "A handicap here is a help. Who should have it?"
WHO_JOINS = "Who is joining?"
WHO_PASSES = "Who has nothing?"
WHICH_CARD = "Which card, and what should it be? For example, the six is a nine."
WHAT_TARGET = "What should the target be?"
HOW_LONG = "How long should a round be?"
NO_LESS_TIME = "I can't take time off the clock. You can ask me to end the round, or for shorter rounds."
HOW_MANY_POINTS = "First to how many?"
HOW_MANY_LARGE = "How many large numbers?"
WHO_WAS_FIRST = "Who do you say was first?"
LEFT_ALONE = "All right, I'll leave it."
NOTHING_ASKED = "I have no question open just now."
WELCOME = "You're welcome."
LISTEN = {True: "Shall I turn the microphone on?", False: "Shall I stop listening?"}
LISTENING = "I'm listening."
WILL_LISTEN = "I'll turn the microphone on."
NOT_LISTENING = "The microphone is off."
STOPPED = "I've stopped listening. You can start me again from the page, or with the listen option."
WORKING_BY_HAND = "Give me your working as you would in a round, and I will check it."
NO_MODEL = "I only know my short commands for now."
ASK_COUNTDOWN = {"spoken": "Shall I count down?", "ticks": "Shall I tick?", "off": "Shall I turn the countdown off?"}
COUNTDOWNS = {
    "spoken": "I'll count down aloud.",
    "ticks": "I'll tick instead of counting.",
    "off": "No countdown, then.",
}

_MOVES: dict[type[a.Action], str] = {
    a.Approve: "Is that a yes",
    a.Reject: "Is that a no",
    a.Pause: "Pause the game",
    a.Resume: "Carry on now",
    a.Skip: "Skip this round",
    a.GiveHint: "Would you like a hint",
    a.Agree: "Does the table accept it without working",
    a.Concede: "Give up that claim",
    a.Nobody: "Drop the call",
    a.Overrule: "Overrule the last verdict",
    a.Undo: "Undo the last move",
    a.Reverse: "Read the target the other way round",
    a.Confirm: "Take the cards as I read them",
    a.ForgetLetters: "Forget the letters that you taught me",
    a.Draw: "Draw a round from these cards",
    a.DealForMe: "Shall I deal a round",
    a.NoClock: "Play with no clock",
    a.NewGame: "Start a new game",
    a.GameOver: "End the game now",
    a.Wake: "Start another game",
    a.BugReport: "Save a bug report",
}


def question(move: a.Action, state: State) -> str:
    """What is asked before the move is made; nothing if it only tells or waits."""
    words = _about_the_round(move, state) or _about_players(move) or _MOVES.get(type(move))
    return f"{words}?" if words else ""


def _about_players(move: a.Action) -> str | None:
    match move:
        case a.Call(player=player):
            return f"Is {player} calling" if player else "Is that a call"
        case a.Pass(player=player):
            return f"Does {player} pass" if player else "Is that a pass"
        case a.Declare(number=number, player=player):
            return f"Declare {number}" + (f" for {player}" if player else "")
        case a.SwapCall(player=player):
            return f"If the table agrees, shall I swap the call to {player}"
        case a.Players(names=names):
            return f"Shall I make the players {listed(names)}"
        case a.Join(player=player):
            return f"Add {player} to the game"
        case a.Leave(player=player):
            return f"Take {player} out of the game"
        case a.GiveRound(player=player, round=number, shared=shared):
            round = f"round {number}" if number else "the round"
            return f"Share {round} with {player}" if shared else f"Give {round} to {player or 'you'}"
        case a.TakeRound(player=player, round=number):
            return f"Take {f'round {number}' if number else 'the round'} away from {player or 'its winners'}"
        case a.SetHandicap(player=player, head_start=start, allowance=allowance, extra_time=extra):
            helps = {
                f"a head start of {duration(start)}": start,
                f"an allowance of {allowance}": allowance,
                f"{duration(extra)} more for working": extra,
            }
            return f"Give {player} {listed([words for words, size in helps.items() if size]) or 'no handicap'}"
    return None


def _about_the_round(move: a.Action, state: State) -> str | None:
    match move:
        case a.Call(player=player) if isinstance(state.phase, Declaring):
            return "Declare the target" + (f" for {player}" if player else "")
        case a.Time():
            return "Close the declarations now" if isinstance(state.phase, Declaring) else "End the round now"
        case a.GiveAnswer() if state.open_play:
            return "End the round now, and hear the answer"
        case a.MoreTime(seconds=seconds):
            return f"Add {duration(seconds or 60)} to the clock"
        case a.Length(seconds=seconds):
            return f"Make every round {duration(seconds)} long"
        case a.SetHouseRules(first_to=int(points)):
            return f"Shall the first to {so_many(points, 'point')} win the game"
        case a.EnterDeal(target=target):
            return f"Make the target {target}"
        case a.ChangeCard():
            return f"Change {_card(move, state)} to {_one(move.rank)}"
        case a.RemoveCard():
            return f"Remove {_card(move, state)}"
        case a.AddCard(part=part, rank=rank):
            return f"Add {_one(rank)} to the {part}"
        case a.Large(count=count):
            return f"Deal {so_many(count, 'large number')}"
        case a.Practise(on=on):
            return "Start practising" if on else "Stop practising"
        case a.NewGame(rules=str(rules)):
            return f"Start a new {'TV' if rules == 'tv' else rules.removesuffix('s')} game"
    return None


def _card(move: a.ChangeCard | a.RemoveCard, state: State) -> str:
    layout = layout_in_hand(state)
    slots = (layout.target if move.part == "target" else layout.hand)[move.place - 1 :]
    name = RANK_NAMES[slots[0].rank] if slots and slots[0].rank else f"{ORDINALS.get(move.place, 'last')} card"
    return f"the {name} in the {move.part}"


def _one(rank: str) -> str:
    return f"{'an' if rank in ('A', '8') else 'a'} {RANK_NAMES[rank]}"


def no_such_card(rank: str) -> str:
    return f"I have no {RANK_NAMES[rank]} on the table. Tell me its place, as in: the third card is a nine."


def not_playing(name: str | None) -> str:
    return f"{name} is not playing."


def already_playing(name: str) -> str:
    return f"{name} is already playing."


def voice_changed(setting: str, up: bool, changed: bool) -> str:
    if changed:
        return {"volume": ("quieter", "louder"), "rate": ("slower", "faster")}[setting][
            up
        ].capitalize() + ", like this."
    if setting == "volume":
        return f"That is as {'loud' if up else 'quiet'} as I go; turn the speaker itself {'up' if up else 'down'}."
    return f"That is as {'fast' if up else 'slow'} as I go."


def what_to_ask(state: State) -> str:
    *others, last = _useful(state)
    return f"Just use your own words. You can ask me {', '.join(others)}, or {last}."


def cannot_help(state: State) -> str:
    return f"I can't help with that. You can ask me {', or '.join(_useful(state)[:2])}."


def _useful(state: State) -> list[str]:
    match state.phase:
        case _ if state.paused_at is not None:
            return ["to carry on", "about any rule", "for the scores"]
        case Thinking():
            return ["for a hint", "how long is left", "about any rule", "for more time", "to pause"]
        case Hearing():
            return ["who called first", "to wait", "about any rule", "to accept the claim without working"]
        case Declaring():
            return ["to wait", "who has declared", "to put you down for nothing", "for the answer"]
    if state.play and state.play.over:
        return ["for the scores", "how it was done", "where a number came from", "for another way", "to add a player"]
    return ["for the rules", "to deal", "to add a player", "to speak up"]

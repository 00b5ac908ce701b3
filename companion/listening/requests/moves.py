"""The meanings that ask for something to be done, and the move that each comes to."""

from dataclasses import asdict

from companion.game.players import MOST_ALLOWANCE, MOST_HEAD_START, MOST_PLAYERS, Handicap
from companion.listening.requests.outcomes import (
    ChangeCountdown,
    ChangeVoice,
    CheckWorking,
    Handler,
    Listen,
    Missing,
    Outcome,
    Unfit,
)
from companion.listening.requests.slots import NAME, Request
from companion.referee import actions as a
from companion.referee.action_table import ACTIONS, why_not
from companion.referee.round.declarations import yet_to_declare
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.solver import DIFFICULTIES
from companion.wording import discussion
from companion.wording import requests as say
from companion.wording.refusals import REFUSALS

_HOUR, _HEAD_START, _ALLOWANCE = 3600, 30, 5
_WRONG = "(not|isn't|no|said|called|read|instead of|rather than|than)"  # what follows is what the companion had
_OFF = "no|off|stop|don't|without|remove|enough|quit|end|take away"
_HELP, _TICKS = "(handicap|head start|allowance)", "(tick|ticks|ticking)"


def _player(request: Request, state: State) -> str | None:
    """Once the players are fixed, another name is a mishearing or a bystander."""
    player = request.player
    return player if state.roster.find(player) or not state.roster.fixed else None


def _pass(request: Request, state: State) -> Outcome:
    player = _player(request, state)
    unclear = state.play and not player and state.lone_player is None and len(yet_to_declare(state)) != 1
    return Missing(say.WHO_PASSES) if unclear and not why_not(state, a.Pass) else a.Pass(player)


def _declare(request: Request, state: State) -> Outcome:
    numbers, player = [one for one in request.numbers if 0 < one <= a.LARGEST_DECLARED], _player(request, state)
    if not numbers:
        return Unfit(say.cannot_help(state))
    unclear = not player and state.lone_player is None and not why_not(state, a.Declare)
    return Missing(say.WHO) if unclear else a.Declare(numbers[0], player)


def _more_time(request: Request, _: State) -> Outcome:
    takes_off = request.has("less|fewer|shorter|shorten|reduce") or request.after("take|knock|cut").has("off|away")
    return say.NO_LESS_TIME if takes_off else a.MoreTime(min(request.seconds or 60, _HOUR))


def _join(request: Request, state: State) -> Outcome:
    if new := [name for name in request.names if not state.roster.find(name)]:
        return a.Join(new[0]) if len(new) == 1 else a.Players((*state.roster.names, *dict.fromkeys(new))[:MOST_PLAYERS])
    return Unfit(say.already_playing(request.names[0])) if request.names else Missing(say.WHO_JOINS)


def _players(request: Request, state: State) -> Outcome:
    if request.has("join|joins|joining|add|also|too|as well"):
        return _join(request, state)
    names = tuple(dict.fromkeys(request.names))[:MOST_PLAYERS]
    if len(names) == 1 and not request.has("just|only|are|is"):  # the others may be about to give theirs
        return a.Join(names[0])
    return a.Players(names) if names else Missing(say.WHO_IS_PLAYING)


def _give_round(request: Request, state: State) -> Outcome:
    if not request.player and state.lone_player is None:
        return Missing(say.WHO)
    return a.GiveRound(request.player, _round_number(request), shared=request.has("share|both|too|as well"))


def _round_number(request: Request) -> int | None:
    return next(iter(request.after("round").numbers), 0) or None


def _handicap(request: Request, state: State) -> Outcome:
    helped = request.names_without("is? (far|much|way)? too (good|quick|fast|clever)|(always|keeps) (wins|winning)")
    if not (player := next(iter(helped), None) if request.names else request.speaker):
        return Missing(say.WHO_IS_HELPED)
    given = asdict(state.roster.handicap(state.roster.find(player)))
    if request.has(f"({_OFF}|cancel) (more|the|a|{NAME}'s)? {_HELP}|{_HELP} (away|off)"):
        given = asdict(Handicap())
    elif request.has("within|allowance|away|off|close|near"):
        given["allowance"] = min(next(iter(request.numbers), _ALLOWANCE), MOST_ALLOWANCE)
    else:
        kind = "extra_time" if request.has("working|explain") else "head_start"
        given[kind] = min(request.seconds or _HEAD_START, MOST_HEAD_START)
    return a.SetHandicap(player, **given)


def _first_to(request: Request, _: State) -> Outcome:
    if not (numbers := [number for number in request.numbers if 0 < number <= 1000]):
        return Missing(say.HOW_MANY_POINTS)
    return a.SetHouseRules(first_to=numbers[-1] // 2 + 1 if request.has("best of") else numbers[-1])


def _large(request: Request, _: State) -> Outcome:
    counts = [0] if request.has("no|none|zero|all small") else [number for number in request.numbers if number <= 4]
    return a.Large(counts[0]) if counts else Missing(say.HOW_MANY_LARGE)


def _new_game(request: Request, _: State) -> Outcome:
    games = {"tv": "tv|telly|television|numbers", "junior": "junior|children's|kids|kids'", "cards": "card|cards"}
    return a.NewGame(next((name for name, words in games.items() if request.has(words)), None))


def _part(request: Request) -> a.Part:
    return "target" if request.has("target") else "hand"


def _place(request: Request, state: State, rank: str | None) -> tuple[a.Part, int] | None:
    """Of the card that is named by its place or by its rank. The hand is looked at first."""
    layout, part = layout_in_hand(state), _part(request)
    parts: dict[a.Part, list[str | None]] = {
        "hand": [slot.rank for slot in layout.hand],
        "target": [slot.rank for slot in layout.target],
    }
    if (place := request.place) is not None:
        size = len(parts[part]) or (state.rules.target_size if part == "target" else state.rules.hand_size)
        return part, {-1: size, 0: (size + 1) // 2}.get(place, place)
    return next(((one, parts[one].index(rank) + 1) for one in (part, "target") if rank in parts[one]), None)


def _change_card(request: Request, state: State) -> Outcome:
    ranks = [*dict.fromkeys(request.ranks)]
    if len(ranks) < 2 and not (ranks and request.place is not None):
        return Missing(say.WHICH_CARD)
    wrong = request.next_to(_WRONG).ranks[:1]
    old = (wrong or ranks)[0] if len(ranks) > 1 else None
    new = request.ranks[-1] if request.place is not None and not wrong else [one for one in ranks if one != old][-1]
    if place := _place(request, state, old):
        return a.ChangeCard(*place, new)
    if not wrong and (place := _place(request, state, new)):  # "it's a nine where you have a six"
        return a.ChangeCard(*place, ranks[0])
    return say.no_such_card(old or new)


def _remove_card(request: Request, state: State) -> Outcome:
    named = request.place is not None or request.ranks
    place = _place(request, state, next(reversed(request.ranks), None)) if named else None
    return a.RemoveCard(*place) if place else Missing(say.WHICH_CARD)


def _change_target(request: Request, state: State) -> Outcome:
    if not (round := layout_in_hand(state).round(state.rules)):
        return Unfit(REFUSALS["no_round"])
    targets = [number for number in request.numbers if number in state.rules.targets]
    if new := [number for number in targets if number != round.target]:
        return a.EnterDeal(new[-1], round.hand)
    return Unfit(discussion.deal(round)) if targets else Missing(say.WHAT_TARGET)


def _deal(request: Request, _: State) -> Outcome:
    """Each number after the target is a card of its own."""
    hand = tuple(rank for word in request.after("from|with|hand|cards").words for rank in Request("", (word,)).ranks)
    return a.EnterDeal(request.numbers[0], hand)


def _is_up(request: Request, more: str, less: str) -> bool | None:
    """ "Too loud" and "stop shouting" ask for the opposite of their word."""
    turned = (
        "(too|so|stop|quit|don't|not|less|you're|you are|it's) (be|being|talk|talking|speak|speaking|very|a bit|as)*"
    )
    for words, up in ((more, True), (less, False)):
        if request.has(f"{turned} ({words})"):
            return not up
    return True if request.has(more) else False if request.has(less) else None


def _volume(request: Request, _: State) -> Outcome:
    more = "loud|loudly|louder|up|shout|shouting|yelling|noisy|deafening|raise|increase|higher"
    less = "quiet|quietly|quieter|soft|softly|softer|down|lower|low|decrease|reduce|faint|whisper|whispering"
    up = False if request.has("shush|mute|wake|asleep|sleeping") else _is_up(request, more, less)
    return ChangeVoice("volume", up is not False)


def _rate(request: Request, _: State) -> Outcome:
    more = "fast|faster|quick|quickly|quicker|speed (it|things)? up|hurry|increase|pick up|gabbling|rushing"
    return ChangeVoice("rate", bool(_is_up(request, more, "slow|slowly|slower|decrease|reduce")))


def _countdown(request: Request, _: State) -> Outcome:
    if request.has(_TICKS):
        return ChangeCountdown("off" if request.has(f"({_OFF}) (more|the|that)? {_TICKS}|{_TICKS} off") else "ticks")
    return ChangeCountdown("spoken" if request.has("back|again|(turn|switch|put) (the countdown)? on") else "off")


def _offered(state: State, *kinds: type[a.Action]) -> Outcome:
    """A yes or a no to the referee's own question."""
    return next((kind() for kind in kinds if not why_not(state, kind)), Unfit(say.NOTHING_ASKED))


def _plain(name: str) -> Handler:
    return lambda *_: ACTIONS[name]()


_PLAIN = (
    "time_left repeat scores rules hint answer another shortest last_answer back forward pause resume wait skip time"
    " agree concede nobody overrule undo reverse confirm forget_letters draw no_clock game_over wake bug_report"
)
MOVES: dict[str, Handler] = {
    **{name: _plain(name) for name in _PLAIN.split()},
    "yes": lambda _, state: _offered(state, a.Approve, a.Confirm, a.Draw),
    "no": lambda _, state: _offered(state, a.Reject),
    "call": lambda request, state: a.Call(_player(request, state)),
    "pass": _pass,
    "declare": _declare,
    "more_time": _more_time,
    "length": lambda request, _: a.Length(min(request.seconds, _HOUR)) if request.seconds else Missing(say.HOW_LONG),
    "first_to": _first_to,
    "players": _players,
    "join": _join,
    "leave": lambda request, _: a.Leave(request.player) if request.player else Missing(say.WHO),
    "handicap": _handicap,
    "give_round": _give_round,
    "take_round": lambda request, _: a.TakeRound(next(iter(request.names), None), _round_number(request)),
    "change_card": _change_card,
    "change_target": _change_target,
    "add_card": lambda request, _: (
        a.AddCard(_part(request), request.ranks[-1]) if request.ranks else Missing(say.WHICH_CARD)
    ),
    "remove_card": _remove_card,
    "deal": _deal,
    "deal_for_me": lambda request, _: a.DealForMe(next((one for one in DIFFICULTIES if request.has(one)), None)),
    "large": _large,
    "new_game": _new_game,
    "practise": lambda request, _: a.Practise(on=not request.has(_OFF)),
    "check_my_working": lambda *_: CheckWorking(),
    "volume": _volume,
    "rate": _rate,
    "countdown": _countdown,
    "listen": lambda *_: Listen(on=True),
    "stop_listening": lambda *_: Listen(on=False),
}

"""After any moves, the view, the events, the resumed game, the history and the CSV agree."""

import csv
import io
import random
from collections import Counter

import pytest

from companion.app.json_events import event_json
from companion.game.rules import CARDS, TV
from companion.referee import effects, saving
from companion.storage.export import game_json, games_csv
from companion.storage.history_reader import past_games
from tests.app.recorded_table import RecordedTable

NAMES = ["North", "South", "East", "Nord"]
DEALS = ["deal 967 J J 6 8 Q 10 10", "deal 724 3 4 J 6 Q 9 K", "deal 120 J 6 8 Q 10", "deal 500 100 25 5 2 6 1"]
MOVES = """call {A}|call {A}; agree|call {A}; agree|working {A}: 6^5/8-5|working {A}: 6^5/8|working {A}: 100 x 5
working {A}: J!|concede|time|time|declare {A} 960|declare {A} 499|pass {A}|time; agree|overrule|undo|undo
undo|swap call to {A}|skip|more time|nobody|give round {N} to {A}|share round {N} with {A}|take round {N}
take round {N} from {A}|rename {A} to {B}|rename {A} to {B}|leave {A}|join {A}|players {A}, {B}
handicap {A}: allowance 9|house rules hand size 5|house rules hand size 7|house rules operations + - x /
house rules first to 2|change hand 3 to 9|reverse|game over|wake|new game|new game tv|new game cards
practise|practise off|practise as {A}|pause|resume|answer""".replace("\n", "|").split("|")


def moves(chance):
    if chance.random() < 0.25:
        return chance.sample(DEALS, 2)  # a deal of the wrong size is refused
    one, other = chance.sample(NAMES, 2)
    return chance.choice(MOVES).format(A=one, B=other, N=chance.randint(1, 3)).split("; ")


class Follower:
    """A program that knows the game only from its events."""

    def __init__(self):
        self.won, self.over, self.earlier, self.read = {}, False, [], 0

    def follow(self, table):
        for _, effect in table.log[self.read :]:
            if isinstance(effect, effects.Report):
                self.take(event_json(effect), table.state.roster.id_of)
        self.read = len(table.log)

    def take(self, event, id_of):
        match event["event"]:
            case "round_ended" | "round_rescored":
                self.won[event["round_id"]] = {id_of(name): points for name, points in event["won"].items()}
            case "round_reopened":
                del self.won[event["round_id"]]
            case "game_started":
                self.earlier.append(self.won)
                self.won, self.over = {}, False
            case "undone" if event["move"] in ("new_game", "wake", "practise") and self.reopened:
                self.won = self.earlier.pop()
            case "game_over" | "game_reopened":
                self.over = event["event"] == "game_over"
        self.reopened = event["event"] == "game_reopened"


def check(table, follower):
    state, view = table.state, table.view
    won = [result["won"] for result in view.results]
    follower.follow(table)
    told = [{state.name(id): points for id, points in round.items()} for _, round in sorted(follower.won.items())]
    assert (told, follower.over) == (won, view.phase == "asleep")
    assert view.scores == {name: sum(round.get(name, 0) for round in won) for name in view.players}
    games = past_games(pytest.fail, most=1)
    if not state.begun:
        assert all(game.finished and game.id != state.game_id for game in games)
        return
    game = game_json(games[0])
    named = [{name: points for name, points in round["points"].items() if name} for round in game["rounds"]]
    assert (game["id"], game["finished"]) == (view.game_id, view.phase == "asleep")
    assert named == won + [{}] * bool(state.open_play)
    assert +Counter(game["scores"]) == sum(map(Counter, won), Counter())
    rows = {row["round"]: row for row in csv.DictReader(io.StringIO(games_csv(games).decode("utf-8-sig")))}
    assert [row["winners"] for row in rows.values()][: len(won)] == [", ".join(one["winners"]) for one in view.results]
    if not game["finished"]:
        resumed, live = saving.to_json(table.resumed()), saving.to_json(state)
        for saved in (resumed, live):
            saved |= {"spelled_out": None, "round": saved["round"] | {"clock": None, "last_time_call": None}}
        assert resumed == live


@pytest.mark.parametrize("seed", range(20))
def test_every_record_of_the_game_agrees_after_any_moves(seed):
    chance = random.Random(seed)
    players = chance.choice([NAMES[:2], NAMES[:3], ()])
    table = RecordedTable(*players, rules=chance.choice([CARDS, CARDS, TV]), rounds=chance.choice([None, None, 2]))
    follower = Follower()
    for _ in range(80):
        for move in moves(chance):
            print(move)
            check(table.do(move), follower)
        if chance.random() < 0.1:
            for _ in range(chance.choice([2, 15])):
                check(table.wait(4, by=2), follower)

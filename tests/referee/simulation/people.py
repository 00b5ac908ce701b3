"""People with human timing play whole games against the referee. They know only what their screens show."""

import json
import random
from collections import Counter

from companion.game.rules import CARDS, TV
from companion.referee import effects, lines, saving
from companion.referee.action_table import action_from_json
from tests.referee.driver import Table
from tests.referee.simulation.model import deserved, draw_plans

ROUNDS = 10
# A target, a hand, the steps to the target, and the further steps to each number that the model may choose.
CARD_DEALS = [
    (500, "10 K 5 2 6 5 A", ["10 x 10 = 100", "100 x 5 = 500"], ["5 squared = 25", "500 - 25 = 475"]),
    (720, "8 9 10 2 6 J 3", ["8 x 9 = 72", "72 x 10 = 720"], ["5 squared = 25", "720 - 25 = 695"]),
]
TV_DEALS = [
    (500, "100 25 5 2 6 1", ["100 x 5 = 500"], ["500 - 25 = 475"]),
    (600, "75 25 8 2 6 1", ["75 x 8 = 600"], ["600 - 25 = 575"]),
]


class Game:
    def __init__(self, seed, table=Table):
        self.rng = rng = random.Random(seed)
        self.tv = rng.random() < 0.3
        self.names = {seat: f"Seat {seat}" for seat in range(rng.randint(2, 6))}
        self.present, self.owed, self.happened = list(self.names), [], Counter()
        named = rng.random() < 0.5
        self.table = table(
            *self.names.values() if named else (), rules=TV if self.tv else CARDS, seconds=40, camera=False
        )
        for name in self.names.values():
            self.send("join", player=name)

    def play(self):
        """Returns how many of its rounds went astray."""
        for number in range(ROUNDS):
            self.play_round((TV_DEALS if self.tv else CARD_DEALS)[number % 2])
        self.send("game_over")
        owed = [{self.names[seat]: points for seat, points in won.items()} for won in self.owed]
        given = [result["won"] for result in self.table.view.results]
        final = {name: points for name, points in self.table.all(effects.GameEnded)[-1].scores if points}
        astray = sum(one != other for one, other in zip(owed, given, strict=False)) + abs(len(owed) - len(given))
        return astray or int(final != sum(map(Counter, owed), Counter()))

    def play_round(self, deal):
        self.deal, self.plans = deal, draw_plans(self.rng, self.present, self.tv)
        self.owed.append(deserved(self.plans, self.tv))
        self.agreed_for = set()
        self.send("deal", target=deal[0], hand=deal[1])
        self.wait(5)
        if self.tv and self.send_early_workings():
            return
        self.make_calls()
        if self.table.phase == "thinking":
            self.run_the_clock_out()
            self.declare()
            self.hear("proof")
        if not self.sometimes("deal at once", 0.3):
            self.between_rounds()

    # What a finger and a clock do.

    def sometimes(self, what, chance):
        self.happened[what] += (now := self.rng.random() < chance)
        return now

    def wait(self, seconds):
        self.table.wait(seconds, by=1) if seconds >= 1 else self.table.wait(seconds, by=seconds)

    def send(self, action, **fields):
        self.table.send(action_from_json({"action": action, **fields}))

    def tap(self, action, seen=None, **fields):
        """The control was drawn for `seen`, and may be tapped twice."""
        moment = (seen or self.table.view).moment
        self.send(action, moment=moment, **fields)
        if action not in ("step", "working") and self.sometimes("double tap", 0.3):
            self.wait(self.rng.uniform(0.1, 0.4))
            self.send(action, moment=moment, **fields)

    def think(self):
        """A pause to check the paper, which lasts until the companion warns."""
        warnings = self.warnings()
        for _ in range(40 * self.sometimes("pause until warned", 0.15)):
            self.wait(1)
            if self.warnings() > warnings:
                self.wait(3)
                self.send("busy")
                break

    def warnings(self):
        said = (getattr(say.line, "line", say.line) for _, say in self.table.log[-30:] if isinstance(say, effects.Say))
        return self.table.state.warned and any(isinstance(line, lines.DeadlineNear) for line in said)

    def interruption(self):
        if paused := self.sometimes("pause", 0.04):
            self.tap("pause")
        if self.sometimes("restart", 0.6 if paused else 0.05):
            self.table.restart(json.loads(json.dumps(saving.to_json(self.table.state))))
        if paused:
            self.wait(70)
            self.tap("resume")
        if self.sometimes("rename", 0.02):
            seat = self.rng.choice(self.present)
            self.tap("rename", player=self.names[seat], name=(name := f"Seat {seat} again {self.happened['rename']}"))
            self.names[seat] = name

    def join(self):
        seat = len(self.names)
        self.names[seat] = f"Seat {seat}"
        self.present.append(seat)
        self.send("join", player=self.names[seat])

    def mistake(self, *actions):
        """Someone taps the wrong thing, or lets a deadline pass, and the table undoes it."""
        if not self.sometimes("mistake undone", 0.12):
            return
        seen, self.table.may_restart = self.table.view, False  # no move is undone across a restart
        if (action := self.rng.choice(actions)) == "timeout":
            for _ in range(100):
                self.wait(1)
                if self.table.view.moment != seen.moment:
                    break
        else:
            self.tap(action, **{"seconds": 300} if action == "length" else {})
        if len(self.present) < 6 and self.sometimes("join", 0.3):
            self.join()
        self.tap("undo")
        self.table.may_restart = True

    # The round.

    def steps(self, miss, right):
        target, _, steps, down_25 = self.deal
        more = down_25 if miss == -25 else [f"{target} {miss:+} = {target + miss}"] * bool(miss)
        return steps + more if right else [f"{target + miss - 17} + 17 = {target + miss}"]

    def send_early_workings(self):
        """Returns whether the table dealt again before time was up, since everyone's working was in."""
        for plan in (plan for plan in self.plans if plan.early):
            self.tap("working", player=self.names[plan.seat], text="; ".join(self.steps(plan.miss, True)))
            self.interruption()
        return all(plan.early or plan.miss is None for plan in self.plans) and self.sometimes("deal at once", 0.5)

    def make_calls(self):
        callers = [plan for plan in self.plans if plan.call]
        while callers and self.table.phase == "thinking":
            self.wait(2)
            seen, first = self.table.view, self.names[callers.pop(0).seat]
            by_key = self.sometimes("call with no name", 0.2)
            self.tap("call", seen, **{} if by_key else {"player": first})
            while callers and self.sometimes("near tie", 0.6):
                self.wait(self.rng.uniform(0.1, 0.4))
                self.tap("call", seen, player=self.names[callers.pop(0).seat])
            if by_key:
                self.tap("call", player=first)
            self.hear("call")

    def run_the_clock_out(self):
        self.mistake("time", "answer", "length")
        if self.sometimes("time called", 0.6):
            self.tap("time")
        for _ in range(60):
            if self.table.phase == "thinking":
                self.wait(1)

    def declare(self):
        declaring = [one for one in self.plans if one.miss is not None and one.seat in self.present and not one.early]
        held = len(declaring) == 2 and self.sometimes("wait", 0.4)
        if held:
            self.tap("wait")
        for plan in declaring:
            if held and plan is declaring[1]:
                self.wait(50)
            elif not held:
                self.interruption()
                self.think()
                for _ in range(self.rng.choice([0, 0, 1, 7])):  # slow typing
                    self.send("busy")
                    self.wait(5)
            self.tap("declare", player=self.names[plan.seat], number=self.deal[0] + plan.miss)
            if self.table.phase == "declaring" and "agree" in self.table.view.allowed:
                self.tap("agree")
        if self.table.phase == "declaring" and self.sometimes("declarations closed", 0.7):
            self.tap("time")
        for _ in range(150):
            if self.table.phase == "declaring":
                self.wait(1)

    def hear(self, kind):
        for _ in range(30):
            if self.table.phase != "hearing":
                return
            self.interruption()
            self.mistake("agree", "concede", "timeout", "length")
            heard = self.table.view.hearing
            plan = next((plan for plan in self.plans if heard and self.names[plan.seat] == heard.player), None)
            outcome = getattr(plan, kind) if plan and plan.seat not in self.agreed_for else "walks off"
            self.be_heard(plan, outcome, plan.miss if plan and kind == "proof" else 0, kind)

    def be_heard(self, plan, outcome, miss, kind):
        seen = self.table.view
        if outcome == "walks off":
            for _ in range(120):
                if self.table.phase == "hearing" and self.table.view.hearing.player == seen.hearing.player:
                    self.wait(1)
        elif outcome == "gives up":
            self.tap("concede")
        elif outcome == "leaves":
            self.present.remove(plan.seat)
            self.tap("leave", player=self.names[plan.seat])
            if self.table.phase == "hearing" and self.table.view.hearing.player == self.names[plan.seat]:
                self.tap("agree")  # the table takes the screen's word for who is being heard
        elif tied := outcome == "right" and self.agreeable(plan, kind):
            self.agreed_for |= tied
            self.tap("agree")
        else:
            self.show_working(plan, self.steps(miss, outcome == "right"))

    def agreeable(self, plan, kind):
        """The table spares the working only of players who would all have shown it."""
        claims = [one for one in self.plans if one.miss is not None and one.seat in self.present]
        tied = [plan] if kind == "call" else [one for one in claims if abs(one.miss) == abs(plan.miss)]
        sound = all(getattr(one, kind) == "right" for one in tied)
        return {one.seat for one in tied} if sound and self.sometimes("agreed", 0.4) else None

    def show_working(self, plan, steps):
        self.think()
        name, stepwise = self.names[plan.seat], self.sometimes("step by step", 0.5)
        for step in steps[:-1] if stepwise else ():
            self.tap("step", player=name, text=step)
            self.interruption()
            self.think()
        self.tap("step" if stepwise else "working", player=name, text=steps[-1] if stepwise else "; ".join(steps))

    def between_rounds(self):
        self.mistake("length")
        if len(self.present) > 2 and self.sometimes("leave", 0.05):
            self.tap("leave", player=self.names[self.present.pop(self.rng.randrange(len(self.present)))])
        if self.sometimes("round given", 0.05):
            number, seat = self.rng.randrange(len(self.owed)), self.rng.choice(self.present)
            self.tap("give_round", round=number + 1, player=self.names[seat], points=1)
            self.owed[number] = {seat: 1}
        if self.sometimes("round taken", 0.03):
            self.tap("take_round", round=(number := self.rng.randrange(len(self.owed))) + 1)
            self.owed[number] = {}


def rounds_astray(seeds, happened=None, table=Table):
    """By the seed of each game in which any did."""
    astray = {}
    for seed in seeds:
        game = Game(seed, table)
        if count := game.play():
            astray[seed] = count
        if happened is not None:
            happened.update(game.happened)
    return astray

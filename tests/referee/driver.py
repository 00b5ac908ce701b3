"""Drives the referee as the running game does, with every line taking two seconds to say."""

from functools import cache

from companion.app.background_jobs import outcome
from companion.app.terminal.commands import action_from_text
from companion.game.house_rules import HOUSE_RULES, HouseRules
from companion.game.players import roster_of
from companion.game.rules import CARDS
from companion.referee import effects, events, saving
from companion.referee.referee import step
from companion.referee.session.scores import Bests
from companion.referee.state import Options, State
from companion.referee.view import view_of
from companion.wording.sentences import sentence
from tests.referee.sights import sight

LINE = 2.0
known_outcome = cache(outcome)


class Table:
    def __init__(self, *players, teach=False, rules=CARDS, **options):
        house = HouseRules(**{name: options.pop(name) for name in HOUSE_RULES.keys() & options})
        self.state = State(Options(rules, house, **options), roster_of(players), game_id=1)
        self.log = []  # (game time, effect)
        self.slow_jobs = None  # a list holds the solver's replies back
        self.bests = Bests()
        self._quiet_at = 0.0
        self.send(events.Opened(teach))

    def send(self, event):
        transition = step(self.state, event)
        self.state, t, replies = transition.state, transition.state.t, []
        self.took(event, transition.effects)
        for effect in transition.effects:
            self.log.append((t, effect))
            if isinstance(effect, effects.Hush):
                self._quiet_at = t
            elif isinstance(effect, effects.Say):
                self._quiet_at = max(self._quiet_at, t) + (0.5 if effect.urgent else LINE)
            elif isinstance(effect, effects.Solve):
                (replies if self.slow_jobs is None else self.slow_jobs).append(known_outcome(effect))
            elif isinstance(effect, effects.Recall):
                replies.append(events.Recalled(effect.round_id, self.bests))
        for reply in replies:
            self.send(reply)
        return self

    def took(self, event, done):
        """Called after each step, before any of its effects is carried out."""

    def restart(self, saved):
        self.state, self._quiet_at = saving.from_json(saved, self.state.options), 0.0
        return self.send(events.Resumed())

    def do(self, *commands):
        for command in commands:
            self.send(action_from_text(command))
        return self

    def show(self, seen, seconds=0):
        return self.send(events.Seen(seen)).wait(seconds)

    def wait(self, seconds, by=0.25):
        for _ in range(round(seconds / by)):
            self.send(events.Tick(self.state.t + by))
            if self.state.t >= self._quiet_at and self.state.quiet_since > self.state.now:
                self.send(events.Quiet())
        return self

    def until(self, phase, limit=400):
        for _ in range(limit * 4):
            if self.phase == phase:
                return self
            self.wait(0.25)
        raise AssertionError(f"still {self.phase}, and never {phase}")

    def dealt(self):
        """967 is on the table, and its clock has just started."""
        return self.show(sight(), 2 * LINE)

    @property
    def phase(self):
        return self.state.phase.wire_name

    @property
    def view(self):
        return view_of(self.state, sentence)

    @property
    def said(self):
        return [sentence(say.line) for say in self.all(effects.Say)]

    @property
    def targets(self):
        return [started.play.round.target for started in self.all(effects.RoundStarted)]

    def all(self, kind):
        return [effect for _, effect in self.log if isinstance(effect, kind)]

    def time_of(self, words):
        return next(t for t, effect in self.log if isinstance(effect, effects.Say) and words in sentence(effect.line))

    def heard(self, words):
        return sum(words in line for line in self.said)

"""Random evenings. The scores are checked against a model that is built from the reports alone."""

import copy
import json
import os
from dataclasses import fields

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from companion.game.rules import CARDS, TV
from companion.referee import actions as a
from companion.referee import effects, events, lines, saving
from companion.referee.action_table import ACTIONS, action_from_json, action_to_json
from companion.wording.sentences import sentence
from companion.wording.steps import written_answer
from tests.referee import sights
from tests.referee.driver import Table, known_outcome

NAMES = st.sampled_from(["Ann", "Ben", "Cat", "ann", None])
PARTS, PLACES, RANKS = st.sampled_from(["target", "hand"]), st.integers(1, 8), st.sampled_from(["2", "K", "Z"])
PLAIN = [kind() for kind in ACTIONS.values() if len(fields(kind)) == 2] + [a.Agree(), a.Pass(), a.MoreTime()]
OTHERS = st.one_of(
    st.builds(a.ChangeCard, PARTS, PLACES, RANKS),
    st.builds(a.AddCard, PARTS, RANKS),
    st.builds(a.RemoveCard, PARTS, PLACES),
    st.builds(a.Large, st.integers(0, 4)),
    st.builds(a.Length, st.sampled_from([1, 12, 200])),
    st.builds(a.Join, st.sampled_from(["Cat", " "])),
    st.builds(a.Players, st.sampled_from([(), ("ANN",), ("Ben", "Cat"), ("Ann", "ann")])),
    st.builds(a.SwapCall, st.sampled_from(["Ann", "Ben"])),
    st.builds(a.Pass, NAMES),
    st.builds(a.Leave, st.sampled_from(["Ann", "Ben"])),
    st.builds(a.Rename, st.sampled_from(["Ann", "Anne"]), st.sampled_from(["Ann", "Anne", "Ben"])),
    st.builds(a.GiveRound, NAMES, st.sampled_from([None, 1, 2]), st.booleans()),
    st.builds(a.TakeRound, NAMES, st.sampled_from([None, 1, 2])),
    st.builds(a.WorkingStep, st.sampled_from(["6 x 8", "+ 10", "100 x 4"]), NAMES),
    st.builds(a.SetHouseRules, st.booleans(), hand_size=st.sampled_from([None, None, 5, 7]), hold_answer=st.booleans()),
    st.builds(a.NewGame, st.sampled_from([None, "tv", "cards", "chess"])),
    st.builds(a.EnterDeal, st.sampled_from([967, 120]), st.sampled_from(["J J 6 8 Q 10 10", "100 25 1 2 3 4"])),
)
SIGHTS = st.sampled_from(
    [
        *(sights.sight(), sights.OTHER, sights.EMPTY, sights.TURNED, sights.SPREAD),
        *(sights.sight(steady=False), sights.sight(shift=100), sights.sight(sights.OTHER_TARGET)),
        *(sights.sight(hand="JC JD? 6S"), sights.sight("", "AC AD AH AS")),
    ]
)


class Evening(RuleBasedStateMachine):
    @initialize(
        players=st.sampled_from([("Ann", "Ben", "Cat"), ("Ann", "Ben"), ("Ann",), ()]),
        tv=st.booleans(),
        rounds=st.sampled_from([None, 1, 3]),
        time_up=st.booleans(),
    )
    def sit_down(self, players, tv, rounds, time_up):
        self.table = Table(*players, rules=TV if tv else CARDS, rounds=rounds).show(sights.sight())
        self.table.do(*["large 1"] * tv, *["time"] * time_up)
        self.read = self.hints_asked = self.hints_given = 0
        self.open, self.points, self.games = set(), {}, []

    def act(self, action):
        note(f"{self.table.phase}: {action}")
        assert action_from_json(json.loads(json.dumps(action_to_json(action)))) == action
        self.hints_asked += isinstance(action, a.GiveHint)
        self.table.send(action)

    @rule(action=st.sampled_from(PLAIN) | OTHERS)
    def any_action(self, action):
        self.act(action)

    @rule(pick=st.integers(0, 100))
    def an_action_that_is_offered(self, pick):
        offered = [action for action in PLAIN if action_to_json(action)["action"] in self.table.view.allowed]
        self.act(offered[pick % len(offered)])

    @rule(action=st.sampled_from([a.Agree(), a.Agree(), a.Concede(), a.Overrule(), a.Undo(), a.Time()]))
    def decide(self, action):
        self.act(action)

    @rule(player=NAMES)
    def call(self, player):
        self.act(a.Call(player))

    @precondition(lambda self: self.table.phase == "declaring")
    @rule(claims=st.lists(st.tuples(NAMES, st.sampled_from([0, 1, -1, 7, -7, 40])), min_size=1, max_size=3))
    def declare(self, claims):
        for player, away in claims:
            self.act(a.Declare(self.table.state.play.round.target + away, player))

    @precondition(lambda self: self.table.phase in ("thinking", "declaring"))
    @rule(away=st.sampled_from([0, 1, 7]), rulings=st.lists(st.sampled_from([a.Agree(), a.Concede(), a.Time()])))
    def two_tie(self, away, rulings):
        target = self.table.state.play.round.target
        time_up = [a.Time()] if self.table.phase == "thinking" else []
        for action in (*time_up, a.Declare(target + away, "Ann"), a.Declare(target - away, "Ben"), *rulings[:3]):
            self.act(action)

    @precondition(lambda self: self.table.state.play)
    @rule(player=NAMES, text=st.sampled_from([None, None, "6 x 8", "99 x 99", "banana"]))
    def show_working(self, player, text):
        play = self.table.state.play
        right = known_outcome(effects.Solve(play.id, play.round)).answer
        self.act(a.Working(text or "; ".join(written_answer(right)), player))

    @rule(seen=st.none() | SIGHTS, seconds=st.sampled_from([0, 1, 5]))
    def the_table_changes(self, seen, seconds):
        self.table.show(seen).wait(seconds, by=1)

    @rule(event=st.builds(events.Photographed, SIGHTS) | st.just(events.Slept()))
    def something_happens(self, event):
        self.table.send(event)

    @rule(seconds=st.sampled_from([2, 12, 20, 190]))
    def time_passes(self, seconds):
        self.table.wait(seconds, by=2)

    @rule()
    def replies_fall_behind_or_catch_up(self):
        late = self.table.slow_jobs
        self.table.slow_jobs = [] if late is None else None
        for reply in reversed(late or []):
            self.table.send(reply)

    @invariant()
    def no_answer_is_early_and_no_score_is_wrong(self):
        for _, effect in self.table.log[self.read :]:
            self.follow(effect)
        self.read = len(self.table.log)
        view = self.table.view
        ids = {player.name: player.id for player in self.table.state.roster.players}
        assert view.scores == {
            name: sum(won.get(ids[name], 0) for won in self.points.values()) for name in view.players
        }
        assert self.open == ({self.table.state.play.id} if self.table.state.open_play else set())
        assert not (self.open and view.demonstration)
        assert self.hints_given <= self.hints_asked

    def follow(self, effect):
        match effect:
            case effects.RoundStarted(play=play) | effects.RoundReopened(play=play):
                assert not self.open or play.number == self.number  # a round that is dealt over at once is replaced
                self.open, self.number = {play.id}, play.number
                self.points.pop(play.id, None)
                self.round = play.round
            case effects.RoundCorrected(play=play):
                self.round = play.round
            case effects.RoundEnded(play=play, result=result):
                self.open.discard(play.id)
                earned = {self.table.state.name(player): points for player, points in deserved(play).items()}
                if not any(isinstance(one, effects.RoundRescored) for _, one in self.table.log):  # or the table chose
                    assert result.won == earned
                self.points[play.id] = self.by_id(result.won)
            case effects.RoundRescored(result=result):
                self.points[result.round_id] = self.by_id(result.won)
            case effects.GameStarted():
                self.games.append(self.points)
                self.points = {}
            case effects.MoveUndone(move=move) if move.move in ("new_game", "wake", "practise"):
                self.points, self.open = self.games.pop(), set()
            case effects.AnswerKnown(play=play):
                assert play.over
            case effects.Say(line=line):
                assert sentence(line)[-1] in ".?!"
                self.hints_given += isinstance(line, lines.Hinted)
                if isinstance(line, lines.AnswerStep | lines.AnswerOpens | lines.EarlierAnswer):
                    assert not (self.open and line.answer.round == self.round)

    def by_id(self, won):
        return {self.table.state.roster.id_of(name): points for name, points in won.items()}

    @invariant()
    def the_game_can_be_shown_and_saved(self):
        state = self.table.state
        json.dumps(self.table.view.to_json())
        restored = saving.from_json(json.loads(json.dumps(saving.to_json(state))), state.options)
        assert restored.scores == state.scores

    def teardown(self):
        """Left alone, every state comes to rest; and from there a round can be played."""
        if not hasattr(self, "table"):
            return
        table = copy.copy(self.table)
        table.slow_jobs = None
        for _ in range(2000):
            at_rest = table.phase == "asleep" or (table.phase == "waiting" and table.state.rules.dealt_on_table)
            if at_rest and not table.view.paused:
                break
            table.wait(20, by=20)
        else:
            raise AssertionError(f"stuck in {table.phase}")
        table.show(None).do("new game cards", "house rules hand size 7", "deal 555 2 3 4 5 6 7 8").wait(10, by=2)
        assert (table.view.target, table.phase) in {(555, "thinking"), (555, "declaring")}


def deserved(play):
    """The rules of scoring, written again from the manual."""
    target, tv = play.round.target, play.round.rules.name == "tv"
    good = {(claim.player, abs(claim.number - target)) for claim in play.declarations if claim.accepted}
    if play.called and not play.declarations:
        good = {(play.called[-1], 0)} if play.ruling.accepted else set()
    best = min((away for _, away in good), default=0)
    points = 1 if not tv else 10 if best == 0 else 7 if best <= 5 else 5 if best <= 10 else 0
    return {player: points for player, away in good if away == best}


TestAnyEvening = Evening.TestCase
TestAnyEvening.settings = settings(
    max_examples=int(os.environ.get("COMPANION_EVENINGS", "150")),
    stateful_step_count=50,
    phases=[Phase.generate],  # shrinking an evening takes minutes
    report_multiple_bugs=False,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)

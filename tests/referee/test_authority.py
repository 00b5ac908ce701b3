"""One player is not the table."""

from dataclasses import replace

import pytest

from companion.app.terminal.commands import action_from_text
from companion.referee import actions as a
from companion.referee import effects, events, lines
from tests.referee.driver import Table
from tests.referee.sights import WORKING, sight

D2 = "deal 724 3 4 J 6 Q 9 K"
SOUTH_WON = ["call South", "agree"]


@pytest.fixture
def table():
    table = Table("North", "South", "East").dealt()
    return table.send(events.PhonesChanged(True, table.state.roster.ids[:2]))


def tap(table, name, command, /, **sender):
    phone = a.Sender(f"{name}'s phone", **{"player": table.state.roster.find(name)} | sender)
    return table.send(replace(action_from_text(command), sender=phone))


@pytest.mark.parametrize(
    ("before", "command"),
    [
        (SOUTH_WON, "give round 1 to North"),
        (SOUTH_WON, "share round 1 with North"),
        (SOUTH_WON, "take round 1"),
        (SOUTH_WON, "overrule"),
        (SOUTH_WON, "undo"),
        (SOUTH_WON, "change hand 1 to 9"),
        (SOUTH_WON, "swap call to North"),
        (SOUTH_WON, "new game"),
        (SOUTH_WON, "game over"),
        (SOUTH_WON, "practise"),
        (["working North: 6 x 8"], "overrule"),
        (["working North: 6 x 8"], "undo"),
        (["call North"], "agree"),
        (["call South"], "concede"),
        (["call South"], "nobody"),
        (["call South"], "working 6 x 8"),
        (["call South"], "skip"),
        (["call South"], D2),
        (["time", "declare North 900"], "time"),
        (["time", "declare North 900"], "answer"),
        (["time"], "declare South 100"),
        (["time"], "pass South"),
        (["time"], "pass East"),
        (["time", "declare North 900", "pass East"], "pass"),
        (["call East"], "working 6 x 8"),
        (["call North", "agree"], "house rules first to 1"),
        ([], "leave South"),
        ([], "players North"),
        ([], "handicap North: allowance 100"),
    ],
)
def test_a_ruling_in_ones_own_favour_waits_for_another_player(table, before, command):
    waiting = table.do(*before).state.snapshot()
    assert tap(table, "North", command).state.snapshot() == waiting
    assert table.view.proposal.player == "North"
    assert tap(table, "North", "approve").state.snapshot() == waiting
    assert tap(table, "Nobody", "approve").state.snapshot() == waiting
    assert tap(table, "South", "approve", players=(table.state.roster.find("North"),)).state.snapshot() == waiting
    assert tap(table, "South", "approve").state.snapshot() != waiting
    assert table.view.proposal is None


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ([], f"working North: {WORKING}"),
        ([], "call East"),
        ([], f"working East: {WORKING}"),
        (["time", "declare North 900", "pass South"], "declare East 950"),
        ([], "time"),
        ([], "handicap South: allowance 5"),
        (["call North"], "nobody"),
        (["call North", "call South"], "concede"),
        (["call South", "call East"], "agree"),
        (["call North", "agree"], "give round 1 to South"),
    ],
)
def test_what_does_not_favour_the_player_is_done_at_once(table, before, command):
    assert table.do(*before).state.snapshot() != tap(table, "North", command).state.snapshot()


@pytest.mark.parametrize("command", ["take round 1", "undo", "leave South"])
def test_a_phone_that_takes_a_rivals_name_cannot_rule_against_them(table, command):
    waiting = table.do(*SOUTH_WON).state.snapshot()
    assert tap(table, "South", command, players=table.state.roster.ids[:2]).state.snapshot() == waiting


@pytest.mark.parametrize(
    ("before", "command", "waits"),
    [
        ("call South", "concede", True),
        ("call South", "working 6 x 8", True),
        ("time", "pass South", True),
        ("time", "declare South 1", True),
        ("call South", f"working {WORKING}", False),
        ("hint", "call South", False),
    ],
)
def test_a_phone_that_changed_hands_in_this_round_cannot_lose_it_for_its_new_player(table, before, command, waits):
    waiting = table.do(before).state.snapshot()
    tap(table, "South", command, players=table.state.roster.ids[:2], changed_hands=True)
    assert (table.state.snapshot() == waiting, bool(table.state.proposal)) == (waits, waits)


@pytest.mark.parametrize("command", ["skip", D2])
def test_one_phone_cannot_end_the_game_by_dropping_its_last_round(command):
    table = tap(Table("North", "South", rounds=1).dealt(), "North", command)
    assert (table.phase, table.do("approve").state.last_round_played) == ("thinking", True)


@pytest.mark.parametrize("command", ["time", "answer", "skip"])
@pytest.mark.parametrize("game", [["practise as North"], ["new game tv", "leave South"]])
def test_a_player_with_no_rival_ends_the_round_and_scores(game, command):
    table = Table("North", "South").do("new game tv", *game, "deal 460 75 6 10 1 2 3", "working North: 75 x 6 + 10 + 1")
    assert tap(table, "North", command).state.total == 7


def test_a_photo_of_other_cards_does_not_drop_a_rivals_call(table):
    photo = events.Photographed(sight(), a.Sender("North's phone", table.state.roster.find("North")))
    assert table.do(D2, "call South").send(photo).phase == "hearing"
    assert table.do("approve").view.target == 967
    assert table.do(D2).send(photo).view.target == 967


@pytest.mark.parametrize(("before", "command"), [(SOUTH_WON, "reverse"), ([], "more time")])
def test_a_corrected_result_or_clock_names_its_device(table, before, command):
    tap(table.do(*before), "North", command).do("approve")
    assert [change.by for change in table.view.changes] == ["North's phone"]


def test_the_only_screen_can_do_everything(table):
    assert tap(table.do(*SOUTH_WON), "North", "give round 1 to North", table=True).view.scores["North"] == 1


@pytest.mark.parametrize(("reply", "points"), [("yes", 1), ("no", 0), (D2, 0)])
def test_the_table_answers_a_proposal_or_moves_on(table, reply, points):
    tap(table.do(*SOUTH_WON), "North", "give round 1 to North").do(reply, "approve")
    assert (table.view.scores["North"], table.view.proposal) == (points, None)


def test_a_proposal_lapses_once_it_cannot_be_carried_out(table):
    tap(table.do("time", "declare North 900", "pass East"), "North", "pass South").do("declare South 960")
    assert table.view.proposal is None


def test_a_proposal_says_which_round_it_would_change(table):
    tap(table.do(*SOUTH_WON, D2, *SOUTH_WON), "North", "give round 1 to North")
    assert (table.state.proposal.line.outcome.number, table.view.scores["North"]) == (1, 0)


@pytest.mark.parametrize(("asked", "scores"), [(a.GiveRound("North"), [1, 0, 1]), (a.TakeRound(), [0, 0, 1])])
def test_a_proposal_keeps_to_its_round_although_another_ends_before_the_yes(table, asked, scores):
    phone = a.Sender("North's phone", table.state.roster.find("North"))
    table.do(*SOUTH_WON, D2).send(replace(asked, sender=phone)).do("call East", "agree", "approve")
    assert list(table.view.scores.values()) == scores


def test_two_who_tie_can_agree_with_each_other(table):
    table.do("time", "declare North 966", "declare South 968", "pass East")
    assert tap(tap(table, "North", "agree"), "South", "agree").view.winners == ("North", "South")


def test_a_change_names_its_device_is_never_dropped_and_outlasts_the_next_move(table):
    tap(table.do("call North", "agree"), "North", "give round 1 to South").do(D2, "call East")
    assert [change.by for change in table.view.changes] == ["North's phone"]
    assert [type(say.line) for say in table.all(effects.Say) if say.keep] == [lines.Rescored, lines.ChangedBy]


@pytest.mark.parametrize("ending", [["new game"], ["game over", "new game"]])
def test_a_new_game_does_not_show_that_the_game_is_over(table, ending):
    assert [change.line for change in table.do(*SOUTH_WON, *ending).state.changes] == [lines.Cue.NEW_GAME]


def test_another_game_shows_no_change_to_the_last_ones_rules_but_shows_one_to_its_results(table):
    table.do(
        *SOUTH_WON, "length 600", "house rules first to 9", "give round 1 to North", "new game tv", "new game cards"
    )
    assert [getattr(one.line, "how", one.line) for one in table.state.changes] == ["given", lines.Cue.NEW_GAME]


def test_declarations_close_when_everyone_who_joined_by_phone_has_declared():
    table = Table().do("join North", "join South")
    table.send(events.PhonesChanged(True, table.state.roster.ids)).dealt().do("time", "declare North 900")
    assert (table.phase, table.do("declare South 960").phase) == ("declaring", "hearing")

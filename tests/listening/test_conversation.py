"""What the listener does with what it hears. The round is 967 from J J 6 8 Q 10 10."""

import json
from dataclasses import replace

import pytest

from companion.app.terminal.commands import action_from_text
from companion.game.rules import CARDS, JUNIOR, TV
from companion.listening.commands import maths, topics
from companion.listening.commands.own_voice import OwnVoice
from companion.listening.commands.patterns import Grammar
from companion.listening.messages import Expectation
from companion.listening.whisper.words import words_of
from companion.referee import actions
from companion.referee.action_table import ACTIONS
from tests.listening.spoken_table import SpokenTable, heard

COMMANDS = {
    "Ann's got it": "call Ann",
    "we agree": "agree",
    "I give up": "concede",
    "nobody": "nobody",
    "overrule": "overrule",
    "undo that": "undo",
    "time's up": "time",
    "wait": "wait",
    "time": "time left",
    "pause": "pause",
    "carry on": "resume",
    "could we have a hint, please": "hint",
    "answer": "answer",
    "another way": "another",
    "shortest": "shortest",
    "go back": "back",
    "next step": "forward",
    "repeat": "repeat",
    "last answer": "last answer",
    "the third card is a 9": "change hand 3 to 9",
    "the middle target card is a king": "change target 2 to K",
    "add a queen to the target": "add target Q",
    "remove the last card": "remove hand 7",
    "reverse": "reverse",
    "draw": "draw",
    "confirm": "confirm",
    "forget the letters": "forget letters",
    "two large": "large 2",
    "the players are Tom, Zoë and Mary Lou": "players Tom, Zoë, Mary Lou",
    "Tom joins": "join Tom",
    "Ben is leaving": "leave Ben",
    "give that round to Ann": "give round to Ann",
    "give Ben the point": "give round to Ben",
    "share round two with Ben": "share round 2 with Ben",
    "take the last round away from Ann": "take round from Ann",
    "play the junior game": "new game junior",
    "deal us a hard one": "deal for me hard",
    "let's practise": "practise",
    "90 second rounds": "length 90",
    "add thirty seconds": json.dumps({"action": "more_time", "seconds": 30}),
    "skip this round": "skip",
    "first to five": json.dumps({"action": "house_rules", "first_to": 5}),
    "no clock": "no clock",
    "rules": "rules",
    "who's winning?": "scores",
    "play the TV game": "new game tv",
    "game over": "game over",
    "wake up": "wake",
    "bug report": "bug report",
    "I think we could all do with a clue here": "hint",
    "deal 125 from ace, 2, 3, 4, 5, jack and king": json.dumps({"action": "deal", "target": 125, "hand": [*"A2345JK"]}),
}


@pytest.fixture
def table():
    return SpokenTable("Ann", "Ben").dealt()


@pytest.fixture
def hearing(table):
    return table.speak("Ben, got it!").wait(3)


def rulings(table):
    ruling = table.state.play.ruling
    return ruling and (table.state.name(ruling.player), ruling.accepted)


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_follows_the_wake_word(table, words):
    table.do(*{"I give up": ["call Ben"], "wait": ["time"], "deal us a hard one": ["skip"]}.get(words, []))
    assert table.speak(f"Companion, {words}.", ago=0).done == [action_from_text(COMMANDS[words])]


def test_every_action_can_be_spoken():
    without_wake_word = {actions.Declare, actions.Working, actions.WorkingStep, actions.Busy}
    by_meaning = {actions.SetHandicap, actions.SwapCall, actions.Pass, actions.Approve, actions.Reject}
    spoken = {type(action_from_text(typed)) for typed in COMMANDS.values()}
    assert spoken | without_wake_word | by_meaning | {actions.Rename, actions.Ask} == set(ACTIONS.values())


def test_the_recogniser_is_steered_to_the_commands():
    grammar = Grammar(topics.pattern(Expectation("calls", ("Ann", "Ben"))))
    free = [words for words in COMMANDS if "" not in grammar.after(words_of(f"Companion {words}"))]
    assert [words.split()[1] for words in free] == ["players", "joins", "think"]


def test_the_wake_word_holds_over_a_pause_and_no_longer(table):
    assert table.speak("Companion.").wait(1).speak("Hint.").done == [actions.GiveHint()]
    assert not table.speak("Companion.").wait(8).speak("Hint.").done


@pytest.mark.parametrize("words", ["I have end to got it.", "Companion, I have an got it.", "Companion, I've lost it."])
def test_words_that_may_deny_it_make_no_call(table, words):
    assert not table.speak(words).moves


@pytest.mark.parametrize(("words", "woken"), [("Link companion.", True), ("The companion.", False)])
def test_a_word_of_talk_may_run_into_the_wake_word(table, words, woken):
    assert table.speak(words).wait(1).speak("Stop.").moves == [actions.Pause()] * woken


@pytest.mark.parametrize("words", ["Companion, don't give us a hint.", "Companion, try again.", "Companion, tea time."])
def test_what_it_cannot_do_is_said(table, words):
    assert table.speak(words).meanings == [None] and table.reply and not table.moves


@pytest.mark.parametrize(
    "words",
    ["Have you got it?", "I haven't got it.", "Ann?", "Pause.", "Yes.", "Time's up.", "967.", "6 times 5 is 30.", ""],
)
def test_table_talk_does_nothing(table, words):
    assert not table.speak(words, ("Got it!", 4)).done


@pytest.mark.parametrize("words", ["Companion, hint.", "Companion, fish.", "Got it!", "Thank you. Got it!"])
@pytest.mark.parametrize(("doubt", "taken"), [(0.5, True), (9, False)])
def test_words_that_are_unlikely_do_nothing(table, words, doubt, taken):
    assert bool(table.conversation.hear(heard((words, doubt), end=2), table.state, 2)) is taken


def test_the_hearing_that_was_used_is_the_one_shown(table):
    assert table.speak("Companion, hunt.", ("Companion, hint.", 2)).conversation.understood == "Companion, hint."


def test_a_call_can_end_muttered_arithmetic(table):
    assert table.speak("Over eight, take away five. Got it!").phase == "hearing"


def test_the_clock_stops_when_the_call_was_spoken(table):
    assert table.wait(20).speak("Got it!", ago=3).state.play.clock.used == pytest.approx(17, abs=0.3)


@pytest.mark.parametrize(("ago", "phase"), [(2, "hearing"), (0.5, "declaring")])
def test_a_call_in_the_last_second_counts_and_a_later_one_declares(table, ago, phase):
    table.until("declaring").wait(1).speak("Ann, got it!", ago=ago)
    assert table.phase == phase
    assert table.state.play.clock.used == pytest.approx(179 if phase == "hearing" else 180, abs=0.3)


@pytest.mark.parametrize(
    ("words", "ago", "level", "taken"),
    [("Got it!", 1, -9, False), ("Got it!", 1, 9, True), ("Ann, got it!", 1, -9, True), ("Got it!", 2.5, -9, True)],
)
def test_after_time_a_call_with_no_name_must_stand_out_from_the_talk(table, words, ago, level, taken):
    table.until("declaring").speak("Is there any more tea?", ago=3, length=3).wait(2)
    assert bool(table.speak(words, ago=ago, level=level, length=0.6).done) is taken


@pytest.mark.parametrize(("level", "doubt", "taken"), [(0, 1.6, False), (0, 3, True), (9, 1.6, True)])
def test_a_call_no_louder_than_the_talk_must_sound_like_nothing_else(table, level, doubt, taken):
    table.speak("Is there any more tea?").wait(3)
    assert bool(table.speak(("Got it.", 0.2), ("Drop it.", doubt), level=level, length=0.5).done) is taken


@pytest.mark.parametrize(("length", "taken"), [(0.2, False), (0.35, True)])
def test_a_sound_too_short_for_two_words_is_no_call(table, length, taken):
    assert bool(table.speak("Got it.", length=length).done) is taken


@pytest.mark.parametrize(("level", "taken"), [(0, False), (9, True)])
def test_words_that_are_only_like_a_command_count_in_a_players_voice_alone(table, level, taken):
    table.speak("Is there any more tea?").wait(3).speak("Companion, paws.", ("Companion, pause.", 7), level=level)
    assert ("pause" in table.meanings) is taken and not table.moves


def test_two_who_called_together_are_heard_in_turn(table):
    assert table.speak("Got it!").reply == "The clock is stopped. Who called?"
    assert table.speak("Ben and Ann.").reply == "Ben, show your working. Ann is next."
    assert table.speak("I give up.").reply.endswith("Ann, show your working.")


def test_nobody_goes_on_without_penalty(table):
    table.speak("Got it!").speak("Nobody.")
    assert (table.phase, table.state.play.called) == ("thinking", ())


def test_a_misheard_name_is_put_right(hearing):
    assert hearing.speak("No, it was Ann.").reply.endswith("Ann, show your working.")
    assert not hearing.state.play.called


def test_each_total_is_confirmed_and_the_target_is_ruled_on(hearing):
    assert hearing.speak("Um, six to the power of five.").reply == "7776."
    assert not hearing.speak("Is there any more tea?").done
    assert hearing.speak("Divide that by the queen.").reply == "972."
    assert hearing.speak("Plus the jack.").reply == "977."
    assert hearing.speak("No, sorry, take away five.").reply.startswith("Correct. That makes 967.")


def test_a_failing_step_counts_only_once_it_is_confirmed(hearing):
    assert hearing.speak("Six times eight is 46.").reply == (
        "I heard: six times eight is forty six. Is that what you said?"
    )
    assert not rulings(hearing)
    assert rulings(hearing.speak("Yes.")) == ("Ben", False)


def test_a_misheard_step_is_asked_for_again_and_not_misheard_twice(hearing):
    hearings = ("Ten times eight is 18.", ("Ten times eight is 80.", 7))
    assert hearing.speak(*hearings).speak("No.").reply == "My mistake. Go from the beginning."
    assert hearing.speak(*hearings).reply == "80."


def test_a_read_back_that_gets_no_answer_costs_nothing(hearing):
    hearing.speak("Six times eight is 46.").until("thinking")
    assert not rulings(hearing) and not hearing.state.play.called


@pytest.mark.parametrize("words", ["The vine is by the green.", "Divided by"])
def test_a_step_that_was_missed_is_asked_for_before_time_runs_out(hearing, words):
    hearing.speak("Six factorial.").wait(3).speak(words)
    assert hearing.said_within(8).endswith("I didn't catch that step. Go on from 720.")
    assert hearing.speak("Divided by the queen.").reply == "90."


def test_a_scrap_of_its_own_voice_is_no_missed_step(hearing):
    voice, scrap = OwnVoice(), heard("I did.", start=10.3, end=10.4)
    voice.started("I didn't catch that step.", 10)
    hearing.conversation.follow(hearing.state, 11)
    hearing.conversation.hear(scrap, hearing.state, 11, voice.covers(scrap))
    assert not hearing.said_within(10)


def test_a_player_who_is_never_understood_keeps_the_call(hearing):
    while hearing.phase == "hearing":
        hearing.speak("The vine is by the green.").wait(5)
    assert hearing.phase == "thinking" and not rulings(hearing) and not hearing.state.play.called


def test_a_player_who_falls_silent_still_runs_out_of_time(hearing):
    assert rulings(hearing.speak("Oh dear.").until("thinking")) == ("Ben", False)


def test_done_short_of_the_target_is_read_back(hearing):
    assert hearing.speak("Six factorial.").speak("Done.").reply == "I make that 720, not 967. Did I hear you right?"
    assert rulings(hearing.speak("Yes.")) == ("Ben", False)


def test_a_name_and_its_number_may_come_apart(table):
    table.do("time")
    assert table.speak("Nine fifty.").reply == "Who has 950?"
    assert table.speak("Ann.").reply.startswith("Ann declares 950")
    assert table.speak("No, I said 960.").reply.endswith("Ann declares 960, 7 away.")
    assert table.speak("Ben.").speak("565.", ("965.", 1)).reply.startswith("Ben declares 965")


def test_a_working_is_checked_after_the_round(hearing):
    hearing.do("agree").wait(5).speak("Companion, check my working.").speak("Six factorial.")
    assert hearing.speak("That's it.").reply == "That works, and makes 720, 247 away."


def test_large_numbers_need_no_wake_word_when_they_are_asked_for():
    assert SpokenTable(rules=TV).speak("Two from the top, please.").done == [actions.Large(2)]


@pytest.mark.parametrize(
    ("words", "start", "own"),
    [
        ("You've got it.", 11, True),
        ("Ann, got it!", 11, False),
        ("You've got it.", 14, False),
        ("Companion.", 11, False),
    ],
)
def test_its_own_words_are_known_while_it_says_them(words, start, own):
    voice = OwnVoice()
    voice.started("Shout when you've got it, or say companion.", 10)
    voice.ended(12)
    assert voice.said(heard(words, start=start, end=start + 1)) is own


@pytest.mark.parametrize("camera", [False, True])
def test_deal_needs_no_wake_word_unless_it_may_be_said_to_a_dealer(camera):
    assert SpokenTable(camera=camera).wait(9).speak("Deal.").done == ([] if camera else [actions.DealForMe()])


@pytest.mark.parametrize("words", ["Ann, nine five zero.", "Ann, it's nine fifty.", "Ann, I make it 950."])
def test_a_declaration_as_people_say_it(table, words):
    assert table.do("time").speak(words).done == [actions.Declare(950, "Ann")]


@pytest.mark.parametrize(
    ("texts", "asked"),
    [
        (("Ann, seventy nine.", ("Ann, nine seventy nine.", 5)), 79),
        (("Ann, five sixty five.", ("Ann, nine sixty five.", 1.8)), 965),
        ((("Ann, nine fifty.", 0.5), ("Ann, nine sixty.", 1)), 950),
        (("Ann, nine forty.", ("Ann, nine fourteen.", 4)), 940),
    ],
)
def test_a_number_in_doubt_is_asked_about_before_it_is_final(table, texts, asked):
    assert table.do("time").speak(*texts).reply == f"Did you say {asked}?"
    assert table.wait(3).speak("Yes.").done == [actions.Declare(asked, "Ann")]


def test_a_question_that_is_ignored_does_not_give_its_player_the_next_number(table):
    assert not table.do("time").speak("Ann, seventy nine.").wait(3).speak("Nine fifty.").moves


@pytest.mark.parametrize("words", ["I give up?", "We agree?"])
def test_a_set_phrase_with_no_wake_word_is_asked_about_if_it_is_a_question(hearing, words):
    assert not hearing.speak(words).moves and hearing.dialogue.question


def test_a_name_does_not_answer_a_question_about_a_number(table):
    assert not table.do("time").speak("Ann, seventy nine.").wait(3).speak("Ann.").moves


def test_a_number_that_was_misheard_is_given_again(table):
    assert table.do("time").speak("Ann, seventy nine.").speak("No.").reply == "My mistake. What is your number?"
    assert table.speak("Nine seventy nine.").done == [actions.Declare(979, "Ann")]


@pytest.mark.parametrize("commands", [["time"], ["call"]])
def test_an_answer_that_was_missed_gets_a_reply(table, commands):
    assert table.do(*commands).wait(3).speak("Fine for tea.").said_within(4) == "Sorry, I didn't catch that."


def test_a_command_that_was_missed_gets_a_reply(table):
    assert table.speak("Companion.").wait(1).speak(("Fish.", 2)).said_within(4) == "Sorry, I didn't catch that."


def test_a_step_that_holds_only_by_a_faint_hearing_is_read_back(hearing):
    assert hearing.speak("Ten times. Oh, is 80.", ("Ten times eight is 80.", 7)).reply.startswith("I heard:")


def test_a_scrap_of_talk_does_not_begin_a_working(hearing):
    hearing.speak("Is there any more tea?").wait(1).speak("Two.")
    assert hearing.wait(1).speak("Six times eight is forty eight.", level=12).reply == "48."
    assert hearing.conversation.understood == "six times eight is forty eight"


def test_chat_that_goes_on_gets_no_reply(table):
    table.do("time").wait(3).speak("That was a hard one.").wait(1.5).speak("Wasn't it just?")
    assert "catch" not in table.said_within(5)


@pytest.mark.parametrize(("level", "taken"), [(0, False), (12, True)])
def test_one_short_word_counts_only_above_the_talk(table, level, taken):
    assert bool(table.speak("Is there any more tea?").wait(1).speak("Time.", level=level).done) is taken


def test_a_name_in_distant_talk_is_not_given_the_next_number(table):
    assert table.do("time").speak("Ann.", level=-15).wait(1).speak("Nine fifty.").reply == "Who has 950?"


@pytest.mark.parametrize(
    ("talk", "words", "taken"),
    [(True, "The nine fifty when.", True), (False, "The nine fifty when.", False), (True, "Not nine fifty.", False)],
)
def test_stray_words_beside_a_number_are_passed_over_only_where_others_talk(talk, words, taken):
    table = SpokenTable("Ann").dealt().do("time")
    if talk:
        table.speak("Is there any more tea?", level=-15).wait(2)
    assert table.speak(words).done == [actions.Declare(950)] * taken


@pytest.mark.parametrize(("pause", "level", "taken"), [(1.5, 0, False), (3, 0, True), (1.5, 12, True)])
def test_a_name_in_the_midst_of_talk_is_not_the_caller(table, pause, level, taken):
    table.do("call").speak("I was only just telling").wait(pause)
    assert bool(table.speak("Ann.", level=level, length=0.6).done) is taken


@pytest.mark.parametrize(("length", "taken"), [(3.8, True), (6, False)])
def test_a_long_sound_is_not_taken_for_a_few_words(length, taken):
    table = SpokenTable("Ann").dealt().do("time")
    assert table.speak("Nine five zero.", length=length).done == [actions.Declare(950)] * taken


@pytest.mark.parametrize(("talk", "reply"), [(True, "Did you say 70?"), (False, "Ann declares 70")])
def test_a_number_that_talk_may_have_cut_short_is_asked_about(talk, reply):
    table = SpokenTable("Ann").do("deal 100 J J 6 8 Q 10 10", "time")
    if talk:
        table.speak("Is there any more tea?", level=-15).wait(2)
    assert table.speak("Seventy.", length=0.3).reply.startswith(reply)


def test_a_number_far_less_likely_than_other_words_is_asked_about(table):
    assert table.do("time").speak("Ann, nine eight.", ("Ann, nine eight eight.", 2)).reply == "Did you say 988?"


@pytest.mark.parametrize("scrap", [("Take.",), ("Right.", ("Eight.", 1.8))])
def test_a_scrap_that_names_no_number_does_not_begin_a_working(hearing, scrap):
    assert not hearing.speak(*scrap, length=0.3).reply
    assert hearing.wait(1).speak("Six times eight is forty eight.").reply == "48."


def test_a_step_far_fainter_than_the_callers_is_someone_elses(hearing):
    assert hearing.speak("Six times ten is sixty.", level=-15).reply == "60."
    assert not hearing.wait(2).speak("Minus eight.", level=-35).reply
    assert hearing.wait(2).speak("Minus ten.", level=-17).reply == "50."


@pytest.mark.parametrize(("doubt", "taken"), [(0.1, True), (0.8, False)])
def test_a_number_from_amid_the_talk_counts_only_if_it_is_unmistakable(doubt, taken):
    table = SpokenTable("Ann").dealt().do("time").speak("Is there any more tea?").wait(1)
    assert table.speak(("Nine fifty.", doubt), level=-3, length=0.8).done == [actions.Declare(950)] * taken


def test_a_player_who_sits_far_off_can_still_declare(table):
    table.do("time").speak("Ann, nine fifty.").wait(2)
    assert table.speak("Ben, nine sixty.", level=-15).done == [actions.Declare(960, "Ben")]


def test_distant_talk_neither_uses_up_the_wake_word_nor_follows_it(table):
    assert not table.speak("Companion.").wait(1).speak("Stop.", level=-15).done
    assert table.wait(1).speak("Hint.").done == [actions.GiveHint()]


@pytest.mark.parametrize("words", ["Yeah.", "No.", "Seven."])
def test_distant_talk_does_not_answer_a_read_back(hearing, words):
    assert not hearing.speak("Six times eight is 46.").wait(3).speak(words, level=-15).done
    assert rulings(hearing.speak("Yes.")) == ("Ben", False)


@pytest.mark.parametrize(
    ("then", "reply"),
    [
        ("Yes.", "48."),
        ("No.", "My mistake. Go from the beginning."),
        ("Plus ten.", "58."),
        ("Six times eight is 48.", "48."),
    ],
)
def test_a_step_that_holds_only_after_a_number_was_changed_is_read_back(hearing, then, reply):
    hearing.speak("Six times nine is 48.", ("Six times eight is 48.", 2))
    assert hearing.reply == "I heard: six times eight is forty eight. Is that what you said?"
    assert hearing.speak(then).reply == reply


def test_spoken_steps_go_on_from_typed_ones(hearing):
    assert hearing.do("step 6^5 = 7776").speak("Divided by the queen.").reply == "972."
    assert rulings(hearing.speak("Take away five.")) == ("Ben", True)


@pytest.mark.parametrize("commands", [["call Ann"], ["call"], ["time"], ["time", "declare Ben 900"]])
def test_nobody_is_warned_or_timed_out_while_talking(commands):
    table = SpokenTable("Ann", "Ben", working_seconds=5).dealt().do(*commands).wait(3)
    before = table.state.phase, table.said
    for _ in range(30):
        for event in table.conversation.speaking(0, table.state, table.state.t):
            table.send(event)
        table.wait(1)
    assert (table.state.phase, table.said) == before


def test_a_question_is_not_repeated_over_its_answer(hearing):
    hearing.speak("Six times eight is 46.")
    for _ in range(12):
        hearing.conversation.speaking(0, hearing.state, hearing.state.t)
        assert not hearing.said_within(1)
    assert hearing.said_within(3).endswith("Yes or no?")


def test_a_call_within_the_allowance_is_ruled_on(table):
    table.send(actions.SetHandicap("Ben", allowance=5)).speak("Ben, got it!").speak("Six to the power of five.")
    assert rulings(table.speak("Divided by the queen.")) == ("Ben", True)


def test_only_the_words_of_the_rules_are_listened_for():
    def words(rules):
        return set(Grammar(topics.pattern(Expectation("working", rules=rules)), maths.unused_words(rules)).words)

    no_factorials = replace(CARDS, operations=CARDS.operations - {"!"})
    assert words(CARDS) - words(no_factorials) == {"factorial"}
    assert {"queen", "squared", "root", "power"} <= words(CARDS) - words(TV) and "times" in words(TV)


def test_the_last_target_card_follows_the_rules():
    done = SpokenTable(rules=JUNIOR).speak("Companion, the last target card is a king.").done
    assert done == [actions.ChangeCard("target", 2, "K")]

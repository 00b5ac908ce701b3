"""Requests in any words, and what they may and may not do. The round is 967 from J J 6 8 Q 10 10."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from companion.game.rules import JUNIOR, TV
from companion.listening.commands import topics
from companion.listening.commands.patterns import Grammar
from companion.listening.commands.phrases import BARE, REQUESTS
from companion.listening.messages import Expectation
from companion.listening.requests import outcomes
from companion.listening.requests.dialogue import MEANINGS
from companion.listening.requests.matching import EXAMPLES
from companion.listening.whisper.words import words_of
from companion.referee import actions as a
from companion.referee.events import Replied
from companion.wording.requests import LEFT_ALONE
from tests.benchmarks.sound.asking import CASES, MOVES, QUESTIONS, SCENES
from tests.listening.spoken_table import SpokenTable, heard

HELD_OUT = [*map(json.loads, CASES.read_text(encoding="utf-8").splitlines())]
EXAMPLE_LINES = {
    meaning: text.splitlines() for meaning, text in tomllib.loads(EXAMPLES.read_text("utf-8"))["meanings"].items()
}


def at(scene, **options):
    return SpokenTable("Mum", "Dad", "Lily", camera=False, **options).do(*SCENES[scene]).wait(5)


def game_of(table):
    state = table.state
    play = state.play
    return (
        state.results,
        state.roster,
        state.options,
        state.paused_at,
        play.round,
        play.clock.length,
        play.over,
        play.called,
    )


def meaning_of(text, table):
    return table.dialogue.read(table.dialogue.parse(text, table.state), table.state).meaning


def test_every_meaning_can_be_reached_and_is_documented():
    assert set(MEANINGS) == (set(EXAMPLE_LINES) - {"other"}) | set(REQUESTS)
    reference = Path(__file__).parents[3].joinpath("docs/reference/listening.md").read_text(encoding="utf-8")
    assert set(MEANINGS) - {"thanks", "denial"} <= set(re.findall(r"`(\w+)`", reference))


def test_no_word_that_is_listened_for_is_taken_for_a_name():
    """Or "Eighty six" would be a declaration of six, by a new player."""
    table = at("declaring")
    words = {word for topic in BARE for word in Grammar(topics.pattern(Expectation(topic, ()))).words}
    assert {"eighty", "multiplied"} < words
    assert not [word for word in words if table.dialogue.parse(word.title(), table.state).names]


def test_held_out_requests_are_not_examples_and_most_are_understood():
    examples = {words_of(line) for lines in EXAMPLE_LINES.values() for line in lines}
    assert not [case for case in HELD_OUT if words_of(re.sub("Mum|Dad|Lily|Grandma", "Sam", case["text"])) in examples]
    tables, kinds = {scene: at(scene) for scene in SCENES}, QUESTIONS | MOVES
    cases = [case for case in HELD_OUT if kinds[case["means"]][0]]
    read = [meaning_of(case["text"], tables[case["scene"]]) for case in cases]
    right = [str(meaning) in kinds[case["means"]][0].split() for case, meaning in zip(cases, read, strict=True)]
    assert sum(right) >= 0.88 * len(cases)


@pytest.mark.parametrize("scene", SCENES)
def test_a_question_never_changes_the_game(scene):
    """Examples of every meaning are tried as a question. Only a polite wish for a hint gets one unasked."""
    table = at(scene)
    lines = [line.rstrip(".!?") + "?" for meaning in EXAMPLE_LINES.values() for line in meaning[len(scene) % 8 :: 8]]
    lines += [f"Can we {words}?" for words in ("pause", "carry on", "deal", "draw", "skip", "undo", "pass")]
    for line in (one for one in lines if not re.search(r"(Can|Could) (you|we|I)\b.* (hint|clue)", one)):
        table.dialogue.drop_question()
        outputs = table.dialogue.request(a.Ask(line), table.state, table.state.t)
        for move in (one for one in outputs if isinstance(one, a.Action)):
            before, state = (game_of(table), table.state.play.hints, table.state.play.passed), table.state
            table.send(move)
            assert (game_of(table), table.state.play.hints, table.state.play.passed) == before, line
            assert table.phase == state.phase.wire_name or state.play.over, line
            table.state = state


@pytest.mark.parametrize("scene", ["thinking", "hearing", "refused", "declaring"])
def test_nothing_that_is_asked_shows_an_open_rounds_answer(scene):
    table = at(scene)
    for meaning in ("how_made", "where_from", "without", "slowly", "another", "shortest", "possible", "sum", "status"):
        for line in EXAMPLE_LINES[meaning][::2]:
            reply = table.ask(line).reply
            assert not re.search(r"\b(120|960|7776|972)\b", reply) and table.view.demonstration is None, line
            assert not any(isinstance(one, outcomes.SolveWithout) for one in table.done)


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("Stick thirty seconds more on the clock", a.MoreTime(30)),
        ("Can we have another couple of minutes?", a.MoreTime(120)),
        ("Give us an extra minute and a half", a.MoreTime(90)),
        ("That's not a six, it's a nine", a.ChangeCard("hand", 3, "9")),
        ("It's a king, not a queen", a.ChangeCard("hand", 5, "K")),
        ("The seven should be an ace", a.ChangeCard("target", 3, "A")),
        ("The six in the target is really an eight", a.ChangeCard("target", 2, "8")),
        ("The target is 9-6-1", a.EnterDeal(961, ("J", "J", "6", "8", "Q", "10", "10"))),
        ("It's nine six one, not nine six seven", a.EnterDeal(961, ("J", "J", "6", "8", "Q", "10", "10"))),
        ("Auntie Priya wants to play too", a.Join("Auntie Priya")),
        ("Daddy is off to bed", a.Leave("Dad")),
        ("Give Lilly a head start of twenty seconds", a.SetHandicap("Lily", head_start=20)),
        ("Lily only needs to get within ten", a.SetHandicap("Lily", allowance=10)),
        ("Whoever wins three rounds is the champion", a.SetHouseRules(first_to=3)),
        ("Let's play best of five", a.SetHouseRules(first_to=3)),
        ("This one's awful, bin it", a.Skip()),
        ("I think we should end the round here", a.Time()),
        ("What's the answer?", a.GiveAnswer()),
        ("Hang on", a.Pause()),
        ("Can we pause?", a.Pause()),
        ("Could I have a hint once I've had a think?", a.GiveHint()),
        ("Lily's only six, give her a head start", a.SetHandicap("Lily", head_start=30)),
        ("Dad's too good, give Lily a head start", a.SetHandicap("Lily", head_start=30)),
        ("Next round", a.Skip()),
        ("Grandma and Uncle Bob are joining", a.Players(("Mum", "Dad", "Lily", "Grandma", "Uncle Bob"))),
    ],
)
def test_a_loose_move_is_asked_about_and_then_made(words, move):
    table = at("thinking")
    before = game_of(table)
    assert table.speak(f"Companion, {words}").reply.endswith("?") and game_of(table) == before
    assert table.wait(4).speak("Yes please.").moves == [move]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("declaring", "I'm not passing"),
        ("declaring", "Dad doesn't want to pass"),
        ("declaring", "dad doesnt want to pass"),
        ("thinking", "No hints please"),
        ("thinking", "Grandma doesn't want to play"),
        ("thinking", "Don't turn the volume up"),
        ("hearing", "I'm not giving up"),
    ],
)
def test_a_denial_is_neither_done_nor_offered(scene, words):
    table = at(scene).ask(words)
    assert table.done == [Replied(LEFT_ALONE)] and table.meanings == [None] and not table.dialogue.question


def test_a_denial_answers_an_open_question_and_is_otherwise_talk():
    table = at("thinking").speak("Companion, let's scrap this round.").wait(3).speak("No, don't skip it.")
    assert table.done and not table.dialogue.question
    assert not table.wait(3).speak("Don't skip it.").done


def test_a_question_about_the_countdown_does_not_change_it():
    table = at("thinking").ask("Is the countdown on?")
    assert table.done == [Replied(table.dialogue.question)]
    assert table.ask("yes").done == [outcomes.ChangeCountdown("off")]


def test_no_swap_is_offered_to_a_player_who_is_said_not_to_have_called():
    assert not at("hearing").ask("Dad didn't say it first, Mum did").dialogue.question


@pytest.mark.parametrize(("seconds", "answer", "made"), [(21, "Yes.", True), (23, "Yes.", False), (5, "No.", False)])
def test_the_question_stays_open_for_twenty_seconds_after_it_is_said(seconds, answer, made):
    table = at("thinking").ask("Let's scrap this round").wait(seconds)
    assert table.speak(answer).moves == [a.Skip()] * made
    assert not table.wait(3).speak("Yes.").moves


def test_a_yes_does_nothing_once_the_game_has_moved_on():
    table = at("thinking").ask("I think we should end the round here").do("time")
    assert not table.ask("yes").moves and table.phase == "declaring"
    assert not table.ask("Let's scrap this round").do("time").wait(1).dialogue.question


def test_distant_talk_does_not_answer_the_question():
    table = at("thinking").speak("Companion, let's scrap this round.").wait(3)
    assert not table.speak("Yes.", level=-15).moves and table.dialogue.question


def test_a_move_keeps_the_phone_that_it_was_asked_from():
    phone = a.Sender("Dad's phone")
    table = at("won").ask("Dad should get that point", sender=phone)
    assert [move.sender for move in table.ask("yes").moves] == [phone]
    assert "Dad's phone" in table.ask("Louder", sender=phone).reply


@pytest.mark.parametrize(
    ("scene", "words", "facts"),
    [
        ("won", "She used the ten twice", ["two tens", "each once"]),
        ("won", "Mum used the eight twice", ["two eights", "queen", "only one"]),
        ("won", "She used a nine and there isn't one", ["no nine"]),
        ("won", "Is that allowed?", ["good", "967"]),
        ("refused", "Why is mine wrong?", ["Step 1", "48"]),
        ("refused", "Dad used the six twice", ["48"]),
        ("explained", "Where did the 120 come from?", ["5 factorial", "jack"]),
        ("explained", "Where did the 33 come from?", ["no 33"]),
        ("won", "Where did she get 972 from?", ["7776 divided by 8"]),
        ("won", "What's seven times eight?", ["56"]),
        ("won", "What are seven eights?", ["56"]),
        ("won", "What's the square root of 81?", ["81 is 9."]),
        ("won", "What's 967 divided by 8?", ["120", "7 left"]),
        ("won", "What's 99 factorial?", ["only do"]),
        ("won", "What's six divided by zero?", ["only do"]),
        ("won", "Take 5 from 20", ["20 minus 5 is 15"]),
        ("won", "What's 1.5 times 2?", ["only do"]),
        ("won", "What's half of fifty?", ["25"]),
        ("won", "Is six squared really thirty eight?", ["is 36"]),
        ("won", "What's a king times six?", ["is 60"]),
        ("won", "How did Dad do it?", ["no working from Dad"]),
        ("explained", "Can you do it without the queen?", ["not one number"]),
        ("thinking", "Take thirty seconds off the clock", ["can't take time off"]),
        ("thinking", "Less time please", ["can't take time off"]),
        ("thinking", "Grandad's going to bed", ["Grandad is not playing"]),
        ("thinking", "What's a king worth?", ["king is ten"]),
        ("thinking", "Is it even possible?", ["Yes", "967"]),
    ],
)
def test_a_reply_gives_the_facts(scene, words, facts):
    reply = at(scene).ask(words).reply
    assert all(fact in reply for fact in facts), reply


def test_a_sum_is_declined_during_a_round():
    table = at("thinking").ask("What's seven times eight?")
    assert table.meanings == ["sum"] and "56" not in table.reply


def test_replies_follow_the_rules_in_force():
    assert "not allow" in SpokenTable(rules=JUNIOR).ask("Can I use a factorial?").reply
    assert "tile" in SpokenTable(rules=TV).ask("Can I use a number twice?").reply


def test_a_winners_working_is_shown_on_the_cards():
    shown = at("won").ask("How did Mum do it?").wait(4).view.demonstration
    assert [step["result"] for step in shown["steps"]] == [7776, 972, 1, 5, 967] and shown["places"]


def test_a_call_is_swapped_only_if_the_table_agrees():
    table = at("hearing").speak("Companion, Dad said it first!")
    assert "Mum" in table.reply and table.view.hearing.player == "Mum"
    assert table.wait(4).speak("We agree.").view.hearing.player == "Dad" and not table.state.play.rulings


@pytest.mark.parametrize(("seconds", "followed"), [(6, True), (10, False)])
def test_a_follow_up_needs_no_wake_word_for_a_few_seconds(seconds, followed):
    table = at("thinking").speak("Companion, what's a queen worth?").wait(seconds)
    assert table.speak("And what's a king worth?").meanings == ["card_value"] * followed


def test_chat_after_a_reply_gets_none():
    assert not at("thinking").speak("Companion, what's a queen worth?").wait(3).speak("Who wants more tea?").done


def test_repeat_says_the_last_reply_again():
    table = at("thinking").ask("What's a queen worth?")
    assert table.reply == table.wait(3).ask("Sorry, what did you say?").reply


def test_what_it_cannot_do_is_told_apart_from_what_it_did_not_hear():
    table = at("thinking").speak("Companion, make me a sandwich.")
    assert table.meanings == [None] and "hint" in table.reply and "catch" not in table.reply
    assert "catch" in table.wait(9).speak(("Companion, mate me a sand which.", 3)).reply and not table.meanings


def test_help_is_not_a_hint():
    table = at("thinking").speak("Companion, help.")
    assert table.meanings == ["help"] and table.state.play.hints == 0


@pytest.mark.parametrize(
    ("words", "caller"), [("I've done it!", None), ("Finished!", None), ("Dad's solved it!", "Dad")]
)
def test_a_call_in_any_words_is_taken_at_once(words, caller):
    (call,) = at("thinking").speak(words, ago=2).moves
    assert (type(call), call.player, call.ago) == (a.Call, caller, 2)


@pytest.mark.parametrize(
    "words", ["I haven't done it.", "Have you finished?", "She's done it.", "I've done the dishes."]
)
def test_talk_that_is_like_a_call_is_none(words):
    assert not at("thinking").speak(words).done


def test_a_call_in_any_words_counts_over_the_companions_own():
    table, now = at("thinking"), 5
    outputs = table.conversation.hear(heard("I've done it!", start=4, end=now), table.state, now, over_own_voice=True)
    assert isinstance(outputs[-1], a.Call)


def test_once_time_is_up_finished_does_not_declare_the_target():
    table = at("declaring")
    assert not table.speak("Dad's finished.").done and not table.wait(9).speak("Companion, Dad's finished.").moves


def test_a_pass_is_taken_at_once_and_asks_whose_if_need_be():
    assert at("declaring").speak("I didn't get anything.").moves == [a.Pass()]
    table = at("thinking").do("time").speak("I didn't get anything.")
    assert table.wait(3).speak("Lily.").moves == [a.Pass("Lily")]


@pytest.mark.parametrize(
    ("words", "name"), [("Mum, got it!", "Mum"), ("Imogen, got it!", "Imogen"), ("Right, got it!", None)]
)
def test_with_no_names_a_caller_may_give_any(words, name):
    assert [call.player for call in SpokenTable().dealt().speak(words).moves] == [name]


@pytest.mark.parametrize(
    ("answers", "names"),
    [
        (["It's Mum, Dad and Imogen."], ("Mum", "Dad", "Imogen")),
        (["Tariq.", "I'm Maisie."], ("Tariq", "Maisie")),
        (["Where did Dad put the cards?"], ()),
    ],
)
def test_who_is_playing_is_answered_with_no_wake_word(answers, names):
    table = SpokenTable()
    table.dialogue.ask_who_is_playing(0)
    for words in answers:
        table.wait(3).speak(words)
    assert table.state.roster.names == names


@pytest.mark.parametrize(("answer", "player"), [("No.", "Ben"), ("Yes.", "Ann"), ("It was Ben.", "Ben")])
def test_names_that_are_close_in_the_sound_are_asked_about(answer, player):
    table = SpokenTable("Ann", "Ben").dealt().do("time")
    assert not table.speak(("Ann, nine sixty six.", 0.1), ("Ben, nine sixty six.", 2.4)).moves and "966" in table.reply
    assert not table.wait(3).speak("Ann.", ("Ben.", 2)).moves and "Ann" in table.reply
    assert table.wait(3).speak(answer).moves == [a.Declare(966, player)]


def test_the_wake_word_changes_none_of_that_care():
    table = SpokenTable("Ann", "Ben").dealt()
    assert not table.speak("Companion, have I got it?").moves
    assert not table.do("time").speak("Companion, Ann, nine fifty.", ("Companion, Ben, nine fifty.", 1)).moves
    assert table.wait(3).speak("Companion, Ben.").moves == [a.Declare(950, "Ben")]


def test_a_call_whose_name_is_in_doubt_stops_the_clock_and_asks_who():
    (call,) = SpokenTable("Ann", "Ben").dealt().speak("Ann, got it!", ("Ben, got it!", 2)).moves
    assert call.player is None


def test_chat_is_not_taken_for_a_name_or_a_request_that_it_is_faintly_like():
    table = SpokenTable("Ann", "Ben").dealt()
    assert not table.speak("Companion.").wait(2).speak("Once.", length=0.4).done
    assert not table.do("call").wait(20).speak("That's it.", ("It's Ben.", 3.6), length=1).done


def test_a_set_phrase_that_fits_is_preferred_to_likelier_words_that_would_be_refused():
    assert at("thinking").speak("Companion, start.", ("Companion, stop.", 4)).meanings == ["pause"]


def test_a_set_phrase_is_not_forced_on_other_words():
    table = at("thinking").speak("Companion, is time up?", ("Companion, time up.", 1.8))
    assert table.meanings == ["time_left"] and table.phase == "thinking"


@pytest.mark.parametrize(
    ("words", "setting", "up"),
    [
        ("You're too quiet", "volume", True),
        ("I can't hear you", "volume", True),
        ("Stop shouting", "volume", False),
        ("Not so loud", "volume", False),
        ("Turn it down", "volume", False),
        ("Don't talk so fast", "rate", False),
        ("You speak too slowly", "rate", True),
        ("Slower", "rate", False),
    ],
)
def test_the_voice_is_changed_in_the_direction_that_is_meant(words, setting, up):
    assert at("thinking").ask(words).done == [outcomes.ChangeVoice(setting, up)]


def test_the_set_phrases_need_no_model():
    table = at("thinking")
    table.dialogue.matcher = None
    assert table.ask("What's a queen worth?").meanings == [None] and table.ask("Pause, please").moves == [a.Pause()]


@pytest.mark.parametrize(
    "words", ["", "?", "🂡🂡", "9" * 2000, "Mum " * 500, "first to 99999999999", "card zero is a nine"]
)
def test_any_text_gets_one_meaning_and_no_fault(words):
    table = at("won").ask(words)
    assert len(table.meanings) == 1 and table.reply

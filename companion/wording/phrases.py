"""The lines that never change, and the pieces that the others are built from."""

from collections.abc import Iterable, Sequence
from functools import singledispatch

from companion.english import capital, in_words, so_many
from companion.game.cards import RANK_NAMES
from companion.game.rules import RuleSet
from companion.referee.lines import Cue, Line, Verbatim

_CUES = {
    Cue.GIVE_ME_THE_ROUND: "Give me a target and a hand, or let me deal.",
    Cue.NEXT_ROUND_COMING: "The next round is coming.",
    Cue.RESUME_WHEN_READY: "Paused. Resume when you are ready.",
    Cue.DEAL_AGAIN: "Deal again when you're ready.",
    Cue.HOW_MANY_LARGE: "How many large numbers would you like, from none to four?",
    Cue.CORRECTED: "Corrected.",
    Cue.WELCOME_BACK: "Welcome back. Let's carry on with our game.",
    Cue.CARDS_BACK: "The cards are back.",
    Cue.CARDS_DIFFER: "The cards look different now. I'm keeping to the round that I announced, unless you correct it.",
    Cue.LETTERS_FORGOTTEN: "I have forgotten the letters that you taught me.",
    Cue.WHO_CALLED: "The clock is stopped. Who called?",
    Cue.KEEP_IT: "Keep it until time is up.",
    Cue.NO_CALL: "No call, then.",
    Cue.TIME_UP: "Time's up.",
    Cue.ANSWER_HELD: "I'll keep the answer until you ask for it.",
    Cue.SEND_WORKING: "Send me your working as soon as you have it.",
    Cue.HEAD_START_OVER: "Everyone can call now.",
    Cue.RULES_CHANGED: "The house rules have changed.",
    Cue.HOLDING: "I'll wait a minute.",
    Cue.NOBODY_SCORES: "No points this round.",
    Cue.MISSED_BEFORE: "You have met this one before.",
    Cue.NOT_AS_ASKED: "I found no round of the kind you asked for, so this one is at random.",
    Cue.NO_OTHER_WAY: "I have no other way that is really different.",
    Cue.PAUSED: "Paused.",
    Cue.SLEPT: "The computer was asleep, so the game is paused. Resume when you're ready.",
    Cue.CARRY_ON: "Let's carry on.",
    Cue.ROUND_DROPPED: "We've been paused for half an hour, so I'm putting that round aside.",
    Cue.NEW_GAME: "A new game.",
    Cue.SKIPPED: "We'll skip that round.",
    Cue.SAME_DEAL: "That is the same deal, so play goes on.",
    Cue.WHO_PRACTISES: "Who is practising?",
    Cue.NOT_APPROVED: "Then nothing changes.",
    Cue.GOODNIGHT: "To wake me for another game, lay out just the four aces.",
}


@singledispatch
def sentence(line: Line) -> str:
    assert isinstance(line, Cue), f"{line} has no wording"
    return _CUES[line]


@sentence.register
def _verbatim(line: Verbatim) -> str:
    return line.sentence


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    parts = [so_many(minutes, "minute")] * bool(minutes) + [so_many(rest, "second")] * bool(rest or not minutes)
    return " and ".join(parts)


def how_to_deal(rules: RuleSet) -> str:
    target, hand = so_many(rules.target_size, "card"), in_words(rules.hand_size)
    return f"Deal {target} for the target and, apart from them, {hand} more"


def ending(answer_held: bool) -> str:
    return "the round will end" if answer_held else "the answer is coming"


def ranks(cards: Iterable[str]) -> str:
    return ", ".join(RANK_NAMES[card] for card in cards)


def addressed(player: str, words: str) -> str:
    return f"{player}, {words}" if player else capital(words)


def varied(wordings: Sequence[str], variant: int) -> str:
    return wordings[variant % len(wordings)]

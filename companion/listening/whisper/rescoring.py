"""Listens again to a step that does not hold, for the nearest one that the cards allow.

The search knows nothing of the table, so the step that was said may not be among its hearings. What is found here is
scored on the sound alone like any other hearing, and `dictation` chooses as before.
"""

import heapq
import re
from collections.abc import Iterator

from companion.game.cards import RANK_NAMES, values_of
from companion.listening.commands import maths
from companion.listening.commands.patterns import Words, spans
from companion.listening.dictation.dictation import Dictation, Draft, is_working, well_formed
from companion.listening.messages import Heard
from companion.listening.whisper.scoring import SPELLER, Scored, Sound
from companion.listening.whisper.words import spelled_out, words_and_pauses, words_of, written

_LINKS = "plus|add|minus|take away|times|over|divided by|squared|factorial|by|from|is|makes|that|it|now|do|and|"
_LARGEST = 99_999
_HOPELESS = -30.0  # a step that holds, and fits the sound worse than this, would be a guess
_GOING_ON = 3.0  # each further operation that holds makes a wording this much more worth working on
_STARTS, _TRIES, _JUDGED, _SCORED = 4, 4, 12, 3  # how many wordings are taken that far, which bounds the time


def reheard(heard: Heard, sound: Sound, dictation: Dictation) -> list[Scored]:
    if not is_working(heard) or not (choices := dictation.choices(heard)):
        return []
    welcome, chosen = choices[0]
    if not dictation.handicap(chosen):
        return []
    to_beat = max(welcome - heard.transcripts[0].confidence + sound.hearing(heard.text).fit, _HOPELESS)
    least = to_beat / SPELLER  # as if Whisper were sure of it
    starts = dict.fromkeys(map(words_and_pauses, heard.texts()[:_STARTS]))
    drafts = {words: dictation.draft_with(_sentence(words)) for words in starts}

    def worth(words: Words) -> float:
        draft = drafts[words]
        return SPELLER * sound.spelled(written(words)) - dictation.handicap(draft)

    tried: set[Words] = set()
    while len(tried) < min(_TRIES, len(drafts)):
        words = max(drafts.keys() - tried, key=lambda words: (worth(words) + _GOING_ON * drafts[words].steps, words))
        tried.add(words)
        spelled = {one: sound.spelled(" ".join(one), least) for one in _changed(words, drafts[words], dictation)}
        near = [one for one in spelled if spelled[one] > least and one not in drafts and well_formed(one)]
        for one in heapq.nlargest(_JUDGED, near, key=spelled.__getitem__):
            drafts[one] = dictation.draft_with(_sentence(one))
    known = {*map(words_of, heard.texts())}
    new = (one for one in drafts if drafts[one].standing == "good" and words_of(written(one)) not in known)
    return [sound.hearing(_sentence(one)) for one in heapq.nlargest(_SCORED, new, key=worth) if worth(one) > to_beat]


def _changed(words: Words, draft: Draft, dictation: Dictation) -> Iterator[Words]:
    """With a number, or a few other words, changed for something that could be said at this table."""
    hand = dictation.round.hand
    values = [value for card in hand for value in values_of(card)]
    results = [step.result for one in (dictation.draft, draft) if one.verdict for step in one.verdict.steps]
    cards = [RANK_NAMES[card] for card in hand if card.isalpha()]
    things = [*cards, *(way for number in dict.fromkeys(values + results) for way in _ways_to_say(number))]
    anything = dict.fromkeys([*things, *(f"the {one}" for one in things if " " not in one), *_LINKS.split("|")])
    places = dict.fromkeys([*spans(maths.NUMBER, words), *((at, at + 3) for at in range(len(words) - 2))], things)
    places |= {(at, at + size): [*anything] for size in (1, 2) for at in range(len(words) - size + 1)}
    for start, end in spans(f"{maths.EQUALS} {maths.NUMBER}", words):
        so_far = dictation.draft_with(_sentence(words[:start])).verdict
        if so_far and so_far.value:
            start += spans(maths.EQUALS, words[start:])[0][1]
            places[start, end] = [*places.get((start, end), ()), *_ways_to_say(so_far.value)]
    for (start, end), others in places.items():
        yield from ((*words[:start], *other.split(), *words[end:]) for other in others)


def _ways_to_say(number: int) -> list[str]:
    if number > _LARGEST:
        return []
    ways = [whole := spelled_out(number), re.sub("^one (?=hundred|thousand)", "a ", whole), whole.replace(" and", "")]
    if 100 < number < 1000 and number % 100:
        ways.append(whole.replace("hundred and ", "oh " * (number % 100 < 10)))
    return [*dict.fromkeys(ways)]


def _sentence(words: Words) -> str:
    """As Whisper would write it."""
    return re.sub(r"^\w|(?<=\. )\w|\bi\b", lambda letter: letter[0].upper(), written(words)) + "."

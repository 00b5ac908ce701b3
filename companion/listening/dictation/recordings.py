"""Judges a recording of a working, as it would have been heard at the table."""

from companion.game.round import Round
from companion.listening.audio.files import Audio, levelled
from companion.listening.audio.utterances import utterances_in
from companion.listening.dictation.dictation import Dictation
from companion.listening.messages import Expectation, Heard
from companion.listening.transcriber import SpeechToText
from companion.working import Verdict, judge


def take_down(
    recogniser: SpeechToText, audio: Audio, round: Round, aim: int | None = None
) -> tuple[Verdict | None, str]:
    """The verdict, if there is a working, and what was heard. Nobody can be asked, so a failing step stands."""
    dictation, talk = Dictation(round, aim or round.target), []
    for utterance in utterances_in(levelled(audio)):
        expected = Expectation("working", rules=round.rules, progress=dictation.progress)
        heard = Heard(tuple(recogniser.hear(utterance.audio, expected)))
        dictation.take(heard, restating=False)
        talk.append(heard.text)
    text = dictation.text
    return judge(round, text, aim) if text else None, text or " ".join(talk).strip()

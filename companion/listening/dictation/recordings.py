"""Judges a recording of a working, as it would have been heard at the table."""

from companion.game.round import Round
from companion.listening.audio.files import Audio, levelled
from companion.listening.audio.utterances import utterances_in
from companion.listening.dictation.dictation import Dictation
from companion.listening.messages import Expectation
from companion.listening.recogniser import Recogniser
from companion.working import Verdict


def take_down(recogniser: Recogniser, audio: Audio, round: Round, aim: int | None = None) -> tuple[Verdict, str]:
    """The verdict, and the working as it was heard. Nobody can be asked, so a failing step stands unless corrected."""
    dictation, talk = Dictation(round, aim or round.target), []
    for utterance in utterances_in(levelled(audio)):
        heard = recogniser.hear(utterance.audio, Expectation("working", progress=dictation.progress))
        dictation.take(heard, restating=False)
        talk.append(heard.free.text)
    if verdict := dictation.draft.verdict:
        return verdict, dictation.draft.text
    reason = f"I hear no {'working' if talk else 'speech'} in that recording."
    return Verdict(False, problem="unreadable", reason=reason), " ".join(talk)

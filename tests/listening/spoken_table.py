"""The referee's test table, with a listener that is handed texts instead of sound."""

from companion.listening.conversation import Conversation
from companion.listening.messages import Heard, Transcript
from companion.listening.requests.outcomes import Understood
from companion.referee import actions, effects, events
from companion.wording.sentences import sentence
from tests.listening.conftest import dialogue
from tests.referee.driver import Table


def heard(*texts, start=0.0, end=0.0, level=0.0):
    """Each is a text, or a text and how far its confidence is below certainty."""
    ranked = (Transcript(one) if isinstance(one, str) else Transcript(one[0], -one[1]) for one in texts)
    return Heard(tuple(ranked), start, end, level)


class SpokenTable(Table):
    def __init__(self, *players, **options):
        self.dialogue = dialogue()
        self.conversation = Conversation(self.dialogue)
        super().__init__(*players, **options)

    def wait(self, seconds, by=0.25):
        for _ in range(round(seconds / by)):
            super().wait(by, by)
            self.dialogue.follow(self.state, self.state.t)
            for event in self.conversation.follow(self.state, self.state.t):
                self.send(event)
        return self

    def speak(self, *hearings, ago=1.0, level=0.0, length=None):
        """Keeps what the listener did, and what was then said."""
        now, mark = self.state.t, len(self.log)
        self.conversation.follow(self.state, now)
        length = length or 0.06 * len(hearings[0])
        done = self.conversation.hear(
            heard(*hearings, start=now - ago, end=now - ago + length, level=level), self.state, now
        )
        return self._carry_out(done, mark)

    def ask(self, text, player=None, **fields):
        """The same for a request that is typed."""
        return self._carry_out(
            self.dialogue.request(actions.Ask(text, player, **fields), self.state, self.state.t), len(self.log)
        )

    def _carry_out(self, outputs, mark):
        self.meanings = [one.meaning for one in outputs if isinstance(one, Understood)]
        self.done = [one for one in outputs if one != actions.Busy() and not isinstance(one, Understood)]
        self.moves = [one for one in self.done if isinstance(one, actions.Action)]
        for event in outputs:
            if isinstance(event, events.Event):
                self.send(event)
        self.reply = self._said_since(mark)
        return self

    def said_within(self, seconds):
        mark = len(self.log)
        return self.wait(seconds)._said_since(mark)

    def _said_since(self, mark):
        return " ".join(sentence(one.line) for _, one in self.log[mark:] if isinstance(one, effects.Say))

from hypothesis import given
from hypothesis import strategies as st

from companion.app.announcer import Announcer
from companion.referee.effects import Say
from companion.referee.lines import TimeCall, Verbatim
from companion.speaking.speaker import Ended, Speaker
from companion.speaking.voices import Voice

MOVES = st.sampled_from(["change", "line", "flood", "hush", "time call", "count"])


@given(st.lists(st.tuples(MOVES, st.floats(0, 2)), max_size=25))
def test_a_line_that_is_to_be_kept_is_said_to_its_end_whatever_follows(script):
    reports, kept, now = [], [], 0.0
    announcer = Announcer(Speaker(Voice(), None, None), reports.append, print)
    for number, (move, wait) in enumerate(script):
        announcer.carry_on(now := now + wait)
        if move == "change":
            kept.append(f"Change {number}.")
            announcer.say(Say(Verbatim(kept[-1]), keep=True), now)
        elif move == "hush":
            announcer.hush(now)
        elif move in ("line", "flood"):
            for _ in range(1 if move == "line" else 40):
                announcer.say(Say(Verbatim("Something else.")), now)
        else:
            announcer.say(Say(TimeCall(10, counting=move == "count"), urgent=True), now)
    while announcer.busy:
        announcer.carry_on(now := now + 10)
    finished = [one.text for one in reports if isinstance(one, Ended) and not one.cut]
    assert [text for text in finished if text.startswith("Change")] == kept

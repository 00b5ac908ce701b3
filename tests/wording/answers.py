"""A whole answer as it is said, for the tests that give it back to the judge or the listener."""

from companion.wording.steps import spoken_step


def spoken_answer(answer):
    return tuple(spoken_step(step, answer.round) for step in answer.steps) or (f"{answer.value}.",)

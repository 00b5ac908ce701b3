"""What to tell the players when the cards make no round."""

from companion.game.sight import Problem


def advice(problem: Problem) -> str:
    return problem.message

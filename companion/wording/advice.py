"""What to tell the players when the cards make no round."""

from companion.game.sight import Problem, Sight


def advice(problem: Problem) -> str:
    return problem.message


def with_message(sight: Sight) -> Sight:
    """For the public `read`, whose problem carries its sentence."""
    return sight

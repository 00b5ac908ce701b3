"""From a round to its answers, ranked; and all that rests on them: hints, difficulty, teaching and dealing."""

# Whatever is imported here is the package's interface.
# ruff: noqa: F401
# mypy: implicit-reexport

from companion.solver.answer import Answer, AnswerJson
from companion.solver.best import ORDERS, Order, solve, solve_without
from companion.solver.dealing import SHOW_TARGETS, DealtRound, deal, draw_from, is_spread, target_range
from companion.solver.finishing import Finish, finish
from companion.solver.listing import USUAL_LIMIT, another_way, answers, check_limit
from companion.solver.teaching import (
    DIFFICULTIES,
    DRILLS,
    Difficulty,
    Drill,
    Hint,
    Idea,
    difficulty,
    drills_for,
    drills_of,
    hints,
    idea_of,
)

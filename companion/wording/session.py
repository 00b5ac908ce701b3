"""The start of a game, the players and the scores."""

from companion.english import in_words, listed, so_many
from companion.referee import lines
from companion.wording.phrases import addressed, duration, how_to_deal, sentence, varied


@sentence.register
def _ready(line: lines.Ready) -> str:
    unseen = "" if line.camera else ", and give me the cards. Or I can deal for you"
    return f"I'm ready. {how_to_deal(line.rules)}{unseen}."


@sentence.register
def _welcome(line: lines.Welcome) -> str:
    return f"Welcome, {listed(line.names)}." if line.names else "We'll play without names."


@sentence.register
def _standings(line: lines.Standings) -> str:
    ranked = sorted(line.scores, key=lambda score: -score[1])
    return f"{listed([f'{name} has {points or _NONE}' for name, points in ranked])}."


_NONE = "none"


@sentence.register
def _total(line: lines.Total) -> str:
    points = so_many(line.points, "point") + (f", out of a possible {in_words(line.possible)}" if line.possible else "")
    if line.game_over:
        return f"Game over. You scored {points}." if line.points else "Game over. Thank you for playing."
    return f"You have {points}." if line.points or line.possible else "There are no points yet."


_DRILLS = {"tables": "the 25 and 75 times tables", "adjusting": "adjusting before multiplying"}


@sentence.register
def _practising(line: lines.Practising) -> str:
    if not line.on:
        return "We're playing an ordinary game."
    about = f" {_DRILLS.get(line.drill, line.drill)}" if line.drill else ""
    return addressed(line.player, f"let's practise{about}. Send me each working as soon as you have it.")


@sentence.register
def _offer_to_resume(line: lines.OfferToResume) -> str:
    scores = f" {sentence(lines.Standings(line.scores))}" if any(points for _, points in line.scores) else ""
    return f"Our last {line.rules.title} was not finished.{scores} Shall we carry on with it? Or deal, for a new game."


@sentence.register
def _first_to(line: lines.FirstTo) -> str:
    return f"The first to {so_many(line.points, 'point')} wins." if line.points else "We'll play until you say."


@sentence.register
def _left(line: lines.Left) -> str:
    return f"{line.name} has left the game."


@sentence.register
def _renamed(line: lines.Renamed) -> str:
    return f"{line.old} is now {line.new}."


@sentence.register
def _handicapped(line: lines.Handicapped) -> str:
    name, given = line.player.name, line.player.handicap
    helps = [f"has a head start of {duration(given.head_start)}"] * bool(given.head_start)
    helps += [f"is on target within {in_words(given.allowance)}"] * bool(given.allowance)
    helps += [f"gets {duration(given.extra_time)} more to show working"] * bool(given.extra_time)
    return f"{name} {listed(helps) or 'has no handicap'}."


@sentence.register
def _rescored(line: lines.Rescored) -> str:
    round = f"Round {line.number}" + (f" of game {line.game}" if line.game else "")
    if line.how == "taken":
        return f"{round} no longer counts{f' for {line.player}' if line.player else ''}."
    worth = f", for {so_many(line.result.won[line.player], 'point')}" if line.rules.bands else ""
    names = [name for name in line.result.won if name] if not line.rules.bands else [line.player] * bool(line.player)
    return f"{round} {f'goes to {listed(names)}' if names else 'counts as won'}{worth}."


@sentence.register
def _game_won(line: lines.GameWon) -> str:
    if not line.winners:
        return "Game over. Thank you for playing."
    points = so_many(max(points for _, points in line.scores), "point")
    if len(line.scores) == 1:
        return f"Game over. {line.winners[0]}, you scored {points}."
    if len(line.winners) > 1:
        return f"Game over. It's a tie between {listed(line.winners)}, with {points} each."
    return f"Game over. {line.winners[0]} wins, with {points}."


_PRAISE = {
    "first_win": (
        "That's your first win, {}!",
        "A first win for {}. Well done!",
        "{} is off the mark, with a first win!",
    ),
    "comeback": ("What a comeback, {}!", "That's quite a comeback from {}!", "{} has caught up. A fine comeback!"),
    "exact": ("Well done!", "Nicely done.", "Spot on!", "Lovely work.", "Very neat.", "Brilliant!", "Good thinking."),
    "close": ("Well played.", "That was close enough.", "Good going.", "Nice work.", "That will do nicely."),
}


@sentence.register
def _praise(line: lines.Praise) -> str:
    return varied(_PRAISE[line.occasion], line.variant).format(line.player)


@sentence.register
def _streak(line: lines.Streak) -> str:
    return f"That's {in_words(line.rounds)} in a row{', a personal best' if line.best else ''}."


@sentence.register
def _fastest(line: lines.Fastest) -> str:
    return f"That took {duration(line.seconds)}, your fastest yet."

"""Calls, declarations and rulings."""

from companion.english import listed, so_many
from companion.referee import lines
from companion.referee.round_state import Ruling
from companion.wording.phrases import addressed, sentence
from companion.wording.reasons import message, reason
from companion.working import Verdict

_LARGEST_SAID = 10**9


@sentence.register
def _thinking_ends(line: lines.ThinkingEnds) -> str:
    question = "How close did you get?" if line.solo else "Who is closest?"
    return {
        "gathered": "The cards have gone. The answer is coming, unless you put them back.",
        "given_up": "The answer is coming, unless you declare or ask me to wait.",
        "turned": f"The dealer has called time. {question}",
    }.get(line.ending, f"Time's up. {question}")


@sentence.register
def _declared(line: lines.Declared) -> str:
    claim = line.claim
    opening = f"{claim.player} declares {claim.number}" if claim.player else str(claim.number)
    return f"{opening}, {_away(line.distance)}."


def _away(distance: int) -> str:
    return f"{distance} away" if distance else "the target"


@sentence.register
def _ask_for_working(line: lines.AskForWorking) -> str:
    if line.declared is None:
        return "The clock is stopped. " * line.stops_the_clock + addressed(line.player, "show your working.")
    return addressed(line.player, f"show how you make {line.declared}.")


@sentence.register
def _ruled(line: lines.Ruled) -> str:
    ruling, player = line.ruling, line.ruling.player
    claim = f"{player}'s {ruling.number}" if player else str(ruling.number)
    match ruling.basis:
        case "agreed":
            return f"The table accepts {claim}."
        case "overruled":
            return f"Overruled. {claim} {'stands' if ruling.accepted else 'does not count'}."
        case "conceded":
            return f"{claim} is withdrawn."
        case "timed_out":
            return f"I've had no working, so {claim} does not count."
    assert ruling.verdict
    return _checked(ruling.verdict) if ruling.basis == "checked" else _judged(ruling, ruling.verdict)


@sentence.register
def _reason(line: lines.Reason) -> str:
    return message(line.verdict) if line.with_suggestion else reason(line.verdict)


def _judged(ruling: Ruling, verdict: Verdict) -> str:
    if ruling.accepted:
        return f"Correct. That makes {ruling.number}."
    sorry = f"Sorry, {ruling.player}." if ruling.player else "Sorry."
    # The suggested fix is left out, since the others could use it.
    return (
        f"{sorry} That makes {_value(verdict)}, not {ruling.number}." if verdict.valid else f"{sorry} {reason(verdict)}"
    )


def _checked(verdict: Verdict) -> str:
    if not verdict.valid:
        return message(verdict)
    distance = verdict.distance or 0
    return f"That works, and makes {_value(verdict)}" + (f", {_away(distance)}." if distance < _LARGEST_SAID else ".")


def _value(verdict: Verdict) -> str:
    return str(verdict.value) if (verdict.value or 0) < _LARGEST_SAID else "an enormous number"


@sentence.register
def _won(line: lines.Won) -> str:
    names, points = [name for name in line.result.winners if name], so_many(line.result.points, "point")
    if len(names) > 1:
        return f"{listed(names)} tie, and get {points} each."
    if line.rules.bands:
        return f"{names[0]} scores {points}." if names else f"That's {points}."
    return f"{names[0]} wins the round." if names else "Well done. That wins the round."

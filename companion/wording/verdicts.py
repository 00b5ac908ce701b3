"""Calls, declarations and rulings."""

from companion.english import capital, in_words, listed, so_many
from companion.referee import lines
from companion.referee.round_state import Ruling
from companion.wording.phrases import addressed, ending, sentence
from companion.wording.reasons import message, reason, running_total, said_back
from companion.working import Verdict

_LARGEST_SAID = 10**9


@sentence.register
def _thinking_ends(line: lines.ThinkingEnds) -> str:
    question, end = "How close did you get?" if line.alone else "Who is closest?", ending(line.answer_held)
    return {
        "gathered": f"The cards have gone. {capital(end)}, unless you put them back.",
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
    ruling = line.ruling
    return _ruling(ruling) + (_HELP[ruling.helped_by].format(ruling.player) if ruling.helped_by else "")


_HELP = {
    "allowance": " With {}'s allowance, that counts as on target.",
    "head_start": " That was within {}'s head start.",
    "extra_time": " That was within {}'s extra time.",
}


def _claim(ruling: Ruling) -> str:
    return f"{ruling.player}'s {ruling.number}" if ruling.player else str(ruling.number)


@sentence.register
def _overruling(line: lines.Overruling) -> str:
    return f"{'refuse' if line.ruling.accepted else 'accept'} {_claim(line.ruling)}"


def _ruling(ruling: Ruling) -> str:
    claim = _claim(ruling)
    match ruling.basis:
        case "agreed":
            return f"The table accepts {claim}."
        case "overruled":
            return f"Overruled. {claim} {'stands' if ruling.accepted else 'does not count'}."
        case "conceded":
            return f"{claim} is withdrawn."
        case "timed_out":
            return f"Time has run out for the working, so {claim} does not count."
    assert ruling.verdict
    said = _checked(ruling.verdict) if ruling.basis == "checked" else _judged(ruling, ruling.verdict)
    return said + said_back(ruling.verdict)


@sentence.register
def _reason(line: lines.Reason) -> str:
    return message(line.verdict) if line.with_suggestion else reason(line.verdict)


def _judged(ruling: Ruling, verdict: Verdict) -> str:
    if ruling.accepted:
        whose = (f"{ruling.player}'s working" if ruling.player else "The working") if ruling.early else "That"
        return f"Correct. {whose} makes {verdict.value}."
    sorry = f"Sorry, {ruling.player}." if ruling.player else "Sorry."
    # The suggested fix is left out, since the others could use it.
    return (
        f"{sorry} That makes {_value(verdict)}, not {ruling.number}." if verdict.valid else f"{sorry} {reason(verdict)}"
    )


@sentence.register
def _second_try(line: lines.SecondTry) -> str:
    verdict = line.verdict
    slip = f"That makes {_value(verdict)}, not {line.claimed}." if verdict.valid else reason(verdict)
    return f"Not quite. {slip}{said_back(verdict)} Have another try."


@sentence.register
def _step_taken(line: lines.StepTaken) -> str:
    return f"{capital(running_total(line.values))}. Go on."


@sentence.register
def _queued(line: lines.Queued) -> str:
    return f"{line.player} is after {line.after}." if line.after else f"{line.player} is next."


@sentence.register
def _kept(line: lines.Kept) -> str:
    return f"I have {line.player}'s working." if line.player else "I have your working."


@sentence.register
def _best_so_far(line: lines.BestSoFar) -> str:
    return f"{line.value}, {_away(line.distance)}. Can you get closer?"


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
    others = "".join(f" {name or 'Another player'} scores {in_words(won)}." for name, won in line.result.others)
    if len(names) > 1:
        return f"{listed(names)} tie, and get {points} each.{others}"
    if line.rules.bands:
        return f"{names[0]} scores {points}.{others}" if names else f"That's {points}."
    return f"{names[0]} wins the round." if names else "That wins the round."

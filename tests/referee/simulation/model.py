"""What each person at a simulated table means to do in a round, and who therefore deserves it.

It shares no code with the referee, and knows nothing of taps, deadlines, undo or restarts.
"""

from dataclasses import dataclass


@dataclass
class Plan:
    seat: int
    call: str | None  # "right", "wrong", "gives up", "walks off" or "leaves"; calls are made in the order of the plans
    miss: int | None  # how far above the target the number is that they declare
    proof: str  # of that number, in the same words as a call
    early: bool  # in the TV game, the working is sent while the clock runs


def draw_plans(rng, seats, tv):
    plans = []
    for seat in rng.sample(seats, len(seats)):
        outcomes = (
            ["right"] * 5 + ["wrong"] * 3 + ["gives up", "walks off"] + ["leaves"] * (len(seats) > 2 and not plans)
        )
        call = rng.choice(outcomes) if not tv and rng.random() < 0.35 else None
        miss = rng.choice([0, 2, -2, 2, -2, 6, -25, None])
        proof = rng.choice(outcomes + ["right"] * 6)
        plans.append(Plan(seat, call, miss, proof, tv and proof == "right" and miss is not None and rng.random() < 0.5))
    return plans


def deserved(plans, tv):
    """Points by seat."""
    for plan in plans:
        if plan.call == "right":
            return {plan.seat: 1}
    proved = {
        one.seat: abs(one.miss)
        for one in plans
        if one.miss is not None and one.proof == "right" and one.call != "leaves"
    }
    best = min(proved.values(), default=None)
    points = 0 if best is None else 1 if not tv else 10 if best == 0 else 7 if best <= 5 else 5 if best <= 10 else 0
    return {seat: points for seat, away in proved.items() if away == best and points}

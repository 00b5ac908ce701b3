"""Deals laid as carelessly as people lay them, as card positions alone, with the detector's error added."""

from math import cos, radians, sin
from random import Random

import numpy as np

from companion.game.profile import TableProfile
from companion.vision.cards.reader import Reading
from companion.vision.deal.proposal import Proposer
from companion.vision.live.tracker import Tracker
from tests.vision.tables import NAMES, SIZE, found, outline

KINDS = ("tidy", "sloppy", "cramped", "tossed", "fan", "one_line", "two_rows", "beside", "face_down")
LENGTH = 1.44  # of a card, in card widths


def _row(rng, count, gaps, wobble, y=0.0):
    xs = np.cumsum([1 + rng.uniform(*gaps) for _ in range(count)])
    return [(x - xs.mean(), y + rng.gauss(0, 0.012 * wobble), rng.gauss(0, wobble)) for x in xs]


def _patch(rng, count):
    spots = []
    while len(spots) < count:
        x, y = rng.uniform(-2.2, 2.2) * (count / 7) ** 0.5, rng.uniform(-1.5, 1.5)
        if not spots or 1.0 < min(np.hypot(x - a, y - b) for a, b, _ in spots) < 1.9:
            spots.append((x, y, rng.uniform(-60, 60)))
    return spots


def careless_places(rng, kind, target_size, hand_size):
    """The target's places from left to right, the hand's, and those of any backs. Each is x, y and an angle."""
    gaps = {"sloppy": (-0.1, 0.55), "cramped": (0.03, 0.45), "one_line": (0.02, 0.25)}.get(kind, (0.05, 0.3))
    wobble = 9 if kind in ("sloppy", "tossed") else 3
    target, hand, backs = _row(rng, target_size, gaps, wobble), _row(rng, hand_size, gaps, wobble), []
    if kind == "tossed":
        hand = _patch(rng, hand_size)
    elif kind == "fan":
        step, arm = rng.uniform(9, 16), rng.uniform(1.5, 3)
        angles = [(number - (hand_size - 1) / 2) * step for number in range(hand_size)]
        hand = [(arm * sin(radians(angle)), -arm * cos(radians(angle)), angle) for angle in angles]
    elif kind in ("two_rows", "beside"):
        upper, drop = rng.choice([hand_size // 2, -(-hand_size // 2)]), LENGTH + rng.uniform(0.1, 0.35)
        hand = _row(rng, upper, gaps, wobble) + _row(rng, hand_size - upper, gaps, wobble, drop)
    elif kind == "face_down":
        hand = _row(rng, hand_size + 1, gaps, wobble)
        backs = [hand.pop(rng.randrange(1, hand_size))]
    xs, ys, _ = zip(*hand, strict=True)
    if kind in ("one_line", "beside"):
        gap = rng.uniform(0.6, 1.5) if kind == "one_line" else rng.uniform(1.0, 1.8)
        x, y = min(xs) - 1 - gap - target[-1][0], rng.uniform(0, max(ys))
    else:
        gap = rng.uniform(0.1, 0.45) if kind == "cramped" else rng.uniform(0.8, 1.6) + 0.3 * (kind == "tossed")
        x, y = rng.uniform(-1.5, 1.5), rng.choice([min(ys) - LENGTH - gap] * 3 + [max(ys) + LENGTH + gap])
    return [(a + x, b + y, angle) for a, b, angle in target], hand, backs


def outcome(seed, rules):
    """The kind of layout, and "right", "asked", "refused" or "wrong"."""
    rng, kind = Random(seed), KINDS[seed % len(KINDS)]
    target, hand, backs = careless_places(rng, kind, rules.target_size, rules.hand_size)
    middle = np.mean([place[:2] for place in target + hand], axis=0)
    camera = {"tilt": rng.uniform(20, 90), "roll": rng.uniform(-12, 12), "mirrored": rng.random() < 0.1}

    def seen(place):
        error = np.array([rng.gauss(0, 1.8) for _ in range(8)]).reshape(4, 2)
        return outline(place[:2] - middle, angle=place[2], **camera) + error

    cards = [found(name, seen(place)) for name, place in zip(NAMES, target + hand, strict=False)]
    rng.shuffle(cards)
    reading = Reading(cards, [seen(place) for place in backs], camera["mirrored"], SIZE)
    sight = Proposer(TableProfile(), rules).propose(Tracker().follow(reading, 0), reading)
    if not sight.deal:
        return kind, "asked" if sight.problem.likely_target else "refused"
    return kind, "right" if [card.label for card in sight.deal.target_cards] == NAMES[: len(target)] else "wrong"

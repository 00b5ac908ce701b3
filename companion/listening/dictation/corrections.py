"""Corrections in a spoken working: "take away five. No, sorry, plus five"."""

from companion.listening.commands import maths
from companion.listening.commands.maths import OPERATION
from companion.listening.commands.patterns import Words, match, spans
from companion.listening.whisper.words import PAUSES


def split_at_correction(words: Words) -> tuple[Words, Words] | None:
    """What came before the first "sorry" or "no", and what came after it."""
    places = [at for at, word in enumerate(words) if word not in PAUSES]
    for start, end in spans(f"{maths.CORRECTION}+", tuple(words[at] for at in places)):
        after = words[places[end] :] if end < len(places) else ()
        return tuple(words[: places[start - 1] + 1]) if start else (), after
    return None


def corrected(before: Words, after: Words) -> list[Words]:
    """The ways in which the new words can replace the end of the old, the likeliest first.

    They replace as much as they are like: a number a number, an operation the last operation, a step the last step.
    """
    lead = next((end for start, end in spans(f"{maths.FILLER}+", after) if not start), 0)
    new = after[min([lead, *_starts(OPERATION, after)]) :]
    totals = [end for _, end in spans(f"{maths.EQUALS} {maths.NUMBER}", before) if spans(OPERATION, before[end:])]
    step = max(totals, default=0)
    if not new:
        return [before[:step]]
    if match(f"{maths.THING}", new) is not None:
        cuts = _starts(maths.THING, before)[-1:]
    elif 0 in _starts(maths.EQUALS, new):
        cuts = _starts(maths.EQUALS, before)[-1:] or [len(before)]
    elif 0 in _starts(OPERATION, new):
        cuts = [*_starts(OPERATION, before)[-1:], step]
    elif spans(OPERATION, new):
        pauses = [at + 1 for at, word in enumerate(before) if word in PAUSES and spans(OPERATION, before[at:])]
        cuts = [*(cut for cut in pauses[-1:] if cut > step + 1), step]
    else:  # a number and its total
        cuts = _starts(f"{maths.THING} {maths.EQUALS}", before)[-1:] or _starts(maths.THING, before)[-1:]
    return [(*before[:cut], *([","] if cut and cut == step else []), *new) for cut in dict.fromkeys(cuts or [step])]


def _starts(pattern: str, words: Words) -> list[int]:
    return [start for start, _ in spans(pattern, words)]

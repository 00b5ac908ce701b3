"""Blanks out the numbers, bullets and other dressing of a list of steps, keeping everything else in its place."""

import re

_SMALL = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten)"
_NAMED_STEP = re.compile(rf"(\(?from )?\bstep ?{_SMALL}\b(?(1)\)?|(?: ?[:.)]| - )?)")
_NUMBERED = re.compile(r"(?<![^\s;,])(?:(\d{1,2})(?:[.:](?=\s)|\))|\((\d{1,2})\)(?=\s))(?=[ \t]*[\w(\[√])")
_BRACKETED_TOTAL = re.compile(r"(?<![a-z])(?<![a-z] )\((= ?[\d,]+)\)(?=[,;.\n]|$)")
_BULLET = re.compile(r"^[ \t]*(?:[-*>]|[a-h]\))[ \t]", re.MULTILINE)


def without_labels(text: str) -> str:
    if len(text.strip()) > 4 and text.strip().startswith("**") and text.rstrip(". \n").endswith("**"):  # pasted bold
        text = "  ".join(text.replace("**", "  ", 1).rsplit("**", 1))
    text = _BRACKETED_TOTAL.sub(r" \1 ", text)
    text = _NAMED_STEP.sub(lambda label: (" " if label[1] else ";").ljust(len(label[0])), text)
    return _without_numbers(_without_bullets(text))


def _without_bullets(text: str) -> str:
    """Only where every line has one, since a line that starts with a minus sign otherwise goes on from the last."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) < 2 or not all(_BULLET.match(line) for line in lines):
        return text
    return _BULLET.sub(lambda bullet: " " * len(bullet[0]), text)


def _without_numbers(text: str) -> str:
    """Only where the working starts with "1." or "1)", and then only the labels that count on from there."""
    expected = 1
    for label in _NUMBERED.finditer(text):
        before = text[: label.start()].rstrip(" \t")
        if expected == 1 and before.strip():
            break
        is_a_total = before.endswith((*"=+-*/^x", " is", " equals", " makes")) or before.count("(") > before.count(")")
        if int(label[1] or label[2]) == expected and not is_a_total:
            text = text[: label.start()] + ";".ljust(len(label[0])) + text[label.end() :]
            expected += 1
    return text

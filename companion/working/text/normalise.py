"""Typed or pasted text, made plain."""

import re
import reprlib
import unicodedata
from functools import lru_cache

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_KEPT = _SUPERSCRIPTS + "…\u2009\u202f"  # thin spaces group thousands
_LOOK_ALIKES = {
    "-": "−–—‐‑‒―﹣➖˗",
    "*": "×✕✖✗⨉⨯∗⋅·∙⁎хχ",
    "/": "÷∕⁄➗",
    "+": "➕",
    "!": "❗❕ǃ",
    "^": "ˆ↑∧",
    "=": "🟰",
    "→": "⇒⟶⟹➔➜➡↦",
    "'": "’‘ʼ´",
    "\n": "\r\v\f\x85\u2028\u2029",
    " ": '"“”„«»`✓✔✅🎉',
}
_PLAIN = {odd: usual for usual, odds in _LOOK_ALIKES.items() for odd in odds}
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_SMALL = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten)"
_NAMED_STEP = re.compile(rf"(\(?from )?\bstep ?{_SMALL}\b(?(1)\)?|(?: ?[:.)]| - )?)")
_NUMBERED = re.compile(r"(?<![^\s;,])(?:(\d{1,2})(?:[.:](?=\s)|\))|\((\d{1,2})\)(?=\s))(?=[ \t]*[\w(\[√])")
_BRACKETED_TOTAL = re.compile(r"(?<![a-z])(?<![a-z] )\((= ?[\d,]+)\)(?=[,;.\n]|$)")
_BULLET = re.compile(r"^[ \t]*(?:[-*>]|[a-h]\))[ \t]", re.MULTILINE)
_SMILEY = re.compile(r"[:;]'?-?[)dp]+(?!\w)|[:;]'?-?[(/]\s{0,3}$|(?<!\S)(?:=\)|xd|<3|\^_?\^|\\o/|xx+)(?!\S)")


def plain(text: str) -> str:
    """Lower case, with one spelling of each sign, and nothing invisible."""
    return "".join(map(plain_character, text))


@lru_cache(1024)
def plain_character(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character in _KEPT or character in "\n\t":
        return character
    if _is_invisible(character):
        return ""
    if bracket := {"Ps": "(", "Pe": ")"}.get(unicodedata.category(character)):
        return character if character.isascii() else bracket
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith("<fraction>"):
        return f"{unicodedata.numeric(character):.2f}"[1:]
    usual = unicodedata.normalize("NFKC", character).casefold()
    return usual if len(usual) <= 4 else character


def _is_invisible(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return is_variation_selector or character in _BLANKS or unicodedata.category(character) in ("Cf", "Cc")


def quoted(text: object, longest: int = 24) -> str:
    """Enough of what was given to recognise it in a message."""
    text = text if isinstance(text, str) else reprlib.repr(text)
    shown = " ".join(text[: longest * 4].split())
    shown = "".join(character if character.isprintable() else "?" for character in shown)
    return f'"{shown[:longest]}..."' if len(shown) > longest else f'"{shown}"'


def without_dressing(text: str) -> str:
    """Blanks out the numbers and bullets of a list of steps, and smileys. Everything else keeps its place."""
    text = _SMILEY.sub(lambda smiley: "☺".ljust(len(smiley[0])), text).replace("i.e.", "ie  ")
    if "<" not in text:
        text = re.sub("(?<![-=])>", "→", text)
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

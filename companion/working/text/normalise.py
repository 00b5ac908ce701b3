"""Typed or pasted text, made plain."""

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

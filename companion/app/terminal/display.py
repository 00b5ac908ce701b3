"""What the terminal shows: JSON, plain captions for a pipe, or captions above a live countdown."""

import json
import sys

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.rule import Rule
from rich.text import Text

from companion.app.addons import AddOn
from companion.app.json_events import Json
from companion.app.terminal.keys import KEYS, Key, Keys
from companion.referee.state import State
from companion.referee.view import Card, View
from companion.storage.export import printable
from companion.web.address import qr_text

_BAR = 24


class Captions(AddOn):
    def __init__(self, keys: Keys | None = None) -> None:
        self._keys = keys
        self.watches = self.attending = keys is not None

    def tell(self, news: Json) -> None:
        if news["event"] == "warning":
            self._warn(news["message"])
        elif caption := _caption(news):
            self._print(caption)
        if news["event"] == "page" and "code" in news:
            self._print_qr(news["url"])

    def show(self, view: View) -> None:
        if self._keys:
            self._keys.view = view

    def _print(self, caption: str) -> None:
        print(printable(caption), flush=True)

    def _print_qr(self, link: str) -> None:
        print(qr_text(link, sys.stdout.encoding or ""), flush=True)

    def _warn(self, sentence: str) -> None:
        print(sentence, file=sys.stderr, flush=True)


def _caption(news: Json) -> str | None:
    if news["event"] == "heard":
        return f'Heard: "{news["text"]}"'
    if news["event"] == "replay_saved":
        return f"The last seconds are saved in {news['file']}"
    if news["event"] == "page" and "code" in news:
        bare = news["url"].partition("?")[0]
        return f"The table page is at {news['url']}\nOn a phone, scan this, or open {bare} and enter {news['code']}."
    if news["event"] == "page":
        return f"The table page is at {news['url']}"
    return news["text"] if news["event"] == "said" else None


class JsonLines(Captions):
    def tell(self, news: Json) -> None:
        print(json.dumps(news), flush=True)
        if news["event"] == "warning":
            self._warn(news["message"])


class Screen(Captions):
    def __init__(self, console: Console, keys: Keys | None) -> None:
        super().__init__(keys)
        self._console, self.watches = console, True
        self._view: View | None = None
        self._drawn: object = None
        self.live = Live(console=console, auto_refresh=False, transient=True)

    def tell(self, news: Json) -> None:
        super().tell(news)
        if news["event"] == "refused" and self._keys and self._keys.view and self._keys.view.phase == "asleep":
            self._keys.note = news["message"]  # it is not spoken then

    def show(self, view: View) -> None:
        super().show(view)
        self._view = view

    def turn(self, state: State) -> None:
        view, keys, width = self._view, self._keys, self._console.width
        drawn = (view, width, keys and (keys.line, keys.note, keys.helping))
        if view and drawn != self._drawn:
            self._drawn = drawn
            table = [] if keys and keys.helping else _table(view)  # all the keys fill a usual window
            self.live.update(Group(*table, *(_controls(view, keys, width) if keys else ())), refresh=True)

    def _print(self, caption: str) -> None:
        self._console.print(Text(printable(caption)))

    def _print_qr(self, link: str) -> None:
        qr = Text(qr_text(link, self._console.encoding), "bright_white on black")
        qr.highlight_regex("#+", "on bright_white")  # the light squares, where there are no block characters
        self._console.print(qr)

    def _warn(self, sentence: str) -> None:
        self._console.print(Text(sentence, "yellow"))


def _table(view: View) -> list[RenderableType]:
    title = f"Round {view.round_number}{f' of {view.rounds}' if view.rounds else ''}" if view.round_number else ""
    rows: list[RenderableType] = [Rule(title, align="left", style="dim")]
    if view.hand or view.target_cards:
        lit = view.demonstration["places"] if view.demonstration else ()
        target = str(view.target) if view.target else " ".join(card.rank or "?" for card in view.target_cards)
        cards = Text(" ").join(_card(card, place in lit) for place, card in enumerate(view.hand))
        rows.append(Text.assemble("Target ", (target, "bold cyan"), "   ", cards))
    if view.round_id and not view.over:
        rows.append(_countdown(view))
    if view.players:
        declared = {claim.player: f" says {claim.number}" for claim in view.declarations if not view.over}
        players = [
            f"[{n}] {name}: {view.scores[name]}{declared.get(name, '')}" for n, name in enumerate(view.players, 1)
        ]
        rows.append(Text("   ".join(players)))
    if (ear := view.listening) and ear.state != "off":
        state = ("Listening", "green") if ear.state == "listening" else ("Cannot hear", "yellow")
        rows.append(Text.assemble(state, (f'  "{ear.heard}"' if ear.heard else "", "dim"), no_wrap=True))
    deadline = view.deadline
    left = (f" {deadline.left} s", "red" if deadline.warned else "dim") if deadline else ""
    return [*rows, Text.assemble((view.waiting_for, "bold"), left)]


def _card(card: Card, lit: bool) -> Text:
    name = card.rank or "?"
    name += f"={'/'.join(map(str, card.values))}" if name.isalpha() else ""
    return Text(f"<{name}>", "bold black on yellow") if lit else Text(f"[{name}]", "bold")


def _countdown(view: View) -> Text:
    length, left = view.clock.length, view.clock.left
    if length is None or left is None:
        return Text("No clock")
    filled = round(_BAR * left / length)
    colour = "dim" if not view.clock.running else "red" if left <= 10 else "green"
    return Text.assemble((f"{left // 60}:{left % 60:02} ", "bold"), ("#" * filled + "-" * (_BAR - filled), colour))


def _controls(view: View, keys: Keys, width: int) -> list[RenderableType]:
    if keys.line is not None:
        return [
            Text.assemble("> ", keys.line, ("_", "blink")),
            Text(keys.note or "Enter sends it; Esc cancels.", "dim"),
        ]
    if keys.helping:
        others = [Key("1-9", "", "call for that player"), Key("Enter", "", "type a command"), Key("q", "", "quit")]
        return [Columns([_offer(key) for key in (*KEYS, *others)], padding=(0, 2))]
    if keys.note:
        return [Text(keys.note, "yellow")]
    undo = {"undo": f"undo {view.undo['label']}"} if view.undo else {}
    offered = [key._replace(label=undo.get(key.action, key.label)) for key in KEYS if key.action in view.allowed]
    offers, last = [_offer(key) for key in offered], _offer(Key("?", "", "all keys"))
    while offers and sum(len(offer) + 2 for offer in offers) + len(last) > width:
        offers.pop()
    return [Text("  ").join([*offers, last])]


def _offer(key: Key) -> Text:
    return Text.assemble((key.key, "bold cyan"), " ", (key.label, "dim"))

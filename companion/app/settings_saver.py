"""Keeps the settings file in step with what the referee has accepted, so that an undone change is not stored either."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from companion.app.addons import AddOn, Services
from companion.game.house_rules import HOUSE_RULES
from companion.game.players import Handicap, Player, handicap_from
from companion.game.rules import RULE_SETS
from companion.referee.state import Options, State
from companion.storage.settings import PER_GAME


class SettingsSaver(AddOn):
    """It stores only what changes during play, so a flag lasts for one run."""

    watches = False

    def __init__(self, services: Services, opening: State, handicaps: Iterable[str]) -> None:
        self._services, self._saved = services, opening
        self._handicaps = {handicap_from(text)[0].casefold(): text for text in handicaps}  # of absent players too
        self._guests: set[str] = set()  # they joined named players by phone, which will bring them back

    def turn(self, state: State) -> None:
        before = self._saved
        if self._services.inbox or (before.options is state.options and before.roster is state.roster):
            return
        self._saved = state
        if before.offered and before.offered.game_id == state.game_id:  # to take up a saved game chooses nothing
            before = before.offered
        changes = self._change_of_players(before, state)
        games: dict[str, dict[str, Any]] = {}
        if not (before.options.deals or state.options.deals):  # those bring their own rules
            changes |= _difference(_shared(before.options), _shared(state.options))
            games = {game: _difference(_own(before.options, game), _own(state.options, game)) for game in RULE_SETS}
        if "rules" in changes or any(games.values()):
            self._services.remember(games, **changes)
        elif changes:
            self._services.remember(**changes)

    def _change_of_players(self, before: State, state: State) -> dict[str, Any]:
        known, handicaps = {one.id: one for one in before.roster.players}, dict(self._handicaps)
        if before.roster.fixed:
            self._guests |= set(state.on_phones) - known.keys()
        for player in state.roster.players:
            on_joining = dict(before.roster.handicaps).get(player.name.casefold(), Handicap())
            old = known.get(player.id) or replace(player, handicap=on_joining)
            if (old.name, old.handicap) != (player.name, player.handicap):
                self._handicaps.pop(old.name.casefold(), None)
                if player.handicap != Handicap():
                    self._handicaps[player.name.casefold()] = _handicap_text(player)
        changes = {"handicaps": list(self._handicaps.values()) or None} if self._handicaps != handicaps else {}
        if self._regulars(before) != self._regulars(state):
            changes["players"] = self._regulars(state) or None
        return changes

    def _regulars(self, state: State) -> list[str]:
        """At a table that is open to anyone there are none."""
        return [one.name for one in state.roster.playing if state.roster.fixed and one.id not in self._guests]


def _shared(options: Options) -> dict[str, Any]:
    return {"rules": options.game.name} | {key: getattr(options.house, key) for key in HOUSE_RULES.keys() - PER_GAME}


def _own(options: Options, game: str) -> dict[str, Any]:
    house = options.house if game == options.game.name else options.other_games.get(game)
    return {key: getattr(house, key, None) for key in PER_GAME}


def _difference(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if value != before[key]}


def _handicap_text(player: Player) -> str:
    has = player.handicap
    return f"{player.name}: head start {has.head_start}, allowance {has.allowance}, extra time {has.extra_time}"

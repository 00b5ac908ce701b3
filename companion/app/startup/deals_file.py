"""The prepared rounds of `play --deals`, which must all be of one game."""

import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

from companion.game.cards import target_of
from companion.game.errors import BadInputError
from companion.game.house_rules import HouseRules
from companion.game.rules import RuleSet, rules_named
from companion.solver import DealtRound
from companion.working.round_files import Line, read_lines
from companion.working.round_text import card_from, hand_from, target_from

MOST_ROUNDS = 1000


def prepared_rounds(path: Path, usual: RuleSet) -> tuple[DealtRound, ...]:
    """The first round settles the game and its sizes. Where it names no game, that is the `usual` one."""
    lines = list(islice(read_lines(str(path), lambda warning: print(warning, file=sys.stderr)), MOST_ROUNDS + 1))
    if not lines:
        raise BadInputError(f"{path} holds no round; write some with `companion deal --count 5 --json`.")
    if len(lines) > MOST_ROUNDS:
        raise BadInputError(f"{path} is too long; it may hold {MOST_ROUNDS:,} rounds.")
    rounds, game = [], None
    for line in lines:
        try:
            game = game or _game_of(line, usual)
            rounds.append(_dealt(line, game))
        except BadInputError as error:
            raise BadInputError(f"{line} of {path} cannot be played. {error}") from None
    return tuple(rounds)


def _game_of(line: Line, usual: RuleSet) -> RuleSet:
    named = rules_named(line.text("rules", usual.name))
    rules = usual if named.name == usual.name else named
    if not rules.dealt_on_table:
        return rules
    target, hand = target_from(line.needed("target"), rules), hand_from(line.needed("hand"), rules)
    return HouseRules(target_cards=len(str(target)), hand_size=len(hand)).applied_to(rules)


def _dealt(line: Line, game: RuleSet) -> DealtRound:
    """The target or the hand may have been edited since `deal` wrote the line, and its other fields left behind."""
    if rules_named(line.text("rules", game.name)).name != game.name:
        raise BadInputError(f"It is not for the {game.title}, as the first round is.")
    round = replace(line, content={**line.fields, "target_cards": None, "hand_size": None}).round(game)
    cards = tuple(card_from(card) or "" for card in line.text("target_cards", "").split())
    spelled = all(cards) and len(cards) == game.target_size > 0 and target_of(cards) == round.target
    return DealtRound(round, cards if spelled else ())

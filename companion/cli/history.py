"""`companion history`: past games, round by round."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.output import JsonFlag, write_json
from companion.english import counted, listed
from companion.game.errors import BadInputError
from companion.storage.export import game_json, games_csv, started_at
from companion.storage.records import PastGame, PastRound, VerdictRecord

_GAME_NAMES = {"cards": "the card game", "tv": "the TV game"}


def history(
    game: Annotated[int | None, typer.Argument(help="Show only this game.", metavar="GAME", show_default=False)] = None,
    csv: Annotated[
        Path | None, typer.Option(help="Save as a spreadsheet; - is standard output.", metavar="FILE")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show past games: each round with its picture, working and verdict."""
    from companion.storage.history_reader import past_games

    if csv == Path("-") and as_json:
        raise BadInputError("CSV and JSON cannot share standard output; give --csv a file name.")
    games = _chosen(past_games(), game)
    if csv:
        _export(games, csv)
    if as_json:
        for past in games:
            write_json(game_json(past))
    elif not csv:
        texts = ["\n".join(map(_printable, _game_lines(past))) for past in games]
        print("\n\n".join(texts) or "No game has been played yet; start one with `companion play`.")
    elif csv != Path("-"):
        print(f"Saved {counted(len(games), 'game')} in {csv}.")


def _chosen(games: list[PastGame], number: int | None) -> list[PastGame]:
    if number is None:
        return games
    if not 1 <= number <= len(games):
        raise BadInputError(f"There is no game {number}; the history has {counted(len(games), 'game')}.")
    return [games[number - 1]]


def _export(games: Sequence[PastGame], path: Path) -> None:
    if path == Path("-"):
        sys.stdout.buffer.write(games_csv(games))
        return
    try:
        if path.is_file() and path.suffix.lower() != ".csv" and path.stat().st_size:
            raise BadInputError(f"{path} is already there and is not a .csv file; choose another name.")
        path.write_bytes(games_csv(games))
    except OSError as error:
        raise BadInputError(
            f"{path} cannot be written ({error.strerror}); close it, or choose another place."
        ) from None


def _game_lines(game: PastGame) -> Iterator[str]:
    yield f"Game {game.number}, {started_at(game):%a %d %b %Y at %H:%M}: {_GAME_NAMES.get(game.rules, game.rules)}"
    for round in game.rounds:
        yield from _round_lines(round)
    scores = ", ".join(f"{player} {score}" for player, score in game.scores.items())
    outcome = _won_by(game.winners) if game.finished else "Not finished."
    yield f"  Scores: {scores}. {outcome}" if scores else f"  {outcome}"


def _round_lines(round: PastRound) -> Iterator[str]:
    record = round.record
    outcome = _won_by(record.winners) if record.winners or record.answer else ""
    yield f"  Round {record.number}: {record.target} from {' '.join(record.hand)}. {outcome}".rstrip()
    for verdict in round.verdicts:
        yield from _verdict_lines(verdict)
    if record.answer:
        yield f"    Answer: {record.answer}"
    if round.picture:
        yield f"    Picture: {round.picture}"


def _verdict_lines(verdict: VerdictRecord) -> Iterator[str]:
    ruling = ("accepted" if verdict.valid else "refused") if verdict.kind == "judged" else verdict.kind
    yield f"    {verdict.player or 'Working'}, {ruling}" + (f": {verdict.working}" if verdict.working else "")
    if verdict.message:
        yield f"      {verdict.message}"


def _won_by(winners: Sequence[str]) -> str:
    return f"Won by {listed(winners)}." if winners else "No winner."


def _printable(line: str) -> str:
    """Names and working are typed by anyone at the table, and must not steer the terminal."""
    return "".join(
        " " if ord(letter) < 32 or 127 <= ord(letter) < 160 else letter for letter in "; ".join(line.splitlines())
    )

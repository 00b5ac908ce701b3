"""`companion history`: past games, round by round, and the progress of practice."""

import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import JsonFlag
from companion.cli.output import complain, write_json
from companion.english import counted, listed
from companion.game.errors import BadInputError
from companion.game.rules import RULE_SETS
from companion.storage import export, practice
from companion.storage.history_reader import game_count, past_games
from companion.storage.home import write_atomically
from companion.storage.records import PastGame, PastRound, Progress, RoundRecord, VerdictRecord


def history(
    game: Annotated[int | None, typer.Argument(help="Show only this game.", metavar="GAME", show_default=False)] = None,
    csv: Annotated[
        Path | None, typer.Option(help="Save as a spreadsheet; - is standard output.", metavar="FILE")
    ] = None,
    progress: Annotated[bool, typer.Option("--progress", help="Show practice by the week, in place of games.")] = False,
    as_json: JsonFlag = False,
) -> None:
    if csv == Path("-") and as_json:
        raise BadInputError("CSV and JSON cannot share standard output; give --csv a file name.")
    if progress and game is not None:
        raise BadInputError("Progress covers every game; leave out the game's number.")
    _show_progress(csv, as_json) if progress else _show_games(game, csv, as_json)


def _show_games(number: int | None, csv: Path | None, as_json: bool) -> None:
    if number is not None and not 1 <= number <= (count := game_count()):
        raise BadInputError(f"There is no game {number}; the history has {counted(count, 'game')}.")
    games = past_games(complain) if number is None else past_games(complain, before=number + 1, most=1)
    if csv:
        _save(export.games_csv(games), csv, None if as_json else counted(len(games), "game"))
    if as_json:
        for game in games:
            write_json(export.game_json(game))
    elif not csv:
        _print([_game_lines(game) for game in games], "No game has been played yet; start one with `companion play`.")


def _show_progress(csv: Path | None, as_json: bool) -> None:
    everyone = practice.progress()
    if csv:
        _save(export.progress_csv(everyone), csv, None if as_json else "the progress")
    if as_json:
        for series in everyone:
            write_json(export.progress_json(series))
    elif not csv:
        _print(list(map(_progress_lines, everyone)), "Nobody has practised yet; start with `companion practice`.")


def _save(content: bytes, path: Path, what: str | None) -> None:
    if path == Path("-"):
        sys.stdout.buffer.write(content)
        return
    try:
        if path.is_file() and path.suffix.lower() != ".csv" and path.stat().st_size:
            raise BadInputError(f"{path} is already there and is not a .csv file; choose another name.")
        path.write_bytes(content) if path.exists() and not path.is_file() else _replace(path.resolve(), content)
    except OSError as error:
        raise BadInputError(
            f"{path} cannot be written ({error.strerror}); close it, make room, or choose another place."
        ) from None
    if what:
        print(f"Saved {what} in {path}.")


def _replace(path: Path, content: bytes) -> None:
    """A full disk leaves the earlier export as it was."""
    path.open("ab").close()  # fails as a plain write would, and gives a new file the usual permissions
    before = path.stat()
    try:
        write_atomically(path, content, stat.S_IMODE(before.st_mode))
    except OSError:
        if not before.st_size:
            path.unlink()
        raise


def _print(paragraphs: Sequence[Iterator[str]], if_none: str) -> None:
    texts = ("\n".join(export.printable("; ".join(line.splitlines())) for line in lines) for lines in paragraphs)
    print("\n\n".join(texts) or if_none)


def _game_name(rules: str) -> str:
    return f"the {RULE_SETS[rules].title}" if rules in RULE_SETS else rules


def _game_lines(game: PastGame) -> Iterator[str]:
    started = export.started_at(game)
    when = f", {started:%a %d %b %Y at %H:%M}" if started else ""
    yield f"Game {game.number}{when}: {'practice at ' * game.practice}{_game_name(game.rules)}"
    if in_force := export.house_rules_text(game.rounds[0].record.house_rules if game.rounds else None):
        yield f"  House rules: {in_force}."
    if handicaps := export.handicaps_text(game):
        yield f"  Handicaps: {handicaps}."
    for round in game.rounds:
        if (house_rules := export.house_rules_text(round.record.house_rules)) != in_force:
            in_force = house_rules
            yield f"  House rules from here on: {house_rules or 'none'}."
        yield from _round_lines(round)
    left = [player.name for player in game.roster if player.left]
    scores = ", ".join(f"{name} {score}" + " (left)" * (name in left) for name, score in game.scores.items())
    ending = [f"Scores: {scores}."] if scores else []
    if game.total is not None:
        ending.append(f"{'With no name' if scores else 'Total'}: {counted(game.total, 'point')}.")
    if not game.finished:
        ending.append("Not finished.")
    elif scores:
        ending.append(f"Won by {listed(game.winners)}." if game.winners else "No winner.")
    yield f"  {' '.join(ending)}".rstrip()


def _round_lines(round: PastRound) -> Iterator[str]:
    record = round.record
    yield f"  Round {record.number}: {record.target} from {' '.join(record.hand)}. {_outcome(record)}".rstrip()
    if record.declarations:
        yield f"    Declared: {export.by_player(record.declarations)}"
    for verdict in round.verdicts:
        yield from _verdict_lines(verdict)
    if record.answer:
        yield f"    {f'Closest possible, {record.distance} away' if record.distance else 'Answer'}: {record.answer}"
    if round.picture:
        yield f"    Picture: {round.picture}"


def _outcome(record: RoundRecord) -> str:
    if not record.won:
        return "No winner." if record.answer else ""
    won = f"Won by {listed(record.winners)}" if record.winners else "Won"
    if set(record.points.values()) <= {1}:
        return f"{won}."
    if list(record.points) == (list(record.winners) or [""]) and len(set(record.points.values())) == 1:
        return f"{won}, for {counted(max(record.points.values()), 'point')}{' each' * (len(record.points) > 1)}."
    return f"{won}. Points: {export.by_player(list(record.points.items()))}."


def _verdict_lines(verdict: VerdictRecord) -> Iterator[str]:
    ruling = ("accepted" if verdict.valid else "refused") if verdict.kind == "judged" else verdict.kind
    subject = verdict.player or ("Round" if verdict.kind in ("given", "taken") else "Working")
    yield f"    {subject}, {ruling.replace('_', ' ')}" + (f": {verdict.working}" if verdict.working else "")
    if verdict.message:
        yield f"      {verdict.message}"


def _progress_lines(progress: Progress) -> Iterator[str]:
    yield f"{progress.player or 'Practice'}, at {_game_name(progress.rules)}"
    for week in progress.weeks:
        time = "" if week.seconds is None else f", in {counted(round(week.seconds), 'second')} on average"
        yield f"  Week of {week.monday:%d %b %Y}: solved {week.solved} of {counted(week.played, 'round')}{time}."

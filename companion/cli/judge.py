"""`companion judge`: rules on a player's working."""

from pathlib import Path
from typing import Annotated

import typer

from companion import working as judging
from companion.cli.options import RULES, BatchOption, JsonFlag, Line, ModelOption, chosen_rules, run_batch, with_flags
from companion.cli.output import Status, complain, write_json
from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.wording.reasons import message, worded
from companion.working.round_text import pack_warning, round_from


@with_flags(["operations", "target_cards", "hand_size", "strict_powers"])
def judge(
    working: Annotated[
        list[str] | None, typer.Argument(metavar="WORKING", help='In quotes: "6! = 720, plus the jack is 725".')
    ] = None,
    target: Annotated[str | None, typer.Option(help='A number, or its cards: 967 or "9 6 7".')] = None,
    hand: Annotated[str | None, typer.Option(help='The cards or tiles: "J J 6 8 Q 10 10".')] = None,
    rules: Annotated[str, RULES] = "cards",
    audio: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Judge a recording of the working: WAV, FLAC or MP3.")
    ] = None,
    listen_model: ModelOption = None,
    batch: BatchOption = None,
    as_json: JsonFlag = False,
    **house: object,
) -> None:
    """Rule on a working, written or in words."""
    rule_set = chosen_rules(rules, **house)
    _refuse_unknown_options(working or [])

    def answer(line: Line) -> Status:
        verdict = judging.judge(line.round(rule_set), line.text("working"))
        return _report(verdict, as_json, f"Line {line.number}: ")

    if audio and (working or batch is not None):
        raise BadInputError("With --audio the recording is the working; leave out the written working and --batch.")
    if batch is not None:
        if working or target or hand:
            raise BadInputError("With --batch each line gives its own target, hand and working; leave them out here.")
        raise typer.Exit(run_batch(batch, as_json, answer))
    if target is None or hand is None or not (working or audio):
        raise BadInputError('Give --target, --hand and the working, as in --target 967 --hand "J J 6 8 Q 10 10" "6!".')
    round = round_from(target, hand, rule_set)
    if warning := pack_warning(round):
        complain(warning)
    if audio:
        raise typer.Exit(_judge_recording(audio, listen_model, round, as_json))
    raise typer.Exit(_report(judging.judge(round, " ".join(working or [])), as_json))


def _judge_recording(file: Path, own_model: Path | None, round: Round, as_json: bool) -> Status:
    from companion.listening.whisper import download
    from companion.storage.home import home
    from companion.storage.settings import load_settings

    download.check_installed()
    from companion.listening.audio.files import load_recording
    from companion.listening.dictation.recordings import take_down
    from companion.listening.recogniser import Recogniser

    audio, own = load_recording(file), str(own_model) if own_model else load_settings(complain).listen_model
    recogniser = Recogniser(download.prepared_model(own, home() / "listening", complain))
    verdict, heard = take_down(recogniser, audio, round)
    said = message(verdict) if verdict else f"I hear no {'working' if heard else 'speech'} in that recording."
    verdict = verdict or judging.judge(round, "")
    if as_json:
        write_json({**verdict.to_json(), "message": said, "heard": heard, "confirm": not verdict.valid})
    else:
        print(f'I heard: "{heard}"\n' * bool(heard) + said, flush=True)
    return Status.DONE if verdict.valid else Status.NO


def _refuse_unknown_options(words: list[str]) -> None:
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise BadInputError(f"There is no option {word[:40]}; see companion judge --help.")


def _report(verdict: judging.Verdict, as_json: bool, label: str = "") -> Status:
    if as_json:
        write_json(worded(verdict).to_json())
    else:
        print(label + message(verdict), flush=True)
    return Status.DONE if verdict.valid else Status.NO

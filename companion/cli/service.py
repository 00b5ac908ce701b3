"""`companion service`: the game from boot, on a computer with no screen."""

import getpass
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion import service
from companion.app.terminal.keyboard import has_keyboard
from companion.cli.options import JsonFlag, ModelOption
from companion.cli.output import Status, complain, write_json
from companion.downloads import progress_bar
from companion.game.errors import BadInputError
from companion.listening.whisper.download import prepared_model
from companion.speaking import natural_voice, voices
from companion.storage.home import home
from companion.storage.settings import load_settings, remember


def install(
    listen: Annotated[bool, typer.Option(help="Hear calls and working.")] = True,
    listen_model: ModelOption = None,
    natural_voice: Annotated[bool | None, typer.Option(help="A more natural voice; it asks if not told.")] = None,
    as_json: JsonFlag = False,
) -> None:
    service.check_available()
    text = service.unit_text(Path(sys.executable), home().absolute())
    listening = _prepare_listening(listen, listen_model)
    natural = _prepare_voice(natural_voice, may_ask=not as_json)
    service.install(text)
    at_boot = service.linger()
    if as_json:
        choices = {"listening": listening, "natural_voice": natural}
        write_json({"installed": True, "unit": str(service.unit_path()), "at_boot": at_boot, **choices})
    else:
        print(f"The companion is starting{', and will start at every boot' * at_boot}. It will say how to join.")
        print(f"For its captions and the page's QR code, run: journalctl --user-unit {service.NAME} --output cat")
    if not at_boot:
        complain(f"It will not start until you log in; run `sudo loginctl enable-linger {getpass.getuser()}`.")
        raise typer.Exit(Status.NO)


def uninstall(as_json: JsonFlag = False) -> None:
    service.check_available()
    removed = service.uninstall()
    if as_json:
        write_json({"installed": False, "removed": removed})
    else:
        print("The service is stopped and removed." if removed else "The service is not installed.")


def run(as_json: JsonFlag = False) -> None:
    from companion.app.page import page_plugs
    from companion.app.startup import start
    from companion.app.startup.new_or_resume import Request

    listen = load_settings(lambda _: None).listen is not False
    request = Request({"listen": listen}, as_json=as_json, lan=True, unattended=True)
    start.play(request, page_plugs(request))


def _prepare_voice(wanted: bool | None, *, may_ask: bool) -> bool:
    """Whether the service will have a natural voice."""
    if natural_voice.is_ready(load_settings(lambda _: None).voice, home() / "voices"):
        if wanted is False:
            remember(complain, voice=None)
        return wanted is not False
    if wanted is None and may_ask and has_keyboard():
        offer = f"Shall I speak in a more natural voice? I would fetch {natural_voice.MEGABYTES} MB, once."
        wanted = typer.confirm(offer, err=True)
    if not wanted:
        return False
    try:
        with progress_bar() as progress:
            natural_voice.prepare(home() / "voices", progress)
    except BadInputError as error:
        complain(f"{error} I will use the usual voice.")
        return False
    remember(complain, voice=voices.NATURAL)
    return True


def _prepare_listening(listen: bool, own_model: Path | None) -> bool:
    """The model is fetched now, since at boot there may be no network. The game does not need it."""
    own = str(own_model.expanduser().absolute()) if own_model else load_settings(complain).listen_model
    remember(complain, listen=listen)
    if not listen:
        return False
    try:
        prepared_model(own, home() / "listening", complain)
    except BadInputError as error:
        complain(f"The service will play without listening. {error}")
        return False
    remember(complain, listen_model=own)
    return True

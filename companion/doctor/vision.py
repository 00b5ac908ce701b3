"""The cameras, a frame from the one that a game would use, and the card reader on a frame whose cards are known."""

import timeit
from collections import deque
from contextlib import closing, suppress
from statistics import median

import numpy as np

from companion import assets
from companion.camera import listing
from companion.camera.footage import Footage
from companion.camera.frames import Camera, Pixels, as_jpeg
from companion.camera.live import Live
from companion.camera.pi_camera import ribbon_names
from companion.camera.sources import NO_SOURCE, is_local_camera, open_source
from companion.doctor.finding import REINSTALL, Finding, failed, on_this_system, passed, refused, unused
from companion.game.errors import BadInputError
from companion.game.profile import TableProfile
from companion.storage.home import home, write_atomically
from companion.storage.settings import Settings
from companion.vision.cards import networks
from companion.vision.live.watcher import Watcher
from companion.wording.devices import notice_sentence

WARM_UP = 10  # frames, in which a camera finds its exposure
_FEWEST_PIXELS = 640 * 480
_DARK = 40  # grey levels, of the brightest parts
SLOWEST = 1.0  # seconds for a reading; beyond this, cards are laid faster than their order can be seen
_DEMO_ROUND = (967, ["10", "10", "6", "8", "J", "J", "Q"])
_TIMINGS = 5


def list_cameras(settings: Settings) -> Finding:
    if cameras := [_described(camera) for camera in listing.list_cameras()]:
        names = (f"{c['name']}, on the ribbon" if c["index"] is None else f"{c['index']}: {c['name']}" for c in cameras)
        return passed(f"{'; '.join(names)}.", cameras=cameras)
    if not is_local_camera(settings.source):
        return unused("None is plugged in, and this source needs none.")
    fix = on_this_system(
        linux="Plug in a webcam. On a Pi, switch off and check that the ribbon is the right way round.",
        darwin="Plug in a webcam, or use a phone, under Menu, Camera.",
        win32="Plug in a webcam, and check that Device Manager lists it.",
    )
    return failed("no_camera", "There is no camera.", fix, cameras=[])


def _described(camera: Camera) -> dict[str, object]:
    ribbon = camera.kind == "ribbon"
    name = ribbon_names()[camera.index] if ribbon else camera.name
    return {"index": None if ribbon else camera.index, "name": name, "identity": camera.identity}


def take_frame(settings: Settings) -> Finding:
    spec = settings.source or ""
    if spec.lower() == NO_SOURCE:
        return unused("The source is none, so cards are typed or tapped in.")
    if spec.lower() == "phone":
        return unused("The camera is a phone, which sends its picture only during a game.")
    try:
        with closing(open_source(spec)) as source:
            image, camera = _settled_frame(source), source.camera if isinstance(source, Live) else None
            passed_over = [notice_sentence(one) for one in source.notices() if one.kind == "passed_over"]
    except BadInputError as error:
        return refused("no_frame", str(error), "Choose another camera.")
    if image is None:
        return failed("no_frame", "The camera opened, and then gave no picture.", "Try another USB socket or cable.")
    height, width = image.shape[:2]
    file = _saved(image)
    facts = {"width": width, "height": height, "file": file, "camera": camera and camera.name}
    seen = f"{width}x{height}" + (f" from {camera.name}" if camera else "") + (f", saved in {file}" if file else "")
    if passed_over:
        fix = "Plug it in, close any program that is using it, or choose another under Menu, Camera."
        return failed("camera_passed_over", f"{passed_over[0]} Instead I have {seen}.", fix, **facts)
    if np.percentile(image[::8, ::8], 99) < _DARK:
        fix = "Uncover the lens, add light, or choose another camera."
        return failed("too_dark", f"The picture is dark: {seen}.", fix, **facts)
    if width * height < _FEWEST_PIXELS:
        return failed("too_small", f"The picture is small: {seen}.", "Use a camera that gives 1280x720.", **facts)
    return passed(f"{seen}.", **facts)


def _settled_frame(source: Footage | Live) -> Pixels | None:
    if isinstance(source, Footage):
        return next((frame.image for frame in source.frames()), None)
    image = None
    for _ in range(WARM_UP):
        if not (frame := source.take(3)):
            break
        image = frame.image
    return image


def _saved(image: Pixels) -> str | None:
    with suppress(OSError):  # the check of the settings reports the disk's trouble
        write_atomically(path := home() / "doctor.jpg", as_jpeg(image, 90))
        return str(path)
    return None


def check_models(_: Settings) -> Finding:
    try:
        networks.warm_up()
        deal = Watcher(TableProfile()).look_once(_dealt_table()).deal
    except ImportError:
        raise  # the runner knows what a library needs on each system
    except Exception as error:  # onnxruntime's errors share no class
        return failed("bad_model", f"The card models cannot be run ({' '.join(str(error).split())[:200]}).", REINSTALL)
    if deal is None or (deal.target, sorted(str(card.rank) for card in deal.hand_cards)) != _DEMO_ROUND:
        return failed("bad_model", "The card models misread the demo's deal.", REINSTALL)
    return passed("They read all ten cards of the demo's deal.")


def check_speed(_: Settings) -> Finding:
    watcher, image = Watcher(TableProfile()), _dealt_table()
    timings = timeit.repeat(lambda: watcher.look_once(image), number=1, repeat=1 + _TIMINGS)[1:]  # the first is slow
    if (ms := round(1000 * median(timings))) > 1000 * SLOWEST:
        fix = "Close other programs. On a Pi, check the power supply and the cooling. Meanwhile, deal slowly."
        return failed("too_slow", f"Reading a deal takes {ms} ms, so rounds will start late.", fix, ms=ms)
    return passed(f"Reading a deal takes {ms} ms.", ms=ms)


def _dealt_table() -> Pixels:
    demo = open_source(str(assets.demo_video()))
    assert isinstance(demo, Footage)
    return deque(demo.frames(), maxlen=1)[0].image

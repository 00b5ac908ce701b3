"""The card reader, on a frame of the demo whose cards are known."""

import time
from collections import deque
from statistics import median

from companion import assets
from companion.camera.footage import Footage, video_file_reel
from companion.camera.frames import Pixels
from companion.camera.library_logs import hush_opencv
from companion.doctor.finding import REINSTALL, Finding, Wishes, failed, passed
from companion.game.profile import TableProfile
from companion.vision.cards import networks
from companion.vision.live.watcher import Watcher

SLOWEST = 1.0  # seconds for a reading; beyond this, cards are laid faster than their order can be seen
_DEMO_ROUND = (967, ["10", "10", "6", "8", "J", "J", "Q"])
_TIMINGS = 5


def check_models(_: Wishes) -> Finding:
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


def check_speed(_: Wishes) -> Finding:
    watcher, image, seconds = Watcher(TableProfile()), _dealt_table(), []
    watcher.look_once(image)
    for _timing in range(_TIMINGS):
        began = time.perf_counter()
        watcher.look_once(image)
        seconds.append(time.perf_counter() - began)
    ms = round(1000 * median(seconds))
    if median(seconds) > SLOWEST:
        fix = "Close other programs. On a Pi, check the power supply and the cooling. Meanwhile, deal slowly."
        return failed("too_slow", f"Reading a deal takes {ms} ms, so rounds will start late.", fix, ms=ms)
    return passed(f"Reading a deal takes {ms} ms.", ms=ms)


def _dealt_table() -> Pixels:
    hush_opencv()
    (last,) = deque(Footage(video_file_reel(assets.demo_video()), "The demo").frames(), maxlen=1)
    return last.image

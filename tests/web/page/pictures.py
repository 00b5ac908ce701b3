"""Makes the manual's pictures from rendered deals: `python -m tests.web.page.pictures docs/images`."""

import contextlib
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.web.page.fingers import seen
from tests.web.running import SAMPLES, Game, chromium, send_photo, tap, visit

SCREEN, PHONE = (1280, 720), (390, 720)
ANIMATION_SIZE = (800, 450)


def shot(page):
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def in_few_colours(picture):
    return picture.quantize(255, Image.Quantize.MEDIANCUT, kmeans=2, dither=Image.Dither.NONE)


def save(picture, path):
    in_few_colours(picture).save(path, optimize=True)


def a_round(game, page, folder):
    """Gives each frame of the animation, and its milliseconds."""
    send_photo(page, SAMPLES / "deal.jpg")
    expect(page.locator(".mark")).to_have_count(10)
    seen(page, "Target 967")
    save(shot(page), folder / "board.png")
    yield shot(page), 2500
    tap(page, "Reverse or correct")
    save(shot(page), folder / "correcting.png")
    tap(page, "Close")
    tap(page, "Got it! Ann")
    seen(page, "Ann’s working")
    yield shot(page), 1800
    game.act("wait")
    for keys in (["6", "to the power of", "5, the jack"], ["divided by", "8"], ["minus", "5, the jack"]):
        tap(page, *keys)
        yield shot(page), 1100
    tap(page, "Hand it in")
    seen(page, "Round won by")
    yield shot(page), 2200
    tap(page, "Show the answer")
    steps = len(game.view(phase="explaining")["demonstration"]["steps"])
    for _ in range(steps):
        game.act("back")
    for step in range(steps):
        expect(page.locator(".now .badge")).to_have_text(str(step + 1))
        expect(page.locator(".captions")).to_contain_text(page.locator(".now b").inner_text())
        if step == 1:
            save(shot(page), folder / "page.png")
        yield shot(page), 1500 if step < steps - 1 else 3000
        game.act("forward")


def on_a_phone(game, page, folder):
    tap(page, "Ben")
    game.act("deal", target=432, hand="A 4 9 K 3 Q 6")
    seen(page, "Target 432")
    save(shot(page), folder / "buzzer.png")
    tap(page, "Got it!", "9", "times", "6", "times", "8, the queen")
    save(shot(page), folder / "working.png")


def main(folder):
    with chromium() as browser, tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as held:
        game = Game("--lan", "--players", "Ann,Ben,Grandad", "--rate", 165, home=home)
        held.callback(game.stop)
        page = visit(browser, game.link, SCREEN)
        frames, durations = zip(*a_round(game, page, folder), strict=True)
        first, *rest = (in_few_colours(frame.resize(ANIMATION_SIZE, Image.Resampling.BOX)) for frame in frames)
        first.save(folder / "round.gif", save_all=True, append_images=rest, duration=durations, loop=0)
        on_a_phone(game, visit(browser, game.link, PHONE), folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

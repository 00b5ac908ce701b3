"""A slow computer, simulated on a clock that only the readings move."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import assets
from companion.app.inbox import Inbox
from companion.app.table.feeds import CameraFeed, VideoFeed
from companion.app.table.table_reader import Pace, TableReader
from companion.camera.footage import Footage
from companion.camera.frames import Frame
from companion.camera.sources import open_source
from companion.game.profile import TableProfile
from companion.vision.live import watcher

TABLE = np.zeros((9, 16, 3), np.uint8)


def watch_video(frames, table_reader, clock):
    feed = VideoFeed(Footage(iter(frames), "film"), table_reader, Inbox(), clock)
    feed._pace = Pace(table_reader, lambda: clock.t)
    while not feed.ended:
        clock.t = max(clock.t, feed.next_frame_at if clock.t else 0.01)
        feed._catch_up()


def watch_camera(frames, table_reader, clock):
    def take(_):
        clock.t += 1 / 30
        return frames[min(int(clock.t * 30), len(frames) - 1)]

    def wait(seconds):
        clock.t += seconds
        return clock.t > frames[-1].t

    feed = CameraFeed(SimpleNamespace(take=take, camera=None), table_reader, Inbox(), clock)
    feed._pace, feed._stop = Pace(table_reader, lambda: clock.t), SimpleNamespace(wait=wait)
    feed._watch()


@given(st.floats(0.05, 2), st.sampled_from([watch_video, watch_camera]), st.booleans())
def test_any_reading_is_of_a_fresh_frame_and_is_rested_after_unless_the_target_is_being_laid(seconds, watch, laying):
    clock, looks = SimpleNamespace(t=0.0, fast=False), []

    def look(frame, _):
        looks.append((clock.t, frame.t))
        clock.t += seconds

    watch(
        [Frame(TABLE, number / 30) for number in range(600)], SimpleNamespace(look=look, target_to_come=laying), clock
    )
    gaps = np.diff([began for began, _ in looks[:-1]])  # a video's last frame is always read
    wanted = seconds if laying else 1.5 * seconds
    assert wanted - 0.02 <= gaps.min() and gaps.max() <= wanted + 0.15
    assert max(began - taken for began, taken in looks[:-1]) < 0.05


def watch_slowly(monkeypatch, video, seconds):
    """The deals that were seen, the shape of each frame that was read, and the time that it all took."""
    clock, inbox, read = SimpleNamespace(t=0.0, fast=False), Inbox(), []

    def read_cards(image, *search, real=watcher.read_cards):
        clock.t += seconds
        read.append(image.shape)
        return real(image, *search)

    monkeypatch.setattr(watcher, "read_cards", read_cards)
    watch_video(open_source(str(video)).frames(), TableReader(TableProfile(), inbox), clock)
    return [seen.sight.deal for seen in inbox.drain() if seen.sight and seen.sight.deal], read, clock.t


@pytest.mark.parametrize("seconds", [0.3, 1.0])
def test_a_slow_computer_reads_the_same_deal_from_fewer_whole_frames(monkeypatch, seconds):
    deals, read, took = watch_slowly(monkeypatch, assets.demo_video(), seconds)
    assert {(deal.target, tuple(card.rank for card in deal.hand_cards)) for deal in deals} == {
        (967, ("J", "J", "6", "8", "Q", "10", "10"))
    }
    assert set(read) == {(720, 1280, 3)} and len(read) < took / seconds


def test_a_slow_computer_still_sees_the_order_in_which_the_target_is_laid(monkeypatch, shared):
    deals, _, _ = watch_slowly(monkeypatch, shared / "deals" / "facing_the_dealer.mp4", 0.7)
    assert {deal.target for deal in deals} == {582}

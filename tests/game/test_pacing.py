import random

import pytest

from ecsgame.game.pacing import FrameLimiter, Pacer


@pytest.mark.parametrize("frame_rate", [24, 60, 144])
def test_no_tick_is_lost_to_jitter(frame_rate):
    jitter, pacer = random.Random(1), Pacer()
    frames = [1 / frame_rate + jitter.uniform(-0.002, 0.002) for _ in range(60 * frame_rate)]
    assert sum(pacer.ticks_due(seconds, 60) for seconds in frames) == int(sum(frames) * 60)


def test_what_is_left_over_is_the_blend():
    pacer = Pacer()
    assert pacer.ticks_due(2.25 / 60, 60) == 2
    assert pacer.blend == pytest.approx(0.25)


def test_a_stall_is_not_made_up_later():
    pacer = Pacer()
    assert [pacer.ticks_due(seconds, 60) for seconds in (30, 1 / 60)] == [6, 1]


@pytest.mark.parametrize("rate", [60, 144])
def test_without_vsync_frames_keep_to_the_screens_rate_though_timers_wake_late(rate):
    lateness, limiter, now = random.Random(1), FrameLimiter(rate), 100.0
    for _ in range(10 * rate):
        now += limiter.delay(now) + lateness.uniform(0, 0.002) + 0.002
    assert now - 100 == pytest.approx(10, rel=0.015)


def test_with_vsync_no_frame_is_held_back():
    limiter = FrameLimiter(60)
    assert max(limiter.delay(100 + frame / 59.94) for frame in range(600)) <= 0.001

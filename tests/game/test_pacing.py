import random

import pytest

from ecsgame.game.pacing import Pacer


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

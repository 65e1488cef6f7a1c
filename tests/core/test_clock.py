from fractions import Fraction
from random import Random

import pytest

from ecsgame import EcsGameError, Event, World


@pytest.mark.parametrize(
    ("duration", "ticks"),
    [
        (0.5, 30),
        (1 / 60, 1),
        (0.1 + 0.2, 18),
        ("30 ticks", 30),
        (" 1 Tick ", 1),
        ("20 ms", Fraction(6, 5)),
        ("1.5s", 90),
        ("2 min", 7200),
    ],
)
def test_durations_are_exact(duration, ticks):
    assert World().ticks(duration) == ticks


@pytest.mark.parametrize("duration", [-1, float("nan"), float("inf"), "soon", "3 weeks", None, 0, 1e-12])
def test_wrong_periods_are_refused(duration):
    with pytest.raises(EcsGameError):
        World().every(duration, print)


@pytest.mark.parametrize(("period", "calls"), [(0.025, 2400), (0.5, 120), ("5 ms", 12000)])
def test_a_repeating_callback_does_not_drift_in_a_minute(period, calls):
    world, seen = World(systems=[]), []
    world.every(period, lambda: seen.append(world.tick))
    world.step(3600)
    assert (len(seen), seen[-1]) == (calls, 3600)


def test_after_fires_once_and_can_emit_an_event():
    world, seen = World(), []
    world.on("boom", lambda event: seen.append(world.tick))
    world.after("30 ticks", Event("boom"))
    world.step(100)
    assert seen == [30]


def test_a_callback_can_cancel_itself():
    world, seen = World(), []
    handle = world.every("1 ms", lambda: (seen.append(1), handle.cancel()))
    world.step(5)
    assert seen == [1]


def test_a_callback_that_sets_itself_at_once_runs_each_tick():
    world, seen = World(), []

    def again():
        seen.append(world.tick)
        world.after(0, again)

    world.after(0, again)
    world.step(3)
    assert seen == [1, 2, 3]


def test_only_callbacks_that_still_wait_count_toward_the_limit(monkeypatch):
    monkeypatch.setattr("ecsgame.core.clock.MOST_ALARMS", 3)
    world, rung = World(systems=[]), []
    for number in range(3):
        world.after(9, print).cancel()
        world.after("1 tick", lambda number=number: rung.append(number))
    with pytest.raises(EcsGameError, match="limit of 3 waiting"):
        world.after(1, print)
    world.step()
    assert rung == [0, 1, 2]


def test_seconds_become_the_nearest_fraction_of_up_to_a_millionth():
    world, random = World(), Random(0)
    halves = [random.randrange(2**22) / 2 ** random.randint(18, 24) for _ in range(300)]
    for seconds in [
        5e-7,
        5e-324,
        *halves,
        *(random.random() * 10 ** random.randint(-8, 11) for _ in range(900)),
    ]:
        assert world.ticks(seconds) == Fraction(seconds).limit_denominator(10**6) * 60

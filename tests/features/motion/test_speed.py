from dataclasses import astuple
from math import exp

import pytest

from ecsgame import Drag, EcsGameError, Rotation, SpeedLimit, Thrust, Velocity, World
from ecsgame.systems import SpeedSystem, ThrustSystem


@pytest.mark.parametrize(
    ("before", "after"), [((3, 4), (30, 40)), ((-600, 800), (-30, 40)), ((0, 0), (0, 0))]
)
def test_equal_limits_hold_a_constant_speed(before, after):
    world = World(systems=[SpeedSystem()])
    ball = world.spawn(Velocity(*before), SpeedLimit(minimum=50, maximum=50))
    world.step()
    assert astuple(world.get(ball, Velocity)) == pytest.approx(after)


def test_limits_that_cross_are_refused():
    with pytest.raises(EcsGameError, match="below its minimum"):
        SpeedLimit(minimum=2, maximum=1)


@pytest.mark.parametrize("tick_rate", [30, 144])
def test_drag_does_not_depend_on_the_tick_rate(tick_rate):
    world = World(systems=[SpeedSystem()], tick_rate=tick_rate)
    puck = world.spawn(Velocity(100, 0), Drag(2))
    world.step(tick_rate)
    assert world.get(puck, Velocity).x == pytest.approx(100 * exp(-2))


def test_a_rocket_turns_and_thrusts_along_its_nose():
    world = World(systems=[ThrustSystem()])
    ship = world.spawn(Thrust(100, turn_rate=90))
    world.input.press("right")
    world.step(60)
    world.input.release("right")
    world.input.press("up")
    world.step(30)
    assert world.get(ship, Rotation).angle == pytest.approx(90)
    assert astuple(world.get(ship, Velocity)) == pytest.approx((50, 0))

"""An obstacle that the engine moves carries and strikes as one with a Velocity does."""

from math import hypot

import pytest

from ecsgame import Box, Circle, Parent, Position, Rotation, Segment, Velocity, World
from ecsgame.systems import CollisionSystem
from tests.features.physics.scenes import ELASTIC, asleep, body, obstacle, place, speed


def by_velocity(world, platform):
    world.add(platform, Velocity(60, -30))


def as_a_grandchild(world, platform):
    top = world.spawn(Position(0, 0), Velocity(60, 0))
    world.add(platform, Parent(world.spawn(Position(0, 0), Velocity(0, -30), Parent(top))))


def foreseen(world, platform):
    def move(world, dt):
        world.get(platform, Position).x += 1
        world.get(platform, Position).y -= 0.5

    world.add_system(lambda world, dt: world.system(CollisionSystem).foresee(platform, 1, -0.5, 0))
    world.add_system(move, "late")


@pytest.mark.parametrize("drive", [as_a_grandchild, foreseen])
def test_a_platform_carries_a_sleeping_crate_with_no_lag(drive):
    def ride(start):
        world = World(gravity=(0, 1800))
        platform = obstacle(world, Box(200, 10), (0, 5), friction=1)
        crate = body(world, Box(20, 20), (0, -10), friction=1)
        world.step(60)
        assert asleep(world, crate)
        start(world, platform)
        world.step(120)
        return (*place(world, platform), *place(world, crate))

    assert ride(drive) == pytest.approx(ride(by_velocity), abs=0.01)
    assert ride(drive)[2] > 118


def test_the_child_of_a_turning_parent_strikes_with_the_speed_of_its_surface(world):
    bat = obstacle(world, Segment((-20, 0), (20, 0), 2), (60, 0), **ELASTIC)
    world.add(bat, Parent(world.spawn(Position(), Rotation(spin=114.6))))
    ball = body(world, Circle(5), (60, 30), **ELASTIC)
    world.step(30)
    assert hypot(*speed(world, ball)) == pytest.approx(2 * 2 * (60**2 + 30**2 - 7**2) ** 0.5, rel=0.03)

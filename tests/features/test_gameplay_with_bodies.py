from itertools import pairwise
from math import hypot

import pytest

from ecsgame import (
    Body,
    Bounds,
    Box,
    Circle,
    Collider,
    Parent,
    Patrol,
    Position,
    SpeedLimit,
    Tags,
    Velocity,
    World,
    boost,
)


def test_a_patrolling_platform_carries_a_crate():
    world = World(gravity=(0, 900))
    world.spawn(Position(100, 300), Collider(Box(200, 20)), Patrol([(150, -50)], speed=50, mode="once"))
    crate = Position(100, 280)
    world.spawn(crate, Collider(Box(20, 20)), Body())
    world.step(300)
    assert (crate.x, crate.y) == pytest.approx((250, 230), abs=2)


def test_a_ball_keeps_its_speed_whatever_it_hits():
    world, velocity = World(size=(300, 300)), Velocity(300, 400)
    world.spawn(Position(150, 150), Collider(Circle(60)))
    ball = Collider(Circle(8), restitution=0.5)
    world.spawn(Position(20, 20), velocity, ball, Body(), Bounds(), SpeedLimit(minimum=500, maximum=500))
    speeds = []
    world.add_system(lambda world, dt: speeds.append(hypot(velocity.x, velocity.y)), "physics")
    world.step(600)
    after_hits = [speed for before, speed in pairwise(speeds) if before < 499]
    assert len(after_hits) >= 2
    assert after_hits == pytest.approx([500] * len(after_hits))


def test_a_boosted_shape_touches_more_and_then_less():
    world, heard = World(), []
    paddle = world.spawn(Position(100, 100), Collider(Box(100, 20)), Tags("paddle"))
    world.spawn(Position(180, 100), Collider(Circle(5), sensor=True), Tags("coin"))

    def note(contact):
        heard.append(world.tick)

    world.on_contact(begin=note, separate=note, between=("paddle", "coin"))
    world.step(5)
    boost(world, paddle, "Collider.shape", times=(2, 1), duration="10 ticks")
    world.step(20)
    assert heard == [6, 16]


def test_a_child_touches_things_on_the_tick_that_it_gets_there():
    world, heard = World(), []
    ship = world.spawn(Position(0, 0), Velocity(60, 0))
    world.spawn(Parent(ship, offset=(20, 0)), Collider(Circle(5), sensor=True), Tags("shield"))
    world.spawn(Position(39.5, 0), Collider(Circle(5)), Tags("rock"))
    world.on_contact(begin=lambda contact: heard.append(world.tick), between=("shield", "rock"))
    world.step(20)
    assert heard == [10]

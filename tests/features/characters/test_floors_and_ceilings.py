"""Ceilings that are not level, one-way floors, and two floors at once."""

import pytest
from pytest import approx

from ecsgame import Box, Circle, Collider, Jumping, Position, Rotation, Steering, Velocity
from tests.walking import Stage

HERO = Box(24, 48)


@pytest.mark.parametrize("shape", [HERO, Circle(24)], ids=repr)
@pytest.mark.parametrize("degrees", [-10, -5, 5, 10, 30])
def test_it_slides_along_a_tilted_ceiling_and_keeps_running(degrees, shape):
    stage = Stage(Velocity(240, -600), shape=shape)
    stage.world.spawn(Position(0, -90), Collider(Box(800, 20)), Rotation(degrees))
    for _ in range(30):
        stage.world.step()
        assert (stage.velocity.x, stage.character.wall) == (240, 0)
    assert stage.feet[0] == approx(120)


def test_a_ceiling_that_comes_down_to_the_floor_stops_it():
    stage = Stage(Velocity(240, -600), shape=HERO)
    stage.floor()
    stage.world.spawn(Position(0, -90), Collider(Box(800, 20)), Rotation(10))
    assert stage.run(240, 90)[-1] == (approx(168.6, abs=0.5), approx(0), "idle")


@pytest.mark.parametrize("x", [0, 110])
@pytest.mark.parametrize("height", [60, 200])
@pytest.mark.parametrize("raised", [False, True])
def test_it_stays_on_a_one_way_floor_as_it_grows(height, x, raised):
    stage = Stage(shape=HERO, feet=(x, 0))
    stage.block(-100, 0, 100, 4, one_way=True)
    stage.world.step(2)
    stage.world.get(stage.hero, Collider).shape = Box(24, height)
    stage.position.y -= raised * (height - 48) / 2
    for _ in range(10):
        stage.world.step()
        assert (*stage.position, stage.character.grounded) == (x, approx(-height / 2), True)


def test_put_below_the_top_of_a_one_way_floor_it_falls():
    stage = Stage(shape=HERO)
    stage.floor(one_way=True)
    stage.world.step(2)
    stage.position.y += 6
    assert stage.run(0, 10)[-1][2] == "fall"


@pytest.mark.parametrize("wait", [0, 3])
@pytest.mark.parametrize("speed", [30, 120, 600])
def test_it_drops_from_the_top_of_a_ladder(speed, wait):
    stage = Stage(shape=HERO)
    stage.block(-20, 0, 20, 10, one_way=True)
    stage.world.step(2)
    stage.character.gravity_scale = 0
    stage.velocity.y = speed
    assert stage.run(0, 5)[-1][1] == approx(0)
    stage.character.drop()
    stage.run(0, wait)
    stage.velocity.y = speed
    assert stage.run(0, 60)[-1][1] == approx(speed, abs=0.1)


def test_the_drop_input_takes_it_down_a_ladder_but_not_through_the_ground():
    stage = Stage(Steering(120), Jumping(), shape=HERO, gravity_scale=0)
    stage.block(-20, 0, 20, 10, one_way=True)
    stage.block(-20, 100, 20, 110)
    stage.input.press("down")
    stage.world.step(60)
    assert stage.feet[1] == approx(100)


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("start", [-100, 0])
@pytest.mark.parametrize("floor_first", [False, True])
def test_a_platform_that_passes_at_floor_level_leaves_it_be(floor_first, start, one_way):
    stage = Stage(shape=HERO)
    spawns = [
        stage.floor,
        lambda: stage.block(start - 30, 0, start + 30, 8, Velocity(120, 0), one_way=one_way),
    ]
    for spawn in spawns if floor_first else reversed(spawns):
        spawn()
    assert stage.run(0, 120) == [(0, approx(0), "idle")] * 120


@pytest.mark.parametrize("floor_first", [False, True])
def test_a_rider_stays_with_its_platform_over_a_floor_at_the_same_level(floor_first):
    stage = Stage(shape=HERO)
    spawns = [
        lambda: stage.block(50, 0, 90, 8),
        lambda: stage.block(-30, 0, 30, 8, Velocity(120, 0), one_way=True),
    ]
    for spawn in spawns if floor_first else reversed(spawns):
        spawn()
    assert stage.run(0, 120)[-1] == (approx(238), approx(0), "idle")


@pytest.mark.parametrize(("gravity_scale", "top", "end"), [(1, 0, 80), (-1, -88, -80)])
def test_a_conveyor_carries_it(gravity_scale, top, end):
    stage = Stage(shape=HERO, gravity_scale=gravity_scale)
    stage.block(-500, top, 500, top + 40, surface_speed=80)
    stage.world.step()
    assert stage.run(0, 60)[-1] == (approx(end), approx(0), "idle")

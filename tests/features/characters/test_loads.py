"""Characters with something on their heads, in their hands or in their way, on ground that moves."""

import pytest
from pytest import approx

from ecsgame import Body, Box, Character, Circle, Collider, Jumping, Parent, Position, Velocity, World
from tests.walking import Stage


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("speed", [30, 70, 300])
@pytest.mark.parametrize("load", [Body, Character])
def test_a_lift_raises_it_with_what_is_on_its_head(load, speed, one_way):
    stage = Stage()
    lift = stage.floor(Velocity(), one_way=one_way)
    hat = stage.block(-10, -60, 10, -40, load())
    crushed = stage.heard("crushed")
    stage.world.step(5)
    stage.world.get(lift, Velocity).y = -speed
    assert stage.run(0, 120)[-1] == (approx(0, abs=0.1), approx(-2 * speed), "idle")
    assert stage.world.get(hat, Position).y == approx(-2 * speed - 50, abs=speed / 60 + 1)
    assert crushed == []


@pytest.mark.parametrize("load", [Body, Character])
def test_a_wall_pushes_it_with_what_is_beyond_it(load):
    stage = Stage(gravity=0)
    stage.block(-30, -100, -10, 100, Velocity(60, 0))
    other = stage.block(20, -30, 40, -10, load())
    crushed = stage.heard("crushed")
    stage.world.step(120)
    assert (stage.position.x, crushed) == (approx(120), [])
    assert stage.world.get(other, Position).x > 138


def test_it_jumps_with_a_light_crate_on_its_head_and_comes_down():
    stage = Stage(Jumping(100))
    stage.floor()
    stage.block(-10, -60, 10, -40, Body(mass=0.01))
    stage.world.step(60)
    stage.input.press("jump")
    assert 85 < stage.highest(90) < 105
    assert stage.character.grounded


@pytest.mark.parametrize("speed", [-200, 100, 300])
def test_it_shoves_a_crate_as_far_on_a_moving_floor(speed):
    def shoved(speed):
        stage = Stage()
        floor = stage.floor(Velocity(speed, 0))
        crate = stage.block(50, -40, 90, 0, Body(), Velocity(speed, 0))
        stage.run(240, 120)
        return stage.world.get(crate, Position).x - stage.world.get(floor, Position).x

    assert shoved(speed) == approx(shoved(0), abs=10)


def put_elsewhere(stage):
    stage.position.x = -1000


def touch_a_ladder(stage):
    stage.character.gravity_scale = 0
    stage.world.step()
    stage.character.gravity_scale = 1


@pytest.mark.parametrize("interruption", [put_elsewhere, touch_a_ladder])
def test_the_speed_of_its_last_floor_is_forgotten(interruption):
    stage = Stage(Jumping(100))
    stage.floor(Velocity(200, 0))
    stage.world.step(10)
    stage.input.press("jump")
    stage.world.step(5)
    interruption(stage)
    x = stage.position.x
    assert stage.run(0, 10)[-1][0] == x


def test_a_jump_in_the_air_takes_nothing_from_a_lift():
    stage = Stage(Jumping(100, air_jumps=1))
    lift = stage.floor(Velocity(0, -300))
    stage.world.step(10)
    stage.world.despawn(lift)
    stage.world.step(30)
    start = stage.feet[1]
    stage.input.press("jump")
    assert stage.highest(40) + start == approx(100, abs=1)


@pytest.mark.parametrize("mover", [Body, Character])
def test_a_child_never_stops_or_pushes_those_that_carry_it(mover):
    world = World()
    hero = world.spawn(Position(), Velocity(240, 0), Collider(Circle(20)), mover())
    arm = world.spawn(Parent(hero, offset=(25, 0)), Collider(Circle(10)))
    world.spawn(Parent(arm, offset=(-5, 5)), Collider(Box(10, 10)))
    world.step(60)
    assert tuple(world.get(hero, Position)) == approx((240, 0))
    assert f"{hero} is not pushed by {arm}" in world.explain(hero, arm)

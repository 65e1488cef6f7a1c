from math import radians, sin, tan

import pytest
from pytest import approx

from ecsgame import Bounds, Box, Circle, Collider, Position, Segment, Steering
from tests.walking import GRAVITY, Stage

SHAPES = pytest.mark.parametrize("shape", [Box(20, 40), Circle(12), Segment((0, -10), (0, 10), 10)], ids=repr)


def states(trail):
    return {state for _, _, state in trail}


def test_it_falls_as_the_closed_form_says_and_lands_once():
    stage = Stage(feet=(0, -300))
    floor = stage.floor()
    landings = stage.heard("land")
    stage.world.step(30)
    assert stage.feet == approx((0, -300 + GRAVITY / 8))
    assert (stage.character.state, stage.character.grounded) == ("fall", False)
    stage.world.step(200)
    assert stage.feet == approx((0, 0), abs=1e-6)
    assert (stage.character.state, stage.character.floor, stage.velocity.y) == ("idle", floor, 0)
    assert [event.data["speed"] for event in landings] == [approx((2 * GRAVITY * 300) ** 0.5, rel=0.03)]


def test_it_falls_no_faster_than_its_limit():
    stage = Stage(max_fall_speed=300)
    stage.world.step(60)
    assert stage.velocity.y == 300


def test_steering_leaves_its_fall_alone_until_gravity_lets_go():
    stage = Stage(Steering(100))
    stage.input.press("up")
    stage.input.press("right")
    stage.world.step(30)
    assert stage.feet == approx((50, GRAVITY / 8))
    stage.character.gravity_scale = 0
    stage.input.release("right")
    stage.world.step(30)
    assert stage.feet == approx((50, GRAVITY / 8 - 50))


def test_without_a_collider_it_falls_through_everything():
    stage = Stage()
    stage.floor()
    stage.world.step(5)
    stage.world.remove(stage.hero, Collider)
    stage.world.step(30)
    assert (stage.feet[1], stage.character.state) == (approx(GRAVITY / 8), "fall")


def test_reversed_gravity_stands_it_on_the_ceiling():
    stage = Stage(gravity_scale=-1)
    stage.block(-500, -120, 500, -100)
    assert stage.run(100, 60)[-1] == (approx(100), approx(-60), "run")


def test_a_clamped_bottom_edge_is_a_floor():
    stage = Stage(Bounds("clamp"), feet=(100, 500))
    landings = stage.heard("land")
    assert stage.run(60, 60)[-1] == (approx(160), approx(600), "run")
    assert len(landings) == 1


@SHAPES
@pytest.mark.parametrize("speed", [200, -200, 7, 2000])
def test_it_does_not_snag_between_tiles(shape, speed):
    stage = Stage(shape=shape, step_height=0)
    for column in range(-20, 200):
        stage.block(32 * column, 0, 32 * column + 32, 32)
    trail = stage.run(speed, 180)
    assert trail[-1][:2] == approx((3 * speed, 0), abs=1e-6)
    assert states(trail) == {"run"}


def test_it_slides_down_a_wall_of_tiles_that_it_pushes_against():
    stage = Stage(feet=(0, -200))
    for row in range(-10, 10):
        stage.block(10, 32 * row, 42, 32 * row + 32)
    assert stage.run(200, 30)[-1] == (approx(0), approx(-200 + GRAVITY / 8), "fall")
    assert (stage.character.wall, stage.character.facing) == (1, 1)


@pytest.mark.parametrize(("height", "x", "y"), [(0.3, -120, -0.3), (4, -120, -4), (4.5, -40, 0)])
def test_it_walks_up_a_step_no_higher_than_its_step_height(height, x, y):
    stage = Stage()
    stage.floor()
    stage.block(-500, -height, -50, 0)
    trail = stage.run(-120, 60)
    assert trail[-1][:2] == approx((x, y), abs=1e-6)
    assert states(trail) <= {"run", "idle"}
    assert (stage.character.wall, stage.character.facing) == (0 if y else -1, -1)


def test_it_fits_a_tunnel_of_exactly_its_height():
    stage = Stage()
    stage.floor()
    stage.block(50, -80, 150, -40)
    assert stage.run(200, 60)[-1] == (approx(200), approx(0), "run")


@SHAPES
@pytest.mark.parametrize("degrees", [5, 30, 45, 50])
def test_it_does_not_creep_on_a_slope(shape, degrees):
    stage = Stage(shape=shape, feet=(100, -160))
    stage.ramp(0, 200, degrees)
    stage.world.step(40)
    rest = stage.feet
    assert rest[0] == approx(100)
    assert stage.run(0, 200) == [(approx(rest[0]), approx(rest[1]), "idle")] * 200


@SHAPES
@pytest.mark.parametrize("speed", [60, 240, 900])
@pytest.mark.parametrize("degrees", [10, 45])
def test_it_crosses_a_hill_at_full_speed_without_leaving_the_ground(shape, speed, degrees):
    stage = Stage(shape=shape)
    stage.floor()
    stage.ramp(50, 100, degrees)
    stage.ramp(250, -100, degrees)
    trail = stage.run(speed, 300 * 60 // speed)
    assert trail[-1][:2] == approx((300, 0), abs=0.02)
    assert min(y for _, y, _ in trail) == approx(-100 * tan(radians(degrees)), abs=speed / 60)
    assert states(trail) == {"run"}


@SHAPES
def test_a_steeper_slope_is_a_wall(shape):
    stage = Stage(shape=shape, max_slope=40)
    stage.floor()
    stage.ramp(50, 200, 45)
    trail = stage.run(240, 60)
    assert [y for _, y, _ in trail] == approx([0] * 60, abs=1e-6)
    assert trail[-1] == (approx(trail[30][0]), approx(0, abs=1e-6), "idle")
    assert stage.character.wall == 1


@pytest.mark.parametrize("pushing", [0, 300])
def test_it_slides_down_a_steeper_slope_as_on_ice(pushing):
    top = -300 * tan(radians(60))
    stage = Stage(feet=(290, top))
    stage.ramp(0, 400, 60)
    trail = stage.run(pushing, 30)
    assert trail[-1][1] - top == approx(GRAVITY / 8 * sin(radians(60)) ** 2, rel=1e-3)
    assert states(trail) == {"fall"}


@SHAPES
def test_it_stands_in_a_crevice_between_two_steep_slopes(shape):
    stage = Stage(shape=shape, feet=(20, -200))
    stage.ramp(0, 100, 70)
    stage.ramp(0, -100, 60)
    stage.world.step(60)
    assert states(stage.run(0, 30) + stage.run(100, 30)) == {"idle"}


def test_it_walks_off_a_ledge_in_an_arc():
    stage = Stage()
    stage.block(-50, 0, 0, 100)
    stage.block(0, 32, 500, 100)
    trail = stage.run(240, 30)
    assert [state for _, _, state in trail].count("fall") == 11
    assert trail[-1] == (approx(120), approx(32), "run")


def test_a_ceiling_ends_its_rise_but_not_its_run():
    stage = Stage()
    stage.floor()
    stage.block(-500, -80, 500, -60)
    stage.velocity.y = -600
    trail = stage.run(120, 15)
    assert min(y for _, y, _ in trail) == approx(-20)
    assert trail[-1] == (approx(30), approx(0), "run")


def test_spawned_in_the_ground_it_comes_out_on_top():
    stage = Stage(feet=(7, 9))
    for column in (-1, 0):
        stage.block(32 * column, 0, 32 * column + 32, 32)
    assert stage.run(0, 2)[-1] == (approx(7), approx(0), "idle")


def test_it_falls_when_its_floor_goes_or_it_is_put_elsewhere():
    stage = Stage()
    floor = stage.floor()
    stage.world.step(5)
    stage.world.add(stage.hero, Position(300, -220))
    assert states(stage.run(0, 5)) == {"fall"}
    assert stage.run(0, 60)[-1] == (approx(300), approx(0), "idle")
    stage.world.despawn(floor)
    assert states(stage.run(0, 5)) == {"fall"}
    assert stage.character.floor is None

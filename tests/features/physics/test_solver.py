"""Falling, sliding, rolling and stacking."""

import gc
from math import cos, degrees, dist, exp, hypot, radians, sin

import pymunk
import pytest

from ecsgame import (
    Acceleration,
    Body,
    Box,
    Circle,
    Collider,
    Polygon,
    Position,
    Rotation,
    Segment,
    Velocity,
    World,
)
from ecsgame.features.physics.contact_batch import ContactBatch
from tests.features.physics.scenes import asleep, body, floor, obstacle, place, pyramid, speed


def test_a_body_without_a_collider_falls_and_accelerates_on_the_exact_parabola():
    world = World(gravity=(0, 980))
    stone = world.spawn(Body(gravity_scale=0.5), Position(0, 0), Acceleration(10, 0))
    world.step(60)
    assert (*place(world, stone), *speed(world, stone)) == pytest.approx((5, 245, 10, 490))


@pytest.mark.parametrize("tick_rate", [30, 60, 144])
def test_forces_and_damping_do_not_depend_on_the_tick_rate(tick_rate):
    world = World(tick_rate=tick_rate)
    pushed = body(world, Circle(5), mass=2)
    damped = world.spawn(Body(damping=2, spin_damping=1), Velocity(100, 0), Rotation(spin=90))
    for _ in range(tick_rate):
        world.apply_force(pushed, (100, 0))
        world.step()
    assert (speed(world, damped)[0], world.get(damped, Rotation).spin) == pytest.approx(
        (100 * exp(-2), 90 / exp(1))
    )
    world.step(5)
    assert speed(world, pushed) == pytest.approx((50, 0))


@pytest.mark.parametrize(
    ("options", "going", "spin"),
    [
        ({"mass": 4}, 30, 0.9),
        ({"density": 0.01}, 10, 0.3),
        ({"inertia": 600}, 120, 2),
        ({"fixed_rotation": True}, 120, 0),
    ],
)
def test_an_impulse_and_a_force_at_a_point_move_and_turn_by_mass_and_inertia(world, options, going, spin):
    # A 60 by 20 box has 1,000 / 3 of inertia for each unit of mass.
    struck, pushed = (world.spawn(Position(0, y), Collider(Box(60, 20)), Body(**options)) for y in (0, 500))
    world.apply_impulse(struck, (0, 120), at=(10, 0))
    world.apply_force(pushed, (0, 120 * 60), at=(10, 500))
    world.step()
    spin = degrees(spin)
    for entity in (struck, pushed):
        assert (speed(world, entity)[1], world.get(entity, Rotation).spin) == pytest.approx((going, spin))


def test_a_lopsided_body_turns_about_its_centre_of_mass(world):
    bar = world.spawn(Collider(Segment((0, 0), (40, 0), 2)), Body(), Rotation(spin=180))
    world.step(60)
    assert place(world, bar) == pytest.approx((40, 0), abs=1e-6)


def speed_on_slope(shape, friction):
    """After a second on a slope of 30 degrees, here and in pymunk."""
    at = (10 * sin(radians(30)), -10 * cos(radians(30)))
    world = World(gravity=(0, 500))
    obstacle(world, Segment((-900, 0), (900, 0)), angle=30, friction=friction)
    ours = body(world, shape, at, angle=30, friction=friction)
    world.step(60)

    space, theirs = pymunk.Space(), pymunk.Body()
    space.gravity, theirs.position, theirs.angle = (0, 500), at, radians(30)
    end = pymunk.Vec2d(900, 0).rotated_degrees(30)
    slope = pymunk.Segment(space.static_body, -end, end, 0)
    rider = pymunk.Circle(theirs, 10) if shape.radius else pymunk.Poly(theirs, shape.corners)
    slope.friction, rider.friction, rider.mass = 1, friction, 1
    space.add(theirs, slope, rider)
    for _ in range(600):
        space.step(1 / 600)
    return hypot(*speed(world, ours)), theirs.velocity.length


@pytest.mark.parametrize(
    ("shape", "friction", "expected"),
    [
        (Box(40, 20), 0, 250),
        (Box(40, 20), 0.3, 250 - 0.3 * 500 * cos(radians(30))),
        (Box(40, 20), 0.62, 0),
        (Circle(10), 0.8, 250 * 2 / 3),
    ],
    ids=["glides", "slides", "sticks", "rolls"],
)
def test_a_slope_agrees_with_the_closed_form_and_pymunk(shape, friction, expected):
    ours, theirs = speed_on_slope(shape, friction)
    assert ours == pytest.approx(expected, rel=0.005, abs=0.1)
    assert ours == pytest.approx(theirs, rel=0.02, abs=1)


@pytest.mark.parametrize("tile", [Box(32, 32), Segment((-16, -16), (16, -16))])
@pytest.mark.parametrize("going", [200, -200, 37, 1500])
@pytest.mark.parametrize(("shape", "fixed"), [(Box(30, 30), False), (Box(30, 30), True), (Circle(15), False)])
def test_nothing_snags_on_the_seams_of_a_tiled_floor(tile, shape, fixed, going):
    world = World(gravity=(0, 900))
    for column in range(-2, abs(going) // 10 + 3):
        obstacle(world, tile, (32 * column * going / abs(going), 16))
    slider = body(world, shape, (0, -15), (going, 0), fixed=fixed)
    world.step(180)
    assert place(world, slider) == pytest.approx((3 * going, -15), abs=0.2, rel=3e-4)


@pytest.mark.parametrize(("tick_rate", "gravity"), [(20, 900), (30, 2000), (60, 5000)])
def test_nor_where_a_tick_of_free_fall_is_deeper_than_a_lip(tick_rate, gravity):
    world = World(gravity=(0, gravity), tick_rate=tick_rate)
    for column in range(-2, 23):
        obstacle(world, Box(32, 32), (32 * column, 16))
    slider = body(world, Box(30, 30), (0, -15), (200, 0), fixed=True)
    world.step(3 * tick_rate)
    assert place(world, slider) == pytest.approx((600, -15), abs=0.2)


def test_a_step_of_two_pixels_does_stop_a_box():
    world = World(gravity=(0, 900))
    floor(world)
    obstacle(world, Box(40, 4), (120, 0))
    slider = body(world, Box(30, 30), (0, -15), (200, 0), fixed=True)
    world.step(60)
    assert place(world, slider) == pytest.approx((85, -15), abs=0.1)


@pytest.mark.parametrize("sleeping", [True, False])
@pytest.mark.parametrize(("base", "ticks"), [(4, 60), pytest.param(40, 600, marks=pytest.mark.compiled_only)])
def test_a_pyramid_stands_and_sleeps_when_allowed(base, ticks, sleeping):
    world, boxes = pyramid(base, sleeping)
    starts = [place(world, box) for box in boxes]
    for _ in range(ticks // 10):
        world.step(10)
        assert max(dist(start, place(world, box)) for start, box in zip(starts, boxes, strict=True)) < 3
    assert asleep(world, *boxes) == sleeping


@pytest.mark.parametrize("gravity", [200, 980])
@pytest.mark.parametrize("masses", [[1] * 10, [1, 20]], ids=["column of ten", "heavy on light"])
def test_a_stack_is_stable(masses, gravity):
    world = World(gravity=(0, gravity), sleeping=False)
    floor(world, friction=0.6)
    boxes = [
        body(world, Box(20, 20), (0, -10 - 20 * i), mass=it, friction=0.6) for i, it in enumerate(masses)
    ]
    world.step(600)
    for i, box in enumerate(boxes):
        assert dist(place(world, box), (0, -10 - 20 * i)) < 1.5
        assert hypot(*speed(world, box)) < 0.5


@pytest.mark.compiled_only
def test_a_heap_of_dropped_crates_comes_to_sleep_without_overlapping():
    world = World(gravity=(0, 900))
    floor(world, friction=0.6)
    for x in (-150, 150):
        obstacle(world, Box(20, 2000), (x, 0))
    crates = []
    for i in range(40):
        crates.append(body(world, Box(40, 40), (i * 53 % 200 - 100, -500), angle=i * 17, friction=0.6))
        world.step(20)
    world.step(600)
    assert asleep(world, *crates)
    for crate in crates:
        angle = world.get(crate, Rotation).angle
        assert world.overlapping(place(world, crate), Box(38, 38), angle=angle) == [crate]


@pytest.mark.parametrize("velocity", [(40, 0), (0, -40), (30, 40)])
def test_a_moving_platform_carries_a_crate(velocity):
    world = World(gravity=(0, 900))
    platform = obstacle(world, Box(200, 10), (0, 5), velocity, friction=1)
    crate = body(world, Box(20, 20), (0, -10), friction=1)
    world.step(180)
    assert speed(world, crate) == pytest.approx(velocity, abs=0.01)
    assert place(world, crate)[1] == pytest.approx(place(world, platform)[1] - 15, abs=0.1)


@pytest.mark.parametrize(
    "shape", [Segment((-10, 0), (10, 0)), Circle(0), Polygon([(0, 0), (20, 0), (0, -9)])]
)
def test_the_thinnest_shapes_rest_on_a_line(shape):
    world = World(gravity=(0, 900), sleeping=False)
    obstacle(world, Segment((-500, 0), (500, 0)), friction=1)
    thin = body(world, shape, (0, -50), angle=10, friction=1)
    world.step(240)
    assert place(world, thin)[1] == pytest.approx(0, abs=0.2)


def test_a_tray_holds_more_balls_than_the_solver_has_colours():
    world = World(gravity=(0, 500))
    floor(world)
    body(world, Box(800, 10), (0, -5), mass=50)
    balls = [body(world, Circle(4), (10 * i - 350, -14)) for i in range(71)]
    world.step(45)
    assert [place(world, it)[1] for it in balls] == pytest.approx([-14] * 71, abs=0.2)


def test_a_heap_past_the_colours_keeps_its_momentum_and_shares_batches(world):
    gc.collect()
    batches_before = sum(type(it) is ContactBatch for it in gc.get_objects())
    heap = [body(world, Circle(50), (i % 10, i // 10), (i % 7, 0)) for i in range(100)]
    world.step()
    assert len(world.contacts()) == 100 * 99 // 2
    assert sum(speed(world, it)[0] for it in heap) == pytest.approx(sum(i % 7 for i in range(100)))
    assert (
        sum(type(it) is ContactBatch for it in gc.get_objects()) - batches_before < len(world.contacts()) / 8
    )


@pytest.mark.parametrize("belt_first", [True, False])
@pytest.mark.parametrize("surface_speed", [80, -80])
def test_a_surface_speed_carries_a_crate_clockwise(surface_speed, belt_first):
    world = World(gravity=(0, 900))
    spawns = [
        lambda: floor(world, friction=1, surface_speed=surface_speed),
        lambda: body(world, Box(20, 20), (0, -40), friction=1),
    ]
    crate = [spawn() for spawn in spawns[:: 1 if belt_first else -1]][belt_first]
    world.step(90)
    assert speed(world, crate) == pytest.approx((surface_speed, 0), abs=0.01)


@pytest.mark.parametrize("drop", [0, 60])
@pytest.mark.parametrize("lights", [1, 3])
def test_a_mass_of_1000_rests_on_masses_of_1(lights, drop):
    world = World(gravity=(0, 1800))
    ground = floor(world, friction=0.6)
    boxes = [body(world, Box(20, 20), (0, -10 - 20 * i), friction=0.6) for i in range(lights)]
    boxes.append(body(world, Box(20, 20), (0, -10 - 20 * lights - drop), mass=1000, friction=0.6))
    world.step(180)
    assert asleep(world, *boxes)
    for i, box in enumerate(boxes):
        assert place(world, box) == pytest.approx((0, -10 - 20 * i), abs=0.12 * (i + 1))
    assert world.contacts(ground)[0].impulse == pytest.approx((1000 + lights) * 30, rel=0.01)

"""Falling asleep and waking."""

import pytest

from ecsgame import Acceleration, Body, Box, Circle, Collider, Position, Rotation, Velocity, World
from tests.features.physics.scenes import asleep, body, floor, listen, obstacle, place, speed

GROUND, LOWER, UPPER, APART = 1, 2, 3, 4


def write(entity, kind, field, value):
    return lambda world: setattr(world.get(entity, kind), field, value)


@pytest.fixture
def world():
    world = World(gravity=(0, 500))
    floor(world, friction=0.6)
    for at in ((0, -10), (0, -30), (300, -10)):
        body(world, Box(20, 20), at, friction=0.6)
    world.step(90)
    assert asleep(world, LOWER, UPPER, APART)
    return world


@pytest.mark.parametrize(
    "prod",
    [
        write(LOWER, Position, "x", 3),
        write(LOWER, Velocity, "x", 1),
        write(LOWER, Rotation, "spin", 5),
        write(LOWER, Rotation, "angle", 5),
        write(LOWER, Collider, "shape", Box(18, 18)),
        write(LOWER, Collider, "friction", 0),
        write(LOWER, Body, "gravity_scale", -1),
        lambda world: world.add(LOWER, Acceleration(5, 0)),
        lambda world: world.apply_force(LOWER, (1, 0)),
        lambda world: world.apply_impulse(LOWER, (1, 0)),
        lambda world: world.remove(LOWER, Body),
        lambda world: world.remove(LOWER, Collider),
        lambda world: world.despawn(LOWER),
        lambda world: obstacle(world, Circle(5), (14, -10)),
        lambda world: body(world, Circle(5), (16, -10), (-200, 0)),
    ],
)
def test_prodding_a_body_wakes_its_island_and_no_other(world, prod):
    prod(world)
    world.step()
    assert not asleep(world, UPPER)
    assert asleep(world, APART)


@pytest.mark.parametrize(
    "take_support",
    [
        lambda world: world.despawn(GROUND),
        lambda world: world.remove(GROUND, Collider),
        write(GROUND, Position, "y", 500),
        write(GROUND, Collider, "sensor", True),
        write(GROUND, Collider, "category", 0),
        lambda world: world.add(GROUND, Velocity(0, 300)),
    ],
)
def test_sleepers_fall_when_their_support_goes(world, take_support):
    take_support(world)
    world.step(12)
    assert [speed(world, it)[1] for it in (LOWER, UPPER, APART)] == pytest.approx([100] * 3, abs=1)


def test_sleepers_follow_a_change_of_gravity(world):
    world.gravity = (0, -500)
    world.step(12)
    assert speed(world, APART)[1] == pytest.approx(-100, abs=1)


def test_switching_sleep_off_wakes_everything(world):
    world.sleeping = False
    world.step()
    assert not any(asleep(world, it) for it in (LOWER, UPPER, APART))


def test_sleepers_keep_their_contacts_but_are_not_solved(world):
    heard, before = listen(world, ["pre_solve", "post_solve", "separate"]), place(world, UPPER)
    world.step(30)
    assert (heard, len(world.contacts()), place(world, UPPER)) == ([], 3, before)


def test_a_sensor_passes_over_a_sleeper_without_waking_it(world):
    obstacle(world, Circle(3), (250, -15), (120, 0), tag="ghost", sensor=True)
    heard = listen(world, between=("ghost", "body"))
    for _ in range(50):
        world.step()
        assert asleep(world, APART)
    assert [moment for moment, *_ in heard] == ["begin", "separate"]


def test_a_slow_drift_through_empty_space_never_stops():
    world = World()
    drifter = body(world, Circle(5), velocity=(0.5, 0))
    world.step(600)
    assert place(world, drifter)[0] == pytest.approx(5)


def test_a_crate_on_a_slow_lift_stays_awake():
    world = World(gravity=(0, 500))
    obstacle(world, Box(100, 10), (0, 5), (0, -1))
    crate = body(world, Box(20, 20), (0, -10))
    world.step(120)
    assert place(world, crate)[1] == pytest.approx(-12, abs=0.1)
    assert not asleep(world, crate)

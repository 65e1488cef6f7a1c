"""An obstacle that the engine moves carries and strikes as one with a Velocity does."""

from math import hypot

import pytest

from ecsgame import (
    Bounds,
    Box,
    Character,
    Circle,
    Collider,
    FollowPointer,
    Parent,
    Position,
    Rotation,
    Segment,
    Tween,
    Tweens,
    Velocity,
    World,
)
from tests.features.physics.scenes import ELASTIC, asleep, body, obstacle, place, speed


def by_velocity(world, platform):
    world.add(platform, Velocity(60, -30))


def as_a_grandchild(world, platform):
    top = world.spawn(Position(0, 0), Velocity(60, 0))
    world.add(platform, Parent(world.spawn(Position(0, 0), Velocity(0, -30), Parent(top))))


def tweened(world, platform):
    world.add(
        platform, Tweens([Tween("Position.x", to=120, duration=2), Tween("Position.y", by=-60, duration=2)])
    )


def with_a_tweened_parent(world, platform):
    top = world.spawn(Position(0, 0))
    world.add(platform, Parent(top))
    tweened(world, top)


def with_the_pointer(world, platform):
    """It is first put where it is already."""
    world.add(platform, FollowPointer())
    x, y = place(world, platform)
    world.input.move_pointer(x, y)
    world.step()
    start = world.tick

    def point(world, dt):
        gone = world.tick - start + 1
        world.input.move_pointer(x + gone, y - gone / 2)

    world.input.move_pointer(x + 1, y - 0.5)
    world.add_system(point, "late")


DRIVES = [as_a_grandchild, tweened, with_a_tweened_parent, with_the_pointer]


@pytest.mark.parametrize("drive", DRIVES)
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


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("drive", DRIVES)
def test_a_platform_carries_a_character_with_no_lag(drive, one_way):
    world = World(gravity=(0, 1800))
    platform = obstacle(world, Box(200, 10), (0, 5), one_way=one_way)
    hero = world.spawn(Position(0, -24), Collider(Box(24, 48)), Character())
    world.step(2)
    drive(world, platform)
    for tick in range(1, 121):
        world.step()
        assert place(world, hero) == pytest.approx((tick, -24 - tick / 2))
        assert place(world, platform) == pytest.approx((tick, 5 - tick / 2))


@pytest.mark.parametrize("height", range(100, 126, 2))
def test_a_character_lands_on_a_tweened_floor_that_rises_fast(height):
    world = World(gravity=(0, 1800))
    floor = obstacle(world, Box(200, 4), (0, 2), one_way=True)
    world.add(floor, Tween("Position.y", by=-360, duration=1))
    hero = world.spawn(Position(0, -height), Collider(Box(24, 48)), Character())
    world.step(30)
    assert (place(world, hero)[1], world.get(hero, Character).floor) == (pytest.approx(-204), floor)


@pytest.mark.parametrize("drive", DRIVES)
def test_it_strikes_as_one_with_a_velocity_does(drive):
    def strike(start):
        world = World()
        bat = obstacle(world, Box(10, 200), (0, 5), **ELASTIC)
        ball = body(world, Circle(5), (30.5, 0), **ELASTIC)
        start(world, bat)
        world.step(40)
        return (*place(world, ball), *speed(world, ball))

    assert strike(drive) == pytest.approx(strike(by_velocity))
    assert strike(drive)[2] == pytest.approx(120)


def test_a_tweened_turn_strikes(world):
    bat = obstacle(world, Segment((0, 0), (80, 0), 2), (0, 0), **ELASTIC)
    world.add(bat, Rotation(), Tween("Rotation.angle", by=114.6))
    ball = body(world, Circle(5), (60, 30), **ELASTIC)
    world.step(30)
    assert hypot(*speed(world, ball)) == pytest.approx(2 * 2 * (60**2 + 30**2 - 7**2) ** 0.5, rel=0.03)


@pytest.mark.parametrize(
    "options",
    [{"start": 200, "to": 210}, {"to": 200, "duration": 0}, {"by": 200, "duration": 0.2, "repeat": 3}],
)
def test_the_jump_of_a_tween_to_its_start_is_a_teleport(world, options):
    bat = obstacle(world, Box(10, 10), (0, 0))
    world.add(bat, Tween("Position.x", **options))
    world.step(12 * ("repeat" in options))
    ball = body(world, Circle(5), (100, 0))
    world.step()
    assert (place(world, ball), speed(world, ball)) == ((100, 0), (0, 0))


def test_the_first_jump_to_the_pointer_is_a_teleport_even_after_a_restore(world):
    bat, ball = obstacle(world, Box(10, 10), (0, 50)), body(world, Circle(5), (100, 50))
    world.add(bat, FollowPointer())
    world.input.move_pointer(200, 50)
    world.step()
    assert speed(world, ball) == (0, 0)
    world.restore(world.snapshot())
    world.input.move_pointer(90, 50)
    world.step()
    assert speed(world, ball)[0] < -6000


def test_a_platform_that_is_held_at_an_edge_drags_nothing():
    world = World(gravity=(0, 1800))
    platform = obstacle(world, Box(200, 10), (100, 305), friction=1)
    world.add(platform, FollowPointer(axes="x"), Bounds("clamp"))
    crate = body(world, Box(20, 20), (50, 290), friction=1)
    hero = world.spawn(Position(150, 276), Collider(Box(24, 48)), Character())
    for x in [100] + [10] * 60:
        world.input.move_pointer(x, 0)
        world.step()
    assert [place(world, it)[0] for it in (platform, crate, hero)] == pytest.approx([100, 50, 150], abs=0.01)

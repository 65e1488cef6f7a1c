from copy import copy
from random import Random

import pytest

from ecsgame import (
    Body,
    Bounds,
    Box,
    Circle,
    Collider,
    EcsGameError,
    Position,
    Rotation,
    Segment,
    Velocity,
    World,
)
from ecsgame.systems import BoundsSystem, MovementSystem


@pytest.fixture
def world():
    return World(size=(800, 600), systems=[MovementSystem(), BoundsSystem()])


@pytest.mark.parametrize(
    ("mode", "start", "speed", "end", "end_speed"),
    [
        ("bounce", 785, 600, 790, -600),
        ("bounce", 15, -600, 10, 600),
        ("bounce", -50, 600, 10, 600),
        ("clamp", 785, 600, 790, 0),
        ("wrap", 795, 600, 805, 600),
        ("wrap", 805, 600, -5, 600),
        ("wrap", -5, -600, 805, -600),
        ("wrap", -100, 600, -90, 600),
        ("open", 900, 600, 910, 600),
    ],
)
def test_modes_go_by_the_colliders_extent(world, mode, start, speed, end, end_speed):
    ball = world.spawn(Position(start, 300), Velocity(speed, 0), Collider(Circle(10)), Bounds(mode))
    world.step()
    assert (world.get(ball, Position).x, world.get(ball, Velocity).x) == pytest.approx((end, end_speed))


def test_a_fast_mover_stays_inside_at_the_same_speeds(world):
    ball = world.spawn(Position(400, 300), Velocity(3000, 500), Bounds("bounce"))
    position, velocity = world.get(ball, Position), world.get(ball, Velocity)
    for _ in range(600):
        world.step()
        assert 0 <= position.x <= 800 and 0 <= position.y <= 600
        assert (abs(velocity.x), abs(velocity.y)) == (3000, 500)


def test_something_heading_in_is_culled_only_when_it_has_left_again(world):
    rock = world.spawn(
        Position(400, -100), Velocity(0, 60), Collider(Circle(20)), Bounds("despawn", margin=5)
    )
    world.step(725)
    assert world.alive(rock)
    world.step()
    assert not world.alive(rock)


def test_each_edge_can_have_its_own_mode_and_reports_itself(world):
    sides = []
    world.on("edge", lambda event: sides.append(event.data["side"]))
    ball = world.spawn(Position(10, 300), Velocity(-60, -600), Bounds("bounce", bottom="despawn"))
    world.step(100)
    assert (sides, world.alive(ball)) == (["left", "top", "bottom"], False)


@pytest.mark.parametrize(
    ("shape", "angle", "x"),
    [(Box(100, 20), 0, 750), (Box(100, 20), 90, 790), (Segment((0, 0), (40, 0)), 180, 800)],
)
def test_the_extent_turns_with_the_entity(world, shape, angle, x):
    plank = world.spawn(Position(900, 300), Rotation(angle), Collider(shape), Bounds("clamp"))
    world.step()
    assert world.get(plank, Position).x == pytest.approx(x)


def test_a_wrong_mode_is_refused_when_made_or_when_used(world):
    with pytest.raises(EcsGameError, match="Did you mean bounce"):
        Bounds("bonce")
    ball = world.spawn(Position(900, 0), Bounds())
    world.get(ball, Bounds).mode = "bonce"
    with pytest.raises(EcsGameError, match=r"entity 1.*Did you mean bounce"):
        world.step()


def test_options_are_keyword_only():
    with pytest.raises(TypeError):
        Bounds("bounce", "wrap")


def crowd(world, count=2000):
    """Points in the middle of the world, so many that the few at its edges are looked up one by one."""
    return [world.spawn(Position(400, 300), Velocity(1, 1), Bounds("clamp")) for _ in range(count)]


def test_a_crowd_meets_the_edges_alike_whether_or_not_movement_points_them_out():
    def play(between):
        world, random, met = World(size=(4000, 3000)), Random(0), []
        if between:
            world.add_system(lambda world, dt: None, "movement")
        world.on("edge", lambda event: met.append((world.tick, event.entity, event.data["side"])))

        def spawn():
            parts = [Position(random.uniform(0, 4000), random.uniform(0, 3000))]
            parts += [Velocity(random.uniform(-400, 400), 300)] * (random.random() < 0.998)
            parts += [Bounds(random.choice(["bounce", "wrap", "despawn"]))] * (random.random() < 0.99)
            parts += [Collider(Circle(500), sensor=True)] * (random.random() < 0.002)
            world.spawn(*parts, *[Body()] * (random.random() < 0.002))

        for _ in range(3000):
            spawn()
        for _ in range(40):
            spawn()
            world.despawn(random.randrange(1, 3000))
            world.step()
        return met, world.digest()

    met, digest = play(between=False)
    assert len(met) > 100
    assert (met, digest) == play(between=True)


@pytest.mark.parametrize("parts", [[], [Body()], [Velocity(), Collider(Circle(0))]])
def test_in_a_crowd_what_movement_does_not_carry_is_kept_in_bounds_too(parts):
    world = World()
    crowd(world)
    outsider = world.spawn(Position(900, 300), Bounds("clamp"), *map(copy, parts))
    world.step()
    assert world.get(outsider, Position).x == 800


def test_in_a_crowd_what_is_put_outside_after_movement_is_brought_back(world):
    position = world.get(crowd(world)[7], Position)
    world.add_system(lambda world, dt: setattr(position, "x", -5), "movement")
    world.step()
    assert position.x == 0


def test_a_subclass_of_movement_may_put_things_outside():
    class Gusty(MovementSystem):
        def process(self, dt):
            super().process(dt)
            position.x = -5

    world = World(systems=[Gusty(), BoundsSystem()])
    position = world.get(crowd(world)[7], Position)
    world.step()
    assert position.x == 0


def test_a_whole_crowd_may_be_outside_at_once(world):
    entities = crowd(world)
    world.size = (100, 100)
    for _ in range(2):
        world.step()
        assert {tuple(world.get(it, Position)) for it in entities} == {(100, 100)}


def test_a_system_that_calls_movement_may_then_put_things_outside(world):
    def gust(world, dt):
        world.system(MovementSystem).process(dt)
        position.x = -5

    position = world.get(crowd(world)[7], Position)
    world.add_system(gust, "movement")
    world.step()
    assert position.x == 0

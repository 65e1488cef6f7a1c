from itertools import pairwise
from math import cos, hypot, nan, radians, sin, tau
from random import Random

import pytest
from pytest import approx

from ecsgame import (
    Acceleration,
    Box,
    Character,
    Circle,
    Collider,
    EcsGameError,
    Polygon,
    Position,
    Segment,
    Steering,
    Velocity,
    World,
)


def wall(world, start, end, *components, radius=0, **options):
    return world.spawn(Position(), Collider(Segment(start, end, radius), **options), *components)


def player(world, x, y, *components, shape=None, **options):
    collider = Collider(shape or Circle(10), **options)
    entity = world.spawn(Position(x, y), collider, Character(), *components)
    return world.get(entity, Position), world.get(entity, Velocity)


def push(world, velocity, x, y, ticks):
    for _ in range(ticks):
        velocity.x, velocity.y = x, y
        world.step()


def test_in_the_open_it_moves_as_anything_does():
    world = World()
    position, _ = player(world, 0, 0, Steering(100))
    world.input.press("up")
    world.input.press("right")
    world.step(60)
    assert (position.x, position.y) == approx((70.71, -70.71), abs=0.005)


def test_acceleration_acts_on_it():
    world = World()
    _, velocity = player(world, 0, 0, Acceleration(30, 0))
    world.step(60)
    assert velocity.x == approx(30)


@pytest.mark.parametrize("speed", [1, 100, 6000, 1e7])
def test_it_stops_touching_a_hairline_wall_at_any_speed(speed):
    world = World()
    wall(world, (11, -50), (11, 50))
    position, velocity = player(world, 0, 0)
    push(world, velocity, speed, 0, 90)
    assert (position.x, position.y, velocity.x) == approx((1, 0, 0), abs=0.02)


def test_it_slides_along_a_wall_with_the_speed_that_is_left():
    world = World()
    wall(world, (10, -500), (10, 500))
    position, velocity = player(world, 0, 0)
    push(world, velocity, 120, 60, 60)
    assert (position.x, position.y, velocity.x, velocity.y) == approx((0, 60, 0, 60), abs=1e-6)


@pytest.mark.parametrize("shape", [Circle(10), Box(20, 20), Polygon([(10, -10), (10, 10), (-10, 0)])])
def test_it_does_not_catch_between_the_blocks_of_a_wall(shape):
    world = World()
    for row in range(-1, 25):
        world.spawn(Position(26, 32 * row), Collider(Box(32, 32)))
    position, velocity = player(world, 0, 0, shape=shape)
    push(world, velocity, 200, 200, 180)
    assert (position.x, position.y) == approx((0, 600), abs=1e-4)


@pytest.mark.parametrize("aside", [0.5, 5, 9.5])
def test_it_rounds_the_end_of_a_wall(aside):
    world = World()
    wall(world, (50, -aside), (50, -200))
    position, velocity = player(world, 0, 0)
    for _ in range(90):
        push(world, velocity, 120, 0, 1)
        assert hypot(position.x - 50, position.y + aside) > 9.98
    assert position.x > 100
    assert position.y == approx(10 - aside, abs=0.3)


@pytest.mark.parametrize("degrees", [2, 30, 90, 150, 170])
def test_it_comes_to_rest_in_a_corner(degrees):
    world = World()
    half = radians(degrees / 2)
    for side in (-1, 1):
        wall(world, (0, 0), (-2000 * cos(half), side * 2000 * sin(half)))
    rest = -10 / sin(half)
    position, velocity = player(world, rest - 30, 0.2)
    push(world, velocity, 300, 0, 120)
    places = []
    for _ in range(20):
        push(world, velocity, 300, 0, 1)
        places.append((position.x, position.y))
    assert places[0] == approx((rest, 0), abs=0.02 / sin(half))
    assert places == [approx(places[0], abs=1e-3)] * 20


@pytest.mark.parametrize("offset", [-6, 0, 0.001, 9])
@pytest.mark.parametrize("heading", [(0, 1), (0, -1), "away"])
def test_it_can_walk_away_from_a_wall_drawn_across_it(offset, heading):
    world = World()
    position, velocity = player(world, 0, 0)
    world.step()
    wall(world, (offset, -300), (offset, 300), radius=2)
    world.step()
    assert abs(position.x - offset) == approx(12)
    assert offset * (position.x - offset) <= 0
    x, y = ((position.x - offset) / 12, 0) if heading == "away" else heading
    before = position.x
    push(world, velocity, 100 * x, 100 * y, 60)
    assert (position.x - before, position.y) == approx((100 * x, 100 * y), abs=1e-4)


def test_a_wall_drawn_across_it_in_a_corridor_does_not_push_it_through_another():
    world = World()
    for x in (-12, 12, 3):
        wall(world, (x, -100), (x, 100))
    position, velocity = player(world, 0, 0)
    for _ in range(90):
        push(world, velocity, 0, 120, 1)
        assert -12 < position.x < 3 or position.y > 100
    assert position.y > 150


def crosses(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def distance(point, start, end):
    x, y, along_x, along_y = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    share = min(max((x * along_x + y * along_y) / (along_x**2 + along_y**2), 0), 1)
    return hypot(x - share * along_x, y - share * along_y)


@pytest.mark.compiled_only
def test_100_000_random_moves_in_a_random_maze_never_cross_a_wall():
    random = Random(1)
    world = World()
    cells = range(8)
    posts = {
        (i, j): (60 * i + random.uniform(-14, 14), 60 * j + random.uniform(-14, 14))
        for i in range(9)
        for j in range(9)
    }
    edges = [((i, j), (i + 1, j)) for i in cells for j in range(9)]
    edges += [((i, j), (i, j + 1)) for i in range(9) for j in cells]
    outer = [(a, b) for a, b in edges if {a[0], b[0]} in ({0}, {8}) or {a[1], b[1]} in ({0}, {8})]
    walls = [(posts[a], posts[b]) for a, b in edges if (a, b) in outer or random.random() < 0.35]
    for start, end in walls:
        wall(world, start, end)
    by_cell = {
        (i, j): [it for it in walls if distance((60 * i + 30, 60 * j + 30), *it) < 43 + 20]
        for i in range(-1, 9)
        for j in range(-1, 9)
    }
    position, velocity = player(world, 270, 270)
    visited, touched, angle = set(), 0, 0.0
    for _ in range(100_000):
        before = (position.x, position.y)
        angle += random.choice([0.1, 0.1, 0.5, tau]) * random.uniform(-0.5, 0.5)
        # Under 20 pixels, the straight line between two free places cannot cut round the end of a wall.
        step = random.uniform(0, 19)
        push(world, velocity, 60 * step * cos(angle), 60 * step * sin(angle), 1)
        after = (position.x, position.y)
        cell = (after[0] // 60, after[1] // 60)
        visited.add(cell)
        nearest = min((distance(after, *it) for it in by_cell[cell]), default=60)
        touched += nearest < 10.01
        assert nearest > 9.98
        assert not any(crosses(before, after, *it) for it in by_cell[cell])
    assert len(visited) > 55
    assert touched > 20_000


@pytest.mark.parametrize("shape", [Circle(6), Box(14, 9), Segment((-5, 0), (5, 3), 2)])
def test_no_leap_takes_it_out_of_a_cluttered_pen(shape):
    random = Random(2)
    world = World()
    posts = [(200 * cos(tau * i / 7), 200 * sin(tau * i / 7)) for i in range(8)]
    fence = list(pairwise(posts))
    for start, end in fence:
        wall(world, start, end)
    for _ in range(8):
        ends = [(random.uniform(-250, 250), random.uniform(20, 250)) for _ in range(2)]
        wall(world, *ends)
    position, velocity = player(world, 0, 0, shape=shape)
    for _ in range(1000):
        push(world, velocity, random.uniform(-1e5, 1e5), random.uniform(-1e5, 1e5), 1)
        assert not any(crosses((0, 0), (position.x, position.y), *it) for it in fence)


@pytest.mark.parametrize(
    ("mine", "walls", "stops"),
    [
        ({"collision": 2}, {"category": 6}, True),
        ({"collision": 2}, {"category": 5}, False),
        ({"collision": 0x80000000}, {"category": 0x80000000}, True),
        ({"collision": 0}, {}, False),
        ({}, {"collision": 0}, True),
        ({}, {"sensor": True}, False),
        ({"sensor": True}, {}, False),
    ],
)
def test_its_own_collision_mask_says_what_stops_it(mine, walls, stops):
    world = World()
    wall(world, (50, -50), (50, 50), **walls)
    position, _ = player(world, 0, 0, Velocity(100, 0), **mine)
    world.step(60)
    assert position.x == approx(40 if stops else 100)


@pytest.mark.parametrize("speed", [60, 1200])
def test_a_thin_moving_wall_pushes_it(speed):
    world = World()
    wall(world, (-20, -50), (-20, 50), Velocity(speed, 0))
    position, _ = player(world, 0, 0, shape=Circle(4))
    world.step(60)
    assert (position.x, position.y) == approx((speed - 16, 0))


@pytest.mark.parametrize("speed", [100, 5000])
def test_two_characters_stop_each_other(speed):
    world = World()
    first, _ = player(world, 0, 0, Velocity(speed, 0))
    second, _ = player(world, 150, 0, Velocity(-speed, 0))
    world.step(60)
    assert second.x - first.x == approx(20)


def test_bad_data_names_the_entity_and_leaves_the_world_usable():
    world = World()
    position, velocity = player(world, 0, 0, Velocity(nan, 0))
    with pytest.raises(EcsGameError, match="entity 1"):
        world.step()
    push(world, velocity, 60, 0, 1)
    assert position.x == approx(1)


def test_a_shape_with_no_thickness_is_refused():
    world = World()
    player(world, 0, 0, shape=Circle(0))
    with pytest.raises(EcsGameError, match=r"entity 1.*at least"):
        world.step()

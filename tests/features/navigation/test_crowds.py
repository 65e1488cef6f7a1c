"""Acceleration, blows and separation."""

from itertools import combinations, pairwise
from math import dist
from random import Random

import pytest

from ecsgame import Body, Chase, Circle, Collider, Position, Tags, Velocity, World, boost


@pytest.fixture
def world():
    world = World()
    world.spawn(Position(), Tags("hero"))
    return world


def xs(world, entity, ticks):
    return [world.step() or world.get(entity, Position).x for _ in range(ticks)]


def places(world):
    return [tuple(position) for _, (position, _) in world.query(Position, Chase)]


def test_a_chaser_gathers_speed_and_brakes_to_its_distance(world):
    bat = world.spawn(Position(300, 0), Chase("hero", speed=120, acceleration=240, distance=20))
    steps = [60 * (a - b) for a, b in pairwise([300, *xs(world, bat, 240)])]
    assert steps[:30] == pytest.approx([4 * tick for tick in range(1, 31)])
    assert max(abs(b - a) for a, b in pairwise(steps)) == pytest.approx(4)
    assert world.get(bat, Position).x == pytest.approx(20, abs=0.1)


@pytest.mark.parametrize("acceleration", [None, 1500])
@pytest.mark.parametrize("body", [False, True])
def test_a_chaser_that_is_struck_flies_back_and_resumes(world, acceleration, body):
    parts = [Body(), Collider(Circle(8))] if body else []
    bat = world.spawn(Position(200, 0), Chase("hero", speed=90, acceleration=acceleration), *parts)
    start = xs(world, bat, 10)[-1]
    world.get(bat, Velocity).x = 600
    assert 70 < max(xs(world, bat, 40)) - start < 130
    assert tuple(world.get(bat, Velocity)) == pytest.approx((-90, 0))


def test_a_chaser_that_is_frozen_stops_at_once(world):
    bat = world.spawn(Position(900, 0), Chase("hero", speed=600))
    world.step()
    boost(world, bat, "Chase.speed", to=0, duration=1)
    assert xs(world, bat, 3) == [890] * 3


def test_a_struck_flyer_recovers_under_any_gravity(world):
    world.gravity = (0, 5000)
    bat = world.spawn(
        Position(0, 900), Velocity(0, 600), Body(), Collider(Circle(8)), Chase("hero", speed=200)
    )
    world.step(60)
    assert world.get(bat, Velocity).y < 0


@pytest.mark.parametrize("scatter", [0, 100])
@pytest.mark.parametrize("speed", [60, 240])
@pytest.mark.compiled_only
def test_a_crowd_gathers_at_its_target_and_comes_to_rest(world, scatter, speed):
    uniform = Random(0).uniform
    for _ in range(40):
        place = Position(50 + uniform(0, scatter), uniform(0, scatter))
        world.spawn(place, Chase("hero", speed=speed, separation=20))
    world.step(360)
    assert min(dist(a, b) for a, b in combinations(places(world), 2)) > 16
    gaps = sorted(dist(place, (0, 0)) for place in places(world))
    assert gaps[0] < 10 and gaps[-1] < 170
    assert sum(it.length for _, (it,) in world.query(Velocity)) / 40 < speed / 10


def test_the_narrower_gives_way(world):
    ogre = world.spawn(Position(100, 0), Chase("nobody", separation=90))
    rat = world.spawn(Position(130, 0), Chase("nobody", separation=10))
    world.step(90)
    moved = [abs(world.get(it, Position).x - x) for it, x in ((ogre, 100), (rat, 130))]
    assert sum(moved) == pytest.approx(20, abs=0.01) and moved[0] < moved[1] / 4


def test_a_restored_crowd_plays_the_same(world):
    bats = [world.spawn(Position(50, 50), Chase("hero", separation=20)) for _ in range(60)]
    for bat in bats[::5]:
        world.despawn(bat)
    other = World()
    other.restore(world.snapshot())
    world.step(10), other.step(10)
    assert other.digest() == world.digest()


def test_two_that_meet_head_on_get_by(world):
    world.spawn(Position(200, 0), Tags("home"))
    going = world.spawn(Position(150, 0), Chase("hero", separation=20))
    coming = world.spawn(Position(50, 0), Chase("home", separation=20))
    world.step(240)
    assert [world.get(it, Position).x for it in (going, coming)] == pytest.approx([0, 200])

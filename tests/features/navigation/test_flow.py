"""Chasers that find their way."""

import os
from math import dist
from random import Random

import pytest

from ecsgame import Body, Box, Character, Chase, Circle, Collider, Position, Tags, World, knockback
from tests.features.navigation.yards import clearance, cluttered, free_point, length, level, solids

YARDS = int(os.environ.get("ECSGAME_FUZZ_ROUNDS", 3))
WINDING = [".#.....", ".#.###.", "...#..."]


def chaser(world, at, *parts, radius=10, **options):
    parts = {Collider: Collider(Circle(radius), sensor=True)} | {type(part): part for part in parts}
    return world.spawn(
        Position(*at), Chase("hero", **{"speed": 240, "pathfind": True} | options), *parts.values()
    )


def trail(world, entity, ticks):
    places = [tuple(world.get(entity, Position))]
    return places + [world.step() or tuple(world.get(entity, Position)) for _ in range(ticks)]


@pytest.mark.parametrize("options", [{}, {"acceleration": 900}])
@pytest.mark.parametrize("seed", range(YARDS))
def test_a_chaser_gets_wherever_a_path_does_and_touches_nothing(seed, options):
    random = Random(seed)
    world, radius = cluttered(random), random.choice([3, 10, 14])
    start, goal = (free_point(random, solids(world), radius) for _ in "ab")
    path = world.find_path(start, goal, radius=radius)
    world.spawn(Position(*goal), Tags("hero"))
    bat = chaser(world, start, radius=radius, **options)
    places = trail(world, bat, int(length([start, *path]) / 4 * (2 if options else 1.25)) + 60 if path else 5)
    assert dist(places[-1], goal if path else start) < 1
    assert clearance(world, places) > 0.89 * radius


@pytest.mark.parametrize("mover", [Body, Character])
@pytest.mark.parametrize("shape", [Circle(12), Box(24, 24)])
def test_a_solid_chaser_gets_round_corners(mover, shape):
    world, grid = level(WINDING)
    world.spawn(Position(*grid.center((4, 2))), Tags("hero"))
    bat = chaser(world, grid.center((0, 0)), mover(), Collider(shape))
    assert dist(trail(world, bat, 160)[-1], grid.center((4, 2))) < 1


def test_it_waits_for_a_way_and_turns_back_when_one_is_shut():
    world, grid = level(["...#...", "...#...", "...#..."])
    world.spawn(Position(*grid.center((6, 0))), Tags("hero"))
    bat = chaser(world, grid.center((0, 0)))
    assert len(set(trail(world, bat, 3))) == 1
    grid.set((3, 2), None)
    world.step(15)
    grid.set((3, 2), "wall"), grid.set((3, 0), None)
    places = trail(world, bat, 60)
    assert places[-1] == pytest.approx(grid.center((6, 0))) and clearance(world, places) > 9.9


def test_it_goes_for_the_target_that_is_nearest_to_walk_to():
    world, grid = level([".#.", ".#.", ".#.", ".#.", "..."])
    for cell in ((2, 0), (0, 4)):
        world.spawn(Position(*grid.center(cell)), Tags("hero"))
    bat = chaser(world, grid.center((0, 0)))
    assert trail(world, bat, 40)[-1] == pytest.approx(grid.center((0, 4)))


def test_it_keeps_its_distance_only_with_the_target_in_sight():
    world, grid = level([".#.", ".#.", ".#.", ".#.", "..."])
    world.spawn(Position(*grid.center((2, 0))), Tags("hero"))
    x, y = trail(world, chaser(world, grid.center((0, 0)), distance=80), 90)[-1]
    assert x > 64 and dist((x, y), grid.center((2, 0))) == pytest.approx(80)


def test_it_reaches_a_solid_target_or_one_of_its_own_kind():
    world, grid = level(WINDING)
    world.spawn(Position(*grid.center((4, 2))), Tags("hero"), Collider(Box(30, 30)))
    assert trail(world, chaser(world, grid.center((0, 0))), 130)[-1] == pytest.approx(grid.center((4, 2)))
    world, grid = level(WINDING)
    pair = [chaser(world, grid.center(cell), Tags("hero")) for cell in ((0, 0), (4, 2))]
    world.step(70)
    assert dist(*(tuple(world.get(it, Position)) for it in pair)) < 5


def test_it_skirts_mud():
    world, grid = level([".......", "..~~~..", "..~~~..", "..~~~.."], costs={"mud": 9})
    world.spawn(Position(*grid.center((6, 3))), Tags("hero"))
    places = trail(world, chaser(world, grid.center((0, 3))), 90)
    assert places[-1] == pytest.approx(grid.center((6, 3)))
    assert max(min(x - 64, 160 - x, y - 32) for x, y in places) < 4  # pixels into the mud


def test_neither_a_crowd_nor_a_blow_puts_it_in_a_wall():
    world, grid = level(WINDING)
    world.spawn(Position(*grid.center((4, 2))), Tags("hero"))
    bats = [chaser(world, grid.center((2, 1)), separation=24) for _ in range(8)]
    knockback(world, bats[0], (0, 48), speed=5000)
    assert clearance(world, trail(world, bats[0], 60)) > 8.9
    assert all(clearance(world, trail(world, bat, 1)) > 8.9 for bat in bats)


def test_chasers_share_one_search_and_keep_it_while_nothing_changes():
    def settled(count, ticks):
        world, grid = level(WINDING)
        world.spawn(Position(*grid.center((4, 2))), Tags("hero"))
        for _ in range(count):
            chaser(world, grid.center((0, 0)))
        world.step(ticks)
        (flow,) = world._paths.flows.values()
        return flow.search.settled

    assert settled(30, 10) == settled(1, 1) > 0


def test_a_restored_chase_plays_the_same():
    random = Random(5)
    world = cluttered(random)
    hero = Position(200, 150)
    world.spawn(hero, Tags("hero"), Chase("bat", speed=50))
    for _ in range(10):
        chaser(world, free_point(random, solids(world), 6), Tags("bat"), radius=6, separation=14, speed=90)
    for _ in range(3):
        world.step(7)
        other = World()
        other.restore(world.snapshot())
        world.step(7), other.step(7)
        assert other.digest() == world.digest()


@pytest.mark.parametrize("seed", [14, 64])
@pytest.mark.compiled_only
def test_none_stalls_or_dithers_in_yards_with_tight_places(seed):
    random = Random(seed)
    radius = random.choice([3, 8, 12]) if seed == 64 else 8
    world = cluttered(random)
    walls = solids(world)
    goal, *starts = (free_point(random, walls, radius) for _ in range(26))
    world.spawn(Position(*goal), Tags("hero"))
    bats = [
        chaser(world, it, radius=radius, speed=400)
        for it in starts
        if world.find_path(it, goal, radius=radius)
    ]
    world.step(120)
    assert bats and all(dist(tuple(world.get(bat, Position)), goal) < 1 for bat in bats)

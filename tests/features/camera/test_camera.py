from dataclasses import astuple
from math import exp

import pytest

from ecsgame import Camera, EcsGameError, Position, Tags, Tilemap, World, shake
from ecsgame.systems import CameraSystem, ShakeSystem


@pytest.fixture
def world():
    world = World(systems=[CameraSystem(), ShakeSystem()])
    world.size = (4000, 2000)
    return world


def center(world):
    return world.view.to_world(400, 300)


def test_it_is_on_target_before_the_first_tick(world):
    world.spawn(Camera(follow="hero", smoothing=1, dead_zone=(200, 200)))
    world.spawn(Position(1000, 700), Tags("hero"))
    world.emit("start")
    assert center(world) == (1000, 700)


def test_the_dead_zone_and_the_limits(world):
    hero = Position(1000, 700)
    world.spawn(hero, Camera(dead_zone=(200, 100)))
    seen = []
    for hero.x, hero.y in [(1100, 660), (1150, 600), (-50, 5000)]:
        world.step()
        seen.append(center(world))
    assert seen == [(1000, 700), (1050, 650), (400, 1700)]


@pytest.mark.parametrize("tick_rate", [30, 144])
def test_smoothing_does_not_depend_on_the_tick_rate(tick_rate):
    world, hero = World(tick_rate=tick_rate), Position()
    world.spawn(hero, Camera(smoothing=0.5, limits="none"))
    world.step()
    hero.x = 100
    world.step(tick_rate)
    assert center(world)[0] == pytest.approx(100 * (1 - exp(-2)))


def test_zoom_maps_the_pointer_and_centres_a_world_that_is_too_small(world):
    camera = Camera(zoom=2)
    world.spawn(Position(1000, 700), camera)
    world.input.move_pointer(0, 0)
    world.step()
    assert world.pointer == (800, 550)
    camera.zoom = 0.25
    world.step()
    assert center(world) == (1600, 1000)


@pytest.mark.parametrize(("columns", "expected"), [(20, (1600, 500)), (3, (400, 300))])
def test_a_map_that_fills_the_view_sets_the_limits(columns, expected):
    world = World()
    world.spawn(Tilemap(rows=("." * columns,) * (columns * 2 // 5), cell=100))
    world.spawn(Position(9000, 9000), Camera())
    assert center(world) == expected


def test_it_stays_where_its_target_died(world):
    hero = world.spawn(Position(1000, 700), Tags("hero"))
    world.spawn(Camera(follow="hero", offset=(0, -50)))
    world.despawn(hero)
    world.step(2)
    assert center(world) == (1000, 650)


@pytest.mark.parametrize("has_camera", [False, True])
def test_a_shake_dies_away_and_leaves_the_view_as_it_was(world, has_camera):
    if has_camera:
        world.spawn(Position(1000.1, 700.1), Camera())
    before = astuple(world.view)
    shake(world, 10, 0.5)
    shake(world, 1, 5)
    swings = [world.step() or world.view.left - before[2] for _ in range(15)]
    assert -10 <= min(swings) < -5 < 5 < max(swings) <= 10
    saved = world.snapshot()
    world.step(30)
    world.restore(saved)
    world.step(15)
    assert astuple(world.view) == before


def test_a_zoom_of_zero_is_refused(world):
    with pytest.raises(EcsGameError, match="entity 1: Camera: its zoom"):
        world.spawn(Camera(zoom=0))

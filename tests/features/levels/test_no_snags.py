"""What slides over the seams between tiles moves as it would over one smooth piece."""

from math import sqrt

import pytest

from ecsgame import Body, Box, Character, Circle, Collider, Polygon, Position, Tilemap, Velocity, World
from ecsgame.core.assets import Assets
from tests.level_files import points, properties, tile_layer, tile_with_shapes, write_tmj

GRAVITY = 900
SHAPES = pytest.mark.parametrize("shape", [Box(12, 12), Circle(6)], ids=["box", "ball"])

# The gids 2 and 3 are slopes, and 4 is a plank.
TILES = [
    tile_with_shapes(1, {"polygon": points((0, 16), (16, 0), (16, 16))}),
    tile_with_shapes(2, {"polygon": points((0, 0), (16, 16), (0, 16))}),
    tile_with_shapes(3, {"width": 16, "height": 4}, properties=properties(one_way=True)),
]


def world_of(folder, rows):
    write_tmj(folder, tile_layer(rows, properties=properties(solid=True)), tiles=TILES)
    world = World(gravity=(0, GRAVITY))
    world.assets = Assets(folder)
    world.spawn(Tilemap("level.tmj"))
    return world


def slider(world, shape, x, y, speed=(0, 0)):
    body = Body(fixed_rotation=True)
    return world.spawn(Position(x, y), Velocity(*speed), Collider(shape, friction=0), body)


@SHAPES
def test_a_body_slides_over_ground_and_planks(tmp_path, shape):
    world = world_of(tmp_path, ["1514444151" * 5, "11.....1.1" * 5])
    body = slider(world, shape, 8, -6, speed=(200, 0))
    world.step(180)
    assert world.get(body, Position).x == pytest.approx(608, abs=1)


@SHAPES
def test_a_body_pressed_to_a_wall_of_uneven_rows_falls_freely(tmp_path, shape):
    world = world_of(tmp_path, ["111", "1..", "11."] * 12)
    body = slider(world, shape, -6, 8)
    for _ in range(60):
        world.apply_force(body, (500, 0))
        world.step()
    assert world.get(body, Velocity).y == pytest.approx(GRAVITY, rel=0.01)


@SHAPES
@pytest.mark.parametrize("margins", [["1"], ["1", "."]], ids=["even", "ragged"])
def test_a_body_slides_down_a_slope_of_tiles_as_down_one_triangle(tmp_path, shape, margins):
    rows = [margins[row % len(margins)] + "1" * row + "3" + "." * (19 - row) for row in range(20)]
    tiled = world_of(tmp_path, rows)
    whole = World(gravity=(0, GRAVITY))
    whole.spawn(Position(16, 0), Collider(Polygon([(0, 0), (320, 320), (0, 320)])))
    speeds = []
    for world in (tiled, whole):
        body = slider(world, shape, 32, 3)
        world.step(60)
        speeds.append(sqrt(world.get(body, Velocity).x ** 2 + world.get(body, Velocity).y ** 2))
    assert speeds[0] == pytest.approx(speeds[1], rel=0.01)


@SHAPES
def test_a_character_walks_over_a_hill_and_never_leaves_the_ground(tmp_path, shape):
    hill = ["....21443....", "...211..13...", "..2111..113..", "1111111111111"]
    world = world_of(tmp_path, hill)
    character, velocity = Character(), Velocity()
    walker = world.spawn(Position(8, 42), velocity, Collider(shape), character)
    world.step(5)
    while world.get(walker, Position).x < 200:
        before, velocity.x = world.get(walker, Position).x, 120
        world.step()
        assert character.grounded
        assert world.get(walker, Position).x > before + 1

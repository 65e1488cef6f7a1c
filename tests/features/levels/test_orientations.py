"""Isometric, staggered and hexagonal maps."""

import os
import shutil
import subprocess
from random import Random

import pytest
import shapely
from PIL import Image, ImageChops

from ecsgame import Collider, EcsGameError, Patrol, Position, Tags, Tilemap
from ecsgame.formats.tiled.model import FLIP_DIAGONAL, TURN_120
from tests.level_files import (
    LAYOUTS,
    every_layout,
    level_world,
    object_layer,
    points,
    properties,
    solid_outlines,
    tile_color,
    tile_layer,
    tile_with_shapes,
)
from tests.pictures import batch_of, picture_of

SOLID = properties(solid=True)
ISOMETRIC = LAYOUTS["isometric"]
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")

# Of a map of 3 by 2 cells in Tiled: its size, and the centres of the cells (0, 0), (1, 0) and (0, 1).
PLACES = {
    "orthogonal": ((48, 32), (8, 8), (24, 8), (8, 24)),
    "isometric": ((40, 20), (16, 4), (24, 8), (8, 8)),
    "staggered-x-odd": ((32, 20), (8, 4), (16, 8), (8, 12)),
    "staggered-x-even": ((32, 20), (8, 8), (16, 4), (8, 16)),
    "staggered-y-odd": ((56, 12), (8, 4), (24, 4), (16, 8)),
    "staggered-y-even": ((56, 12), (16, 4), (32, 4), (8, 8)),
    "hexagonal-x-odd": ((40, 40), (8, 8), (20, 16), (8, 24)),
    "hexagonal-x-even": ((40, 40), (8, 16), (20, 8), (8, 32)),
    "hexagonal-y-odd": ((56, 28), (8, 8), (24, 8), (16, 20)),
    "hexagonal-y-even": ((56, 28), (16, 8), (32, 8), (8, 20)),
}


def tileds_picture(folder):
    command = ["tmxrasterizer", "--no-smoothing", folder / "level.tmj", folder / "tiled.png"]
    home = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(folder))
    subprocess.run(command, env=os.environ | home | {"QT_QPA_PLATFORM": "offscreen"}, check=True, timeout=60)
    drawn = Image.open(folder / "tiled.png").convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", drawn.size, "black"), drawn).convert("RGB")


def share_unlike(world, theirs):
    world.view.width, world.view.height = theirs.size
    ours = picture_of(world, pixel_art=True).convert("RGB")
    return 1 - ImageChops.difference(ours, theirs).convert("L").histogram()[0] / theirs.width / theirs.height


def tiled_world(folder, *layers, **fields):
    """With the fields that Tiled insists on."""
    tileset = {"imagewidth": 64, "imageheight": 64, "tilecount": 16, **fields.pop("tileset", {})}
    layers = [{"visible": True, "opacity": 1, **layer} for layer in layers]
    return level_world(folder, *layers, tileset=tileset, **fields)


@pytest.mark.parametrize("name", PLACES)
def test_cells_lie_where_tiled_puts_them(tmp_path, name):
    size, *centres = PLACES[name]
    height = LAYOUTS[name].get("tileheight", 16)
    for cell, rows, centre in zip(
        [(0, 0), (1, 0), (0, 1)], ["1.. ...", ".1. ...", "... 1.."], centres, strict=True
    ):
        world = level_world(
            tmp_path, tile_layer(rows.split()), tileset={"tileheight": height}, **LAYOUTS[name]
        )
        x, y = world.grid().center(cell)
        assert (x, y) == centre
        assert picture_of(world).convert("RGB").getbbox() == (x - 8, y - height / 2, x + 8, y + height / 2)
        assert world.get(1, Tilemap).area == (0, 0, *size)


@needs_tiled
@every_layout
@pytest.mark.parametrize("tileset", [{}, {"tilewidth": 32, "columns": 2, "tileoffset": {"x": -3, "y": 2}}])
def test_overlapping_and_flipped_tiles_are_drawn_as_tiled_draws_them(tmp_path, layout, tileset):
    random, flips = Random(1), (0, 2, 4, 6) if layout.get("orientation") == "hexagonal" else range(8)
    rows = [[random.randint(1, 8) | random.choice(flips) * FLIP_DIAGONAL for _ in range(7)] for _ in range(6)]
    world = tiled_world(tmp_path, tile_layer(rows), tileset=tileset, **layout)
    assert share_unlike(world, tileds_picture(tmp_path)) == 0


@needs_tiled
@every_layout
def test_tile_objects_are_drawn_as_tiled_draws_them(tmp_path, layout):
    size = {"width": 16, "height": 16, "visible": True}
    things = [{"gid": 2, "x": 24, "y": 32, **size}, {"gid": 7, "x": 40, "y": 16, "rotation": 90, **size}]
    world = tiled_world(tmp_path, tile_layer(["." * 9] * 9), object_layer(*things), **layout)
    theirs = tileds_picture(tmp_path)
    assert theirs.getbbox() and share_unlike(world, theirs) == 0


@needs_tiled
@pytest.mark.parametrize("flags", [FLIP_DIAGONAL, TURN_120, 5 * FLIP_DIAGONAL, 3 * FLIP_DIAGONAL | TURN_120])
def test_hexagonal_tiles_turn_by_sixths_as_in_tiled(tmp_path, flags):
    layer = tile_layer([[0, 0, 0], [0, 1 | flags, 0], [0, 0, 0]])
    world = tiled_world(tmp_path, layer, **LAYOUTS["hexagonal-y-odd"])
    assert share_unlike(world, tileds_picture(tmp_path)) < 0.004


@every_layout
def test_a_moved_view_shows_the_same_tiles_and_draws_only_those_near_it(tmp_path, layout):
    random = Random(2)
    rows = [[random.randint(1, 16) for _ in range(24)] for _ in range(24)]
    world = level_world(tmp_path, tile_layer(rows), size=(400, 400), **layout)
    whole = picture_of(world, pixel_art=True)
    world.view.width = world.view.height = 20
    for x, y in [(0, 0), (97, 45), (150, 83)]:
        world.view.left, world.view.top = x, y
        assert picture_of(world, pixel_art=True).tobytes() == whole.crop((x, y, x + 20, y + 20)).tobytes()
        assert batch_of(world).count < 40


@every_layout
def test_a_point_is_in_the_cell_whose_outline_holds_it(tmp_path, layout):
    grid, random = (
        level_world(tmp_path, tile_layer(["111"] * 3), parts=[Position(7, -3)], **layout).grid(),
        Random(3),
    )
    for _ in range(300):
        point = random.uniform(-50, 90), random.uniform(-50, 90)
        assert shapely.Polygon(grid.corners(grid.cell_at(point))).contains(shapely.Point(point))


@every_layout
def test_neighbours_are_the_cells_that_share_a_side(tmp_path, layout):
    grid = level_world(tmp_path, tile_layer(["1111"] * 5), **layout).grid()
    cells = {(x, y): set(grid.corners((x, y))) for x in grid.columns for y in grid.rows}
    for cell, corners in cells.items():
        shared = {other: len(corners & cells[other]) for other in cells if other != cell}
        assert set(grid.neighbors(cell)) == {other for other in shared if shared[other] == 2}
        assert set(grid.neighbors(cell, diagonal=True)) == {other for other in shared if shared[other]}


@every_layout
def test_a_solid_tile_fills_just_its_cell(tmp_path, layout):
    rows = ["111.1", "111..", ".1.11"]
    world = level_world(tmp_path, tile_layer(rows, properties=SOLID), **layout)
    filled = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "1"]
    right = shapely.union_all([shapely.Polygon(world.grid().corners(cell)) for cell in filled])
    parts = [shapely.MultiPoint(list(part)).convex_hull for part in solid_outlines(world)]
    assert shapely.union_all(parts).equals(right)
    assert sum(part.area for part in parts) == right.area


def test_an_isometric_block_is_one_collider(tmp_path):
    world = level_world(tmp_path, tile_layer(["1221"] * 4, properties=SOLID), **ISOMETRIC)
    assert solid_outlines(world) == [{(32, 0), (64, 16), (32, 32), (0, 16)}]


def test_isometric_objects_lie_on_the_ground(tmp_path):
    shapes = [
        {"name": "cell", "x": 8, "y": 16, "width": 8, "height": 8},
        {"name": "turned", "x": 8, "y": 16, "width": 8, "height": 8, "rotation": 90},
        {"name": "pond", "ellipse": True, "width": 16, "height": 16},
    ]
    markers = [{"name": "start", "point": True, "x": 12, "y": 20}]
    layers = object_layer(*shapes, properties=SOLID), object_layer(*markers)
    world = level_world(tmp_path, *layers, **ISOMETRIC)
    assert solid_outlines(world, "cell") == [set(world.grid().corners((1, 2)))]
    assert solid_outlines(world, "turned") == [{(24, 12), (20, 20), (16, 12), (20, 4)}]
    pond = shapely.MultiPoint(list(*solid_outlines(world, "pond")))
    assert pond.bounds == pytest.approx((20.69, 2.34, 43.31, 13.66), abs=0.01)
    assert tuple(world.get(*world.tagged("start"), Position)) == world.grid().center((1, 2))


def test_an_isometric_line_is_the_path_of_a_patrol(tmp_path):
    line = {"type": "guard", "x": 4, "y": 4, "polyline": points((0, 0), (16, 0), (16, 8))}
    prefabs = {"guard": lambda: [Tags("guard"), Patrol()]}
    world = level_world(tmp_path, object_layer(line), prefabs=prefabs, **ISOMETRIC)
    (guard,) = world.tagged("guard")
    assert (world.get(guard, Position), world.get(guard, Patrol).path) == (
        Position(32, 4),
        ((16, 8), (8, 12)),
    )


def test_the_shapes_of_an_isometric_tileset_lie_on_its_grid(tmp_path):
    tileset = {"grid": {"orientation": "isometric", "width": 16, "height": 8}}
    tiles = [tile_with_shapes(0, {"width": 8, "height": 8})]
    world = level_world(tmp_path, tile_layer(["..", ".1"]), tileset=tileset, tiles=tiles, **ISOMETRIC)
    assert solid_outlines(world) == [set(world.grid().corners((1, 1)))]
    assert not world.get(*world.tagged("solid"), Collider).sensor


def test_an_infinite_isometric_map_reaches_below_zero(tmp_path):
    chunk = {"x": -16, "y": -16, "width": 2, "height": 1, "data": [1, 2]}
    world = level_world(tmp_path, {"type": "tilelayer", "chunks": [chunk]}, infinite=True, **ISOMETRIC)
    assert world.get(1, Tilemap).area == (24, -128, 48, -116)
    world.view.top = -140
    assert picture_of(world).getpixel((44, 20))[:3] == tile_color(1)[:3]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"orientation": "oblique"}, "oblique maps cannot be drawn"),
        ({"orientation": "hexagonal", "hexsidelength": 17}, "side is longer than its tile"),
        ({"orientation": "staggered", "staggeraxis": "z"}, "staggeraxis: expected one of x, y"),
        ({"orientation": "staggered", "tileheight": 1}, "tileheight: expected a number from 2"),
    ],
)
def test_a_layout_that_makes_no_sense_is_refused(tmp_path, fields, message):
    with pytest.raises(EcsGameError, match=message):
        level_world(tmp_path, **fields)

"""Tiles that are chosen from their neighbours."""

from itertools import product
from random import Random

import pytest

from ecsgame import Circle, EcsGameError, Figure, Layer, Position, Sprite, Tags, Tilemap, World
from ecsgame.core.assets import Assets
from ecsgame.formats.tiled.maps import read_map
from tests.level_files import (
    LAYOUTS,
    PUBLIC_FILES,
    TILESET,
    level_world,
    needs_public_files,
    properties,
    tile_color,
    tile_layer,
    write_json,
    write_tiles,
    write_tmx,
)
from tests.pictures import picture_of

# The bits of a tile's number say which sides, or corners, have the terrain: clockwise from the top.
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8


def terrain_set(kind, *names):
    places, tiles = range(kind == "corner", 8, 2), []
    for number in range(len(names) == 1, 16):
        marks = {place: len(names) - 1 + (number >> bit & 1) for bit, place in enumerate(places)}
        tiles.append({"tileid": number, "wangid": [marks.get(place, 0) for place in range(8)]})
    colors = [{"name": name, "tile": 0} for name in names]
    return {"wangsets": [{"type": kind, "colors": colors, "wangtiles": tiles}]}


WALLS = terrain_set("edge", "wall")


def numbers(grid):
    """The number of each cell's tile."""
    level = grid.state().level
    return [[(gid := level.value(0, (x, y))) and gid - 1 for x in grid.columns] for y in grid.rows]


def test_a_wall_joins_its_neighbours_and_they_let_go_when_it_goes(tmp_path):
    world = level_world(tmp_path, tile_layer(["..."] * 2, properties=properties(solid=True)), tileset=WALLS)
    grid = world.grid()
    grid.fill([(0, 0), (1, 0), (2, 0), (1, 1)], "wall")
    assert numbers(grid) == [[EAST, EAST | SOUTH | WEST, WEST], [None, NORTH, None]]
    assert picture_of(world).convert("RGBA").getpixel((24, 8)) == tile_color(EAST | SOUTH | WEST)
    grid.set((1, 0), None)
    assert numbers(grid) == [[0, None, 0], [None, 0, None]]
    assert (grid.get((0, 0)), world.count("solid")) == ("wall", 3)


@pytest.mark.parametrize("name", [name for name in LAYOUTS if "hexagonal" not in name])
def test_walls_come_out_the_same_in_whatever_order_they_are_set(tmp_path, name):
    grid = level_world(tmp_path, tile_layer(["....."] * 5), tileset=WALLS, **LAYOUTS[name]).grid()
    random = Random(1)
    for _ in range(60):
        grid.set((random.randrange(5), random.randrange(5)), random.choice(["wall", "wall", None]))
    for x, y in (cell for cell in product(range(5), repeat=2) if grid.get(cell)):
        sides = grid.state().layout.around((x, y))[::2]
        assert numbers(grid)[y][x] == sum(1 << bit for bit, side in enumerate(sides) if grid.get(side))


def test_a_wall_that_was_drawn_running_off_the_map_still_does(tmp_path):
    grid = level_world(tmp_path, tile_layer([[1 + (WEST | EAST)] * 2]), tileset=WALLS).grid()
    grid.set((1, 0), None)
    assert numbers(grid) == [[WEST, None]]


def test_ground_is_painted_with_a_shore_as_tileds_brush_does(tmp_path):
    grid = level_world(
        tmp_path, tile_layer(["1111"] * 3), tileset=terrain_set("corner", "grass", "water")
    ).grid()
    grid.set((1, 1), "water")
    assert numbers(grid) == [[2, 6, 4, 0], [3, 15, 12, 0], [1, 9, 8, 0]]
    assert (grid.get((1, 1)), grid.get((0, 0))) == ("water", "grass")
    grid.set((1, 1), "grass")
    assert numbers(grid) == [[0] * 4] * 3


def test_a_patch_on_an_empty_layer_takes_its_edge_with_it(tmp_path):
    grid = level_world(tmp_path, tile_layer(["..."] * 3), tileset=terrain_set("corner", "moss")).grid()
    grid.set((1, 1), "moss")
    assert numbers(grid) == [[2, 6, 4], [3, 15, 12], [1, 9, 8]]
    grid.set((1, 1), None)
    assert numbers(grid) == [[None] * 3] * 3


def test_a_mixed_set_fills_a_corner_only_where_four_cells_meet_and_varies_by_probability(tmp_path):
    marks = {1: [0, 0, 1, 0, 1, 0, 0, 0], 2: [0, 0, 1, 1, 1, 0, 0, 0], 3: [1] * 8, 4: [1] * 8, 5: [1] * 8}
    tiles = [{"tileid": number, "wangid": it} for number, it in marks.items()]
    tileset = {"wangsets": [{"type": "mixed", "colors": [{"name": "rock"}], "wangtiles": tiles}]}
    world = level_world(
        tmp_path, tile_layer(["." * 8] * 8), tileset=tileset, tiles=[{"id": 5, "probability": 0}]
    )
    grid, generator = world.grid(), world.random.getstate()
    grid.fill([(1, 1), (2, 1), (1, 2)], "rock")
    assert numbers(grid)[1][1] == 1
    grid.fill(product(range(1, 7), repeat=2), "rock")
    assert numbers(grid)[1][1] == 2
    assert {number for row in numbers(grid)[2:6] for number in row[2:6]} == {3, 4}
    assert world.random.getstate() == generator


@pytest.mark.parametrize(
    "written",
    [
        '<wangsets><wangset type="corner"><wangcolor name="a"/><wangcolor name="b"/>'
        '<wangtile tileid="3" wangid="0,2,0,1,0,0,0,1"/></wangset></wangsets>',
        '<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes><tile id="3" terrain="0,1,,0"/>',
    ],
    ids=["sets", "before 1.5"],
)
def test_terrains_are_read_from_xml(tmp_path, written):
    (terrains,) = read_map(write_tmx(tmp_path, "", written)).terrain_sets
    assert (terrains.names, terrains.marks) == (("a", "b"), {4: (0, 2, 0, 1, 0, 0, 0, 1)})


def test_a_text_level_takes_its_tiles_from_a_tileset(tmp_path):
    write_tiles(tmp_path / "art")
    write_json(tmp_path / "art" / "walls.tsj", TILESET | WALLS)
    write_json(tmp_path / "art" / "plain.tsj", TILESET)
    world = World(size=(96, 64))
    world.assets = Assets(tmp_path)
    world.prefabs["wall"] = lambda: [Tags("wall")]
    options = {"rows": ("##.", "#.."), "legend": {"#": "wall"}, "solid": ("wall",)}
    world.spawn(Tilemap(tileset="art/walls.tsj", **options))

    def shown():
        return [picture_of(world).convert("RGBA").getpixel((x, 16)) for x in (16, 48)]

    assert shown() == [tile_color(EAST | SOUTH), tile_color(WEST)]
    world.grid().set((2, 0), "wall")
    world.grid().set((0, 1), None)
    assert shown() == [tile_color(EAST), tile_color(EAST | WEST)]
    assert (world.count("wall"), len(list(world.query(Sprite)))) == (1, 3)
    with pytest.raises(EcsGameError, match="has no terrains"):
        world.spawn(Tilemap(tileset="art/plain.tsj", **options))


def test_terrain_stays_underfoot_in_a_text_level_that_is_sorted_by_y(tmp_path):
    write_tiles(tmp_path)
    write_json(tmp_path / "walls.tsj", TILESET | WALLS)
    world = World(size=(64, 32))
    world.assets = Assets(tmp_path)
    world.prefabs["wall"] = lambda: [Tags("wall")]
    world.spawn(Tilemap(tileset="walls.tsj", rows=("##",), legend={"#": "wall"}), Layer(sort="y"))
    world.spawn(Position(16, 12), Figure(Circle(8), fill="red"), Layer(sort="y"))
    assert picture_of(world).convert("RGB").getpixel((16, 12)) == (255, 0, 0)


@needs_public_files
@pytest.mark.compiled_only
def test_a_lake_painted_on_a_public_map_fits_all_round():
    world = World()
    world.spawn(Tilemap(str(PUBLIC_FILES / "tiled" / "isometric_grass_and_water.tmx")))
    grid = world.grid()
    grid.fill(product(range(3, 9), range(10, 14)), "Water")
    level = grid.state().level
    marks = level.tiled.terrain_sets[0].marks
    for x, y in product(range(1, 11), range(8, 16)):
        here, right, below = (marks[level.value(0, cell)] for cell in [(x, y), (x + 1, y), (x, y + 1)])
        assert (here[1], here[3], here[5], here[3]) == (right[7], right[5], below[7], below[1])

"""Reading and changing cells in play."""

from math import inf
from pathlib import Path
from random import Random

import pytest
import shapely

from ecsgame import (
    Body,
    Box,
    Circle,
    Collider,
    EcsGameError,
    Figure,
    Polygon,
    Position,
    Sprite,
    Tags,
    Tilemap,
    Velocity,
    World,
)
from ecsgame.core.assets import Assets
from ecsgame.features.levels import state, walls
from tests.level_files import (
    corners,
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
from tests.pictures import picture_of

SOLID = properties(solid=True)
ROOM = ("#####", "#.o.#", "#o..#", "#####")
# Tile 1 is a wall, 2 mud, 3 a coin and 4 grass.
TILES = [
    {"id": 0, "type": "wall", "properties": SOLID},
    {"id": 1, "type": "mud", "properties": properties(path_cost=3)},
    {"id": 2, "type": "coin"},
    {"id": 3, "type": "grass"},
]
PREFABS = {
    "wall": lambda: [Tags("wall"), Figure(fill="red")],
    "crate": lambda: [Tags("crate"), Sprite("crate.png")],
    "coin": lambda: [Tags("coin"), Collider(Circle(4), sensor=True)],
    "door": lambda: [Tags("door"), Collider(Box(10, 10))],
    "slope": lambda: [Tags("wall"), Collider(Polygon([(-5, 5), (5, -5), (5, 5)]))],
}
LEGEND = {"#": "wall", "o": "coin", "x": "crate", "/": "slope"}


def text_world(rows=ROOM, *parts, **options):
    world = World(size=(64, 64))
    world.prefabs.update(PREFABS)
    tilemap = Tilemap(rows=rows, legend=LEGEND, cell=10, solid=("wall", "crate", "slope"), **options)
    world.spawn(tilemap, *parts)
    return world


def tiled_world(folder, *layers, **fields):
    layers = layers or (tile_layer(["444"] * 3), tile_layer(["11.", ".3.", "2.."], name="Walls"))
    prefabs = {name: PREFABS[name] for name in ("coin", "door")}
    return level_world(folder, *layers, **{"tiles": TILES, "prefabs": prefabs, **fields})


def covered(world, tag="solid"):
    shapes = []
    for entity in world.tagged(tag):
        (x, y), shape = world.get(entity, Position), world.get(entity, Collider).shape
        hull = shapely.MultiPoint([(x + a, y + b) for a, b in shape.corners]).convex_hull
        shapes.append(hull.buffer(shape.radius or 0.01, join_style="mitre") if hull.area == 0 else hull)
    return shapely.union_all(shapes, grid_size=1e-5)


def test_cells_are_found_from_points_wherever_the_level_was_built():
    world = text_world(ROOM, Position(100, 200))
    world.get(1, Position).x = 0
    grid = world.grid(1)
    assert (grid.cell_at((129.9, 210)), grid.center((2, 1))) == ((2, 1), (125, 215))
    assert [grid.get(cell) for cell in [(0, 0), (1, 1), (2, 1), (-1, 0), (0, 9)]] == [
        "wall",
        None,
        "coin",
        None,
        None,
    ]
    assert (grid.columns, grid.rows, (4, 3) in grid, grid.cell_at((99, 200)) in grid) == (
        range(5),
        range(4),
        True,
        False,
    )


def test_a_change_shows_and_collides_at_once_and_brings_back_no_coin():
    world = text_world()
    grid, (taken, kept) = world.grid(), world.tagged("coin")
    world.despawn(taken)
    grid.set((3, 2), "wall")
    grid.set((2, 0), None)
    assert world.overlapping((35, 25), tag="wall") and not world.overlapping((25, 5))
    world.step()
    picture = picture_of(world).convert("RGB")
    assert [picture.getpixel(at) for at in [(35, 25), (25, 5), (15, 5)]] == [
        (255, 0, 0),
        (0, 0, 0),
        (255, 0, 0),
    ]
    assert (world.tagged("coin"), grid.get((2, 1)), grid.get((1, 2))) == ([kept], None, "coin")


def test_only_the_colliders_that_touch_the_cell_are_replaced_and_they_join_again():
    world = text_world(("###.#", "###.#", "###.#"))
    whole, (_, far) = solid_outlines(world, "wall"), world.tagged("wall")
    world.grid().set((1, 1), None)
    assert world.count("wall") == 5 and world.alive(far)
    world.grid().set((1, 1), "wall")
    assert solid_outlines(world, "wall") == whole == [corners(0, 0, 30, 30), corners(40, 0, 50, 30)]


def test_a_cell_replaces_its_entity_only_while_that_is_still_in_it():
    world = text_world()
    grid, (stayed, left) = world.grid(), world.tagged("coin")
    world.get(left, Position).x += 10
    grid.set((2, 1), "coin")
    assert world.tagged("coin") == [stayed, left]
    grid.fill([(2, 1), (1, 2)], "door")
    assert (world.tagged("coin"), world.count("door"), grid.is_solid((2, 1))) == ([left], 2, True)
    world.despawn(1)
    world.step()
    assert world.entities() == []


def test_despawning_a_merged_wall_empties_its_cells():
    world = text_world(("..x..#", "..x..#", "..x..#"))
    world.size = (60, 30)
    grid, path = world.grid(), [(5, 15), (45, 15)]
    assert world.find_path(*path) is None
    world.add_system(lambda world, dt: [world.despawn(it) for it in world.tagged("crate")], "late")
    world.step()
    assert [(grid.get((2, row)), grid.cost((2, row))) for row in range(3)] == [(None, 1)] * 3
    assert ({y for _, y in world.find_path(*path)}, list(world.query(Sprite))) == ({15}, [])
    world.restore(world.snapshot())
    assert [grid.get(cell) for cell in [(2, 0), (5, 0)]] == [None, "wall"]
    grid.set((2, 0), "wall")
    assert covered(world, "wall").area == 400


def test_despawning_a_tiled_wall_takes_its_tiles_and_leaves_the_floor(tmp_path):
    world = tiled_world(tmp_path, tile_layer(["444"] * 3), tile_layer(["11.", "...", "..1"], name="Walls"))
    grid = world.grid()
    world.despawn(*world.overlapping((8, 8)))
    assert [grid.get(cell) for cell in [(0, 0), (1, 0), (2, 2)]] == ["grass", "grass", "wall"]
    assert picture_of(world).convert("RGBA").getpixel((8, 8)) == tile_color(3)


def test_a_new_cell_is_drawn_under_what_was_spawned_after_its_level():
    world = text_world()
    world.spawn(Position(15, 15), Figure(Box(4, 4), fill="lime"))
    world.grid().set((1, 1), "wall")
    picture = picture_of(world).convert("RGB")
    assert (picture.getpixel((15, 15)), picture.getpixel((11, 11))) == ((0, 255, 0), (255, 0, 0))


def test_a_cell_that_keeps_spawning_does_not_remember_the_dead():
    world = text_world(("o",))
    for _ in range(100):
        (coin,) = world.tagged("coin")
        world.get(coin, Position).x += 50
        world.grid().set((0, 0), "coin")
        world.despawn(coin)
    assert len(world.grid().state().parts) < 5


def test_other_rows_start_afresh():
    world = text_world()
    grid = world.grid()
    grid.set((1, 1), "wall")
    world.get(1, Tilemap).rows = ["..", ".."]
    grid.set((0, 0), "coin")
    world.step()
    assert (grid.get((1, 1)), world.count("wall"), world.count("coin")) == (None, 0, 1)


def test_a_tiled_cell_is_its_front_tile_and_a_new_tile_goes_where_its_like_are(tmp_path):
    world = tiled_world(tmp_path)
    grid = world.grid()
    assert [grid.get(cell) for cell in [(0, 0), (1, 1), (2, 2)]] == ["wall", "coin", "grass"]
    grid.set((0, 0), None)
    grid.set((2, 2), "WALL")
    grid.set((1, 0), "grass")
    grid.set((2, 0), 9, layer="ground")
    assert [grid.get(cell) for cell in [(0, 0), (2, 2), (1, 0), (2, 0)]] == ["grass", "wall", "grass", 9]
    assert (grid.get((2, 2), layer="Ground"), grid.get((1, 0), layer="Walls")) == ("grass", None)
    assert solid_outlines(world) == [corners(32, 32, 48, 48)]
    picture = picture_of(world).convert("RGBA")
    assert [picture.getpixel(at) for at in [(8, 8), (40, 40), (40, 8)]] == list(map(tile_color, [3, 0, 8]))


def test_a_roof_over_a_wall_neither_hides_it_nor_goes_with_it(tmp_path):
    grid = tiled_world(tmp_path, tile_layer(["1."]), tile_layer(["55"], name="Roof")).grid()
    grid.set((1, 0), "wall")
    grid.set((0, 0), None)
    assert [grid.get((0, 0)), grid.get((1, 0)), grid.get((1, 0), layer="Roof")] == [5, "wall", 5]


def test_a_tile_or_a_name_spawns_its_prefab_on_a_tiled_map(tmp_path):
    world = tiled_world(tmp_path, tile_layer(["44"]), tile_layer([".."]))
    grid = world.grid()
    grid.set((0, 0), "coin")
    grid.set((1, 0), "door")
    assert (grid.get((0, 0)), grid.get((1, 0)), grid.is_solid((1, 0))) == ("coin", "door", True)
    assert world.get(*world.tagged("door"), Position) == Position(24, 8)
    assert picture_of(world).convert("RGBA").getpixel((8, 8)) == tile_color(2)
    world.despawn(*world.tagged("coin"))
    grid.set((1, 0), None)
    assert (grid.get((0, 0)), grid.get((1, 0)), world.count("door")) == ("grass", "grass", 0)
    assert picture_of(world).convert("RGBA").getpixel((8, 8)) == tile_color(3)


def test_two_worlds_that_share_a_map_do_not_share_its_changes(tmp_path):
    first, second = tiled_world(tmp_path), World()
    second.assets = first.assets
    first.grid().set((0, 0), None)
    second.spawn(Tilemap("level.tmj"))
    assert second.grid().get((0, 0)) == "wall"


# A whole tile, a slope, a plank, a ball, a fence, and one that reaches into other cells.
SHAPED = [
    {"id": 0, "properties": SOLID},
    tile_with_shapes(1, {"polygon": points((0, 16), (16, 0), (16, 16))}),
    tile_with_shapes(2, {"width": 16, "height": 4}, properties=properties(one_way=True)),
    tile_with_shapes(3, {"ellipse": True, "x": 4, "y": 4, "width": 8, "height": 8}),
    tile_with_shapes(4, {"polyline": points((0, 0), (16, 0), (16, 16))}),
    tile_with_shapes(5, {"polygon": points((-9, -20), (30, 3), (7, 16))}),
]


@every_layout
def test_after_any_changes_a_map_is_as_one_drawn_that_way(tmp_path, layout):
    random = Random(4)
    layers = [[[random.choice([0, 1, 1]) for _ in range(5)] for _ in range(5)] for _ in range(2)]

    def build():
        tiles = [tile_layer(rows, name=str(at), offsetx=5 * at) for at, rows in enumerate(layers)]
        beam = object_layer({"x": 4, "y": 16, "width": 60, "height": 16}, properties=SOLID)
        return level_world(tmp_path, *tiles, beam, tiles=SHAPED, **layout)

    world = build()
    for _ in range(4):
        for _ in range(8):
            layer, gid = random.randrange(2), random.choice([0, 0, 0, 0, 1, 1, 2, 3, 4, 5, 6])
            cells = [(random.randrange(5), random.randrange(5)) for _ in range(random.choice([1, 1, 4]))]
            world.grid().fill(cells, gid or None, layer=str(layer))
            for column, row in cells:
                layers[layer][row][column] = gid
        drawn = build()
        assert covered(world).symmetric_difference(covered(drawn)).area < 0.01
    assert picture_of(world).tobytes() == picture_of(drawn).tobytes()


def test_after_any_changes_a_text_level_is_as_one_written_that_way():
    random, rows = Random(5), [list("######") for _ in range(6)]
    world = text_world(tuple(map("".join, rows)))
    for _ in range(150):
        column, row, symbol = random.randrange(6), random.randrange(6), random.choice("##../xo")
        world.grid().set((column, row), LEGEND.get(symbol))
        rows[row][column] = symbol
        written = text_world(tuple(map("".join, rows)))
        for tag in ("wall", "crate"):
            assert covered(world, tag).equals(covered(written, tag))
        assert [len(list(it.query(Sprite))) for it in (world, written)] == [
            "".join(map("".join, rows)).count("x")
        ] * 2
    assert world.count("wall") <= written.count("wall") + 3


def test_a_change_looks_at_as_much_of_a_large_level_as_of_a_small_one(monkeypatch):
    looks, near = [], walls.PieceIndex.near

    class Counting(dict):
        def __getitem__(self, key):
            looks[-1] += 1
            return super().__getitem__(key)

    def counting(index, *arguments):
        index.pieces = index.pieces if isinstance(index.pieces, Counting) else Counting(index.pieces)
        return near(index, *arguments)

    monkeypatch.setattr(walls.PieceIndex, "near", counting)
    for side in (40, 200):
        looks.append(0)
        world = text_world(("#" * side, "." * side, "#." * (side // 2), "." * side) * (side // 4))
        world.grid().set((8, 8), None)
        world.grid().set((8, 9), "wall")
    assert 0 < looks[1] <= looks[0] + 5


@pytest.mark.parametrize("kind", ["text", "tiled"])
@pytest.mark.parametrize("stored", [False, True])
def test_a_snapshot_holds_the_cells_and_play_goes_on_alike(tmp_path, kind, stored):
    def make():
        return text_world() if kind == "text" else tiled_world(tmp_path)

    def play_on(world, grid):
        grid.fill([(1, 0), (2, 1), (1, 1)], None)
        grid.fill([(0, 2), (2, 2)], "wall")
        world.step()
        return world.digest(), picture_of(world).tobytes()

    world = make()
    grid, untouched = world.grid(), world.digest()
    grid.set((2, 0), "coin")
    grid.set((2, 1), "wall")
    snapshot, digest, picture = world.snapshot(), world.digest(), picture_of(world).tobytes()
    world.save_snapshot(tmp_path / "cells.snapshot")
    ending = play_on(world, grid)
    if stored:
        world = make()
        grid = world.grid()
        world.load_snapshot(tmp_path / "cells.snapshot")
    else:
        world.restore(snapshot)
    assert (world.digest(), picture_of(world).tobytes()) == (digest, picture)
    assert (grid.get((2, 0)), grid.get((2, 1))) == ("coin", "wall")
    assert play_on(world, grid) == ending and digest != untouched


def test_a_grid_that_is_kept_in_a_variable_works_after_a_restore():
    world = text_world()
    world.vars["grid"] = world.grid()
    world.restore(world.snapshot())
    world.vars["grid"].set((1, 1), "wall")
    assert world.grid().is_solid((1, 1))


def test_the_list_of_changes_does_not_grow_without_end(monkeypatch):
    monkeypatch.setattr(state, "SHORT_HISTORY", 0)
    world = text_world()
    for turn in range(61):
        world.grid().set((1, 1), None if turn % 2 else "wall")
        world.step()
    assert len(world.grid().state().changed) <= 20 and covered(world, "wall").area == 15 * 100


def test_the_digest_covers_a_tile_that_is_only_drawn(tmp_path):
    world = tiled_world(tmp_path)
    before = world.digest()
    world.grid().set((2, 2), 9)
    assert world.digest() != before


def test_a_level_in_a_snapshot_of_the_first_release_can_be_changed(tmp_path):
    fixtures = Path(__file__).parents[2] / "fixtures" / "format_1" / "levels"
    world = World()
    world.assets = Assets(fixtures)
    world.prefabs.update(PREFABS)
    world.load_snapshot(fixtures / "world.snapshot")
    text, tiled = (world.grid(level) for level, _ in world.query(Tilemap))
    assert [text.get((2, 1)), text.get((1, 2)), tiled.get((1, 1))] == [None, "coin", "coin"]
    text.fill([(1, 2), (2, 0), (3, 1)], None)
    tiled.fill([(0, 0), (1, 1)], None)
    assert (world.count("coin"), world.count("crate"), len(list(world.query(Sprite)))) == (0, 0, 0)
    assert not world.overlapping((25, 5)) and world.overlapping((15, 5))
    assert solid_outlines(world) == [corners(116, 0, 132, 16)]


def test_reading_cells_uses_no_random_numbers():
    world = World()
    world.prefabs["wall"] = lambda: [Figure(fill=(world.random.randrange(256), 0, 0))]
    world.spawn(Tilemap(rows="##", legend={"#": "wall"}, solid=("wall",)))
    before = world.digest()
    assert world.grid().is_solid((0, 0)) and world.digest() == before


def test_a_listener_finds_the_level_whole_and_may_change_it():
    world = text_world()
    world.on("despawn", lambda event: world.grid().set((1, 1), "wall"), tag="coin")
    world.grid().fill([(2, 1), (2, 0)], None)
    assert covered(world, "wall").area == 14 * 100


def test_costs_come_from_names_and_properties_and_follow_changes(tmp_path):
    world = tiled_world(tmp_path)
    grid, cells = world.grid(), [(column, row) for row in range(3) for column in range(3)]
    assert [grid.cost(cell) for cell in [(0, 0), (0, 2), (2, 2), (3, 0)]] == [inf, 3, 1, inf]
    world.get(1, Tilemap).costs["grass"] = 0.5
    costs = grid.state().costs()
    grid.set((0, 0), "mud")
    assert list(costs) == list(map(grid.cost, cells)) == [3, inf, 0.5, 0.5, 0.5, 0.5, 3, 0.5, 0.5]
    assert grid.state().changed == [(0, 0)]
    world.restore(world.snapshot())
    assert grid.state().costs() == costs


@every_layout
def test_sight_is_blocked_by_the_cells_that_the_line_passes_through(tmp_path, layout):
    random = Random(6)
    rows = [[random.choice([1, 0, 0, 0]) for _ in range(6)] for _ in range(6)]
    grid = tiled_world(tmp_path, tile_layer(rows), **layout).grid()
    cells = [(column, row) for row in range(6) for column in range(6)]
    for start, end in (random.sample(cells, 2) for _ in range(60)):
        line = shapely.LineString([grid.center(start), grid.center(end)])
        between = [cell for cell in cells if grid.is_solid(cell) and cell not in (start, end)]
        solid = shapely.union_all([shapely.Polygon(grid.corners(cell)) for cell in between])
        clear = any(not line.offset_curve(side).intersects(solid) for side in (-1e-3, 1e-3))
        assert grid.line_of_sight(start, end) == grid.line_of_sight(end, start) == clear


def test_sight_grazes_one_corner_but_does_not_squeeze_between_two():
    grid = text_world((".#", "..")).grid()
    assert grid.line_of_sight((0, 0), (1, 1)) and grid.line_of_sight((0, 0), (1, 0))
    grid.set((0, 1), "wall")
    assert not grid.line_of_sight((0, 0), (1, 1))


@pytest.mark.parametrize("speed", [100, 6000])
@pytest.mark.parametrize("parts", [[Body], []], ids=["body", "sensor"])
def test_a_contact_tells_which_cell_was_hit(speed, parts):
    world, hit = text_world(("....###",) * 5, Position(100, 0)), []
    world.on_contact(
        begin=lambda contact: hit.append(world.grid().cell_hit(contact)), between=("wall", "shot")
    )
    collider = Collider(Circle(2), sensor=not parts)
    world.spawn(Tags("shot"), Position(110, 29), Velocity(speed, 0), collider, *(part() for part in parts))
    world.step(30)
    assert hit == [(4, 2)]


@every_layout
def test_a_wall_is_shot_away_cell_by_cell(tmp_path, layout):
    world = tiled_world(tmp_path, tile_layer(["11111"] * 5), **layout)
    grid, hit = world.grid(), []

    def shoot_away(contact):
        hit.append(grid.cell_hit(contact))
        grid.set(hit[-1], None)
        world.despawn(contact.a)

    world.on_contact(begin=shoot_away, between=("shot", "solid"))
    start = grid.neighbors((2, 2))[0]
    grid.set(start, None)
    for _ in range(2):
        velocity = Velocity(*(grid.center((2, 2)) - grid.center(start)).normalized() * 200)
        world.spawn(Tags("shot"), Position(*grid.center(start)), velocity, Collider(Circle(1)), Body())
        world.step(15)
    assert hit[0] == (2, 2) and hit[1] in grid.neighbors((2, 2)) and not any(map(grid.is_solid, hit))


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (((3, 0), "wall"), {}, r"the cell \(3, 0\) is outside the level, which is from \(0, 0\) to \(2, 2\)"),
        (((0.5, 0), "wall"), {}, "two whole numbers.* use cell_at"),
        (((0, 0), "wal"), {}, "no terrain, class of tile or prefab. Did you mean wall"),
        (((0, 0), 99), {}, "the gid 99 is tile 98"),
        (((0, 0), 0), {}, "To empty a cell, give None"),
        (((0, 0), "mud"), {"layer": "Wals"}, "no tile layer 'Wals'.* Did you mean Walls"),
        (((0, 0), "door"), {"layer": "Walls"}, "has no tile"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(tmp_path, arguments, options, message):
    world = tiled_world(tmp_path)
    before = world.digest()
    with pytest.raises(EcsGameError, match=message):
        world.grid().set(*arguments, **options)
    assert world.digest() == before


def test_a_world_needs_one_level_or_its_entity():
    world = text_world()
    with pytest.raises(EcsGameError, match="no prefab 'wal'"):
        world.grid().set((0, 0), "wal")
    other = world.spawn(Tilemap(rows="."))
    with pytest.raises(EcsGameError, match="there are 2 levels"):
        world.grid()
    with pytest.raises(EcsGameError, match="has no Tilemap"):
        world.grid(other - 1)
    with pytest.raises(EcsGameError, match="there is no level"):
        World().grid()

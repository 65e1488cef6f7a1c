"""A damaged map of any orientation can be drawn and changed, or is refused with an EcsGameError."""

from contextlib import suppress
from random import Random

import pytest

from ecsgame import EcsGameError, Tilemap, World
from tests.features.levels.test_terrain import WALLS
from tests.level_files import LAYOUTS, object_layer, properties, tile_layer, tile_with_shapes, write_tmj
from tests.pictures import batch_of
from tests.test_fuzz_maps_and_sheets import damage_json

pytestmark = pytest.mark.compiled_only


def play(path):
    world = World(size=(64, 64))
    grid = world.grid(world.spawn(Tilemap(str(path))))
    for cell, content in [((0, 0), "wall"), ((1, 0), None), ((1, 1), "rock"), ((0, 1), 3), ((1, 1), None)]:
        grid.set(cell, content)
    grid.line_of_sight((0, 0), (2, 1))
    batch_of(world)
    return grid.state().costs()


@pytest.mark.parametrize("name", ["isometric", "staggered-x-even", "hexagonal-y-odd"])
def test_nothing_but_a_refusal_comes_out(tmp_path, name):
    rock = tile_with_shapes(2, {"ellipse": True, "width": 8, "height": 8}, type="rock", probability=2)
    ground = tile_layer(
        ["123", ".2."], mode="add", properties=properties(solid=True, path_cost=2, y_sort=True)
    )
    things = object_layer({"capsule": True, "width": 9, "height": 4}, properties=properties(solid=True))
    (walls,) = WALLS["wangsets"]
    tileset = {"wangsets": [walls | {"wangtiles": walls["wangtiles"][:2]}]}
    tileset["grid"] = {"orientation": "isometric", "width": 16, "height": 8}
    path = write_tmj(tmp_path, ground, things, tiles=[rock], tileset=tileset, **LAYOUTS[name])
    text, chance, played = path.read_text(), Random(name), 0
    assert len(play(path)) == 16
    for _ in range(150):
        path.write_text(damage_json(text, chance))
        with suppress(EcsGameError):
            played += bool(play(path))
    assert played > 20

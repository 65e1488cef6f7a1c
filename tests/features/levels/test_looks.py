"""A level's place in the picture: flips, background, blending, order by y, and seams."""

import pytest
from PIL import Image, ImageChops

from ecsgame import Animation, Box, Collider, Figure, Layer, Polygon, Position, Sprite, Tags, Tilemap, World
from ecsgame.core.assets import Assets
from ecsgame.formats.tiled.model import FLIP_DIAGONAL, FLIP_Y
from tests.level_files import (
    LAYOUTS,
    level_world,
    object_layer,
    properties,
    solid_outlines,
    tile_color,
    tile_layer,
    write_tiles,
)
from tests.pictures import BLUE, LIME, RED, color_at, colors_in, picture_of

OWN_LOOKS = {
    "sprite": lambda: [Sprite("first.png")],
    "animation": lambda: [Animation("first.png", grid=(16, 16))],
}
CLASSED = [{"id": 0, "type": "thing"}]


@pytest.mark.parametrize("flags", range(8))
@pytest.mark.parametrize("looks", OWN_LOOKS)
def test_a_prefab_is_flipped_as_its_tile_is(tmp_path, looks, flags):
    Image.open(write_tiles(tmp_path)).crop((0, 0, 16, 16)).save(tmp_path / "first.png")
    gid = 1 | flags * FLIP_DIAGONAL
    layers = tile_layer([[gid]]), object_layer({"gid": gid, "x": 20, "y": 40})
    plain = level_world(tmp_path, *layers)
    world = level_world(tmp_path, *layers, tiles=CLASSED, prefabs={"thing": OWN_LOOKS[looks]})
    world.step()
    assert len(list(world.query(Sprite))) == 2
    assert ImageChops.difference(picture_of(world), picture_of(plain)).convert("RGB").getbbox() is None


def test_its_collider_is_flipped_with_it(tmp_path):
    def spike():
        return [Tags("spike"), Sprite("tiles.png"), Collider(Polygon([(0, -8), (8, 8), (-8, 8)]))]

    world = level_world(tmp_path, tile_layer([[1 | FLIP_Y]]), tiles=CLASSED, prefabs={"thing": spike})
    assert solid_outlines(world, "spike") == [{(0, 0), (16, 0), (8, 16)}]


def test_the_background_colour_lies_under_everything_and_goes_with_the_map(tmp_path):
    world = level_world(tmp_path, tile_layer(["1"]), backgroundcolor="#0000ff")
    world.spawn(Position(40, 40), Figure(Box(8, 8), fill="lime"), Layer(-5))
    assert [color_at(world, at, at) for at in (8, 40, 60)] == [tile_color(0)[:3], LIME, BLUE]
    world.despawn(1)
    assert color_at(world, 60, 60) == (0, 0, 0)


@pytest.mark.parametrize(
    ("mode", "mix"),
    [
        ("add", lambda a, b: min(a + b, 255)),
        ("multiply", lambda a, b: a * b / 255),
        ("overlay", lambda a, b: b),
    ],
)
def test_every_kind_of_layer_has_its_blend_mode(tmp_path, mode, mix):
    image = {"type": "imagelayer", "image": "tiles.png", "offsetx": 32, "offsety": -16}
    layers = [tile_layer(["5"]), object_layer({"gid": 5, "x": 16, "y": 16}), image]
    world = level_world(tmp_path, tile_layer(["222"]), {"type": "group", "mode": mode, "layers": layers})
    right = list(map(mix, tile_color(1)[:3], tile_color(4)[:3]))
    assert [color_at(world, x, 8) for x in (8, 24, 40)] == [pytest.approx(right, abs=1)] * 3


def tall_world(folder, layout, by_y=True, **layer):
    """Blue ground, and in the same layer a red tree 32 pixels high on the cell (1, 2)."""
    Image.new("RGBA", (16, 32), "red").save(folder / "tree.png")
    ground = Image.new("RGBA", (16, 32))
    ground.paste("blue", (0, 32 - layout.get("tileheight", 16), 16, 32))
    ground.save(folder / "ground.png")
    tiles = [{"id": 0, "image": "ground.png"}, {"id": 1, "image": "tree.png"}]
    rows = tile_layer(["111", "111", "121", "111"], **layer)
    parts = [Layer(0, sort="y"), Position(0, 24)] if by_y else [Position(0, 24)]
    return level_world(
        folder, rows, size=(96, 96), tiles=tiles, tileset={"image": None}, parts=parts, **layout
    )


@pytest.mark.parametrize("name", ["orthogonal", "isometric", "hexagonal-x-odd"])
@pytest.mark.parametrize("by", ["map", "layer"])
def test_a_hero_walks_behind_a_tall_tile_and_in_front_of_it_and_always_over_the_ground(tmp_path, name, by):
    layer = {"properties": properties(y_sort=True)} if by == "layer" else {}
    world = tall_world(tmp_path, LAYOUTS[name], by == "map", **layer)
    x, y = map(int, world.grid().center((1, 2)))
    foot = y + 8 if name == "orthogonal" else y
    hero = world.spawn(Position(x, foot - 7), Figure(Box(24, 12), fill="lime"), Layer(0, sort="y"))
    assert (color_at(world, x, foot - 5), color_at(world, x - 10, foot - 2)) == (RED, LIME)
    world.get(hero, Position).y += 2
    assert color_at(world, x, foot - 5) == LIME
    world.add(hero, Layer(0))
    assert (color_at(world, x, foot - 5), color_at(world, x - 10, foot - 2)) == (RED, LIME)


def test_a_layer_can_stay_out_of_the_order_and_objects_join_it(tmp_path):
    world = tall_world(tmp_path, {}, properties=properties(y_sort=False))
    world.spawn(Position(24, 50), Figure(Box(8, 8), fill="lime"), Layer(0, sort="y"))
    assert color_at(world, 24, 50) == LIME
    world = level_world(tmp_path, object_layer({"gid": 1, "x": 0, "y": 16}), parts=[Layer(0, sort="y")])
    hero = world.spawn(Position(8, 10), Figure(Box(8, 8), fill="lime"), Layer(0, sort="y"))
    assert color_at(world, 8, 12) == tile_color(0)[:3]
    world.get(hero, Position).y = 14
    assert color_at(world, 8, 12) == LIME


WALLS = {
    "merged": (("wall", "other"), lambda: [Figure(fill="red")]),
    "figures": ((), lambda: [Figure(Box(10, 10), fill="red")]),
    "polygons": ((), lambda: [Figure(Polygon([(-5, -5), (5, -5), (5, 5), (-5, 5)]), fill="red")]),
    "sprites": (("wall",), lambda: [Sprite("red.png")]),
}


@pytest.mark.parametrize("kind", WALLS)
@pytest.mark.parametrize("pixel_art", [False, True])
def test_the_walls_of_a_text_level_have_no_seams_however_they_are_seen(tmp_path, kind, pixel_art):
    Image.new("RGBA", (10, 10), "red").save(tmp_path / "red.png")
    world = World(size=(48, 48))
    world.assets = Assets(tmp_path)
    solid, world.prefabs["wall"] = WALLS[kind]
    world.prefabs["other"] = world.prefabs["wall"]
    rows = ("##=#=##==#", "#==###=##=", "=#=##==#=#") * 4
    world.spawn(Tilemap(rows=rows, legend={"#": "wall", "=": "other"}, solid=solid, cell=10))
    for zoom, left, top in [(1, 0.5, 0.5), (1, 3.25, 7.7), (1.37, 0, 0), (0.61, 2.2, 4.9), (2.5, 10.2, 0.6)]:
        world.view.zoom, world.view.left, world.view.top = zoom, left, top
        assert colors_in(picture_of(world, pixel_art=pixel_art).convert("RGB")) == {RED}

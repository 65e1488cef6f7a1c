import pytest
from PIL import Image, ImageChops

from ecsgame import Animation, Position, Sprite, TileLayer, Tilemap, World
from ecsgame.core.assets import Assets
from ecsgame.formats.tiled.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from tests.level_files import (
    PUBLIC_FILES,
    expected,
    needs_public_files,
    object_layer,
    tile_color,
    tile_layer,
    write_json,
    write_tiles,
    write_tmj,
)
from tests.pictures import batch_of, color_at, picture_of

BLACK = (0, 0, 0)


def world_of(folder, *layers, size=(64, 64), **fields):
    write_tmj(folder, *layers, **fields)
    world = World(size=size)
    world.assets = Assets(folder)
    world.spawn(Tilemap("level.tmj"))
    return world


def worst_difference(first, second):
    return max(
        high for _, high in ImageChops.difference(first.convert("RGB"), second.convert("RGB")).getextrema()
    )


@needs_public_files
@pytest.mark.compiled_only
@pytest.mark.parametrize("name", [name for name, facts in expected("maps").items() if facts.get("reference")])
def test_a_public_map_matches_tileds_picture(name):
    reference = Image.open(PUBLIC_FILES / expected("maps")[name]["reference"]).convert("RGBA")
    world = World(size=reference.size)
    world.spawn(Tilemap(str(PUBLIC_FILES / name)))
    # Tiled drew its pictures with the object layers hidden.
    for entity, _ in world.query(Sprite):
        world.despawn(entity)
    on_black = Image.alpha_composite(Image.new("RGBA", reference.size, "black"), reference)
    assert worst_difference(picture_of(world, pixel_art=True), on_black) <= 2


@pytest.mark.parametrize("flags", range(8))
def test_a_tile_flips_diagonally_first_and_stays_on_the_bottom_left_of_its_cell(tmp_path, flags):
    gid = 1 | flags * FLIP_DIAGONAL
    world = world_of(tmp_path, tile_layer([[0], [gid]]), tileset={"tileheight": 24})
    tile = Image.open(tmp_path / "tiles.png").crop((0, 0, 16, 24))
    for flag, flip in (
        (FLIP_DIAGONAL, "TRANSPOSE"),
        (FLIP_X, "FLIP_LEFT_RIGHT"),
        (FLIP_Y, "FLIP_TOP_BOTTOM"),
    ):
        tile = tile.transpose(Image.Transpose[flip]) if gid & flag else tile
    right = Image.new("RGB", (64, 64))
    right.paste(tile, (0, 32 - tile.height))
    assert worst_difference(picture_of(world), right) <= 1


@pytest.mark.parametrize(("order", "on_top"), [("right-down", 1), ("left-down", 0)])
def test_wide_tiles_overlap_in_the_render_order_and_show_from_off_screen(tmp_path, order, on_top):
    world = world_of(tmp_path, tile_layer(["13"]), tileset={"tilewidth": 32, "columns": 2}, renderorder=order)
    world.view.left = 20
    assert color_at(world, 4, 8) == tile_color([1, 4][on_top])[:3]


def test_only_cells_near_the_view_are_drawn(tmp_path):
    world = world_of(tmp_path, tile_layer(["1" * 300] * 300))
    world.view.left = world.view.top = 2000
    batch = batch_of(world)
    assert 16 <= batch.count <= 49
    assert len(batch.runs) == 1


def test_an_animated_tile_follows_the_worlds_clock(tmp_path):
    frames = [{"tileid": 0, "duration": 100}, {"tileid": 9, "duration": 100}]
    world = world_of(tmp_path, tile_layer(["1"]), tiles=[{"id": 0, "animation": frames}])
    for ticks, tile in ((5, 0), (1, 9), (6, 0)):
        world.step(ticks)
        assert color_at(world, 8, 8) == tile_color(tile)[:3]


def test_layers_and_objects_are_drawn_in_their_order_with_their_opacity(tmp_path):
    layers = [
        tile_layer(["11"]),
        object_layer({"gid": 2, "y": 16, "width": 32}),
        tile_layer([".f"], opacity=0.5),
    ]
    world = world_of(tmp_path, *layers, tile_layer(["44"], visible=False))
    assert color_at(world, 8, 8) == tile_color(1)[:3]
    mixed = [(under + over) / 2 for under, over in zip(tile_color(1), tile_color(14), strict=True)]
    assert color_at(world, 24, 8) == pytest.approx(mixed[:3], abs=1)
    *_, (_, (hidden,)) = world.query(TileLayer)
    hidden.alpha = 1
    assert color_at(world, 8, 8) == tile_color(3)[:3]


def test_the_transparent_colour_is_left_out_of_tiles_objects_and_images(tmp_path):
    key = {"transparentcolor": "#ffffff"}
    image = {"type": "imagelayer", "image": "tiles.png", "offsetx": 32, **key}
    world = world_of(
        tmp_path, tile_layer(["1"]), object_layer({"gid": 1, "x": 16, "y": 16}), image, tileset=key
    )
    assert [color_at(world, x + 2, 0) for x in (0, 16, 32)] == [BLACK] * 3
    assert [color_at(world, x + 8, 8) for x in (0, 16, 32)] == [tile_color(0)[:3]] * 3


def test_a_rotated_and_trimmed_frame_is_drawn_upright_in_its_place(tmp_path):
    part = Image.open(write_tiles(tmp_path)).crop((0, 0, 20, 10))
    part.transpose(Image.Transpose.ROTATE_270).save(tmp_path / "packed.png")
    frame = {"frame": {"x": 0, "y": 0, "w": 20, "h": 10}, "rotated": True}
    frame |= {"spriteSourceSize": {"x": 3, "y": 5}, "sourceSize": {"w": 32, "h": 32}}
    write_json(tmp_path / "sheet.json", {"frames": {"a": frame}, "meta": {"image": "packed.png"}})
    world = World(size=(32, 32))
    world.assets = Assets(tmp_path)
    world.spawn(Position(16, 16), Animation("sheet.json"))
    right = Image.new("RGB", (32, 32))
    right.paste(part, (3, 5))
    assert worst_difference(picture_of(world), right) <= 1

import pytest
import shapely

from ecsgame import (
    Box,
    Circle,
    Collider,
    EcsGameError,
    Layer,
    Parallax,
    Patrol,
    Position,
    Rotation,
    Sprite,
    Tags,
    Text,
    TileLayer,
    Tilemap,
    Vars,
    Velocity,
    World,
)
from ecsgame.core.assets import Assets
from ecsgame.formats.tiled.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from ecsgame.systems import TileAnimationSystem, TilemapSystem
from tests.level_files import (
    PUBLIC_FILES,
    corners,
    expected,
    needs_public_files,
    object_layer,
    points,
    properties,
    solid_outlines,
    tile_layer,
    tile_with_shapes,
    write_tmj,
)

SOLID = properties(solid=True)
SLOPE = {"polygon": points((0, 16), (16, 0), (16, 16))}


@pytest.fixture
def world(tmp_path):
    world = World(systems=[TilemapSystem(), TileAnimationSystem()])
    world.assets = Assets(tmp_path)
    return world


@pytest.fixture
def build(world, tmp_path):
    def build(*layers, solid=None, at=(0, 0), **fields):
        write_tmj(tmp_path / "maps", *layers, **fields)
        return world.spawn(Tilemap("maps/level.tmj", solid=solid), Position(*at))

    return build


def place(world, tag):
    (entity,) = world.tagged(tag)
    return world.get(entity, Position).x, world.get(entity, Position).y


def test_a_large_layer_is_one_entity_and_its_ground_another(world, build):
    level = build(tile_layer(["12" * 50] * 100, properties=SOLID, offsetx=3), at=(10, 20))
    assert len(world.entities()) == 3
    assert solid_outlines(world) == [corners(13, 20, 1613, 1620)]
    assert world.get(level, Tilemap).area == (10, 20, 1610, 1620)


def test_an_infinite_map_spans_its_tiles(world, build):
    chunk = {"x": -16, "y": 16, "width": 4, "height": 1, "data": [0, 1, 1, 0]}
    level = build({"type": "tilelayer", "chunks": [chunk]}, infinite=True)
    assert world.get(level, Tilemap).area == (-240, 256, -208, 272)


@pytest.mark.parametrize(
    ("layer", "solid", "solid_cells"),
    [
        ({}, None, [1, 2]),
        ({"properties": SOLID}, None, [0, 1, 2]),
        ({"properties": properties(Solid="true"), "visible": False}, None, [0, 1, 2]),
        ({"properties": properties(solid=False)}, None, []),
        ({"properties": SOLID, "parallaxx": 0.5}, None, []),
        ({}, ("ground",), [0, 1, 2]),
        ({"properties": SOLID}, (), []),
    ],
)
def test_what_makes_a_tile_solid(world, build, layer, solid, solid_cells):
    tiles = [
        {"id": 1, "properties": SOLID},
        tile_with_shapes(2, {"width": 16, "height": 16}),
        {"id": 3, "properties": properties(solid=False)},
    ]
    build(tile_layer(["1.2.3.4"], **layer), tiles=tiles, solid=solid)
    assert solid_outlines(world) == [corners(32 * cell, 0, 32 * cell + 16, 16) for cell in solid_cells]


@pytest.mark.parametrize(
    ("flags", "right"),
    [
        (0, {(0, 0), (8, 0), (0, 4)}),
        (FLIP_X, {(16, 0), (8, 0), (16, 4)}),
        (FLIP_Y, {(0, 16), (8, 16), (0, 12)}),
        (FLIP_DIAGONAL, {(0, 0), (0, 8), (4, 0)}),
        (FLIP_DIAGONAL | FLIP_X, {(16, 0), (16, 8), (12, 0)}),
    ],
)
def test_collision_flips_with_its_tile(world, build, flags, right):
    build(tile_layer([[1 | flags]]), tiles=[tile_with_shapes(0, {"polygon": points((0, 0), (8, 0), (0, 4))})])
    assert solid_outlines(world) == [right]


def test_boxes_drawn_a_little_off_the_tile_still_join_across_layers(world, build):
    sloppy = tile_with_shapes(0, {"x": 0.1, "y": -0.2, "width": 15.8, "height": 16.3})
    build(tile_layer(["11."]), tile_layer(["..2"], properties=SOLID), tiles=[sloppy])
    assert solid_outlines(world) == [corners(0, 0, 48, 16)]


def test_tiles_merge_only_with_their_own_kind(world, build):
    tiles = [
        {"id": 1, "type": "ice", "properties": properties(Collider={"friction": 0.0})},
        tile_with_shapes(2, {"width": 16, "height": 5}, properties=properties(one_way=True)),
    ]
    build(tile_layer(["112233"], properties=SOLID), tiles=tiles)
    assert solid_outlines(world) == [corners(0, 0, 32, 16), corners(32, 0, 64, 16), corners(64, 0, 96, 5)]
    colliders = [world.get(entity, Collider) for entity in world.tagged("solid")]
    assert [(it.friction, it.one_way) for it in colliders] == [(0.6, False), (0, False), (0.6, True)]
    assert place(world, "ice") == (48, 8)


def test_shapes_on_a_solid_layer_become_colliders(world, build):
    cup = [(0, 0), (10, 0), (10, 20), (20, 20), (20, 0), (30, 0), (30, 30), (0, 30)]
    shapes = [
        {"name": "cup", "polygon": points(*cup)},
        {"name": "ball", "ellipse": True, "x": 100, "width": 20, "height": 20},
        {"name": "rail", "polyline": points((0, 0), (5, 5), (10, 0)), "y": 100},
        {"name": "beam", "x": 50, "y": 50, "width": 20, "height": 10, "rotation": 90},
    ]
    build(object_layer(*shapes, properties=SOLID))
    parts = [shapely.MultiPoint(list(part)).convex_hull for part in solid_outlines(world, "cup")]
    assert shapely.union_all(parts).equals(shapely.Polygon(cup))
    assert (place(world, "ball"), world.get(*world.tagged("ball"), Collider).shape) == ((110, 10), Circle(10))
    assert solid_outlines(world, "rail") == [{(0, 100), (5, 105)}, {(5, 105), (10, 100)}]
    assert solid_outlines(world, "beam") == [corners(40, 50, 50, 70)]


def test_an_object_spawns_the_prefab_of_its_class_with_its_properties(world, build):
    world.prefabs["slime"] = lambda: [Tags("slime"), Velocity(1, 2), Sprite("slime.png"), Collider(Circle(3))]
    values = properties(Velocity={"x": 50}, gold=3)
    slime = {"type": "Slime", "name": "boss", "x": 10, "y": 20, "width": 8, "height": 4, "properties": values}
    build(object_layer(slime, offsety=100, properties=properties(z=4)), at=(1000, 0))
    (entity,) = world.tagged("slime")
    assert place(world, "boss") == (1014, 122)
    assert world.get(entity, Velocity) == Velocity(50, 2)
    assert world.get(entity, Vars)["gold"] == 3
    assert world.get(entity, Collider).shape == Circle(3)
    assert world.get(entity, Layer).z == 4


def test_a_prefab_with_no_picture_takes_the_shape_of_its_object(world, build):
    world.prefabs["exit"] = lambda: [Tags("exit"), Collider(Circle(1), sensor=True)]
    build(object_layer({"type": "exit", "x": 10, "y": 0, "width": 40, "height": 20, "rotation": 90}))
    (entity,) = world.tagged("exit")
    assert world.get(entity, Collider) == Collider(Box(40, 20), sensor=True)
    assert (place(world, "exit"), world.get(entity, Rotation).angle) == ((0, 20), 90)


@pytest.mark.parametrize("shape", ["polygon", "polyline"])
def test_a_concave_object_is_one_entity(world, build, shape):
    world.prefabs["exit"] = lambda: [Tags("exit"), Collider(Circle(1), sensor=True)]
    build(object_layer({"type": "exit", shape: points((0, 0), (40, 0), (40, 40), (30, 10))}))
    (entity,) = world.tagged("exit")
    assert len(world.get(entity, Collider).shape.parts) == {"polygon": 2, "polyline": 3}[shape]


def test_tiles_of_a_prefabs_class_become_entities_that_look_like_them(world, build):
    world.prefabs["coin"] = lambda: [Tags("coin"), Collider(Circle(1), sensor=True)]
    spin = [{"tileid": 1, "duration": 100}, {"tileid": 5, "duration": 50}]
    disc = {"ellipse": True, "x": 2, "y": 2, "width": 12, "height": 12}
    build(tile_layer(["12"]), tiles=[tile_with_shapes(1, disc, type="coin", animation=spin)])
    (coin,) = world.tagged("coin")
    assert (place(world, "coin"), world.get(coin, Collider).shape) == ((24, 8), Circle(6))
    assert [layer.left_out for _, (layer,) in world.query(TileLayer)] == [(2,)]
    assert world.tagged("solid") == []
    sprite, tops = world.get(coin, Sprite), []
    for _ in range(10):
        world.step()
        tops.append(sprite.frame.y)
    assert (sprite.image, tops) == ("maps/tiles.png", [0, 0, 0, 0, 0, 16, 16, 16, 0, 0])


@pytest.mark.parametrize(("shape", "mode"), [("polyline", "back_and_forth"), ("polygon", "loop")])
def test_a_line_is_the_path_of_a_patrol(world, build, shape, mode):
    world.prefabs["lift"] = lambda: [Tags("lift"), Patrol(), Collider(Box(9, 3))]
    build(object_layer({"type": "lift", "x": 100, "rotation": 90, shape: points((5, 0), (25, 0), (25, 10))}))
    (lift,) = world.tagged("lift")
    assert place(world, "lift") == (100, 5)
    assert world.get(lift, Patrol) == Patrol(((0, 20), (-10, 20)), mode=mode)
    assert (world.get(lift, Collider).shape, world.has(lift, Rotation)) == (Box(9, 3), False)


def test_a_class_that_nearly_names_a_prefab_is_pointed_out_once(world, build, caplog):
    world.prefabs["slime"] = lambda: []
    build(object_layer({"type": "slim"}, {"type": "slim"}, {"type": "spawn point"}))
    assert [message.split(": ")[-1] for message in caplog.messages] == [
        "the class 'slim' names no prefab, so it spawns none. Did you mean slime?"
    ]


def test_other_objects_are_markers_that_tags_can_find(world, build):
    links = [
        {"name": "target", "type": "object", "value": 2},
        {"name": "route", "type": "object", "value": 3},
        {"name": "music", "type": "file", "value": "../tune.ogg"},
    ]
    door = {"type": "door", "point": True, "x": 10, "y": 10, "properties": links}
    build(object_layer(door, {"x": 50, "y": 10}, {"x": 10, "y": 20, "polyline": points((0, 0), (7, 0))}))
    values = world.get(*world.tagged("door"), Vars).values
    assert values == {"target": (40, 0), "route": ((0, 10), (7, 10)), "music": "tune.ogg"}


def test_the_maps_own_properties_are_variables_of_its_entity(world, build):
    level = build(properties=properties(par=90))
    assert world.get(level, Vars)["par"] == 90


def test_text_from_a_map_is_not_read_as_an_expression(world, build):
    build(object_layer({"text": {"text": "{score}", "halign": "right"}, "width": 100, "height": 20}))
    ((_, (text,)),) = world.query(Text)
    assert (text.text, text.align, text.offset) == ("{{score}}", "right", (50, -10))


def test_layers_line_up_when_the_middle_of_the_view_is_on_the_parallax_origin(world, build):
    build(tile_layer(["1"], parallaxx=0.25), parallaxoriginx=1000)
    ((_, (position, parallax)),) = world.query(Position, Parallax)
    view_left = 1000 - world.view.width / 2
    assert position.x - view_left * parallax.x == 0 - view_left


@pytest.mark.parametrize(
    ("layer", "solid", "message"),
    [
        (tile_layer(["1"]), ("Grund",), "no such layer. Did you mean Ground"),
        (
            tile_layer(["1"], properties=properties(solid="maybe")),
            None,
            r"layers\[0\]: the property solid is",
        ),
        (
            object_layer({"gid": 1, "properties": properties(Sprite={"alfa": 1})}),
            None,
            r"objects\[0\]: Sprite has no field 'alfa'",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place_in_the_map(build, layer, solid, message):
    with pytest.raises(EcsGameError, match=message):
        build(layer, solid=solid)


def test_the_digest_does_not_depend_on_where_the_game_is_kept(tmp_path):
    digests = set()
    for folder in (tmp_path / "a", tmp_path / "другой"):
        write_tmj(folder, tile_layer(["1"]), object_layer({"gid": 2}), tiles=[tile_with_shapes(0, SLOPE)])
        world = World()
        world.assets = Assets(folder)
        world.spawn(Tilemap("level.tmj"))
        digests.add(world.digest())
    assert len(digests) == 1


@needs_public_files
@pytest.mark.compiled_only
@pytest.mark.parametrize("name", expected("maps"))
def test_a_public_map_builds_and_plays(name):
    counts, world = expected("maps")[name], World()
    level = world.spawn(Tilemap(str(PUBLIC_FILES / name)))
    world.step(2)
    assert [layer.name for _, (layer,) in world.query(TileLayer)] == [
        it["name"] for it in counts["tile_layers"]
    ]
    assert world.get(level, Tilemap).area == (0, 0, counts["pixel_width"], counts["pixel_height"])
    world.despawn(level)
    world.step()
    assert world.entities() == []

import random

import pytest
from shapely import LineString, Point, box
from shapely.affinity import rotate

from ecsgame import (
    Ambient,
    Box,
    Camera,
    Circle,
    Collider,
    Compound,
    EcsGameError,
    Figure,
    Hud,
    Light,
    Parallax,
    Polygon,
    Position,
    Rotation,
    Segment,
    Velocity,
    World,
)
from ecsgame.render.batch import Batch
from ecsgame.render.world_renderer import WorldRenderer
from tests.pictures import BLACK, WHITE, batch_of, colors_in, picture_from, picture_of, pixels_at


@pytest.fixture
def room():
    world = World(size=(200, 200))
    world.spawn(Ambient("black"))
    return world


def look(world, **options):
    return picture_of(world, background="white", **options)


def reds(world, *points, **options):
    return [pixel[0] for pixel in pixels_at(look(world, **options), *points)]


@pytest.mark.parametrize("light", [None, Position(900, 900), Position(10, 10)])
def test_away_from_lights_the_newest_ambient_colour_multiplies_the_world(room, light):
    room.spawn(Ambient("#804020"))
    if light:
        room.spawn(light, Light(30))
    assert look(room).getpixel((150, 150)) == pytest.approx((128, 64, 32), abs=1)


def test_a_light_has_its_colour_and_fades_to_nothing_at_its_radius(room):
    room.spawn(Position(100, 100), Light(80, color="orange"))
    picture = look(room)
    assert picture.getpixel((100, 100)) == pytest.approx((255, 165, 0), abs=3)
    levels = [picture.getpixel((x, 100))[0] for x in range(100, 181, 10)]
    assert levels == sorted(set(levels), reverse=True)
    assert levels[-1] == 0


def test_lights_add_up_to_twice_as_bright():
    world = World(size=(200, 200))
    world.spawn(Position(100, 100), Light(80, color="red", intensity=5))
    picture = picture_of(world, background="#404040")
    assert picture.getpixel((100, 100)) == pytest.approx((128, 64, 64), abs=1)
    assert picture.getpixel((5, 5)) == (64, 64, 64)


def test_a_cone_and_an_offset_turn_with_the_rotation(room):
    lamp = room.spawn(Position(100, 100), Light(90, spread=60, offset=(0, -20)), Rotation(0))
    around = (100, 60), (140, 100), (100, 140), (60, 100), (100, 90), (110, 100)
    assert [red > 100 for red in reds(room, *around)] == [True] + [False] * 5
    room.get(lamp, Rotation).angle = 90
    assert [red > 100 for red in reds(room, *around)] == [False, True] + [False] * 4


def test_the_hud_is_not_lit(room):
    room.spawn(Position(100, 100), Light(20, color="red"))
    room.spawn(Position(100, 100), Figure(Box(100, 100)), Hud())
    assert pixels_at(look(room), (100, 100), (60, 60), (10, 10)) == [WHITE, WHITE, BLACK]


@pytest.mark.parametrize(
    "shape",
    [Box(10, 40), Circle(15), Segment((0, -20), (0, 20)), Segment((0, -9), (0, 9), 6),
     Polygon([(0, -20), (9, 20), (-9, 20)]), Polygon([(-9, -20), (9, 0), (-9, 20), (0, 0)]),
     Compound([(Circle(5), (0, -15)), Box(6, 10)])],
    ids=repr,
)  # fmt: skip
def test_any_shape_casts_a_shadow(room, shape):
    room.spawn(Position(100, 100), Light(150, shadows=True))
    room.spawn(Position(130, 100), Collider(shape))
    behind, opposite = reds(room, (150, 100), (50, 100))
    assert behind == 0 < 100 < opposite


def test_sensors_other_categories_and_what_holds_the_light_cast_none(room):
    room.spawn(Position(100, 100), Light(150, shadows=True, mask=1), Collider(Circle(10)))
    plain = look(room)
    room.spawn(Position(130, 100), Collider(Box(10, 40), sensor=True))
    room.spawn(Position(70, 100), Collider(Box(10, 40), category=2))
    assert look(room) == plain
    assert plain.getpixel((150, 100))[0] > 100


def test_the_face_of_a_wall_is_lit_and_a_seam_in_it_does_not_show(room):
    room.spawn(Position(40, 100), Light(400, shadows=True))
    whole = room.spawn(Position(130, 100), Collider(Box(60, 200)))
    picture = look(room)
    assert picture.getpixel((104, 100))[0] > 150 > 0 == picture.getpixel((140, 100))[0]
    room.despawn(whole)
    room.spawn(Position(105, 100), Collider(Box(10, 200)))
    room.spawn(Position(135, 100), Collider(Box(50, 200)))
    assert look(room) == picture


def test_softness_widens_the_edge_of_a_shadow(room):
    light = Light(2000, shadows=True, softness=0)
    room.spawn(Position(10, 100), light)
    room.spawn(Position(40, 150), Collider(Box(4, 100)))

    def edge():
        return sum(10 < red < 230 for red in reds(room, *((190, y) for y in range(200))))

    hard = edge()
    light.softness = 1
    assert 0 < 3 * hard < edge()


@pytest.mark.parametrize("seed", range(4))
def test_shadows_fall_where_shapely_finds_the_way_blocked(room, seed):
    chance = random.Random(seed)
    room.spawn(Position(100, 100), Light(5000, shadows=True, softness=0))
    walls = []
    while len(walls) < 8:
        x, y, angle = (chance.uniform(0, 200) for _ in range(3))
        wall = rotate(box(x - 15, y - 4, x + 15, y + 4), angle)
        if wall.distance(Point(100, 100)) > 20:
            walls.append(wall)
            room.spawn(Position(x, y), Rotation(angle), Collider(Box(30, 8)))
    picture, seen = look(room), set()
    for point in ((x, y) for x in range(4, 200, 12) for y in range(4, 200, 12)):
        ray = LineString([(100, 100), point])
        if all(wall.distance(ray) > 6 for wall in walls):
            assert picture.getpixel(point)[0] > 240
            seen.add("lit")
        elif any(w.buffer(-3).intersects(ray) and w.distance(Point(point)) > 30 for w in walls):
            assert picture.getpixel(point)[0] < 30
            seen.add("dark")
    assert seen == {"lit", "dark"}


def test_solid_tiles_cast_shadows_in_a_game_file(game_from):
    game = game_from("""background = "white"
        [prefab.wall]
        Collider = { box = [10, 10] }
        [[entity]]
        Tilemap = { rows = ["", "", "", "", "......#", "......#"], legend = { "#" = "wall" }, cell = 10, solid = ["wall"] }
        Ambient = { color = "black" }
        [[entity]]
        Position = { x = 50, y = 50 }
        Light = { radius = 100, shadows = true }
    """)  # noqa: E501
    behind, opposite = pixels_at(game.screenshot(), (80, 50), (20, 50))
    assert behind == BLACK
    assert opposite[0] > 100


@pytest.mark.parametrize("options", [{}, {"scale": 2}, {"scale": 3, "pixel_art": True}], ids=str)
def test_each_camera_sees_the_same_light_in_its_own_way(room, options):
    room.spawn(Position(1000, 1000), Light(60, shadows=True, intensity=3))
    room.spawn(Position(1010, 1000), Collider(Box(2, 20)))
    room.spawn(Position(1000, 1000), Camera(limits="none", viewport=(0, 0, 0.5, 1), zoom=2))
    room.spawn(Position(1000, 1000), Camera(limits="none", viewport=(0.5, 0, 0.5, 1), angle=90))
    points = (10, 100), (90, 100), (150, 125), (150, 75), (150, 190)
    scale = options.get("scale", 1)
    found = reds(room, *((x * scale, y * scale) for x, y in points), **options)
    assert [red > 200 for red in found] == [True, False, True, False, False]


def test_a_light_keeps_to_its_parallax(room):
    room.spawn(Position(600, 100), Camera(limits="none"))
    room.spawn(Position(300, 100), Light(20), Parallax(0.5, 1))
    assert reds(room, (50, 100))[0] > 240


def test_a_light_is_drawn_between_ticks(room):
    room.spawn(Position(50, 100), Velocity(2400, 0), Light(10))
    batch = Batch()
    renderer = WorldRenderer(room, batch)
    renderer.remember()
    room.step()
    batch.begin(200, 200, 0xFFFFFFFF)
    renderer.paint(1, 0.5)
    assert picture_from(batch).getpixel((70, 100))[0] > 200


def test_all_lights_take_one_draw_call_and_a_world_without_them_takes_none(room):
    for x in range(50):
        room.spawn(Position(4 * x, 100), Light(30, shadows=True))
    assert len(batch_of(room).runs) == 2
    assert len(batch_of(World()).passes) == 1


@pytest.mark.parametrize("number", [float("nan"), float("inf"), -5, 0, 1e300])
@pytest.mark.parametrize("field", ["radius", "intensity", "angle", "spread", "softness"])
def test_a_meaningless_number_draws_something_or_nothing(room, field, number):
    room.spawn(Position(100, 100), Light(**{"shadows": True, field: number}))
    room.spawn(Position(130, 100), Collider(Box(10, 40)))
    room.spawn(Position(number, 100), Collider(Circle(3)))
    assert all(red == green == blue for red, green, blue in colors_in(look(room)))


@pytest.mark.parametrize("wrong", [Light(color="oragne"), Ambient("oragne")], ids=repr)
def test_a_wrong_colour_names_its_entity(room, wrong):
    entity = room.spawn(wrong)
    with pytest.raises(EcsGameError, match=f"entity {entity}.*orange"):
        look(room)

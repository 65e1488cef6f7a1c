"""Compound shapes, concave polygons and traced pictures, and all that must understand them."""

from math import degrees, pi
from random import Random

import pytest
import shapely
from PIL import Image, ImageDraw

from ecsgame import (
    Body,
    Bounds,
    Box,
    Circle,
    Collider,
    Compound,
    EcsGameError,
    Figure,
    Game,
    Picture,
    Polygon,
    Position,
    Rotation,
    Sprite,
    Velocity,
    World,
    sprite_shape,
)
from ecsgame.features.levels.objects import _mirrored
from ecsgame.features.sprites.components import Frame
from ecsgame.features.tweens.boosts import _stretched
from ecsgame.tools.picking import _distance

CUP = Polygon([(-40, -30), (-30, -30), (-30, 20), (30, 20), (30, -30), (40, -30), (40, 30), (-40, 30)])
PARTS = Compound([(Box(80, 10), (0, 25)), (Box(10, 50), (-35, -5)), (Box(50, 10), (35, -5), 90)])
cups = pytest.mark.parametrize("cup", [CUP, PARTS])


def figure(shape):
    return shapely.union_all([shapely.Polygon(part.corners) for part in shape._convex_parts()])


@cups
def test_mass_centre_and_inertia_are_those_of_the_whole(world, cup):
    mass, centre = 800 + 2 * 500, (800 * 25 - 1000 * 5) / 1800
    inertia = 800 * (6500 / 12 + (25 - centre) ** 2) + 1000 * (2600 / 12 + 35**2 + (5 + centre) ** 2)
    thing = world.spawn(Position(), Collider(cup), Body(density=1))
    world.apply_impulse(thing, (mass, 0), at=(0, 0))
    assert world.get(thing, Velocity).x == pytest.approx(1)
    assert world.get(thing, Rotation).spin == pytest.approx(degrees(mass * centre / inertia))


def test_a_circle_may_be_off_centre(world):
    dumbbell = Compound([(Circle(10), (0, 0)), (Circle(20), (50, 0))])
    thing = world.spawn(Position(), Collider(dumbbell), Body(density=1 / pi))
    world.apply_impulse(thing, (0, 500), at=(40, 0))
    assert (world.get(thing, Velocity).y, world.get(thing, Rotation).spin) == pytest.approx((1, 0))
    assert (dumbbell.left, dumbbell.top, dumbbell.right, dumbbell.bottom) == (-10, -20, 70, 20)
    assert (dumbbell.reach, dumbbell.extent(90, 0, 1)) == pytest.approx((70, 70))


@cups
def test_a_cup_holds_a_ball_and_is_stored(cup, tmp_path):
    world = World(gravity=(0, 900))
    world.spawn(Position(0, 50), Collider(Box(500, 40)))
    world.spawn(Position(0, 0), Collider(cup), Body(mass=10))
    ball = world.spawn(Position(0, -60), Collider(Circle(8)), Body())
    world.step(10)
    world.save_snapshot(tmp_path / "cup.snapshot")
    other = World()
    other.load_snapshot(tmp_path / "cup.snapshot")
    world.step(30)
    other.step(30)
    assert other.digest() == world.digest()
    assert world.get(ball, Position).y == pytest.approx(12, abs=0.1)


@cups
def test_it_is_picked_bounded_walked_into_mirrored_and_stretched(world, cup):
    assert [_distance(cup, x, 0, 0) for x in (0, 35, 50)] == pytest.approx([20, 0, 10])
    kept = world.spawn(Position(0, 0), Rotation(90), Collider(cup, sensor=True), Bounds("clamp"))
    world.spawn(Position(400, 300), Collider(cup))
    world.step()
    assert tuple(world.get(kept, Position)) == pytest.approx((30, 40))
    path = world.find_path((400, 400), (400, 300), radius=5)
    assert min(y for _, y in path) < 270 and tuple(path[-1]) == (400, 300)
    assert figure(_mirrored(cup, False, True)).centroid.y == pytest.approx(-figure(cup).centroid.y)
    assert figure(_stretched(cup, 2, 3)).area == pytest.approx(6 * 1800)


@cups
def test_a_figure_leaves_its_hollow_empty(cup):
    world = World(size=(100, 100))
    world.spawn(Position(50, 50), Rotation(180), Figure(cup, fill="red", outline="blue"))
    picture = world.screenshot().convert("RGB")
    red, black = (255, 0, 0), (0, 0, 0)
    assert [picture.getpixel(at) for at in ((50, 25), (15, 60), (50, 60))] == [red, red, black]


def ring_and_star():
    image = Image.new("RGBA", (120, 60))
    draw = ImageDraw.Draw(image)
    draw.ellipse((2, 2, 57, 57), outline="white", width=9)
    draw.polygon([(90, 2), (98, 22), (118, 30), (98, 38), (90, 58), (82, 38), (62, 30), (82, 22)], "white")
    return image


def noise():
    return Image.frombytes("RGBA", (12, 12), Random(1).randbytes(4 * 144))


@pytest.mark.parametrize("image", [ring_and_star(), noise()])
def test_a_traced_sprite_is_within_a_pixel_of_its_picture(world, image):
    traced, (width, height) = figure(sprite_shape(world, Sprite(Picture(image)))), image.size
    opaque = [(x, y) for x in range(width) for y in range(height) if image.getpixel((x, y))[3] >= 128]
    corners = [(x - width / 2, y - height / 2) for x, y in opaque]
    pixels = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in corners])
    assert traced.buffer(1.01).contains(pixels) and pixels.buffer(1.01).contains(traced)


def test_it_lies_where_the_sprite_is_drawn():
    world = World(size=(200, 200))
    frame = Frame(60, 0, 30, 60, rotated=True, offset=(10, 0), size=(50, 60))
    sprite = Sprite(Picture(ring_and_star()), frame=frame, scale=2, flip_x=True, offset=(5, 9))
    world.spawn(Position(100, 100), sprite)
    left, top, right, bottom = world.screenshot().convert("L").point(lambda it: it > 127).getbbox()
    shape = sprite_shape(world, sprite)
    wanted = (left - 100, top - 100, right - 100, bottom - 100)
    assert (shape.left, shape.top, shape.right, shape.bottom) == pytest.approx(wanted, abs=2)


def test_a_game_file_traces_a_picture(tmp_path):
    ring_and_star().save(tmp_path / "rock.png")
    Image.new("RGBA", (4, 4)).save(tmp_path / "air.png")
    text = "[game]\nformat = 1\n[[entity]]\nCollider = {{ pixels = {} }}"
    (tmp_path / "game.toml").write_text(text.format('{ image = "rock.png", scale = 2 }'))
    world = Game.load(tmp_path / "game.toml").world
    assert [len(world.overlapping((x, 0))) for x in (-110, -60, 60)] == [1, 0, 1]
    (tmp_path / "game.toml").write_text(text.format('"air.png"'))
    with pytest.raises(EcsGameError, match=r"game.toml:4.*no pixel that is at least half opaque"):
        Game.load(tmp_path / "game.toml")

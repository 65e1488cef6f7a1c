"""Blending, flashes, scaling along one axis, nine-slice and pixel art."""

from random import Random

import pytest
from PIL import Image, ImageChops

from ecsgame import (
    Background,
    Box,
    Camera,
    EcsGameError,
    Emitter,
    Figure,
    Parallax,
    Position,
    Rotation,
    Sprite,
    World,
    flash,
)
from ecsgame.features.sprites.components import Frame
from tests.pictures import BLACK, BLUE, LIME, RED, WHITE, batch_of, colors_in, picture_of, pixels_at

GREEN = Image.new("RGB", (20, 20), "lime")
PANEL = ("red lime red", "lime blue lime", "red lime red")


@pytest.mark.parametrize(
    ("blend", "color"), [("add", (255, 255, 0)), ("multiply", BLACK), ("screen", (255, 255, 0))]
)
@pytest.mark.parametrize(
    "look",
    [
        lambda blend: Sprite(GREEN, blend=blend),
        lambda blend: Background(GREEN, blend=blend),
        lambda blend: Figure(Box(9, 9), fill="lime", blend=blend),
        lambda blend: Emitter(burst=1, speed=0, sizes=(30,), colors=("lime",), fade=False, blend=blend),
    ],
)
def test_each_look_blends_and_the_next_does_not(look, blend, color):
    world = World(size=(100, 100))
    world.spawn(Position(50, 50), look(blend))
    world.spawn(Position(5, 5), Figure(Box(10, 10), fill="blue"))
    world.step()
    assert pixels_at(picture_of(world, background="red"), (50, 50), (5, 5)) == [color, BLUE]


@pytest.mark.parametrize("look", [Sprite(GREEN, tint="#ffffff80"), Figure(Box(20, 20), fill="#00ff0080")])
def test_a_flash_whitens_the_shape_and_wears_off(look):
    world = World(size=(100, 100))
    entity = world.spawn(Position(50, 50), look)
    before = world.screenshot()
    flash(world, entity, duration=0.5)
    world.step()
    assert world.screenshot().getpixel((50, 50)) == pytest.approx((128, 128, 128), abs=1)
    assert world.screenshot().getbbox() == before.getbbox()
    world.step(30)
    assert world.screenshot() == before


def test_a_rule_can_flash(game_from):
    game = game_from(
        '[[entity]]\ntags = ["a"]\nFigure = { box = [50, 50], fill = "red" }\n'
        '[[rule]]\non = "start"\ndo = { flash = "first(\'a\')", duration = 9 }'
    )
    game.step()
    assert game.screenshot().getpixel((5, 5)) == WHITE


def test_each_axis_has_its_own_scale(stage):
    stage.spawn(Position(50, 50), Sprite(GREEN, scale=2, scale_x=2, scale_y=0.25))
    assert picture_of(stage).getbbox() == (10, 45, 90, 55)


@pytest.mark.parametrize(("scale", "border"), [(1, 4), (0.5, 2)])
def test_nine_slice_keeps_the_border(stage, image_file, scale, border):
    stage.spawn(
        Position(50, 50), Sprite(image_file(*PANEL, cell=4), nine_slice=4, size=(80, 40), scale=scale)
    )
    picture = picture_of(stage)
    left, top = 50 - 10 * border, 50 - 5 * border
    assert picture.getbbox() == (left, top, 100 - left, 100 - top)
    x, y = left + border, top + border
    assert pixels_at(picture, (x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)) == [RED, LIME, LIME, BLUE]


def test_nine_slice_follows_a_rotated_frame_and_has_no_seams_when_turned(stage, image_file):
    options = {"nine_slice": (4, 0, 0, 4), "size": (60, 40)}
    stage.spawn(Position(50, 50), sprite := Sprite(image_file("red lime", "blue white", cell=4), **options))
    upright = picture_of(stage)
    sprite.image, sprite.frame = image_file("blue red", "white lime", cell=4), Frame(0, 0, 8, 8, rotated=True)
    assert picture_of(stage) == upright
    stage.add(1, Rotation(25))
    assert colors_in(picture_of(stage)) == {RED, LIME, BLUE, WHITE, BLACK}


def test_a_border_that_leaves_no_middle_is_refused(stage):
    stage.spawn(Sprite(GREEN, nine_slice=10))
    with pytest.raises(EcsGameError, match="leaves no middle in a picture of 20x20"):
        batch_of(stage)


@pytest.mark.parametrize("game_is_pixel_art", [False, True])
def test_each_image_has_its_own_filter(stage, image_file, game_is_pixel_art):
    flag = image_file("red blue")
    for y, pixel_art in ((25, True), (75, False)):
        stage.spawn(Position(50, y), Sprite(flag, size=(100, 50), pixel_art=pixel_art))
    picture = picture_of(stage, pixel_art=game_is_pixel_art)
    assert colors_in(picture.crop((0, 0, 100, 50))) == {RED, BLUE}
    assert len(colors_in(picture.crop((0, 50, 100, 100)))) > 40


@pytest.mark.parametrize("scale", [1, 3, 1.37])
def test_still_pixel_art_keeps_its_distance_under_a_gliding_camera(stage, image_file, scale):
    for x, color in ((30.3, "red"), (60.6, "blue")):
        stage.spawn(Position(x, 50), Sprite(image_file(color, cell=5)))
    gaps = set()
    for step in range(20):
        stage.view.left = step * 0.13
        red, _, blue = picture_of(stage, pixel_art=True, scale=scale).split()
        gaps.add(blue.getbbox()[0] - red.getbbox()[0])
    assert len(gaps) == 1


@pytest.mark.parametrize("side", [4, 5])
def test_pixel_art_that_the_camera_follows_holds_still(side):
    world = World(size=(100, 100))
    world.spawn(hero := Position(), Sprite(Image.new("RGB", (side, side), "red")), Camera(limits="none"))
    boxes = set()
    for step in range(12):
        hero.x = step * 0.13
        world.step()
        boxes.add(picture_of(world, pixel_art=True, scale=3).getbbox())
    assert len(boxes) == 1


def test_a_spinning_tinted_crowd_shares_one_model_and_looks_as_each_would_alone(image_file):
    pictures = []
    for apart in (False, True):
        world, scatter = World(size=(100, 100), systems=[]), Random(1)
        for _ in range(40):
            tint, alpha = scatter.choice(["red", "gold", "white"]), scatter.choice([0, 0.5, 1, 1])
            sprite = Sprite(
                "plane.png", scale=0.3, offset=(40, 0), tint=tint, alpha=alpha if world.count() else 1
            )
            place = Position(scatter.uniform(0, 100), scatter.uniform(0, 100))
            world.spawn(place, Rotation(scatter.uniform(-1e5, 1e5)), sprite, *[Parallax()] * apart)
        assert (batch_of(world).model_count == 1) != apart
        pictures.append(picture_of(world))
    assert ImageChops.difference(*pictures).convert("L").getextrema()[1] <= 2


@pytest.mark.parametrize(
    "change",
    [
        {"tint": "red"},
        {"alpha": 0.5},
        {"scale": 0.5},
        {"size": (10, 20)},
        {"offset": (0, 9)},
        {"scale_x": 2},
        {"scale_y": 2},
        {"flash": 1},
        {"blend": "multiply"},
        {"pixel_art": True},
        {"nine_slice": 2},
    ],
)
def test_one_of_a_crowd_shows_a_change_at_once(stage, image_file, change):
    image = image_file(*PANEL, cell=4)
    sprites = [Sprite(image, size=(20, 20)) for _ in range(4)]
    for number, sprite in enumerate(sprites):
        stage.spawn(Position(12 + 25 * number, 50), sprite)
    before = stage.screenshot()
    for name, value in change.items():
        setattr(sprites[2], name, value)
    left, _, right, _ = ImageChops.difference(before, stage.screenshot()).getbbox()
    assert 40 <= left < right <= 84


def test_a_look_that_is_replaced_or_fixed_to_the_screen_shows_at_once(stage):
    entities = [stage.spawn(Position(20 + 30 * number, 50), Sprite(GREEN)) for number in range(3)]
    stage.view.top = 30
    stage.screenshot()
    stage.add(entities[1], Sprite(GREEN, tint="black"))
    assert stage.screenshot().getpixel((50, 20)) == BLACK
    stage.add(entities[2], Parallax(0, 0))
    assert pixels_at(stage.screenshot(), (80, 20), (80, 50)) == [BLACK, LIME]

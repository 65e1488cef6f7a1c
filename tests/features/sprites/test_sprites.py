import pytest
from PIL import Image

from ecsgame import EcsGameError, Position, Rotation, Sprite
from ecsgame.features.sprites.components import Frame
from ecsgame.render.atlas import LARGEST_SHARED
from tests.pictures import (
    BLACK,
    BLUE,
    LIME,
    RED,
    WHITE,
    batch_of,
    colors_in,
    lit_area,
    picture_of,
    pixels_at,
)

QUARTERS = [(45, 45), (55, 45), (45, 55), (55, 55)]


@pytest.fixture
def flag(image_file):
    return image_file("red lime", "blue white", cell=10)


def test_an_unscaled_sprite_is_its_image_pixel_for_pixel(stage, tmp_path):
    noise = Image.effect_noise((40, 30), 80).convert("RGB")
    noise.save(tmp_path / "noise.png")
    stage.spawn(Position(50, 50), Sprite("noise.png"))
    assert picture_of(stage).crop((30, 35, 70, 65)) == noise


@pytest.mark.parametrize(
    ("options", "angle", "expected"),
    [
        ({}, 0, [RED, LIME, BLUE, WHITE]),
        ({"flip_x": True}, 0, [LIME, RED, WHITE, BLUE]),
        ({"flip_y": True}, 0, [BLUE, WHITE, RED, LIME]),
        ({}, 90, [BLUE, RED, WHITE, LIME]),
        ({"flip_x": True}, 90, [WHITE, LIME, BLUE, RED]),
        ({"tint": "yellow"}, 0, [RED, LIME, BLACK, (255, 255, 0)]),
    ],
)
def test_flips_come_before_a_clockwise_turn(stage, flag, options, angle, expected):
    stage.spawn(Position(50, 50), Rotation(angle), Sprite(flag, **options))
    assert pixels_at(picture_of(stage), *QUARTERS) == expected


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ({"scale": 2}, (30, 30, 70, 70)),
        ({"size": (40, 10)}, (30, 45, 70, 55)),
        ({"size": (40, 10), "scale": 2}, (10, 40, 90, 60)),
        ({"offset": (10, 5), "flip_x": True}, (30, 45, 50, 65)),
        ({"scale": 0}, None),
    ],
)
def test_size_scale_and_offset(stage, flag, options, box):
    stage.spawn(Position(50, 50), Sprite(flag, **options))
    assert picture_of(stage).getbbox() == box


def test_alpha_blends_with_what_is_behind(stage, image_file):
    stage.spawn(Position(50, 50), Sprite(image_file("red", cell=8), alpha=0.5))
    assert picture_of(stage, background="blue").getpixel((50, 50)) == pytest.approx((128, 0, 127), abs=1)


@pytest.mark.parametrize("pixel_art", [False, True])
@pytest.mark.parametrize("x", [50, 50.3, 50.5])
def test_red_beside_green_in_the_atlas_stays_pure_at_4x(stage, image_file, pixel_art, x):
    stage.spawn(Position(5, 5), Sprite(image_file("lime", cell=4)))
    stage.spawn(Position(x, x), Sprite(image_file("red", cell=4), scale=4))
    stage.spawn(Position(15, 5), Sprite(image_file("lime", cell=4)))
    assert colors_in(picture_of(stage, pixel_art=pixel_art).crop((30, 30, 70, 70))) == {BLACK, RED}


@pytest.mark.parametrize("scale", [0.3, 4])
def test_a_frame_takes_nothing_from_its_neighbours_in_the_sheet(stage, image_file, scale):
    sheet = image_file("lime lime lime", "lime red lime", "lime lime lime", cell=15)
    stage.spawn(Position(50.4, 50.4), Rotation(20), Sprite(sheet, frame=Frame(15, 15, 15, 15), scale=scale))
    picture = picture_of(stage)
    assert picture.getpixel((50, 50)) == RED
    assert picture.getchannel("G").getextrema() == (0, 0)


def test_the_colour_of_clear_pixels_does_not_fringe_an_edge(stage, image_file):
    stage.spawn(Position(50, 50), Sprite(image_file("#00ff0000 red #00ff0000"), scale=10))
    assert picture_of(stage).getchannel("G").getextrema() == (0, 0)


def test_pixel_art_has_hard_even_pixels_and_smooth_art_does_not(stage, image_file):
    stage.spawn(Position(50, 50), Sprite(image_file("red lime blue"), scale=3))
    counts = {color: count for count, color in picture_of(stage, pixel_art=True).getcolors()}
    assert counts == {RED: 9, LIME: 9, BLUE: 9, BLACK: 10_000 - 27}
    assert len(colors_in(picture_of(stage))) > 4


def test_a_turned_sprite_has_smooth_edges_and_its_true_area(stage, image_file):
    stage.spawn(Position(50, 50), Rotation(30), Sprite(image_file("white", cell=40)))
    picture = picture_of(stage)
    assert len(colors_in(picture)) > 20
    assert lit_area(picture) == pytest.approx(1600, rel=0.005)


def test_fine_detail_shrinks_to_its_average(stage, image_file):
    stripes = image_file(*["white black black black " * 32] * 128)
    stage.spawn(Position(50, 50), Sprite(stripes, scale=1 / 8))
    assert picture_of(stage).crop((43, 43, 57, 57)).getchannel("R").getextrema() == pytest.approx(
        (64, 64), abs=1
    )


def test_a_rotated_frame_is_drawn_upright(stage, image_file):
    turned_clockwise = image_file("red", "lime", cell=10)
    stage.spawn(Position(50, 50), Sprite(turned_clockwise, frame=Frame(0, 0, 20, 10, rotated=True)))
    picture = picture_of(stage)
    assert picture.getbbox() == (40, 45, 60, 55)
    assert pixels_at(picture, (45, 50), (55, 50)) == [RED, LIME]


@pytest.mark.parametrize("flips", [{"flip_x": True}, {"flip_y": True}, {"size": (40, 60)}])
def test_a_rotated_frame_flips_and_stretches_like_an_upright_one(stage, image_file, flips):
    upright, turned = image_file("red lime", "blue white"), image_file("blue red", "white lime")
    entity = stage.spawn(Position(50, 50), Sprite(upright, **flips))
    expected = picture_of(stage, pixel_art=True)
    stage.add(entity, Sprite(turned, frame=Frame(0, 0, 2, 2, rotated=True), **flips))
    assert picture_of(stage, pixel_art=True) == expected


@pytest.mark.parametrize(("flip_x", "box"), [(False, (32, 36, 42, 46)), (True, (58, 36, 68, 46))])
def test_a_trimmed_frame_keeps_its_place_in_the_whole_picture(stage, flag, flip_x, box):
    frame = Frame(0, 0, 10, 10, offset=(2, 6), size=(40, 40))
    stage.spawn(Position(50, 50), Sprite(flag, frame=frame, flip_x=flip_x))
    assert picture_of(stage).getbbox() == box


def test_an_image_too_large_for_a_shared_page_is_drawn_whole(stage, image_file):
    wide = image_file("red lime blue", cell=LARGEST_SHARED)
    stage.spawn(Position(50, 50), Sprite(wide, size=(90, 30)))
    assert pixels_at(picture_of(stage, pixel_art=True), (6, 50), (50, 50), (94, 50)) == [RED, LIME, BLUE]


@pytest.mark.compiled_only
def test_images_that_overflow_a_page_go_on_to_the_next(stage, image_file):
    for index in range(6):
        image = image_file(f"rgb({index * 40},0,9)", cell=LARGEST_SHARED)
        stage.spawn(Position(10 + index * 10, 50), Sprite(image, size=(10, 10)))
    assert len(batch_of(stage, pixel_art=True).runs) == 2
    row = pixels_at(picture_of(stage, pixel_art=True), *[(10 + index * 10, 50) for index in range(6)])
    assert row == [(index * 40, 0, 9) for index in range(6)]


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"tint": "red"},
        {"alpha": 0.5},
        {"scale": 0.5},
        {"size": (8, 9)},
        {"offset": (2, 0)},
        {"flip_x": True},
        {"flip_y": True},
        {"frame": Frame(0, 0, 10, 10)},
        {"image": "orb.png"},
    ],
)
def test_a_sprite_looks_the_same_whatever_is_drawn_before_it(stage, flag, change):
    neighbour = stage.spawn(Position(20, 20), Sprite(flag))
    stage.spawn(Position(70, 70), Sprite(**{"image": flag, **change}))
    together = picture_of(stage).crop((50, 50, 100, 100))
    stage.get(neighbour, Position).x = -100
    assert picture_of(stage).crop((50, 50, 100, 100)) == together


def test_many_sprites_of_many_images_are_one_draw_call(stage, image_file):
    images = [image_file(color) for color in ("red", "lime", "blue")]
    for index in range(600):
        stage.spawn(Position(index % 100, 50), Sprite(images[index % 3]))
    batch = batch_of(stage)
    assert (batch.count, len(batch.runs)) == (600, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"image": "nowhere.png"}, "no file 'nowhere.png'"),
        ({"image": None}, ""),
        ({"tint": "redd"}, "Did you mean red"),
        ({"frame": Frame(15, 0, 10, 10)}, "not within its image of 20x20"),
        ({"frame": "first"}, ""),
        ({"size": (1,)}, ""),
    ],
)
def test_a_sprite_that_cannot_be_drawn_names_its_entity(stage, flag, options, cause):
    stage.spawn(Position(50, 50), Sprite(flag))
    wrong = stage.spawn(Position(50, 50), Sprite(**{"image": flag, **options}))
    with pytest.raises(EcsGameError, match=f"Sprite of entity {wrong}: .*{cause}"):
        batch_of(stage)

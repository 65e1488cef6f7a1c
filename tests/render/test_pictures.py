"""Pictures that are made at run time."""

import gc
import pickle
import weakref

import numpy as np
import pytest
from PIL import Image

from ecsgame import Animation, Background, EcsGameError, Emitter, Picture, Position, Sprite, World
from ecsgame.core.checksums import Flattener
from ecsgame.game.recorder import check_of
from ecsgame.render.renderer import Renderer
from tests.pictures import BLUE, LIME, RED, batch_of, picture_from


def plain(color, side=20):
    return Image.new("RGB", (side, side), color)


@pytest.fixture
def world():
    return World(size=(100, 100))


@pytest.mark.parametrize("wrap", [Picture, np.asarray, lambda image: image])
@pytest.mark.parametrize(
    "look",
    [
        Sprite,
        Background,
        lambda image: Emitter(image=image, burst=1, speed=0, sizes=(20,), fade=False),
        lambda image: Animation(image, grid=(10, 10)),
    ],
)
def test_it_serves_wherever_a_name_does(world, look, wrap):
    world.spawn(Position(50, 50), look(wrap(plain("lime"))))
    world.step()
    assert world.screenshot().getpixel((50, 50)) == LIME


@pytest.mark.parametrize(
    ("pixels", "color"),
    [
        (np.full((2, 3), 9), (9, 9, 9, 255)),
        (np.ones((2, 3), bool), (255, 255, 255, 255)),
        (np.full((2, 3, 3), (1, 0.5, 0)), (255, 128, 0, 255)),
        (np.full((3, 2, 4), (1, 2, 3, 4), "uint8").swapaxes(0, 1), (1, 2, 3, 4)),
    ],
)
def test_an_array_is_rows_of_grey_rgb_or_rgba(pixels, color):
    assert Picture(pixels).to_image() == Image.new("RGBA", (3, 2), color)


@pytest.mark.parametrize(
    ("pixels", "message"),
    [
        ("plane.png", "Pillow image or a NumPy array, not a str"),
        (np.zeros((4, 4, 2)), r"shape \(4, 4, 2\)"),
        (np.zeros((0, 4)), "shape"),
        (np.full((4, 4), 200.0), "floats from 0 to 1, not float64 from 200"),
        (np.full((4, 4), np.nan), "nan"),
        (np.full((4, 4), 256), "0 to 255"),
        (Image.new("L", (8193, 1)), "8192"),
    ],
)
def test_what_is_no_picture_is_refused(pixels, message):
    with pytest.raises((TypeError, EcsGameError), match=message):
        Picture(pixels)


def test_raw_pixels_that_are_assigned_get_the_remedy(world):
    world.spawn(sprite := Sprite("plane.png"))
    sprite.image = plain("red")
    with pytest.raises(EcsGameError, match=r"Picture\(pixels\)"):
        batch_of(world)


def test_it_keeps_the_pixels_that_it_was_made_of():
    pixels = np.zeros((2, 2, 4), "uint8")
    picture = Picture(pixels)
    pixels[:] = 255
    assert picture.to_image().getpixel((0, 0)) == (0, 0, 0, 0)
    assert pickle.loads(pickle.dumps(picture)).to_image() == picture.to_image()


def test_snapshots_digests_and_recordings_go_by_its_pixels(game_from, tmp_path):
    game = game_from()
    entity = game.world.spawn(Position(50, 50), Sprite(plain("red")))
    marks = []
    for color in ("red", "blue", "red"):
        game.world.get(entity, Sprite).image = Picture(plain(color))
        marks.append((game.world.digest(), check_of(game, Flattener())))
    assert marks[0] == marks[2]
    assert set(marks[0]).isdisjoint(marks[1])
    saved = game.snapshot()
    game.save_snapshot(tmp_path / "a.snapshot")
    game.world.get(entity, Sprite).image = Picture(plain("blue"))
    assert game.screenshot().getpixel((50, 50)) == BLUE
    game.restore(saved)
    (other := game_from()).load_snapshot(tmp_path / "a.snapshot")
    for each in (game, other):
        assert (each.screenshot().getpixel((50, 50)), each.world.digest()) == (RED, marks[0][0])


@pytest.mark.parametrize("side", [250, 300])
def test_a_new_picture_in_every_frame_leaves_nothing_behind(game_from, side):
    game, renderer, pages, images = game_from(), Renderer(), weakref.WeakSet(), []
    game.world.spawn(Position(50, 50), changing := Sprite(""))
    game.world.spawn(Position(5, 5), Sprite(plain("lime", 10)))
    for frame in range(150):
        changing.image = Picture(plain((frame, 0, 0), side))
        changing.scale = 0.2
        images.append(weakref.ref(changing.image._image))
        pages.update(run.page for run in renderer.render(game).runs)
    picture = picture_from(renderer.batch)
    assert (picture.getpixel((50, 50)), picture.getpixel((5, 5))) == ((149, 0, 0), LIME)
    gc.collect()
    assert len(pages) <= 3
    assert sum(image() is not None for image in images) <= 35


def test_small_pictures_share_a_draw_call(world):
    for shade in range(100):
        world.spawn(Position(50, 50), Sprite(plain((shade, 0, 0))))
    assert len(batch_of(world).runs) == 1

import random

import pytest
from PIL import ImageChops

from ecsgame import Box, Circle, Figure, Position, Sprite
from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.render import dots
from tests.pictures import RED, batch_of, colors_in, picture_of


@pytest.fixture(autouse=True)
def small_crowds(monkeypatch):
    monkeypatch.setattr(dots, "SMALLEST_CROWD", 10)


def test_only_long_stretches_of_small_squares_are_dots(stage):
    crowds = [
        (Circle(2), 9),
        (Box(4, 5), 1),
        (Circle(2), 6),
        (Box(3, 3), 6),
        (Circle(40), 12),
        (Circle(1), 10),
    ]
    for shape, count in crowds:
        for _ in range(count):
            stage.spawn(Position(50, 50), Figure(shape))
    expected = [(0, 10, False), (10, 22, True), (22, 34, False), (34, 44, True)]
    assert dots.stretches(batch_of(stage), 0, 44) == expected


@pytest.mark.parametrize("pixel_art", [False, True])
def test_dots_look_like_quads_also_at_the_edges(stage, image_file, monkeypatch, pixel_art):
    flag, scatter = image_file("red lime", "blue white", cell=4), random.Random(1)
    looks = [Sprite(flag), Sprite(flag, flip_x=True, scale=2), Sprite(flag, flip_y=True, tint="#ff808080")]
    for drawing in [*looks * 20, *[Figure(Circle(5), fill="gold", outline="red")] * 20]:
        stage.spawn(Position(scatter.randint(-15, 315) / 3, scatter.randint(-15, 315) / 3), drawing)
    pictures = []
    with offscreen_gpu() as gpu:
        for software in (False, True):
            monkeypatch.setattr(gpu.encoder, "dots", software)
            pictures.append(gpu.picture(batch_of(stage, pixel_art=pixel_art)))
    assert ImageChops.difference(*pictures).convert("L").getextrema()[1] <= 6


@pytest.mark.parametrize("scale", [1, 1.37])
def test_dots_that_tile_leave_no_cracks(stage, image_file, scale):
    tile = Sprite(image_file("red", cell=10))
    for x in range(-10, 120, 10):
        for y in range(-10, 120, 10):
            stage.spawn(Position(x, y), tile)
    for step in range(120, 137):
        stage.view.left = stage.view.top = step / 256
        assert colors_in(picture_of(stage, scale=scale)) == {RED}

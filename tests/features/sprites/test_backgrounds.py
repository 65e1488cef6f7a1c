import pytest
from PIL import ImageChops

from ecsgame import Background, Position
from tests.pictures import BLACK, BLUE, LIME, RED, WHITE, batch_of, colors_in, picture_of, pixels_at


@pytest.fixture
def checks(image_file):
    return image_file("red lime", "blue white", cell=5)


def test_one_quad_tiles_the_whole_view(stage, checks):
    stage.spawn(Background(checks))
    picture = picture_of(stage)
    assert pixels_at(picture, (0, 0), (95, 0), (90, 99), (99, 99)) == [RED, LIME, BLUE, WHITE]
    assert colors_in(picture) == {RED, LIME, BLUE, WHITE}
    assert batch_of(stage).count == 1


@pytest.mark.parametrize("y", [3, -7, 10**9 + 3])
def test_it_scrolls_with_its_position_however_far(stage, checks, y):
    entity = stage.spawn(Position(), Background(checks))
    still = picture_of(stage)
    stage.get(entity, Position).y = y
    assert picture_of(stage) == ImageChops.offset(still, 0, 3)


@pytest.mark.parametrize("scale", [1, 1.37])
def test_there_is_no_seam_between_pixels(stage, image_file, scale):
    stage.spawn(Position(0.4, 0.7), Background(image_file("red", cell=7)))
    assert colors_in(picture_of(stage, scale=scale)) == {RED}


def test_the_join_between_copies_is_blended_like_any_other_edge(stage, image_file):
    stage.spawn(Position(0.5, 0), Background(image_file("red blue", cell=5)))
    within, at_join = pixels_at(picture_of(stage), (5, 2), (10, 2))
    assert within == pytest.approx(at_join, abs=1)


@pytest.mark.parametrize(
    ("repeat", "box"), [("x", (0, 30, 100, 50)), ("y", (20, 0, 40, 100)), ("none", (20, 30, 40, 50))]
)
def test_it_can_repeat_along_one_axis_or_none(stage, checks, repeat, box):
    stage.spawn(Position(20, 30), Background(checks, repeat=repeat, scale=2))
    assert picture_of(stage).getbbox() == box


def test_a_strip_takes_no_colour_from_its_far_edge(stage, image_file):
    stage.spawn(Position(0, 30.3), Background(image_file("#00000000", "red", cell=4), repeat="x", scale=4))
    assert colors_in(picture_of(stage).crop((0, 0, 100, 40))) == {BLACK}


def test_shrunk_far_it_shows_the_average_of_its_pixels_and_does_not_sparkle(stage, image_file):
    stripes = image_file(*["white black black black " * 8] * 32, cell=1)
    stage.spawn(Position(0.3, 0), Background(stripes, scale=0.11))
    assert all(abs(red - 64) <= 2 for red, _, _ in colors_in(picture_of(stage)))

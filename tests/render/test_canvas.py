from math import cos, inf, nan, pi, sin, tau

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsgame import EcsGameError, Plugin, Position, Text, Vec, World
from tests.pictures import BLACK, BLUE, LIME, RED, WHITE, batch_of, colors_in, lit_area, pixels_at


def world_that_draws(draw):
    plugin = Plugin("test")
    plugin.draw(lambda world, canvas: draw(canvas))
    return World(size=(100, 100), systems=[], plugins=[plugin])


def drawn(draw):
    return world_that_draws(draw).screenshot()


@pytest.mark.parametrize(
    ("draw", "area", "box"),
    [
        (lambda it: it.line((20, 50), (80, 50), thickness=4), 240 + 4 * pi, (18, 48, 82, 52)),
        (lambda it: it.polyline([(20, 20), (80, 20), (80, 80)], thickness=4), 476 + 5 * pi, (18, 18, 82, 82)),
        (lambda it: it.circle((50, 50), 20), 400 * pi, (30, 30, 70, 70)),
        (lambda it: it.circle((50, 50), 20, outline="white", thickness=5), 175 * pi, (30, 30, 70, 70)),
        (lambda it: it.ellipse((50, 50), (80, 20)), 400 * pi, (10, 40, 90, 60)),
        (lambda it: it.ellipse((50, 50), (80, 20), angle=90), 400 * pi, (40, 10, 60, 90)),
        (lambda it: it.arc((50, 50), 30, 0, 90, thickness=4), 64 * pi, (48, 48, 82, 82)),
        (lambda it: it.arc((50, 50), 30, 0, 720, thickness=4), 240 * pi, (18, 18, 82, 82)),
        (lambda it: it.arc((50, 50), 30, -90, 0, fill="white"), 225 * pi, (50, 20, 80, 50)),
        (lambda it: it.arc((50, 50), 30, 0, 270, fill="white"), 675 * pi, (20, 20, 80, 80)),
        (lambda it: it.box((50, 50), (40, 20)), 800, (30, 40, 70, 60)),
        (
            lambda it: it.polygon([(0, 0), (40, 0), (40, 20), (0, 20)], at=(50, 50), angle=90),
            800,
            (30, 50, 50, 90),
        ),
    ],
)
def test_a_shape_has_its_area_and_its_place(draw, area, box):
    picture = drawn(draw)
    assert lit_area(picture) == pytest.approx(area, rel=0.01)
    assert picture.point(lambda level: level > 8).getbbox() == box


@settings(max_examples=25)
@given(st.lists(st.floats(15, 70), min_size=3, max_size=30), st.floats(0, tau), st.booleans())
def test_a_concave_polygon_covers_what_shapely_says_just_once(radii, turn, backward):
    angles = [turn + tau * index / len(radii) for index in range(len(radii))]
    points = [(50 + it * cos(angle), 50 + it * sin(angle)) for it, angle in zip(radii, angles, strict=True)]
    picture = drawn(lambda it: it.polygon(points[::-1] if backward else points, fill="#ffffff80"))
    reds, shape = np.asarray(picture)[..., 0], shapely.Polygon(points)
    y, x = np.mgrid[:100, :100] + 0.5
    assert (reds[shapely.contains_xy(shape.buffer(-1), x, y)] == 128).all()
    assert (reds[~shapely.contains_xy(shape.buffer(2), x, y)] == 0).all()


@pytest.mark.parametrize("way", [1, -1])
def test_a_shallow_side_leaves_no_streak_past_an_inner_corner(way):
    points = [(50 + way * x, y) for x, y in [(-45, 52), (-10, 50.4), (-5, 10), (45, 10), (45, 90), (-45, 90)]]
    reds = np.asarray(drawn(lambda it: it.polygon(points, fill="white")))[..., 0]
    assert (reds[45:55, 43:57] == 255).all()


def test_a_polygon_that_crosses_itself_has_a_hole():
    star = [(50 + 45 * cos(2 * tau * corner / 5), 50 + 45 * sin(2 * tau * corner / 5)) for corner in range(5)]
    assert pixels_at(drawn(lambda it: it.polygon(star)), (50, 50), (75, 50), (25, 50)) == [
        BLACK,
        WHITE,
        BLACK,
    ]


@pytest.mark.parametrize("blend", ["normal", "add"])
def test_a_translucent_line_is_no_darker_at_its_joints(blend):
    wave = [(10 + step, 50 + 20 * sin(step / 8)) for step in range(80)]
    for draw in (
        lambda it: it.polyline(wave, color="#ffffff80", thickness=8),
        lambda it: it.polygon([(20, 20), (80, 20), (50, 80)], outline="#ffffff80", thickness=8),
    ):
        picture = drawn(lambda it, draw=draw: (setattr(it, "blend", blend), draw(it)))
        assert picture.getchannel("R").getextrema()[1] == pytest.approx(128, abs=2)


@pytest.mark.parametrize(
    ("direction", "points"),
    [
        ("down", [(9, 0), (9, 50), (9, 99)]),
        ("right", [(0, 9), (50, 9), (99, 9)]),
        ("radial", [(50, 50), (75, 50), (50, 99)]),
    ],
)
def test_a_gradient_passes_through_its_colours(direction, points):
    picture = drawn(
        lambda it: it.gradient((50, 50), (100, 100), ["red", "lime", "blue"], direction=direction)
    )
    assert np.abs(np.subtract(pixels_at(picture, *points), [RED, LIME, BLUE])).max() < 10


def test_a_polygon_blends_a_colour_for_each_corner():
    corners, colors = [(0.5, 0.5), (90.5, 0.5), (0.5, 90.5)], ["red", "lime", "blue"]
    for way in (1, -1):
        picture = drawn(lambda it, way=way: it.polygon(corners[::way], colors=colors[::way]))
        found = pixels_at(picture, (30, 30), (18, 18), (54, 18), (9, 72), (60, 60))
        expected = [(85, 85, 85), (153, 51, 51), (51, 153, 51), (25, 25, 204), BLACK]
        assert np.abs(np.subtract(found, expected)).max() < 3


@pytest.mark.parametrize(("right", "bottom"), [(90, 90), (100, 80), (100, 40), (80, 60)])
def test_a_translucent_polygon_of_colours_has_no_seams(right, bottom):
    box = [(10, 10), (right, 10), (right, bottom), (10, bottom)]
    pixels = np.array(drawn(lambda it: it.polygon(box, colors=["#ff000080"] * 4)))
    assert set(pixels[10:bottom, 10:right, 0].flat) == {128}


@pytest.mark.parametrize(
    ("points", "message"),
    [([(0, 0), (9, 0), (0, 9)], "one for each point"), ([(0, 0), (90, 0), (5, 5), (0, 90)], "convex")],
)
def test_colours_that_do_not_fit_a_polygon_are_refused(points, message):
    with pytest.raises(EcsGameError, match=message):
        drawn(lambda it: it.polygon(points, colors=["red"] * 4))


def test_an_image_can_be_cut_flipped_and_kept_sharp():
    pixels = np.array([[RED, LIME, BLUE]])
    options = {"frame": (1, 0, 2, 1), "scale": 50, "flip_x": True, "pixel_art": True}
    picture = drawn(lambda it: it.image(pixels, (50, 50), **options))
    assert pixels_at(picture, (49, 50), (50, 50), (50, 10)) == [BLUE, LIME, BLACK]


def test_text_is_drawn_as_it_is():
    world = World(size=(100, 100), systems=[])
    world.spawn(Position(50, 50), Text("[b]x"))
    assert drawn(lambda it: it.text("[b]x", (50, 50))) == world.screenshot()
    assert drawn(lambda it: it.text("{1+1}", (50, 50))) != drawn(lambda it: it.text(2, (50, 50)))


def test_a_point_is_any_pair_and_a_colour_any_sequence():
    points = [(50, 50), [50, 50], Vec(50, 50), Position(50, 50), np.array([50, 50], "float32")]
    colors = ["red", RED, [255, 0, 0], np.array(RED), "#ff0000ff"]
    right = drawn(lambda it: it.circle((50, 50), 9, fill="red"))
    for point, color in zip(points, colors, strict=True):
        assert drawn(lambda it, point=point, color=color: it.circle(point, 9, fill=color)) == right


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda it: it.line(1, 2), "start is two numbers"),
        (lambda it: it.circle("ab", 2), "center is two numbers"),
        (lambda it: it.circle((1, 2), "3"), "radius is a number, not '3'"),
        (lambda it: it.circle((1, 2), 3, fill="gould"), "Did you mean gold"),
        (lambda it: it.box((1, 2), (3, 4), fill=7), "fill is a colour"),
        (lambda it: it.polyline([1, 2, 3, 4]), "each of points is two numbers"),
        (lambda it: it.polygon([(1, 2), (3, 4)]), "at least 3 points, not 2"),
        (lambda it: it.gradient((1, 2), (3, 4), "red"), "at least 2 colours"),
        (lambda it: it.image("plain.png", (1, 2)), "no file 'plain.png'"),
        (lambda it: it.image(7, (1, 2)), "a file's name or a Picture, not int"),
        (lambda it: it.image("plane.png", (1, 2), frame=3), "frame is four whole numbers"),
        (lambda it: it.text("a", (1, 2), align="middle"), "align"),
        (lambda it: setattr(it, "blend", "additive"), "add"),
        (lambda it: it.position(99), "99"),
    ],
)
def test_a_mistake_is_named(draw, message):
    with pytest.raises((TypeError, EcsGameError), match=message):
        batch_of(world_that_draws(draw))


@pytest.mark.parametrize("wild", [nan, inf, -inf, 1e300, -1.0, 0.0])
def test_wild_numbers_never_spoil_the_rest_of_the_frame(wild):
    def draw(canvas):
        for point, size in (((wild, 5), 5), ((5, 5), wild)):
            canvas.line(point, (9, 9), thickness=size)
            canvas.polyline([(0, 0), point, (9, 9), (9, 9)], thickness=size)
            canvas.polygon([(0, 0), point, (9, 20)], fill="blue", outline="blue", thickness=size, angle=size)
            canvas.ellipse(point, (size, 4), outline="blue", thickness=size, angle=size)
            canvas.arc(point, size, 0, size, thickness=size, color="blue", fill="blue")
            canvas.gradient(point, (size, 4), ["red", "blue"], direction="radial")
            canvas.text("a", point, size=size, angle=size)
        canvas.box((50, 50), (100, 100), fill="red")

    assert colors_in(drawn(draw)) == {RED}


def test_ten_thousand_lines_are_one_draw_call_and_those_out_of_sight_cost_none():
    def draw(canvas):
        for number in range(10_000):
            canvas.line((number % 200, 0), (number % 200, 9), color=(number % 256, 0, 0))

    batch = batch_of(world_that_draws(draw))
    assert len(batch.runs) == 1
    assert 5000 <= batch.count < 5400

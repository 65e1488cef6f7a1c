from math import pi

import pytest
import shapely
from PIL import Image, ImageChops
from shapely import affinity

from ecsgame import (
    Box,
    Circle,
    Collider,
    Compound,
    EcsGameError,
    Figure,
    Polygon,
    Position,
    Rotation,
    Segment,
)
from tests.pictures import BLACK, BLUE, RED, WHITE, batch_of, colors_in, lit_area, picture_of, pixels_at

KITE = [(0, -35), (30, 20), (-15, 28), (-32, 0)]


@pytest.mark.parametrize(
    ("figure", "area"),
    [
        (Figure(Circle(30)), pi * 30**2),
        (Figure(Circle(15), scale=2), pi * 30**2),
        (Figure(Circle(30), outline="white", thickness=4), pi * (30**2 - 26**2)),
        (Figure(Box(50, 30)), 1500),
        (Figure(Box(50, 30), corner_radius=10), 1500 - (4 - pi) * 100),
        (Figure(Box(50, 30), outline="white", thickness=3), 1500 - 44 * 24),
        (Figure(Segment((-20, -15), (20, 15), 8)), 50 * 16 + pi * 64),
        (Figure(Segment((-20, -15), (20, 15)), outline="white", thickness=3), 50 * 3 + pi * 1.5**2),
        (Figure(Polygon(KITE)), shapely.Polygon(KITE).area),
    ],
)
def test_edges_are_smooth_and_enclose_the_true_area(stage, figure, area):
    stage.spawn(Position(50.3, 49.6), Rotation(25), figure)
    picture = picture_of(stage)
    assert lit_area(picture) == pytest.approx(area, rel=0.01)
    assert len(colors_in(picture)) > 20


@pytest.mark.parametrize("points", [KITE, KITE[::-1], [(40, 0), (-20, 9), (-20, -9)]])
@pytest.mark.parametrize("outline", [None, "white"])
def test_a_polygon_covers_each_pixel_as_shapely_says(stage, points, outline):
    stage.spawn(Position(50, 50), Rotation(40), Figure(Polygon(points), outline=outline, thickness=3))
    shape = affinity.translate(affinity.rotate(shapely.Polygon(points), 40, origin=(0, 0)), 50, 50)
    if outline:
        shape = shape.difference(shape.buffer(-3))
    pixels = [shapely.box(x, y, x + 1, y + 1) for y in range(100) for x in range(100)]
    cover = shapely.area(shapely.intersection(pixels, shape))
    expected = Image.frombytes("L", (100, 100), bytes(round(255 * share) for share in cover))
    errors = ImageChops.difference(picture_of(stage).convert("L"), expected).histogram()
    assert sum(errors[40:]) <= 2 * len(points)  # only a corner's own pixels are approximate


def test_a_translucent_polygon_shows_no_seams(stage):
    stage.spawn(Position(50.2, 50.7), Rotation(13), Figure(Polygon(KITE), alpha=0.5))
    assert len(colors_in(picture_of(stage).crop((40, 40, 60, 60)))) == 1


def test_a_box_on_whole_pixels_is_sharp_with_its_outline_inside(stage):
    stage.spawn(Position(50, 50), Figure(Box(20, 20), fill="blue", outline="red", thickness=2))
    picture = picture_of(stage)
    assert pixels_at(picture, (39, 50), (40, 50), (41, 50), (42, 50)) == [BLACK, RED, RED, BLUE]
    assert colors_in(picture) == {BLACK, RED, BLUE}


def test_without_a_shape_it_follows_the_collider(stage):
    entity = stage.spawn(Position(50, 50), Collider(Box(20, 10)), Figure())
    assert picture_of(stage).getbbox() == (40, 45, 60, 55)
    stage.get(entity, Collider).shape = Box(40, 10)
    assert picture_of(stage).getbbox() == (30, 45, 70, 55)
    assert picture_of(stage).getpixel((50, 50)) == WHITE


def test_with_no_shape_at_all_the_error_names_the_remedy(stage):
    entity = stage.spawn(Position(50, 50), Figure(fill="red"))
    with pytest.raises(EcsGameError, match=f"Figure of entity {entity}: .*Collider"):
        batch_of(stage)


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"fill": "red"},
        {"outline": "red"},
        {"thickness": 5},
        {"corner_radius": 5},
        {"alpha": 0.5},
        {"scale": 0.5},
        {"shape": Circle(4)},
        {"shape": None},
    ],
)
def test_a_figure_looks_the_same_whatever_is_drawn_before_it(stage, change):
    usual = {"shape": Box(20, 20), "fill": "blue", "outline": "white"}
    neighbour = stage.spawn(Position(20, 20), Figure(**usual))
    stage.spawn(Position(70, 70), Collider(Circle(9)), Figure(**usual | change))
    together = picture_of(stage).crop((50, 50, 100, 100))
    stage.get(neighbour, Position).x = -100
    assert picture_of(stage).crop((50, 50, 100, 100)) == together


@pytest.mark.parametrize("angle", [0, 1, 25, 90])
@pytest.mark.parametrize(("alpha", "level"), [(1, 255), (0.6, 153)])
def test_a_compound_is_filled_evenly_where_its_parts_abut_or_overlap(stage, angle, alpha, level):
    quarters = [(Box(30, 30), (x, y)) for x in (-15, 15) for y in (-15, 15)]
    shape = Compound([*quarters, Polygon([(0, 10), (10, -10), (-10, -10)])])
    stage.spawn(Position(50.5, 49.6), Rotation(angle), Figure(shape, alpha=alpha))
    picture = picture_of(stage)
    assert colors_in(picture.crop((32, 32, 68, 68))) == {(level,) * 3}
    assert lit_area(picture) == pytest.approx(3600 * alpha, rel=0.01)


def area_of(part):
    corners = shapely.MultiPoint(part.corners).convex_hull if part.radius else shapely.Polygon(part.corners)
    return corners.buffer(part.radius)


@pytest.mark.parametrize(
    "shape",
    [
        Compound([(Box(30, 30), (x, y)) for x in (-15, 15) for y in (-15, 15)]),
        Compound([Box(60, 20), (Box(40, 20), (10, 0)), (Box(20, 60), (20, 0))]),
        Compound([(Circle(20), (-14, 0)), (Circle(14), (12, 6)), Segment((0, 0), (10, -30), 7)]),
        Compound([(Box(60, 14), (0, y)) for y in (-23, 23)] + [(Box(14, 60), (x, 0)) for x in (-23, 23)]),
        Polygon([(-30, -30), (-30, 30), (30, 30), (30, 10), (-10, 10), (-10, -30)]),
    ],
    ids=["abutting", "overlapping", "round", "hollow", "concave"],
)
def test_an_outline_lies_inside_the_edge_of_the_whole(stage, shape):
    stage.spawn(Position(50, 50), Rotation(25), Figure(shape, outline="white", thickness=3))
    whole = shapely.union_all([area_of(part) for part in getattr(shape, "parts", [shape])])
    whole = affinity.translate(affinity.rotate(whole, 25, origin=(0, 0)), 50, 50)
    rim, picture = whole.difference(whole.buffer(-3)), picture_of(stage)
    lit = [
        (at % 100 + 0.5, at // 100 + 0.5) for at, it in enumerate(picture.convert("L").tobytes()) if it > 128
    ]
    assert shapely.contains_xy(rim.buffer(0.7), lit).all()
    assert lit_area(picture) == pytest.approx(rim.area, rel=0.03)

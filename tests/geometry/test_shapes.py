from math import cos, inf, nan, pi, sin, tau

import pymunk
import pytest
from hypothesis import given

from ecsgame import Box, Circle, EcsGameError, Polygon, Segment
from ecsgame.geometry.outline import outline_of
from tests.geometry.figures import polygons

SQUARE = [(0, 0), (10, 0), (10, 10), (0, 10)]


@pytest.mark.parametrize(
    "points",
    [SQUARE, SQUARE[::-1], [*SQUARE, (0, 0)], [(0, 0), *SQUARE], [(0, 0), (5, 0), *SQUARE[1:]]],
    ids=["clockwise", "anticlockwise", "closed", "repeated", "point on an edge"],
)
def test_a_polygon_may_be_written_in_any_winding_and_with_repeats(points):
    outline = outline_of(Polygon(points))
    assert (outline.count, outline.area, outline.thickness) == (4, 100, 5)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Polygon([(0, 0), (10, 0), (0, 10), (10, 10)]), "crosses itself"),
        (lambda: Polygon([(0, 0), (10, 10), (10, 0), (0, 10)]), "crosses itself"),
        (lambda: Polygon([(0, 0), (1, 1), (2, 2)]), "three points"),
        (lambda: Polygon([]), "three points"),
        (lambda: Polygon([(cos(tau * i / 200), sin(tau * i / 200)) for i in range(200)]), "at most 128"),
        (lambda: Circle(-1), "radius"),
        (lambda: Box(nan, 1), "width"),
        (lambda: Segment((0, 0), (inf, 0)), "end"),
        (lambda: Segment((0,), (1, 0)), "start"),
    ],
)
def test_an_impossible_shape_is_refused_by_name(make, message):
    with pytest.raises(EcsGameError, match=message):
        make()


def test_a_shape_cannot_be_edited():
    with pytest.raises(AttributeError):
        Circle(1).radius = 2


@given(polygons)
def test_a_polygons_mass_agrees_with_pymunk(polygon):
    theirs, ours = pymunk.Poly(None, polygon.corners), outline_of(polygon)
    theirs.mass = 1
    assert (ours.area, ours.gyration) == pytest.approx((theirs.area, theirs.moment))
    assert (ours.centre_x, ours.centre_y) == pytest.approx(tuple(theirs.center_of_gravity), abs=1e-6)


@pytest.mark.parametrize(
    ("shape", "area", "gyration"),
    [(Circle(2), 4 * pi, 2), (Box(6, 12), 72, 15), (Segment((0, 0), (6, 0)), 0, 3), (Circle(0), 0, 0)],
)
def test_mass_agrees_with_the_closed_forms(shape, area, gyration):
    assert (outline_of(shape).area, outline_of(shape).gyration) == pytest.approx((area, gyration))


def test_a_capsule_weighs_as_a_polygon_of_its_outline_does():
    turns = [pi * i / 60 - pi / 2 for i in range(61)]
    end = [(10 + 5 * cos(turn), 5 * sin(turn)) for turn in turns]
    polygon = outline_of(Polygon(end + [(-x, -y) for x, y in end]))
    capsule = outline_of(Segment((-10, 0), (10, 0), 5))
    assert (capsule.area, capsule.gyration) == pytest.approx((polygon.area, polygon.gyration), rel=1e-3)

import pytest
import shapely
from hypothesis import given, settings

from ecsgame import Box, Circle, Segment
from ecsgame.geometry.manifold import Manifold
from tests.geometry.figures import core, distance, figures, gap_between, moved, points


@settings(max_examples=400)
@given(figures, figures)
def test_distance_agrees_with_shapely(first, second):
    expected = max(distance(first, second), 0)
    assert max(gap_between(first, second).measure(), 0) == pytest.approx(expected, abs=1e-6)


@settings(max_examples=200)
@given(figures, figures)
def test_moving_along_the_normal_by_the_depth_ends_an_overlap(first, second):
    gap = gap_between(first, second)
    out = 1 - min(gap.measure(), 0)
    assert distance(first, moved(second, gap.normal_x * out, gap.normal_y * out)) > 0.99


@settings(max_examples=300)
@given(figures, figures, points)
def test_a_cast_stops_at_the_first_touch_of_the_swept_shape(first, second, move):
    x, y = 3 * move[0], 3 * move[1]

    def swept(fraction):
        trail = shapely.union(core(second), core(moved(second, x * fraction, y * fraction))).convex_hull
        return core(first).distance(trail) - first[0].radius - second[0].radius

    fraction = gap_between(first, second).cast(x, y, 0)
    if fraction > 1:
        assert swept(1) > 0
    else:
        assert distance(first, moved(second, x * fraction, y * fraction)) < 1e-4
        assert fraction == 0 or swept(fraction * 0.999) > -1e-6


@settings(max_examples=200)
@given(figures, figures, points)
def test_the_nearest_point_of_a_touch_lies_on_both_shapes(first, second, move):
    gap, manifold = gap_between(first, second), Manifold()
    fraction = gap.cast(3 * move[0], 3 * move[1], 0)
    if 0 < fraction <= 1:
        manifold.build(gap)
        i = min(range(manifold.count), key=manifold.separation.__getitem__)
        point = (Circle(0), (manifold.x[i], manifold.y[i]), 0)
        assert distance(point, first) < 0.06
        assert distance(point, moved(second, 3 * move[0] * fraction, 3 * move[1] * fraction)) < 0.06


def test_a_box_on_a_box_meets_it_at_both_ends_of_the_shared_edge():
    gap, manifold = gap_between((Box(20, 20), (0, 0), 0), (Box(20, 20), (5, -19), 0)), Manifold()
    gap.measure()
    manifold.build(gap)
    assert (manifold.normal_x, manifold.normal_y) == (0, -1)
    assert sorted(zip(manifold.x, manifold.y, manifold.separation, strict=True)) == [
        (-5, -9.5, -1),
        (10, -9.5, -1),
    ]


def test_segments_in_one_line_are_as_far_apart_as_their_ends():
    first, second = (Segment((0, 0), (10, 0)), (0, 0), 0), (Segment((13, 0), (20, 0)), (0, 0), 0)
    assert gap_between(first, second).measure() == 3

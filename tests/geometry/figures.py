"""Random shapes, and the same shapes in Shapely."""

from math import cos, radians, sin

import shapely
from hypothesis import strategies as st

from ecsgame import Box, Circle, Polygon, Segment
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.outline import outline_of

# Whole numbers make edges parallel and corners meet, which random fractions never do.
numbers = st.integers(-40, 40) | st.integers(-40_000, 40_000).map(lambda n: n / 1000)
sizes = numbers.map(abs)
points = st.tuples(numbers, numbers)
angles = st.sampled_from([0, 45, 90, 180]) | st.integers(0, 3599).map(lambda n: n / 10)
hulls = st.lists(points, min_size=3, max_size=7).map(lambda it: shapely.MultiPoint(it).convex_hull)
polygons = hulls.filter(lambda it: it.area > 1).map(lambda it: Polygon(it.exterior.coords))
shapes = st.one_of(
    st.builds(Circle, sizes),
    st.builds(Box, sizes, sizes),
    st.builds(Segment, points, points, st.just(0) | sizes),
    polygons,
)
figures = st.tuples(shapes, points, angles)


def core(figure):
    """The figure before it is grown by its radius."""
    shape, (x, y), angle = figure
    cosine, sine = cos(radians(angle)), sin(radians(angle))
    corners = [(x + cosine * u - sine * v, y + sine * u + cosine * v) for u, v in shape.corners]
    return shapely.MultiPoint(corners).convex_hull


def distance(first, second):
    """Exact where it is above 0."""
    return core(first).distance(core(second)) - first[0].radius - second[0].radius


def gap_between(first, second):
    gap = Gap()
    for hull, (shape, at, angle) in ((gap.a, first), (gap.b, second)):
        hull.place(outline_of(shape), *at, cos(radians(angle)), sin(radians(angle)))
    return gap


def moved(figure, x, y):
    shape, at, angle = figure
    return (shape, (at[0] + x, at[1] + y), angle)

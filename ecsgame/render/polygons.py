"""Cutting a convex polygon into triangles within which the distance to its outline is easy to find."""

from array import array
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from ecsgame.core.kinds import Point

# Limits how far the fringe of a needle-sharp corner sticks out.
LEAST_MITRE = 0.01


class Mesh(NamedTuple):
    """Eight numbers for each corner of each triangle, and the distance to the farthest.

    They are x, y and the signed distances outside two edges; then how much each of those four changes
    when the outline is moved out by one pixel.
    """

    points: "array[float]"
    reach: float


@lru_cache(maxsize=4096)
def triangles(corners: tuple[Point, ...]) -> Mesh:
    """Two triangles for each corner, from the centre to the middles of the edges that meet there."""
    centre = (sum(x for x, _ in corners) / len(corners), sum(y for _, y in corners) / len(corners))
    points = array("d")
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        normals = (_outward(before, corner), _outward(corner, after))
        spread = max(1 + _dot(*normals), LEAST_MITRE)
        mitre = ((normals[0][0] + normals[1][0]) / spread, (normals[0][1] + normals[1][1]) / spread)
        for neighbour, normal in zip((before, after), normals, strict=True):
            middle = ((corner[0] + neighbour[0]) / 2, (corner[1] + neighbour[1]) / 2)
            for point, growth in ((centre, (0.0, 0.0)), (middle, normal), (corner, mitre)):
                from_corner = (point[0] - corner[0], point[1] - corner[1])
                points.extend((*point, *(_dot(from_corner, each) for each in normals)))
                points.extend((*growth, *(_dot(growth, each) for each in normals)))
    return Mesh(points, max(hypot(*corner) for corner in corners))


def _outward(start: Point, end: Point) -> Point:
    length = hypot(end[0] - start[0], end[1] - start[1]) or 1.0
    return (end[1] - start[1]) / length, (start[0] - end[0]) / length


def _dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1]

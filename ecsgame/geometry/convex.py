"""Where a point lies beside a clockwise ring of corners."""

from math import dist, hypot

from ecsgame.geometry.partition import Point, Ring


def depth_inside(start: Point, end: Point, point: Point) -> float:
    """How far the point lies on the inner side of a ring's side."""
    x, y = end[0] - start[0], end[1] - start[1]
    return (x * (point[1] - start[1]) - y * (point[0] - start[0])) / hypot(x, y)


def distance_outside(corners: Ring, radius: float, point: Point) -> float:
    """From a convex ring, a line or a point that is grown by `radius`. It is not above zero inside."""
    sides = list(zip(corners, (*corners[1:], corners[0]), strict=True))
    if len(corners) > 2 and all(start == end or depth_inside(start, end, point) >= 0 for start, end in sides):
        return 0.0
    return min(dist(point, _nearest_on(*side, point)) for side in sides) - radius


def _nearest_on(start: Point, end: Point, point: Point) -> Point:
    x, y = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * x + (point[1] - start[1]) * y) / (x * x + y * y or 1)
    share = min(max(along, 0), 1)
    return start[0] + share * x, start[1] + share * y

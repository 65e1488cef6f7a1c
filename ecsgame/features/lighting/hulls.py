"""A collider's shape as the convex polygons that block light."""

from array import array
from math import atan2, ceil, cos, hypot, sin, sqrt, tau
from typing import Any

from ecsgame.geometry.shapes import Shape

# Pixels. A line is given this radius, so that it has an inside.
THINNEST = 0.05
# Pixels. How far a polygon may fall short of the curve that it stands for.
TOLERANCE = 0.25
MOST_SIDES_OF_A_CIRCLE = 64


def hulls_of(shape: Shape) -> list[Any]:
    """For each convex part, x and y of each corner, and of the outward normal of the side that follows."""
    return [_with_normals(_ring(part)) for part in shape._convex_parts()]


def _ring(shape: Shape) -> list[tuple[float, float]]:
    corners = shape.corners
    if len(corners) > 2 and shape.radius < THINNEST and min(_extents(shape)) >= THINNEST:
        return list(corners)
    corners = tuple(dict.fromkeys(corners))
    radius = max(shape.radius, THINNEST)
    step = max(min(sqrt(8 * TOLERANCE / radius), tau / 8), tau / MOST_SIDES_OF_A_CIRCLE)
    ring = []
    for index, (x, y) in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        start = atan2(before[0] - x, y - before[1])
        turn = (atan2(x - after[0], after[1] - y) - start) % tau if len(corners) > 1 else tau
        steps = max(1, ceil(turn / step))
        angles = [start + turn * number / steps for number in range(steps + 1)]
        ring += [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    return ring


def _extents(shape: Shape) -> tuple[float, float]:
    return shape.right - shape.left, shape.bottom - shape.top


def _with_normals(ring: list[tuple[float, float]]) -> Any:
    numbers = array("d")
    for (x, y), (next_x, next_y) in zip(ring, ring[1:] + ring[:1], strict=True):
        if (length := hypot(next_x - x, next_y - y)) > 1e-6:
            numbers.extend((x, y, (next_y - y) / length, (x - next_x) / length))
    return numbers

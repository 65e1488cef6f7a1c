"""A shape that is made of others."""

from collections.abc import Iterable, Sequence
from math import pi, sqrt
from typing import Any

from ecsgame.errors import InvalidValueError, brief
from ecsgame.geometry.shapes import Polygon, Segment, Shape
from ecsgame.maths import cos, sin

Point = tuple[float, float]
Placed = Shape | tuple[Shape, Sequence[float]] | tuple[Shape, Sequence[float], float]

# Convex pieces. Each is a shape of its own to the collision system.
MOST_PIECES = 2048


class Compound(Shape):
    """Several shapes as one. Each is a shape, `(shape, (x, y))`, or `(shape, (x, y), degrees)`.

    `parts` holds them, each moved into its place. Where two overlap, both have mass.
    """

    __match_args__ = ("parts",)

    def __init__(self, parts: Iterable[Placed]) -> None:
        self._parts = tuple(part for placed in parts for part in _flattened(placed))
        self._pieces = [piece for part in self._parts for piece in part._convex_parts()]
        if not 0 < len(self._pieces) <= MOST_PIECES:
            raise InvalidValueError(
                f"a Compound has 1 to {MOST_PIECES} convex pieces, not {len(self._pieces)}."
            )
        self._hash = hash(self._parts)
        super().__init__(_extremes(self._parts), 0.0)

    @property
    def parts(self) -> tuple[Shape, ...]:
        return self._parts

    def extent(self, angle: float, x: float, y: float) -> float:
        return max(part.extent(angle, x, y) for part in self._parts)

    def _convex_parts(self) -> list[Shape]:
        return self._pieces

    def arguments(self) -> tuple[Any, ...]:
        return (self._parts,)

    def __hash__(self) -> int:
        return self._hash


def moved(shape: Shape, x: float, y: float, degrees: float) -> list[Shape]:
    """The parts of a shape that is turned, and then moved."""
    if isinstance(shape, Compound):
        return [it for part in shape.parts for it in moved(part, x, y, degrees)]
    if x == y == degrees == 0:
        return [shape]
    cosine, sine = cos(degrees * (pi / 180)), sin(degrees * (pi / 180))
    points = [(x + a * cosine - b * sine, y + a * sine + b * cosine) for a, b in shape.corners]
    if len(points) > 2 and shape.left < shape.right and shape.top < shape.bottom:
        return [Polygon(points)]
    return [Segment(points[0], points[len(points) // 2], shape.radius)]


def _flattened(placed: Any) -> list[Shape]:
    match placed:
        case Shape():
            return moved(placed, 0, 0, 0)
        case (Shape() as shape, at, *turn) if len(turn) < 2:
            x, y = at
            return moved(shape, x, y, turn[0] if turn else 0)
    raise InvalidValueError(f"a Compound's part is a shape or (shape, (x, y), degrees), not {brief(placed)}.")


def _extremes(parts: Sequence[Shape]) -> list[Point]:
    """Its topmost, rightmost, lowest, leftmost and farthest points, from which its bounds follow."""
    points = []
    for part in parts:
        for x, y in part.corners:
            radius, far = part.radius, sqrt(x * x + y * y)
            points += [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)]
            points.append((x + x / far * radius, y + y / far * radius) if far else (radius, 0.0))
    top, bottom = min(points, key=lambda it: it[1]), max(points, key=lambda it: it[1])
    return [top, max(points), bottom, min(points), max(points, key=lambda it: it[0] * it[0] + it[1] * it[1])]

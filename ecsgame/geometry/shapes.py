"""Shapes, in pixels relative to their entity's Position. They never change, so they can be shared."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import pi
from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.geometry.partition import convex_parts

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.maths import cos, sin

# Pixels. Beyond this a double no longer resolves the fractions of a pixel that contacts need.
LARGEST_SIZE = 1e9
# The length of the arrays in hull.pxd.
MOST_CORNERS = 128


class Shape:
    """The outline through `corners`, grown by `radius`.

    `reach` is the distance to its farthest point; `left`, `top`, `right` and `bottom` bound it unrotated.
    """

    corners: tuple[tuple[float, float], ...]
    radius: float
    reach: float
    left: float
    top: float
    right: float
    bottom: float

    def __init__(self, corners: Iterable[tuple[float, float]], radius: float) -> None:
        self.corners = tuple(corners)
        if not 0 < len(self.corners) <= MOST_CORNERS:
            raise InvalidValueError(f"a shape has 1 to {MOST_CORNERS} corners, not {len(self.corners)}.")
        self.radius = _size(f"{type(self).__name__} radius", radius)
        xs = [corner[0] for corner in self.corners]
        ys = [corner[1] for corner in self.corners]
        self.reach = sqrt(max([x * x + y * y for x, y in self.corners])) + self.radius
        self.left = min(xs) - self.radius
        self.top = min(ys) - self.radius
        self.right = max(xs) + self.radius
        self.bottom = max(ys) + self.radius

    if not cython.compiled:
        # What `solid_of` has worked out.
        _solid: Any = None

        def __setattr__(self, name: str, value: object) -> None:
            if name in vars(self):
                raise AttributeError(f"attribute {name!r} of {type(self).__name__!r} objects is not writable")
            object.__setattr__(self, name, value)

    def extent(self, angle: float, x: float, y: float) -> float:
        """How far the shape, turned by `angle` degrees, reaches along the unit vector (x, y)."""
        radians: float = angle * (pi / 180.0)
        local_x: float = x * cos(radians) + y * sin(radians)
        local_y: float = y * cos(radians) - x * sin(radians)
        return max([corner[0] * local_x + corner[1] * local_y for corner in self.corners]) + self.radius

    def _convex_parts(self) -> list["Shape"]:
        """What collides in its place."""
        return [self]

    def arguments(self) -> tuple[Any, ...]:
        """What the constructor needs to make this shape again."""
        return (self.corners, self.radius)

    def __reduce__(self) -> tuple[Any, ...]:
        return (type(self), self.arguments())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.arguments())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.arguments()))})"


class Circle(Shape):
    """A disc centred on the Position."""

    __match_args__ = ("radius",)

    def __init__(self, radius: float) -> None:
        Shape.__init__(self, [(0.0, 0.0)], radius)

    def arguments(self) -> tuple[Any, ...]:
        return (self.radius,)


class Box(Shape):
    """A rectangle centred on the Position."""

    __match_args__ = ("width", "height")

    width: float
    height: float

    def __init__(self, width: float, height: float) -> None:
        self.width = _size("Box width", width)
        self.height = _size("Box height", height)
        x, y = self.width / 2, self.height / 2
        Shape.__init__(self, [(-x, -y), (x, -y), (x, y), (-x, y)], 0.0)

    def arguments(self) -> tuple[Any, ...]:
        return (self.width, self.height)


class Segment(Shape):
    """A line from `start` to `end`. With a `radius` it is a capsule."""

    __match_args__ = ("start", "end", "radius")

    start: tuple[float, float]
    end: tuple[float, float]

    def __init__(self, start: Sequence[float], end: Sequence[float], radius: float = 0.0) -> None:
        self.start = _point("Segment start", start)
        self.end = _point("Segment end", end)
        Shape.__init__(self, dict.fromkeys([self.start, self.end]), radius)

    def arguments(self) -> tuple[Any, ...]:
        return (self.start, self.end, self.radius)


class Polygon(Shape):
    """A polygon, convex or concave. Its points may run either way round and may repeat."""

    __match_args__ = ("points",)

    points: tuple[tuple[float, float], ...]

    def __init__(self, points: Iterable[Sequence[float]]) -> None:
        self.points = tuple([_point("Polygon point", point) for point in points])
        Shape.__init__(self, _clockwise_corners(self.points), 0.0)

    def _convex_parts(self) -> list[Shape]:
        return _pieces(self.corners) or [self]

    def arguments(self) -> tuple[Any, ...]:
        return (self.points,)


def _size(what: str, value: float) -> float:
    if not 0 <= value <= LARGEST_SIZE:
        raise InvalidValueError(f"{what} must be from 0 to {LARGEST_SIZE:g} pixels, not {value:g}.")
    return float(value)


def _point(what: str, point: Sequence[float]) -> Any:
    if len(point) != 2 or not (fabs(point[0]) <= LARGEST_SIZE and fabs(point[1]) <= LARGEST_SIZE):
        raise InvalidValueError(f"{what} must be two numbers within {LARGEST_SIZE:g}, not {point!r}.")
    return (float(point[0]), float(point[1]))


def _turn(before: Any, corner: Any, after: Any) -> float:
    """Positive where the outline turns clockwise on screen."""
    along: float = (corner[0] - before[0]) * (after[1] - corner[1])
    across: float = (corner[1] - before[1]) * (after[0] - corner[0])
    return along - across


def _clockwise_corners(points: Any) -> Any:
    ring = list(dict.fromkeys(points))
    if len(ring) > MOST_CORNERS:
        raise InvalidValueError(
            f"a Polygon has at most {MOST_CORNERS} points, not {len(ring)}. Use fewer, or a Compound."
        )
    if sum([_turn(ring[0], ring[i - 1], ring[i]) for i in range(1, len(ring))]) < 0:
        ring.reverse()
    if not _is_convex(ring) and not convex_parts(ring):
        raise InvalidValueError("this Polygon crosses itself. List its points in order, round its edge.")
    turns = zip(ring, ring[1:] + ring[:1], ring[2:] + ring[:2], strict=True)
    corners = [corner for before, corner, after in turns if fabs(_turn(before, corner, after)) > 1e-9]
    if len(corners) < 3:
        raise InvalidValueError("a Polygon needs three points that are not in one line. Use a Segment.")
    return corners


def _is_convex(ring: Any) -> bool:
    for start, end in zip(ring, ring[1:] + ring[:1], strict=True):
        for point in ring:
            if _turn(start, end, point) < -1e-9:
                return False
    return True


@lru_cache(maxsize=4096)
def _pieces(corners: Any) -> list[Shape]:
    """The convex pieces of a concave outline. A convex one has none."""
    return [] if _is_convex(corners) else [Polygon(ring) for ring in convex_parts(corners)]

"""How a file writes a field called `shape`: as one of a few keys beside the other fields."""

from collections.abc import Callable
from typing import Any

from ecsgame.core.fields import Field
from ecsgame.core.kinds import NonNegative, Point
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment, Shape


def _segment(segment: tuple[Point, Point], radius: float = 0) -> Segment:
    return Segment(*segment, radius)


# Each key, what it holds, and how that becomes a shape.
SHAPE_KEYS: dict[str, tuple[Any, Callable[..., Shape]]] = {
    "circle": (NonNegative, lambda circle: Circle(circle)),
    "box": (tuple[NonNegative, NonNegative], lambda box: Box(*box)),
    "segment": (tuple[Point, Point], _segment),
    "polygon": (tuple[Point, ...], lambda polygon: Polygon(polygon)),
}
# Makes a segment a capsule.
RADIUS_KEY = "radius"


def is_shape(field: Field) -> bool:
    return field.name == "shape" and field.hint.holds(Shape)

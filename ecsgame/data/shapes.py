"""How a file writes a field called `shape`: as one of a few keys beside the other fields."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecsgame.core.assets import Assets
from ecsgame.core.fields import Field
from ecsgame.core.kinds import ImageName, NonNegative, Point, Positive
from ecsgame.core.opaque import opaque_shape
from ecsgame.errors import InvalidValueError
from ecsgame.formats.images import open_image
from ecsgame.geometry.compound import Compound
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment, Shape


def _segment(segment: tuple[Point, Point], radius: float = 0) -> Segment:
    return Segment(*segment, radius)


@dataclass(frozen=True)
class Part:
    """One shape of a compound, turned by `angle` degrees and moved to `at`. `radius` is a segment's."""

    circle: NonNegative | None = None
    box: tuple[NonNegative, NonNegative] | None = None
    segment: tuple[Point, Point] | None = None
    polygon: tuple[Point, ...] | None = None
    radius: NonNegative = 0.0
    at: Point = (0, 0)
    angle: float = 0.0

    def placed(self) -> tuple[Shape, Point, float]:
        given = [(key, value) for key, value in vars(self).items() if key in SHAPE_KEYS and value is not None]
        if len(given) != 1 or (self.radius and not self.segment):
            raise InvalidValueError("each part has one of circle, box, polygon, or segment with a radius.")
        shape = (
            _segment(self.segment, self.radius) if self.segment else SHAPE_KEYS[given[0][0]][1](given[0][1])
        )
        return shape, self.at, self.angle


@dataclass(frozen=True)
class Pixels:
    """The opaque pixels of an `image` that is drawn at a `scale`."""

    image: ImageName
    scale: Positive = 1.0


def _pixels(pixels: str | Pixels, assets: Assets) -> Compound:
    pixels = Pixels(pixels) if isinstance(pixels, str) else pixels
    return opaque_shape(assets.load(pixels.image, open_image), (pixels.scale, pixels.scale))


# Each key, what it holds, and how that becomes a shape.
SHAPE_KEYS: dict[str, tuple[Any, Callable[..., Shape]]] = {
    "circle": (NonNegative, lambda circle: Circle(circle)),
    "box": (tuple[NonNegative, NonNegative], lambda box: Box(*box)),
    "segment": (tuple[Point, Point], _segment),
    "polygon": (tuple[Point, ...], lambda polygon: Polygon(polygon)),
    "compound": (tuple[Part, ...], lambda compound: Compound(part.placed() for part in compound)),
    "pixels": (ImageName | Pixels, _pixels),
}
# Makes a segment a capsule.
RADIUS_KEY = "radius"


def is_shape(field: Field) -> bool:
    return field.name == "shape" and field.hint.holds(Shape)

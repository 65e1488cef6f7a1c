# cython: infer_types=True
"""Asks what a shape that belongs to no entity overlaps, would hit, or is nearest to."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.hit import Hit
from ecsgame.features.physics.shape_index import PlacedShape, ShapeIndex
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.manifold import Manifold
from ecsgame.geometry.outline import Outline
from ecsgame.geometry.shapes import Shape

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.features.physics.limits import ALL_BITS, FARTHEST, RADIANS
    from ecsgame.geometry.gap import MISS, TOUCH
    from ecsgame.geometry.outline import solid_of
    from ecsgame.maths import cos, sin

# Pixels. A search starts this far out and doubles, so that a near answer never pays for distant colliders.
FIRST_REACH = 64.0

EARLIEST = attrgetter("fraction", "entity")
CLOSEST = attrgetter("distance", "entity")


class Query:
    """Reused for every query of a world: `aim` it, then ask one question."""

    def __init__(self, index: ShapeIndex) -> None:
        self.index = index
        self.gap = Gap()
        self.manifold = Manifold()
        self.box = Aabb()

    def aim(
        self, shape: Shape, at: Any, angle: float, mask: Any, tag: Any, sensors: bool, ignore: Any
    ) -> Query:
        """A `mask` of None takes every category."""
        x, y = _finite(at)
        _finite((angle, 0.0))
        self.index.refresh()
        self.x: float = x
        self.y: float = y
        self.outlines: list[Outline] = solid_of(shape).outlines
        self.cosine: float = cos(angle * RADIANS)
        self.sine: float = sin(angle * RADIANS)
        self.mask: cython.longlong = -1 if mask is None else mask & ALL_BITS
        self.tag = tag
        self.sensors = sensors
        self.ignore = ignore
        return self

    def overlapping(self, just_one: bool) -> list[int]:
        """The entities that it touches, in ascending id."""
        outline: Outline
        shape: PlacedShape
        found = set()
        for outline in self.outlines:
            for shape in self._near(outline, self.x, self.y, 0.0, 0.0, 0.0):
                self._place(shape, outline)
                if self.gap.measure() <= TOUCH:
                    found.add(shape.entity)
                    if just_one:
                        break
        return sorted(found)

    def nearest(self, within: float) -> Any:
        outline: Outline
        shape: PlacedShape
        hits = []
        reach = min(FIRST_REACH, within)
        while self.index.by_entity:
            for outline in self.outlines:
                for shape in self._near(outline, self.x, self.y, 0.0, 0.0, reach):
                    self._place(shape, outline)
                    if self.gap.measure() <= reach + TOUCH:
                        hits.append(self._hit(shape, 0.0))
            if hits or not reach < min(within, 4 * FARTHEST):
                break
            reach = min(reach * 4, within)
        return min(hits, key=CLOSEST, default=None)

    def cast(self, move: Any) -> Any:
        """The first Hit as it moves, or None. What it starts in is skipped."""
        x, y = _finite(move)
        hits = [self._cast_part(outline, x, y) for outline in self.outlines]
        return min(filter(None, hits), key=EARLIEST, default=None)

    def _cast_part(self, outline: Outline, x: float, y: float) -> Any:
        shape: PlacedShape
        first = None
        hits: dict[Any, Any] = {}
        length = sqrt(x * x + y * y)
        start, end = 0.0, FIRST_REACH / length if length > FIRST_REACH else 1.0
        while start < 1 and (first is None or first.fraction >= start):
            from_x, from_y = self.x + x * start, self.y + y * start
            for shape in self._near(outline, from_x, from_y, x * (end - start), y * (end - start), 0.0):
                if (shape.entity, shape.part) not in hits:
                    hits[shape.entity, shape.part] = self._cast_at(shape, outline, x, y)
            first = min(filter(None, hits.values()), key=EARLIEST, default=None)
            start, end = end, min(end * 2, 1.0)
        return first

    def _near(
        self, outline: Outline, x: float, y: float, move_x: float, move_y: float, padding: float
    ) -> list[Any]:
        shape: PlacedShape
        box: Aabb = self.box
        box.of_outline(outline, self.cosine, self.sine)
        box.set(
            x + box.left - padding, y + box.top - padding, x + box.right + padding, y + box.bottom + padding
        )
        box.stretch(move_x, move_y)
        near = []
        for shape in self.index.within(box, self.mask, self.tag):
            if (self.sensors or not shape.sensor) and shape.entity not in self.ignore:
                near.append(shape)
        return near

    def _place(self, shape: PlacedShape, outline: Outline) -> None:
        self.gap.a.place(shape.outline, shape.x - self.x, shape.y - self.y, shape.cosine, shape.sine)
        self.gap.b.place(outline, 0.0, 0.0, self.cosine, self.sine)

    def _cast_at(self, shape: PlacedShape, outline: Outline, x: float, y: float) -> Any:
        self._place(shape, outline)
        fraction = self.gap.cast(x, y, 0.0)
        if fraction == MISS or (self.gap.distance < -TOUCH and fraction == 0):
            return None
        # What starts in touch and slides along or leaves is not stopped.
        if fraction == 0 and x * self.gap.normal_x + y * self.gap.normal_y > -TOUCH:
            return None
        return self._hit(shape, fraction)

    def _hit(self, shape: PlacedShape, fraction: float) -> Any:
        self.manifold.build(self.gap)
        i: cython.int = self.manifold.count == 2 and self.manifold.separation[1] < self.manifold.separation[0]
        back = self.manifold.separation[i] / 2
        x, y = self.manifold.x[i] - self.gap.normal_x * back, self.manifold.y[i] - self.gap.normal_y * back
        normal = (self.gap.normal_x + 0.0, self.gap.normal_y + 0.0)
        return Hit(shape.entity, (self.x + x, self.y + y), normal, fraction, self.gap.distance)


def _finite(pair: Any) -> Any:
    x, y = pair
    if not (fabs(x) <= 2 * FARTHEST and fabs(y) <= 2 * FARTHEST):
        raise InvalidValueError(f"a query needs finite numbers within {FARTHEST:g}, not {pair!r}.")
    return (float(x), float(y))

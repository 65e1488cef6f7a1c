"""Asks what a shape that belongs to no entity overlaps, would hit, or is nearest to."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.area import Area
from ecsgame.features.physics.hit import Hit
from ecsgame.features.physics.proxy import Proxy
from ecsgame.features.physics.roster import Roster
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.manifold import Manifold
from ecsgame.geometry.outline import outline_of
from ecsgame.geometry.shapes import Shape

if not cython.compiled:
    from math import cos, fabs, sin, sqrt

    from ecsgame.features.physics.proxy import FARTHEST, RADIANS
    from ecsgame.geometry.gap import MISS, TOUCH

# Pixels. A search starts this far out and doubles, so that a near answer never pays for distant colliders.
FIRST_REACH = 64.0

EARLIEST = attrgetter("fraction", "entity")
CLOSEST = attrgetter("distance", "entity")


class Probe:
    """Reused for every query of a world: `aim` it, then ask one question."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.gap = Gap()
        self.manifold = Manifold()
        self.area = Area()

    def aim(
        self, shape: Shape, at: Any, angle: float, mask: Any, tag: Any, sensors: bool, skip: Any
    ) -> Probe:
        """`skip(entity)` is true of those to leave out. A `mask` of None takes every category."""
        self.x, self.y = _finite(at)
        _finite((angle, 0.0))
        self.outline = outline_of(shape)
        self.cosine, self.sine = cos(angle * RADIANS), sin(angle * RADIANS)
        self.mask = -1 if mask is None else mask & 0xFFFFFFFF
        self.tag, self.sensors, self.skip = tag, sensors, skip
        return self

    def overlaps(self, skin: float) -> list[Hit]:
        """Everything within `skin` of the shape, in ascending id."""
        proxy: Proxy
        hits = []
        for proxy in self._near(self.x, self.y, 0.0, 0.0, skin):
            self._place(proxy)
            if self.gap.measure() <= skin + TOUCH:
                hits.append(self._hit(proxy, 0.0))
        return sorted(hits)

    def nearest(self, within: float) -> Hit | None:
        reach = min(FIRST_REACH, within)
        while self.roster.by_entity:
            hits = self.overlaps(reach)
            if hits:
                return min(hits, key=CLOSEST)
            if not reach < min(within, 4 * FARTHEST):
                break
            reach = min(reach * 4, within)
        return None

    def cast(self, move: Any, skin: float, from_inside: bool, first_only: bool) -> list[Hit]:
        """What the shape comes within `skin` of as it moves, earliest first."""
        proxy: Proxy
        x: float
        y: float
        x, y = _finite(move)
        hits: dict[int, Any] = {}
        length = sqrt(x * x + y * y)
        start, end = 0.0, FIRST_REACH / length if first_only and length > FIRST_REACH else 1.0
        while start < 1:
            for proxy in self._near(
                self.x + x * start, self.y + y * start, x * (end - start), y * (end - start), skin
            ):
                if proxy.entity not in hits:
                    hits[proxy.entity] = self._cast_at(proxy, x, y, skin, from_inside)
            found = sorted(filter(None, hits.values()), key=EARLIEST)
            if found and found[0].fraction < end:
                break
            start, end = end, min(end * 2, 1.0)
        return found

    def _near(self, x: float, y: float, move_x: float, move_y: float, padding: float) -> list[Proxy]:
        proxy: Proxy
        self.gap.b.place(self.outline, 0.0, 0.0, self.cosine, self.sine)
        padding += self.outline.radius
        self.area.set(
            x + self.gap.b.lowest(1.0, 0.0) - padding,
            y + self.gap.b.lowest(0.0, 1.0) - padding,
            x - self.gap.b.lowest(-1.0, 0.0) + padding,
            y - self.gap.b.lowest(0.0, -1.0) + padding,
        )
        self.area.stretch(move_x, move_y)
        near = []
        for proxy in self.roster.broad_phase.within(self.area, self.mask, self.tag, self.roster.now):
            if (self.sensors or not proxy.sensor) and not self.skip(proxy.entity):
                near.append(proxy)
        return near

    def _place(self, proxy: Proxy) -> None:
        self.gap.a.place(proxy.outline, proxy.x - self.x, proxy.y - self.y, proxy.cosine, proxy.sine)
        self.gap.b.place(self.outline, 0.0, 0.0, self.cosine, self.sine)

    def _cast_at(self, proxy: Proxy, x: float, y: float, skin: float, from_inside: cython.bint) -> Any:
        self._place(proxy)
        fraction = self.gap.cast(x, y, skin)
        if fraction == MISS or (self.gap.distance < -TOUCH and fraction == 0 and not from_inside):
            return None
        # What starts in touch and slides along or leaves is not stopped.
        if fraction == 0 and x * self.gap.normal_x + y * self.gap.normal_y > -TOUCH:
            return None
        return self._hit(proxy, fraction)

    def _hit(self, proxy: Proxy, fraction: float) -> Any:
        self.manifold.build(self.gap)
        i: cython.int = self.manifold.count == 2 and self.manifold.separation[1] < self.manifold.separation[0]
        back = self.manifold.separation[i] / 2
        x, y = self.manifold.x[i] - self.gap.normal_x * back, self.manifold.y[i] - self.gap.normal_y * back
        normal = (self.gap.normal_x + 0.0, self.gap.normal_y + 0.0)
        return Hit(proxy.entity, (self.x + x, self.y + y), normal, fraction, self.gap.distance)


def _finite(pair: Any) -> Any:
    x, y = pair
    if not (fabs(x) <= 2 * FARTHEST and fabs(y) <= 2 * FARTHEST):
        raise InvalidValueError(f"a query needs finite numbers within {FARTHEST:g}, not {pair!r}.")
    return (float(x), float(y))

# cython: infer_types=True
"""Tests along the way that two shapes came during the tick. Times here are fractions of it."""

from itertools import accumulate, pairwise
from math import dist, fsum
from typing import Any

import cython

from ecsgame.core.columns import Columns
from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.tables import Tables
from ecsgame.geometry.gap import Gap

if not cython.compiled:
    from math import fabs

    from ecsgame.features.physics.limits import FARTHEST, check_pose
    from ecsgame.features.physics.rows import BodyRow, ShapeRow
    from ecsgame.geometry.gap import MISS, TOUCH

# A jump in a path takes the time of this share of its whole length, and no leg as brief as INSTANT is swept.
JUMP = 1e-13
INSTANT = 1e-7


class Sweeps:
    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.tables: Tables = bodies.tables
        self.columns: Columns = bodies.changes.columns
        self.gap = Gap()
        self.x = self.y = 0.0

    def trace(self, body: BodyRow, dt: float, recorded: Any) -> None:
        """Reads where the body has ended the tick, and whether it travelled there or was teleported."""
        slot = body.slot
        x, y, angle = self.columns.x[slot], self.columns.y[slot], self.columns.angle[slot]
        if not fabs(x) + fabs(y) + fabs(angle) <= FARTHEST:
            check_pose(body.entity, x, y, angle)
        if not body.round and angle != body.turned_to:
            self.bodies.turn_to(body, angle)
        body.start_x, body.start_y, body.end_x, body.end_y, body.skin = body.x, body.y, x, y, 0.0
        # The square of the longest move that its speed explains.
        if recorded is not None:
            stride = self._follow(body, recorded)
        elif body.awake:
            stride = body.shift_x * body.shift_x + body.shift_y * body.shift_y
        else:
            stride = (body.travel_x * body.travel_x + body.travel_y * body.travel_y) * (dt * dt)
        if not body.is_character:
            speed_x, speed_y = self.columns.velocity_x[slot], self.columns.velocity_y[slot]
            stride = max(stride, (speed_x * speed_x + speed_y * speed_y) * (dt * dt))
        moved = (x - body.start_x) * (x - body.start_x) + (y - body.start_y) * (y - body.start_y)
        if moved <= stride * 1.001:
            body.fast = (stride if body.bent else moved) > body.thickness * body.thickness
        else:
            body.start_x, body.start_y, body.bent, body.fast = x, y, False, False

    def cover(self, shape: ShapeRow, box: Aabb) -> None:
        """Sets the box to cover the way by which the shape came."""
        x: float
        y: float
        body = shape.body
        box.around(shape, body.end_x, body.end_y, body.skin)
        left = right = body.start_x - body.end_x
        top = bottom = body.start_y - body.end_y
        if body.bent:
            for _, x, y in self.tables.paths[body.index]:
                left, right = min(left, x - body.end_x), max(right, x - body.end_x)
                top, bottom = min(top, y - body.end_y), max(bottom, y - body.end_y)
            box.stretch(min(left, 0.0), min(top, 0.0))
            box.stretch(max(right, 0.0), max(bottom, 0.0))
        else:
            box.stretch(left, top)

    def touching(self, a: ShapeRow, b: ShapeRow) -> bool:
        """Whether they touch now, at the end of the tick."""
        reach = _skin(a, b) + TOUCH
        if a.round and b.round:
            x, y = b.body.end_x - a.body.end_x, b.body.end_y - a.body.end_y
            reach += a.radius + b.radius
            return x * x + y * y <= reach * reach
        self.place(a, b, 1.0)
        return self.gap.measure() <= reach

    def first_touch(self, a: ShapeRow, b: ShapeRow) -> float:
        """When they first touched on the way, or MISS."""
        start = 0.0
        end: float
        if a.body.bent or b.body.bent:
            for end in sorted([bend[0] for bend in self._bends(a.body) + self._bends(b.body)]):
                time = self._sweep(a, b, start, end) if end - start > INSTANT else MISS
                if time != MISS:
                    return time
                start = end
        return self._sweep(a, b, start, 1.0)

    def place(self, a: ShapeRow, b: ShapeRow, time: float) -> None:
        """Puts both in the gap where they were at `time`, measured from where `a` is now."""
        first, second = a.body, b.body
        self._locate(first, time)
        self.gap.a.place(self.tables.outlines[a.index], self.x, self.y, first.cosine, first.sine)
        self._locate(second, time)
        x, y = second.end_x - first.end_x + self.x, second.end_y - first.end_y + self.y
        self.gap.b.place(self.tables.outlines[b.index], x, y, second.cosine, second.sine)

    def _follow(self, body: BodyRow, recorded: Any) -> float:
        """Takes a recorded path in place of the straight way, and returns the square of its length."""
        path, body.skin, _ = recorded
        if path[0] is None:
            path = [(body.x, body.y), *[bend[1:] for bend in self._bends(body)], *path[1:]]
        jumps = [start is None for start, end in pairwise(path) if end is not None]
        path = [point for point in path if point is not None]
        lengths = [dist(start, end) for start, end in pairwise(path)]
        whole: float = fsum(lengths)
        legs = [JUMP * whole if jump else length for length, jump in zip(lengths, jumps, strict=True)]
        lengths = list(accumulate(legs))
        total: float = lengths[len(lengths) - 1] if lengths else 0.0
        bends = [
            (gone / total, *point) for gone, point in zip(lengths, path[1:], strict=True) if gone < total
        ]
        body.start_x, body.start_y = path[0]
        self.tables.paths[body.index], body.bent = bends, len(bends) > 0
        return whole * whole

    def _bends(self, body: BodyRow) -> Any:
        return self.tables.paths[body.index] if body.bent else []

    def _sweep(self, a: ShapeRow, b: ShapeRow, start: float, end: float) -> float:
        self._locate(b.body, end)
        x, y = self.x, self.y
        self._locate(a.body, end)
        x, y = x - self.x, y - self.y
        self._locate(b.body, start)
        x, y = x - self.x, y - self.y
        self._locate(a.body, start)
        x, y = x + self.x, y + self.y
        self.place(a, b, start)
        fraction = self.gap.cast(x, y, _skin(a, b))
        return MISS if fraction == MISS else start + (end - start) * fraction

    def _locate(self, body: BodyRow, time: float) -> None:
        """Sets `x` and `y` to where the body was at `time`, measured from where it is now."""
        bend: float
        bend_x: float
        bend_y: float
        self.x = self.y = 0.0
        if time < 1:
            since, from_x, from_y = 0.0, body.start_x - body.end_x, body.start_y - body.end_y
            until, to_x, to_y = 1.0, 0.0, 0.0
            if body.bent:
                for bend, bend_x, bend_y in self.tables.paths[body.index]:
                    if bend > time:
                        until, to_x, to_y = bend, bend_x - body.end_x, bend_y - body.end_y
                        break
                    since, from_x, from_y = bend, bend_x - body.end_x, bend_y - body.end_y
            share = (time - since) / (until - since)
            self.x, self.y = from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share


def _skin(a: ShapeRow, b: ShapeRow) -> float:
    """A mover that stops a skin short of what is solid still touches it."""
    skin = max(a.body.skin, b.body.skin)
    return 0.0 if skin == 0 or a.sensor or b.sensor else skin

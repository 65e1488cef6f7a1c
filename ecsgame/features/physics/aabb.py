# cython: infer_types=True
"""The axis-aligned bounding boxes in which the broad phase looks."""

import cython

from ecsgame.geometry.outline import Outline

if not cython.compiled:
    from math import fabs

    from ecsgame.features.physics.rows import ShapeRow

# Pixels. Covers the tolerance for touching, and the skin that hairline shapes are given.
PADDING = 0.06


class Aabb:
    def __init__(self) -> None:
        self.left = self.top = self.right = self.bottom = 0.0

    def set(self, left: float, top: float, right: float, bottom: float) -> None:
        self.left, self.top, self.right, self.bottom = left, top, right, bottom

    def of_outline(self, outline: Outline, cosine: float, sine: float) -> None:
        """Just covers an outline that is turned about the origin."""
        left = top = 1e300
        right = bottom = -1e300
        for i in range(outline.count):
            x = cosine * outline.corners[4 * i] - sine * outline.corners[4 * i + 1]
            y = sine * outline.corners[4 * i] + cosine * outline.corners[4 * i + 1]
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        self.set(left - outline.radius, top - outline.radius, right + outline.radius, bottom + outline.radius)

    def around(self, shape: ShapeRow, x: float, y: float, padding: float) -> None:
        """Covers the shape as if its body were at (x, y)."""
        padding += PADDING
        self.left, self.right = x + (shape.left - padding), x + (shape.right + padding)
        self.top, self.bottom = y + (shape.top - padding), y + (shape.bottom + padding)

    def stretch(self, x: float, y: float) -> None:
        """Also covers everything on the way to (x, y) from here."""
        # Exactly min(x, 0) and max(x, 0), which the compiler would make into mispredicted branches.
        self.left += (x - fabs(x)) / 2
        self.top += (y - fabs(y)) / 2
        self.right += (x + fabs(x)) / 2
        self.bottom += (y + fabs(y)) / 2

    def ahead_of(self, shape: ShapeRow, dt: float) -> None:
        """Covers what is left of the shape's path in this tick."""
        body = shape.body
        swing = 0.0 if shape.round else 2 * body.reach * min(fabs(body.turn) + fabs(body.spin) * dt, 1.0)
        x = body.x + (body.shift_x + body.travel_x * body.clock)
        y = body.y + (body.shift_y + body.travel_y * body.clock)
        self.around(shape, x, y, swing)
        self.stretch(body.travel_x * (dt - body.clock), body.travel_y * (dt - body.clock))

"""The one or two points at which two hulls meet."""

import cython

from ecsgame.geometry.gap import Gap
from ecsgame.geometry.hull import Hull

if not cython.compiled:
    from math import fabs, sqrt

# Pixels. Two points closer than this would only fight each other in the solver.
ONE_POINT = 0.05


class Manifold:
    """`count` points midway between the surfaces, with a normal from a to b.

    A point's `feature` names the corners that made it, so that it can be known again on the next tick.
    """

    def __init__(self) -> None:
        self.count = 0
        self.normal_x = self.normal_y = 0.0
        self.x = [0.0, 0.0]
        self.y = [0.0, 0.0]
        self.separation = [0.0, 0.0]
        self.feature = [0, 0]

    def build(self, gap: Gap) -> None:
        """Takes the points from a gap that has just been measured or cast."""
        self.count = 0
        self.normal_x, self.normal_y = gap.normal_x, gap.normal_y
        if gap.face < 0:
            out = gap.a.radius + gap.distance / 2
            x, y = gap.a.x[gap.corner_a], gap.a.y[gap.corner_a]
            self._add(x + gap.normal_x * out, y + gap.normal_y * out, gap.distance, 0)
        elif gap.face_of_b:
            self._clip(gap.b, gap.face, gap.a, 1)
        else:
            self._clip(gap.a, gap.face, gap.b, 0)

    def join_circles(self, x: float, y: float, radius_a: float, radius_b: float) -> None:
        """The same for a circle at the origin and one at (x, y), which need no hulls."""
        apart = sqrt(x * x + y * y)
        self.normal_x, self.normal_y = (x / apart, y / apart) if apart > 1e-12 else (1.0, 0.0)
        self.count = 0
        separation = apart - (radius_a + radius_b)
        out = radius_a + separation / 2
        self._add(self.normal_x * out, self.normal_y * out, separation, 0)

    def _clip(self, own: Hull, face: cython.int, other: Hull, side: cython.int) -> None:
        """Cuts the opposing face of `other` down to the part that lies over `face`."""
        end: cython.int
        normal_x, normal_y = own.normal_x[face], own.normal_y[face]
        following: cython.int = face + 1 if face + 1 < own.count else 0
        first: cython.int = other.face_against(normal_x, normal_y)
        second: cython.int = first + 1 if first + 1 < other.count else 0
        # Lengths along the face, from its start. The opposing face runs the other way.
        length = (own.y[following] - own.y[face]) * normal_x - (own.x[following] - own.x[face]) * normal_y
        start_x, start_y = other.x[first] - own.x[face], other.y[first] - own.y[face]
        run_x, run_y = other.x[second] - other.x[first], other.y[second] - other.y[first]
        start = start_y * normal_x - start_x * normal_y
        run = run_x * normal_y - run_y * normal_x
        near = far = 0.0
        if run > 1e-9:
            near = min(max((start - length) / run, 0.0), 1.0)
            far = min(max(start / run, 0.0), 1.0)
        for end in range(2 if fabs(far - near) * run > ONE_POINT else 1):
            along = far if end else near
            x, y = start_x + run_x * along, start_y + run_y * along
            separation = x * normal_x + y * normal_y - own.radius - other.radius
            back = other.radius + separation / 2
            # Named by the corners of a and then of b, whichever of them owns the face.
            mine: cython.int = face if end else following
            theirs: cython.int = second if end else first
            feature: cython.int = theirs * 256 + mine if side else mine * 256 + theirs
            x, y = own.x[face] + x - normal_x * back, own.y[face] + y - normal_y * back
            self._add(x, y, separation, feature if other.count > 1 else 0)

    def _add(self, x: float, y: float, separation: float, feature: cython.int) -> None:
        self.x[self.count] = x
        self.y[self.count] = y
        self.separation[self.count] = separation
        self.feature[self.count] = feature
        self.count += 1

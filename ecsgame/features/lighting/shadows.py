"""Shadow maps: how far a light reaches in each direction."""

from array import array
from math import inf, pi
from typing import Any

import cython

from ecsgame.core.motion import Position
from ecsgame.features.lighting.hulls import hulls_of

if not cython.compiled:
    from math import atan2, ceil, cos, fabs, floor, sin

    from ecsgame.core.tables import Table
    from ecsgame.features.physics.components import Collider
    from ecsgame.geometry.shapes import Shape
    from ecsgame.render.poses import Poses

    # Clockwise from the right. light.glsl has the same number.
    RAYS = 512

# Pixels. Light fades out this far into what it strikes, so that the faces of walls are seen.
_DEPTH = cython.declare(cython.double, 28.0)
# Pixels. Colliders with no more between them are one wall.
_SEAM = cython.declare(cython.double, 0.5)
_FAR = cython.declare(cython.double, inf)
_PI = cython.declare(cython.double, pi)
# A game that makes new shapes as it runs must not fill memory with them.
MOST_KEPT = 1 << 14


class Hull:
    """One of `hulls_of`."""

    def __init__(self, numbers: Any) -> None:
        self.numbers = numbers
        self.count = len(numbers) // 4


class Shadows:
    """`gather` the colliders of an area, then `trace` each light within it.

    For each ray, `entries` and `exits` say where the nearest wall begins and ends, and `depths` where the
    ray is as deep in it as light goes.
    """

    bounds: Any
    places: Any
    categories: Any
    sides: Any

    def __init__(self, world: Any, poses: Poses) -> None:
        self.table: Table = world.table((Collider,), optional=(Position,))
        self.poses = poses
        self.known: dict[int, Any] = {}
        self.hulls: list[Any] = []
        self.capacity = self.room = 0
        self.ray_x = array("d", [cos(2.0 * pi * ray / RAYS) for ray in range(RAYS)])
        self.ray_y = array("d", [sin(2.0 * pi * ray / RAYS) for ray in range(RAYS)])
        self.entries, self.exits, self.depths = [array("d", [0.0]) * RAYS for _ in range(3)]

    def gather(self, left: float, top: float, right: float, bottom: float) -> Any:
        row: cython.Py_ssize_t
        collider: Collider
        self.table.settle()
        colliders: list[Any] = self.table.columns[0]
        if len(colliders) > self.capacity:
            self.capacity = len(colliders) + len(colliders) // 4
            self.bounds, self.places = [array("d", [0.0]) * (4 * self.capacity) for _ in range(2)]
            self.categories = array("q", [0]) * self.capacity
        self.hulls = []
        for row in range(len(colliders)):
            collider = colliders[row]
            if collider is None or collider.sensor or collider.shape is None or self.table.slots[row] < 0:
                continue
            self.poses.find(self.table.slots[row])
            x: float = self.poses.x
            y: float = self.poses.y
            shape: Shape = collider.shape
            turned: cython.bint = self.poses.angle != 0.0
            x1: float = x - shape.reach if turned else x + shape.left
            y1: float = y - shape.reach if turned else y + shape.top
            x2: float = x + shape.reach if turned else x + shape.right
            y2: float = y + shape.reach if turned else y + shape.bottom
            if x1 < right and x2 > left and y1 < bottom and y2 > top and fabs(self.poses.angle) < 1e12:
                at: cython.Py_ssize_t = 4 * len(self.hulls)
                self.bounds[at], self.bounds[at + 1], self.bounds[at + 2], self.bounds[at + 3] = (
                    x1,
                    y1,
                    x2,
                    y2,
                )
                self.places[at], self.places[at + 1] = x, y
                self.places[at + 2] = cos(self.poses.angle * _PI / 180.0) if turned else 1.0
                self.places[at + 3] = sin(self.poses.angle * _PI / 180.0) if turned else 0.0
                self.categories[len(self.hulls)] = collider.category
                self.hulls.append(self._hulls_of(shape))

    def trace(self, x: float, y: float, radius: float, mask: cython.longlong, row: Any) -> Any:
        """Writes four bytes for each ray: where the light begins to fade and where it is gone.

        Each is a share of twice the radius, in 16 bits with the high byte first.
        """
        ray: cython.Py_ssize_t
        index: cython.Py_ssize_t
        hull: Hull
        for ray in range(RAYS):
            self.entries[ray] = self.exits[ray] = self.depths[ray] = _FAR
        for index in range(len(self.hulls)):
            at: cython.Py_ssize_t = 4 * index
            if (
                (self.bounds[at] < x + radius)
                & (self.bounds[at + 1] < y + radius)
                & (self.bounds[at + 2] > x - radius)
                & (self.bounds[at + 3] > y - radius)
            ) and self.categories[index] & mask:
                across: float = self.places[at] - x
                down: float = self.places[at + 1] - y
                for hull in self.hulls[index]:
                    self._block(hull, across, down, self.places[at + 2], self.places[at + 3], radius)
        unit: float = 65535.0 / (2.0 * radius)
        for ray in range(RAYS):
            start: cython.int = cython.cast(cython.int, min(self.entries[ray] * unit, 65535.0))
            end: cython.int = cython.cast(
                cython.int, min(min(self.exits[ray], self.depths[ray]) * unit, 65535.0)
            )
            row[4 * ray], row[4 * ray + 1] = start >> 8, start & 255
            row[4 * ray + 2], row[4 * ray + 3] = end >> 8, end & 255

    def _hulls_of(self, shape: Shape) -> list[Any]:
        # Hashing a shape is slow. Its id will do, as it is kept alive beside its hulls.
        found = self.known.get(id(shape))
        if found is None:
            if len(self.known) >= max(MOST_KEPT, 2 * self.capacity):
                self.known.clear()
            found = self.known[id(shape)] = (shape, [Hull(numbers) for numbers in hulls_of(shape)])
        hulls: list[Any] = found[1]
        return hulls

    def _block(self, hull: Hull, x: float, y: float, cosine: float, sine: float, radius: float) -> cython.int:
        """Shortens the rays that meet a hull, which lies at (x, y) from the light."""
        side: cython.Py_ssize_t
        ray: cython.Py_ssize_t
        if hull.count > self.room:
            self.room = hull.count
            self.sides = array("d", [0.0]) * (3 * self.room)
        # It is at least this far from the light. Its corners lie clockwise from `first` to `last`.
        nearest: float = 0.0
        first_x: float = 0.0
        first_y: float = 0.0
        last_x: float = 0.0
        last_y: float = 0.0
        for side in range(hull.count):
            at: cython.Py_ssize_t = 4 * side
            corner_x: float = x + cosine * hull.numbers[at] - sine * hull.numbers[at + 1]
            corner_y: float = y + sine * hull.numbers[at] + cosine * hull.numbers[at + 1]
            normal_x: float = cosine * hull.numbers[at + 2] - sine * hull.numbers[at + 3]
            normal_y: float = sine * hull.numbers[at + 2] + cosine * hull.numbers[at + 3]
            offset: float = normal_x * corner_x + normal_y * corner_y
            self.sides[3 * side], self.sides[3 * side + 1], self.sides[3 * side + 2] = (
                normal_x,
                normal_y,
                offset,
            )
            nearest = max(nearest, -offset)
            if side == 0 or first_x * corner_y - first_y * corner_x < 0.0:
                first_x, first_y = corner_x, corner_y
            if side == 0 or last_x * corner_y - last_y * corner_x > 0.0:
                last_x, last_y = corner_x, corner_y
        if not 1e-6 < nearest < radius:
            return 0
        start: float = atan2(first_y, first_x) * RAYS / (2.0 * _PI) + RAYS
        end: float = atan2(last_y, last_x) * RAYS / (2.0 * _PI) + RAYS
        if end < start - 1.0:
            end += RAYS
        for ray in range(
            cython.cast(cython.int, ceil(start - 1e-9)), cython.cast(cython.int, floor(end + 1e-9)) + 1
        ):
            if nearest <= min(self.exits[ray & RAYS - 1] + _SEAM, self.depths[ray & RAYS - 1]):
                self._clip(ray & RAYS - 1, hull.count)
        return 0

    def _clip(self, ray: cython.Py_ssize_t, count: cython.Py_ssize_t) -> None:
        """Finds where a ray that is known to meet the hull in `sides` enters and leaves it."""
        side: cython.Py_ssize_t
        entry: float = 0.0
        leaving: float = _FAR
        steepness: float = 1.0
        for side in range(count):
            slope: float = self.sides[3 * side] * self.ray_x[ray] + self.sides[3 * side + 1] * self.ray_y[ray]
            if slope > 1e-9:
                leaving = min(leaving, self.sides[3 * side + 2] / slope)
            elif slope < -1e-9 and self.sides[3 * side + 2] < entry * slope:
                entry, steepness = self.sides[3 * side + 2] / slope, -slope
        leaving = max(leaving, entry)
        if entry < self.entries[ray]:
            joined: cython.bint = leaving + _SEAM >= self.entries[ray]
            self.exits[ray] = max(leaving, self.exits[ray]) if joined else leaving
            self.entries[ray], self.depths[ray] = entry, entry + _DEPTH / steepness
        elif entry <= self.exits[ray] + _SEAM:
            self.exits[ray] = max(leaving, self.exits[ray])

"""Shadow maps: how far a light reaches in each direction."""

from array import array
from math import inf, pi
from typing import Any

import cython

from ecsgame.core.motion import Position
from ecsgame.features.lighting.hulls import hulls_of

if not cython.compiled:
    from math import cos, fabs, sin, sqrt

    from ecsgame.core.tables import Table
    from ecsgame.features.physics.components import Collider
    from ecsgame.geometry.shapes import Shape
    from ecsgame.render.poses import Poses

    # The most that a light has, clockwise from the right.
    RAYS = 512
    RINGS = 7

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

    `bounds` are centres and half sizes. `places` are positions, cosines and sines.
    For each ray, `entries` and `exits` say where the nearest wall begins and ends, and `depths` where the
    ray is as deep in it as light goes. Nothing beyond `reaches` can change those.
    """

    bounds: Any
    places: Any
    categories: Any
    near: Any
    fronts: Any
    backs: Any

    def __init__(self, world: Any, poses: Poses) -> None:
        self.table: Table = world.table((Collider,), optional=(Position,))
        self.poses = poses
        self.known: dict[int, Any] = {}
        self.hulls: list[Any] = []
        self.capacity = self.room = self.rays = self.stride = 0
        if not cython.compiled:
            self.counts = [0] * (RINGS + 1)
            self.ray_x, self.ray_y, self.entries, self.exits, self.depths, self.reaches = [
                [0.0] * RAYS for _ in range(6)
            ]
        for ray in range(RAYS):
            self.ray_x[ray], self.ray_y[ray] = cos(2.0 * pi * ray / RAYS), sin(2.0 * pi * ray / RAYS)

    def gather(self, left: float, top: float, right: float, bottom: float) -> Any:
        row: cython.Py_ssize_t
        collider: Collider
        self.table.settle()
        colliders: list[Any] = self.table.columns[0]
        if len(colliders) > self.capacity:
            self.capacity = len(colliders) + len(colliders) // 4
            self.bounds, self.places = [array("d", [0.0]) * (4 * self.capacity) for _ in range(2)]
            self.categories = array("q", [0]) * self.capacity
            self.near = array("i", [0]) * ((RINGS + 1) * self.capacity)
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
                self.bounds[at], self.bounds[at + 1] = 0.5 * (x1 + x2), 0.5 * (y1 + y2)
                self.bounds[at + 2], self.bounds[at + 3] = 0.5 * (x2 - x1), 0.5 * (y2 - y1)
                self.places[at], self.places[at + 1] = x, y
                self.places[at + 2] = cos(self.poses.angle * _PI / 180.0) if turned else 1.0
                self.places[at + 3] = sin(self.poses.angle * _PI / 180.0) if turned else 0.0
                self.categories[len(self.hulls)] = collider.category
                self.hulls.append(self._hulls_of(shape))

    def trace(
        self, x: float, y: float, radius: float, mask: cython.longlong, texels: Any, first: cython.Py_ssize_t
    ) -> Any:
        """Writes a texel for each ray from `first` on: where the light begins to fade and where it is gone.

        Each is a share of twice the radius, in 16 bits.
        """
        ray: cython.Py_ssize_t
        index: cython.Py_ssize_t
        ring: cython.int
        hull: Hull
        self.rays = rays_for(radius)
        self.stride = RAYS // self.rays
        for ray in range(self.rays):
            self.entries[ray] = self.exits[ray] = self.depths[ray] = self.reaches[ray] = _FAR
        # What is near goes first, and hides much of the rest.
        self._find_near(x, y, radius, mask)
        for ring in range(RINGS):
            for index in range(ring * self.capacity, ring * self.capacity + self.counts[ring]):
                at: cython.Py_ssize_t = 4 * self.near[index]
                across: float = self.places[at] - x
                down: float = self.places[at + 1] - y
                hulls: list[Any] = self.hulls[self.near[index]]
                for hull in hulls:
                    self._block(hull, across, down, self.places[at + 2], self.places[at + 3], radius)
        unit: float = 65535.0 / (2.0 * radius)
        for ray in range(self.rays):
            end: float = min(self.exits[ray], self.depths[ray])
            low: cython.uint = cython.cast(cython.int, min(self.entries[ray] * unit, 65535.0))
            high: cython.uint = cython.cast(cython.int, min(end * unit, 65535.0))
            texels[first + ray] = low | high << 16

    def _find_near(self, x: float, y: float, radius: float, mask: cython.longlong) -> cython.int:
        """Sorts those that a light may reach into rings about it, each with a stretch of `near`."""
        index: cython.Py_ssize_t
        ring: cython.int
        for ring in range(RINGS + 1):
            self.counts[ring] = 0
        scale: float = 0.5 * RINGS / radius
        for index in range(len(self.hulls)):
            at: cython.Py_ssize_t = 4 * index
            down: float = fabs(y - self.bounds[at + 1]) - self.bounds[at + 3]
            if down < radius and self.categories[index] & mask:
                across: float = fabs(x - self.bounds[at]) - self.bounds[at + 2]
                # Twice the gap along each axis, or 0. What is out of reach goes in a ring past the last,
                # as a branch here would often be guessed wrongly.
                across, down = across + fabs(across), down + fabs(down)
                ring = cython.cast(cython.int, min(sqrt(across * across + down * down) * scale, 1.0 * RINGS))
                self.near[ring * self.capacity + self.counts[ring]] = index
                self.counts[ring] += 1
        return 0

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
        """Shortens the rays that meet a hull, which lies at (x, y) from the light.

        A side is kept as its normal over its offset. A ray's product with that is one over the way to it.
        """
        side: cython.Py_ssize_t
        ray: cython.Py_ssize_t
        if hull.count > self.room:
            self.room = hull.count
            self.fronts, self.backs = [array("d", [0.0]) * (3 * self.room) for _ in range(2)]
        fronts: cython.Py_ssize_t = 0
        backs: cython.Py_ssize_t = 0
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
            if offset < -1e-6:
                self.fronts[fronts], self.fronts[fronts + 1] = normal_x / offset, normal_y / offset
                self.fronts[fronts + 2] = 1.0 - _DEPTH / offset
                fronts += 3
                nearest = max(nearest, -offset)
            elif offset > 1e-6:
                self.backs[backs], self.backs[backs + 1] = normal_x / offset, normal_y / offset
                backs += 2
            if side == 0 or first_x * corner_y - first_y * corner_x < 0.0:
                first_x, first_y = corner_x, corner_y
            if side == 0 or last_x * corner_y - last_y * corner_x > 0.0:
                last_x, last_y = corner_x, corner_y
        if not 0.0 < nearest < radius:
            return 0
        start: float = (_turns_toward(first_x, first_y) + 1.0) * self.rays
        end: float = (_turns_toward(last_x, last_y) + 1.0) * self.rays
        if end < start - 1.0:
            end += self.rays
        # A ray that grazes the corner where two walls meet must not slip between them.
        for ray in range(cython.cast(cython.int, start + 0.99), cython.cast(cython.int, end + 0.01) + 1):
            if nearest <= self.reaches[ray & self.rays - 1]:
                self._clip(ray & self.rays - 1, fronts, backs)
        return 0

    def _clip(self, ray: cython.Py_ssize_t, fronts: cython.Py_ssize_t, backs: cython.Py_ssize_t) -> None:
        """Finds where a ray that is known to meet the hull enters and leaves it."""
        at: cython.Py_ssize_t
        x: float = self.ray_x[ray * self.stride]
        y: float = self.ray_y[ray * self.stride]
        nearness: float = _FAR
        deeper: float = 1.0
        for at in range(0, fronts, 3):
            product: float = x * self.fronts[at] + y * self.fronts[at + 1]
            if product < nearness:
                nearness, deeper = product, self.fronts[at + 2]
        if not nearness > 0.0:
            return
        entry: float = 1.0 / nearness
        nearness = 1e-300
        for at in range(0, backs, 2):
            nearness = max(nearness, x * self.backs[at] + y * self.backs[at + 1])
        leaving: float = max(1.0 / nearness, entry)
        if entry < self.entries[ray]:
            joined: cython.bint = leaving + _SEAM >= self.entries[ray]
            self.exits[ray] = max(leaving, self.exits[ray]) if joined else leaving
            # A ray that skims a wall would otherwise run far into the next one round a corner.
            self.entries[ray], self.depths[ray] = entry, min(entry * deeper, entry + 2.0 * _DEPTH)
        elif entry <= self.exits[ray] + _SEAM:
            self.exits[ray] = max(leaving, self.exits[ray])
        self.reaches[ray] = min(self.exits[ray] + _SEAM, self.depths[ray])


def rays_for(radius: float) -> cython.Py_ssize_t:
    """A small light needs fewer to keep them as close together at its rim."""
    return RAYS if 2.0 * radius > RAYS else RAYS // 2


def _turns_toward(x: float, y: float) -> float:
    """The arctangent, in whole turns. The series is right to a thousandth of a ray, and is far quicker."""
    slope: float = min(fabs(x), fabs(y)) / max(fabs(x), fabs(y), 1e-300)
    square: float = slope * slope
    angle: float = slope * (
        0.999866 + square * (-0.3302995 + square * (0.180141 + square * (-0.085133 + square * 0.0208351)))
    )
    angle = 0.5 * _PI - angle if fabs(y) > fabs(x) else angle
    angle = _PI - angle if x < 0.0 else angle
    return (-angle if y < 0.0 else angle) * (0.5 / _PI)

"""Finds what a character would run into."""

from math import inf
from operator import attrgetter
from typing import Any

import cython

from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.shape_index import PlacedShape, ShapeIndex
from ecsgame.geometry.gap import Gap

if not cython.compiled:
    from ecsgame.features.physics.aabb import PADDING

# Pixels. A move is blocked only if it would sink this far in. One that passes over the seam between two
# tiles sinks into neither, whichever face of the second is nearest.
SINK = 0.01
# Pixels. Distances closer than this are the same.
EXACT = 1e-7
# Pixels. One search of the broad phase covers this much more than is asked, to serve the whole tick.
SPARE = 16.0
# How far up the normal of a one-way collider must point for it to be solid: within 60 degrees.
ONE_WAY_NORMAL = 0.5
# A sweep that only just clips a curve halves its distance each time; all others end in a few advances.
MOST_ADVANCES = 48
# What a sweep returns when it meets nothing: later than any fraction.
CLEAR = 2.0

_by_entity = attrgetter("entity", "part")


class Probe:
    """The shape of the character `shape` at (x, y), and the solid colliders `near` it.

    A measure or a sweep leaves a `normal` that points out of the obstacle. `ignored` is passed through, and
    so is the `vehicle` while `riding`, everything one-way while `dropping`, and what yields while
    `forcing`. `extent` bounds all of the character's parts, from its Position.
    """

    def __init__(self, index: ShapeIndex) -> None:
        self.index = index
        self.gap = Gap()
        self.searched = Aabb()
        self.wanted = Aabb()
        self.extent = Aabb()
        self.vehicle: list[Any] = []
        self.near: list[Any] = []
        self.shape: PlacedShape = None  # type: ignore[assignment]
        self.hit: PlacedShape = None  # type: ignore[assignment]
        self.ignored: PlacedShape | None = None
        self.x = self.y = self.normal_x = self.normal_y = self.sunk_at = 0.0
        self.dropping = self.forcing = self.riding = False

    def start(self, shape: PlacedShape, x: float, y: float) -> cython.int:
        """Takes up a character that is about to move by about (x, y)."""
        self.shape, self.x, self.y = shape, shape.x, shape.y
        self.ignored, self.dropping, self.forcing, self.riding = None, False, False, False
        self.vehicle = []
        self._select(shape)
        extent: Aabb = self.extent
        extent.set(shape.left, shape.top, shape.right, shape.bottom)
        part: PlacedShape | None = shape.next
        while part is not None:
            extent.left, extent.top = min(extent.left, part.left), min(extent.top, part.top)
            extent.right, extent.bottom = max(extent.right, part.right), max(extent.bottom, part.bottom)
            part = part.next
        self._want(x, y)
        return self._search()

    def cover(self, x: float, y: float) -> cython.int:
        """Makes sure that `near` holds everything on the way to (x, y) from here."""
        self._want(x, y)
        wanted: Aabb = self.wanted
        searched: Aabb = self.searched
        within_x: cython.bint = searched.left <= wanted.left and wanted.right <= searched.right
        if within_x and searched.top <= wanted.top and wanted.bottom <= searched.bottom:
            return 0
        return self._search()

    def may_meet(self, other: PlacedShape) -> cython.bint:
        """Whether it is solid and its rectangle overlaps what was last covered."""
        if other is self.ignored or (self.dropping and other.one_way):
            return False
        if self.riding and other in self.vehicle:
            return False
        if self.forcing and (other.is_character or self.index.pushed_by(other, self.shape)):
            return False
        x: float = other.x
        y: float = other.y
        across: cython.bint = x + other.left <= self.wanted.right and self.wanted.left <= x + other.right
        return across and y + other.top <= self.wanted.bottom and self.wanted.top <= y + other.bottom

    def measure(self, other: PlacedShape, x: float, y: float) -> float:
        """The distance to `other`, as if the character were (x, y) from here. Negative if they overlap."""
        if self.shape.next is None:
            return self._measure_part(other, x, y)
        least: float = inf
        normal_x = normal_y = 0.0
        part: PlacedShape | None = self.shape
        while part is not None:
            self._select(part)
            distance = self._measure_part(other, x, y)
            if distance < least:
                least, normal_x, normal_y = distance, self.normal_x, self.normal_y
            part = part.next
        self.normal_x, self.normal_y = normal_x, normal_y
        return least

    def sweep(self, x: float, y: float) -> float:
        """The fraction of a move that is free, or CLEAR. `hit` is what ends it."""
        other: PlacedShape
        earliest = free = CLEAR
        normal_x = normal_y = 0.0
        self.cover(x, y)
        for other in self.near:
            if self.may_meet(other):
                fraction = self.sweep_against(other, 0.0, 0.0, x, y)
                # Of two that are both touching, the one that is met squarely is sunk into first.
                if fraction != CLEAR and self.sunk_at < earliest:
                    earliest, free, self.hit = self.sunk_at, fraction, other
                    normal_x, normal_y = self.normal_x, self.normal_y
        self.normal_x, self.normal_y = normal_x, normal_y
        return free

    def sweep_against(self, other: PlacedShape, from_x: float, from_y: float, x: float, y: float) -> float:
        """Where a move that would sink into `other` first touches it, or CLEAR. Leaving is always free."""
        if self.shape.next is None:
            return self._sweep_part(other, from_x, from_y, x, y)
        earliest = free = CLEAR
        normal_x = normal_y = 0.0
        # One that is partly through a one-way collider must not catch on it with another part.
        passing: cython.bint = other.one_way and self.measure(other, from_x, from_y) < -2 * SINK
        part: PlacedShape | None = self.shape
        while part is not None and not passing:
            self._select(part)
            fraction = self._sweep_part(other, from_x, from_y, x, y)
            if fraction != CLEAR and self.sunk_at < earliest:
                earliest, free, normal_x, normal_y = self.sunk_at, fraction, self.normal_x, self.normal_y
            part = part.next
        self.sunk_at, self.normal_x, self.normal_y = earliest, normal_x, normal_y
        return free

    def on_top_of(self, other: PlacedShape) -> cython.bint:
        """Whether the normal points out of the solid side of a one-way collider, which turns with it."""
        return self.normal_x * other.sine - self.normal_y * other.cosine >= ONE_WAY_NORMAL

    def _select(self, part: PlacedShape) -> None:
        self.gap.b.place(part.outline, 0.0, 0.0, part.cosine, part.sine)

    def _measure_part(self, other: PlacedShape, x: float, y: float) -> float:
        x, y = other.x - self.x - x, other.y - self.y - y
        self.gap.a.place(other.outline, x, y, other.cosine, other.sine)
        distance = self.gap.measure()
        self.normal_x, self.normal_y = self.gap.normal_x, self.gap.normal_y
        return distance

    def _sweep_part(self, other: PlacedShape, from_x: float, from_y: float, x: float, y: float) -> float:
        _: cython.int
        distance = self._measure_part(other, from_x, from_y)
        if other.one_way and distance < -2 * SINK:
            return CLEAR
        limit = min(-SINK, distance - 2 * EXACT)
        fraction, touching = 0.0, CLEAR
        for _ in range(MOST_ADVANCES):
            if touching == CLEAR and distance <= EXACT:
                touching = fraction
            if distance <= limit + EXACT:
                break
            # The distance is convex in the fraction, so its tangent never steps past the contact.
            closing = -(x * self.normal_x + y * self.normal_y)
            if not closing * (1 - fraction) >= distance - limit:
                return CLEAR
            fraction += (distance if touching == CLEAR else distance - limit) / closing
            distance = self._measure_part(other, from_x + x * fraction, from_y + y * fraction)
        if other.one_way and not self.on_top_of(other):
            return CLEAR
        self.sunk_at = fraction
        return min(touching, fraction)

    def _want(self, x: float, y: float) -> None:
        extent: Aabb = self.extent
        wanted: Aabb = self.wanted
        wanted.left, wanted.right = self.x + (extent.left - PADDING), self.x + (extent.right + PADDING)
        wanted.top, wanted.bottom = self.y + (extent.top - PADDING), self.y + (extent.bottom + PADDING)
        self.wanted.stretch(x, y)

    def _search(self) -> cython.int:
        other: PlacedShape
        wanted: Aabb = self.wanted
        self.searched.set(
            wanted.left - SPARE, wanted.top - SPARE, wanted.right + SPARE, wanted.bottom + SPARE
        )
        self.near = []
        if not self.shape.sensor:
            mask = self.shape.collision
            for other in self.index.within(self.searched, mask, None):
                if other.entity != self.shape.entity and not (
                    other.sensor or self.index.carries(self.shape, other)
                ):
                    self.near.append(other)
        if len(self.near) > 1:
            self.near.sort(key=_by_entity)
        return 0

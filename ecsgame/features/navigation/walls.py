"""Keeps the obstacles of paths in step with a world's static colliders."""

from math import sqrt
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Velocity
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.navigation.obstacles import Obstacle, Obstacles
from ecsgame.features.physics.components import Body, Collider

if not cython.compiled:
    from ecsgame.core.columns import Columns

ALL_BITS = cython.declare(cython.longlong, 0xFFFFFFFF)
MOVERS = (Velocity, Body, Character)


class Walls:
    """`known` has an Obstacle for each convex part, in ascending id. `extent` bounds them, if any."""

    def __init__(self, world: Any) -> None:
        self.world = world
        self.table = world.table((Collider, Position), (Parent,), MOVERS)
        self.known: list[Any] = []
        self.obstacles = Obstacles()
        self.area: Any = None
        # Each that has come or gone since the buckets were brought up to date, and which.
        self.unfiled: list[Any] = []
        self.extent: Any = None

    def changes(self) -> list[Any]:
        """The bounds of each that has come, gone or changed since the last call."""
        row: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t = 0
        old: Obstacle
        table = self.table
        columns: Columns = self.world._store.columns
        table.settle()
        colliders: list[Any] = table.columns[0]
        links: list[Any] = table.columns[2]
        gone: list[Any] = []
        come: list[Any] = []
        try:
            for row in range(len(colliders)):
                collider: Collider = colliders[row]
                if collider is None or collider.sensor or collider.one_way:
                    continue
                if links[row] is not None and self._is_carried(links[row]):
                    continue
                slot: cython.Py_ssize_t = table.slots[row]
                entity, category = (
                    columns.entity[slot],
                    cython.cast(cython.uint, collider.category & ALL_BITS),
                )
                x, y, angle = columns.x[slot], columns.y[slot], columns.angle[slot]
                same: cython.bint = False
                while at < len(self.known):
                    old = self.known[at]
                    if old.entity > entity:
                        break
                    at += 1
                    same = old.entity == entity and old.shape is collider.shape and old.category == category
                    same = same and old.x == x and old.y == y and old.angle == angle
                    if not same:
                        gone.append(old)
                if not same:
                    if (x - x) + (y - y) + (angle - angle) != 0.0 or collider.shape is None:
                        raise ValueError("it needs a shape, and a finite place and angle")
                    for part in collider.shape._convex_parts():
                        come.append(Obstacle(entity, collider.shape, part, category, (x, y, angle)))
        except BAD_DATA as error:
            raise fault(table.ids[row], "Collider", error) from None
        return self._replace(gone + self.known[at:], come)

    def cover(self, area: Any, least_size: float) -> None:
        """Keeps the buckets over an area, and about as many as the obstacles."""
        left, top, right, bottom = area
        size: float = max(least_size, sqrt((right - left) * (bottom - top) / (len(self.known) + 1)))
        if area != self.area or not size / 2.0 < self.obstacles.size < size * 2.0:
            self.area = area
            self.obstacles.clear(area, size)
            for obstacle in self.known:
                self.obstacles.file(obstacle, True)
        else:
            for obstacle, present in self.unfiled:
                self.obstacles.file(obstacle, present)
        self.unfiled = []

    def _replace(self, gone: list[Any], come: list[Any]) -> list[Any]:
        old: Obstacle
        new: Obstacle
        if not (gone or come):
            return []
        at: cython.Py_ssize_t = 0
        dropped: cython.Py_ssize_t = 0
        known: list[Any] = []
        for old in self.known:
            while at < len(come) and cython.cast(Obstacle, come[at]).entity < old.entity:
                known.append(come[at])
                at += 1
            if dropped < len(gone) and gone[dropped] is old:
                dropped += 1
            else:
                known.append(old)
        self.known, self.extent = known + come[at:], None
        if self.known:
            new = self.known[0]
            left, top, right, bottom = new.left, new.top, new.right, new.bottom
            for new in self.known:
                left, top = min(left, new.left), min(top, new.top)
                right, bottom = max(right, new.right), max(bottom, new.bottom)
            self.extent = (left, top, right, bottom)
        return [self._note(it, False) for it in gone] + [self._note(it, True) for it in come]

    def _note(self, obstacle: Obstacle, present: bool) -> Any:
        self.unfiled.append((obstacle, present))
        return (obstacle.left, obstacle.top, obstacle.right, obstacle.bottom)

    def _is_carried(self, link: Any) -> bool:
        # Bounded, as a cycle is refused only when children are next placed.
        for _ in range(self.world.count()):
            parts = self.world._store.entities.get(link.entity, {})
            if not parts.keys().isdisjoint(MOVERS):
                return True
            link = parts.get(Parent)
            if link is None:
                break
        return False

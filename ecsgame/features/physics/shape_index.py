# cython: infer_types=True
"""Where every collider is at this very moment, for queries and characters.

It shares nothing with the simulation's tables, so asking a question can never change a run.
"""

from __future__ import annotations

from typing import Any

import cython

from ecsgame.core.columns import Columns
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.tags import Tags
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.changes import Changes, Inbox
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.family import descends
from ecsgame.features.physics.grid import Grid
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.limits import NO_NUMBER
from ecsgame.geometry.outline import Outline, Solid

if not cython.compiled:
    from math import fabs

    from ecsgame.core.columns import COLLIDER
    from ecsgame.features.physics.aabb import PADDING
    from ecsgame.features.physics.limits import (
        ALL_BITS,
        FARTHEST,
        RADIANS,
        check_collider,
        check_pose,
        wrong_type,
    )
    from ecsgame.geometry.outline import solid_of
    from ecsgame.maths import cos, sin


class PlacedShape:
    """One convex `part` of an entity's Collider. `left` to `bottom` bound it, from the entity's Position."""

    def __init__(self, entity: Any, part: cython.int, solid: Solid, components: dict[Any, Any]) -> None:
        self.x = self.y = self.angle = self.sine = self.left = self.top = self.right = self.bottom = 0.0
        self.cosine = 1.0
        # Its item and its handle in the grid of all shapes, and its handles in those of its tags.
        self.item = self.handle = -1
        self.tagged: list[Any] | None = None
        self.next: PlacedShape | None = None
        self.entity = entity
        self.part = part
        self.solid = solid
        self.outline: Outline = solid.outlines[part]
        collider: Collider = components[Collider]
        self.category: cython.longlong = collider.category & ALL_BITS
        self.collision: cython.longlong = collider.collision & ALL_BITS
        self.sensor: bool = collider.sensor
        self.one_way: bool = collider.one_way
        self.restitution: float = collider.restitution
        self.position: Position = components[Position]
        self.body: Any = components.get(Body)
        self.is_character: bool = self.body is None and Character in components
        # A character may be stopped, so nothing can count on its Velocity.
        self.velocity: Any = None if self.is_character else components.get(Velocity)
        self.has_parent: bool = Parent in components


class ShapeIndex:
    """`by_slot` holds each entity's first part. A tag gets a grid of its own once it has been asked for."""

    def __init__(self, world: Any, changes: Changes) -> None:
        self.world = world
        self.changes = changes
        self.columns: Columns = changes.columns
        self.box = Aabb()
        self.grid = Grid()
        self.by_tag: dict[str, Grid] = {}
        self.by_entity: dict[int, int] = {}
        self.by_slot: list[Any] = []
        self.shapes: list[Any] = []
        self.free = Indices()

    def refresh(self) -> None:
        """Follows whatever has changed since the last call, at a cost in proportion to that."""
        self.changes.store.sync()
        self.changes.collect()
        if self.changes.queries is None:
            self.changes.queries = Inbox()
            self.changes.queries.entities = [*self.by_entity, *self.changes.everyone()]
        inbox: Inbox = self.changes.queries
        if inbox.entities:
            entities, inbox.entities = sorted(set(inbox.entities)), []
            for entity in entities:
                self._remove(entity)
                if self.changes.components_of(entity) is not None:
                    inbox.mark(self.changes.store.slot_of(entity), COLLIDER)
        while inbox.slots.count:
            slot = inbox.last_slot()
            if inbox.marks.items[slot] & COLLIDER:
                self._read(slot)
            elif slot < len(self.by_slot) and self.by_slot[slot] is not None:
                self._place(self.by_slot[slot], slot)
            inbox.drop_last_slot()

    def first_part(self, entity: Any) -> PlacedShape | None:
        slot = self.by_entity.get(entity)
        return None if slot is None else self.by_slot[slot]

    def within(self, box: Aabb, mask: cython.longlong, tag: Any) -> list[Any]:
        """The shapes near a box that have a category in `mask` unless that is -1, and the tag unless None."""
        shape: PlacedShape
        grid: Grid = self.grid if tag is None else self._grid_of(tag)
        near = []
        for i in range(grid.search(box)):
            shape = self.shapes[grid.found[i]]
            if mask < 0 or shape.category & mask:
                near.append(shape)
        return near

    def carries(self, shape: PlacedShape, other: PlacedShape) -> bool:
        return other.has_parent and descends(self.world, other.entity, shape.entity)

    def pushed_by(self, shape: PlacedShape, other: PlacedShape) -> bool:
        if shape.body is None or shape.sensor or other.sensor:
            return False
        return shape.collision & other.category != 0 and not self.carries(shape, other)

    def _read(self, slot: cython.int) -> None:
        shape: PlacedShape
        first: PlacedShape | None = None
        entity: Any = self.columns.entity[slot]
        components = self.changes.components_of(entity)
        self._remove(entity)
        if components is None or Collider not in components:
            return
        try:
            check_collider(entity, components[Collider])
            solid: Solid = solid_of(components[Collider].shape)
            parts = [PlacedShape(entity, part, solid, components) for part in range(len(solid.outlines))]
        except NO_NUMBER as error:
            raise wrong_type(entity, error) from None
        check_pose(entity, self.columns.x[slot], self.columns.y[slot], self.columns.angle[slot])
        names = components[Tags].names if Tags in components else ()
        for shape in reversed(parts):
            shape.next, first = first, shape
            self._add(shape, slot)
            for name in names:
                if name in self.by_tag:
                    self._tag(shape, self.by_tag[name])
        if slot >= len(self.by_slot):
            self.by_slot += [None] * (self.columns.capacity - len(self.by_slot))
        self.by_slot[slot], self.by_entity[entity] = first, slot

    def _add(self, shape: PlacedShape, slot: cython.int) -> None:
        if not self.free.count:
            self.free.append(len(self.shapes))
            self.shapes.append(None)
        shape.item = self.free.pop()
        self.shapes[shape.item] = shape
        shape.x, shape.y = self.columns.x[slot], self.columns.y[slot]
        self._turn(shape, self.columns.angle[slot])
        self._cover(shape)
        shape.handle = self.grid.insert(shape.item, self.box)

    def _remove(self, entity: Any) -> None:
        grid: Grid
        shape: PlacedShape | None = self.first_part(entity)
        if shape is not None:
            self.by_slot[self.by_entity.pop(entity)] = None
        while shape is not None:
            self.grid.remove(shape.handle)
            for grid, handle in shape.tagged or ():
                grid.remove(handle)
            self.shapes[shape.item] = None
            self.free.append(shape.item)
            shape = shape.next

    def _place(self, first: PlacedShape, slot: cython.int) -> None:
        grid: Grid
        shape: PlacedShape | None = first
        x, y, angle = self.columns.x[slot], self.columns.y[slot], self.columns.angle[slot]
        if not fabs(x) + fabs(y) + fabs(angle) <= FARTHEST:
            check_pose(first.entity, x, y, angle)
        while shape is not None and (x != shape.x or y != shape.y or angle != shape.angle):
            shape.x, shape.y = x, y
            if angle != shape.angle:
                self._turn(shape, angle)
            self._cover(shape)
            self.grid.move(shape.handle, self.box)
            if shape.tagged is not None:
                for grid, handle in shape.tagged:
                    grid.move(handle, self.box)
            shape = shape.next

    def _turn(self, shape: PlacedShape, angle: float) -> None:
        shape.angle = angle
        if not shape.outline.round:
            shape.cosine, shape.sine = cos(angle * RADIANS), sin(angle * RADIANS)
        self.box.of_outline(shape.outline, shape.cosine, shape.sine)
        shape.left, shape.top = self.box.left, self.box.top
        shape.right, shape.bottom = self.box.right, self.box.bottom

    def _cover(self, shape: PlacedShape) -> None:
        self.box.left, self.box.right = shape.x + (shape.left - PADDING), shape.x + (shape.right + PADDING)
        self.box.top, self.box.bottom = shape.y + (shape.top - PADDING), shape.y + (shape.bottom + PADDING)

    def _grid_of(self, tag: Any) -> Grid:
        shape: PlacedShape | None
        if tag not in self.by_tag:
            self.by_tag[tag] = Grid()
            for entity in self.changes.store.by_tag.get(tag, ()):
                shape = self.first_part(entity)
                while shape is not None:
                    self._tag(shape, self.by_tag[tag])
                    shape = shape.next
        return self.by_tag[tag]

    def _tag(self, shape: PlacedShape, grid: Grid) -> None:
        self._cover(shape)
        shape.tagged = [*(shape.tagged or ()), (grid, grid.insert(shape.item, self.box))]

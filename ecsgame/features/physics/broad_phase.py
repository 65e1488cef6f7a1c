# cython: infer_types=True
"""Finds the pairs of shapes that might touch, looking only between those that have business together."""

from __future__ import annotations

from typing import Any

import cython

from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.grid import Grid
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.pairs import Pairs

if not cython.compiled:
    from ecsgame.features.physics.limits import ALL_BITS
    from ecsgame.features.physics.rows import ShapeRow

# Pairs of filters are gone through on every tick, so further combinations of masks share a mixed one.
MOST_FILTERS = 48


class Layer:
    """Shapes that are paired with the same others: a `static` set, and a `moving` one that is refilled.

    Which set a shape is in changes only the cost of finding it, never what is found.
    """

    def __init__(self) -> None:
        self.static = Grid()
        self.moving = Grid()
        self.size = 0


class Filter:
    """One combination of masks, with the `layer` in which its shapes meet those of its `partners` to push.

    A `mixed` filter stands for every combination, so it may meet anything.
    """

    def __init__(self, masks: Any) -> None:
        self.mixed: bool = masks is None
        self.category: cython.longlong = ALL_BITS if masks is None else masks[0]
        self.collision: cython.longlong = ALL_BITS if masks is None else masks[1]
        self.contact: cython.longlong = ALL_BITS if masks is None else masks[2]
        self.dynamic: bool = masks is None or masks[3]
        self.sensor: bool = masks is not None and masks[4]
        self.layer = Layer()
        self.partners: list[Layer] = []

    def may_push(self, other: Filter) -> bool:
        """Whether a shape of either filter can be pushed by one of the other."""
        if self.sensor or other.sensor:
            return False
        return (self.dynamic and self.collision & other.category != 0) or (
            other.dynamic and other.collision & self.category != 0
        )

    def may_overlap(self, other: Filter) -> bool:
        """Whether they can touch without pushing. Pairs that push are reported when they are solved."""
        return self.mixed or other.mixed or not self.may_push(other)


class Group:
    """Shapes with one filter and the same `tags` that listeners name.

    They are in a `sensed` layer for each of those tags, and in one more if they have a contact mask.
    """

    def __init__(self, index: cython.int, masks: Filter, tags: frozenset[str], sensed: list[Layer]) -> None:
        self.index = index
        self.masks = masks
        self.layer: Layer = masks.layer
        self.tags = tags
        self.sensed = sensed


class BroadPhase:
    """`solid` and `sensing` list the pairs of layers whose shapes may push, and may be reported."""

    def __init__(self) -> None:
        self.filters: dict[Any, Filter] = {}
        self.solid: list[Any] = []
        self.tag_pairs: frozenset[Any] = frozenset()
        self.partner_tags: dict[str, list[str]] = {}
        # By tag, or None for contact masks, and then by filter.
        self.sensed: dict[Any, dict[Filter, Layer]] = {}
        self.sensing: list[Any] = []
        self.groups: list[Any] = [None]
        self.group_of: dict[Any, Group] = {}
        # The most layers that a shape is sensed in.
        self.most_sensed = 1
        # For each shape in the static set: its handle in its own layer, and then in each sensed one.
        self.handles: dict[int, list[int]] = {}
        self.box = Aabb()
        self.pairs = Pairs()
        self.found = Indices()

    def watch(self, tag_pairs: frozenset[Any]) -> None:
        """Sets the pairs of tags to report. Every shape must have been withdrawn."""
        self.tag_pairs, self.partner_tags = tag_pairs, {}
        for first, second in sorted({(min(pair), max(pair)) for pair in tag_pairs}):
            self.partner_tags.setdefault(first, []).append(second)
            if first != second:
                self.partner_tags.setdefault(second, []).append(first)
        self.sensed, self.sensing, self.groups, self.group_of, self.most_sensed = {}, [], [None], {}, 1

    def enrol(self, shape: ShapeRow, names: Any) -> None:
        """Puts a shape in the moving set of the group for its masks and for the tags that it has."""
        layer: Layer
        self.withdraw(shape)
        masks = (shape.category, shape.collision, shape.contact, bool(shape.body.dynamic), bool(shape.sensor))
        key = (masks, tuple([name for name in names if name in self.partner_tags]))
        group: Group | None = self.group_of.get(key)
        if group is None:
            group = self._add_group(masks, key[1])
        shape.group = group.index
        for layer in group.sensed:
            layer.size += 1

    def withdraw(self, shape: ShapeRow) -> None:
        layer: Layer
        if shape.group:
            self.make_moving(shape)
            group: Group = self.groups[shape.group]
            for layer in group.sensed:
                layer.size -= 1
            shape.group = 0

    def make_static(self, shape: ShapeRow) -> None:
        layer: Layer
        group: Group = self.groups[shape.group]
        self.box.around(shape, shape.body.x, shape.body.y, 0.0)
        handles = self.handles[shape.index] = [group.layer.static.insert(shape.index, self.box)]
        for layer in group.sensed:
            handles.append(layer.static.insert(shape.index, self.box))

    def make_moving(self, shape: ShapeRow) -> None:
        layer: Layer
        handles: list[int] | None = self.handles.pop(shape.index, None)
        if handles is not None:
            group: Group = self.groups[shape.group]
            for i, layer in enumerate([group.layer, *group.sensed]):
                layer.static.remove(handles[i])

    def tags_of(self, shape: ShapeRow) -> frozenset[str]:
        """Those that listeners name."""
        group: Group = self.groups[shape.group]
        return group.tags

    def clear_solid(self) -> None:
        masks: Filter
        for masks in self.filters.values():
            masks.layer.moving.clear()

    def cover_solid(self, shape: ShapeRow, dt: float) -> None:
        """Adds a shape of the moving set, with all of its path, to those that `find_solid` pairs."""
        group: Group = self.groups[shape.group]
        if group.masks.partners:
            self.box.ahead_of(shape, dt)
            group.layer.moving.add(shape.index, self.box)

    def find_solid(self) -> Pairs:
        return self._find(self.solid)

    def search_solid(self, shape: ShapeRow, box: Aabb) -> Indices:
        """The shapes in a box that may push or be pushed by this one. It may be among them."""
        layer: Layer
        group: Group = self.groups[shape.group]
        self.found.count = 0
        for layer in group.masks.partners:
            self._search(layer.moving, box)
            self._search(layer.static, box)
        return self.found

    def has_sensing(self) -> bool:
        """Whether there is any pair for the contacts stage to look at."""
        first: Layer
        second: Layer
        for first, second in self.sensing:  # noqa: SIM110
            if first.size and second.size:
                return True
        return False

    def clear_sensed(self) -> None:
        layer: Layer
        for layers in self.sensed.values():
            for layer in layers.values():
                layer.moving.clear()

    def cover_sensed(self, shape: ShapeRow, box: Aabb) -> None:
        layer: Layer
        group: Group = self.groups[shape.group]
        for layer in group.sensed:
            layer.moving.add(shape.index, box)

    def find_sensed(self) -> Pairs:
        """A pair is listed once for each reason to report it, and a shape may be paired with itself."""
        return self._find(self.sensing)

    def _search(self, grid: Grid, box: Aabb) -> None:
        if grid.count:
            for i in range(grid.search(box)):
                self.found.append(grid.found[i])

    def _find(self, layers: list[Any]) -> Pairs:
        first: Layer
        second: Layer
        self.pairs.count = 0
        for first, second in layers:
            if first is second:
                self.pairs.add_among(first.moving)
            else:
                self.pairs.add_across(first.moving, second.moving)
                self.pairs.add_across(first.static, second.moving)
            self.pairs.add_across(first.moving, second.static)
        return self.pairs

    def _add_group(self, masks: Any, tags: Any) -> Group:
        own: Filter = self._filter_for(masks)
        sensed = [self._sensed_layer(tag, own) for tag in tags]
        if masks[2]:
            sensed.append(self._sensed_layer(None, own))
        group: Group = Group(len(self.groups), own, frozenset(tags), sensed)
        self.groups.append(group)
        self.group_of[masks, tags] = group
        self.most_sensed = max(self.most_sensed, len(sensed))
        return group

    def _filter_for(self, masks: Any) -> Filter:
        other: Filter
        if masks not in self.filters and len(self.filters) >= MOST_FILTERS:
            masks = None
        if masks in self.filters:
            return self.filters[masks]
        own: Filter = Filter(masks)
        self.filters[masks] = own
        for other in self.filters.values():
            if own.may_push(other):
                # A grid that has been paired with itself is sorted, which makes its other searches cheap.
                self.solid.insert(0 if other is own else len(self.solid), (other.layer, own.layer))
                own.partners.append(other.layer)
                if other is not own:
                    other.partners.append(own.layer)
        return own

    def _sensed_layer(self, tag: Any, own: Filter) -> Layer:
        other: Filter
        layers = self.sensed.setdefault(tag, {})
        if own not in layers:
            layers[own] = Layer()
            for partner in [None] if tag is None else self.partner_tags[tag]:
                for other, layer in self.sensed.get(partner, {}).items():
                    if own.may_overlap(other) and (tag is not None or own.contact & other.contact):
                        self.sensing.append((layer, layers[own]))
        return layers[own]

"""Sorting what is drawn from back to front, at next to no cost when little has changed."""

from array import array
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault

if not cython.compiled:
    from ecsgame.core.columns import Columns
    from ecsgame.core.tables import Table
    from ecsgame.render.layers import Layer
    from ecsgame.render.prefetch import prefetch_row

_LAYER_BYTES = cython.declare(cython.int, 48)  # to prefetch
# Added to the sequence of what is sorted by y, which puts that together and over the rest of its z.
_BY_Y = cython.declare(cython.double, 2.0**50)


class DrawOrder:
    """Numbers items from 0 as they are added, and lists them in `items` by Hud, z, sequence and number.

    `keys` holds each item's z and sequence.
    Those from the place `first_hud` on are Hud. Each of `by_y` is the start and end of places to sort by y.
    """

    def __init__(self) -> None:
        self.count = self.capacity = -1
        self.first_hud = 0
        self.by_y: list[tuple[int, int]] = []
        self.begin(0)

    def begin(self, count: cython.Py_ssize_t) -> cython.int:
        """Starts a frame of this many items. If the last had as many, its order is the first guess."""
        place: cython.Py_ssize_t
        if count > self.capacity:
            self.capacity = count + count // 16 + 16
            self.keys = array("d", [0.0]) * (2 * self.capacity)
            self.on_hud = array("B", [0]) * self.capacity
            self.items = array("i", [0]) * self.capacity
            self.spare = self.starts = array("i", [0])  # until something is out of order
        if count != self.count:
            for place in range(count):
                self.items[place] = place
            self.stale = True
            self.shuffled = False
        self.count = count
        self.added = 0
        return 0

    def add(self, table: Table, columns: Columns, layers: list[Any], huds: list[Any]) -> bool:
        """Adds a table's rows, and says whether any has a Layer. `anchored` says whether any has an anchor.

        A vacant row takes the key of the one before, so as not to break a stretch. `layers` and `huds` are
        sparse columns.
        """
        self.anchored = False
        layered: cython.bint = False
        row: cython.Py_ssize_t = 0
        layer: Layer
        by_y: Any = "y"
        hud: cython.bint = False
        z: float = 0.0
        sequence: float = 0.0
        drawings: list[Any] = table.columns[0]
        try:
            for row in range(len(drawings)):
                if drawings[row] is not None:
                    hud = len(huds) > 0 and huds[row] is not None
                    z = 0.0
                    sequence = entity_in(table, columns, row)
                    if layers and layers[row] is not None:
                        prefetch_row(layers, row + 24, _LAYER_BYTES)
                        layer, layered = layers[row], True
                        z = layer.z if layer.z == layer.z else 0.0
                        sequence = layer.sequence if layer.sequence else sequence
                        if layer.sort is not None:
                            if layer.sort is not by_y and layer.sort != by_y:
                                raise ValueError(f'its sort is "y" or nothing, not {layer.sort!r}')
                            if layer.anchor:
                                sequence, self.anchored = layer.anchor + 0.5, True
                            sequence += _BY_Y
                self._set(self.added + row, hud, z, sequence)
        except BAD_DATA as error:
            raise fault(table.ids[row], "its Layer is wrong", error) from None
        self.added += len(drawings)
        return layered

    def add_last(self, hud: bool, z: float) -> None:
        """Adds an item that is over every entity of its z."""
        self._set(self.added, bool(hud), z if z == z else 0.0, 4.0 * _BY_Y)
        self.added += 1

    def keep(self, rows: cython.Py_ssize_t) -> None:
        """Adds rows whose numbers and keys are those of the last frame."""
        self.added += rows

    def sort(self) -> cython.int:
        """Merges the stretches that are already in order."""
        place: cython.Py_ssize_t
        run: cython.Py_ssize_t
        if not self.stale:
            return 0
        count: cython.Py_ssize_t = self.count
        self.stale = False
        runs: cython.Py_ssize_t = 1
        for place in range(1, count):
            if self._before(self.items[place], self.items[place - 1]):
                if len(self.spare) < self.capacity:
                    self.spare = array("i", [0]) * self.capacity
                    self.starts = array("i", [0]) * (self.capacity + 2)
                self.starts[runs] = place
                runs += 1
        while runs > 1:
            self.shuffled = True
            self.starts[runs] = self.starts[runs + 1] = count
            for run in range(0, runs, 2):
                self._merge(self.starts[run], self.starts[run + 1], self.starts[run + 2])
                self.starts[run // 2] = self.starts[run]
            self.items, self.spare = self.spare, self.items
            runs = (runs + 1) // 2
        return self._survey()

    def consecutive(self, place: cython.Py_ssize_t, most: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How many items from this place on count up by one, to at `most`."""
        most = min(most, self.count - place)
        length: cython.Py_ssize_t = 1 if self.shuffled else most
        while length < most and self.items[place + length] == self.items[place] + length:
            length += 1
        return length

    def _set(self, item: cython.Py_ssize_t, hud: bool, z: float, sequence: float) -> None:
        if self.on_hud[item] != hud or self.keys[2 * item] != z or self.keys[2 * item + 1] != sequence:
            self.on_hud[item], self.keys[2 * item], self.keys[2 * item + 1] = hud, z, sequence
            self.stale = True

    def _survey(self) -> cython.int:
        place: cython.Py_ssize_t
        start: cython.Py_ssize_t = -1
        last: cython.Py_ssize_t = 0
        self.first_hud, self.by_y = self.count, []
        for place in range(self.count):
            item: cython.Py_ssize_t = self.items[place]
            by_y: cython.bint = _BY_Y <= self.keys[2 * item + 1] < 4.0 * _BY_Y
            if self.on_hud[item] and place < self.first_hud:
                self.first_hud = place
            if start >= 0 and not (
                by_y and self.on_hud[item] == self.on_hud[last] and self.keys[2 * item] == self.keys[2 * last]
            ):
                self.by_y.append((start, place))
                start = -1
            if by_y and start < 0:
                start = place
            last = item
        if start >= 0:
            self.by_y.append((start, self.count))
        return 0

    def _before(self, a: cython.Py_ssize_t, b: cython.Py_ssize_t) -> bool:
        part: cython.Py_ssize_t
        if self.on_hud[a] != self.on_hud[b]:
            return self.on_hud[a] < self.on_hud[b]
        for part in range(2):
            if self.keys[2 * a + part] != self.keys[2 * b + part]:
                return self.keys[2 * a + part] < self.keys[2 * b + part]
        return a < b

    def _merge(self, start: cython.Py_ssize_t, middle: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        place: cython.Py_ssize_t
        first: cython.Py_ssize_t = start
        second: cython.Py_ssize_t = middle
        for place in range(start, end):
            if second < end and (first == middle or self._before(self.items[second], self.items[first])):
                self.spare[place] = self.items[second]
                second += 1
            else:
                self.spare[place] = self.items[first]
                first += 1


def entity_in(table: Table, columns: Columns, row: cython.Py_ssize_t) -> cython.longlong:
    """A row's id. The columns have it at hand, where each of `table.ids` is an object to be fetched."""
    slot: cython.Py_ssize_t = table.slots[row]
    return columns.entity[slot] if slot >= 0 else table.ids[row]

"""Sorting what is drawn from back to front, at next to no cost when little has changed."""

from array import array
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault

if not cython.compiled:
    from ecsgame.render.layers import Layer
    from ecsgame.render.prefetch import prefetch_row

_LAYER_BYTES = cython.declare(cython.int, 48)  # to prefetch
# Added to the sequence of what is sorted by y, which puts that together and over the rest of its z.
_BY_Y = cython.declare(cython.double, 2.0**50)


class DrawOrder:
    """Numbers items from 0 as they are added, and lists them in `items` by Hud, z, sequence and number.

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
            self.keys = array("d", [0.0]) * (3 * self.capacity)
            self.items = array("i", [0]) * self.capacity
            self.spare = array("i", [0]) * self.capacity
            self.starts = array("i", [0]) * (self.capacity + 2)
        if count != self.count:
            for place in range(count):
                self.items[place] = place
            self.stale = True
            self.shuffled = False
        self.count = count
        self.added = 0
        return 0

    def add(
        self, entities: Any, rows: cython.Py_ssize_t, drawings: list[Any], layers: list[Any], huds: list[Any]
    ) -> bool:
        """Adds a table's rows, and says whether any has a Layer. `anchored` says whether any has an anchor.

        A vacant row takes the key of the one before, so as not to break a stretch.
        """
        self.anchored = False
        layered: cython.bint = False
        row: cython.Py_ssize_t = 0
        layer: Layer
        by_y: Any = "y"
        hud: float = 0.0
        z: float = 0.0
        sequence: float = 0.0
        at: cython.Py_ssize_t = 3 * self.added
        try:
            for row in range(rows):
                if drawings[row] is not None:
                    hud = 0.0 if huds[row] is None else 1.0
                    z = 0.0
                    sequence = entities[row]
                    if layers[row] is not None:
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
                self._set(at, hud, z, sequence)
                at += 3
        except BAD_DATA as error:
            raise fault(entities[row], "its Layer is wrong", error) from None
        self.added += rows
        return layered

    def add_last(self, hud: bool, z: float) -> None:
        """Adds an item that is over every entity of its z."""
        self._set(3 * self.added, 1.0 if hud else 0.0, z if z == z else 0.0, 4.0 * _BY_Y)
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
        runs: cython.Py_ssize_t = 0
        for place in range(count):
            if place == 0 or self._before(self.items[place], self.items[place - 1]):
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

    def _set(self, at: cython.Py_ssize_t, hud: float, z: float, sequence: float) -> None:
        if self.keys[at] != hud or self.keys[at + 1] != z or self.keys[at + 2] != sequence:
            self.keys[at], self.keys[at + 1], self.keys[at + 2] = hud, z, sequence
            self.stale = True

    def _survey(self) -> cython.int:
        place: cython.Py_ssize_t
        start: cython.Py_ssize_t = -1
        last: cython.Py_ssize_t = 0
        self.first_hud, self.by_y = self.count, []
        for place in range(self.count):
            at: cython.Py_ssize_t = 3 * self.items[place]
            by_y: cython.bint = _BY_Y <= self.keys[at + 2] < 4.0 * _BY_Y
            if self.keys[at] and place < self.first_hud:
                self.first_hud = place
            if start >= 0 and not (
                by_y and self.keys[at] == self.keys[last] and self.keys[at + 1] == self.keys[last + 1]
            ):
                self.by_y.append((start, place))
                start = -1
            if by_y and start < 0:
                start = place
            last = at
        if start >= 0:
            self.by_y.append((start, self.count))
        return 0

    def _before(self, a: cython.Py_ssize_t, b: cython.Py_ssize_t) -> bool:
        part: cython.Py_ssize_t
        for part in range(3):
            if self.keys[3 * a + part] != self.keys[3 * b + part]:
                return self.keys[3 * a + part] < self.keys[3 * b + part]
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

"""Sorting what is drawn from back to front, at next to no cost when little has changed."""

from array import array
from typing import Any

import cython

if not cython.compiled:
    from ecsgame.components.layer import Layer


class DrawOrder:
    """Numbers items from 0 as they are added, and lists them in `items` by Hud, z, sequence and number."""

    def __init__(self) -> None:
        self.count = self.capacity = -1
        self.begin(0)

    def begin(self, count: cython.Py_ssize_t) -> cython.int:
        """Starts a frame of this many items. If the last had as many, its order is the first guess."""
        place: cython.Py_ssize_t
        if count > self.capacity:
            self.capacity = count + count // 4 + 16
            self.keys = array("d", [0.0]) * (3 * self.capacity)
            self.items = array("i", [0]) * self.capacity
            self.spare = array("i", [0]) * self.capacity
            self.starts = array("i", [0]) * (self.capacity + 2)
        if count != self.count:
            for place in range(count):
                self.items[place] = place
        self.count = count
        self.added = 0
        return 0

    def add(
        self, entities: Any, rows: cython.Py_ssize_t, drawings: list[Any], layers: list[Any], huds: list[Any]
    ) -> cython.int:
        """Adds a table's rows. A vacant one takes the key of the row before, so as not to break a stretch."""
        row: cython.Py_ssize_t
        layer: Layer
        hud: float = 0.0
        z: float = 0.0
        sequence: float = 0.0
        at: cython.Py_ssize_t = 3 * self.added
        for row in range(rows):
            if drawings[row] is not None:
                hud = 0.0 if huds[row] is None else 1.0
                z = 0.0
                sequence = entities[row]
                if layers[row] is not None:
                    layer = layers[row]
                    z = layer.z if layer.z == layer.z else 0.0
                    sequence = layer.sequence if layer.sequence else sequence
            self.keys[at] = hud
            self.keys[at + 1] = z
            self.keys[at + 2] = sequence
            at += 3
        self.added += rows
        return 0

    def sort(self) -> cython.int:
        """Merges the stretches that are already in order."""
        place: cython.Py_ssize_t
        run: cython.Py_ssize_t
        count: cython.Py_ssize_t = self.count
        runs: cython.Py_ssize_t = 0
        for place in range(count):
            if place == 0 or self._before(self.items[place], self.items[place - 1]):
                self.starts[runs] = place
                runs += 1
        while runs > 1:
            self.starts[runs] = self.starts[runs + 1] = count
            for run in range(0, runs, 2):
                self._merge(self.starts[run], self.starts[run + 1], self.starts[run + 2])
                self.starts[run // 2] = self.starts[run]
            self.items, self.spare = self.spare, self.items
            runs = (runs + 1) // 2
        return 0

    def consecutive(self, place: cython.Py_ssize_t, most: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How many items from this place on count up by one, to at `most`."""
        length: cython.Py_ssize_t = 1
        most = min(most, self.count - place)
        while length < most and self.items[place + length] == self.items[place] + length:
            length += 1
        return length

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

"""Sorting what is drawn from back to front, at next to no cost when little has changed."""

from array import array
from typing import Any

import cython


class DrawOrder:
    """Orders items numbered from 0 by Hud, then z, then sequence, then number."""

    def __init__(self) -> None:
        self.capacity = -1
        self.reserve(0)

    def reserve(self, capacity: cython.Py_ssize_t) -> Any:
        """Makes room for this many keys."""
        if capacity > self.capacity:
            self.capacity = capacity + capacity // 4 + 16
            self.keys = array("d", [0.0]) * (3 * self.capacity)
            self.items = array("i", [0]) * self.capacity
            self.spare = array("i", [0]) * self.capacity
            self.starts = array("i", [0]) * (self.capacity + 2)
            self.count = 0

    def set_key(self, item: cython.Py_ssize_t, hud: bool, z: float, sequence: float) -> Any:
        self.keys[3 * item] = hud
        self.keys[3 * item + 1] = z if z == z else 0.0
        self.keys[3 * item + 2] = sequence

    def item_at(self, place: cython.Py_ssize_t) -> cython.Py_ssize_t:
        return self.items[place]

    def sort(self, count: cython.Py_ssize_t) -> Any:
        """Merges the stretches that are already in order, starting from the last result where that fits."""
        place: cython.Py_ssize_t
        run: cython.Py_ssize_t
        if count != self.count:
            self.count = count
            for place in range(count):
                self.items[place] = place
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

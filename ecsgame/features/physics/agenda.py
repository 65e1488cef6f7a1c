"""The meetings that are foreseen in this tick, in order of time and then of entity ids."""

from array import array
from typing import Any

import cython

from ecsgame.features.physics.proxy import Proxy

if not cython.compiled:
    from ecsgame.core.prefetch import prefetch_item


class Agenda:
    """A binary heap of meeting numbers, beside their `times`.

    `stamps` holds each meeting's two ids and its parties' deflections.
    """

    def __init__(self) -> None:
        self.times = array("d", [0.0]) * 16
        self.stamps = array("q", [0]) * 48
        self.heap = array("i", [0]) * 16
        self.time = 0.0
        self.clear()

    def clear(self) -> cython.int:
        self.parties: list[Any] = []
        self.size = 0
        return 0

    def add(self, a: Proxy, b: Proxy, time: float) -> cython.int:
        meeting: cython.int = len(self.parties) // 2
        if meeting == len(self.times):
            self._grow()
        self.parties.append(a)
        self.parties.append(b)
        self.stamps[3 * meeting] = a.id
        self.stamps[3 * meeting + 1] = b.id
        self.stamps[3 * meeting + 2] = a.motion.deflections + b.motion.deflections
        self._lift(self.size, meeting, time)
        self.size += 1
        return 0

    def advance(self) -> cython.bint:
        """Sets `a`, `b` and `time` to the next meeting whose parties have not changed course since."""
        while self.size:
            time = self.times[0]
            meeting: cython.int = self._take_first()
            if cython.compiled and self.size:
                prefetch_item(self.parties, 2 * self.heap[0], 384)
                prefetch_item(self.parties, 2 * self.heap[0] + 1, 384)
            self.a: Proxy = self.parties[2 * meeting]
            self.b: Proxy = self.parties[2 * meeting + 1]
            if self.a.motion.deflections + self.b.motion.deflections == self.stamps[3 * meeting + 2]:
                self.time = time
                return True
        return False

    def _take_first(self) -> cython.int:
        """Sinks the hole right to the bottom, which takes no branch that is hard to predict."""
        first: cython.int = self.heap[0]
        hole: cython.Py_ssize_t = 0
        child: cython.Py_ssize_t = 1
        self.size -= 1
        while child < self.size:
            if self.times[child + 1] == self.times[child]:
                child += self._wins_tie(self.heap[child + 1], self.heap[child])
            else:
                child += self.times[child + 1] < self.times[child]
            self.heap[hole], self.times[hole] = self.heap[child], self.times[child]
            hole, child = child, 2 * child + 1
        if hole < self.size:
            self._lift(hole, self.heap[self.size], self.times[self.size])
        return first

    def _lift(self, hole: cython.Py_ssize_t, meeting: cython.int, time: float) -> None:
        while hole:
            above: cython.Py_ssize_t = (hole - 1) >> 1
            if time > self.times[above] or (
                time == self.times[above] and not self._wins_tie(meeting, self.heap[above])
            ):
                break
            self.heap[hole], self.times[hole] = self.heap[above], self.times[above]
            hole = above
        self.heap[hole], self.times[hole] = meeting, time

    def _wins_tie(self, first: cython.int, second: cython.int) -> cython.bint:
        if self.stamps[3 * first] != self.stamps[3 * second]:
            return self.stamps[3 * first] < self.stamps[3 * second]
        return self.stamps[3 * first + 1] < self.stamps[3 * second + 1]

    def _grow(self) -> cython.int:
        self.times = array("d", bytes(self.times) * 2)
        self.stamps = array("q", bytes(self.stamps) * 2)
        self.heap = array("i", bytes(self.heap) * 2)
        return 0

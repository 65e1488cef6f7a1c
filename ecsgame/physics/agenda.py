"""The meetings that are foreseen in this tick, in order of time and then of entity ids."""

from array import array
from typing import Any

import cython

from ecsgame.physics.proxy import Proxy

if not cython.compiled:
    from ecsgame.core.prefetch import prefetch_item


class Agenda:
    """A binary heap of meeting numbers. `stamps` holds each one's two ids and its parties' deflections."""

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
        self.times[meeting] = time
        self.stamps[3 * meeting] = a.id
        self.stamps[3 * meeting + 1] = b.id
        self.stamps[3 * meeting + 2] = a.motion.deflections + b.motion.deflections
        hole: cython.int = self.size
        self.size += 1
        while hole and self._before(meeting, self.heap[(hole - 1) // 2]):
            self.heap[hole] = self.heap[(hole - 1) // 2]
            hole = (hole - 1) // 2
        self.heap[hole] = meeting
        return 0

    def advance(self) -> cython.bint:
        """Sets `a`, `b` and `time` to the next meeting whose parties have not changed course since."""
        while self.size:
            meeting: cython.int = self._take_first()
            if cython.compiled and self.size:
                prefetch_item(self.parties, 2 * self.heap[0], 384)
                prefetch_item(self.parties, 2 * self.heap[0] + 1, 384)
            self.a: Proxy = self.parties[2 * meeting]
            self.b: Proxy = self.parties[2 * meeting + 1]
            if self.a.motion.deflections + self.b.motion.deflections == self.stamps[3 * meeting + 2]:
                self.time = self.times[meeting]
                return True
        return False

    def _take_first(self) -> cython.int:
        first: cython.int = self.heap[0]
        self.size -= 1
        last: cython.int = self.heap[self.size]
        hole: cython.int = 0
        while 2 * hole + 1 < self.size:
            child: cython.int = 2 * hole + 1
            child += child + 1 < self.size and self._before(self.heap[child + 1], self.heap[child])
            if not self._before(self.heap[child], last):
                break
            self.heap[hole] = self.heap[child]
            hole = child
        self.heap[hole] = last
        return first

    def _before(self, first: cython.int, second: cython.int) -> cython.bint:
        if self.times[first] != self.times[second]:
            return self.times[first] < self.times[second]
        if self.stamps[3 * first] != self.stamps[3 * second]:
            return self.stamps[3 * first] < self.stamps[3 * second]
        return self.stamps[3 * first + 1] < self.stamps[3 * second + 1]

    def _grow(self) -> cython.int:
        self.times = array("d", bytes(self.times) * 2)
        self.stamps = array("q", bytes(self.stamps) * 2)
        self.heap = array("i", bytes(self.heap) * 2)
        return 0

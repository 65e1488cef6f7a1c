"""Dijkstra's search and A*, outward from where walkers want to be. It goes only as far as it is asked."""

from array import array

import cython

from ecsgame.core.columns import grown
from ecsgame.features.navigation.lattice import Lattice

if not cython.compiled:
    from math import fabs

# What a diagonal step adds to a straight one.
DIAGONAL = cython.declare(cython.double, 0.4142135623730951)
LOWEST_BITS = array("i", [(byte & -byte).bit_length() - 1 for byte in range(256)])
# Stamps are bytes, so that they stay in the processor's cache.
LAST_STAMP = cython.declare(cython.int, 252)


class Search:
    """For each settled cell, `costs` has what the rest of the way costs, and `onward` the next cell of it.

    A cell's stamp is `stamp` once it has been offered in this search, and one more once it is settled.
    """

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.lowest_bits = lattice, LOWEST_BITS
        self.costs = array("d", [0.0]) * lattice.size
        self.onward, self.stamps = array("i", [0]) * lattice.size, array("B", [0]) * lattice.size
        self.keys, self.heap = array("d", [0.0]) * 256, array("i", [0]) * 256
        self.count = self.stamp = self.settled = 0

    def begin(self, confined: bool, haste: float, toward: cython.Py_ssize_t) -> cython.int:
        """A `confined` way stays on the ground once there. A* adds `haste` for each pixel `toward` a cell."""
        if self.stamp > LAST_STAMP:
            self.stamp, self.stamps = 0, array("B", [0]) * self.lattice.size
        self.stamp += 2
        self.count, self.confined, self.haste = 0, confined, haste
        self.toward_column, self.toward_row = toward % self.lattice.columns, toward // self.lattice.columns
        return 0

    def offer(self, cell: cython.Py_ssize_t, cost: float, onward: cython.int) -> cython.int:
        """Takes a way from a node, unless it has a cheaper. Where ways end, `onward` is negative."""
        if self.stamps[cell] > self.stamp or (self.stamps[cell] == self.stamp and self.costs[cell] <= cost):
            return 0
        self.stamps[cell], self.costs[cell], self.onward[cell] = self.stamp, cost, onward
        row: cython.int = cython.cast(cython.int, cell) // cython.cast(cython.int, self.lattice.columns)
        across: float = fabs(cell - row * self.lattice.columns - self.toward_column) * self.lattice.width
        down: float = fabs(row - self.toward_row) * self.lattice.height
        key: float = cost + self.haste * (max(across, down) + DIAGONAL * min(across, down))
        if self.count == len(self.heap):
            self.keys, self.heap = (
                grown("d", self.keys, 2 * self.count),
                grown("i", self.heap, 2 * self.count),
            )
        at: cython.Py_ssize_t = self.count
        self.count += 1
        while at and self.keys[(at - 1) >> 1] >= key:
            self.keys[at], self.heap[at] = self.keys[(at - 1) >> 1], self.heap[(at - 1) >> 1]
            at = (at - 1) >> 1
        self.keys[at], self.heap[at] = key, cell
        return 0

    def reaches(self, cell: cython.Py_ssize_t) -> bool:
        while self.stamps[cell] <= self.stamp:
            if self.settle_next() < 0:
                return False
        return True

    def settle_next(self) -> cython.Py_ssize_t:
        """Returns the cell, or -1 once there are no more."""
        lattice = self.lattice
        while self.count:
            cell: cython.Py_ssize_t = self._pop()
            if self.stamps[cell] > self.stamp:
                continue
            self.stamps[cell] += 1
            self.settled += 1
            edges: cython.int = lattice.edges_of(cell)
            beyond: cython.bint = self.confined and lattice.is_off_ground(cell)
            while edges:
                way: cython.int = self.lowest_bits[edges]
                other: cython.Py_ssize_t = cell + lattice.steps[way]
                edges &= edges - 1
                if self.stamps[other] > self.stamp:
                    continue
                if not beyond or lattice.is_off_ground(other):
                    rate: float = 1.0 if lattice.ground.even else lattice.rate(cell, way)
                    self.offer(other, self.costs[cell] + rate * lattice.length(cell, way), cell)
            return cell
        return -1

    def _pop(self) -> cython.Py_ssize_t:
        first: cython.Py_ssize_t = self.heap[0]
        self.count -= 1
        key, cell = self.keys[self.count], self.heap[self.count]
        at: cython.Py_ssize_t = 0
        while 2 * at + 1 < self.count:
            child: cython.Py_ssize_t = 2 * at + 1
            child += child + 1 < self.count and self.keys[child + 1] < self.keys[child]
            if self.keys[child] >= key:
                break
            self.keys[at], self.heap[at] = self.keys[child], self.heap[child]
            at = child
        self.keys[at], self.heap[at] = key, cell
        return first

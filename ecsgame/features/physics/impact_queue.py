# cython: infer_types=True
"""The time-of-impact queue: the meetings that are foreseen in this tick, by time and then by entity ids."""

from array import array
from typing import Any

import cython

from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.core.columns import grown
    from ecsgame.features.physics.limits import too_crowded
    from ecsgame.features.physics.rows import ShapeRow


class ImpactQueue:
    """A binary heap of meeting numbers, beside their `times`.

    `meetings` holds the rows of each one's two shapes, and how often their bodies had been deflected.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.times = array("d", [0.0]) * 16
        self.heap = array("i", [0]) * 16
        self.meetings = array("i", [0]) * 48
        self.size = self.added = self.a = self.b = 0
        self.time = 0.0

    def clear(self) -> None:
        self.size = self.added = 0

    def add(self, a: ShapeRow, b: ShapeRow, time: float) -> None:
        """`a` has the lower entity id."""
        meeting = self.added
        if meeting + 1 == len(self.times):
            self.times, self.heap = grown("d", self.times, 2 * meeting), grown("i", self.heap, 2 * meeting)
            self.meetings = grown("i", self.meetings, 6 * meeting)
        self.meetings[3 * meeting], self.meetings[3 * meeting + 1] = a.index, b.index
        self.meetings[3 * meeting + 2] = a.body.deflections + b.body.deflections
        self._lift(self.size, meeting, time)
        self.size += 1
        self.added += 1

    def advance(self) -> bool:
        """Sets `a`, `b` and `time` to the next meeting whose bodies have not changed course since."""
        while self.size:
            self.time = self.times[0]
            meeting = self._take_first()
            self.a, self.b = self.meetings[3 * meeting], self.meetings[3 * meeting + 1]
            a, b = self.tables.shapes[self.a].body, self.tables.shapes[self.b].body
            if a.deflections + b.deflections == self.meetings[3 * meeting + 2]:
                return True
        return False

    def drop_heaps(self, most: cython.int) -> Any:
        """Drops the meetings of two shapes that each have a `crowd` above `most`, and resets the counts.

        Returns the error for that, or None. It spares a heap from having its contacts made, to be refused.
        """
        error = None
        size, self.size = self.size, 0
        for i in range(size):
            meeting = self.heap[i]
            a = self.tables.shapes[self.meetings[3 * meeting]]
            b = self.tables.shapes[self.meetings[3 * meeting + 1]]
            if min(a.crowd, b.crowd) <= most:
                self._lift(self.size, meeting, self.times[i])
                self.size += 1
            elif error is None:
                error = too_crowded(a.body.entity, b.body.entity)
        for meeting in range(self.added):
            self.tables.shapes[self.meetings[3 * meeting]].crowd = 0
            self.tables.shapes[self.meetings[3 * meeting + 1]].crowd = 0
        self.added = self.added if self.size else 0
        return error

    def _take_first(self) -> cython.int:
        """Sinks the hole right to the bottom, which takes no branch that is hard to predict."""
        first = self.heap[0]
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
            above = (hole - 1) >> 1
            if time > self.times[above] or (
                time == self.times[above] and not self._wins_tie(meeting, self.heap[above])
            ):
                break
            self.heap[hole], self.times[hole] = self.heap[above], self.times[above]
            hole = above
        self.heap[hole], self.times[hole] = meeting, time

    def _wins_tie(self, first: cython.int, second: cython.int) -> bool:
        a, other_a = (
            self.tables.shapes[self.meetings[3 * first]],
            self.tables.shapes[self.meetings[3 * second]],
        )
        if a.body is not other_a.body:
            return a.body.entity < other_a.body.entity
        b = self.tables.shapes[self.meetings[3 * first + 1]]
        other_b = self.tables.shapes[self.meetings[3 * second + 1]]
        if b.body is not other_b.body:
            return b.body.entity < other_b.body.entity
        return a.part < other_a.part or (a.part == other_a.part and b.part < other_b.part)

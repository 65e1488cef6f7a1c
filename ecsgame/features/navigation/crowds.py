"""Separation: keeps chasers from standing on one another, without physics.

Those that overlap are pushed apart, and each slows for those in front of it. The slowing is what keeps a
crowd of thousands from crushing its middle.
"""

from array import array

import cython

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.maths import cos, sin

# Shares of an overlap that are undone on a tick, by pushing and at most by slowing. More would tremble.
PUSH = cython.declare(cython.double, 0.15)
SLOWING = cython.declare(cython.double, 0.5)
# A chaser stops once those in front overlap it by this share of its separation.
SQUEEZE = cython.declare(cython.double, 0.15)
# The cosine between the headings of two that meet head on.
HEAD_ON = cython.declare(cython.double, -0.99)
# These keep the work linear in a heap on one spot, and beside a giant.
MOST_IN_A_CELL = cython.declare(cython.int, 16)
MOST_CELLS_AROUND = cython.declare(cython.int, 14)
# Pixels.
FARTHEST = cython.declare(cython.double, 1e9)
NARROWEST_CELL = cython.declare(cython.double, 0.01)
# Cells. More than any place is from the origin.
SHIFT = cython.declare(cython.double, 2.0**38)
# Radians. It spreads the ways in which chasers leave one spot.
GOLDEN_ANGLE = cython.declare(cython.double, 2.399963229728653)


class Crowd:
    """Arrays by row of the chasers' table. `members` lists the rows that keep a separation."""

    def __init__(self) -> None:
        self.count = self.capacity = self.side = 0
        self.cell_size = self.dt = 0.0

    def begin(self, rows: cython.Py_ssize_t, dt: float) -> cython.int:
        self.count, self.dt = 0, dt
        if rows > self.capacity:
            self.capacity = rows + rows // 4
            numbers, indexes = array("d", [0.0]), array("i", [0])
            self.xs, self.ys = numbers * self.capacity, numbers * self.capacity
            self.wanted_x, self.wanted_y = numbers * self.capacity, numbers * self.capacity
            self.heading_x, self.heading_y = numbers * self.capacity, numbers * self.capacity
            self.push_x, self.push_y = numbers * self.capacity, numbers * self.capacity
            self.widths, self.blocked = numbers * self.capacity, numbers * self.capacity
            self.reaches = numbers * self.capacity
            self.members, self.ranks = indexes * self.capacity, indexes * self.capacity
            self.ordered, self.near = indexes * self.capacity, indexes * self.capacity
        return 0

    def add(
        self, row: cython.Py_ssize_t, x: float, y: float, wanted_x: float, wanted_y: float, width: float
    ) -> cython.int:
        self.wanted_x[row], self.wanted_y[row], self.widths[row] = wanted_x, wanted_y, 0.0
        if not 0.0 <= width <= FARTHEST:
            raise ValueError(f"its separation must be from 0 to {FARTHEST:g}, not {width:g}")
        if width and fabs(x) + fabs(y) < FARTHEST:
            speed: float = sqrt(wanted_x * wanted_x + wanted_y * wanted_y)
            self.xs[row], self.ys[row], self.widths[row] = x, y, width
            # A fast one needs more than its squeeze to slow down in, so it starts before it touches.
            self.reaches[row] = width + min(width, max(0.0, speed * self.dt / SLOWING - SQUEEZE * width))
            self.heading_x[row] = wanted_x / speed if speed else 0.0
            self.heading_y[row] = wanted_y / speed if speed else 0.0
            self.push_x[row] = self.push_y[row] = self.blocked[row] = 0.0
            # Its place among the members, which unlike its row is the same after a restore.
            self.ranks[row] = self.count
            self.members[self.count] = row
            self.count += 1
        return 0

    def find_overlaps(self) -> cython.int:
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        line: cython.longlong
        if self.count < 2:
            return 0
        self._sort()
        wrap: cython.longlong = self.side - 1
        for i in range(self.count):
            row: cython.Py_ssize_t = self.ordered[i]
            reach: float = min(self.reaches[row], MOST_CELLS_AROUND * self.cell_size)
            first: cython.Py_ssize_t = self._line(self.xs[row] - reach) & wrap
            last: cython.Py_ssize_t = self._line(self.xs[row] + reach) & wrap
            found: cython.Py_ssize_t = 0
            for line in range(self._line(self.ys[row] - reach), self._line(self.ys[row] + reach) + 1):
                start: cython.Py_ssize_t = (line & wrap) * self.side
                if first > last:
                    found = self._scan(row, start + first, start + wrap, found)
                found = self._scan(row, start + first if first <= last else start, start + last, found)
            for j in range(found):
                self._part(row, self.near[j])
        return 0

    def give_way(self, row: cython.Py_ssize_t, speed: float) -> cython.void:
        """Changes the velocity that a row wants, and keeps it within `speed`."""
        width: float = self.widths[row]
        if not width or not (self.push_x[row] or self.push_y[row] or self.blocked[row]):
            return
        ahead: float = self.wanted_x[row] * self.heading_x[row] + self.wanted_y[row] * self.heading_y[row]
        ahead *= max(0.0, 1.0 - self.blocked[row] / (self.reaches[row] - width + SQUEEZE * width))
        x: float = self.heading_x[row] * ahead + self.push_x[row] * PUSH / self.dt
        y: float = self.heading_y[row] * ahead + self.push_y[row] * PUSH / self.dt
        length: float = sqrt(x * x + y * y)
        share: float = speed / length if length > speed > 0.0 else 1.0 if speed > 0.0 else 0.0
        self.wanted_x[row], self.wanted_y[row] = x * share, y * share

    def _sort(self) -> cython.int:
        """Orders the members by their cells, in a square grid that repeats across the world."""
        i: cython.Py_ssize_t
        row: cython.Py_ssize_t
        side: cython.Py_ssize_t = 32
        while side * side < 2 * self.count:
            side *= 2
        self.side, self.starts = side, array("i", [0]) * (side * side + 2)
        total: float = 0.0
        for i in range(self.count):
            total += self.reaches[self.members[i]]
        self.cell_size = max(total / self.count, NARROWEST_CELL)
        self.per_pixel = 1.0 / self.cell_size
        for i in range(self.count):
            row = self.members[i]
            self.starts[self._cell(row) + 2] += 1
        for i in range(2, side * side + 2):
            self.starts[i] += self.starts[i - 1]
        for i in range(self.count):
            row = self.members[i]
            cell: cython.Py_ssize_t = self._cell(row)
            self.ordered[self.starts[cell + 1]] = row
            self.starts[cell + 1] += 1
        return 0

    def _cell(self, row: cython.Py_ssize_t) -> cython.Py_ssize_t:
        wrap: cython.longlong = self.side - 1
        return (self._line(self.ys[row]) & wrap) * self.side + (self._line(self.xs[row]) & wrap)

    def _line(self, place: float) -> cython.longlong:
        # Shifted to be positive, so that the cast rounds down.
        return cython.cast(cython.longlong, place * self.per_pixel + SHIFT)

    def _scan(
        self,
        row: cython.Py_ssize_t,
        first: cython.Py_ssize_t,
        last: cython.Py_ssize_t,
        found: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """Adds to `near` from a run of cells. Of two, the one that reaches farther or is older does."""
        i: cython.Py_ssize_t = self.starts[first]
        end: cython.Py_ssize_t = self.starts[last + 1]
        stride: cython.Py_ssize_t = 1
        if end - i > MOST_IN_A_CELL * (last - first + 1):
            stride += (end - i) // (MOST_IN_A_CELL * (last - first + 1))
            i += self.ranks[row] % stride
        own_x, own_y, reach = self.xs[row], self.ys[row], self.reaches[row]
        while i < end:
            other: cython.Py_ssize_t = self.ordered[i]
            i += stride
            x, y, theirs = self.xs[other] - own_x, self.ys[other] - own_y, self.reaches[other]
            finds: cython.bint = (theirs < reach) | ((theirs == reach) & (other > row))
            # Without a branch, which the processor could not predict.
            self.near[found] = other
            found += finds & (4.0 * (x * x + y * y) < (reach + theirs) * (reach + theirs))
        return found

    def _part(self, a: cython.Py_ssize_t, b: cython.Py_ssize_t) -> cython.void:
        x, y = self.xs[b] - self.xs[a], self.ys[b] - self.ys[a]
        gap: float = sqrt(x * x + y * y)
        if gap:
            x, y = x / gap, y / gap
        else:
            x, y = cos(self.ranks[b] * GOLDEN_ANGLE), sin(self.ranks[b] * GOLDEN_ANGLE)
        apart: float = (self.widths[a] + self.widths[b]) / 2.0
        overlap: float = max(0.0, apart - gap)
        closeness: float = (self.reaches[a] + self.reaches[b]) / 2.0 - gap
        # The narrower gives way more.
        for_a: float = self.widths[b] / apart
        for_b: float = 2.0 - for_a
        self.push_x[a] -= x * overlap * for_a
        self.push_y[a] -= y * overlap * for_a
        self.push_x[b] += x * overlap * for_b
        self.push_y[b] += y * overlap * for_b
        if self.heading_x[a] * self.heading_x[b] + self.heading_y[a] * self.heading_y[b] < HEAD_ON:
            # Each keeps to its right, or neither would ever get by.
            aside: float = closeness * max(0.0, x * self.heading_x[a] + y * self.heading_y[a]) / 2.0
            self.push_x[a], self.push_y[a] = self.push_x[a] - y * aside, self.push_y[a] + x * aside
            self.push_x[b], self.push_y[b] = self.push_x[b] + y * aside, self.push_y[b] - x * aside
        self.blocked[a] += closeness * for_a * max(0.0, x * self.heading_x[a] + y * self.heading_y[a])
        self.blocked[b] += closeness * for_b * max(0.0, -x * self.heading_x[b] - y * self.heading_y[b])

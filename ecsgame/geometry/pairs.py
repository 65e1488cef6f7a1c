"""A spatial hash of points, for finding every pair within a distance."""

from array import array
from typing import Any

import cython

if not cython.compiled:
    from math import floor

# Cells beyond this many from the origin count as one, so that their numbers cannot overflow.
FARTHEST_CELL = cython.declare(cython.double, 2e9)


class PointGrid:
    """The points in order of bucket. Bucket b holds those from `starts[b]` up to `starts[b + 1]`."""

    def __init__(self, xs: Any, ys: Any, radius: float) -> None:
        buckets = max(64, 1 << (2 * len(xs)).bit_length())
        self.mask = buckets - 1
        # A golden section of the table between rows of cells keeps nearby rows from sharing buckets.
        self.stride = int(buckets * 0.381966) | 1
        # A little wide, so that rounding never puts two neighbours two cells apart.
        self.size = max(radius * 1.00001, 1e-9)
        self.x, self.y = array("d", [0.0]) * len(xs), array("d", [0.0]) * len(xs)
        self.order = array("q", [0]) * len(xs)
        self.starts = array("q", [0]) * (buckets + 2)
        sort_into(self, xs, ys)

    def cell(self, place: float) -> cython.longlong:
        return cython.cast(cython.longlong, floor(min(max(place / self.size, -FARTHEST_CELL), FARTHEST_CELL)))

    def bucket(self, x: float, y: float) -> cython.longlong:
        return (self.cell(x) + self.cell(y) * self.stride) & self.mask

    def search(
        self,
        xs: Any,
        ys: Any,
        radius: float,
        same: cython.bint,
        row: cython.Py_ssize_t,
        firsts: Any,
        seconds: Any,
    ) -> tuple[int, int]:
        """Lists the neighbours of the points from `row` on, until the lists may be too short for the next.

        Returns the row that it reached and the number of pairs. If `same`, no point is its own neighbour.
        """
        line: cython.longlong
        other: cython.Py_ssize_t
        found: cython.Py_ssize_t = 0
        near_x, near_y, order = self.x, self.y, self.order
        while row < len(xs) and found + len(order) < len(firsts):
            x: float = xs[row]
            y: float = ys[row]
            itself: cython.Py_ssize_t = row if same else -1
            middle: cython.longlong = self.bucket(x, y)
            start: cython.Py_ssize_t = found
            for line in range(-1, 2):
                # Three cells side by side are three buckets in a row, unless the table ends among them.
                bucket: cython.longlong = (middle + line * self.stride - 1) & self.mask
                left: cython.longlong = 3
                while left:
                    run: cython.longlong = min(left, self.mask + 1 - bucket)
                    for other in range(self.starts[bucket], self.starts[bucket + run]):
                        across: float = near_x[other] - x
                        down: float = near_y[other] - y
                        # Always written and only sometimes kept, as a branch here is often mispredicted.
                        seconds[found] = order[other]
                        found += (across * across + down * down <= radius * radius) & (order[other] != itself)
                    bucket, left = 0, left - run
            for other in range(start, found):
                firsts[other] = row
            row += 1
        return row, found


def sort_into(grid: PointGrid, xs: Any, ys: Any) -> Any:
    """A counting sort."""
    row: cython.Py_ssize_t
    buckets = array("q", [0]) * len(xs)
    for row in range(len(xs)):
        buckets[row] = grid.bucket(xs[row], ys[row])
        grid.starts[buckets[row] + 2] += 1
    for row in range(2, len(grid.starts)):
        grid.starts[row] += grid.starts[row - 1]
    for row in range(len(xs)):
        place: cython.Py_ssize_t = grid.starts[buckets[row] + 1]
        grid.starts[buckets[row] + 1] += 1
        grid.order[place], grid.x[place], grid.y[place] = row, xs[row], ys[row]

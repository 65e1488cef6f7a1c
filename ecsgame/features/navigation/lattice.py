"""The graph that paths are searched in, for one size of walker. It is worked out only where they go.

Each cell has at most one node: its centre, or if that is near an obstacle, a roomier place in the cell. So a
gap is found wherever it lies. Neighbours are joined if the disc can pass between their nodes: straight, or
in a tight place with one bend.
"""

from array import array
from typing import Any

import cython

from ecsgame.features.navigation.ground import Ground
from ecsgame.features.navigation.obstacles import Disc

if not cython.compiled:
    from math import fabs, floor, sqrt

    from ecsgame.features.navigation.obstacles import STRICT, TIGHT_END, TIGHT_START, index_within

# The bits of a cell's state.
PLACED = cython.declare(cython.int, 1)
FREE = cython.declare(cython.int, 2)
OFF_GROUND = cython.declare(cython.int, 4)
JOINED = cython.declare(cython.int, 8)
BENT = cython.declare(cython.int, 16)
NUDGED = cython.declare(cython.int, 32)

MOST_NUDGES = cython.declare(cython.int, 8)
# Pixels. A disc that exactly fits may stay, in spite of rounding.
SLACK = cython.declare(cython.double, 1e-7)
# Cells. A point is linked to nodes no farther off than this.
FARTHEST_LINK = cython.declare(cython.int, 32)


class Lattice:
    """`version` rises whenever any of it is forgotten, and `placed` counts the cells worked out."""

    def __init__(self, disc: Disc, ground: Ground, corner: Any, cell: Any, shape: Any) -> None:
        self.disc, self.ground = disc, ground
        self.left, self.top = corner
        self.x = self.y = 0.0
        self.width, self.height = cell
        self.diagonal = sqrt(self.width * self.width + self.height * self.height)
        self.columns: int = shape[0]
        self.rows: int = shape[1]
        self.size, self.version, self.placed = self.columns * self.rows, 0, 0
        self.states: array[int] = array("B", [0]) * self.size
        self.edges: array[int] = array("B", [0]) * self.size
        self.xs, self.ys = array("d", [0.0]) * self.size, array("d", [0.0]) * self.size
        self.costs = array("d", [0.0]) * self.size
        # What each bit of `edges` adds to a cell. The way back is four bits on.
        forward = [1, self.columns, self.columns + 1, self.columns - 1]
        self.steps = array("q", forward + [-step for step in forward])

    def forget(self, left: float, top: float, right: float, bottom: float) -> None:
        """Whatever a change in this rectangle may have altered."""
        row: cython.Py_ssize_t
        cell: cython.Py_ssize_t
        first: cython.Py_ssize_t
        last: cython.Py_ssize_t
        reach: float = self.disc.radius + 2.0 * max(self.width, self.height)
        first, last = self.cell_at(left - reach, top - reach), self.cell_at(right + reach, bottom + reach)
        for row in range(first // self.columns, last // self.columns + 1):
            start: cython.Py_ssize_t = row * self.columns
            for cell in range(start + first % self.columns, start + last % self.columns + 1):
                self.states[cell] = 0
        self.version += 1

    def cell_at(self, x: float, y: float) -> cython.Py_ssize_t:
        """The nearest, short of the outermost ring, which has no nodes and so needs no bounds checks."""
        column: cython.Py_ssize_t = 1 + index_within((x - self.left) / self.width - 1.0, self.columns - 2)
        return (1 + index_within((y - self.top) / self.height - 1.0, self.rows - 2)) * self.columns + column

    def has_node(self, cell: cython.Py_ssize_t) -> bool:
        if not self.states[cell]:
            self._place(cell)
        return self.states[cell] & FREE != 0

    def is_plain(self, cell: cython.Py_ssize_t) -> bool:
        """Whether it has a node at its centre, and costs no more than usual."""
        return self.has_node(cell) and not self.states[cell] & NUDGED and not self.costs[cell] > 1.0

    def is_off_ground(self, cell: cython.Py_ssize_t) -> bool:
        return self.states[cell] & OFF_GROUND != 0

    def edges_of(self, cell: cython.Py_ssize_t) -> cython.int:
        """A bit for each of `steps` that can be taken from a node. Its neighbours are placed as well."""
        way: cython.int
        if self.states[cell] & JOINED:
            return self.edges[cell]
        edges: cython.int = 0
        for way in range(8):
            other: cython.Py_ssize_t = cell + self.steps[way]
            if not self.has_node(other):
                continue
            if self.states[other] & (JOINED | BENT) == JOINED:
                edges |= (self.edges[other] >> (way ^ 4) & 1) << way
            elif self._is_straight(cell, other):
                edges |= 1 << way
            elif way & 3 < 2 and self._find_bend(cell, other):
                edges |= 1 << way
                self.states[cell] |= BENT
        self.edges[cell] = edges
        self.states[cell] |= JOINED
        return edges

    def has_bends(self, cell: cython.Py_ssize_t) -> bool:
        return self.states[cell] & BENT != 0

    def bends(self, cell: cython.Py_ssize_t, other: cython.Py_ssize_t) -> bool:
        """Whether the edge between two nodes does. If so, it sets `x` and `y` to where."""
        return self.has_bends(cell) and not self._is_straight(cell, other) and self._find_bend(cell, other)

    def links(
        self, disc: Disc, x: float, y: float, leaving: bool, on_ground: bool, reach: float
    ) -> list[Any]:
        """The nearest nodes that a disc can go to from a point, or come from. `reach` widens the search."""
        row: cython.Py_ssize_t
        column: cython.Py_ssize_t
        span: cython.Py_ssize_t
        own_row: cython.Py_ssize_t
        own_column: cython.Py_ssize_t
        middle: cython.Py_ssize_t = self.cell_at(x, y)
        own_row, own_column = middle // self.columns, middle % self.columns
        spans: cython.Py_ssize_t = index_within(
            (disc.radius + reach) / min(self.width, self.height), FARTHEST_LINK
        )
        found: list[Any] = []
        for span in range(1, spans + 3):
            for row in range(max(1, own_row - span), min(self.rows - 1, own_row + span + 1)):
                for column in range(max(1, own_column - span), min(self.columns - 1, own_column + span + 1)):
                    cell: cython.Py_ssize_t = row * self.columns + column
                    if span > 1 and abs(row - own_row) < span and abs(column - own_column) < span:
                        continue
                    if not self.has_node(cell) or (on_ground and self.is_off_ground(cell)):
                        continue
                    if (
                        disc.passes(x, y, self.xs[cell], self.ys[cell], TIGHT_START)
                        if leaving
                        else disc.passes(self.xs[cell], self.ys[cell], x, y, TIGHT_END)
                    ):
                        found.append(cell)
            if found:
                break
        return found

    def line_cost(self, x: float, y: float, end_x: float, end_y: float) -> float:
        """What a straight walk costs, cell by cell."""
        _: cython.Py_ssize_t
        across, down = end_x - x, end_y - y
        # As shares of the line: where it next meets the edge of a column and of a row, and how often.
        each_x: float = self.width / fabs(across) if across else 2.0
        each_y: float = self.height / fabs(down) if down else 2.0
        next_x: float = each_x * _to_edge((x - self.left) / self.width, across)
        next_y: float = each_y * _to_edge((y - self.top) / self.height, down)
        done = total = 0.0
        for _ in range(self.columns + self.rows):
            until: float = min(next_x, next_y, 1.0)
            middle: float = (done + until) / 2.0
            cell: cython.Py_ssize_t = self.cell_at(x + across * middle, y + down * middle)
            self.has_node(cell)
            total, done = total + self.costs[cell] * (until - done), until
            if done == 1.0:
                break
            if next_x < next_y:
                next_x += each_x
            else:
                next_y += each_y
        return (total + 1.0 - done) * sqrt(across * across + down * down)

    def length(self, cell: cython.Py_ssize_t, way: cython.int) -> float:
        """Of a step. A search waits mostly on memory, so it reads no place that it can do without."""
        other: cython.Py_ssize_t = cell + self.steps[way]
        if not (self.states[cell] | self.states[other]) & NUDGED:
            return self.width if way & 3 == 0 else self.height if way & 3 == 1 else self.diagonal
        across, down = self.xs[other] - self.xs[cell], self.ys[other] - self.ys[cell]
        return sqrt(across * across + down * down)

    def rate(self, cell: cython.Py_ssize_t, way: cython.int) -> float:
        """What each pixel of a step costs. A diagonal pays for the dearer cell that it brushes."""
        rate: float = (self.costs[cell] + self.costs[cell + self.steps[way]]) / 2.0
        if way & 3 < 2:
            return rate
        down: cython.Py_ssize_t = self.columns if way < 4 else -self.columns
        return max(rate, self.costs[cell + down], self.costs[cell + self.steps[way] - down])

    def _is_straight(self, cell: cython.Py_ssize_t, other: cython.Py_ssize_t) -> bool:
        # Always tried in one direction, so that rounding cannot depend on which was reached first.
        low, high = min(cell, other), max(cell, other)
        return self.disc.passes(self.xs[low], self.ys[low], self.xs[high], self.ys[high], STRICT)

    def _find_bend(self, cell: cython.Py_ssize_t, other: cython.Py_ssize_t) -> bool:
        return (
            self._nudge((self.xs[cell] + self.xs[other]) / 2.0, (self.ys[cell] + self.ys[other]) / 2.0)
            and self.disc.passes(self.x, self.y, self.xs[cell], self.ys[cell], STRICT)
            and self.disc.passes(self.x, self.y, self.xs[other], self.ys[other], STRICT)
        )

    def _place(self, cell: cython.Py_ssize_t) -> cython.int:
        column: cython.Py_ssize_t = cell % self.columns
        row: cython.Py_ssize_t = cell // self.columns
        x, y = self.left + (column + 0.5) * self.width, self.top + (row + 0.5) * self.height
        free: cython.bint = self._nudge(x, y) and 0 < column < self.columns - 1 and 0 < row < self.rows - 1
        self.xs[cell] = self.x if free else x
        self.ys[cell] = self.y if free else y
        self.placed += 1
        cost: float = self.ground.cost_at(self.xs[cell], self.ys[cell])
        self.costs[cell] = cost or 1.0
        self.states[cell] = PLACED | (FREE if free else 0) | (0 if cost else OFF_GROUND)
        if self.xs[cell] != x or self.ys[cell] != y:
            self.states[cell] |= NUDGED
        return 0

    def _nudge(self, centre_x: float, centre_y: float) -> bool:
        """Whether the disc fits within half a cell of a point. Sets `x` and `y` to where.

        It seeks a margin as well, which lets edges pass round a curve.
        """
        _: cython.int
        disc, x, y = self.disc, centre_x, centre_y
        self.x, self.y = x, y
        margin: float = min(self.width, self.height) / 4.0
        room: float = disc.push_out(x, y, disc.radius + margin)
        best: float = room
        lacking: float = disc.radius - room
        if 2.0 * lacking > self.diagonal:
            return False
        stride, last_x, last_y = 2.0 * margin + max(0.0, lacking), 0.0, 0.0
        for _ in range(MOST_NUDGES):
            if best >= disc.radius + margin / 2.0:
                break
            across, down = disc.x - x, disc.y - y
            # Between two obstacles it swings to and fro, and shorter strides bring it to the middle.
            if across * last_x + down * last_y < 0.0:
                stride = min(stride, sqrt(last_x * last_x + last_y * last_y)) / 2.0
            share: float = min(1.0, stride / (disc.radius + margin - room))
            to_x: float = min(
                max(x + across * share, centre_x - self.width / 2.0), centre_x + self.width / 2.0
            )
            to_y: float = min(
                max(y + down * share, centre_y - self.height / 2.0), centre_y + self.height / 2.0
            )
            if to_x == x and to_y == y:
                break
            last_x, last_y, x, y = to_x - x, to_y - y, to_x, to_y
            room = disc.push_out(x, y, disc.radius + margin)
            if room > best:
                best, self.x, self.y = room, x, y
        return best >= disc.radius - SLACK


@cython.cfunc
def _to_edge(place: float, direction: float) -> float:
    """From a place to the next whole number in a direction."""
    if not direction:
        return 1.0
    return floor(place) + 1.0 - place if direction > 0.0 else place - floor(place)

"""Finds the rectangles that overlap an area, whatever their sizes and however far apart they lie."""

from array import array
from typing import Any

import cython

from ecsgame.physics.area import Area

# Scanning this many rectangles, or all of them this many times, is cheaper than binning them.
FEW = 8
# Cell numbers stop here, so that they fit an integer.
MOST_CELLS = 1e17


class Level:
    """The rectangles of one range of sizes, binned by their top left corners.

    A cell is as big as the biggest of them. The table of cells wraps round, so distant rectangles share
    cells instead of needing more, and a run of neighbours in a row is a run in memory.
    """

    def __init__(self) -> None:
        self.first_cell = self.columns = self.rows = 0
        self.per_x = self.per_y = 0.0
        self.clear()

    def clear(self) -> None:
        self.count = 0
        self.left = self.top = 1e300
        self.right = self.bottom = -1e300
        self.width = self.height = 1.0

    def lay_out(self, first_cell: cython.int) -> cython.int:
        """Chooses the table, and returns the number of the cell after its last."""
        # Rounding must not put a rectangle's corner beyond the margin that searches allow.
        slack = 1e-15 * max(self.right, self.bottom, -self.left, -self.top)
        self.width, self.height = self.width * 1.000001 + slack, self.height * 1.000001 + slack
        self.per_x, self.per_y = 1 / self.width, 1 / self.height
        self.first_cell = first_cell
        self.columns = self.rows = 1
        across, down = (self.right - self.left) * self.per_x, (self.bottom - self.top) * self.per_y
        while self.columns * self.rows < 2 * self.count and (self.columns < across or self.rows < down):
            if self.columns < across and (self.columns <= self.rows or not self.rows < down):
                self.columns *= 2
            else:
                self.rows *= 2
        return first_cell + self.columns * self.rows

    def column(self, x: float) -> cython.longlong:
        cells = (x - self.left) * self.per_x
        return cython.cast(cython.longlong, min(cells, MOST_CELLS)) if cells > 0 else 0

    def row(self, y: float) -> cython.longlong:
        cells = (y - self.top) * self.per_y
        return cython.cast(cython.longlong, min(cells, MOST_CELLS)) if cells > 0 else 0


class Grid:
    """Rectangle `i` is `boxes[4 * i:]`, and belongs to `proxies[order[i]]`. A search fills `found`."""

    def __init__(self) -> None:
        self.proxies: list[Any] = []
        self.levels: list[Level] = []
        self.used: list[Level] = []
        self.count = self.searches = 0
        self.binned = False
        self.boxes = self.spare_boxes = array("d", [0.0])
        self.order = self.cells = self.starts = self.found = array("i", [0])

    def reset(self, proxies: list[Any]) -> cython.int:
        """Forgets every rectangle, and makes room for one for each proxy."""
        self.proxies = proxies
        self.count = self.searches = 0
        self.binned = False
        if len(self.order) <= len(proxies):
            room = len(proxies) * 5 // 4 + 2
            self.boxes, self.spare_boxes = array("d", [0.0]) * (4 * room), array("d", [0.0]) * (4 * room)
            self.order, self.cells, self.found = [array("i", [0]) * room for _ in range(3)]
        return 0

    def add(self, slot: cython.int, area: Area) -> None:
        at: cython.Py_ssize_t = 4 * self.count
        self.boxes[at] = area.left
        self.boxes[at + 1] = area.top
        self.boxes[at + 2] = area.right
        self.boxes[at + 3] = area.bottom
        self.order[self.count] = slot
        self.count += 1

    def bin(self) -> cython.int:
        """Sorts the rectangles by level and cell."""
        i: cython.Py_ssize_t
        to: cython.Py_ssize_t
        row: cython.longlong
        column: cython.longlong
        level: Level
        if self.binned or self.count <= FEW:
            return 0
        cells: cython.int = self._sort_into_levels()
        if len(self.starts) <= cells:
            self.starts = array("i", [0]) * (2 * cells)
        for i in range(cells + 1):
            self.starts[i] = 0
        for i in range(self.count):
            level = self.levels[self.cells[i]]
            row = level.row(self.boxes[4 * i + 1]) & (level.rows - 1)
            column = level.column(self.boxes[4 * i]) & (level.columns - 1)
            self.cells[i] = level.first_cell + row * level.columns + column
            self.starts[self.cells[i]] += 1
        for i in range(cells):
            self.starts[i + 1] += self.starts[i]
        for i in range(self.count):
            to = self.starts[self.cells[i]] - 1
            self.starts[self.cells[i]] = to
            self.found[to] = self.order[i]
            self.spare_boxes[4 * to] = self.boxes[4 * i]
            self.spare_boxes[4 * to + 1] = self.boxes[4 * i + 1]
            self.spare_boxes[4 * to + 2] = self.boxes[4 * i + 2]
            self.spare_boxes[4 * to + 3] = self.boxes[4 * i + 3]
        self.boxes, self.spare_boxes = self.spare_boxes, self.boxes
        self.order, self.found = self.found, self.order
        self.binned = True
        return 0

    def search(self, area: Area, first: cython.int) -> cython.int:
        """How many of the rectangles from `first` on overlap the area."""
        level: Level
        found: cython.int = 0
        if not self.binned:
            self.searches = min(self.searches + 1, FEW)
            if self.searches < FEW or self.count <= FEW:
                return self._scan(first, self.count, area, 0)
            self.bin()
        for level in self.used:
            found = self._search_level(level, area, first, found)
        return found

    def _sort_into_levels(self) -> cython.int:
        """Notes each rectangle's level in `cells`, and returns how many cells the levels need."""
        i: cython.Py_ssize_t
        number: cython.int
        level: Level
        cells: cython.int = 0
        for level in self.used:
            level.clear()
        for i in range(self.count):
            left, top = self.boxes[4 * i], self.boxes[4 * i + 1]
            right, bottom = self.boxes[4 * i + 2], self.boxes[4 * i + 3]
            number, limit = 0, 4.0
            while max(right - left, bottom - top) > limit and limit < 1e30:
                number, limit = number + 1, limit * 4
            while len(self.levels) <= number:
                self.levels.append(Level())
            self.cells[i] = number
            level = self.levels[number]
            level.count += 1
            level.left, level.top = min(level.left, left), min(level.top, top)
            level.right, level.bottom = max(level.right, right), max(level.bottom, bottom)
            level.width, level.height = max(level.width, right - left), max(level.height, bottom - top)
        self.used = []
        for level in self.levels:
            if level.count:
                self.used.append(level)
                cells = level.lay_out(cells)
        return cells

    def _search_level(self, level: Level, area: Area, first: cython.int, found: cython.int) -> cython.int:
        row: cython.longlong
        left: cython.longlong
        top: cython.longlong
        across: cython.longlong
        down: cython.longlong
        cell: cython.longlong
        if area.left > level.right or area.right < level.left:
            return found
        if area.top > level.bottom or area.bottom < level.top:
            return found
        left, top = level.column(area.left - level.width), level.row(area.top - level.height)
        across = min(level.column(min(area.right, level.right)) - left + 1, level.columns)
        down = min(level.row(min(area.bottom, level.bottom)) - top + 1, level.rows)
        if across <= 0:
            return found
        left &= level.columns - 1
        for row in range(top, top + down):
            cell = level.first_cell + (row & (level.rows - 1)) * level.columns
            stop = self.starts[cell + min(left + across, level.columns)]
            found = self._scan(max(self.starts[cell + left], first), stop, area, found)
            if left + across > level.columns:
                stop = self.starts[cell + left + across - level.columns]
                found = self._scan(max(self.starts[cell], first), stop, area, found)
        return found

    def _scan(self, start: cython.int, stop: cython.int, area: Area, found: cython.int) -> cython.int:
        i: cython.Py_ssize_t
        left, top, right, bottom = area.left, area.top, area.right, area.bottom
        for i in range(start, stop):
            # Written whether it overlaps or not: a branch here would be mispredicted half the time.
            self.found[found] = self.order[i]
            found += (
                (self.boxes[4 * i] <= right)
                & (self.boxes[4 * i + 1] <= bottom)
                & (self.boxes[4 * i + 2] >= left)
                & (self.boxes[4 * i + 3] >= top)
            )
        return found

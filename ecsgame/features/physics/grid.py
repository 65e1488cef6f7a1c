"""Finds the rectangles that overlap an area, whatever their sizes and however far apart they lie."""

from array import array
from typing import Any

import cython

from ecsgame.features.physics.area import Area

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]

    from ecsgame.core.prefetch import prefetch

# Scanning this many rectangles, or all of them this many times, is cheaper than binning them.
FEW = 8
# Cell numbers stop here, so that they fit an integer.
MOST_CELLS = 1e17
# Rectangles of room after the last, since scans read a little too far.
SPARE = cython.declare(cython.Py_ssize_t, 3)


class Level:
    """The rectangles of one range of sizes, binned by their top left corners.

    A cell is as big as the biggest of them. Where they lie thin the table of cells `wraps` round, so that
    distant rectangles share cells instead of needing more. Neighbours in a row are neighbours in memory.
    """

    def __init__(self) -> None:
        self.first_cell = self.columns = self.rows = self.column_mask = self.row_mask = 0
        self.wraps = False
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
        across, down = (self.right - self.left) * self.per_x, (self.bottom - self.top) * self.per_y
        self.wraps = not (across + 3) * (down + 2) <= 4 * self.count
        if self.wraps:
            self._fold(across, down)
        else:
            # With an empty border, so that a cell's neighbours need no checks.
            self.columns, self.rows = cython.cast(cython.int, across) + 3, cython.cast(cython.int, down) + 2
            self.column_mask = self.row_mask = -1
        return first_cell + self.columns * self.rows

    def _fold(self, across: float, down: float) -> None:
        self.columns = self.rows = 1
        while self.columns * self.rows < 2 * self.count and (self.columns < across or self.rows < down):
            if self.columns < across and (self.columns <= self.rows or not self.rows < down):
                self.columns *= 2
            else:
                self.rows *= 2
        self.column_mask, self.row_mask = self.columns - 1, self.rows - 1

    def cell(self, x: float, y: float) -> cython.int:
        return (
            self.first_cell
            + (self.row(y) & self.row_mask) * self.columns
            + (self.column(x) & self.column_mask)
        )

    def column(self, x: float) -> cython.longlong:
        cells = (x - self.left) * self.per_x
        return cython.cast(cython.longlong, min(cells, MOST_CELLS)) if cells > 0 else 0

    def row(self, y: float) -> cython.longlong:
        cells = (y - self.top) * self.per_y
        return cython.cast(cython.longlong, min(cells, MOST_CELLS)) if cells > 0 else 0


class Grid:
    """The rectangle of `proxies[slot]` is `boxes[4 * slot:]`. A search leaves slots in `found`.

    Binning copies them in order of cell to `binned_boxes`, where rectangle `i` is that of slot `order[i]`.
    `runs` is scratch space for pairing them.
    """

    def __init__(self) -> None:
        self.proxies: list[Any] = []
        self.levels: list[Level] = []
        self.used: list[Level] = []
        self.count = self.searches = 0
        self.binned = False
        self.boxes = self.binned_boxes = array("d", [0.0])
        self.order = self.cells = self.starts = self.found = self.runs = array("i", [0])

    def reset(self, proxies: list[Any]) -> cython.int:
        """Forgets every rectangle, and makes room for one for each proxy and a few more."""
        self.proxies = proxies
        self.count = self.searches = 0
        self.binned = False
        if len(self.order) < len(proxies) + SPARE:
            room = len(proxies) * 5 // 4 + SPARE + 1
            self.boxes, self.binned_boxes = array("d", [0.0]) * (4 * room), array("d", [0.0]) * (4 * room)
            self.order, self.cells, self.found = [array("i", [0]) * room for _ in range(3)]
            self.runs = array("i", [0]) * (3 * room)
        return 0

    def put(self, slot: cython.Py_ssize_t, area: Area) -> None:
        """The grid is complete once every slot has been put exactly once."""
        if slot + SPARE < len(self.order):
            self.boxes[4 * slot] = area.left
            self.boxes[4 * slot + 1] = area.top
            self.boxes[4 * slot + 2] = area.right
            self.boxes[4 * slot + 3] = area.bottom
            self.count += 1

    def get(self, slot: cython.Py_ssize_t, area: Area) -> None:
        area.left, area.top = self.boxes[4 * slot], self.boxes[4 * slot + 1]
        area.right, area.bottom = self.boxes[4 * slot + 2], self.boxes[4 * slot + 3]

    def search(self, area: Area) -> cython.int:
        """How many rectangles overlap the area."""
        i: cython.Py_ssize_t
        found: cython.int = 0
        if not self.binned:
            self.searches = min(self.searches + 1, FEW)
            if self.searches < FEW or self.count <= FEW:
                return self._scan_all(area)
            self.bin()
        for i in range(len(self.used)):
            found = self.search_level(cast(Level, self.used[i]), area, 0, found)
        return found

    def expect(self, searches: cython.int) -> cython.int:
        return self.bin() if searches >= FEW and self.count > FEW and not self.binned else 0

    def bin(self) -> cython.int:
        """A counting sort of the rectangles, by level and cell."""
        i: cython.Py_ssize_t
        to: cython.Py_ssize_t
        rank: cython.int
        total: cython.int = 0
        count: cython.Py_ssize_t = self.count
        cells: cython.Py_ssize_t = self._sort_into_levels()
        if len(self.starts) <= cells:
            self.starts = array("i", [0]) * (2 * cells)
        for i in range(cells + 1):
            self.starts[i] = 0
        if len(self.used) == 1 and not cast(Level, self.used[0]).wraps:
            self._place_in_one_level(self.used[0])
        else:
            for i in range(count):
                self.cells[i] = cast(Level, self.levels[self.cells[i]]).cell(
                    self.boxes[4 * i], self.boxes[4 * i + 1]
                )
        # `found` holds each one's rank in its cell, and then among all.
        for i in range(count):
            cell: cython.int = self.cells[i]
            self.found[i] = rank = self.starts[cell + 1]
            self.starts[cell + 1] = rank + 1
        for i in range(cells + 1):
            total += self.starts[i]
            self.starts[i] = total
        for i in range(count):
            self.found[i] += self.starts[self.cells[i]]
        for i in range(count):
            self.order[self.found[i]] = i
        for to in range(count):
            i = self.order[to]
            left, top = self.boxes[4 * i], self.boxes[4 * i + 1]
            right, bottom = self.boxes[4 * i + 2], self.boxes[4 * i + 3]
            self.binned_boxes[4 * to], self.binned_boxes[4 * to + 1] = left, top
            self.binned_boxes[4 * to + 2], self.binned_boxes[4 * to + 3] = right, bottom
        self.binned = True
        return 0

    def _place_in_one_level(self, level: Level) -> None:
        """`Level.cell` for every rectangle, where none can fall outside the table."""
        i: cython.Py_ssize_t
        columns: cython.int = level.columns
        left, top, per_x, per_y = level.left, level.top, level.per_x, level.per_y
        for i in range(self.count):
            row: cython.int = cython.cast(cython.int, (self.boxes[4 * i + 1] - top) * per_y)
            self.cells[i] = row * columns + cython.cast(cython.int, (self.boxes[4 * i] - left) * per_x)

    def _sort_into_levels(self) -> cython.int:
        """Notes each rectangle's level in `cells`, and returns how many cells the levels need."""
        level: Level
        cells: cython.int = 0
        start: cython.Py_ssize_t = 0
        for level in self.used:
            level.clear()
        while start < self.count:
            start = self._take_run(start)
        self.used = []
        for level in self.levels:
            if level.count:
                self.used.append(level)
                cells = level.lay_out(cells)
        return cells

    def _take_run(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Gives a level the rectangle at `start` and those like it that follow, which is usually all."""
        i: cython.Py_ssize_t = start
        taken: cython.Py_ssize_t
        number: cython.int = 0
        size = max(self.boxes[4 * i + 2] - self.boxes[4 * i], self.boxes[4 * i + 3] - self.boxes[4 * i + 1])
        smallest, largest = -1.0, 4.0
        while size > largest and largest < 1e30:
            number, smallest, largest = number + 1, largest, largest * 4
        while len(self.levels) <= number:
            self.levels.append(Level())
        level: Level = self.levels[number]
        left = top = 1e300
        right = bottom = widest = tallest = -1e300
        while i < self.count:
            width, height = (
                self.boxes[4 * i + 2] - self.boxes[4 * i],
                self.boxes[4 * i + 3] - self.boxes[4 * i + 1],
            )
            size = max(width, height)
            if (size > largest or size <= smallest) and i > start:
                break
            left, top = min(left, self.boxes[4 * i]), min(top, self.boxes[4 * i + 1])
            right, bottom = max(right, self.boxes[4 * i + 2]), max(bottom, self.boxes[4 * i + 3])
            widest, tallest = max(widest, width), max(tallest, height)
            i += 1
        for taken in range(start, i):
            self.cells[taken] = number
        # Stored straight, they would be packed into vectors and unpacked again on every turn of the loop.
        level.left, level.top = min(level.left, left), min(level.top, top)
        level.right, level.bottom = max(level.right, right), max(level.bottom, bottom)
        level.width, level.height = max(level.width, widest), max(level.height, tallest)
        level.count += i - start
        return i

    def search_level(self, level: Level, area: Area, first: cython.int, found: cython.int) -> cython.int:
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
        if across <= 0 or down <= 0:
            return found
        left &= level.column_mask
        if cython.compiled:
            for row in range(3):
                cell = level.first_cell + ((top + min(row, down - 1)) & level.row_mask) * level.columns
                prefetch(cython.address(self.binned_boxes[4 * self.starts[cell + left]]), 128)
                prefetch(cython.address(self.order[self.starts[cell + left]]), 64)
        for row in range(top, top + down):
            cell = level.first_cell + (row & level.row_mask) * level.columns
            stop = self.starts[cell + min(left + across, level.columns)]
            found = self._scan(max(self.starts[cell + left], first), stop, area, found)
            if left + across > level.columns:
                stop = self.starts[cell + left + across - level.columns]
                found = self._scan(max(self.starts[cell], first), stop, area, found)
        return found

    def _scan(
        self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t, area: Area, found: cython.int
    ) -> cython.int:
        i: cython.Py_ssize_t
        left, top, right, bottom = area.left, area.top, area.right, area.bottom
        # A branch on the run's length or on an overlap would be mispredicted half the time. So the first
        # three are tested even past the end of the run, and each is written whether it overlaps or not.
        if cython.compiled:
            first: cython.int = self._overlaps(start, left, top, right, bottom) & (start < stop)
            second: cython.int = self._overlaps(start + 1, left, top, right, bottom) & (start + 1 < stop)
            third: cython.int = self._overlaps(start + 2, left, top, right, bottom) & (start + 2 < stop)
            self.found[found], self.found[found + first], self.found[found + first + second] = (
                self.order[start],
                self.order[start + 1],
                self.order[start + 2],
            )
            found, start = found + first + second + third, start + 3
        for i in range(start, stop):
            self.found[found] = self.order[i]
            found += self._overlaps(i, left, top, right, bottom)
        return found

    def _overlaps(
        self, i: cython.Py_ssize_t, left: float, top: float, right: float, bottom: float
    ) -> cython.bint:
        across = max(self.binned_boxes[4 * i] - right, left - self.binned_boxes[4 * i + 2])
        down = max(self.binned_boxes[4 * i + 1] - bottom, top - self.binned_boxes[4 * i + 3])
        return max(across, down) <= 0

    def _scan_all(self, area: Area) -> cython.int:
        slot: cython.Py_ssize_t
        found: cython.int = 0
        left, top, right, bottom = area.left, area.top, area.right, area.bottom
        for slot in range(self.count):
            across = max(self.boxes[4 * slot] - right, left - self.boxes[4 * slot + 2])
            down = max(self.boxes[4 * slot + 1] - bottom, top - self.boxes[4 * slot + 3])
            if max(across, down) <= 0:
                self.found[found] = slot
                found += 1
        return found

# cython: infer_types=True
"""Finds the boxes that overlap another, whatever their sizes and however far apart they lie."""

from array import array

import cython

from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.indices import Indices

if not cython.compiled:
    from ecsgame.core.columns import grown

# Scanning this many boxes, or all of them this many times, is cheaper than sorting them into cells.
FEW = 8
# Cell numbers stop here, so that they fit an integer.
MOST_CELLS = 1e17
# The edges of a box that overlaps nothing.
NOWHERE = 1e300


class Level:
    """The boxes of one range of sizes, in cells by their top left corners.

    A cell is as big as the biggest of them. Where they lie thin the table of cells `wraps` round, so that
    distant boxes share cells instead of needing more. Neighbours in a row are neighbours in memory.
    """

    def __init__(self) -> None:
        self.count = self.first_cell = self.columns = self.rows = self.column_mask = self.row_mask = 0
        self.wraps = False
        self.left = self.top = self.right = self.bottom = self.width = self.height = 0.0
        self.per_x = self.per_y = 0.0
        self.clear()

    def clear(self) -> None:
        self.count = 0
        self.left = self.top = NOWHERE
        self.right = self.bottom = -NOWHERE
        self.width = self.height = 1.0

    def lay_out(self, first_cell: cython.int) -> cython.int:
        """Chooses the table, and returns the number of the cell after its last."""
        # Rounding must not put a box's corner beyond the margin that searches allow.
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

    def cell(self, x: float, y: float) -> cython.int:
        row, column = self.row(y) & self.row_mask, self.column(x) & self.column_mask
        return self.first_cell + row * self.columns + column

    def column(self, x: float) -> cython.longlong:
        return cython.cast(cython.longlong, min(max((x - self.left) * self.per_x, 0.0), MOST_CELLS))

    def row(self, y: float) -> cython.longlong:
        return cython.cast(cython.longlong, min(max((y - self.top) * self.per_y, 0.0), MOST_CELLS))

    def _fold(self, across: float, down: float) -> None:
        self.columns = self.rows = 1
        while self.columns * self.rows < 2 * self.count and (self.columns < across or self.rows < down):
            if self.columns < across and (self.columns <= self.rows or not self.rows < down):
                self.columns *= 2
            else:
                self.rows *= 2
        self.column_mask, self.row_mask = self.columns - 1, self.rows - 1


class Grid:
    """Entry `i` is `items[i]`, with its box at `boxes[4 * i:]`. A search leaves items in `found`.

    The first `ordered` entries are in order of cell, and `starts` tells where each cell's begin. Later ones
    are scanned, until that has cost as much as sorting would. A grid is either emptied and filled by `add`,
    or kept up to date by handles.
    """

    def __init__(self) -> None:
        self.count = self.ordered = self.removed = 0
        self.scanned: cython.longlong = 0
        self.levels: list[Level] = []
        self.used: list[Level] = []
        self.boxes = array("d", [0.0]) * 4
        self.spare_boxes = array("d", [0.0]) * 4
        self.items = array("i", [0])
        self.spare = array("i", [0])
        self.handles = array("i", [0])
        self.found = array("i", [0])
        # Scratch space, by entry. After sorting, `cells[order[i]]` is the cell of entry `i`.
        self.cells = array("i", [0])
        self.order = array("i", [0])
        self.starts = array("i", [0])
        self.entry_of_handle = Indices()
        self.free_handles = Indices()

    def clear(self) -> None:
        self.count = self.ordered = self.scanned = 0

    def add(self, item: cython.int, box: Aabb) -> None:
        if self.count + 1 == len(self.items):
            self._grow()
        self.items[self.count] = item
        self._put(self.count, box)
        self.count += 1

    def insert(self, item: cython.int, box: Aabb) -> cython.int:
        """Returns a handle, for `move` and `remove`."""
        if not self.free_handles.count:
            self.free_handles.append(self.entry_of_handle.count)
            self.entry_of_handle.append(0)
        if 2 * self.removed > self.count + FEW:
            self.sort()
        handle = self.free_handles.pop()
        self.add(item, box)
        self.handles[self.count - 1], self.entry_of_handle.items[handle] = handle, self.count - 1
        return handle

    def move(self, handle: cython.int, box: Aabb) -> None:
        entry = self.entry_of_handle.items[handle]
        if entry < self.ordered:
            item = self.items[entry]
            self.remove(handle)
            self.insert(item, box)  # which takes the handle that was freed last
        else:
            self._put(entry, box)

    def remove(self, handle: cython.int) -> None:
        entry = self.entry_of_handle.items[handle]
        self.boxes[4 * entry], self.boxes[4 * entry + 2], self.items[entry] = NOWHERE, -NOWHERE, -1
        self.free_handles.append(handle)
        self.removed += 1

    def get(self, entry: cython.Py_ssize_t, box: Aabb) -> None:
        box.left, box.top = self.boxes[4 * entry], self.boxes[4 * entry + 1]
        box.right, box.bottom = self.boxes[4 * entry + 2], self.boxes[4 * entry + 3]

    def search(self, box: Aabb) -> cython.int:
        """How many items overlap the box."""
        found: cython.int = 0
        self.expect(1)
        self.scanned += self.count - self.ordered
        if self.ordered:
            for i in range(len(self.used)):
                found = self.search_level(self.used[i], box, 0, found)
        return self._scan(self.ordered, self.count, box, found)

    def expect(self, searches: cython.longlong) -> None:
        """Sorts the entries if that many more searches would repay it."""
        loose = self.count - self.ordered
        if loose > FEW and self.scanned + searches * loose > FEW * self.count:
            self.sort()

    def search_level(self, level: Level, box: Aabb, first: cython.int, found: cython.int) -> cython.int:
        """Adds to the `found` items those of one level, from entry `first` on."""
        if box.left > level.right or box.right < level.left:
            return found
        if box.top > level.bottom or box.bottom < level.top:
            return found
        left, top = level.column(box.left - level.width), level.row(box.top - level.height)
        across = min(level.column(min(box.right, level.right)) - left + 1, level.columns)
        down = min(level.row(min(box.bottom, level.bottom)) - top + 1, level.rows)
        left &= level.column_mask
        for row in range(top, top + down if across > 0 else top):
            cell = level.first_cell + (row & level.row_mask) * level.columns
            stop = self.starts[cell + min(left + across, level.columns)]
            found = self._scan(max(self.starts[cell + left], first), stop, box, found)
            if left + across > level.columns:
                stop = self.starts[cell + left + across - level.columns]
                found = self._scan(max(self.starts[cell], first), stop, box, found)
        return found

    def sort(self) -> None:
        """A counting sort of the entries, by level and cell."""
        total: cython.int = 0
        if self.removed:
            self._drop_removed()
        count: cython.Py_ssize_t = self.count
        cells = self._sort_into_levels()
        if len(self.starts) <= cells:
            self.starts = array("i", [0]) * (2 * cells + 1)
        for i in range(cells + 1):
            self.starts[i] = 0
        if count:
            self._find_cells()
        # `found` holds each one's rank in its cell.
        for i in range(count):
            cell = self.cells[i]
            self.found[i] = rank = self.starts[cell + 1]
            self.starts[cell + 1] = rank + 1
        for i in range(cells + 1):
            total += self.starts[i]
            self.starts[i] = total
        for i in range(count):
            self.order[self.found[i] + self.starts[self.cells[i]]] = i
        self._rearrange()
        self.ordered, self.scanned = self.count, 0

    def _put(self, entry: cython.Py_ssize_t, box: Aabb) -> None:
        self.boxes[4 * entry], self.boxes[4 * entry + 1] = box.left, box.top
        self.boxes[4 * entry + 2], self.boxes[4 * entry + 3] = box.right, box.bottom

    def _grow(self) -> None:
        size = len(self.items) * 3 // 2 + FEW
        self.boxes, self.spare_boxes = grown("d", self.boxes, 4 * size), array("d", [0.0]) * (4 * size)
        self.items, self.handles = grown("i", self.items, size), grown("i", self.handles, size)
        self.spare, self.found, self.cells, self.order = [array("i", [0]) * size for _ in range(4)]

    def _drop_removed(self) -> None:
        kept: cython.Py_ssize_t = 0
        for i in range(self.count):
            if self.items[i] >= 0:
                self.items[kept], self.handles[kept] = self.items[i], self.handles[i]
                for edge in range(4):
                    self.boxes[4 * kept + edge] = self.boxes[4 * i + edge]
                kept += 1
        self.count, self.removed = kept, 0

    def _rearrange(self) -> None:
        """Puts the entries in their `order`."""
        i: cython.Py_ssize_t
        count: cython.Py_ssize_t = self.count
        for to in range(count):
            i = self.order[to]
            left, top = self.boxes[4 * i], self.boxes[4 * i + 1]
            right, bottom = self.boxes[4 * i + 2], self.boxes[4 * i + 3]
            self.spare_boxes[4 * to], self.spare_boxes[4 * to + 1] = left, top
            self.spare_boxes[4 * to + 2], self.spare_boxes[4 * to + 3] = right, bottom
            self.spare[to] = self.items[i]
        self.boxes, self.spare_boxes = self.spare_boxes, self.boxes
        self.items, self.spare = self.spare, self.items
        if self.entry_of_handle.count:
            for to in range(count):
                self.spare[to] = self.handles[self.order[to]]
                self.entry_of_handle.items[self.spare[to]] = to
            self.handles, self.spare = self.spare, self.handles

    def _find_cells(self) -> None:
        """Replaces each entry's level, in `cells`, by its cell."""
        level: Level = self.used[0]
        count: cython.Py_ssize_t = self.count
        if len(self.used) == 1 and not level.wraps:
            # The same as `Level.cell`, where none can fall outside the table, in a loop that vectorises.
            left, top, per_x, per_y, columns = level.left, level.top, level.per_x, level.per_y, level.columns
            for i in range(count):
                row = cython.cast(cython.int, (self.boxes[4 * i + 1] - top) * per_y)
                self.cells[i] = row * columns + cython.cast(cython.int, (self.boxes[4 * i] - left) * per_x)
        else:
            for i in range(count):
                level = self.levels[self.cells[i]]
                self.cells[i] = level.cell(self.boxes[4 * i], self.boxes[4 * i + 1])

    def _sort_into_levels(self) -> cython.int:
        """Notes each entry's level in `cells`, and returns how many cells the levels need."""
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
        """Gives a level the entry at `start` and those like it that follow, which is usually all."""
        i: cython.Py_ssize_t = start
        number: cython.int = 0
        size = max(self.boxes[4 * i + 2] - self.boxes[4 * i], self.boxes[4 * i + 3] - self.boxes[4 * i + 1])
        smallest, largest = -1.0, 4.0
        while size > largest and largest < 1e30:
            number, smallest, largest = number + 1, largest, largest * 4
        while len(self.levels) <= number:
            self.levels.append(Level())
        level: Level = self.levels[number]
        left = top = NOWHERE
        right = bottom = widest = tallest = -NOWHERE
        while i < self.count:
            width = self.boxes[4 * i + 2] - self.boxes[4 * i]
            height = self.boxes[4 * i + 3] - self.boxes[4 * i + 1]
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

    def _scan(
        self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t, box: Aabb, found: cython.int
    ) -> cython.int:
        left, top, right, bottom = box.left, box.top, box.right, box.bottom
        # Each is written whether it overlaps or not, as a branch would be mispredicted half the time.
        for i in range(start, stop):
            across = max(self.boxes[4 * i] - right, left - self.boxes[4 * i + 2])
            down = max(self.boxes[4 * i + 1] - bottom, top - self.boxes[4 * i + 3])
            self.found[found] = self.items[i]
            found += max(across, down) <= 0
        return found

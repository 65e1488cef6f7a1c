# cython: infer_types=True
"""Lists the items of grids whose boxes overlap."""

from array import array

import cython

from ecsgame.errors import EcsGameError
from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.grid import Grid, Level

if not cython.compiled:
    from ecsgame.core.columns import grown

# In one stage. Each pair may become a contact, of about 300 bytes.
MOST_PAIRS = 2_097_152
# Candidates that are listed before any is tested.
BULK = 1024


class Pairs:
    """Pair `i` is the two items at `items[2 * i:]`. They are in no particular order."""

    def __init__(self) -> None:
        self.items = array("i", [0]) * 64
        self.count: cython.Py_ssize_t = 0
        self.box = Aabb()

    def add_among(self, grid: Grid) -> None:
        level: Level
        if grid.count > 1:
            grid.sort()
            for number, level in enumerate(grid.used):
                if not level.wraps:
                    self._add_by_cell(grid, level)
                for other in grid.used[number if level.wraps else number + 1 :]:
                    self._add_by_searching(grid, level, other)
            self._refuse_too_many()

    def add_across(self, first: Grid, second: Grid) -> None:
        few: Grid = first if first.count <= second.count else second
        many: Grid = second if first.count <= second.count else first
        many.expect(few.count)
        for entry in range(few.count):
            few.get(entry, self.box)
            if few.items[entry] >= 0:
                self._add_found(few.items[entry], many, many.search(self.box))
        self._refuse_too_many()

    def drop_marked(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> None:
        """Ends the pairs with those from `start` to `stop` whose first item is not -1.

        Testing and dropping in one loop is slower, since many processors hold back every read until they
        know where each earlier write will go.
        """
        kept: cython.Py_ssize_t = start
        for at in range(start, stop):
            first = self.items[2 * at]
            self.items[2 * kept], self.items[2 * kept + 1] = first, self.items[2 * at + 1]
            kept += first >= 0
        self.count = kept

    def _add_found(self, item: cython.int, grid: Grid, found: cython.int) -> None:
        if 2 * (self.count + found) > len(self.items):
            self._make_room(found)
        for i in range(found):
            self.items[2 * (self.count + i)], self.items[2 * (self.count + i) + 1] = item, grid.found[i]
        self.count += found

    def _add_by_searching(self, grid: Grid, level: Level, other: Level) -> None:
        """Pairs a level's entries with those after them in `other`, which is that level or a coarser."""
        first = grid.starts[level.first_cell]
        for entry in range(first, first + level.count):
            grid.get(entry, self.box)
            self._add_found(grid.items[entry], grid, grid.search_level(other, self.box, entry + 1, 0))

    def _add_by_cell(self, grid: Grid, level: Level) -> None:
        """In a level that does not wrap, pairs each entry with those to its right and below it.

        Candidates are listed after the pairs and then tested in bulk, which takes no branch that is hard to
        predict.
        """
        listed, columns, first = self.count, level.columns, grid.starts[level.first_cell]
        for entry in range(first, first + level.count):
            cell = grid.cells[grid.order[entry]]
            first_below = grid.starts[cell + columns - 1]
            beside, below = grid.starts[cell + 2] - (entry + 1), grid.starts[cell + columns + 2] - first_below
            if 2 * (listed + beside + below + 4) > len(self.items) or listed - self.count > BULK:
                self._keep_overlapping(grid, listed)
                self._make_room(beside + below + BULK)
                listed = self.count
            self._list_run(listed, entry, entry + 1, beside)
            self._list_run(listed + beside, entry, first_below, below)
            listed += beside + below
        self._keep_overlapping(grid, listed)

    def _list_run(
        self, at: cython.Py_ssize_t, entry: cython.int, start: cython.int, length: cython.int
    ) -> None:
        """Few runs are longer than four, so that many are written whatever the length."""
        j: cython.int
        for j in range(4):
            self.items[2 * (at + j)], self.items[2 * (at + j) + 1] = entry, start + j
        for j in range(4, length):
            self.items[2 * (at + j)], self.items[2 * (at + j) + 1] = entry, start + j

    def _keep_overlapping(self, grid: Grid, listed: cython.Py_ssize_t) -> None:
        """Turns the candidates, which are entries, into pairs of items."""
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        first = self.count
        for at in range(first, listed):
            i, j = self.items[2 * at], self.items[2 * at + 1]
            across = max(grid.boxes[4 * i] - grid.boxes[4 * j + 2], grid.boxes[4 * j] - grid.boxes[4 * i + 2])
            down = max(
                grid.boxes[4 * i + 1] - grid.boxes[4 * j + 3], grid.boxes[4 * j + 1] - grid.boxes[4 * i + 3]
            )
            apart: cython.int = max(across, down) > 0
            self.items[2 * at] = i | -apart
        self.drop_marked(first, listed)
        for at in range(2 * first, 2 * self.count):
            self.items[at] = grid.items[self.items[at]]

    def _make_room(self, more: cython.Py_ssize_t) -> None:
        self._refuse_too_many()
        if len(self.items) < 2 * (self.count + more):
            self.items = grown("i", self.items, 2 * (min(2 * self.count, MOST_PAIRS) + more))

    def _refuse_too_many(self) -> None:
        if self.count > MOST_PAIRS:
            raise EcsGameError(
                f"the colliders are past the limit of {MOST_PAIRS:,} overlapping pairs. "
                "Spread them out, or look for something that spawns without end."
            )

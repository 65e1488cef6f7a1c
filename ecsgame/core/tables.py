"""The entities that have certain components, as columns that are kept up to date entity by entity."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

import cython

from ecsgame.core.columns import grown
from ecsgame.core.motion import Numbers, Position, Rotation, Velocity

Components = dict[type[Any], Any]

HANDLES = (Position, Velocity, Rotation)

# Up to this many older entities are slipped into place one by one; more are cheaper to merge at once.
MOST_INSERTIONS = 64


class Table:
    """Rows in ascending entity id, with a column for each required and then each optional type.

    A missing optional component is None, and a row whose first column is None is vacant. Columns never
    shrink in place, so a loop may keep reading those that it fetched. `changes` rises with every change
    of membership, and `moves` whenever rows get new numbers.

    Last come the columns of `sparse` types. These are optional too, but each is an empty list until a row
    has one. Required or optional types after the first have no column if they are `unlisted`.

    A table of Position, Velocity or Rotation has `slots`: where each row's numbers are in the world's
    Columns, or -1 if it is vacant or has none of them. It is longer than the table.

    A `packed` table has a single column of `(entity, components)` pairs, ready for Python loops.
    """

    def __init__(
        self,
        entities: dict[int, Components],
        required: tuple[type[Any], ...],
        optional: tuple[type[Any], ...],
        without: tuple[type[Any], ...],
        sparse: tuple[type[Any], ...],
        unlisted: tuple[type[Any], ...],
        packed: bool,
    ) -> None:
        self.entities = entities
        self.required = required
        self.optional = optional
        self.without = without
        listed = required[:1] + tuple([it for it in required[1:] + optional + sparse if it not in unlisted])
        self.types = listed + unlisted
        self.packed = packed
        self.handles = tuple([kind for kind in self.types if kind in HANDLES and not packed])
        self.ids: list[int] = []
        self.columns: list[list[Any]] = [[] for _ in range(1 if packed else len(listed))]
        self.late: set[int] = set()
        #: Set this to a list to have each entity whose row may have changed added to it.
        self.journal: list[int] | None = None
        self.vacant = 0
        self.changes = 0
        self.moves = 0
        self.fill([])

    def __len__(self) -> int:
        return len(self.ids) - self.vacant + len(self.late)

    def accepts(self, components: Components) -> bool:
        for kind in self.required:
            if kind not in components:
                return False
        for kind in self.without:  # noqa: SIM110 - compiled methods cannot hold generators
            if kind in components:
                return False
        return True

    def cell(self, column: cython.Py_ssize_t, entity: Any, components: Components) -> Any:
        if self.packed:
            return (entity, tuple([components[kind] for kind in self.types]))
        return components.get(self.types[column])

    def append(self, entity: Any, components: Components) -> None:
        """Adds an entity that is newer than every other."""
        column: cython.Py_ssize_t
        cells: list[Any]
        self.ids.append(entity)
        for column in range(len(self.columns)):
            cells, cell = self.columns[column], self.cell(column, entity, components)
            if cells or _begin_column(self, column, cell, len(self.ids) - 1):
                cells.append(cell)
        self._set_slot(len(self.ids) - 1, components)
        self._changed(entity)

    def update(self, entity: Any, components: Components) -> None:
        """Follows an entity that gained, lost or replaced a component."""
        column: cython.Py_ssize_t
        if not self.accepts(components):
            self.vacate(entity)
            return
        row = self.row_of(entity)
        if row >= 0:
            if self.columns[0][row] is None:
                self.vacant -= 1
            for column in range(len(self.columns)):
                cells, cell = self.columns[column], self.cell(column, entity, components)
                if cells or _begin_column(self, column, cell, len(self.ids)):
                    cells[row] = cell
            self._clear_slot(row)
            self._set_slot(row, components)
        else:
            self.late.add(entity)
        self._changed(entity)

    def vacate(self, entity: Any) -> None:
        cells: list[Any] = self.columns[0]
        row = self.row_of(entity)
        if row >= 0 and cells[row] is not None:
            for cells in self.columns:
                if cells:
                    cells[row] = None
            self._clear_slot(row)
            self.vacant += 1
            self._changed(entity)
        elif entity in self.late:
            self.late.remove(entity)
            self._changed(entity)

    def row_of(self, entity: Any) -> cython.Py_ssize_t:
        """The entity's row, which may be vacant, or -1."""
        handle: Numbers | None
        row: cython.Py_ssize_t
        if self.indexed and entity in self.entities:
            # In a long table, a search waits for memory at most of its steps.
            handle = self.entities[entity].get(self.handles[0])
            row = -1 if handle is None or handle._slot >= len(self.rows) else self.rows[handle._slot]
            if row >= 0 and self.ids[row] == entity:
                return row
        row = bisect_left(self.ids, entity)
        return row if row < len(self.ids) and self.ids[row] == entity else -1

    def settle(self) -> None:
        """Gives rows to older entities that have joined. Call it before reading the columns."""
        column: cython.Py_ssize_t
        row: cython.Py_ssize_t
        if not self.late:
            return
        self.indexed = False
        if len(self.late) > MOST_INSERTIONS:
            self.compact()
            self.fill([*self.ids, *self.late])
            return
        for entity in self.late:
            row = bisect_left(self.ids, entity)
            self.ids.insert(row, entity)
            for column in range(len(self.columns)):
                cells, cell = self.columns[column], self.cell(column, entity, self.entities[entity])
                if cells or _begin_column(self, column, cell, len(self.ids) - 1):
                    cells.insert(row, cell)
            if self.handles:
                last = len(self.ids) - 1
                self._set_slot(last, self.entities[entity])
                slots = memoryview(self.slots)
                slots[row + 1 : last + 1] = slots[row:last]
                self._set_slot(row, self.entities[entity])
        self.late.clear()
        self._moved()

    def index_slots(self) -> None:
        """Settles, and makes `rows` ready: each slot's row, or -1. It may be shorter or longer than a column.

        With it, a loop can run straight along the columns, which the compiler vectorises.
        """
        row: cython.Py_ssize_t
        self.settle()
        if not self.indexed:
            self.rows = array("i", [-1])
            self.indexed = True
            for row in range(len(self.ids)):
                self._index(row)

    def compact(self) -> None:
        """Drops the vacant rows."""
        row: cython.Py_ssize_t
        kept: cython.Py_ssize_t = 0
        first: list[Any] = self.columns[0]
        if self.handles:
            for row in range(len(first)):
                if first[row] is not None:
                    self.slots[kept] = self.slots[row]
                    kept += 1
        self.ids = _occupied(self.ids, first)
        self.columns = [_occupied(cells, first) if cells else [] for cells in self.columns]
        self.vacant = 0
        self._moved()

    def fill(self, candidates: Iterable[int]) -> None:
        """Starts again from those of `candidates` that belong here."""
        if self.journal is not None:
            self.journal += self.ids
        self.indexed = False
        self.ids = []
        self.slots = array("i", [-1]) * 8
        self.columns = [[] for _ in self.columns]
        for entity in sorted(candidates):
            components = self.entities[entity]
            if self.accepts(components):
                self.append(entity, components)
        self.late.clear()
        self.vacant = 0
        self._moved()

    def _set_slot(self, row: cython.Py_ssize_t, components: Components) -> cython.int:
        handle: Numbers | None
        if self.handles:
            if row >= len(self.slots):
                self.slots = grown("i", self.slots, row + row // 4)
            self.slots[row] = -1
            for kind in self.handles:
                handle = components.get(kind)
                if handle is not None:
                    self.slots[row] = handle._slot
                    break
            self._index(row)
        return 0

    def _clear_slot(self, row: cython.Py_ssize_t) -> cython.int:
        if self.handles and self.slots[row] >= 0:
            if self.indexed:
                self.rows[self.slots[row]] = -1
            self.slots[row] = -1
        return 0

    def _index(self, row: cython.Py_ssize_t) -> cython.int:
        slot: cython.Py_ssize_t = self.slots[row]
        if self.indexed and slot >= 0:
            if slot >= len(self.rows):
                rows = array("i", [-1]) * (slot + slot // 4 + 1)
                memoryview(rows)[: len(self.rows)] = memoryview(self.rows)
                self.rows = rows
            self.rows[slot] = row
        return 0

    def _changed(self, entity: Any) -> None:
        self.changes += 1
        if self.journal is not None:
            self.journal.append(entity)

    def _moved(self) -> None:
        self.changes += 1
        self.moves += 1
        self.indexed = False


@cython.cfunc
def _begin_column(table: Table, column: cython.Py_ssize_t, cell: Any, rows: cython.Py_ssize_t) -> cython.bint:
    """Says whether an empty column must hold `cell`, and if so gives it the `rows` that it lacks."""
    sparse: cython.Py_ssize_t = len(table.types) - len(table.required) - len(table.optional)
    if cell is None and column >= len(table.columns) - sparse:
        return False
    table.columns[column] += [None] * rows
    return True


def _occupied(cells: list[Any], first: list[Any]) -> list[Any]:
    return [cells[row] for row in range(len(first)) if first[row] is not None]

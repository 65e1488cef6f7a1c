"""Looping over a Table from Python, while entities come and go."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

import cython

from ecsgame.core.store import Store
from ecsgame.core.tables import Table

Parts = TypeVar("Parts")


class Cursor:
    """Skips what is despawned and stops short of what is spawned once the loop has begun."""

    def __init__(self, table: Table, newest: int) -> None:
        table.settle()
        self.table = table
        self.newest = newest
        self.visited: Any = None
        self.find_place()

    def find_place(self) -> None:
        self.rows = self.table.columns[0]
        self.moves = self.table.moves
        self.row = 0 if self.visited is None else bisect_right(self.table.ids, self.visited[0])
        self.end = len(self.table.ids)
        if self.end and self.table.ids[self.end - 1] > self.newest:
            self.end = bisect_right(self.table.ids, self.newest)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        if self.moves != self.table.moves:
            self.find_place()
        while self.row < self.end:
            row: cython.Py_ssize_t = self.row
            self.row = row + 1
            if self.rows[row] is not None:
                self.visited = self.rows[row]
                return self.visited
        raise StopIteration


class Query(Generic[Parts]):
    """The `(entity, components)` pairs that match, in ascending entity id. It stays up to date."""

    def __init__(self, store: Store, required: Any, without: Any) -> None:
        self._store = store
        self._table = store.table(required, (), without, True)

    def __iter__(self) -> Iterator[tuple[int, Parts]]:
        store: Store = self._store
        table: Table = self._table
        store.sync()
        return Cursor(table, store.context.ids.last) if table else iter(())

    def __len__(self) -> int:
        self._store.sync()
        return len(self._table)

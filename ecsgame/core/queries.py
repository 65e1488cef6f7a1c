"""Looping over a Table from Python, while entities come and go."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import cython

from ecsgame.core.store import Store
from ecsgame.core.tables import Table

Parts = TypeVar("Parts")


class Cursor:
    """Skips what is despawned and stops short of what is spawned once the loop has begun."""

    def start(self, table: Table, newest: Any) -> None:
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


class Rows:
    """What a Query does, kept apart because a generic class cannot be an extension type."""

    def __init__(self, store: Store, required: Any, without: Any) -> None:
        self._store = store
        self._table = store.table(required, (), without, True)

    def __iter__(self) -> Any:
        self._store.sync()
        cursor: Cursor = Cursor.__new__(Cursor)
        cursor.start(self._table, self._store.context.ids.last)
        return cursor

    def __len__(self) -> int:
        self._store.sync()
        return len(self._table)


class Query(Rows, Generic[Parts]):
    """The `(entity, components)` pairs that match, in ascending entity id. It stays up to date."""

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[tuple[int, Parts]]: ...

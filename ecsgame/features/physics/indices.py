# cython: infer_types=True
"""A list of row numbers that compiled loops read at no cost."""

from array import array

import cython

if not cython.compiled:
    from ecsgame.core.columns import grown


class Indices:
    """The numbers are `items[:count]`."""

    def __init__(self) -> None:
        self.items = array("i", [0]) * 8
        self.count = 0

    def append(self, number: cython.int) -> None:
        if self.count == len(self.items):
            self.reserve(self.count + 1)
        self.items[self.count] = number
        self.count += 1

    def pop(self) -> cython.int:
        self.count -= 1
        return self.items[self.count]

    def reserve(self, size: cython.Py_ssize_t) -> None:
        """Makes room for `size` items. New ones are 0."""
        if size > len(self.items):
            self.items = grown("i", self.items, 2 * size)

    def root(self, index: cython.int) -> cython.int:
        """Where each item is the parent of its place, as in a union-find forest. It halves the path."""
        while self.items[index] != index:
            self.items[index] = self.items[self.items[index]]
            index = self.items[index]
        return index

    def to_list(self) -> list[int]:
        return [self.items[i] for i in range(self.count)]

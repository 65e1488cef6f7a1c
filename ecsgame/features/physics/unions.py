"""Finds which bodies are joined, directly or through others."""

from array import array

import cython


class Unions:
    """Disjoint sets of numbers. The root of a set is its lowest."""

    def __init__(self) -> None:
        self.parents = array("i", [0])

    def reset(self, count: cython.Py_ssize_t) -> cython.int:
        """Puts each number below `count` in a set of its own."""
        number: cython.int
        if len(self.parents) < count:
            self.parents = array("i", [0]) * (2 * count)
        for number in range(count):
            self.parents[number] = number
        return 0

    def root(self, number: cython.int) -> cython.int:
        while self.parents[number] != number:
            self.parents[number] = self.parents[self.parents[number]]
            number = self.parents[number]
        return number

    def join(self, first: cython.int, second: cython.int) -> None:
        first, second = self.root(first), self.root(second)
        self.parents[max(first, second)] = min(first, second)

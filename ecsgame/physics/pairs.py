"""Candidate pairs, as numbers."""

from array import array

import cython


class Pairs:
    """Pair `i` is the two slots at `slots[2 * i:]`."""

    def __init__(self) -> None:
        self.slots = array("i", [0]) * 64
        self.count = 0

    def add(self, first: cython.int, second: cython.int) -> cython.int:
        if 2 * self.count == len(self.slots):
            self.slots = array("i", bytes(self.slots) * 2)
        self.slots[2 * self.count], self.slots[2 * self.count + 1] = first, second
        self.count += 1
        return 0

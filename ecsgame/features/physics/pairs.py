"""Candidate pairs, as numbers."""

from array import array

import cython

from ecsgame.errors import EcsGameError

# Between two groups. Each pair may become a contact, of about 300 bytes.
MOST_PAIRS = 2_097_152


class Pairs:
    """Pair `i` is the two slots at `slots[2 * i:]`."""

    def __init__(self) -> None:
        self.slots = array("i", [0]) * 64
        self.count = 0

    def add(self, first: cython.int, second: cython.int) -> cython.int:
        if 2 * self.count == len(self.slots):
            self.make_room(1)
        self.slots[2 * self.count], self.slots[2 * self.count + 1] = first, second
        self.count += 1
        return 0

    def drop_marked(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> None:
        """Ends the pairs with those from `start` to `stop` whose first slot is not -1.

        Testing and dropping in one loop is slower, since many processors hold back every read until they
        know where each earlier write will go.
        """
        i: cython.Py_ssize_t
        kept: cython.Py_ssize_t = start
        for i in range(start, stop):
            first: cython.int = self.slots[2 * i]
            self.slots[2 * kept], self.slots[2 * kept + 1] = first, self.slots[2 * i + 1]
            kept += first >= 0
        self.count = kept

    def refuse_too_many(self) -> cython.int:
        """Call it once the pairs are all there, since the room may run a little past the limit."""
        if self.count > MOST_PAIRS:
            raise EcsGameError(
                f"the colliders are past the limit of {MOST_PAIRS:,} overlapping pairs. "
                "Spread them out, or look for something that spawns without end."
            )
        return 0

    def make_room(self, more: cython.Py_ssize_t) -> cython.int:
        self.refuse_too_many()
        if len(self.slots) < 2 * (self.count + more):
            room = min(2 * self.count, MOST_PAIRS) + more
            self.slots = array("i", bytes(self.slots).ljust(8 * room, b"\0"))
        return 0

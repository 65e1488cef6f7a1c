"""Divides the solver's links into portions that share no motion, so that each can be solved in the cache."""

from array import array
from typing import Any

import cython

from ecsgame.features.physics.link import Link
from ecsgame.features.physics.unions import Unions

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]

# Links, which take about 400 bytes each in a batch. Fewer than this gain nothing from being divided.
FEW_LINKS = 4096
# Small heaps share a portion until it has this many links, so that its batches are full.
FULL_PORTION = 1024


class Portions:
    """A heap is never split, and its links keep their order, so dividing changes no result.

    `slots` holds the two slots of each link, and `sizes` the number of links under each heap's root.
    """

    def __init__(self) -> None:
        self.links: list[Any] = []
        self.slots = array("i", [0])
        self.sizes = array("i", [0])
        self.heaps = Unions()

    def reset(self, most: cython.Py_ssize_t) -> cython.int:
        self.links = []
        if len(self.slots) < 2 * most:
            self.slots = array("i", [0]) * (4 * most)
        return 0

    def add(self, link: Link) -> cython.int:
        """Its motions must have their slots. Slot 0 stands still, so it joins nothing."""
        a: cython.int = link.a.motion.slot
        b: cython.int = link.b.motion.slot
        self.slots[2 * len(self.links)], self.slots[2 * len(self.links) + 1] = a or b, b or a
        self.links.append(link)
        return 0

    def divide(self, slot_count: cython.Py_ssize_t) -> list[Any]:
        i: cython.Py_ssize_t
        if len(self.links) < FEW_LINKS:
            return [self.links]
        self.heaps.reset(slot_count)
        for i in range(len(self.links)):
            self.heaps.join(self.slots[2 * i], self.slots[2 * i + 1])
        self.sizes = array("i", [0]) * slot_count
        for i in range(len(self.links)):
            self.sizes[self.heaps.root(self.slots[2 * i])] += 1
        portions: list[Any] = []
        by_root: list[Any] = [None] * slot_count
        room: cython.Py_ssize_t = 0
        for i in range(len(self.links)):
            root: cython.int = self.heaps.root(self.slots[2 * i])
            if by_root[root] is None:
                if room <= 0:
                    portions.append([])
                    room = FULL_PORTION
                by_root[root] = portions[len(portions) - 1]
                room -= self.sizes[root]
            cast(list, by_root[root]).append(self.links[i])
        return portions

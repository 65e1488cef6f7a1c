"""The arrays in which a world keeps its entities' places, speeds and angles."""

from array import array
from typing import Any

import cython

# The bits of `has` and `marks`. Compiled, they are the constants of the .pxd.
if not cython.compiled:
    POSITION = 1
    VELOCITY = 2
    ROTATION = 4
    COLLIDER = 8
    BODY = 16
    # Only a mark: the movement system has applied the entity's own speed.
    MOVED = 32
    PHYSICAL = COLLIDER | BODY


@cython.no_gc
@cython.cclass
class Columns:
    """Each array is indexed by slot. An entity keeps one slot, and no result may depend on which.

    `entity` is 0 in a free slot. `has` says which components the entity has, and the numbers of one that it
    lacks are 0. Spawning, adding or restoring may replace the arrays with longer ones.

    For entities with a Collider or a Body, `marks` says which components may have changed since
    `clear_marks`, and `marked` lists each such slot once. Physics reads these instead of polling.
    """

    def __init__(self, store: Any) -> None:
        """`store` is a weak reference, as components hold their columns and must not keep a world alive."""
        self.store = store
        self.size = self.capacity = self.marked_count = 0
        self.free: list[int] = []
        none = array("d", [0.0])
        self.x = self.y = self.velocity_x = self.velocity_y = self.angle = self.spin = none
        self.entity = array("q", [0])
        self.has = self.marks = array("B", [0])
        self.marked = array("i", [0])
        self.reserve(16)

    def allocate(self, entity: cython.longlong) -> cython.Py_ssize_t:
        slot: cython.Py_ssize_t = self.size
        if self.free:
            slot = self.free.pop()
        else:
            if slot == self.capacity:
                self.reserve(slot + slot // 4)
            self.size += 1
        self.entity[slot] = entity
        return slot

    def release(self, slot: cython.Py_ssize_t) -> cython.int:
        self.entity[slot] = 0
        self.free.append(slot)
        return 0

    def clear(self) -> cython.int:
        """Numbers slots from 0 again, once all have been released."""
        self.clear_marks()
        self.size, self.free = 0, []
        return 0

    def reserve(self, capacity: cython.Py_ssize_t) -> cython.int:
        if capacity > self.capacity:
            self.x = grown("d", self.x, capacity)
            self.y = grown("d", self.y, capacity)
            self.velocity_x = grown("d", self.velocity_x, capacity)
            self.velocity_y = grown("d", self.velocity_y, capacity)
            self.angle = grown("d", self.angle, capacity)
            self.spin = grown("d", self.spin, capacity)
            self.entity = grown("q", self.entity, capacity)
            self.has = grown("B", self.has, capacity)
            self.marks = grown("B", self.marks, capacity)
            self.marked = grown("i", self.marked, capacity)
            self.capacity = capacity
        return 0

    def first(self, slot: cython.Py_ssize_t, kind: cython.int) -> float:
        """The first field of the POSITION, VELOCITY or ROTATION in a slot."""
        if kind == POSITION:
            return self.x[slot]
        return self.velocity_x[slot] if kind == VELOCITY else self.angle[slot]

    def second(self, slot: cython.Py_ssize_t, kind: cython.int) -> float:
        if kind == POSITION:
            return self.y[slot]
        return self.velocity_y[slot] if kind == VELOCITY else self.spin[slot]

    def put(self, slot: cython.Py_ssize_t, kind: cython.int, first: float, second: float) -> cython.void:
        if kind == POSITION:
            self.x[slot], self.y[slot] = first, second
        elif kind == VELOCITY:
            self.velocity_x[slot], self.velocity_y[slot] = first, second
        else:
            self.angle[slot], self.spin[slot] = first, second
        self.mark(slot, kind)

    def mark(self, slot: cython.Py_ssize_t, bits: cython.int) -> cython.void:
        if self.has[slot] & PHYSICAL:
            if not self.marks[slot]:
                self.marked[self.marked_count] = slot
                self.marked_count += 1
            self.marks[slot] |= bits

    def clear_marks(self) -> cython.void:
        i: cython.Py_ssize_t
        for i in range(self.marked_count):
            self.marks[self.marked[i]] = 0
        self.marked_count = 0


def grown(typecode: str, numbers: Any, length: cython.Py_ssize_t) -> Any:
    """A longer copy, padded with zeros. An array cannot grow while compiled code has a view of it."""
    longer = array(typecode, [0]) * length
    memoryview(longer)[: len(numbers)] = memoryview(numbers)
    return longer

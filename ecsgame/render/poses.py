"""Where entities are shown: between where they were a tick ago and where they are."""

from array import array
from math import nan
from typing import Any

import cython

from ecsgame.core.motion import Rotation

if not cython.compiled:
    from math import fabs, floor

    from ecsgame.core.columns import POSITION, Columns


class Poses:
    """Shows a world `lag` of a tick ago. A move beyond `jump` is a teleport, and is shown at once.

    The first `size` slots of the world's columns are kept as they were, with NaN for the x of no Position.
    Angles are all 0, and are not kept, until the world has had a Rotation.
    """

    kept_x: Any
    kept_y: Any
    kept_angle: Any
    kept_entity: Any

    def __init__(self, world: Any) -> None:
        self.store = world._store
        self.columns: Columns = world._store.columns
        self.size = self.capacity = 0
        self.has_angles = False
        self.lag = self.jump = 0.0
        self.x = self.y = self.angle = 0.0

    def remember(self) -> Any:
        """Keeps the poses as they are before a tick."""
        slot: cython.Py_ssize_t
        unknown: float = nan
        self.store.sync()
        size: cython.Py_ssize_t = self.columns.size
        self.size = size
        has_angles: cython.bint = Rotation in self.store.kinds
        if size > self.capacity or has_angles != self.has_angles:
            self.has_angles = has_angles
            self.capacity = size + size // 16 + 64
            self.kept_x, self.kept_y = [array("d", [0.0]) * self.capacity for _ in range(2)]
            self.kept_angle = array("d", [0.0]) * (self.capacity if has_angles else 1)
            self.kept_entity = array("q", [0]) * self.capacity
        if size:
            has, x, kept_x = self.columns.has, self.columns.x, self.kept_x
            for slot in range(size):
                now: float = x[slot]
                kept_x[slot] = now if has[slot] & POSITION else unknown
            self.kept_y[:size] = self.columns.y[:size]
            if has_angles:
                self.kept_angle[:size] = self.columns.angle[:size]
            self.kept_entity[:size] = self.columns.entity[:size]

    def find(self, slot: cython.Py_ssize_t) -> None:
        """Sets `x`, `y` and `angle`. A slot of -1 is at the origin."""
        if slot < 0:
            self.x = self.y = self.angle = 0.0
            return
        self.x, self.y, self.angle = self.columns.x[slot], self.columns.y[slot], self.columns.angle[slot]
        if self.lag != 0.0 and slot < self.size and self.kept_entity[slot] == self.columns.entity[slot]:
            across: float = self.x - self.kept_x[slot]
            down: float = self.y - self.kept_y[slot]
            if fabs(across) <= self.jump and fabs(down) <= self.jump:
                self.x -= across * self.lag
                self.y -= down * self.lag
                before: float = self.kept_angle[slot] if self.has_angles else 0.0
                self.angle -= short_way(self.angle - before) * self.lag

    def of(self, entity: Any) -> tuple[Any, ...]:
        """x, y and angle."""
        self.find(self.store.slot_of(entity))
        return self.x, self.y, self.angle


def short_way(turn: float) -> float:
    """The same turn, from -180 to 180 degrees."""
    if fabs(turn) < 180.0:
        return turn
    return turn - 360.0 * floor(turn / 360.0 + 0.5) if fabs(turn) < 1e12 else 0.0

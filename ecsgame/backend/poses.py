"""Where entities were a tick ago, so that they can be drawn between then and now."""

from array import array
from typing import Any

import cython

if not cython.compiled:
    from math import fabs, floor

    from ecsgame.components.motion import Position, Rotation


class Poses:
    """Keeps the poses of a table's rows. `find` leaves its answer in `x`, `y` and `angle`."""

    def __init__(self) -> None:
        self.count = self.capacity = 0
        self.x = self.y = self.angle = 0.0
        self.rewind(1.0, 0.0)

    def keep(self, ids: list[Any], positions: list[Any], rotations: list[Any]) -> Any:
        """Call it just before a tick."""
        row: cython.Py_ssize_t
        position: Position
        rotation: Rotation
        if len(ids) > self.capacity:
            self.capacity = len(ids) + len(ids) // 4
            self.ids = array("q", [0]) * self.capacity
            self.kept = array("d", [0.0]) * (3 * self.capacity)
        count: cython.Py_ssize_t = 0
        for row in range(len(ids)):
            position = positions[row]
            if position is not None:
                rotation = rotations[row]
                self.ids[count] = ids[row]
                self.kept[3 * count] = position.x
                self.kept[3 * count + 1] = position.y
                self.kept[3 * count + 2] = 0.0 if rotation is None else rotation.angle
                count += 1
        self.count = count

    def rewind(self, blend: float, jump: float) -> Any:
        """Starts a pass in ascending id, `blend` of the way to now. Moves beyond `jump` are teleports."""
        self.cursor = 0 if blend < 1.0 else self.count
        self.lag = 1.0 - blend
        self.jump = jump

    def find(self, entity: cython.longlong, position: Position | None, rotation: Rotation | None) -> Any:
        self.x = 0.0 if position is None else position.x
        self.y = 0.0 if position is None else position.y
        self.angle = 0.0 if rotation is None else rotation.angle
        while self.cursor < self.count and self.ids[self.cursor] < entity:
            self.cursor += 1
        if self.cursor == self.count or self.ids[self.cursor] != entity:
            return
        across: float = self.x - self.kept[3 * self.cursor]
        down: float = self.y - self.kept[3 * self.cursor + 1]
        turn: float = self.angle - self.kept[3 * self.cursor + 2]
        if fabs(across) <= self.jump and fabs(down) <= self.jump:
            self.x -= across * self.lag
            self.y -= down * self.lag
            if turn != 0.0 and fabs(turn) < 1e12:
                self.angle -= (turn - 360.0 * floor(turn / 360.0 + 0.5)) * self.lag

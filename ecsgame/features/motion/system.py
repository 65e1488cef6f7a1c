"""Moves and turns entities. Bodies and characters have systems of their own.

The loop over positions is bound by memory, so it reads each component through a cast. A variable would
count a reference, and so write to every cache line that it reads.
"""

from math import inf
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.characters.components import Character
from ecsgame.features.physics.components import Body

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]  # several times quicker than Cython's stand-in

    from ecsgame.core.prefetch import prefetch_point_at

MOVED_ELSEWHERE = (Body, Character)
# One row in this many. Looking up more by their ids is slower than a pass over them all.
FEW_STRAYS = 64


class MovementSystem(System):
    """Adds Acceleration to Velocity, Velocity to Position, and spin to angle."""

    stage = "movement"

    def attach(self, world: Simulation) -> None:
        self.accelerating = world.table((Acceleration, Velocity), without=(Body,))
        self.moving = world.table((Position, Velocity), without=MOVED_ELSEWHERE)
        self.turning = world.table((Rotation,), without=(Body,))
        world.require(Acceleration, Velocity)
        self._strays: list[int] | None = None
        self._moment = (-1, -1, -1)

    def process(self, dt: float) -> None:
        accelerate(self.accelerating, dt)
        turn(self.turning, dt)
        width, height = self.world.size
        # A pass that begins where the last one ended finds those rows still in the cache.
        strays = move(self.moving, dt, width, height, backward=self.world.tick % 2 == 1)
        # Another system that calls this one may go on to move things.
        self._strays = strays if self.world._running is self else None
        self._moment = (self.world.tick, self.world._turn + 1, self.moving.moves)

    def _fresh_strays(self) -> list[int] | None:
        """What `move` returned, provided that nothing has run since."""
        now = (self.world.tick, self.world._turn, self.moving.moves)
        return self._strays if now == self._moment else None


def accelerate(table: Table, dt: float) -> None:
    row: cython.Py_ssize_t = 0
    table.settle()
    accelerations: list[Any] = table.columns[0]
    velocities: list[Any] = table.columns[1]
    try:
        for row in range(len(accelerations)):
            acceleration: Acceleration = accelerations[row]
            if acceleration is not None:
                velocity: Velocity = velocities[row]
                velocity.x += acceleration.x * dt
                velocity.y += acceleration.y * dt
    except BAD_DATA as error:
        raise fault(table.ids[row], "its Acceleration and Velocity must hold numbers", error) from None


def move(table: Table, dt: float, width: float, height: float, backward: bool) -> list[int] | None:
    """Returns the rows that end on or past an edge of the world, or None if there are many."""
    lost: cython.Py_ssize_t = -1
    start: float = 0.0
    table.settle()
    positions: list[Any] = table.columns[0]
    velocities: list[Any] = table.columns[1]
    step: cython.Py_ssize_t = -1 if backward else 1
    end: cython.Py_ssize_t = -1 if backward else len(positions)
    row: cython.Py_ssize_t = len(positions) if backward else -1
    strays: list[int] | None = []
    while True:
        row = _move_inside(positions, velocities, row + step, end, step, dt, start, width, height)
        if row == end:
            break
        position: Position = positions[row]
        velocity: Velocity = velocities[row]
        try:
            x: float = position.x + velocity.x * dt
            y: float = position.y + velocity.y * dt
        except BAD_DATA as error:
            raise fault(table.ids[row], "its Position and Velocity must hold numbers", error) from None
        # Only NaN and infinity fail this.
        if (x - x) + (y - y) != 0.0:
            lost = max(lost, row)
            continue
        position.x, position.y = x, y
        if strays is not None and len(strays) * FEW_STRAYS < len(positions):
            strays.append(row)
        else:
            strays, start, width, height = None, -inf, inf, inf
    if lost >= 0:
        raise fault(table.ids[lost], "it cannot move to a finite place", (positions[lost], velocities[lost]))
    return strays and strays[::step]


@cython.cfunc
def _move_inside(
    positions: list[Any],
    velocities: list[Any],
    row: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    step: cython.Py_ssize_t,
    dt: float,
    start: float,
    width: float,
    height: float,
) -> cython.Py_ssize_t:
    """Moves rows until one would not end inside the world, and returns that one."""
    try:
        while row != end:
            if cython.compiled:
                prefetch_point_at(positions, row + 64 * step)
                prefetch_point_at(velocities, row + 64 * step)
            if positions[row] is not None:
                x: float = cast(Position, positions[row]).x + cast(Velocity, velocities[row]).x * dt
                y: float = cast(Position, positions[row]).y + cast(Velocity, velocities[row]).y * dt
                if not (start < min(x, y) and x < width and y < height):
                    break
                cast(Position, positions[row]).x, cast(Position, positions[row]).y = x, y
            row += step
    except BAD_DATA:
        return row
    return row


def turn(table: Table, dt: float) -> None:
    row: cython.Py_ssize_t = 0
    table.settle()
    rotations: list[Any] = table.columns[0]
    try:
        for row in range(len(rotations)):
            rotation: Rotation = rotations[row]
            if rotation is not None:
                angle: float = rotation.angle + rotation.spin * dt
                if angle - angle != 0.0:
                    raise ValueError(rotation)
                rotation.angle = angle
    except BAD_DATA as error:
        raise fault(table.ids[row], "its Rotation must hold finite numbers", error) from None

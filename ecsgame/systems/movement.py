"""Moves and turns entities. Bodies and characters have systems of their own.

The loop over positions is bound by memory, so it reads each component through a cast. A variable would
count a reference, and so write to every cache line that it reads.
"""

from typing import Any

import cython

from ecsgame.components.character import Character
from ecsgame.components.collision import Body
from ecsgame.components.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.systems.faults import BAD_DATA, fault

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]  # several times quicker than Cython's stand-in

    from ecsgame.core.prefetch import prefetch_item

MOVED_ELSEWHERE = (Body, Character)


class MovementSystem(System):
    """Adds Acceleration to Velocity, Velocity to Position, and spin to angle."""

    stage = "movement"

    def attach(self, world: Simulation) -> None:
        self.accelerating = world.table((Acceleration, Velocity), without=(Body,))
        self.moving = world.table((Position, Velocity), without=MOVED_ELSEWHERE)
        self.turning = world.table((Rotation,), without=(Body,))
        world.require(Acceleration, Velocity)

    def process(self, dt: float) -> None:
        accelerate(self.accelerating, dt)
        turn(self.turning, dt)
        move(self.moving, dt)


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


def move(table: Table, dt: float) -> None:
    row: cython.Py_ssize_t = 0
    lost: cython.Py_ssize_t = -1
    table.settle()
    positions: list[Any] = table.columns[0]
    velocities: list[Any] = table.columns[1]
    try:
        for row in range(len(positions)):
            if cython.compiled:
                prefetch_item(positions, row + 32, 64)
                prefetch_item(velocities, row + 32, 64)
            if positions[row] is None:
                continue
            x: float = cast(Position, positions[row]).x + cast(Velocity, velocities[row]).x * dt
            y: float = cast(Position, positions[row]).y + cast(Velocity, velocities[row]).y * dt
            # Only NaN and infinity fail this.
            if (x - x) + (y - y) == 0.0:
                cast(Position, positions[row]).x = x
                cast(Position, positions[row]).y = y
            else:
                lost = row
    except BAD_DATA as error:
        raise fault(table.ids[row], "its Position and Velocity must hold numbers", error) from None
    if lost >= 0:
        raise fault(table.ids[lost], "it cannot move to a finite place", (positions[lost], velocities[lost]))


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

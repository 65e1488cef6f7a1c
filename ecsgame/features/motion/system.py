"""Moves and turns entities. Bodies and characters have systems of their own."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.characters.components import Character
from ecsgame.features.physics.components import Body

if not cython.compiled:
    from ecsgame.core.columns import MOVED, PHYSICAL, VELOCITY, Columns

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
        columns = self.world._store.columns
        accelerate(self.accelerating, columns, dt)
        turn(self.turning, columns, dt)
        move(self.moving, columns, dt)


def accelerate(table: Table, columns: Columns, dt: float) -> None:
    row: cython.Py_ssize_t = 0
    table.settle()
    accelerations: list[Any] = table.columns[0]
    try:
        for row in range(len(accelerations)):
            slot: cython.Py_ssize_t = table.slots[row]
            if slot >= 0:
                acceleration: Acceleration = accelerations[row]
                columns.velocity_x[slot] += acceleration.x * dt
                columns.velocity_y[slot] += acceleration.y * dt
                columns.mark(slot, VELOCITY)
    except BAD_DATA as error:
        raise fault(table.ids[row], "its Acceleration must hold numbers", error) from None


def move(table: Table, columns: Columns, dt: float) -> None:
    row: cython.Py_ssize_t
    lost: cython.Py_ssize_t = -1
    table.settle()
    slots, has, xs, ys = table.slots, columns.has, columns.x, columns.y
    velocity_x, velocity_y = columns.velocity_x, columns.velocity_y
    for row in range(len(table.ids)):
        slot: cython.Py_ssize_t = slots[row]
        if slot < 0:
            continue
        x: float = xs[slot] + velocity_x[slot] * dt
        y: float = ys[slot] + velocity_y[slot] * dt
        # Only NaN and infinity fail this.
        if (x - x) + (y - y) != 0.0:
            lost = row
            continue
        if has[slot] & PHYSICAL and (x != xs[slot] or y != ys[slot]):
            columns.mark(slot, MOVED)
        xs[slot], ys[slot] = x, y
    if lost >= 0:
        parts = (table.columns[0][lost], table.columns[1][lost])
        raise fault(table.ids[lost], "it cannot move to a finite place", parts)


def turn(table: Table, columns: Columns, dt: float) -> None:
    row: cython.Py_ssize_t
    table.settle()
    for row in range(len(table.ids)):
        slot: cython.Py_ssize_t = table.slots[row]
        if slot < 0:
            continue
        angle: float = columns.angle[slot] + columns.spin[slot] * dt
        if angle - angle != 0.0:
            raise fault(table.ids[row], "its Rotation must hold finite numbers", table.columns[0][row])
        if columns.has[slot] & PHYSICAL and angle != columns.angle[slot]:
            columns.mark(slot, MOVED)
        columns.angle[slot] = angle

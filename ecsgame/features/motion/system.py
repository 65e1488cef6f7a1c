"""Moves and turns entities. Bodies and characters have systems of their own."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.characters.components import Character
from ecsgame.features.physics.components import Body, Collider

if not cython.compiled:
    from ecsgame.core.columns import COLLIDER, MOVED, VELOCITY, Columns

MOVED_ELSEWHERE = (Body, Character)
# Slots. This many fit the nearest cache between being checked and being moved.
BLOCK = cython.declare(cython.Py_ssize_t, 512)


class MovementSystem(System):
    """Adds Acceleration to Velocity, Velocity to Position, and spin to angle."""

    stage = "movement"

    def attach(self, world: Simulation) -> None:
        self.accelerating = world.table((Acceleration, Velocity), without=(Body,))
        self.moving = world.table((Position, Velocity), without=MOVED_ELSEWHERE, unlisted=(Velocity,))
        self.turning = world.table((Rotation,), without=(Body,))
        world.require(Acceleration, Velocity)

    def process(self, dt: float) -> None:
        columns = self.world._store.columns
        accelerate(self.accelerating, columns, dt)
        turn(self.turning, columns, dt)
        move(self.moving, columns, dt)
        if Collider in self.world._store.kinds:
            mark_moved(self.turning, columns)
            mark_moved(self.moving, columns)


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
    """An entity that cannot move to a finite place stays where it is, and the rest move."""
    block: cython.Py_ssize_t
    table.index_slots()
    count: cython.Py_ssize_t = min(len(table.rows), columns.size) if table else 0
    lost: list[int] = []
    for block in range((count + BLOCK - 1) // BLOCK):
        start: cython.Py_ssize_t = block * BLOCK
        end: cython.Py_ssize_t = min(start + BLOCK, count)
        if not _move_block(columns, table.rows, start, end, dt):
            lost += _move_one_by_one(columns, table, start, end, dt)
    if lost:
        entity = table.ids[min(lost)]
        parts = (table.entities[entity][Position], table.entities[entity][Velocity])
        raise fault(entity, "it cannot move to a finite place", parts)


def turn(table: Table, columns: Columns, dt: float) -> None:
    row: cython.Py_ssize_t
    table.settle()
    for row in range(len(table.ids)):
        slot: cython.Py_ssize_t = table.slots[row]
        if slot >= 0:
            angle: float = columns.angle[slot] + columns.spin[slot] * dt
            if angle - angle != 0.0:
                raise fault(table.ids[row], "its Rotation must hold finite numbers", table.columns[0][row])
            columns.angle[slot] = angle


def mark_moved(table: Table, columns: Columns) -> None:
    row: cython.Py_ssize_t
    for row in range(len(table.ids)):
        slot: cython.Py_ssize_t = table.slots[row]
        if (
            slot >= 0
            and columns.has[slot] & COLLIDER
            and (
                columns.velocity_x[slot] != 0.0
                or columns.velocity_y[slot] != 0.0
                or columns.spin[slot] != 0.0
            )
        ):
            columns.mark(slot, MOVED)


def _move_block(columns: Columns, rows: Any, start: Any, end: Any, dt: float) -> Any:
    """Moves all or, if a number would not be finite, none. Neither loop branches, so both are vectorised."""
    slot: cython.Py_ssize_t
    xs, ys, speeds_x, speeds_y = columns.x, columns.y, columns.velocity_x, columns.velocity_y
    finite: float = 1.0
    for slot in range(start, end):
        total: float = (xs[slot] + speeds_x[slot] * dt) + (ys[slot] + speeds_y[slot] * dt)
        # Only NaN and infinity fail this.
        finite = finite if total - total == 0.0 else 0.0
    if finite == 0.0:
        return 0
    for slot in range(start, end):
        x: float = xs[slot]
        y: float = ys[slot]
        new_x: float = x + speeds_x[slot] * dt
        new_y: float = y + speeds_y[slot] * dt
        moves: cython.bint = rows[slot] >= 0
        xs[slot], ys[slot] = (new_x if moves else x), (new_y if moves else y)
    return 1


def _move_one_by_one(columns: Columns, table: Table, start: int, end: int, dt: float) -> list[int]:
    """Returns the rows that could not."""
    slot: cython.Py_ssize_t
    lost = []
    for slot in range(start, end):
        if table.rows[slot] >= 0 and not _move_block(columns, table.rows, slot, slot + 1, dt):
            lost.append(table.rows[slot])
    return lost

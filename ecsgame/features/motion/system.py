"""Moves and turns entities. Bodies and characters have systems of their own."""

from math import isfinite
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
    table.index_slots()
    count: cython.Py_ssize_t = min(len(table.rows), columns.size) if table else 0
    if not (
        _stays_finite(columns.x, columns.velocity_x, count, dt)
        and _stays_finite(columns.y, columns.velocity_y, count, dt)
    ):
        _refuse_lost(table, columns.x, columns.velocity_x, dt, "it cannot move to a finite place")
        _refuse_lost(table, columns.y, columns.velocity_y, dt, "it cannot move to a finite place")
    _advance(columns.x, columns.velocity_x, table.rows, count, dt)
    _advance(columns.y, columns.velocity_y, table.rows, count, dt)


def turn(table: Table, columns: Columns, dt: float) -> None:
    table.index_slots()
    count: cython.Py_ssize_t = min(len(table.rows), columns.size) if table else 0
    if not _stays_finite(columns.angle, columns.spin, count, dt):
        _refuse_lost(table, columns.angle, columns.spin, dt, "its Rotation must hold finite numbers")
    _advance(columns.angle, columns.spin, table.rows, count, dt)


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


def _advance(places: Any, speeds: Any, rows: Any, count: cython.Py_ssize_t, dt: float) -> cython.void:
    """Every slot is written, as the compiler vectorises a choice of values and not a choice to write."""
    slot: cython.Py_ssize_t
    for slot in range(count):
        place: float = places[slot]
        moved: float = place + speeds[slot] * dt
        places[slot] = moved if rows[slot] >= 0 else place


def _stays_finite(places: Any, speeds: Any, count: cython.Py_ssize_t, dt: float) -> cython.bint:
    slot: cython.Py_ssize_t
    finite: float = 1.0  # a double, like the rest, so that the loop is vectorised
    for slot in range(count):
        moved: float = places[slot] + speeds[slot] * dt
        # Only NaN and infinity fail this.
        finite = finite if moved - moved == 0.0 else 0.0
    return finite != 0.0


def _refuse_lost(table: Table, places: Any, speeds: Any, dt: float, what: str) -> cython.int:
    row: cython.Py_ssize_t
    for row in range(len(table.ids)):
        slot: cython.Py_ssize_t = table.slots[row]
        if slot >= 0 and not isfinite(places[slot] + speeds[slot] * dt):
            raise fault(table.ids[row], what, ", ".join([str(cells[row]) for cells in table.columns]))
    return 0

"""Applies drag and speed limits."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.motion.components import Drag, SpeedLimit

if not cython.compiled:
    from math import sqrt

    from ecsgame.core.columns import VELOCITY, Columns
    from ecsgame.maths import exp


class SpeedSystem(System):
    """Applies Drag and then SpeedLimit, after the game's systems and before anything moves."""

    stage = "physics"
    _awaits = (Drag, SpeedLimit)

    def attach(self, world: Simulation) -> None:
        self.dragged = world.table((Drag, Velocity))
        self.limited = world.table((SpeedLimit, Velocity))

    def process(self, dt: float) -> None:
        slow(self.dragged, self.world._store.columns, dt)
        limit(self.limited, self.world._store.columns)


def slow(table: Table, columns: Columns, dt: float) -> None:
    row: cython.Py_ssize_t = 0
    table.settle()
    drags: list[Any] = table.columns[0]
    try:
        for row in range(len(drags)):
            if drags[row] is None:
                continue
            rate: float = drags[row].rate
            if not rate >= 0.0:
                raise ValueError(f"its rate must be zero or more, not {rate:g}")
            kept: float = exp(-rate * dt)
            slot: cython.Py_ssize_t = table.slots[row]
            columns.put(slot, VELOCITY, columns.velocity_x[slot] * kept, columns.velocity_y[slot] * kept)
    except BAD_DATA as error:
        raise fault(table.ids[row], "Drag", error) from None


def limit(table: Table, columns: Columns) -> None:
    row: cython.Py_ssize_t = 0
    table.settle()
    limits: list[Any] = table.columns[0]
    try:
        for row in range(len(limits)):
            if limits[row] is None:
                continue
            slot: cython.Py_ssize_t = table.slots[row]
            x: float = columns.velocity_x[slot]
            y: float = columns.velocity_y[slot]
            speed: float = sqrt(x * x + y * y)
            wanted: float = limits[row].minimum
            wanted = max(speed, wanted)
            if limits[row].maximum is not None:
                most: float = limits[row].maximum
                wanted = min(wanted, most)
            if speed > 0.0 and wanted != speed:
                columns.put(slot, VELOCITY, x / speed * wanted, y / speed * wanted)
    except BAD_DATA as error:
        raise fault(table.ids[row], "SpeedLimit", error) from None

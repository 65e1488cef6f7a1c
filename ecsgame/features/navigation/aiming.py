"""Turns entities toward their targets."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.navigation.components import Aim
from ecsgame.features.navigation.targets import TargetCache, Targets
from ecsgame.render.layers import Hud

if not cython.compiled:
    from math import sqrt

    from ecsgame.core.columns import ROTATION, Columns
    from ecsgame.features.navigation.driving import bearing, turn_toward


class AimSystem(System):
    """Turns each entity with Aim, before spawners fire."""

    stage = "input"
    _awaits = (Aim,)

    def attach(self, world: Simulation) -> None:
        world.require(Aim, Rotation)

    def process(self, dt: float) -> None:
        world = self.world
        aim_all(world.table((Aim, Position, Rotation), (Hud,)), world._store.columns, TargetCache(world), dt)


def aim_all(table: Table, columns: Columns, cache: TargetCache, dt: float) -> None:
    row: cython.Py_ssize_t = 0
    table.settle()
    aims: list[Any] = table.columns[0]
    huds: list[Any] = table.columns[3]
    try:
        for row in range(len(aims)):
            slot: cython.Py_ssize_t = table.slots[row]
            if slot < 0:
                continue
            aim: Aim = aims[row]
            targets: Targets = cache.of(aim.target, aim.prefer, huds[row] is not None)
            targets.find(columns.entity[slot], columns.x[slot], columns.y[slot], aim.range)
            aim.entity = targets.entity if targets.entity else None
            x, y = targets.across, targets.down
            length: float = sqrt(x * x + y * y)
            aim.direction = (x / length, y / length) if length else (0.0, 0.0)
            if length:
                turn: float = turn_toward(columns.angle[slot] + aim.front, bearing(x, y), aim.turn_rate, dt)
                columns.put(slot, ROTATION, columns.angle[slot] + turn, columns.spin[slot])
    except BAD_DATA as error:
        raise fault(table.ids[row], "Aim", error) from None

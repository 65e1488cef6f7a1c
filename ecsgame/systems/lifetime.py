"""Despawns entities whose time is up."""

from math import ceil
from typing import Any

import cython

from ecsgame.components.lifetime import Lifetime
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.systems.faults import BAD_DATA, fault


class LifetimeSystem(System):
    """Counts each Lifetime's ticks."""

    stage = "timers"

    def attach(self, world: Simulation) -> None:
        self.mortal = world.table((Lifetime,))
        self.lengths: dict[Any, int] = {}

    def process(self, dt: float) -> None:
        age(self.mortal, self.world, self.lengths)


def age(table: Table, world: Any, lengths: dict[Any, int]) -> None:
    """`lengths` remembers each duration in ticks, as exact arithmetic is too slow to repeat every tick."""
    row: cython.Py_ssize_t = 0
    length: cython.longlong = 0
    duration: Any = lengths
    table.settle()
    lifetimes: list[Any] = table.columns[0]
    if len(lengths) > 1024 + 2 * len(lifetimes):
        lengths.clear()
    try:
        for row in range(len(lifetimes)):
            lifetime: Lifetime = lifetimes[row]
            if lifetime is None:
                continue
            if lifetime.duration is not duration:
                duration = lifetime.duration
                if duration not in lengths:
                    lengths[duration] = ceil(world.ticks(duration))
                length = lengths[duration]
            lifetime.elapsed += 1
            if lifetime.elapsed >= length:
                world.despawn(table.ids[row])
    except BAD_DATA as error:
        raise fault(table.ids[row], "Lifetime", error) from None

"""Despawns entities whose time is up."""

from bisect import bisect_right
from math import ceil
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.lifetime.components import Lifetime

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]  # several times quicker than Cython's stand-in


class LifetimeSystem(System):
    """Counts each Lifetime's ticks."""

    stage = "timers"
    _awaits = (Lifetime,)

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
    older: cython.Py_ssize_t = bisect_right(table.ids, world._last_before_tick)
    if len(lengths) > 1024 + 2 * len(lifetimes):
        lengths.clear()
    try:
        for row in range(older):
            if lifetimes[row] is None:
                continue
            # As in the movement system, casts spare the loop from counting references.
            if cast(Lifetime, lifetimes[row]).duration is not duration:
                duration = cast(Lifetime, lifetimes[row]).duration
                known = lengths.get(duration)
                if known is None:
                    known = lengths[duration] = ceil(world.ticks(duration))
                length = known
            elapsed: cython.longlong = cast(Lifetime, lifetimes[row]).elapsed + 1
            cast(Lifetime, lifetimes[row]).elapsed = elapsed
            if elapsed >= length:
                world.despawn(table.ids[row])
    except BAD_DATA as error:
        raise fault(table.ids[row], "Lifetime", error) from None

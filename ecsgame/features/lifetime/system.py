"""Despawns entities whose time is up."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.schedule import COUNTING, System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.lifetime.components import Lifetime


class LifetimeSystem(System):
    """Counts each Lifetime's ticks."""

    stage = "timers"
    _awaits = (Lifetime,)

    def attach(self, world: Simulation) -> None:
        self.mortal = world.table((Lifetime,))
        self.lengths: dict[Any, int] = {}
        self.due: list[int] = []

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(COUNTING, self._count)]

    def process(self, dt: float) -> None:
        expire(self.due, self.world, self.lengths)

    def _count(self, dt: float) -> None:
        self.due = age(self.mortal, self.world, self.lengths)


def age(table: Table, world: Any, lengths: dict[Any, int]) -> list[int]:
    """Returns the entities whose time is up.

    `lengths` remembers each duration in ticks, as exact arithmetic is too slow to repeat every tick.
    """
    due: list[int] = []
    row: cython.Py_ssize_t = 0
    length: cython.longlong = 0
    duration: Any = lengths
    table.settle()
    lifetimes: list[Any] = table.columns[0]
    if len(lengths) > 1024 + 2 * len(lifetimes):
        lengths.clear()
    try:
        for row in range(len(lifetimes)):
            if lifetimes[row] is None:
                continue
            lifetime: Lifetime = lifetimes[row]
            if lifetime.duration is not duration:
                duration = lifetime.duration
                known = lengths.get(duration)
                if known is None:
                    known = lengths[duration] = ceil(world.ticks(duration))
                length = known
            elapsed: cython.longlong = lifetime.elapsed + 1
            lifetime.elapsed = elapsed
            if elapsed >= length:
                due.append(table.ids[row])
    except BAD_DATA as error:
        raise fault(table.ids[row], "Lifetime", error) from None
    return due


def expire(due: list[int], world: Any, lengths: dict[Any, int]) -> None:
    """Spares those that have been given longer since the tick began."""
    entities: dict[int, dict[Any, Any]] = world._store.entities
    for entity in due:
        lifetime: Lifetime = entities[entity].get(Lifetime) if entity in entities else None  # type: ignore[assignment]
        if lifetime is None or not lifetime.elapsed:
            continue
        try:
            if lifetime.elapsed >= (lengths.get(lifetime.duration) or world.ticks(lifetime.duration)):
                world.despawn(entity)
        except BAD_DATA as error:
            raise fault(entity, "Lifetime", error) from None

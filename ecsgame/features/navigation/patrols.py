"""Sends entities along their paths."""

from math import ceil
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.health.components import Knockback
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.navigation.components import Patrol
from ecsgame.features.sprites.components import Sprite

if not cython.compiled:
    from math import sqrt

    from ecsgame.core.columns import POSITION, Columns
    from ecsgame.features.navigation.driving import ACROSS, DOWN, axes_of, drive

# Pixels. Keeps rounding from putting an arrival off by a tick.
SLACK = cython.declare(cython.double, 1e-9)


class PatrolSystem(System):
    """Sets the Velocity and never the Position, so that a moving platform carries and pushes."""

    _awaits = (Patrol,)

    def attach(self, world: Simulation) -> None:
        world.require(Patrol, Position, Velocity)

    def process(self, dt: float) -> None:
        table = self.world.table((Patrol, Position, Velocity), (Sprite, Parent), (Knockback,))
        Patrols(self.world).steer(table, dt)


class Patrols:
    def __init__(self, world: Any) -> None:
        self.world = world
        self.store = world._store

    def steer(self, table: Table, dt: float) -> None:
        row: cython.Py_ssize_t = 0
        table.settle()
        columns: Columns = self.store.columns
        patrols: list[Any] = table.columns[0]
        sprites: list[Any] = table.columns[3]
        links: list[Any] = table.columns[4]
        try:
            for row in range(len(patrols)):
                slot: cython.Py_ssize_t = table.slots[row]
                if slot < 0:
                    continue
                patrol: Patrol = patrols[row]
                x, y = columns.x[slot], columns.y[slot]
                # A child's path goes along with its parent.
                if links[row] is not None and links[row].entity not in self.store.dying:
                    anchor: cython.Py_ssize_t = self.store.slot_of(links[row].entity)
                    if anchor >= 0 and columns.has[anchor] & POSITION:
                        x, y = x - columns.x[anchor], y - columns.y[anchor]
                axes: cython.int = axes_of(patrol.axes)
                self._travel(patrol, axes, x, y, patrol.speed * dt)
                drive(columns, slot, axes, self.x / dt, self.y / dt, sprites[row] if patrol.flip else None)
        except BAD_DATA as error:
            raise fault(table.ids[row], "Patrol", error) from None

    def _travel(
        self, patrol: Patrol, axes: cython.int, here_x: float, here_y: float, reach: float
    ) -> cython.int:
        """Sets `x` and `y` to this tick's move. What is left of `reach` at a corner is spent beyond it."""
        origin_x: float
        origin_y: float
        _: cython.Py_ssize_t
        self.x = self.y = 0.0
        if patrol.origin is None:
            patrol.origin = (here_x, here_y)
        if patrol.resting > 0:
            patrol.resting -= 1
            return 0
        if patrol.reached < 0:
            raise ValueError("`reached` cannot be negative")
        path = patrol.path
        loops: cython.bint = patrol.mode == "loop"
        once: cython.bint = patrol.mode == "once"
        # Stop 0 is the start, whether or not the path lists it.
        unlisted: cython.Py_ssize_t = 0 if len(path) and _is_start(path[0]) else 1
        last: cython.Py_ssize_t = len(path) + unlisted - 1
        if loops and last and _is_start(path[last - unlisted]):
            last -= 1
        if once and patrol.reached >= last:
            return 0
        origin_x, origin_y = patrol.origin
        for _ in range(2 * last):
            stop: cython.Py_ssize_t = _next_stop(loops, patrol.reached, last)
            stop_x: float = 0.0
            stop_y: float = 0.0
            if stop:
                stop_x, stop_y = path[stop - unlisted]
            gap_x: float = origin_x + stop_x - here_x - self.x if axes & ACROSS else 0.0
            gap_y: float = origin_y + stop_y - here_y - self.y if axes & DOWN else 0.0
            gap: float = sqrt(gap_x * gap_x + gap_y * gap_y)
            if gap > reach + SLACK:
                self.x, self.y = self.x + gap_x / gap * reach, self.y + gap_y / gap * reach
                return 0
            self.x, self.y, reach = self.x + gap_x, self.y + gap_y, max(0.0, reach - gap)
            patrol.reached += 1
            if loops or stop in (0, last):
                patrol.resting = ceil(self.world.ticks(patrol.wait))
                if patrol.resting or once:
                    break
        return 0


@cython.cfunc
def _is_start(point: Any) -> cython.bint:
    x: float
    y: float
    x, y = point
    return not (x or y)


@cython.cfunc
def _next_stop(loops: cython.bint, reached: cython.longlong, last: cython.Py_ssize_t) -> cython.Py_ssize_t:
    if loops:
        return (reached % (last + 1) + 1) % (last + 1)
    leg: cython.Py_ssize_t = reached % (2 * last) + 1
    return leg if leg <= last else 2 * last - leg
